// Composite instructions.
#include "spirv/rules/values/composite.h"

#include <numeric>
#include <utility>
#include <vector>

#include "spirv/check/topic.h"
#include "spirv/rules/values/constituents.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kCompositeSpec = "SPIR-V 3.3.12";
constexpr Rule kCompositeResultType{"spirv.composite.result-type",
                                    "The result of a composite instruction has the type of what it makes or selects",
                                    kCompositeSpec};
constexpr Rule kCompositeOperandType{
    "spirv.composite.operand-type",
    "The operands of a composite instruction have the types of the parts that they stand for", kCompositeSpec};
constexpr Rule kCount{"spirv.composite.count", "A composite is made of exactly as many parts as its type has",
                      kCompositeSpec};
constexpr Rule kIndex{"spirv.composite.index", "Each literal index selects a part that the composite has",
                      kCompositeSpec};
constexpr Rule kIndexLimit{"spirv.limit.composite-indexes",
                           "OpCompositeExtract and OpCompositeInsert have at most 255 indexes", "SPIR-V 2.17"};
constexpr Rule kLongVectorIndex{"spirv.composite.long-vector-index",
                                "A literal index into an OpTypeVectorIdEXT is less than its constant size",
                                kCompositeSpec, RuleTier::SpecOnly};
constexpr Rule kLogicalMatch{"spirv.composite.logical-match",
                             "OpCopyLogical copies between two different arrays or structs of the same shape",
                             "SPIR-V OpCopyLogical"};

constexpr ConstituentRules kConstituentRules{kCompositeResultType, kCount, kCompositeOperandType};
constexpr Word kMaxIndexes = 255;
constexpr Word kUndefinedComponent = 0xFFFFFFFF;

/// A vector may be made of shorter ones.
void check_vector_construct(Checker& checker, Inst inst) {
  const Type& vector = inst.type();
  std::uint64_t components = 0;
  bool is_sized = vector.count != 0;
  for (const Operand part : inst.operands()) {
    const Type& type = part.type();
    if (type == vector.element()) {
      ++components;
    } else if (type.is(TypeKind::Vector) && type.element() == vector.element()) {
      components += type.count;
      is_sized &= type.count != 0;
    } else if (type.is(TypeKind::Vector)) {
      note_definition(checker.report(kCompositeOperandType, part, "{} is {}, but the components of the result are {}",
                                     part.role(), type, vector.element()),
                      part);
      return;
    } else {
      expect_type(checker, kCompositeOperandType, part, vector.element(), "the component type of the result");
      return;
    }
  }
  if (components != vector.count && is_sized)
    checker.report(kCount, inst, "the constituents add up to {}, but {} has {}", Counted{components, "component"},
                   vector, vector.count);
  else if (inst.size() < 2 && vector.op() == Op::TypeVector && !checker.has(Capability::LongVectorEXT))
    checker.report(kCount, inst, "a vector is made of at least two constituents, but this one of {}", inst.size())
        .help("to copy a vector, use OpCopyObject");
}

void check_construct(Checker& checker, Inst inst) {
  if (inst.type().is(TypeKind::Vector) && inst.op() == Op::CompositeConstruct)
    check_vector_construct(checker, inst);
  else
    check_constituents(checker, inst, kConstituentRules);
}

bool is_indexable(const Type& type) {
  return is_one_of(type.kind, TypeKind::Vector, TypeKind::Matrix, TypeKind::Array, TypeKind::RuntimeArray,
                   TypeKind::Struct, TypeKind::CooperativeMatrix) ||
         type.op() == Op::TypeNodePayloadArrayAMDX;
}

[[gnu::cold]] bool report_index(Checker& checker, Operand index, const Type& type) {
  if (!is_indexable(type)) {
    const Finding finding = checker.report(kIndex, index, "index {} selects a part of {}, which has none", index, type);
    if (type.is_pointer()) finding.help("select through a pointer with OpAccessChain, or read its value with OpLoad");
    return true;
  }
  return checker
      .report(type.op() == Op::TypeVectorIdEXT ? kLongVectorIndex : kIndex, index,
              "index {} is out of bounds: {} has {}", index, type, Counted{type.count, part_noun(type)})
      .note(type, "the type is declared here")
      .is_error();
}

