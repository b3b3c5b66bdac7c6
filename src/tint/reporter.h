// Findings of the reader and the rules, and their places.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/platform.h"
#include "base/range.h"
#include "base/sink.h"
#include "base/text_locator.h"

namespace irvet::tint {

/// The token that starts at `offset`. Its length is measured only if a diagnostic shows it.
inline Place token_at(std::uint32_t offset) { return {offset, 0}; }
inline Place place_of(Range bytes) { return {bytes.begin, bytes.size()}; }

class Module;

/// `module` was read from `text`, or from a part of it.
class TokenLocator : public TextLocator {
 public:
  TokenLocator(std::string_view text, const Module& module) : TextLocator(text), text_(text), module_(module) {}
  Location locate(Place place) override;

 private:
  std::string_view text_;
  const Module& module_;
};

/// Passes findings to the sink, adding a note that names the enclosing block or dump, if one is set.
class Reporter {
 public:
  explicit Reporter(Sink& sink) : sink_(sink) {}

  template <typename... Args>
  IRVET_COLD Finding report(const Rule& rule, Place place, FormatString<Args...> format, const Args&... args) {
    return vreport(rule, place, format_text(format), {format_arg(args)...});
  }
  IRVET_COLD Finding vreport(const Rule& rule, Place place, fmt::string_view format, FormatArgs args);

  /// Until the next call, each finding gets the note "in WHAT NAME" at `place`. An empty `what` turns it off.
  void set_context_note(std::string_view what, std::string_view name, Place place) {
    what_ = what;
    name_ = name;
    place_ = place;
  }

 private:
  Sink& sink_;
  std::string_view what_;
  std::string_view name_;
  Place place_;
};

}  // namespace irvet::tint
