#include "report/tally.h"

#include "base/format.h"
#include "report/names.h"

namespace irvet::report {

void Tally::add(const Report& report) {
  if (!report.diagnostics.empty() && is_io_rule(report.diagnostics.front().rule)) {
    ++unchecked;
    return;
  }
  ++(report.valid ? valid : invalid);
  for (const Diagnostic& diagnostic : report.diagnostics)
    ++(diagnostic.severity == Severity::Error ? errors : warnings);
  omitted += report.omitted;
  baselined += report.baselined;
  if (report.operators) operators = operators.value_or(OperatorCounts{}) += *report.operators;
  if (report.ir == Ir::Spirv) checked_spirv = true;
}

std::string describe(const Tally& tally) {
  const auto add = [](std::string& list, std::size_t count, const auto& item) {
    if (count != 0) list += formatv("{}{}", list.empty() ? "" : ", ", item);
  };
  if (tally.files() == 0) return "0 files";
  std::string files;
  add(files, tally.valid, formatv("{} valid", tally.valid));
  add(files, tally.invalid, formatv("{} invalid", tally.invalid));
  add(files, tally.unchecked, formatv("{} not checked", tally.unchecked));
  std::string findings;
  add(findings, tally.errors, Counted{tally.errors, "error"});
  add(findings, tally.warnings, Counted{tally.warnings, "warning"});
  add(findings, tally.omitted, formatv("{} more not shown", tally.omitted));
  std::string text = formatv("{}: {}", Counted{tally.files(), "file"}, files);
  if (!findings.empty()) text += formatv(" ({})", findings);
  if (const std::optional<OperatorCounts>& operators = tally.operators)
    text += formatv("; {} checked, {} skipped", Counted{operators->checked, "TOSA operator"}, operators->skipped);
  return text;
}

}  // namespace irvet::report