/// The type of the part that the operands after `inst[composite]` select; none after an error.
const Type& selected_type(Checker& checker, Inst inst, Word composite) {
  const Operands indexes = inst.operands(composite + 1);
  if (indexes.empty()) {
    checker.report(kIndex, inst, "{} needs at least one index", inst);
    return kNoType;
  }
  if (indexes.size() > kMaxIndexes)
    checker.report(kIndexLimit, inst, "{} has {} indexes, over the limit of {}", inst, indexes.size(), kMaxIndexes);
  const Type* type = &inst[composite].type();
  for (const Operand index : indexes) {
    const bool is_struct = type->is(TypeKind::Struct);
    const bool is_in_bounds = index.word() < type->count || (type->count == 0 && !is_struct);
    if ((!is_in_bounds || !is_indexable(*type)) && report_index(checker, index, *type)) return kNoType;
    type = is_struct ? &type->member(index.word()) : &type->element();
  }
  return *type;
}

void check_extract(Checker& checker, Inst inst) {
  expect_type(checker, kCompositeResultType, inst.result_type(), selected_type(checker, inst, 0),
              "the type of the part that is selected");
}

void check_insert(Checker& checker, Inst inst) {
  expect_type(checker, kCompositeOperandType, inst[0], selected_type(checker, inst, 1),
              "the type of the part that it replaces");
}

void check_dynamic_extract(Checker& checker, Inst inst) {
  expect_type(checker, kCompositeResultType, inst.result_type(), inst[0].type().element(),
              "the vector's component type");
}

void check_dynamic_insert(Checker& checker, Inst inst) {
  expect_type(checker, kCompositeOperandType, inst[1], inst.type().element(), "the vector's component type");
}

void check_shuffle(Checker& checker, Inst inst) {
  const Type& first = inst[0].type();
  const Type& second = inst[1].type();
  const Operands components = inst.operands(2);
  if (components.size() != inst.type().count && inst.type().count != 0)
    checker.report(kCount, inst, "OpVectorShuffle selects {}, but its result is {}",
                   Counted{components.size(), "component"}, inst.type());
  if (first.count == 0 || second.count == 0) return;
  for (const Operand component : components)
    if (component.word() >= first.count + second.count && component.word() != kUndefinedComponent)
      checker.report(kIndex, component, "component {} is out of bounds: {} and {} have {} together", component, first,
                     second, first.count + second.count);
}

void check_transpose(Checker& checker, Inst inst) {
  const Type& matrix = inst[0].type();
  if (inst.type().count != matrix.element().count || inst.type().element().count != matrix.count)
    checker.report(kCompositeResultType, inst.result_type(),
                   "the result type is {}, but the transpose of {} has {} of {}", inst.type(), matrix,
                   Counted{matrix.element().count, "column"}, Counted{matrix.count, "component"});
}

void check_copy(Checker& checker, Inst inst) {
  if (inst.type().is(TypeKind::Void))
    checker.report(kCompositeResultType, inst.result_type(), "OpCopyObject cannot copy void");
}

/// Sets of types that are taken to match. A pair is joined before its parts are compared, so each is compared once in
/// a module, however many paths lead to it, and a mismatch is reported once.
class LogicalMatches {
 public:
  using Pair = std::pair<const Type*, const Type*>;

  void compute(Checker& checker) {
    leader_.resize(checker.module.types.size() + 1);
    std::iota(leader_.begin(), leader_.end(), 0);
  }

  /// Two parts that do not match, or nulls.
  Pair mismatch(const Type& first, const Type& second) {
    pending_.assign(1, {&first, &second});
    while (!pending_.empty()) {
      const auto [a, b] = pending_.back();
      pending_.pop_back();
      if (leader_of(*a) == leader_of(*b)) continue;
      if (!have_same_shape(*a, *b)) return {a, b};
      leader_[leader_of(*a)] = leader_of(*b);
      if (a->is(TypeKind::Array))
        pending_.emplace_back(&a->element(), &b->element());
      else
        for (Word i = 0; i < a->count; ++i) pending_.emplace_back(&a->member(i), &b->member(i));
    }
    return {};
  }

 private:
  static bool have_same_shape(const Type& a, const Type& b) {
    if (a.kind != b.kind) return false;
    return a.is(TypeKind::Array) ? a.declaration()[1].id() == b.declaration()[1].id()
                                 : a.is(TypeKind::Struct) && a.count == b.count;
  }

