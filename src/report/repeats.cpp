#include "report/repeats.h"

#include <algorithm>

#include "base/format.h"
#include "report/names.h"
#include "report/printable.h"

namespace irvet::report {
namespace {

constexpr std::size_t kMaxNamedFiles = 3;
constexpr std::size_t kMaxFindingsWithoutTable = 10;

}  // namespace

void RepeatFilter::Count::add(std::string_view file, std::size_t file_number) {
  ++findings;
  if (std::exchange(last_file, file_number) == file_number) return;
  if (++files <= kMaxNamedFiles) first_files.push_back(printable(file));
}

void RepeatFilter::filter(std::string_view file, Report& report) {
  ++file_number_;
  std::erase_if(report.diagnostics, [&](const Diagnostic& diagnostic) {
    RuleCounts& counts = rules_[{diagnostic.rule, diagnostic.severity}];
    counts.all.add(file, file_number_);
    if (limit_ == 0 || counts.all.findings <= limit_ || is_io_rule(diagnostic.rule)) return false;
    counts.hidden.add(file, file_number_);
    return true;
  });
}

std::string RepeatFilter::describe_hidden() const {
  std::string text;
  for (const auto& [key, counts] : rules_) {
    if (counts.hidden.findings == 0) continue;
    std::vector<std::string> files = counts.hidden.first_files;
    if (const std::size_t more = counts.hidden.files - files.size())
      files.push_back(describe(Counted{more, "other file"}));
    text += formatv("{}[{}]: {} more in {}\n", name_of(key.second), key.first, counts.hidden.findings,
                    join_list(files, "and"));
  }
  return text.empty() ? text : text + "   = help: --max-repeats 0 shows every finding\n\n";
}

std::string RepeatFilter::describe_counts() const {
  std::multimap<std::size_t, std::string, std::greater<>> rows;
  std::size_t total = 0;
  for (const auto& [key, counts] : rules_) {
    total += counts.all.findings;
    rows.emplace(counts.all.findings, formatv("{:8}  {:5}  {:8}  {}\n", counts.all.findings, counts.all.files,
                                              name_of(key.second), key.first));
  }
  if (total <= kMaxFindingsWithoutTable) return {};
  std::string table = "findings  files  severity  rule\n";
  for (const auto& [findings, row] : rows) table += row;
  return table + '\n';
}

}  // namespace irvet::report
