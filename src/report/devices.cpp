#include "report/devices.h"

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "base/format.h"
#include "report/printable.h"

namespace irvet::report {

void merge_devices(Report& report) {
  struct Group {
    std::size_t position;              // in `merged`
    std::vector<std::string> endings;  // of each device's message, from its name on
  };
  std::map<std::tuple<std::string_view, std::uint32_t, std::uint32_t, std::string, std::string>, Group> groups;
  std::vector<Diagnostic> merged;
  for (Diagnostic& diagnostic : report.diagnostics) {
    const std::size_t name_at =
        diagnostic.device.empty() ? std::string::npos : diagnostic.message.rfind(' ' + diagnostic.device);
    if (name_at != std::string::npos) {
      const auto [group, is_new] =
          groups.try_emplace({diagnostic.rule, diagnostic.location.instruction, diagnostic.location.line,
                              diagnostic.obstacle, diagnostic.message.substr(0, name_at + 1)},
                             Group{merged.size()});
      group->second.endings.push_back(diagnostic.message.substr(name_at + 1));
      if (!is_new) continue;
    }
    merged.push_back(std::move(diagnostic));
  }
  for (const auto& [key, group] : groups)
    merged[group.position].message = std::get<4>(key) + join_list(group.endings, "and");
  report.diagnostics = std::move(merged);
}

void DeviceTable::add(std::string_view device, const Report& report) {
  auto row = std::ranges::find(rows_, device, &Row::device);
  if (row == rows_.end()) row = rows_.insert(row, {std::string(device)});
  std::set<std::string_view> obstacles;
  for (const Diagnostic& diagnostic : report.diagnostics)
    if (diagnostic.severity == Severity::Error && (diagnostic.device.empty() || diagnostic.device == device))
      obstacles.insert(diagnostic.obstacle.empty() ? diagnostic.rule : diagnostic.obstacle);
  if (obstacles.empty() && !report.valid && report.omitted != 0) obstacles.insert("unknown, because of --max-errors");
  ++row->shaders;
  if (obstacles.empty()) ++row->runnable;
  for (const std::string_view obstacle : obstacles) ++row->obstacles[std::string(obstacle)];
}

std::string DeviceTable::describe() const {
  if (rows_.size() < 2) return {};
  std::vector<std::array<std::string, 3>> lines{{"device", "can run", "most frequent obstacle"}};
  for (const Row& row : rows_) {
    const auto worst = std::ranges::max_element(row.obstacles, {}, [](const auto& entry) { return entry.second; });
    lines.push_back({row.device, formatv("{} of {}", row.runnable, row.shaders),
                     row.obstacles.empty() ? "" : formatv("{} ({})", worst->first, Counted{worst->second, "shader"})});
  }
  std::array<std::size_t, 2> widths{};
  for (std::string unused; const auto& line : lines)
    for (std::size_t i = 0; i < widths.size(); ++i) widths[i] = std::max(widths[i], append_printable(unused, line[i]));
  std::string text;
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < widths.size(); ++i) text.append(widths[i] + 2 - append_printable(text, line[i]), ' ');
    append_printable(text, line[2]);
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
  }
  return text + '\n';
}

}  // namespace irvet::report
