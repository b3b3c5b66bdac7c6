#include "report/wording.h"

#include "base/format.h"
#include "report/printable.h"
#include "report/table.h"

namespace irvet::report {
namespace {

std::string to_string(FilePlace place) {
  if (place.line == 0) return std::string(place.file);
  if (place.column == 0) return formatv("{}:{}", place.file, place.line);
  return formatv("{}:{}:{}", place.file, place.line, place.column);
}

std::string_view input_of(std::string_view file, const Location& location) {
  return location.file.empty() ? file : location.file;
}

FilePlace place_of(const SourcePlace& source) { return {source.file, source.line, source.column}; }

}  // namespace

FilePlace place_to_open(std::string_view file, const Location& location) {
  return leads_to_source(location) ? place_of(*location.source)
                                   : FilePlace{input_of(file, location), location.line, location.column};
}

std::string describe_location(std::string_view file, const Location& location) {
  std::string details;
  const auto add = [&](std::string_view detail) { details.append(details.empty() ? "" : ", ").append(detail); };
  if (leads_to_source(location)) add(input_of(file, location));
  if (location.line == 0 && location.instruction != 0) {
    add(formatv("instruction {}", location.instruction));
  } else if (location.line == 0 && location.offset) {
    add(formatv("byte {}", *location.offset));
  }
  if (location.source && !leads_to_source(location)) add(formatv("from {}", to_string(place_of(*location.source))));
  const std::string place = to_string(place_to_open(file, location));
  return details.empty() ? place : formatv("{} ({})", place, details);
}

bool has_place(const Location& location) {
  return location.line != 0 || location.instruction != 0 || location.offset || location.source;
}

std::string describe_in_full(std::string_view file, const Diagnostic& diagnostic) {
  std::string text = printable(diagnostic.message);
  const auto add_line = [&](std::string_view label, std::string_view line) {
    if (!line.empty()) append_printable(text.append("\n").append(label), line);
  };
  const Location& location = diagnostic.location;
  if (has_place(location) && (location.line == 0 || location.source))
    add_line("at ", describe_location(file, location));
  add_line("in function ", location.function);
  if (location.line == 0) add_line("in ", location.excerpt.text);
  for (const Note& note : diagnostic.notes) {
    add_line("note: ", note.message);
    if (has_place(note.location)) add_line("  at ", describe_location(file, note.location));
  }
  for (const std::string& line : lines_of(diagnostic.table)) add_line("", line);
  add_line("help: ", diagnostic.help);
  add_line("vuid: ", diagnostic.vuid);
  return text;
}

std::string describe_omitted(const Report& report) {
  return formatv("{} not shown; --max-errors 0 shows all", Counted{report.omitted, "more finding"});
}

}  // namespace irvet::report
