#include "engine/scan/source_arrays.h"

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <utility>

namespace irvet::engine {
namespace {

/// A header and one word.
constexpr std::size_t kMinModuleBytes = 24;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_word_character(char c) {
  return is_digit(c) || c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z') || static_cast<unsigned char>(c) >= 0x80;
}

/// Removes the number at the start of `text`, of at most `max_digits` digits, and returns it.
std::uint32_t take_number(std::string_view& text, int base, std::size_t max_digits) {
  std::uint64_t value = 0;
  const std::string_view digits = text.substr(0, max_digits);
  const char* const end = std::from_chars(digits.data(), digits.data() + digits.size(), value, base).ptr;
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return static_cast<std::uint32_t>(value);
}

/// Ignores digit separators and the type suffix.
std::uint32_t integer_value(std::string_view literal) {
  std::string compact(literal);
  std::erase_if(compact, [](char c) { return c == '_' || c == '\''; });
  std::string_view digits = compact;
  int base = 10;
  if (digits.size() > 1 && digits[0] == '0') {
    const char prefix = static_cast<char>(digits[1] | ' ');
    base = prefix == 'x' ? 16 : prefix == 'b' ? 2 : 8;
    if (!is_digit(digits[1])) digits.remove_prefix(2);
  }
  return take_number(digits, base, digits.size());
}

/// Removes one character or escape sequence from the non-empty content of a literal, and returns its value.
std::uint32_t take_character(std::string_view& text) {
  const auto take = [&] { return static_cast<unsigned char>(std::exchange(text, text.substr(1)).front()); };
  if (const unsigned char first = take(); first != '\\' || text.empty()) return first;
  if (text.front() >= '0' && text.front() <= '7') return take_number(text, 8, 3);
  const unsigned char escaped = take();
  if (escaped == 'x') return take_number(text, 16, 2);
  const std::size_t control = std::string_view("abtnvfr").find(static_cast<char>(escaped));
  return control == std::string_view::npos ? escaped : static_cast<std::uint32_t>('\a' + control);
}

/// Follows the tokens of a declaration to find the name that it declares.
class NameTracker {
 public:
  std::string_view name() const { return name_; }

  void on_identifier(std::string_view identifier, bool is_call) {
    if (depth_ != 0 || is_in_type_ || is_call) return;
    follows_keyword_ = last_ == "const" || last_ == "static" || last_ == "let" || last_ == "mut";
    last_ = identifier;
  }

  void on_punctuation(char c) {
    if (c == '(' || c == '[') ++depth_;
    if ((c == ')' || c == ']') && depth_ > 0) --depth_;
    if (c == '\n') depth_ = 0;  // so that unbalanced text under #if 0 does not affect what follows
    if (depth_ != 0) return;
    if (c == ':') is_in_type_ = follows_keyword_;  // Rust's `const NAME: Type`
    if (c == '=' || (c == '{' && !is_assigned_)) name_ = last_;
    if (c == '=' || c == '{') is_in_type_ = false;
    if (c == '=') is_assigned_ = true;
    if (c == ';') *this = {};
  }

 private:
  std::string_view name_;
  std::string_view last_;
  std::size_t depth_ = 0;
  bool follows_keyword_ = false;
  bool is_in_type_ = false;
  bool is_assigned_ = false;
};

/// Collects runs of literals. Identifiers between them are skipped, which also skips casts.
class ArrayReader {
 public:
  ArrayReader(std::string_view file, const std::function<void(const SourceArray&)>& visit)
      : file_(file), visit_(visit) {}

  /// `text` is a part of the file.
  void read(std::string_view text) {
    names_ = {};
    for (rest_ = text; !rest_.empty();) read_token();
    end_array();
  }

