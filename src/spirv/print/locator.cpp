#include "spirv/print/locator.h"

#include <algorithm>

#include "spirv/print/disassembler.h"
#include "spirv/read/tokens.h"

namespace irvet::spirv {

Word ModuleLocator::locate_instruction(Place place, Location& location) {
  if (!source_lines_) {
    for (Word at = kHeaderWords; at < module_.words.size(); at += module_.words[at] >> 16) starts_.push_back(at);
    starts_.push_back(static_cast<Word>(module_.words.size()));
    source_lines_.emplace(module_);
  }
  const auto next = std::upper_bound(starts_.begin(), starts_.end(), place.offset);
  if (next == starts_.begin()) return static_cast<Word>(place.offset);
  location.instruction = static_cast<Word>(next - starts_.begin());
  location.source = source_lines_->place_of(next[-1]);
  return next[-1];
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
  constexpr std::size_t kLongestMark = 200;
  const std::string_view token = token_at(text_.substr(offset, kLongestMark), 0);
  Location location = in_text_.locate({offset, static_cast<std::uint32_t>(token.size())});
  locate_instruction(place, location);
  return location;
}

}  // namespace irvet::spirv
