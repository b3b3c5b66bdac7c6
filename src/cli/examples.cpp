#include "cli/examples.h"

#include <algorithm>
#include <vector>

#include "base/format.h"
#include "cli/settings.h"
#include "irvet/validator.h"

namespace irvet::cli {
namespace {

using Lines = std::vector<std::string>;

/// For each case file, rows of the form `@key;suffix;flags;start,count;...`, and then the lines that they select, each
/// after a `|`. It is one string, because a table of pointers would have to be relocated at start-up.
constexpr char kExamples[] =
#include "cli/examples.inc"
    ;

/// Enough for a whole small function.
constexpr std::size_t kMaxRemovedLines = 12;

Lines split(std::string_view text, char separator) {
  Lines parts;
  for (std::size_t at = 0; at < text.size(); at += parts.back().size() + 1)
    parts.emplace_back(text.substr(at, text.find(separator, at) - at));
  return parts;
}

std::string join(const Lines& lines) {
  std::string text;
  for (const std::string& line : lines) text.append(line) += '\n';
  return text;
}

bool are_equivalent(const Report& a, const Report& b) {
  return std::equal(a.diagnostics.begin(), a.diagnostics.end(), b.diagnostics.begin(), b.diagnostics.end(),
                    [](const Diagnostic& x, const Diagnostic& y) {
                      return x.rule == y.rule && x.message == y.message && x.notes.size() == y.notes.size() &&
                             x.location.excerpt.text == y.location.excerpt.text;
                    });
}

bool has_rule(const Report& report, std::string_view rule) {
  return std::ranges::find(report.diagnostics, rule, &Diagnostic::rule) != report.diagnostics.end();
}

class ExampleChecker {
 public:
  ExampleChecker(Lines flags, Format format)
      : is_pipeline_(std::erase(flags, kPipelineFlag.name) != 0),
        validator_(read_settings(engine::kOptionFlags, flags).check.options),
        format_(format) {}

  Report check(std::string_view text) {
    if (!is_pipeline_) return validator_.check(text, format_);
    return std::move(validator_.check_pipeline({.inputs = {{.bytes = text, .format = format_}}}).front());
  }

 private:
  bool is_pipeline_;
  Validator validator_;
  Format format_;
};

/// A case file's module serves many rules. This removes runs of lines as long as the report does not change.
std::string reduce(std::string_view text, ExampleChecker& checker) {
  const Report wanted = checker.check(text);
  Lines lines = split(text, '\n');
  for (std::size_t before = 0; before != lines.size();) {
    before = lines.size();
    // From the end, because uses follow their definitions.
    for (std::size_t end = lines.size(); end > 0; --end) {
      for (std::size_t length = 1; length <= std::min(end, kMaxRemovedLines); ++length) {
        Lines shorter = lines;
        const auto last = shorter.begin() + static_cast<std::ptrdiff_t>(end);
        shorter.erase(last - static_cast<std::ptrdiff_t>(length), last);
        if (!are_equivalent(checker.check(join(shorter)), wanted)) continue;
        lines = std::move(shorter);
        end -= length - 1;
        break;
      }
    }
  }
  return join(lines);
}

}  // namespace

std::optional<Example> find_example(std::string_view key) {
  const std::string_view data(kExamples, sizeof kExamples - 1);
  const std::size_t start = data.find(formatv("\n@{};", key));
  if (start == std::string_view::npos) return std::nullopt;
  const Lines row = split(data.substr(start + 1, data.find('\n', start + 1) - start - 1), ';');
  const std::string_view rest = data.substr(data.find("\n|", start) + 1);
  const Lines shared = split(rest.substr(0, rest.find("\n@")), '\n');

  Example example{.file_name = formatv("example{}", row[1]), .flags = row.size() > 2 ? row[2] : ""};
  for (std::size_t i = 3; i < row.size(); ++i) {
    const Lines run = split(row[i], ',');
    for (const std::string& line :
         std::span(shared).subspan(engine::parse_number(run[0]), engine::parse_number(run[1])))
      example.text.append(line, 1) += '\n';
  }
  if (const std::optional<Format> format = engine::format_by_suffix(example.file_name)) {
    const auto checker_for = [&](std::string_view flags) { return ExampleChecker(split(flags, ' '), *format); };
    if (!has_rule(checker_for(example.flags).check(example.text), key.substr(0, key.find(' '))))
      example.flags += example.flags.empty() ? "--pedantic" : " --pedantic";
    ExampleChecker checker = checker_for(example.flags);
    example.text = reduce(example.text, checker);
    example.report = checker.check(example.text);
  }
  return example;
}

}  // namespace irvet::cli
