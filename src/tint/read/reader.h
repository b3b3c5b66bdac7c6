// Reads a module from text, in today's spelling or that of 2024.
#pragma once

#include <cstdint>

#include "tint/read/term_reader.h"

namespace irvet::tint {

/// A syntax error loses only its line. If that line opens or closes a block, the rest of the function is skipped.
class Reader : public TermReader {
 public:
  using TermReader::TermReader;

  enum class Ending : std::uint8_t {
    EndOfPart,
    FirstForeignLine,  ///< in a log, where other output follows a dump
  };

  /// Whether offsets in `text` are small enough to store. Reports an error if not.
  static bool fits_limit(std::string_view text, Reporter& reporter);
  /// Replaces the module with the one in `part` of `text`.
  void read(std::string_view text, Range part, Reporter& reporter, Ending ending = Ending::EndOfPart);

 private:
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
  bool at_function() const;
  bool at_struct() const;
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
  [[gnu::cold]] void report_redefinition(Value value, Value earlier);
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
