// Puts needs into words. A message ends with what concerns one device, so that the text report can merge devices.
#pragma once

#include "vulkan/needs/collector.h"

namespace irvet::vulkan {

class NeedText {
 public:
  NeedText(const Module& module, const Need& need) : module_(module), need_(need) {}

  /// What has the need: "the capability Int64", "GLCompute entry point 'main'".
  std::string subject() const;
  /// "GLCompute entry point 'main' needs 51,200 bytes of shared memory, but Adreno 740 has 32,768"
  std::string message(const Device& device) const;
  /// Adds the device, the notes and the help.
  void add_details(Finding finding, const Device& device);

 private:
  const Module& module_;
  const Need& need_;
  std::optional<Inst> first_use_;  // of a capability
};

/// An argument of a message.
struct OnDevice {
  const NeedText& text;
  const Device& device;
};
inline std::string describe(OnDevice message) { return message.text.message(message.device); }

/// For an unmet need that is not a limit: "the feature shaderInt64, which is missing on Adreno 740".
std::string describe_lack(const Need& need, const Device& device);
/// For Diagnostic::obstacle.
std::string obstacle_of(const Need& need);

}  // namespace irvet::vulkan
