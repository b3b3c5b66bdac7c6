#include "spirv/module/constant_values.h"

#include <algorithm>

namespace irvet::spirv {
namespace {

bool is_replicated(Op op) {
  return is_one_of(op, Op::ConstantCompositeReplicateEXT, Op::SpecConstantCompositeReplicateEXT);
}

}  // namespace

ConstantValue value_of(Operand constant) {
  const Word at = constant.definition().at;
  if (is_one_of(constant.op(), Op::ConstantComposite, Op::SpecConstantComposite) || is_replicated(constant.op()))
    return {ConstantValue::Kind::Declared, 0, at};
  if (!constant.is_spec_constant()) {
    const std::optional<std::uint64_t> bits = constant.default_bits();
    return bits ? ConstantValue::scalar(truncate(*bits, constant.type().width)) : ConstantValue();
  }
  if (!constant.module().specialized) return {};
  const auto& entries = constant.module().specialized->entries;
  const auto* found = std::partition_point(entries.begin(), entries.end(), [&](const auto& e) { return e.at < at; });
  return found != entries.end() && found->at == at ? found->value : ConstantValue();
}

ConstantValue part_of(const Module& module, ConstantValue composite, Word index) {
  if (composite.kind == ConstantValue::Kind::Computed)
    return index < composite.part_count ? module.specialized->parts[composite.data + index] : ConstantValue();
  if (composite.kind != ConstantValue::Kind::Declared) return composite;
  const Inst declaration = module.inst_at(static_cast<Word>(composite.data));
  return value_of(declaration[is_replicated(declaration.op()) ? 0 : index]);
}

std::optional<std::uint64_t> Operand::constant_at(Word index) const {
  const Type& scalar = type().element();
  if (index >= type().count || scalar.width > 64 || !is_one_of(scalar.kind, TypeKind::Int, TypeKind::Bool))
    return std::nullopt;
  const ConstantValue part = part_of(*module_, value_of(*this), index);
  return part.is_scalar() ? std::optional(part.data) : std::nullopt;
}

}  // namespace irvet::spirv
