// Creates, edits, checks and prints a Tint IR module.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "irvet/export.h"
#include "irvet/options.h"
#include "irvet/report.h"
#include "irvet/tint/ir.h"

namespace irvet::tint {

/// A member of a struct, or a parameter. A parameter's name may be empty.
struct Field {
  std::string name;
  Type type = Type::None;
  Attributes attributes = {};
};

/// A function's parameters, return type and attributes.
struct Signature {
  std::vector<Field> parameters = {};
  Type return_type = Type::Void;
  Attributes return_attributes = {};
  Stage stage = Stage::None;
  std::vector<Value> workgroup_size = {};  ///< three values, or none
  std::optional<Value> subgroup_size = {};
};

/// Owns one module.
///
///     Builder b;
///     const Function twice = b.function("twice", {.parameters = {{"x", Type::F32}}, .return_type = Type::F32});
///     b.ret(b.value("mul", Type::F32, {b.parameters(twice)[0], b.f32(2)}));
///     const Report report = b.check();
///
/// Any module can be built, valid or not; `check` validates it. A call that cannot be represented throws
/// std::invalid_argument and changes nothing: a handle from another builder, a removed instruction, an unknown opcode,
/// or a name that the text cannot spell. Duplicate names get a suffix in the text.
/// One thread at a time may change a builder, and any number may call its const functions.
class IRVET_API Builder {
 public:
  using Types = std::vector<Type>;
  using Values = std::vector<Value>;

  Builder();
  Builder(Builder&& other) noexcept;
  Builder& operator=(Builder&& other) noexcept;
  ~Builder();

  /// Parses `text` for editing. On a syntax error, returns nothing and puts the diagnostics in `faults`.
  static std::optional<Builder> read(std::string_view text, Report* faults = nullptr);
  std::string print() const;
  /// Lines and columns in the report are those of `print()`.
  Report check(const Options& options = {}) const;

  // ---- Types

  Type vector(Type element, std::uint32_t width);
  Type matrix(Type element, std::uint32_t columns, std::uint32_t rows);
  Type array(Type element, std::uint32_t count);
  Type array(Type element, Value override_count);
  Type runtime_array(Type element);
  Type atomic(Type element);
  /// Without `access`, the address space's default: read for uniform, storage, handle, immediate and __in.
  Type pointer(AddressSpace space, Type stored, std::optional<Access> access = {});
  /// A new type on each call.
  Type structure(std::string_view name, const std::vector<Field>& members);
  /// Any type, as the text spells it: "texture_2d<f32>", "sampler", or a struct's name.
  Type type(std::string_view spelling);
  std::uint32_t size_of(Type type) const;
  std::uint32_t align_of(Type type) const;
  std::uint32_t offset_of(Type structure, std::uint32_t member) const;

  // ---- Constants

  Value boolean(bool value);
  Value i32(std::int32_t value);
  Value u32(std::uint32_t value);
  Value f32(float value);
  Value f16(float value);
  /// A constant of any integer type. The value must fit; for a u64, all 64 bits are used.
  Value integer(Type type, std::int64_t value);
  /// A single element is a splat.
  Value composite(Type type, const Values& elements);

  // ---- Where new instructions go; at first, the end of the root block

  void append_to(Block block);
  void insert_before(Instruction instruction);

  // ---- Functions and instructions

  /// New instructions go to its body from now on.
  Function function(std::string_view name, const Signature& signature = {});

  /// Adds an instruction by its name in the text: "store", "add", "textureSample", "loop", "msl.fence", ...
  Instruction instruction(std::string_view opcode, const Values& operands = {}, const Types& results = {});
  /// The same, for an instruction with one result.
  Value value(std::string_view opcode, Type type, const Values& operands = {});
  Value var(Type pointer, Value initializer = Value::Undef, const Attributes& attributes = {});
  Value call(Function callee, const Values& arguments = {});
  Value swizzle(Type type, Value vector, std::string_view components);
  Instruction ret(std::optional<Value> value = {});

  /// Adds exit_if, exit_loop or exit_switch, whichever matches `control`.
  Instruction exit(Instruction control, const Values& results = {});
  Instruction continue_loop(Instruction loop, const Values& arguments = {});
  Instruction next_iteration(Instruction loop, const Values& arguments = {});
  Instruction break_if(Instruction loop, Value condition, const Values& next_arguments = {},
                       const Values& results = {});
  Block add_case(Instruction switch_instruction, const Values& selectors);
  /// Gives a loop's body or continuing block new parameters.
  Values set_parameters(Block block, const Types& types);

  // ---- Editing

  /// Returns `value`.
  Value set_name(Value value, std::string_view name);
  void set_attributes(Instruction instruction, const Attributes& attributes);
  /// The template list of a built-in function: `bitcast<u32>`.
  void set_templates(Instruction instruction, const Types& types, Majorness majorness = Majorness::None);
  void set_operand(Instruction instruction, std::uint32_t index, Value value);
  /// In all operands and workgroup and subgroup sizes, but not in types. It takes time in proportion to the module.
  void replace_uses(Value old_value, Value new_value);
  /// Moves an instruction, with its blocks, to where new ones go.
  void insert(Instruction instruction);
  /// Takes an instruction out of its block. Until it is inserted or removed, `check` reports it.
  void detach(Instruction instruction);
  /// Deletes an instruction and its blocks. `check` reports any remaining use of its results.
  void remove(Instruction instruction);

  // ---- Inspection

  std::vector<Function> functions() const;
  Block body(Function function) const;
  Values parameters(Function function) const;
  Values parameters(Block block) const;
  std::vector<Instruction> instructions(Block block) const;
  /// Of an `if`: true, false. Of a loop: initializer, body, continuing. Of a switch: its cases.
  std::vector<Block> blocks(Instruction control) const;
  std::string opcode(Instruction instruction) const;
  Values operands(Instruction instruction) const;
  Values results(Instruction instruction) const;
  Type type_of(Value value) const;
  /// None if the value is not the result of an instruction.
  Instruction definition(Value value) const;
  /// As in the source; empty for a value that has only a number.
  std::string name_of(Value value) const;
  std::string name_of(Function function) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace irvet::tint
