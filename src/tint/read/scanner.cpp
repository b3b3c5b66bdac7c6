#include "tint/read/scanner.h"

#include <charconv>

#include "tint/ir/describe.h"

namespace irvet::tint {

constexpr Rule kSyntax{"tint.text.syntax",
                       "The text must follow the grammar of Tint's disassembly, with one instruction per line",
                       "Tint IR, text", RuleTier::Essential};

void Scanner::start(std::string_view text, Range part, Reporter& reporter) {
  static constexpr std::string_view kEmptyLine = "\n";
  text_ = text.substr(0, part.end);
  unread_ = part;
  reporter_ = &reporter;
  enter(kEmptyLine, part.begin);
  line_start_ = part.begin;
  failed_ = false;
}

bool Scanner::enter_next_piece() {
  if (unread_.empty()) {
    --at_;
    return false;
  }
  std::string_view piece = text_.substr(unread_.begin);
  const std::uint32_t first = unread_.begin;
  if (const std::size_t last_feed = piece.rfind('\n'); last_feed != std::string_view::npos) {
    piece = piece.substr(0, last_feed + 1);
    unread_ = range_since(text_, unread_.begin + piece.size());
  } else {
    piece = last_line_.assign(piece).append(1, '\n');
    unread_ = {};
  }
  enter(piece, first);
  return true;
}

void Scanner::enter(std::string_view piece, std::uint32_t first) {
  at_ = piece.data();
  end_ = at_ + piece.size();
  origin_ = reinterpret_cast<std::uintptr_t>(at_) - first;
}

std::string_view Scanner::line() const {
  const std::string_view rest = text_.substr(line_start_);
  return rest.substr(0, rest.find('\n'));
}

std::string_view Scanner::following_line() const {
  const std::string_view rest = text_.substr(std::min(line_start_ + line().size() + 1, text_.size()));
  return rest.substr(0, rest.find('\n'));
}

std::uint32_t Scanner::number() {
  const Range digits = word();
  const char* const first = text_.data() + digits.begin;
  std::uint32_t value = 0;
  const auto [end, error] = std::from_chars(first, first + digits.size(), value);
  if (error != std::errc{} || end != first + digits.size()) expected("a number from 0 to 4294967295", digits);
  return value;
}

void Scanner::expected_byte(char wanted) { expected(formatv("'{}'", wanted)); }

Finding Scanner::expected(std::string_view what) {
  if (at_line_end()) return fail(kSyntax, {offset(), 1}, "expected {}, but found the end of the line", what);
  const bool has_sigil = *at_ == '%' || *at_ == '$' || *at_ == '@';
  return expected(what, has_sigil || is_word_byte(*at_) ? word(1) : Range::with_size(offset(), 1));
}

Finding Scanner::expected(std::string_view what, Range taken) {
  if (taken.empty()) return expected(what);
  return fail(kSyntax, place_of(taken), "expected {}, but found '{}'", what,
              Brief{text_.substr(taken.begin, taken.size())});
}

Finding Scanner::vfail(const Rule& rule, Place place, fmt::string_view format, FormatArgs args) {
  if (std::exchange(failed_, true)) return {};
  skip_line();
  return reporter_->vreport(rule, place, format, args);
}

}  // namespace irvet::tint
