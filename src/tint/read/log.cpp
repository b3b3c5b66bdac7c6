#include "tint/read/log.h"

#include <algorithm>

#include "tint/ir/ops.h"
#include "tint/ir/spelling.h"
#include "tint/read/names.h"

namespace irvet::tint {
namespace {

constexpr std::string_view kLead = "== IR dump ";

/// The start of the next line that begins with kLead, or the end of the text.
std::size_t find_title_line(std::string_view text, std::size_t from) {
  constexpr std::size_t kRare = kLead.find('R');  // every module is searched, so look for a letter that few lines have
  for (std::size_t at = text.find('R', from + kRare); at != std::string_view::npos; at = text.find('R', at + 1)) {
    const std::size_t start = at - kRare;
    if ((start == 0 || text[start - 1] == '\n') && text.substr(start).starts_with(kLead)) return start;
  }
  return text.size();
}

std::size_t next_line(std::string_view text, std::size_t at) {
  return std::min(text.find('\n', at), text.size() - 1) + 1;
}

}  // namespace

std::optional<Dump> find_dump(std::string_view text, std::size_t from) {
  const std::size_t title = find_title_line(text, from) + kLead.size();
  if (title > text.size()) return std::nullopt;
  std::size_t body = next_line(text, title);
  const std::size_t title_end = std::max(title, text.find_last_not_of(": \r\n", body - 1) + 1);
  if (text.substr(body).starts_with("===")) body = next_line(text, body);
  return Dump{static_cast<std::uint32_t>(title - kLead.size()), range_since(text.substr(0, title_end), title),
              range_since(text.substr(0, find_title_line(text, body)), body)};
}

bool is_part_of_module(std::string_view line) {
  const auto contains = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (contains("= struct @align(") || (contains("$B") && contains("{"))) return true;
  if (line.starts_with('%')) return typed_name_length(line) != 0 && !Assignment(line).is_spirv_assembly();
  const std::size_t operand = line.find(" %");
  return operand != std::string_view::npos && operand + 2 < line.size() && is_word_byte(line[operand + 2]) &&
         find_opcode(line.substr(0, operand)).op != Op::Unreadable;
}

bool is_underline(std::string_view line) {
  return line.find('^') != std::string_view::npos && line.find_first_not_of("^ \t\r") == std::string_view::npos;
}

}  // namespace irvet::tint
