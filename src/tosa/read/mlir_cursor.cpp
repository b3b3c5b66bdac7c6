#include "tosa/read/mlir_cursor.h"

#include <algorithm>
#include <charconv>

#include "base/bytes.h"
#include "tosa/read/hex.h"

namespace irvet::tosa {

constexpr Rule kSyntax{"tosa.mlir.syntax", "The text must follow MLIR's grammar", "MLIR Language Reference",
                       RuleTier::Essential};
constexpr Rule kLiteral{"tosa.mlir.literal", "A literal must match its type in kind, range and shape",
                        "MLIR Builtin Dialect, Attributes", RuleTier::Essential};
constexpr Rule kUndefinedName{"tosa.mlir.undefined-name", "Each value and alias that is used must be defined",
                              "MLIR Language Reference, Identifiers and keywords", RuleTier::Essential};
constexpr Rule kRedefinedName{"tosa.mlir.redefined-name", "A value, alias or attribute must not be defined twice",
                              "MLIR Language Reference, Identifiers and keywords", RuleTier::Essential};

extern constexpr RuleList kMlirSyntaxRules{&kSyntax, &kLiteral, &kUndefinedName, &kRedefinedName};

char Cursor::peek_after_gap() {
  for (const char* const gap = at_; at_ != end_; ++at_) {
    const char c = *at_;
    if (c == ' ' || c == '\n' || c == '\t' || c == '\r') continue;
    if (c != '/' || !rest().starts_with("//")) return c;
    if ((!dashed_comment_ || dashed_comment_ < gap) && rest().starts_with(kPartSeparator)) dashed_comment_ = at_;
    at_ += first_line(rest()).size() - 1;
  }
  return '\0';
}

std::string_view Cursor::word(std::string_view what) {
  const std::string_view found = peek_word();
  if (found.empty()) expected(what);
  at_ += found.size();
  return found;
}

bool Cursor::take_word(std::string_view keyword) {
  if (peek() != keyword[0] || !is_same_text(peek_word(), keyword)) return false;
  at_ += keyword.size();
  return true;
}

void Cursor::expect_word(std::string_view keyword) {
  if (!take_word(keyword)) expected_token(keyword);
}

std::string_view Cursor::sigil_and_name() {
  const char* const begin = here();
  ++at_;
  if (is_digit(adjacent())) {
    while (is_digit(adjacent())) ++at_;
  } else {
    while (continues_word(adjacent()) || adjacent() == '-') ++at_;
  }
  return {begin, at_};
}

std::string_view Cursor::name(char sigil, std::string_view what) {
  if (peek() != sigil) expected(what);
  const std::string_view found = sigil_and_name();
  if (found.size() == 1) fail(kSyntax, found, "a name must follow '{}'", sigil);
  return found;
}

std::string_view Cursor::string(bool* is_hex) {
  if (!take('"')) expected("a string");
  const char* const begin = at_;
  if (rest().starts_with("0x")) at_ = skip_hex_digits(at_ + 2, end_);
  if (is_hex) *is_hex = at_ != begin && adjacent() == '"' && (at_ - begin) % 2 == 0;
  for (; adjacent() != '"'; ++at_) {
    if (at_ == end_ || *at_ == '\n') fail(kSyntax, {begin - 1, 1}, "unterminated string");
    if (*at_ != '\\') continue;
    const std::string_view escape = rest().substr(0, 3);
    const bool is_byte = escape.size() == 3 && skip_hex_digits(at_ + 1, at_ + 3) == at_ + 3;
    if (!is_byte && (escape.size() < 2 || std::string_view("\"\\nt").find(escape[1]) == std::string_view::npos))
      fail(kSyntax, escape.substr(0, 2), "a backslash must be followed by '\"', '\\', 'n', 't' or two hex digits");
    ++at_;
  }
  return {begin, at_++};
}

std::string_view Cursor::symbol() {
  if (!take('@')) expected("a symbol such as '@name'");
  if (adjacent() != '"' && !starts_word(adjacent())) expected("a name after '@'");
  return word_or_string("a name");
}

Literal Cursor::literal() {
  const char* const begin = here();
  Literal literal;
  literal.is_negative = take('-');
  if (is_digit(peek())) {
    const bool is_hex =
        rest().size() > 2 && at_[1] == 'x' && at_[0] == '0' && skip_hex_digits(at_ + 2, at_ + 3) != at_ + 2;
    const auto [end, error] =
        is_hex ? std::from_chars(at_ + 2, end_, literal.magnitude, 16) : std::from_chars(at_, end_, literal.magnitude);
    at_ = end;
    literal.overflows = error != std::errc{};
    literal.kind = is_hex ? Literal::Kind::Hex : adjacent() == '.' ? Literal::Kind::Float : Literal::Kind::Decimal;
  } else if (const std::string_view truth = peek_word();
             !literal.is_negative && (truth == "true" || truth == "false")) {
    at_ += truth.size();
    literal.kind = Literal::Kind::Bool;
    literal.magnitude = truth == "true";
  } else {
    expected("a number");
  }
  if (literal.kind == Literal::Kind::Float) {
    do ++at_;
    while (is_digit(adjacent()));
    const std::string_view exponent = rest().substr(0, 3);
    const std::size_t digit = exponent.size() > 1 && (exponent[1] == '+' || exponent[1] == '-') ? 2 : 1;
    if ((adjacent() | 0x20) == 'e' && digit < exponent.size() && is_digit(exponent[digit]))
      for (at_ += digit; is_digit(adjacent());) ++at_;
  }
  literal.text = {begin, at_};
  return literal;
}

std::int64_t Cursor::count(std::string_view what) {
  if (!is_digit(peek())) expected(what);
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(at_, end_, value);
  if (error != std::errc{}) fail(kLiteral, {at_, end}, "this number does not fit in 63 bits");
  at_ = end;
  return value;
}

void Cursor::skip_group() {
  const std::string_view opener{here(), 1};
  // Within other brackets, '<' and '>' may be comparisons.
  std::size_t brackets = 0;
  std::size_t angles = 0;
  do {
    if (at_end()) fail(kSyntax, opener, "this '{}' is never closed", opener);
    switch (*at_) {
      case '"': string(); continue;
      case '(':
      case '[':
      case '{': ++brackets; break;
      case ')':
      case ']':
      case '}':
        if (brackets-- == 0) expected_token(">");
        break;
      case '<': angles += brackets == 0; break;
      case '>': angles -= brackets == 0; break;
      case '-': at_ += rest().starts_with("->"); break;
      default: break;
    }
    ++at_;
  } while (brackets + angles != 0);
}

void Cursor::expected(std::string_view what) {
  constexpr std::size_t kMaxShown = 40;
  if (at_end()) {
    while (at_ != input_ && (at_[-1] == '\n' || at_[-1] == '\r' || at_[-1] == ' ')) --at_;
    const std::string_view nothing{at_, at_};
    at_ = end_;
    fail(kSyntax, nothing, "expected {}, but found the end of the input", what);
  }
  const auto byte = static_cast<unsigned char>(*at_);
  if (byte < ' ' || byte > '~') fail(kSyntax, {at_, 1}, "expected {}, but found the byte 0x{:02X}", what, byte);
  const std::string_view found = starts_word(*at_) ? peek_word().substr(0, kMaxShown) : rest().substr(0, 1);
  fail(kSyntax, found, "expected {}, but found '{}'", what, found);
}

void Cursor::expected_token(std::string_view token) { expected(formatv("'{}'", token)); }

}  // namespace irvet::tosa
