// Functions, their blocks and calls, and entry points.
#pragma once

#include <span>
#include <string_view>

#include "spirv/grammar/enum_sets.h"
#include "spirv/module/ids.h"

namespace irvet::spirv {

/// Each field is the word offset of an instruction, or 0.
struct Block {
  Word label = 0;
  Word merge = 0;  ///< OpSelectionMerge or OpLoopMerge
  Word terminator = 0;
};

struct Call {
  Word at;
  Word callee = kNone;  ///< kNone if the call is faulty
};

/// A use of a value in a block other than the one that defines it.
struct CrossBlockUse {
  Word at;
  Word block;
};

/// OpExecutionMode and OpExecutionModeId instructions, sorted by mode: operand 1 is the mode, and its operands follow.
class Modes {
 public:
  Modes() = default;
  explicit Modes(std::span<const Inst> all);

  /// The first that declares `mode`, or null.
  const Inst* find(ExecutionMode mode) const { return (filter_ & filter_bit(mode)) != 0 ? search(mode) : nullptr; }
  bool has(ExecutionMode mode) const { return find(mode) != nullptr; }
  /// How many of these modes are declared.
  template <typename... Mode>
  int count_of(Mode... modes) const {
    return (int{has(modes)} + ...);
  }

  const Inst* begin() const { return first_; }
  const Inst* end() const { return first_ + count_; }

 private:
  /// Several modes share each bit of the filter, which rules out most of those that are absent.
  static Word filter_bit(ExecutionMode mode) { return Word{1} << static_cast<Word>(mode) % 32; }
  IRVET_PURE const Inst* search(ExecutionMode mode) const;

  const Inst* first_ = nullptr;
  Word count_ = 0;
  Word filter_ = 0;
};

struct Function {
  Inst inst;
  Word index = 0;
  Word end = 0;  ///< the word offset after its last instruction
  Range blocks;  ///< empty for a declaration
  Range calls;
  Range uses;
  Range cross_block_uses;
  Modes modes;
  StageSet stages;  ///< of the entry points that reach it
  bool is_entry_point = false;
  bool is_well_formed = true;      ///< every block has a terminator that could be read
  bool reaches_recursion = false;  ///< it is on a cycle of calls, or calls a function that is

  const Type& signature() const { return inst[1].as_type(); }
  operator Place() const { return inst; }
};

struct EntryPoint {
  Inst inst;  ///< the execution model is operand 0, also of OpConditionalEntryPointINTEL
  ExecutionModel stage;
  std::string_view name;
  const Function* function;
  Operands interface;

  const Modes& modes() const { return function->modes; }
  operator Place() const { return inst; }
};

/// "Fragment entry point 'main'"
std::string describe(const EntryPoint& entry);

/// Resolves calls, entry points and execution modes, and propagates each stage to the functions that it reaches.
void link_functions(Module& module);

}  // namespace irvet::spirv
