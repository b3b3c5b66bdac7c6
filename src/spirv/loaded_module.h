// One input, read into a Module, with what is needed to check it and to locate its findings.
#pragma once

#include <span>
#include <variant>

#include "base/backend.h"
#include "base/text_locator.h"
#include "spirv/check/checker.h"
#include "spirv/module/constant_values.h"
#include "spirv/print/locator.h"
#include "spirv/read/assembler.h"
#include "spirv/read/reader.h"

namespace irvet::spirv {

/// Locates the faults of a binary that is not a module at all.
struct WordLocator : Locator {
  Location locate(Place place) override { return {.offset = place.offset * sizeof(Word)}; }
};

/// It is reused for many inputs, and keeps its memory. The input must outlive each use of the module and the locator.
class LoadedModule {
 public:
  /// Returns false if the input is damaged; then only `locator` may be used.
  bool read(Input input, Sink& sink);
  /// Reads the input, and checks the module's own rules unless the options' scope excludes them.
  bool check(Input input, Sink& sink);
  /// Gives the specialisation constants their values: those in `given`, or else their defaults.
  void fold_constants(std::span<const SpecValue> given, Sink& sink);
  /// After `check`: folds the constants, and reports what only their values make invalid.
  void specialize(std::span<const SpecValue> given, Sink& sink);

  Locator& locator() {
    return std::visit([](Locator& each) -> Locator& { return each; }, locator_);
  }

  Module module;
  Checker checker{module};

 private:
  void run_rules(Sink& sink);

  Assembly assembly_;
  Reader reader_;
  SpecializedValues values_;
  std::variant<WordLocator, TextLocator, ModuleLocator, AssemblyLocator> locator_;
};

}  // namespace irvet::spirv
