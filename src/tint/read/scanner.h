// A cursor over lines of text.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/bytes.h"
#include "base/platform.h"
#include "tint/ir/spelling.h"
#include "tint/ir/table.h"
#include "tint/reporter.h"

namespace irvet::tint {

extern const Rule kSyntax;

/// The cursor is on the first byte of a token or at the end of the line; only `next_line` moves it further.
/// Every line ends in a line feed, so no loop needs a bound. An error moves the cursor to the end of the line
/// and suppresses further errors on it, so the code that reads a line need not check each step.
class Scanner {
 public:
  /// Positions the cursor before the first line of `part`.
  void start(std::string_view text, Range part, Reporter& reporter);

  /// Moves to the next line that is not blank or a comment; false if there is none.
  bool next_line() {
    failed_ = false;
    do {
      if (*at_ != '\n') skip_line();
      if (++at_ == end_ && !enter_next_piece()) return false;
      skip_indentation();
    } while (at_line_end());
    line_start_ = offset();
    return true;
  }

  /// Goes back to the first token of the line, and forgets the line's error.
  void restart_line() {
    at_ = address_of(line_start_);
    failed_ = false;
  }

  char peek() const { return *at_; }
  bool at_line_end() const { return *at_ == '\n' || *at_ == '#'; }
  std::uint32_t offset() const { return static_cast<std::uint32_t>(reinterpret_cast<std::uintptr_t>(at_) - origin_); }
  /// The line from its first token on.
  std::string_view line() const;
  /// The line after this one.
  std::string_view following_line() const;
  /// The remaining text, which may extend past the line.
  std::string_view ahead() const { return {at_, static_cast<std::size_t>(end_ - at_)}; }

  void skip(std::size_t bytes) {
    at_ += bytes;
    skip_blanks();
  }
  bool take(char wanted) {
    if (*at_ != wanted) return false;
    skip(1);
    return true;
  }
  /// Takes the bytes of `wanted`, which must not contain a line feed.
  bool take(std::string_view wanted) {
    if (!ahead().starts_with(wanted)) return false;
    skip(wanted.size());
    return true;
  }
  bool at_word(std::string_view wanted) const {
    return *at_ == wanted[0] && ahead().starts_with(wanted) && !is_word_byte(at_[wanted.size()]);
  }
  bool take_word(std::string_view wanted) { return at_word(wanted) && take(wanted); }

  /// The decimal number that starts `sigils` bytes ahead, for the fast paths of `%12` and `3u`. Consumes nothing.
  struct Digits {
    std::uint32_t number = 0;
    std::uint32_t count = 0;  ///< 0 also for a number that may not fit in 31 bits
    const char* after = nullptr;
  };
  Digits digits(std::size_t sigils) const {
    constexpr std::uint32_t kMaxDigits = 9;
    Digits found{.after = at_ + sigils};
    for (; is_digit(*found.after); ++found.after) found.number = found.number * 10 + (*found.after - '0');
    found.count = static_cast<std::uint32_t>(found.after - at_ - sigils);
    if (found.count > kMaxDigits) found.count = 0;
    return found;
  }

  /// The word here, which may be empty, after `sigils` bytes that count as part of it.
  Range word(std::size_t sigils = 0) { return take_word_past(at_ + sigils); }
  /// The same, but faster for a number of many digits.
  Range number_word() {
    return take_word_past(skip_vectors(
        [](ByteVector bytes) { return (ByteVector(bytes - '0') > 9) & (bytes != '.') & (bytes != '-'); }, end_));
  }
  /// How many bytes come before the next `wanted`. Stops at the end of the line, or near `limit` bytes.
  std::size_t distance_to(char wanted, std::size_t limit) const {
    const auto stops = [&](ByteVector bytes) { return (bytes == static_cast<std::uint8_t>(wanted)) | (bytes == '\n'); };
    return skip_vectors(stops, at_ + std::min(limit, ahead().size())) - at_;
  }
  /// The rest of the text from `position`, which must be on the current line.
  std::string_view from(std::uint32_t position) const { return {address_of(position), end_}; }
  /// Takes `token`, which is on the current line, wherever the cursor is.
  Range retake(Range token) {
    at_ = address_of(token.end);
    skip_blanks();
    return token;
  }
  std::uint32_t number();

  void expect(char wanted) {
    if (!take(wanted)) expected_byte(wanted);
  }
  void expect_line_end() {
    if (!at_line_end()) expected("the end of the line");
  }
  /// Reports that the next token, or the word that was just taken, is not `what`.
  IRVET_COLD Finding expected(std::string_view what);
  IRVET_COLD Finding expected(std::string_view what, Range taken);

  template <typename... Args>
  IRVET_COLD Finding fail(const Rule& rule, Place place, FormatString<Args...> format, const Args&... args) {
    return vfail(rule, place, format_text(format), {format_arg(args)...});
  }
  /// Whether the line had an error.
  bool failed() const { return failed_; }

 private:
  static constexpr std::array<bool, 256> kBlanks = [] {
    std::array<bool, 256> table{};
    table[' '] = table['\t'] = table['\r'] = true;
    return table;
  }();

  const char* address_of(std::uint32_t position) const { return at_ + (std::int64_t{position} - offset()); }
  void skip_blanks() {
    const char* at = at_;
    while (kBlanks[static_cast<unsigned char>(*at)]) ++at;
    at_ = at;
  }
  /// The first byte from here that `stops` picks, or else one of the last few before `end`.
  template <typename Stops>
  const char* skip_vectors(Stops stops, const char* end) const {
    const char* at = at_;
    for (std::size_t run = sizeof(ByteVector);
         run == sizeof(ByteVector) && end - at > std::ptrdiff_t{sizeof(ByteVector)}; at += run)
      run = first_true_lane(stops(load_word<ByteVector>(at)));
    return at;
  }
  /// Takes the word here, which extends at least to `end`.
  Range take_word_past(const char* end) {
    while (is_word_byte(*end)) ++end;
    const Range range = Range::with_size(offset(), end - at_);
    skip(end - at_);
    return range;
  }
  void skip_indentation() {
    at_ = skip_vectors([](ByteVector bytes) { return bytes != ' '; }, end_);
    skip_blanks();
  }
  void skip_line() { at_ += ahead().find('\n'); }
  /// The text is read in two pieces: its whole lines, then a last one without a line feed.
  bool enter_next_piece();
  void enter(std::string_view piece, std::uint32_t first);
  IRVET_COLD void expected_byte(char wanted);
  Finding vfail(const Rule& rule, Place place, fmt::string_view format, FormatArgs args);

  const char* at_ = nullptr;
  const char* end_ = nullptr;
  std::uintptr_t origin_ = 0;  // the address that offset 0 would have
  std::uint32_t line_start_ = 0;
  bool failed_ = false;
  std::string_view text_;
  Range unread_;
  std::string last_line_;  // a copy, with the line feed that the input lacks
  Reporter* reporter_ = nullptr;
};

}  // namespace irvet::tint
