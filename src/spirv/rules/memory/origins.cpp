#include "spirv/rules/memory/origins.h"

#include <vector>

#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

bool derives_pointer(Op op) { return is_access_chain(op) || is_one_of(op, Op::CopyObject, Op::RawAccessChainNV); }
bool derives_resource(Op op) { return derives_pointer(op) || is_one_of(op, Op::Load, Op::SampledImage, Op::Image); }

Derivation extended_by(Derivation derivation, Inst step) {
  derivation.is_in_array |= step.op() == Op::RawAccessChainNV;
  if (!is_access_chain(step.op())) return derivation;
  const Chain chain(step);
  derivation.is_in_array |= chain.has_element();
  const Type* type = &chain.base_type();
  for (const Operand index : chain.indexes()) {
    if (type->is(TypeKind::Struct) && derivation.member == kNone)
      derivation.member = static_cast<Word>(index.constant().value_or(kNone));
    derivation.is_in_array |= type->is_any_array() && !is_block_array(*type);
    type = &indexed_type(*type, index);
  }
  return derivation;
}

/// Follows the first pointer or object of each instruction that passes `kDerives`. It remembers each answer, as there
/// may be any number of steps.
template <bool (*kDerives)(Op)>
class Derivations {
 public:
  void compute(Checker& checker) { known_.assign(checker.module.ids.slot_count(), {}); }

  Derivation of(Operand value) {
    const auto known = [&](Operand id) -> Derivation& { return known_[id.module().ids.slot_of(id.id())]; };
    // The operands of an instruction that is not faulty come before it, so the steps form no cycle.
    for (; known(value).origin_at == 0 && kDerives(value.op()) && !value.def().is_faulty();
         value = Chain(value.def()).base())
      steps_.push_back(value.def());
    Derivation derivation = known(value).origin_at != 0 ? known(value) : Derivation{value.definition().at};
    for (; !steps_.empty(); steps_.pop_back())
      known(steps_.back().result()) = derivation = extended_by(derivation, steps_.back());
    return derivation;
  }

 private:
  std::vector<Derivation> known_;  // by slot
  std::vector<Inst> steps_;
};

Inst origin_inst(const Module& module, Derivation derivation) {
  return derivation.origin_at != 0 ? module.inst_at(derivation.origin_at) : Inst();
}

}  // namespace

Derivation derivation_of(Checker& checker, Operand pointer) {
  return checker.analysis<Derivations<derives_pointer>>().of(pointer);
}

Inst origin_of(Checker& checker, Operand pointer) {
  return origin_inst(checker.module, derivation_of(checker, pointer));
}

Inst source_variable(Checker& checker, Operand object) {
  const Inst origin = origin_inst(checker.module, checker.analysis<Derivations<derives_resource>>().of(object));
  return is_variable(origin.op()) ? origin : Inst();
}

}  // namespace irvet::spirv