 private:
  void read_token() {
    const char first = rest_.front();
    if (rest_.starts_with("//")) {
      take(rest_.find('\n'));
    } else if (rest_.starts_with("/*")) {
      take(rest_.find("*/", 2));
    } else if (rest_.starts_with("::")) {
      take(2);
    } else if (is_word_character(first)) {
      read_word();
    } else if (first == '"') {
      read_string();
    } else if (first == '\'') {
      read_character();
    } else {
      read_punctuation(take(1).front());
    }
  }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void read_word() {
    const bool is_number = is_digit(rest_.front());
    std::size_t size = 1;
    while (size < rest_.size() && (is_word_character(rest_[size]) || (is_number && rest_[size] == '\''))) ++size;
    if (is_number) {
      const std::uint32_t value = integer_value(rest_.substr(0, size));
      add(is_negative_ ? 0 - value : value, /*is_string=*/false);
    } else {
      names_.on_identifier(rest_.substr(0, size), rest_.substr(size).starts_with('('));
    }
    take(size);
    if (is_number && rest_.starts_with('>')) end_array();  // a template argument
  }

  /// An unterminated string ends with its line.
  void read_string() {
    take(1);
    while (!rest_.empty() && rest_.front() != '"' && rest_.front() != '\n') {
      if (rest_.starts_with("\\\n") || rest_.starts_with("\\\r\n")) {
        take(rest_.find_first_not_of(" \t\r\n", 1));
      } else {
        add(take_character(rest_), /*is_string=*/true);
      }
    }
    if (rest_.starts_with('"')) take(1);
  }

  /// The apostrophe may also start a Rust lifetime.
  void read_character() {
    take(1);
    std::string_view after = rest_;
    const std::uint32_t value = after.empty() ? 0 : take_character(after);
    if (!after.starts_with('\'')) return;
    add(value, /*is_string=*/false);
    rest_ = after.substr(1);
  }

  void read_punctuation(char c) {
    is_negative_ = c == '-';
    if (c == '{' || c == '[' || c == '(') count_in_brackets_ = 0;
    // Brackets around a single literal are a conversion, such as `std::byte{3}`.
    const bool closes_list = (c == '}' || c == ')') && count_in_brackets_ > 1;
    if (closes_list || c == ']' || c == ';' || c == '=') end_array();
    names_.on_punctuation(c);
  }

  void add(std::uint32_t value, bool is_string) {
    if (is_string != is_string_) end_array();
    if (words_.empty()) {
      name_ = names_.name();
      offset_ = static_cast<std::size_t>(rest_.data() - file_.data());
    }
    is_string_ = is_string;
    has_magic_word_ = has_magic_word_ || value == 0x07230203 || value == 0x03022307;
    for (int shift = 0; shift < 32; shift += 8) words_ += static_cast<char>(value >> shift);
    ++count_in_brackets_;
  }

  void end_array() {
    if (!has_magic_word_) {
      for (std::size_t i = 0; i < words_.size() / 4; ++i) words_[i] = words_[4 * i];
      words_.resize(words_.size() / 4);
    }
    if (words_.size() >= kMinModuleBytes) visit_({name_, offset_, words_});
    words_.clear();
    has_magic_word_ = false;
  }

  std::string_view file_;
  const std::function<void(const SourceArray&)>& visit_;
  std::string_view rest_;
  NameTracker names_;
  bool is_negative_ = false;
  std::size_t count_in_brackets_ = 0;

  // The array that is being read.
  std::string words_;  // little-endian
  std::string_view name_;
  std::size_t offset_ = 0;
  bool is_string_ = false;
  bool has_magic_word_ = false;
};

}  // namespace

void for_each_source_array(std::string_view file, const std::function<void(const SourceArray&)>& visit) {
  ArrayReader reader(file, visit);
  // Source code has no null bytes, so this skips most binary data.
  for (std::size_t at = 0, end = 0; at < file.size(); at = end + 1) {
    end = std::min(file.find('\0', at), file.size());
    if (end - at >= kMinModuleBytes) reader.read(file.substr(at, end - at));
  }
}

}  // namespace irvet::engine
