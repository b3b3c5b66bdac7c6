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
constexpr Rule kCompositeResultType{
    "spirv.composite.result-type",
    "The result of a composite instruction must have the type of the value that it constructs or selects",
    kCompositeSpec};
constexpr Rule kCompositeOperandType{
    "spirv.composite.operand-type",
    "The operands of a composite instruction must have the types of the corresponding parts", kCompositeSpec};
constexpr Rule kCount{"spirv.composite.count",
                      "A composite must be constructed from exactly as many parts as its type has", kCompositeSpec};
constexpr Rule kIndex{"spirv.composite.index", "Each literal index must be within the bounds of the composite",
                      kCompositeSpec};
constexpr Rule kIndexLimit{"spirv.limit.composite-indexes",
                           "OpCompositeExtract and OpCompositeInsert must have at most 255 indexes", "SPIR-V 2.17"};
constexpr Rule kLongVectorIndex{"spirv.composite.long-vector-index",
                                "A literal index into an OpTypeVectorIdEXT must be less than its constant size",
                                kCompositeSpec, RuleTier::SpecOnly};
constexpr Rule kLogicalMatch{"spirv.composite.logical-match",
                             "OpCopyLogical must copy between two different array or struct types of the same shape",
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
    checker.report(kCount, inst, "a vector requires at least two constituents, but this one has {}", inst.size())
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

IRVET_COLD IRVET_NOINLINE bool report_index(Checker& checker, Operand index, const Type& type) {
  if (!is_indexable(type)) {
    const Finding finding =
        checker.report(kIndex, index, "index {} indexes into {}, which is not a composite", index, type);
    if (type.is_pointer()) finding.help("select through a pointer with OpAccessChain, or read its value with OpLoad");
    return true;
  }
  return checker
      .report(type.op() == Op::TypeVectorIdEXT ? kLongVectorIndex : kIndex, index,
              "index {} is out of bounds: {} has {}", index, type, Counted{type.count, part_noun(type)})
      .note(type, "the type is declared here")
      .is_error();
}

IRVET_COLD IRVET_NOINLINE void report_index_count(Checker& checker, Inst inst, Word count) {
  if (count == 0)
    checker.report(kIndex, inst, "{} requires at least one index", inst);
  else
    checker.report(kIndexLimit, inst, "{} has {} indexes, over the limit of {}", inst, count, kMaxIndexes);
}

/// The type of the part that the operands after `inst[composite]` select; none after an error.
const Type& selected_type(Checker& checker, Inst inst, Word composite) {
  const Operands indexes = inst.operands(composite + 1);
  if (indexes.size() - 1 >= kMaxIndexes) report_index_count(checker, inst, indexes.size());
  if (indexes.empty()) return kNoType;
  const Type* type = &inst[composite].type();
  for (const Operand index : indexes) {
    const bool is_struct = type->is(TypeKind::Struct);
    const bool is_in_bounds = index.word() < type->count || (type->count == 0 && !is_struct);
    if ((!is_in_bounds || !is_indexable(*type)) && report_index(checker, index, *type)) return kNoType;
    type = is_struct ? &type->member(index.word()) : &type->element();
  }
  return *type;
}

IRVET_FLATTEN void check_extract(Checker& checker, Inst inst) {
  expect_type(checker, kCompositeResultType, inst.result_type(), selected_type(checker, inst, 0),
              "the type of the selected part");
}

IRVET_FLATTEN void check_insert(Checker& checker, Inst inst) {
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

IRVET_COLD IRVET_NOINLINE void report_shuffle_count(Checker& checker, Inst inst) {
  checker.report(kCount, inst, "OpVectorShuffle selects {}, but its result is {}",
                 Counted{inst.operands(2).size(), "component"}, inst.type());
}

IRVET_COLD IRVET_NOINLINE void report_shuffle_component(Checker& checker, Inst inst, Operand component) {
  checker.report(kIndex, component, "component {} is out of bounds: {} and {} have {} components together", component,
                 inst[0].type(), inst[1].type(), inst[0].type().count + inst[1].type().count);
}

IRVET_FLATTEN void check_shuffle(Checker& checker, Inst inst) {
  const std::uint64_t first = inst[0].type().count;
  const std::uint64_t second = inst[1].type().count;
  const Operands components = inst.operands(2);
  if (const std::uint64_t count = inst.required_type().count; components.size() != count && count != 0)
    report_shuffle_count(checker, inst);
  if (first == 0 || second == 0) return;
  for (const Operand component : components)
    if (component.word() >= first + second && component.word() != kUndefinedComponent)
      report_shuffle_component(checker, inst, component);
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
    finding.note(*from, "the operand contains {}", *from).note(*to, "the corresponding part of the result is {}", *to);
    if (from->is(TypeKind::Array) && to->is(TypeKind::Array))
      finding.help("the lengths of two arrays must be the same id, not only the same number");
  }
}

constexpr TypePattern kVectors = anything.vector();
constexpr TypePattern kShuffled = kVectors.with_scalar_of(result);

constexpr Signature kCompositeSignatures[] = {
    {{Op::VectorExtractDynamic}, anything, {kVectors, ints}, check_dynamic_extract},
    {{Op::VectorInsertDynamic}, kVectors, {same_as_result, anything, ints}, check_dynamic_insert},
    {{Op::VectorShuffle}, kVectors, {kShuffled, kShuffled}, check_shuffle},
    {{Op::CompositeInsert}, anything, {anything, same_as_result}, check_insert},
    {{Op::CopyObject}, anything, {same_as_result}, check_copy},
    {{Op::Transpose}, anything.matrix(), {anything.matrix().with_scalar_of(result)}, check_transpose},
};

constexpr InstructionCheck kCompositeChecks[] = {
    {{Op::CompositeConstruct, Op::CompositeConstructReplicateEXT}, check_construct},
    {{Op::CompositeExtract}, check_extract},
    {{Op::CopyLogical}, check_logical_copy},
};

}  // namespace

bool logically_match(Checker& checker, const Type& first, const Type& second) {
  return checker.analysis<LogicalMatches>().mismatch(first, second).first == nullptr;
}

extern constexpr Topic kCompositeTopic{
    .rules = {&kCompositeResultType, &kCompositeOperandType, &kCount, &kIndex, &kIndexLimit, &kLongVectorIndex,
              &kLogicalMatch},
    .looks_at_forms = true,
    .signatures = kCompositeSignatures,
    .signature_rules = {&kCompositeResultType, &kCompositeOperandType},
    .instructions = kCompositeChecks,
};

}  // namespace irvet::spirv
