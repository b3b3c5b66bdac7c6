// A Tint IR module. Readers and the builder fill it; rules and the printer only read it.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string_view>

#include "base/platform.h"
#include "irvet/tint/ir.h"
#include "tint/ir/instructions.h"
#include "tint/ir/table.h"
#include "tint/ir/types.h"

namespace irvet::tint {

inline constexpr std::size_t kMaxTextBytes = std::size_t{1} << 30;
/// The maximum nesting of a type or a constant in the text.
inline constexpr std::uint32_t kMaxNesting = 512;
inline constexpr float kMaxHalf = 65504;

// clang-format off
enum class ValueKind : std::uint32_t {
  Marker,     ///< Undef, Unused or Default
  Undefined,  ///< a name that is never defined
  Missing,    ///< a result that is written `undef`
  Result, Parameter, BlockParameter, Function,
  Scalar, Composite, String,
};
// clang-format on

struct ValueData {
  ValueKind kind : 4 = ValueKind::Marker;
  Type type : 28 = Type::None;  // enough for the types of kMaxTextBytes
  /// By kind: a Result's Instruction, a Parameter's AttributeSet, the Function,
  /// or the Value that defines an Undefined one later in the text.
  std::uint32_t owner = 0;
  /// Its name without the `%`, a String's bytes, a Composite's range in `elements`, or a Scalar's bits.
  Range range;

  bool is_constant() const { return kind >= ValueKind::Scalar; }
};

struct Operand {
  Value value{};
  std::uint32_t at = 0;  ///< offset in the text
};

/// Fields that few instructions need.
struct Extras {
  AttributeSet attributes{};
  Range word;                        ///< the name of a dialect's instruction, or a swizzle's components
  Range templates;                   ///< in `template_arguments`
  std::uint32_t next_iteration = 0;  ///< how many arguments of a break_if go to the loop's body
};

struct TemplateArgument {
  Type type{};
  Majorness majorness{};
};

inline constexpr std::uint32_t kFalseBlock = 1;
inline constexpr std::uint32_t kLoopBody = 1;
inline constexpr std::uint32_t kLoopContinuing = 2;

enum class Role : std::uint8_t { Root, FunctionBody, True, False, Initializer, Body, Continuing, Case };
inline constexpr auto kRoleNames =
    words("root", "function", "true", "false", "initializer", "body", "continuing", "case");
constexpr std::string_view describe(Role role) { return kRoleNames[index_of(role)]; }

/// Fields that few blocks need.
struct BlockLists {
  Handles<Value> parameters;
  Range selectors;  ///< in `operands`
};
enum class BlockListsId : std::uint32_t { None };

struct BlockData {
  Role role : 3 = Role::Root;
  Block sibling : 29 = Block::None;  ///< the next block of the same control instruction
  Instruction first{};
  Instruction last{};
  Range label;           ///< with its `$`
  BlockListsId lists{};  ///< None unless it is a case or has parameters

  bool empty() const { return first == Instruction::None; }
  /// Whether it counts as absent: the text does not show it, and it needs no terminator.
  bool is_omitted() const {
    return empty() && lists == BlockListsId::None &&
           (role == Role::False || role == Role::Initializer || role == Role::Continuing);
  }
};

struct FunctionData {
  Value value{};
  Range name;  ///< as in the source; the value's name may have a suffix to make it unique
  Stage stage = Stage::None;
  Handles<Value> parameters;
  Type return_type{};
  AttributeSet return_attributes{};
  std::uint32_t return_at = 0;
  Range workgroup_size;  ///< three operands, or none
  Range subgroup_size;   ///< one operand, or none
  Block body{};          ///< None if it could not be read
  Range extent;          ///< its whole text, if it was read
};

/// The name that a value had before it was made unique: `# %x_1: 'x'`.
struct Alias {
  Value value{};
  Range name;
};

class Module {
 public:
  Module() { clear(); }
  /// Empties the module, but keeps its memory for the next.
  void clear();

