// The tokens of MLIR text.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include "base/sink.h"
#include "tosa/read/reading.h"

namespace irvet::tosa {

extern const Rule kSyntax;
extern const Rule kLiteral;
extern const Rule kUndefinedName;
extern const Rule kRedefinedName;

inline constexpr std::string_view kPartSeparator = "// -----";

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }
/// `text` up to its first line end.
inline std::string_view first_line(std::string_view text) {
  return {text.begin(), std::find_if(text.begin(), text.end(), is_line_end)};
}
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool starts_word(char c) { return ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_'; }

inline constexpr auto kContinuesWord = [] {
  std::array<bool, 256> table{};
  for (int c = 0; c < 128; ++c)
    table[c] = starts_word(static_cast<char>(c)) || is_digit(static_cast<char>(c)) || c == '.' || c == '$';
  return table;
}();
constexpr bool continues_word(char c) { return kContinuesWord[static_cast<unsigned char>(c)]; }

/// A number as it was written.
struct Literal {
  enum class Kind : std::uint8_t { Decimal, Hex, Float, Bool };

  std::string_view text;
  std::uint64_t magnitude = 0;
  Kind kind = Kind::Decimal;
  bool is_negative = false;
  bool overflows = false;  ///< 64 bits
};

/// A tokenizer that skips spaces and comments. A fault is reported, then thrown as BadOperation.
/// A copy can look ahead.
class Cursor {
 public:
  /// `text` is a part of `input`; places are offsets into `input`.
  Cursor(std::string_view text, std::string_view input, Sink& sink)
      : at_(text.data()), end_(text.data() + text.size()), input_(input.data()), sink_(&sink) {}

  /// The first character of the next token; 0 at the end.
  char peek() {
    if (at_ != end_ && *at_ == ' ') ++at_;
    if (at_ != end_ && *at_ > ' ' && *at_ != '/') return *at_;
    return peek_after_gap();
  }
  /// The character that follows the last token with no gap; 0 at the end.
  char adjacent() const { return at_ != end_ ? *at_ : '\0'; }
  /// Where the next token starts.
  const char* here() {
    peek();
    return at_;
  }
  const char* position() const { return at_; }
  void move_to(const char* position) { at_ = position; }
  std::string_view rest() const { return {at_, end_}; }
  bool at_end() { return peek() == '\0' && at_ == end_; }
  /// The first comment that starts with "// -----" in the latest gap that had one. The call forgets it.
  const char* take_dashed_comment() { return std::exchange(dashed_comment_, nullptr); }

  bool take(char token) {
    if (peek() != token) return false;
    ++at_;
    return true;
  }
  bool take(std::string_view punctuation) {
    if (peek() != punctuation[0] || !rest().starts_with(punctuation)) return false;
    at_ += punctuation.size();
    return true;
  }
  void expect(char token) {
    if (!take(token)) expected_token({&token, 1});
  }
  void expect(std::string_view punctuation) {
    if (!take(punctuation)) expected_token(punctuation);
  }

  /// Empty if no word is next.
  std::string_view peek_word() {
    if (!starts_word(peek())) return {};
    const char* end = at_ + 1;
    while (end != end_ && continues_word(*end)) ++end;
    return {at_, end};
  }
  std::string_view word(std::string_view what);
  bool take_word(std::string_view keyword);
  void expect_word(std::string_view keyword);

  /// A name such as `%x`, `^bb0`, `#map` or `!t`, with its sigil; that alone if no name follows it.
  std::string_view sigil_and_name();
  /// The same, where the name is required.
  std::string_view name(char sigil, std::string_view what);
  /// The text between the quotes, not unescaped. `is_hex` tells whether it is "0x" and whole bytes.
  std::string_view string(bool* is_hex = nullptr);
  std::string_view word_or_string(std::string_view what) { return peek() == '"' ? string() : word(what); }
  /// The name of `@name` or `@"name"`.
  std::string_view symbol();
  Literal literal();
  /// Decimal digits alone, as in "2x3".
  std::int64_t count(std::string_view what);

  /// Skips the next opening bracket and everything up to its closing bracket.
  void skip_group();

  /// Calls `item` for each entry of a comma-separated list that ends with `close`, and consumes `close`.
  template <typename Item>
  void list_until(char close, Item item) {
    if (take(close)) return;
    do item();
    while (take(','));
    expect(close);
  }

  Place place_of(std::string_view span) const {
    return {static_cast<std::uint64_t>(span.data() - input_), static_cast<std::uint32_t>(span.size())};
  }
  Place place() { return place_of({here(), at_end() ? std::size_t{0} : std::size_t{1}}); }
  Sink& sink() const { return *sink_; }

  [[noreturn]] void expected(std::string_view what);
  template <typename... Args>
  [[noreturn]] void fail(const Rule& rule, std::string_view span, FormatString<Args...> format,
                         const Args&... args) const {
    sink_->report(rule, place_of(span), format, args...);
    throw BadOperation{};
  }

 private:
  char peek_after_gap();
  [[noreturn]] void expected_token(std::string_view token);

  const char* at_;
  const char* end_;
  const char* input_;
  Sink* sink_;
  const char* dashed_comment_ = nullptr;
};

}  // namespace irvet::tosa
