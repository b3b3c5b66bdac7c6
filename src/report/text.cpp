#include "report/text.h"

#include "base/format.h"

namespace irvet::report {
namespace {

void write_location(std::string& out, std::string_view file, const Location& location) {
  out += fmt::format("  --> {}", file);
  if (location.line != 0) out += fmt::format(":{}:{}", location.line, location.column);
  if (location.instruction != 0) out += fmt::format(" (instruction {})", location.instruction);
  out += '\n';
  if (const Excerpt& excerpt = location.excerpt; !excerpt.text.empty())
    out += fmt::format("   | {}\n   | {:{}}{:^<{}}\n", excerpt.text, "", excerpt.mark_begin, "", excerpt.mark_length);
}

}  // namespace

void write_text(std::string& out, std::string_view file, const Report& report) {
  for (const Diagnostic& diagnostic : report.diagnostics) {
    out += fmt::format("{}[{}]: {} {}\n", diagnostic.severity == Severity::Error ? "error" : "warning", diagnostic.rule,
                       diagnostic.message, diagnostic.vuid);
    write_location(out, file, diagnostic.location);
    for (const Note& note : diagnostic.notes) {
      out += fmt::format("   = note: {}\n", note.message);
      if (!note.location.excerpt.text.empty()) write_location(out, file, note.location);
    }
    if (!diagnostic.help.empty()) out += fmt::format("   = help: {}\n", diagnostic.help);
  }
}

}  // namespace irvet::report
