// spirv-val's command line, output and exit status.
#include <charconv>

#include "base/format.h"
#include "cli/batch/batch.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "engine/registry.h"
#include "report/names.h"
#include "report/printable.h"

namespace irvet::cli {
namespace {

/// spirv-val also takes a module as hexadecimal words or bytes, as in a C array or from `xxd -p`.
/// Words come out big-endian, which is also a valid byte order.
std::optional<std::string> decode_hex_dump(std::string_view text) {
  constexpr std::string_view kSeparators = " \t\r\n,";
  std::string bytes;
  for (std::size_t at = text.find_first_not_of(kSeparators); at != std::string_view::npos;
       at = text.find_first_not_of(kSeparators, at)) {
    for (const std::string_view prefix : {"0x", "0X", "x"})
      if (text.substr(at).starts_with(prefix)) at += prefix.size();
    const std::string_view digits = text.substr(at, 2);
    std::uint8_t byte = 0;
    if (digits.size() != 2 || std::from_chars(digits.begin(), digits.end(), byte, 16).ptr != digits.end())
      return std::nullopt;
    bytes += static_cast<char>(byte);
    at += digits.size();
  }
  if (engine::format_by_magic(bytes) != Format::Spv) return std::nullopt;
  return bytes;
}

Outcome check_binary_or_dump(Validator& validator, std::string_view bytes, std::optional<Format> format) {
  const std::optional<std::string> decoded = decode_hex_dump(bytes);
  return check_module(validator, decoded ? *decoded : bytes, format);
}

std::string describe_error(std::string_view file, bool names_file, const Diagnostic& error) {
  const Location& location = error.location;
  std::string head =
      names_file ? formatv("{}:{}", file, location.instruction) : formatv("line {}", location.instruction);
  if (report::is_io_rule(error.rule)) head = file;
  const std::string vuid = error.vuid.empty() ? "" : formatv("[{}] ", error.vuid);
  const std::string text = report::printable(formatv("error: {}: {}{}", head, vuid, error.message));
  if (location.excerpt.text.empty()) return text + '\n';
  return formatv("{}\n  {}\n\n", text, report::printable(location.excerpt.text));
}

std::string describe_version() {
  std::string text = formatv("irvet {}, with the command line of spirv-val 2026.4\nTargets:\n", engine::version());
  for (const std::string_view name : kTargetEnvNames) text += formatv("  {}\n", name);
  return text;
}

}  // namespace

int run_spirv_val(const Settings& settings) {
  if (settings.wants_version) {
    write_out(describe_version());
    return kAllValid;
  }
  if (settings.operands.size() > 1) throw UsageError("spirv-val takes one file or folder");
  const std::string path = settings.operands.empty() ? "-" : settings.operands.front();
  const std::vector<InputPath> inputs = find_inputs({&path, 1}, Format::Spv);
  Options options = settings.check.options;
  options.strictness = Strictness::Compat;

  int status = kAllValid;
  const auto report = [&](const InputPath& input, const Outcome& outcome) {
    if (outcome.report.valid) return;
    status = kSomeInvalid;
    for (const Diagnostic& diagnostic : outcome.report.diagnostics)
      if (diagnostic.severity == Severity::Error) write_err(describe_error(input.path, input.path != path, diagnostic));
  };
  run_batch({inputs, options, check_binary_or_dump, Format::Spv}, report);
  return status;
}

}  // namespace irvet::cli
