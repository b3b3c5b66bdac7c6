// TextReader: an operation's loc(...). It is decoded only for a diagnostic.
#include <algorithm>
#include <charconv>

#include "tosa/read/hex.h"
#include "tosa/read/mlir_text.h"

namespace irvet::tosa {
namespace {

// Aliases can make a location exponentially large, and many operations can share a long one.
constexpr int kMaxTokens = 256;
constexpr std::size_t kMaxBytes = 4096;

std::string unescaped(std::string_view text) {
  std::string plain;
  for (std::size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    if (c == '\\' && i + 1 < text.size()) {
      const char* const code = &text[++i];
      unsigned byte = 0;
      if (i + 1 < text.size() && skip_hex_digits(code, code + 2) == code + 2) {
        std::from_chars(code, code + 2, byte, 16);
        c = static_cast<char>(byte);
        ++i;
      } else {
        c = *code == 'n' ? '\n' : *code == 't' ? '\t' : *code;
      }
    }
    plain += c;
  }
  return plain;
}

}  // namespace

// The first name and the first file that the location has: the innermost callee's, or the first of those fused.
Provenance TextReader::provenance(Op op) {
  Provenance found;
  const std::uint32_t location = op.id() < locations_.size() ? locations_[op.id()] : 0;
  if (location == 0) return found;
  const Options options;
  Sink discarded(options);
  struct Open {
    Cursor cursor;
    int parentheses = 0;
  };
  const auto open_at = [&](const char* opening) {
    const auto offset = static_cast<std::size_t>(opening - text_.data());
    return Open{Cursor(text_.substr(offset + 1, kMaxBytes), text_, discarded), 1};
  };
  std::vector<Open> open{open_at(text_.data() + location)};
  try {
    for (int token = 0; token < kMaxTokens && !open.empty() && !found.file; ++token) {
      auto& [cursor, parentheses] = open.back();
      const char next = cursor.peek();
      if (parentheses == 0 || cursor.at_end()) {
        open.pop_back();
      } else if (next == '#') {
        if (const char* const aliased = parser_.aliased_location(cursor.sigil_and_name()))
          open.push_back(open_at(aliased));
      } else if (next == '"') {
        std::string text = unescaped(cursor.string());
        const auto number = [&] {
          return static_cast<std::uint32_t>(cursor.take(':') ? std::min(cursor.count("a number"), kInt32Max) : 0);
        };
        if (cursor.peek() == ':') {
          found.file = SourcePlace{std::move(text), number(), number()};
        } else if (found.name.empty()) {
          found.name = std::move(text);
        }
      } else if (next == '<') {
        cursor.skip_group();
      } else if (starts_word(next)) {
        cursor.word("a word");
      } else {
        parentheses += (next == '(') - (next == ')');
        cursor.move_to(cursor.position() + 1);
      }
    }
  } catch (const BadOperation&) {
    return found;
  }
  return found;
}

Location TextReader::locate(Place place) {
  Location location = file_.locator.locate(place);
  if (const Op op = finder_.find(graph_, place)) location.source = provenance(op).source();
  return location;
}

std::string TextReader::context(Op op) {
  const Provenance found = provenance(op);
  return found.file && !found.name.empty() ? formatv("the operator comes from '{}'", found.name) : "";
}

}  // namespace irvet::tosa
