#include "spirv/rules/values/constituents.h"

#include <algorithm>
#include <map>
#include <vector>

#include "spirv/check/signature.h"
#include "spirv/module/declarations.h"
#include "spirv/rules/ml/tensor.h"
#include "spirv/rules/types/sizes.h"

namespace irvet::spirv {
namespace {

bool replicates(Op op) {
  return is_one_of(op, Op::CompositeConstructReplicateEXT, Op::ConstantCompositeReplicateEXT,
                   Op::SpecConstantCompositeReplicateEXT);
}

bool can_construct(Op op, const Type& type) {
  switch (type.kind) {
    case TypeKind::Vector:
    case TypeKind::Matrix:
    case TypeKind::Array:
    case TypeKind::Struct:
    case TypeKind::CooperativeMatrix: return true;
    case TypeKind::RuntimeArray: return is_constant(op);
    default: return is_shaped_tensor(type) && op != Op::CompositeConstruct;
  }
}

/// Whether `part` is `tensor` without its outermost dimension.
bool is_slice(const Type& part, const Type& tensor, std::uint64_t rank) {
  if (!part.is(TypeKind::Tensor) || part.element() != tensor.element() || !rank_of(part).exists() ||
      sizes_differ(rank_of(part).constant().value_or(0), rank - 1))
    return false;
  // A replicated shape lists one size, whatever the rank.
  const Word listed = std::max(tensor.declaration()[2].def().size(), part.declaration()[2].def().size());
  for (std::uint64_t dimension = 1; dimension < std::min<std::uint64_t>(rank, listed + 1); ++dimension)
    if (sizes_differ(extent_of(tensor, dimension), extent_of(part, dimension - 1))) return false;
  return true;
}

/// A shape may be long, so each pair of types is compared once.
struct KnownSlices {
  void compute(Checker& /*checker*/) { answers.clear(); }

  bool contains(const Type& part, const Type& tensor, std::uint64_t rank) {
    const auto [answer, is_new] = answers.try_emplace({part.index, tensor.index});
    if (is_new) answer->second = is_slice(part, tensor, rank);
    return answer->second;
  }

  std::map<std::pair<Word, Word>, bool> answers;
};

void check_tensor_parts(Checker& checker, Inst inst, const Rule& rule) {
  const Type& tensor = inst.type();
  const std::uint64_t rank = rank_of(tensor).constant().value_or(0);
  if (rank == 0) return;
  for (const Operand part : inst.operands()) {
    if (rank == 1 || (replicates(inst.op()) && part.type().is_scalar())) {
      if (!expect_type(checker, rule, part, tensor.element(), "the tensor's element type")) return;
    } else if (!checker.analysis<KnownSlices>().contains(part.type(), tensor, rank)) {
      note_definition(checker.report(rule, part, "{} is {}, but must be {} without its outermost dimension",
                                     part.role(), part.type(), tensor),
                      part);
      return;
    }
  }
}

/// For each struct, the first member whose type is not that of member 0; or 0.
struct FirstDifferingMembers {
  std::vector<Word> by_type;

  void compute(Checker& checker) {
    by_type.assign(checker.module.types.size() + 1, 0);
    for (const Type& type : checker.module.types) {
      for (Word member = 1; type.is(TypeKind::Struct) && member < type.count && by_type[type.index] == 0; ++member)
        if (type.member(member) != type.member(0)) by_type[type.index] = member;
    }
  }
};

void check_members(Checker& checker, Inst inst, const Rule& rule) {
  const Type& type = inst.type();
  const auto expect_member = [&](Operand operand, Word member) {
    if (*operand.definition().type != type.member(member))
      report_wrong_type(checker, rule, operand, type.member(member), formatv("the type of {}", MemberOf{type, member}));
  };
  for (Word i = 0; i < inst.size(); ++i) expect_member(inst[i], i);
  if (replicates(inst.op())) expect_member(inst[0], checker.analysis<FirstDifferingMembers>().by_type[type.index]);
}

}  // namespace

std::string_view part_noun(const Type& composite) {
  switch (composite.kind) {
    case TypeKind::Vector:
    case TypeKind::CooperativeMatrix: return "component";
    case TypeKind::Matrix: return "column";
    case TypeKind::Struct: return "member";
    default: return "element";
  }
}

void check_constituents(Checker& checker, Inst inst, const ConstituentRules& rules) {
  const Type& type = inst.type();
  if (!can_construct(inst.op(), type)) {
    checker.report(rules.result_type, inst.result_type(), "the result type of {} is {}, but must be a composite", inst,
                   type);
    return;
  }
  // The continuation instructions of SPV_INTEL_long_composites list the constituents that do not fit in one
  // instruction.
  if (checker.has(Capability::LongCompositesINTEL)) checker.look_beyond_form();
  const bool may_continue = checker.has(Capability::LongCompositesINTEL) &&
                            is_one_of(inst.next().op(), Op::ConstantCompositeContinuedINTEL,
                                      Op::SpecConstantCompositeContinuedINTEL, Op::CompositeConstructContinuedINTEL);
  const bool is_filled = type.is(TypeKind::CooperativeMatrix);
  const std::uint64_t expected = is_filled ? 1 : type.is(TypeKind::Tensor) ? extent_of(type, 0) : type.count;
  if (inst.size() != expected && (expected != 0 || type.is(TypeKind::Struct)) && !replicates(inst.op()) &&
      !may_continue) {
    const Finding finding =
        is_filled ? checker.report(rules.count, inst, "{} has {}, but a cooperative matrix takes exactly one", inst,
                                   Counted{inst.size(), "constituent"})
                  : checker.report(rules.count, inst, "{} has {}, but {} has {}", inst,
                                   Counted{inst.size(), "constituent"}, type, Counted{expected, part_noun(type)});
    if (finding.note(type, "the type is declared here").is_error()) return;
  }
  if (type.is(TypeKind::Struct)) return check_members(checker, inst, rules.type);
  if (type.is(TypeKind::Tensor)) return check_tensor_parts(checker, inst, rules.type);
  for (const Operand part : inst.operands())
    if (part.type() != type.element() &&
        !expect_type(checker, rules.type, part, type.element(), formatv("the {} type of {}", part_noun(type), type)))
      return;
}

}  // namespace irvet::spirv
