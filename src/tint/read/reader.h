// Reads a module from text, in today's spelling or that of 2024.
#pragma once

#include <cstdint>

#include "base/platform.h"
#include "tint/read/term_reader.h"

namespace irvet::tint {

/// A syntax error loses only its line. If that line opens or closes a block, the rest of the function is skipped.
class Reader : public TermReader {
 public:
  using TermReader::TermReader;

  /// Whether offsets in `text` are small enough to store. Reports an error if not.
  static bool fits_limit(std::string_view text, Reporter& reporter);
  /// Replaces the module with the one in `part` of `text`.
  void read(std::string_view text, Range part, Reporter& reporter);
  /// Reads each module in a part of a log, where other output may come before, between and after the declarations, and
  /// calls `visit()` after each. A part that follows a banner has at least one module, even if that is empty.
  template <typename Visit>
  void read_log(std::string_view text, Range part, bool follows_banner, Reporter& reporter, Visit visit) {
    start(text, part, reporter);
    advance();
    read_module(text, part.size(), follows_banner ? Surroundings::Dump : Surroundings::OtherOutput);
    if (follows_banner || !module_.empty()) visit();
    while (has_line_) {
      read_module(text, 0, Surroundings::Dump);
      visit();
    }
  }

 private:
  /// Where a module starts.
  enum class Surroundings : std::uint8_t { None, Dump, OtherOutput };

  /// A function, the root block or a control instruction whose closing brace is still to come.
  struct Frame {
    Instruction control{};
    Block block{};     ///< the open block, if any
    Block upcoming{};  ///< the next block to open, if any
    Range name;        ///< such as `if_1`
    // The innermost frames of each kind, from this one outwards. 0 is none.
    std::uint32_t nearest_if = 0;
    std::uint32_t nearest_loop = 0;
    std::uint32_t nearest_switch = 0;
    std::uint32_t nearest_loop_without_continuing = 0;
  };

  /// What the comment of a branch may name.
  struct Target {
    Range name;
    Instruction control{};
    Role role{};  ///< of the block, if the name is a block's
  };
  enum class TargetId : std::uint32_t { None };

  struct EarlyBranch {
    Instruction branch{};
    Range name;
  };

  /// Frees the tables that only reading needs, so that the rules can reuse the memory.
  void release_tables();
  bool advance() { return has_line_ = in_.next_line(); }
  bool at_function() const { return Assignment(in_.line()).defines_function(); }
  bool at_struct() const { return Assignment(in_.line()).defines_struct(); }
  /// Reads to the end of the part, or to another module in a log.
  void read_module(std::string_view text, std::size_t text_bytes, Surroundings surroundings);
  /// Moves to the next declaration, and reports any IR on the way.
  void skip_other_output();
  /// Whether the declaration here cannot belong to the module that has been read so far.
  bool at_another_module();
  /// Whether the line is not a member, as after a struct that lacks its closing brace.
  bool at_end_of_members() const;
  void read_struct();
  void read_root_block();
  void read_function();
  void read_function_attributes(FunctionData& function);
  Handles<Value> read_parameters(ValueKind kind);
  AttributeSet read_bracketed_attributes();
  Handles<Value> declare_open();
  /// Reports an error and returns false if the name is already defined.
  bool declare_once(Value value) {
    const Value earlier = declare(value);
    if (earlier != Value::Undef) report_redefinition(value, earlier);
    return earlier == Value::Undef;
  }
  IRVET_COLD void report_redefinition(Value value, Value earlier);
  void read_aliases();
  /// Skips lines until `depth` open braces are closed or another declaration starts.
  void skip_declaration(std::int64_t depth);

  /// Reads until all frames are closed. Returns false if an error prevented that.
  bool read_frames();
  void read_block_header();
  /// The first block from `block` on that its control instruction lists.
  Block first_listed(Block block) const;
  void read_instruction();
  Handles<Value> read_results(Instruction instruction);
  void read_operation(InstructionData& instruction);
  void read_templates(InstructionData& instruction);
  void read_arguments(InstructionData& instruction);
  void read_break_if(InstructionData& instruction);
  void read_block_list(InstructionData& control);
  void read_cases(InstructionData& control);
  void read_label(Block block);
  void open_control(Instruction control);
  Instruction read_target(Op op, Instruction branch);
  Range read_target_name(Op op);
  void add_target(const Target& target);
  /// Its `control` is None if nothing has this name yet.
  const Target& find_target(Range name) const;
  void resolve_early_branches();

  const Intrinsic bitcast_ = find_opcode("bitcast").intrinsic;
  bool has_line_ = false;
  bool is_repeated_function_ = false;
  FlatVector<ValueData> open_declarations_;
  FlatVector<Frame> frames_;
  Table<TargetId, Target> targets_;
  HashIndex<TargetId> targets_by_name_;
  FlatVector<EarlyBranch> early_branches_;
};

}  // namespace irvet::tint
