#include "tosa/read/mlir_file.h"

#include "base/brief.h"
#include "tosa/graph/function_locator.h"
#include "tosa/read/mlir_text.h"

namespace irvet::tosa {
namespace {

constexpr Rule kFirstBroken{"tosa.log.first-broken", "Names the pass after which a log of dumps first has an error",
                            "MLIR Pass Infrastructure, IR Printing", RuleTier::Notice};

constexpr std::string_view kDumpHeader = "// -----// IR Dump ";

bool is_blank(std::string_view text) { return text.find_first_not_of(" \t\r\n") == std::string_view::npos; }

/// Such as "After CSE (cse)". Empty if the separator does not start a dump.
std::string_view title_of(std::string_view separator) {
  if (!separator.starts_with(kDumpHeader)) return {};
  separator.remove_prefix(kDumpHeader.size());
  return separator.substr(0, std::min(separator.find(" ('"), separator.find(" //-----")));
}

/// The pass that a title names after `word`; empty if it has another form.
std::string_view pass_in(std::string_view title, std::string_view word) {
  return title.starts_with(word) ? title.substr(word.size()) : std::string_view{};
}

/// A log has the compiler's diagnostics between its dumps. Returns the offset of the first, or the size.
std::size_t find_diagnostic(std::string_view dump) {
  for (std::size_t at = 0; at < dump.size(); at = std::min(dump.find('\n', at), dump.size()) + 1) {
    std::string_view line = dump.substr(at, 1024);
    const std::size_t gap = line.find_first_of(" \n");
    for (const std::string_view severity : {"error: ", "warning: ", "note: ", "remark: "}) {
      const bool has_place = gap != std::string_view::npos && gap > 0 && line[gap - 1] == ':';
      if (line.starts_with(severity) || (has_place && line.substr(gap + 1).starts_with(severity))) return at;
    }
  }
  return dump.size();
}

class PartReader {
 public:
  PartReader(std::string_view text, Sink& sink, const PartVisitor& visit) : file_(text), sink_(sink), visit_(visit) {}

  void read() {
    std::string_view rest = skip_preamble();
    // The first part finds its own end, so that a text with only one is not searched.
    if (rest.data() == file_.text.data() && !rest.starts_with(kPartSeparator)) {
      rest.remove_prefix(read_part(rest, {}));
    } else {
      rest = read_up_to_separator(rest, {});
    }
    for (rest.remove_prefix(find_separator(rest, sink_.options())); !rest.empty();) {
      const std::string_view separator = first_line(rest);
      rest = read_up_to_separator(rest.substr(separator.size()), title_of(separator));
    }
    finish();
    sink_.locate(file_.locator);
  }

 private:
  Place place_of(std::string_view span) const {
    return {static_cast<std::uint64_t>(span.data() - file_.text.data()), static_cast<std::uint32_t>(span.size())};
  }

  /// A log may start with other output of the compiler.
  std::string_view skip_preamble() {
    constexpr std::size_t kMaxPreamble = 65536;
    const std::size_t header = file_.text.substr(0, kMaxPreamble).find(kDumpHeader);
    if (header == std::string_view::npos || header == 0 || !is_line_end(file_.text[header - 1])) return file_.text;
    Cursor cursor(file_.text.substr(0, header), file_.text, sink_);
    const std::string_view word = cursor.peek_word();
    if (cursor.at_end() || word == "module" || word.starts_with("func.") || cursor.peek() == '#' ||
        cursor.peek() == '"' || cursor.peek() == '!' || cursor.peek() == '%')
      return file_.text;
    note_stray(cursor.rest());
    return file_.text.substr(header);
  }

  void note_stray(std::string_view text) {
    if (!stray_.exists() && !is_blank(text)) stray_ = place_of(first_line(text));
  }

  /// Returns the text from the next separator on.
  std::string_view read_up_to_separator(std::string_view text, std::string_view title) {
    const std::string_view part = text.substr(0, find_separator(text, sink_.options()));
    const std::size_t end = title.empty() ? part.size() : find_diagnostic(part);
    note_stray(part.substr(end));
    if (!is_blank(part.substr(0, end))) read_part(part.substr(0, end), title);
    return text.substr(part.size());
  }

  /// Returns how much of `part` was read.
  std::size_t read_part(std::string_view part, std::string_view title) {
    const bool was_valid = sink_.error_count() == 0;
    is_log_ |= !title.empty();
    Graph graph;
    TextReader reader(file_, part, graph, sink_);
    if (reader.read()) visit_(graph, reader, !title.empty());
    if (!title.empty()) {
      if (was_valid && sink_.error_count() != 0) report_first_broken(title);
      previous_title_ = title;
    }
    if (reader.position() == file_.text.data() + file_.text.size()) finish();  // so that it is sorted with the rest
    FunctionLocator locator(graph, reader);
    sink_.locate(locator);
    return static_cast<std::size_t>(reader.position() - part.data());
  }

  void report_first_broken(std::string_view title) const {
    const Place place = place_of(title);
    const std::string_view after = pass_in(title, "After ");
    const std::string_view pass = after.empty() ? pass_in(previous_title_, "Before ") : after;
    const Finding finding =
        pass.empty() ? sink_.report(kFirstBroken, place, "the first error is in the dump '{}'", Brief{title})
                     : sink_.report(kFirstBroken, place, "the first error appears after the pass {}", Brief{pass});
    if (previous_title_.empty()) {
      finding.note({}, "this is the first dump, so the input may have had the error already");
    } else {
      finding.note(place_of(previous_title_), "this is the last valid dump");
    }
  }

  /// Reports what was skipped in all the parts.
  void finish() {
    if (std::exchange(is_finished_, true)) return;
    file_.unchecked.report(sink_, "operations of other dialects are not checked");
    if (!is_log_) file_.missing_data.report(sink_);  // a dump has no resources
    if (stray_.exists())
      sink_.report(kUncheckedOperations, stray_, "the text between the dumps of this log is not checked");
  }

  TextFile file_;
  Sink& sink_;
  const PartVisitor& visit_;
  std::string_view previous_title_;
  Place stray_;  // the first line of a log that is not IR
  bool is_log_ = false;
  bool is_finished_ = false;
};

}  // namespace

extern constexpr RuleList kMlirFileRules{&kFirstBroken};

std::size_t find_separator(std::string_view text, const Options& options) {
  // mlir-opt takes a plain separator for a comment unless it is asked to split, so one part can refer to another.
  const bool splits = options.strictness != Strictness::Compat;
  for (std::size_t at = text.find(kPartSeparator); at != std::string_view::npos;
       at = text.find(kPartSeparator, at + 1)) {
    if (at != 0 && !is_line_end(text[at - 1])) continue;
    const std::string_view line = first_line(text.substr(at));
    if (line.starts_with(kDumpHeader) || (splits && is_blank(line.substr(kPartSeparator.size())))) return at;
  }
  return text.size();
}

void for_each_text_part(std::string_view text, Sink& sink, const PartVisitor& visit) {
  PartReader(text, sink, visit).read();
}

}  // namespace irvet::tosa
