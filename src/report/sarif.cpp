#include "report/sarif.h"

#include <cctype>

#include "base/format.h"
#include "base/sink.h"
#include "report/spec_link.h"
#include "report/wording.h"

namespace irvet::report {
namespace {

constexpr std::string_view kSchema =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/// GitHub rejects a run with more.
constexpr std::size_t kMaxResults = 25000;

std::string uri_of(std::string_view path) {
  std::string uri = path.starts_with('/') ? "file://" : "";
  if (path.find(":/") == 1) {  // a Windows drive
    uri = formatv("file:///{}:", path.front());
    path.remove_prefix(2);
  }
  while (path.starts_with("./")) path.remove_prefix(std::min(path.find_first_not_of('/', 1), path.size()));
  for (const unsigned char byte : path) {
    if (std::isalnum(byte) || std::string_view("/-._~").find(static_cast<char>(byte)) != std::string_view::npos) {
      uri += static_cast<char>(byte);
    } else {
      uri += formatv("%{:02X}", byte);
    }
  }
  return uri;
}

/// In a SARIF message, braces make a placeholder and "[text](target)" a link.
void write_message(JsonWriter& json, std::string_view key, std::string_view text) {
  const bool has_link = text.find("](") != std::string_view::npos;
  std::string literal;
  for (const char byte : text) {
    if (byte == '{' || byte == '}') literal += byte;
    if (has_link && (byte == '[' || byte == ']' || byte == '\\')) literal += '\\';
    literal += byte;
  }
  json.key(key).open('{').key("text").string(literal).close('}');
}

void write_physical_location(JsonWriter& json, std::string_view file, const Location& location) {
  const FilePlace place = place_to_open(file, location);
  json.key("physicalLocation").open('{');
  json.key("artifactLocation").open('{').key("uri").string(uri_of(place.file)).close('}');
  // GitHub requires a line, even in a binary.
  json.key("region").open('{').key("startLine").number(place.line != 0 ? place.line : 1);
  if (place.line != 0) json.optional("startColumn", place.column);
  if (place.line == 0 && location.offset) json.key("byteOffset").number(*location.offset);
  json.close('}').close('}');
}

void write_result(JsonWriter& json, std::string_view file, const Diagnostic& diagnostic) {
  json.open('{').key("ruleId").string(diagnostic.rule).key("level").string(name_of(diagnostic.severity));
  write_message(json, "message", describe_in_full(file, diagnostic));
  json.key("analysisTarget").open('{').key("uri").string(uri_of(file)).close('}');
  write_physical_location(json.key("locations").open('[').open('{'), file, diagnostic.location);
  json.close('}').close(']').key("relatedLocations").open('[');
  std::uint64_t id = 0;
  for (const Note& note : diagnostic.notes) {
    if (!has_place(note.location)) continue;
    write_physical_location(json.open('{').key("id").number(id++), file, note.location);
    write_message(json, "message", note.message);
    json.close('}');
  }
  json.close(']').key("properties").open('{');
  json.optional("device", diagnostic.device);
  json.optional("vuid", diagnostic.vuid).optional("instruction", diagnostic.location.instruction).close('}').close('}');
}

void write_rule(JsonWriter& json, const Rule& rule) {
  json.open('{').key("id").string(rule.id);
  write_message(json, "shortDescription", rule.summary);
  write_message(json, "fullDescription", formatv("{} ({}).", rule.summary, rule.spec));
  write_message(json, "help", formatv("See {}. Run `irvet explain {}` for an example.", rule.spec, rule.id));
  json.optional("helpUri", spec_link(rule));
  const std::optional<Severity> severity = severity_of(rule, {});
  json.key("defaultConfiguration").open('{').key("level").string(severity ? name_of(*severity) : "none").close('}');
  const std::string_view tags[] = {rule.id.substr(0, rule.id.find('.'))};
  json.key("properties").open('{').key("tags").strings(tags).close('}').close('}');
}

}  // namespace

SarifLog::SarifLog(std::string& out) : out_(out), json_(out) {
  json_.open('{').key("$schema").string(kSchema).key("version").string("2.1.0").key("runs").open('[').open('{');
  json_.key("columnKind").string("unicodeCodePoints").key("results").open('[');
}

void SarifLog::add(std::string_view file, const Report& report) {
  for (const Diagnostic& diagnostic : report.diagnostics) {
    if (is_io_rule(diagnostic.rule)) checked_all_ = false;
    if (++result_count_ > kMaxResults) continue;
    write_result(json_, file, diagnostic);
    rule_ids_.insert(diagnostic.rule);
  }
  omitted_ += report.omitted;
}

void SarifLog::finish(std::string_view version, std::span<const Rule* const> rules) {
  json_.close(']').key("invocations").open('[').open('{').key("executionSuccessful").boolean(checked_all_);
  const std::size_t over_limit = result_count_ > kMaxResults ? result_count_ - kMaxResults : 0;
  if (over_limit + omitted_ != 0) {
    json_.key("toolExecutionNotifications").open('[').open('{').key("level").string("warning");
    write_message(
        json_, "message",
        formatv("The results are truncated: {} exceeded --max-errors, and {} exceeded the limit of {} per run.",
                omitted_, over_limit, kMaxResults));
    json_.key("properties").open('{').key("omitted").number(over_limit + omitted_).close('}').close('}').close(']');
  }
  json_.close('}').close(']').key("tool").open('{').key("driver").open('{');
  json_.key("name").string("irvet").key("semanticVersion").string(version).key("rules").open('[');
  for (const Rule* rule : rules)
    if (rule_ids_.contains(rule->id)) write_rule(json_, *rule);
  json_.close(']').close('}').close('}').close('}').close(']').close('}');
  out_ += '\n';
}

}  // namespace irvet::report
