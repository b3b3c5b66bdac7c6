// Where in the user's own source an instruction comes from.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "irvet/report.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

/// Reads OpLine, DebugLine and debug declarations, and the source text that OpSource and DebugSource embed.
class SourceLines {
 public:
  explicit SourceLines(const Module& module);

  /// Of the word at `marked` in `inst`. For a decoration, a struct's member or an entry point's operand, this is the
  /// place of the declaration that it refers to.
  std::optional<SourcePlace> place_of(Inst inst, Word marked);

 private:
  /// From `at` on, `marker` applies: an OpLine, a DebugLine or no instruction.
  struct Change {
    Word at;
    Inst marker;
  };

  struct Line {
    Word number;
    Word start;  ///< in the file's text
  };

  struct File {
    std::vector<Operand> pieces;  ///< the strings that make up its text
    bool is_loaded = false;
    std::string_view name;
    std::string text;
    FlatVector<Line> lines;  ///< sorted by number, and then by position
  };

  std::optional<SourcePlace> place_by_marker(Word at);
  std::optional<SourcePlace> place_in(Operand file_name, Operand line, Operand column);
  static void number_lines(File& file);
  void collect_text(Inst inst);
  const File& file_named(Operand name);

  std::vector<Change> changes_;
  std::map<Id, File> files_;   // by the OpString of their name
  File* continued_ = nullptr;  // the file that a continuation adds to
  std::size_t text_budget_;    // one piece can be referenced many times
};

}  // namespace irvet::spirv
