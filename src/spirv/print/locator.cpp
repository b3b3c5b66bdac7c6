#include "spirv/print/locator.h"

#include <algorithm>

#include "spirv/print/disassembler.h"
#include "spirv/read/tokens.h"

namespace irvet::spirv {

Word ModuleLocator::locate_instruction(Place place, Location& location) {
  const std::span<const Word> words = module_.words;
  if (!source_lines_) {
    for (Word at = kHeaderWords, count = 0;; at += words[at] >> 16, ++count) {
      if (count % kStride == 0) milestones_.push_back(at);
      if (at >= words.size()) break;
    }
    source_lines_.emplace(module_);
  }
  const auto next = std::upper_bound(milestones_.begin(), milestones_.end(), place.offset);
  if (next == milestones_.begin()) return static_cast<Word>(place.offset);
  Word start = next[-1];
  location.instruction = static_cast<Word>(next - milestones_.begin() - 1) * kStride + 1;
  for (; start < words.size() && start + (words[start] >> 16) <= place.offset; start += words[start] >> 16)
    ++location.instruction;
  if (start < words.size())
    location.source = source_lines_->place_of(module_.inst_at(start), static_cast<Word>(place.offset));
  if (const Function* function = module_.function_at(start)) location.function = describe(function->inst.result());
  return start;
}

Location ModuleLocator::locate(Place place) {
  Location location;
  const Word start = locate_instruction(place, location);
  location.offset = start * sizeof(Word);
  if (location.instruction != 0 && start < module_.words.size())
    location.excerpt = excerpt_of(module_.inst_at(start), static_cast<Word>(place.offset));
  return location;
}

Location AssemblyLocator::locate(Place place) {
  const std::uint32_t offset = offsets_[std::min<std::size_t>(place.offset, offsets_.size() - 1)];
  if (offset >= text_.size()) return {};
  constexpr std::size_t kMaxMarkLength = 200;
  const std::string_view token = token_at(text_.substr(offset, kMaxMarkLength), 0);
  Location location = in_text_.locate({offset, static_cast<std::uint32_t>(token.size())});
  locate_instruction(place, location);
  return location;
}

}  // namespace irvet::spirv
