#include "report/text.h"

#include <algorithm>

#include "base/format.h"
#include "report/printable.h"
#include "report/table.h"
#include "report/wording.h"

namespace irvet::report {
namespace {

// The parameters of ANSI's "select graphic rendition".
using Style = std::string_view;
constexpr Style kPlain;
constexpr Style kBold = "1";
constexpr Style kError = "1;31";
constexpr Style kWarning = "1;33";
constexpr Style kFrame = "1;34";

/// All text goes through `put`, so nothing from an input reaches the terminal unescaped.
class Page {
 public:
  Page(std::string& out, std::string_view file, bool colored) : out_(out), file_(file), colored_(colored) {}

  Page& put(std::string_view text, Style style = kPlain) {
    const bool is_styled = colored_ && !style.empty();
    if (is_styled) out_.append("\x1b[").append(style).append("m");
    append_printable(out_, text);
    if (is_styled) out_ += "\x1b[0m";
    return *this;
  }
  /// CI services run a line that starts with `::` or `##` as a command, even after blanks.
  Page& start_with_file() {
    const std::string_view name = file_.substr(indent_of(file_));
    const bool is_command = name.starts_with("::") || name.starts_with("##");
    return put(is_command ? formatv("./{}", file_) : file_, kBold);
  }
  void end_line() { out_ += '\n'; }

  void write(const Diagnostic& diagnostic) {
    const Style style = diagnostic.severity == Severity::Error ? kError : kWarning;
    put(formatv("{}[{}]", name_of(diagnostic.severity), diagnostic.rule), style);
    put(": ", kBold).put(diagnostic.message, kBold).end_line();
    write_location(diagnostic.location, {}, '^', style);
    for (const Note& note : diagnostic.notes) {
      write_labelled_line("note", note.message);
      if (has_place(note.location)) write_location(note.location, diagnostic.location.function, '-', kFrame);
    }
    for (const std::string& line : lines_of(diagnostic.table)) put("   = ", kFrame).put(line).end_line();
    write_labelled_line("help", diagnostic.help);
    write_labelled_line("vuid", diagnostic.vuid);
    end_line();
  }

  void write(const Requirement& need) {
    put("  ").put(need.kind).put(" ").put(need.value, kBold).end_line();
    for (const Note& reason : need.reasons) {
      put("    ").put(reason.message);
      if (has_place(reason.location)) put(" --> ", kFrame).put(describe_location(file_, reason.location));
      end_line();
    }
  }

  void write(const EntryPointUsage& entry) {
    put("  entry point ").put(entry.name, kBold).put(formatv(" ({})", entry.stage));
    if (const auto& size = entry.workgroup_size; size.size() == 3) {
      put(formatv(": workgroup size {} x {} x {}, {} of shared memory", size[0], size[1], size[2],
                  Counted{entry.shared_memory_bytes, "byte"}));
    }
    if (entry.push_constant_bytes != 0)
      put(entry.workgroup_size.empty() ? ": " : ", ")
          .put(formatv("{} of push constants", Counted{entry.push_constant_bytes, "byte"}));
    end_line();
  }

 private:
  static std::size_t indent_of(std::string_view line) { return std::min(line.find_first_not_of(" \t"), line.size()); }

  static std::size_t width_of(std::string_view text) {
    std::string shown;
    return append_printable(shown, text);
  }

  void write_labelled_line(std::string_view label, std::string_view text) {
    if (!text.empty()) put("   = ", kFrame).put(label, kBold).put(": ").put(text).end_line();
  }

  /// The function is left out if it is `known_function`.
  void write_location(const Location& location, std::string_view known_function, char mark, Style style) {
    put("  --> ", kFrame).put(describe_location(file_, location));
    if (!location.function.empty() && location.function != known_function) put(" in function ").put(location.function);
    end_line();
    if (const auto& source = location.source; source && !source->text.empty())
      put("   :  ", kFrame).put(std::string_view(source->text).substr(indent_of(source->text))).end_line();

    const std::string_view line = location.excerpt.text;
    if (line.empty()) return;
    const std::size_t mark_begin = std::min<std::size_t>(location.excerpt.mark_begin, line.size());
    const std::size_t indent = std::min(indent_of(line), mark_begin);
    put("   |  ", kFrame).put(line.substr(indent)).end_line();
    if (location.excerpt.mark_length == 0 && location.line == 0) return;
    const std::size_t marked =
        std::max<std::size_t>(1, width_of(line.substr(mark_begin, location.excerpt.mark_length)));
    put("   |  ", kFrame).put(std::string(width_of(line.substr(indent, mark_begin - indent)), ' '));
    put(std::string(marked, mark), style).end_line();
  }

  std::string& out_;
  std::string_view file_;
  bool colored_;
};

}  // namespace

void write_text(std::string& out, std::string_view file, const Report& report, bool colored, const TextWriter& drain) {
  Page page(out, file, colored);
  for (const Diagnostic& diagnostic : report.diagnostics) {
    page.write(diagnostic);
    flush_if_large(out, drain);
  }
  if (report.omitted != 0) page.start_with_file().put(": ").put(describe_omitted(report)).end_line();
}

void write_text(std::string& out, std::string_view file, const Requirements& requirements, bool colored) {
  Page page(out, file, colored);
  page.start_with_file().put(requirements.needs.empty() ? " needs no optional features" : " needs").end_line();
  for (const Requirement& need : requirements.needs) page.write(need);
  for (const EntryPointUsage& entry : requirements.entry_points) page.write(entry);
  if (requirements.flags.empty()) return;
  page.put("  flags:");
  for (const std::string& flag : requirements.flags) page.put(" ").put(flag);
  page.end_line();
}

}  // namespace irvet::report
