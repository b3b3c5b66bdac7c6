#include "cli/project/baseline.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/format.h"
#include "base/json.h"
#include "base/utf8.h"
#include "cli/project/files.h"
#include "engine/flag.h"
#include "engine/registry.h"
#include "report/names.h"

namespace irvet::cli {
namespace {

using engine::UsageError;

constexpr std::string_view kVersionKey = "irvet-baseline";
constexpr std::uint64_t kBaselineVersion = 1;
constexpr std::size_t kMaxBaselineMebibytes = 32;

/// Replaces the numbers that change when a module is recompiled: those in ids, and positions in the module.
std::string without_ids(std::string_view message) {
  constexpr std::string_view kPositions[] = {"instruction ", "line ", "id "};
  std::string result;
  bool is_in_id = false;
  for (std::size_t at = 0; at < message.size(); ++at) {
    const char c = message[at];
    if (c == '%' || c == '$' || c == '^') is_in_id = true;
    if (c == ' ' || c == ',') is_in_id = false;
    const auto precedes = [&](std::string_view word) { return result.ends_with(word); };
    if (c >= '0' && c <= '9' && (is_in_id || std::any_of(std::begin(kPositions), std::end(kPositions), precedes))) {
      result += 'N';
      at = std::min(message.find_first_not_of("0123456789", at), message.size()) - 1;
    } else {
      result += c;
    }
  }
  return result;
}

bool is_unchecked(const Report& report) {
  return !report.diagnostics.empty() && report::is_io_rule(report.diagnostics.front().rule);
}

}  // namespace

Baseline::Baseline(std::string path) : path_(std::move(path)), folder_(parent_folder(path_)) {}

void Baseline::read() {
  const JsonDocument document(read_text_file(path_, kMaxBaselineMebibytes));
  if (const auto& error = document.error())
    throw UsageError(formatv("{}:{}: the baseline is not valid JSON: {}", path_, error->line, error->message));
  const JsonValue& root = document.root();
  const std::optional<std::uint64_t> version = root[kVersionKey].integer;
  if (version > kBaselineVersion)
    throw UsageError(formatv("{}: the baseline has version {}, which needs a newer irvet", path_, *version));
  if (version != kBaselineVersion || root["findings"].kind != JsonValue::Kind::Array)
    throw UsageError(formatv("{} is not a baseline; create one with --write-baseline", path_));

  // Another release may word its messages differently, but rule ids never change.
  compares_messages_ = root["written-by"].string == engine::version();
  std::size_t number = 0;
  for (const JsonValue& entry : root["findings"].items) {
    ++number;
    const auto text = [&](std::string_view name) { return std::string(entry[name].string); };
    const std::uint64_t count = entry["count"].integer.value_or(0);
    if (text("file").empty() || text("rule").empty() || text("message").empty() || count == 0 || count > UINT32_MAX)
      throw UsageError(formatv("{}: entry {} must have a file, a rule, a message and a positive count", path_, number));
    counts_[{text("file"), text("array"), text("rule"), compares_messages_ ? text("message") : ""}] += count;
  }
}

void Baseline::write() const {
  std::string out = formatv("{{\n  \"{}\": {},\n  \"written-by\": \"{}\",\n  \"findings\": [", kVersionKey,
                            kBaselineVersion, engine::version());
  // One entry per line, for diffs.
  std::string_view separator = "\n    ";
  for (const auto& [key, count] : counts_) {
    JsonWriter json(out += std::exchange(separator, ",\n    "));
    json.open('{').key("file").string(key.file).optional("array", key.array).key("rule").string(key.rule);
    json.key("message").string(key.message).key("count").number(count).close('}');
  }
  out += "\n  ]\n}\n";
  if (out.size() > kMaxBaselineMebibytes << 20)
    throw UsageError(formatv("the baseline would be larger than {} MiB; ignore some rules", kMaxBaselineMebibytes));
  replace_file(path_, out);
}

void Baseline::require_replaceable() const {
  if (!path_exists(path_)) return;
  if (is_regular_file(path_)) {
    try {
      const std::string text = read_text_file(path_, kMaxBaselineMebibytes);
      if (text.empty() || text.find(formatv("\"{}\"", kVersionKey)) != std::string::npos) return;
    } catch (const UsageError&) {  // NOLINT(bugprone-empty-catch): the message below is clearer
    }
  }
  throw UsageError(formatv("--write-baseline will not overwrite {}, because it is not a baseline", path_));
}

std::size_t Baseline::finding_count() const {
  std::size_t total = 0;
  for (const auto& [key, count] : counts_) total += count;
  return total;
}

// A module's offset in its container changes with the modules before it, so it is not part of the key.
Baseline::Key Baseline::key_of(const InputPath& input) const {
  const std::string& file = input.container ? input.container->path : input.path;
  return {file == "-" ? file : to_valid_utf8(relative_path(file, folder_)),
          input.container ? to_valid_utf8(input.container->array) : ""};
}

Baseline::Key Baseline::key_of(Key input_key, const Diagnostic& diagnostic) const {
  input_key.rule = diagnostic.rule;
  if (compares_messages_) input_key.message = to_valid_utf8(without_ids(diagnostic.message));
  return input_key;
}

void Baseline::record(const InputPath& input, const Report& report) {
  if (is_unchecked(report)) return;
  const Key input_key = key_of(input);
  for (const Diagnostic& diagnostic : report.diagnostics) ++counts_[key_of(input_key, diagnostic)];
}

void Baseline::filter(const InputPath& input, Report& report) {
  if (is_unchecked(report)) return;
  const Key input_key = key_of(input);
  checked_files_.insert(input_key.file);
  report.baselined = std::erase_if(report.diagnostics, [&](const Diagnostic& diagnostic) {
    const auto entry = counts_.find(key_of(input_key, diagnostic));
    if (entry == counts_.end() || matched_[entry->first] == entry->second) return false;
    ++matched_[entry->first];
    return true;
  });
  const auto is_error = [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::Error; };
  if (report.omitted == 0) report.valid = std::none_of(report.diagnostics.begin(), report.diagnostics.end(), is_error);
}

std::size_t Baseline::count_stale_entries() const {
  return static_cast<std::size_t>(std::count_if(counts_.begin(), counts_.end(), [&](const auto& entry) {
    const auto& [key, count] = entry;
    if (const auto matched = matched_.find(key); matched != matched_.end()) return matched->second < count;
    return checked_files_.contains(key.file) || (key.file != "-" && !path_exists(join_path(folder_, key.file)));
  }));
}

}  // namespace irvet::cli
