#include "cli/batch/embedded.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/format.h"
#include "engine/formats.h"
#include "engine/input_rules.h"
#include "engine/scan/scan.h"

namespace irvet::cli {
namespace {

/// PATH#ARRAY or PATH@OFFSET, followed by a number if that is not unique.
std::string name_module(std::string_view path, const engine::EmbeddedModule& module,
                        std::map<std::string, std::size_t>& uses) {
  const std::string name = module.array.empty() ? formatv("@{}", module.offset) : formatv("#{}", module.array);
  const std::size_t count = ++uses[name];
  return count == 1 ? formatv("{}{}", path, name) : formatv("{}{}.{}", path, name, count);
}

bool starts_file(const engine::EmbeddedModule& module) { return module.line == 0 && module.offset == 0; }

}  // namespace

Outcome scan_input(const InputPath& input, std::string_view bytes, Task task, Validator& validator) {
  const std::optional<Format> format = detect_format(bytes, input.path);
  const bool is_other_json = format == Format::Json && input.is_from_folder;
  if (format && format != Format::Spv && !is_other_json) return task(validator, bytes, format);

  Outcome outcome;
  std::map<std::string, std::size_t> uses;
  bool is_leading_module = false;
  engine::scan_for_modules(bytes, [&](const engine::EmbeddedModule& module) {
    is_leading_module = outcome.embedded.empty() && starts_file(module);
    InputPath inner{.path = name_module(input.path, module, uses), .options = input.options};
    inner.container = std::make_shared<Container>(Container{input.path, std::string(module.array), module.line});
    outcome.embedded.push_back({std::move(inner), task(validator, module.bytes, Format::Spv)});
  });
  // A .spv file is not a container: anything after its only module, or in place of one, is an error.
  const bool is_plain = outcome.embedded.empty() || is_leading_module;
  if (is_plain && engine::format_by_suffix(input.path) == Format::Spv) return task(validator, bytes, Format::Spv);
  if (!outcome.embedded.empty()) return outcome;

  outcome.is_skipped = input.is_from_folder;
  outcome.report.valid = false;
  outcome.report.diagnostics.push_back({.rule = engine::kNoEmbeddedModule.id,
                                        .message = "no SPIR-V module found in the input",
                                        .help = "compressed data is not searched; unpack it first"});
  return outcome;
}

void suggest_scan(std::string_view bytes, Report& report) {
  const auto is_unreadable = [](const Diagnostic& found) {
    return !found.rule.starts_with("spirv.") || found.rule.starts_with("spirv.binary.");
  };
  if (report.valid || std::none_of(report.diagnostics.begin(), report.diagnostics.end(), is_unreadable)) return;
  bool embeds_modules = false;
  engine::scan_for_modules(bytes,
                           [&](const engine::EmbeddedModule& module) { embeds_modules |= !starts_file(module); });
  if (embeds_modules) report.diagnostics.front().help = "the input embeds SPIR-V modules; use --scan to check them";
}

}  // namespace irvet::cli
