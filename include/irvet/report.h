// The results of a check.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace irvet {

enum class Ir : std::uint8_t { Spirv, Tosa, Tint };

enum class Severity : std::uint8_t { Error, Warning };

/// A place in the source that the module was compiled from (OpLine, DebugLine, `loc(...)`).
struct SourcePlace {
  std::string file;          ///< a path, or a name such as a layer's
  std::uint32_t line = 0;    ///< from 1; 0 if unknown
  std::uint32_t column = 0;  ///< from 1; 0 if unknown
  std::string text;          ///< that line, if the module embeds its source
};

/// One line of the module as text, and the bytes of it that a caret marks. It may contain any bytes of the input.
struct Excerpt {
  std::string text;
  std::uint32_t mark_begin = 0;
  std::uint32_t mark_length = 0;
};

/// A place in the module. Each field is set only where it applies.
struct Location {
  std::uint32_t instruction = 0;        ///< SPIR-V instruction, from 1
  std::optional<std::uint64_t> offset;  ///< in bytes, in a binary input
  std::uint32_t line = 0;               ///< from 1, in a text input
  std::uint32_t column = 0;             ///< from 1, in characters
  std::optional<SourcePlace> source;
  Excerpt excerpt;
  std::string function;          ///< the name of the function that contains it
  std::string file;              ///< set only for a note that points into another input of a pipeline
  std::uint32_t end_column = 0;  ///< just past the marked text, which ends on `line`
};

struct Note {
  std::string message;
  Location location;
};

/// Details that read best in columns, such as the layout of a struct.
struct Table {
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;  ///< each has a cell for each column
  std::optional<std::size_t> marked_row;       ///< the row that the finding is about
};

struct Diagnostic {
  std::string_view rule;  ///< such as "spirv.arithmetic.operand-type"; lives as long as the program
  Severity severity = Severity::Error;
  std::string message;
  std::string vuid;
  Location location;
  std::vector<Note> notes;
  std::string help;      ///< how to fix it, if known
  std::string device;    ///< the name of the device, if the finding depends on one
  std::string obstacle;  ///< what that device lacks: a feature, an extension or a limit, such as "shaderInt64"
  Table table;
};

/// How much of a TOSA model was checked.
struct OperatorCounts {
  std::size_t checked = 0;  ///< TOSA operators
  std::size_t skipped = 0;  ///< operations of other dialects, and operators whose arguments are not known

  OperatorCounts& operator+=(OperatorCounts other) {
    checked += other.checked;
    skipped += other.skipped;
    return *this;
  }
};

struct Report {
  std::optional<Ir> ir;  ///< empty if the format could not be detected
  bool valid = true;
  std::vector<Diagnostic> diagnostics;        ///< sorted by location
  std::size_t omitted = 0;                    ///< findings beyond `Options::max_errors`
  std::size_t baselined = 0;                  ///< findings that the caller removed because a baseline lists them
  std::vector<std::size_t> spec_values_used;  ///< indexes of the `Options::spec_values` that name a constant here
  std::optional<OperatorCounts> operators;    ///< set if the input has a TOSA graph that could be read
};

}  // namespace irvet
