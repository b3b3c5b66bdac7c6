// Checks the shaders of one device, and reports what it finds.
#pragma once

#include <irvet/validator.h>

#include <mutex>

#include "settings.h"
#include "stage.h"

namespace irvet::layer {

/// Any number of threads may use it. Each check returns whether a callback asks for `call` to fail.
class ShaderChecker {
 public:
  ShaderChecker(std::shared_ptr<const Device> device, const Settings& settings, Messengers& messengers);

  /// The module's own rules, and its version, capabilities and extensions on the device.
  bool check_module(const char* call, const Shader& shader);
  /// All other rules: of specialisation, of the device, and between the stages.
  bool check_stages(const char* call, std::span<const Stage> stages, bool is_partial);

 private:
  /// Validators keep their tables, so they are reused. Each has the options of one scope.
  struct Validators {
    Validator module;
    Validator pipeline;
  };

  template <typename Use>
  auto with_validators(const Use& use);
  /// The finding is in the last of `stages`.
  bool report(const char* call, const Diagnostic& finding, std::span<const Stage* const> stages);

  Options options_;
  const Settings& settings_;
  Messengers& messengers_;
  std::mutex mutex_;
  std::vector<Validators> idle_;
};

}  // namespace irvet::layer
