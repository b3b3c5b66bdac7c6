#include "report/json.h"

#include "base/json.h"
#include "report/wording.h"

namespace irvet::report {
namespace {

void write_location(JsonWriter& json, const Location& location) {
  json.optional("file", location.file).optional("instruction", location.instruction);
  if (location.offset) json.key("offset").number(*location.offset);
  json.optional("line", location.line).optional("column", location.column);
  json.optional("end_column", location.end_column).optional("function", location.function);
  if (const auto& source = location.source) {
    json.key("source").open('{').key("file").string(source->file);
    json.optional("line", source->line).optional("column", source->column).close('}');
  }
}

void write_table(JsonWriter& json, const Table& table) {
  if (table.rows.empty()) return;
  json.key("table").open('{').key("columns").strings(table.columns).key("rows").open('[');
  for (const std::vector<std::string>& row : table.rows) json.strings(row);
  json.close(']');
  if (table.marked_row) json.key("marked_row").number(*table.marked_row);
  json.close('}');
}

void write_notes(JsonWriter& json, std::string_view key, const std::vector<Note>& notes) {
  if (notes.empty()) return;
  json.key(key).open('[');
  for (const Note& note : notes) {
    json.open('{').key("message").string(note.message);
    write_location(json, note.location);
    json.close('}');
  }
  json.close(']');
}

void write_report_members(JsonWriter& json, std::string_view file, const Report& report, const TextWriter& drain = {}) {
  json.key("file").string(file);
  if (report.ir) json.key("ir").string(name_of(*report.ir));
  json.key("valid").boolean(report.valid).key("diagnostics").open('[');
  for (const Diagnostic& diagnostic : report.diagnostics) {
    json.open('{').key("rule").string(diagnostic.rule);
    json.key("severity").string(name_of(diagnostic.severity));
    json.key("message").string(diagnostic.message).optional("vuid", diagnostic.vuid);
    json.optional("device", diagnostic.device).optional("obstacle", diagnostic.obstacle);
    write_location(json, diagnostic.location);
    write_notes(json, "notes", diagnostic.notes);
    write_table(json, diagnostic.table);
    json.optional("help", diagnostic.help).close('}');
    flush_if_large(json.text(), drain);
  }
  json.close(']').optional("omitted", report.omitted).optional("baselined", report.baselined);
  if (!report.operators) return;
  json.key("operators").open('{').key("checked").number(report.operators->checked);
  json.key("skipped").number(report.operators->skipped).close('}');
}

void write_entry_point(JsonWriter& json, const EntryPointUsage& entry) {
  json.open('{').key("name").string(entry.name).key("stage").string(entry.stage);
  if (!entry.workgroup_size.empty()) {
    json.key("workgroup_size").open('[');
    for (const std::uint32_t size : entry.workgroup_size) json.number(size);
    json.close(']');
  }
  json.key("shared_memory_bytes").number(entry.shared_memory_bytes);
  json.optional("push_constant_bytes", entry.push_constant_bytes).close('}');
}

}  // namespace

void write_json(std::string& out, std::string_view file, const Report& report, const TextWriter& drain) {
  JsonWriter json(out);
  write_report_members(json.open('{'), file, report, drain);
  json.close('}');
  out += '\n';
}

void write_json(std::string& out, std::string_view file, const Report& report, const Requirements& requirements) {
  JsonWriter json(out);
  write_report_members(json.open('{'), file, report);
  json.key("needs").open('[');
  for (const Requirement& need : requirements.needs) {
    json.open('{').key("kind").string(need.kind).key("value").string(need.value);
    write_notes(json, "reasons", need.reasons);
    json.close('}');
  }
  json.close(']').key("entry_points").open('[');
  for (const EntryPointUsage& entry : requirements.entry_points) write_entry_point(json, entry);
  json.close(']').key("flags").strings(requirements.flags);
  json.close('}');
  out += '\n';
}

}  // namespace irvet::report