  std::string_view text;  ///< names and source offsets refer to this
  TypeTable types;
  Table<Value, ValueData> values;
  InstructionTable instructions;
  Table<Block, BlockData> blocks;
  Table<Function, FunctionData> functions;
  Table<BlockListsId, BlockLists> block_lists;
  AttributeTable attributes;
  Table<ExtrasId, Extras> extras;
  FlatVector<Operand> operands;
  FlatVector<Operand> elements;  ///< of composite constants
  FlatVector<TemplateArgument> template_arguments;
  FlatVector<Alias> aliases;
  bool is_read = false;           ///< its names come from text, so they are unique
  bool lost_root = false;         ///< the root block could not be read to its end
  bool lost_definitions = false;  ///< text that may define module-wide names could not be read

  const TypeData& operator[](Type type) const { return types[type]; }
  const ValueData& operator[](Value value) const { return values[value]; }
  IRVET_ALWAYS_INLINE InstructionData operator[](Instruction instruction) const { return instructions[instruction]; }
  const BlockData& operator[](Block block) const { return blocks[block]; }
  const FunctionData& operator[](Function function) const { return functions[function]; }
  Attributes operator[](AttributeSet set) const { return attributes[set]; }

  std::string_view spelling(Range range) const { return {text.data() + range.begin, range.size()}; }
  std::span<const Operand> operands_in(Range range) const { return range.of(operands); }
  std::span<const Operand> elements_of(Value composite) const { return values[composite].range.of(elements); }
  Handles<Value> parameters_of(const BlockData& block) const { return block_lists[block.lists].parameters; }
  std::span<const Operand> selectors_of(const BlockData& block) const {
    return operands_in(block_lists[block.lists].selectors);
  }
  Attributes attributes_of(const InstructionData& instruction) const {
    return attributes[extras[instruction.extras].attributes];
  }
  std::span<const TemplateArgument> templates_of(const InstructionData& instruction) const {
    return extras[instruction.extras].templates.of(template_arguments);
  }
  std::string_view name_of(const InstructionData& instruction) const;
  /// The bits of a Scalar: a bool or an integer in two's complement, or the bits of a `float`.
  std::uint64_t bits_of(Value scalar) const { return std::bit_cast<std::uint64_t>(values[scalar].range); }
  std::int64_t integer_of(Value scalar) const { return static_cast<std::int64_t>(bits_of(scalar)); }
  bool empty() const;

  Value add_scalar(Type type, std::uint64_t bits) {
    Value& recent = recent_scalars_[slot_for<kRecentScalars>(bits ^ std::uint64_t{index_of(type)} << 32)];
    if (values[recent].type != type || bits_of(recent) != bits)
      recent = values.add(ValueData{.kind = ValueKind::Scalar, .type = type, .range = std::bit_cast<Range>(bits)});
    return recent;
  }
  void add_member(Range name, Type type, Attributes set);
  /// Makes the blocks that every `if` or loop has.
  void add_blocks(InstructionData& control);
  /// Adds a case to a switch whose last case so far is `previous`.
  Block add_case(InstructionData& control, Block previous, Range selectors);
  void set_parameters(Block block, Handles<Value> parameters);
  /// The extras of an instruction before or after it is added. They are created on first use.
  Extras& extras_for(InstructionData& instruction);
  Extras& extras_for(Instruction instruction);
  /// Makes `instruction` follow `previous`, or start the block if that is None.
  void set_after(Block block, Instruction previous, Instruction instruction) {
    if (previous == Instruction::None) {
      blocks[block].first = instruction;
    } else {
      instructions.set_next(previous, instruction);
    }
  }
  void append(Block block, Instruction instruction) {
    set_after(block, std::exchange(blocks[block].last, instruction), instruction);
  }

 private:
  static constexpr std::size_t kRecentScalars = 1024;
  std::array<Value, kRecentScalars> recent_scalars_{};  // so that the common constants are stored once
};

}  // namespace irvet::tint
