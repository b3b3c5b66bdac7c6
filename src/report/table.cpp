#include "report/table.h"

#include <algorithm>

#include "report/printable.h"

namespace irvet::report {

std::vector<std::string> lines_of(const Table& table) {
  if (table.rows.empty()) return {};
  std::vector<std::string> lines(table.rows.size() + 1, " ");
  if (table.marked_row) lines[*table.marked_row + 1] = ">";
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    std::vector<std::string> cells(lines.size());
    std::vector<std::size_t> widths{append_printable(cells[0], table.columns[column])};
    bool is_numeric = true;
    for (const std::vector<std::string>& row : table.rows) {
      widths.push_back(append_printable(cells[widths.size()], row[column]));
      is_numeric &= row[column].find_first_not_of("0123456789.") == std::string::npos;
    }
    const std::size_t widest = *std::max_element(widths.begin(), widths.end());
    for (std::size_t line = 0; line < lines.size(); ++line) {
      const std::string padding(widest - widths[line], ' ');
      lines[line] += (column == 0 ? " " : "  ") + (is_numeric ? padding + cells[line] : cells[line] + padding);
    }
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  return lines;
}

}  // namespace irvet::report
