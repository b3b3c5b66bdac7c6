#include "spirv/specialize/specializer.h"

#include "spirv/specialize/folder.h"
#include "spirv/specialize/given_values.h"
#include "spirv/specialize/scalar_ops.h"

namespace irvet::spirv {
namespace {

constexpr Rule kUndefinedResult{
    "spirv.specialization.undefined",
    "A specialised constant must not divide by zero, shift too far or be otherwise undefined",
    "SPIR-V OpSpecConstantOp"};
constexpr Rule kFoldingLimit{"spirv.limit.specialization",
                             "The composites that OpSpecConstantOp computes must have at most a million parts in all",
                             "A limit of irvet", RuleTier::Essential};

std::string spell_scalar(std::uint64_t bits, const Type& type) {
  if (type.is(TypeKind::Bool)) return bits != 0 ? "true" : "false";
  if (const std::optional<double> real = float_value(bits, number_type_of(type))) return formatv("{:g}", *real);
  return type.is_signed() ? std::to_string(sign_extend(bits, type.width)) : std::to_string(bits);
}

class Specializer {
 public:
  Specializer(Module& module, std::span<const SpecValue> given, SpecializedValues& values, Sink& sink)
      : module_(module), values_(values), sink_(sink), given_(module, given), folder_(values.parts) {}

  void run() {
    values_.entries.clear();
    values_.parts.clear();
    values_.given.clear();
    module_.specialized = &values_;
    // Types and constants depend on each other, so both are visited in module order.
    const Inst first = module_.types.size() != 0 ? module_.types[0].declaration() : Inst();
    for (Inst inst = first; inst && inst.op() != Op::Function; inst = inst.next())
      if (!inst.is_faulty()) visit(inst);
    sink_.set_spec_values_used(given_.used());
    report_undefined();
    if (folder_.over_limit)
      sink_.report(kFoldingLimit, folder_.over_limit, "the operations up to this one compute more than {} parts",
                   ConstantFolder::kMaxParts);
  }

 private:
  void visit(Inst inst) {
    if (is_one_of(inst.op(), Op::SpecConstant, Op::SpecConstantTrue, Op::SpecConstantFalse))
      values_.entries.push_back({inst.at(), initial_value(inst)});
    else if (inst.op() == Op::SpecConstantOp)
      values_.entries.push_back({inst.at(), folder_.fold(inst)});
    else if (is_one_of(inst.op(), Op::TypeArray, Op::TypeVectorIdEXT))
      update_count(inst.result().as_type(), inst[1]);

    const bool is_workgroup_size =
        is_spec_constant(inst.op()) && module_.decorations(inst.id()).has(Decoration::BuiltIn);
    if (is_workgroup_size) require_defined(inst.result(), inst);
    if (declares_type(inst.op())) require_defined_operands(inst);
  }

  ConstantValue initial_value(Inst constant) {
    if (const std::optional<std::uint64_t> bits = given_.bits_for(constant, sink_)) {
      values_.given.push_back(constant);
      return ConstantValue::scalar(*bits);
    }
    if (constant.op() != Op::SpecConstant) return ConstantValue::scalar(constant.op() == Op::SpecConstantTrue);
    const std::uint64_t literal = constant[0].word() | std::uint64_t{constant[1].word()} << 32;
    return ConstantValue::scalar(truncate(literal, constant.type().width));
  }

  void update_count(const Type& declared, Operand count) {
    if (!declared || !count.is_spec_constant()) return;
    Type& type = module_.types[declared.index - 1];
    type.count = count.constant().value_or(0);
    if (type.is(TypeKind::Vector))
      type.traits =
          (type.traits & ~trait::kCounts) | trait::count(static_cast<Word>(std::min<std::uint64_t>(type.count, kNone)));
  }

  void require_defined(Operand constant, Inst user) {
    constexpr Word kDimensions = 3;
    for (Word index = 0; index < kDimensions; ++index) {
      const ConstantValue value = part_of(module_, value_of(constant), index);
      if (value.kind == ConstantValue::Kind::Undefined && !folder_.undefined[value.data].needed_by)
        folder_.undefined[value.data].needed_by = user;
    }
  }

  void require_defined_operands(Inst user) {
    if (folder_.undefined.empty()) return;
    for (const Operand operand : user.operands())
      if (is_id_use(operand.kind())) require_defined(operand, user);
  }

  /// Code may never use the result, as in `n > 0 ? size / n : 0`, so only a declaration that needs it makes an error.
  void report_undefined() {
    for (const Inst mode : module_.execution_modes) require_defined_operands(mode);
    for (const auto& [inst, why, needed_by] : folder_.undefined) {
      const Finding finding =
          sink_.report(needed_by ? Citation(kUndefinedResult) : as_warning(kUndefinedResult, sink_.options()), inst,
                       "{} is undefined, because {} {}", inst.result(), inst.result().def()[0].as<Op>(), why);
      if (needed_by) finding.note(needed_by, "this {} depends on it", needed_by);
      finding.note({}, "after specialisation with {}", values_);
    }
  }

  Module& module_;
  SpecializedValues& values_;
  Sink& sink_;
  GivenValues given_;
  ConstantFolder folder_;
};

}  // namespace

bool has_spec_constants(const Module& module) {
  return module.uses_opcode(Op::SpecConstant) || module.uses_opcode(Op::SpecConstantTrue) ||
         module.uses_opcode(Op::SpecConstantFalse) || module.uses_opcode(Op::SpecConstantOp) ||
         module.uses_opcode(Op::SpecConstantComposite) || module.uses_opcode(Op::SpecConstantCompositeReplicateEXT);
}

void specialize(Module& module, std::span<const SpecValue> given, SpecializedValues& values, Sink& sink) {
  Specializer(module, given, values, sink).run();
}

std::string describe(const SpecializedValues& values) {
  constexpr std::size_t kMaxListed = 8;
  std::vector<std::string> items;
  for (const Inst constant : std::span(values.given).first(std::min<std::size_t>(values.given.size(), kMaxListed)))
    items.push_back(
        formatv("{} = {}", constant.result(), spell_scalar(value_of(constant.result()).data, constant.type())));
  if (values.given.size() > kMaxListed) items.push_back(formatv("{} more", values.given.size() - kMaxListed));
  return items.empty() ? "the default values" : join_list(items, "and");
}

extern constexpr RuleList kSpecializationRules{&kUndefinedResult, &kFoldingLimit};

}  // namespace irvet::spirv
