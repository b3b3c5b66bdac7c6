#include "tosa/read/mlir_lookahead.h"

#include <algorithm>

namespace irvet::tosa {
namespace {

// Looking ahead is bounded, so that doing it at each token stays linear.
constexpr std::size_t kMaxQuotedNameLength = 128;
constexpr int kMaxResultNames = 1024;

bool is_operation_name(std::string_view word) {
  return word.find('.') != std::string_view::npos || word == "return" || word == "call" || word == "module";
}

bool starts_generic_operation(Cursor cursor) {
  if (cursor.peek() != '"') return false;
  const std::size_t close = cursor.rest().substr(0, kMaxQuotedNameLength).find('"', 1);
  if (close == std::string_view::npos) return false;
  cursor.move_to(cursor.position() + close + 1);
  return cursor.peek() == '(';
}

bool starts_results(Cursor cursor) {
  for (int names = 0; names < kMaxResultNames && cursor.peek() == '%'; ++names) {
    cursor.sigil_and_name();
    if (cursor.take(':')) {
      if (!is_digit(cursor.peek())) return false;
      while (is_digit(cursor.adjacent())) cursor.move_to(cursor.position() + 1);
    }
    if (!cursor.take(',')) return cursor.take('=') && (starts_word(cursor.peek()) || starts_generic_operation(cursor));
  }
  return false;
}

}  // namespace

bool starts_statement(Cursor cursor, bool is_line_start) {
  switch (cursor.peek()) {
    case '%': return starts_results(cursor);
    case '"': return is_line_start && starts_generic_operation(cursor);
    case '^': return is_line_start;
    case '{': return cursor.rest().starts_with("{-#");
    case '#':
    case '!': return is_line_start && cursor.sigil_and_name().size() > 1 && cursor.peek() == '=';
    default: {
      const std::string_view word = cursor.peek_word();
      if (!is_line_start) return word.starts_with("tosa.") || word == "return" || word == "func.return";
      cursor.move_to(cursor.position() + word.size());
      return is_operation_name(word) && cursor.peek() != '=';
    }
  }
}

bool starts_known_operation(Cursor cursor, bool may_be_generic) {
  const bool is_generic = may_be_generic && starts_generic_operation(cursor);
  if (is_generic) cursor.take('"');
  const std::string_view word = cursor.peek_word();
  return word.starts_with("tosa.") ? op_named("tosa", word.substr(5)).has_value()
                                   : word == "return" || word == "func.return";
}

bool starts_region(Cursor cursor) {
  cursor.take('{');
  if (cursor.peek() == '^' || cursor.peek() == '%' || starts_generic_operation(cursor)) return true;
  const std::string_view word = cursor.peek_word();
  cursor.move_to(cursor.position() + word.size());
  const char next = cursor.peek();
  return !word.empty() && next != '=' && next != ',' && next != '}';
}

void skip_to_next_statement(Cursor& cursor, const char* operation) {
  // The operation may be truncated, so that the cursor is already at the next one.
  const std::string_view read{operation, cursor.here()};
  bool is_line_start =
      !read.empty() && read.find_first_of("\r\n", read.find_last_not_of(" \t\r\n")) != std::string_view::npos;
  for (; !cursor.at_end(); is_line_start = true) {
    Cursor ahead = cursor;
    const bool closes_region = ahead.take('}') && ahead.peek() != ':' && ahead.peek() != '>';
    if (is_line_start && (closes_region || starts_statement(cursor, true))) return;
    cursor.move_to(cursor.position() + first_line(cursor.rest()).size());
  }
}

}  // namespace irvet::tosa