  Word leader_of(const Type& type) {
    Word index = type.index;
    while (leader_[index] != index) index = leader_[index] = leader_[leader_[index]];
    return index;
  }

  std::vector<Word> leader_;
  std::vector<Pair> pending_;
};

void check_logical_copy(Checker& checker, Inst inst) {
  const Type& source = inst[0].type();
  if (source == inst.type()) {
    checker.report(kLogicalMatch, inst[0], "OpCopyLogical copies {} to the same type", source).help("use OpCopyObject");
  } else if (const auto [from, to] = checker.analysis<LogicalMatches>().mismatch(source, inst.type()); from) {
    const Finding finding =
        checker.report(kLogicalMatch, inst[0], "{} does not logically match the result type, {}", source, inst.type());
    finding.note(*from, "the operand has {}", *from).note(*to, "where the result has {}", *to);
    if (from->is(TypeKind::Array) && to->is(TypeKind::Array))
      finding.help("the lengths of two arrays must be the same id, not only the same number");
  }
}

bool is_plain_shuffle(const Checker& /*checker*/, Glance inst) {
  const Type& result = inst.result_type();
  const Type& first = inst.type(3);
  const Type& second = inst.type(4);
  if (!result.is(TypeKind::Vector) || !first.is(TypeKind::Vector) || !second.is(TypeKind::Vector) ||
      first.element() != result.element() || second.element() != result.element() || result.count != inst.size() - 5)
    return false;
  for (Word i = 5; i < inst.size(); ++i)
    if (inst[i] >= first.count + second.count && inst[i] != kUndefinedComponent) return false;
  return true;
}

/// Whether the last word of `inst`, at `index`, selects a `part` from the vector `whole`.
bool selects_component(Glance inst, Word index, const Type& whole, const Type& part) {
  return inst.size() == index + 1 && whole.is(TypeKind::Vector) && inst[index] < whole.count && whole.element() == part;
}

bool is_plain_extract(const Checker& /*checker*/, Glance inst) {
  return selects_component(inst, 4, inst.type(3), inst.result_type());
}

bool is_plain_insert(const Checker& /*checker*/, Glance inst) {
  return inst.type(4) == inst.result_type() && selects_component(inst, 5, inst.type(4), inst.type(3));
}

/// A vector of as many scalars as it has components.
bool is_plain_construct(const Checker& /*checker*/, Glance inst) {
  const Type& vector = inst.result_type();
  if (!vector.is(TypeKind::Vector) || vector.count != inst.size() - 3 || vector.count < 2) return false;
  for (Word i = 3; i < inst.size(); ++i)
    if (inst.type(i) != vector.element()) return false;
  return true;
}

constexpr TypePattern kVectors = anything.vector();
constexpr TypePattern kShuffled = kVectors.with_scalar_of(result);

constexpr Signature kCompositeSignatures[] = {
    {{Op::VectorExtractDynamic}, anything, {kVectors, ints}, check_dynamic_extract},
    {{Op::VectorInsertDynamic}, kVectors, {same_as_result, anything, ints}, check_dynamic_insert},
    {{Op::VectorShuffle}, kVectors, {kShuffled, kShuffled}, check_shuffle, is_plain_shuffle},
    {{Op::CompositeInsert}, anything, {anything, same_as_result}, check_insert, is_plain_insert},
    {{Op::CopyObject}, anything, {same_as_result}, check_copy},
    {{Op::Transpose}, anything.matrix(), {anything.matrix().with_scalar_of(result)}, check_transpose},
};

constexpr InstructionCheck kCompositeChecks[] = {
    {{Op::CompositeConstruct}, check_construct, is_plain_construct},
    {{Op::CompositeConstructReplicateEXT}, check_construct},
    {{Op::CompositeExtract}, check_extract, is_plain_extract},
    {{Op::CopyLogical}, check_logical_copy},
};

}  // namespace

bool logically_match(Checker& checker, const Type& first, const Type& second) {
  return checker.analysis<LogicalMatches>().mismatch(first, second).first == nullptr;
}

extern constexpr Topic kCompositeTopic{
    .rules = {&kCompositeResultType, &kCompositeOperandType, &kCount, &kIndex, &kIndexLimit, &kLongVectorIndex,
              &kLogicalMatch},
    .signatures = kCompositeSignatures,
    .signature_rules = {&kCompositeResultType, &kCompositeOperandType},
    .instructions = kCompositeChecks,
};

}  // namespace irvet::spirv
