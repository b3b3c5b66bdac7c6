// Converts places in a SPIR-V module, which are word offsets, to locations.
#pragma once

#include <optional>
#include <vector>

#include "base/text_locator.h"
#include "spirv/module/module.h"
#include "spirv/print/source_lines.h"

namespace irvet::spirv {

/// A place of length 0 is a whole instruction, one of length 1 an operand or a word of the header. It may be at or
/// past the end of `module.words`, in the instruction at which a damaged module was cut off.
class ModuleLocator : public Locator {
 public:
  explicit ModuleLocator(const Module& module) : module_(module) {}
  Location locate(Place place) override;

 protected:
  /// Sets the instruction's number, its function and its place in the user's source, and returns where it starts.
  Word locate_instruction(Place place, Location& location);

 private:
  static constexpr Word kStride = 16;

  const Module& module_;
  std::vector<Word> milestones_;  // where every kStride-th instruction starts
  std::optional<SourceLines> source_lines_;
};

/// The same for a module that was assembled from `text`; `offsets` says where in it each word came from.
class AssemblyLocator : public ModuleLocator {
 public:
  AssemblyLocator(const Module& module, std::string_view text, std::span<const std::uint32_t> offsets)
      : ModuleLocator(module), in_text_(text), text_(text), offsets_(offsets) {}
  Location locate(Place place) override;

 private:
  TextLocator in_text_;
  std::string_view text_;
  std::span<const std::uint32_t> offsets_;
};

}  // namespace irvet::spirv
