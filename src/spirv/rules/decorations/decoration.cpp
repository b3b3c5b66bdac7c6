// Decorations, as a table: their targets, storage classes, repetition and conflicts.
#include <algorithm>
#include <array>
#include <tuple>
#include <vector>

#include "base/bytes.h"
#include "spirv/check/string_ids.h"
#include "spirv/check/topic.h"
#include "spirv/rules/decorations/decoration_target.h"
#include "spirv/rules/decorations/member_storage.h"
#include "spirv/rules/interface/io.h"
#include "spirv/rules/sync/scope.h"

namespace irvet::spirv {
namespace {

using enum Decoration;

std::vector<std::string> storage_vuids();

constexpr Rule kTarget{"spirv.decoration.target",
                       "A decoration must be applied to the kind of id or member that it is defined for",
                       "SPIR-V 3.2.19"};
constexpr Rule kSubject{
    "spirv.decoration.subject",
    "A decoration, including one from a group, must be applied to an object or operation that it can describe",
    "SPIR-V 3.2.19", RuleTier::SpecOnly};
constexpr Rule kStray{
    "spirv.decoration.stray",
    "Precision, contraction and other hints may be applied only where the specification gives them a meaning",
    "SPIR-V 2.14 and 3.2.19", RuleTier::Pedantic};
constexpr Rule kVulkanStorage{
    "spirv.decoration.vulkan-storage",
    "Interface decorations must be applied to variables in the storage classes that Vulkan allows for them",
    "Vulkan, Standalone SPIR-V Validation",
    RuleTier::Reference,
    {},
    storage_vuids};
constexpr Rule kStorage{"spirv.decoration.storage",
                        "Input and output decorations must not be applied to variables in other storage classes",
                        "SPIR-V 3.2.19", RuleTier::SpecOnly};
constexpr Rule kRepeated{"spirv.decoration.repeated", "An id or member must not have the same decoration twice",
                         "SPIR-V 3.2.19"};
constexpr Rule kRestated{
    "spirv.decoration.restated",
    "A group, an id or string annotation, or a repeatable decoration must not duplicate an existing decoration",
    "SPIR-V 3.2.19", RuleTier::Tolerated};
constexpr Rule kConflict{"spirv.decoration.conflict",
                         "An id or member must not have two mutually exclusive decorations",
                         "SPIR-V 2.16.2, 2.18.2 and 3.2.19"};
constexpr Rule kInterpolationConflict{
    "spirv.decoration.interpolation-conflict",
    "An id or member may have at most one of Flat and NoPerspective, and one of Patch, Centroid and Sample",
    "SPIR-V 2.16.2", RuleTier::SpecOnly};
constexpr Rule kParameter{"spirv.decoration.parameter",
                          "The id parameter of a decoration must be of the kind that the decoration requires",
                          "SPIR-V 3.2.19", RuleTier::SpecOnly};
constexpr Rule kGlslLayout{"spirv.decoration.glsl-layout", "Vulkan does not allow GLSLShared or GLSLPacked",
                           "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference,
                           "VUID-StandaloneSpirv-GLSLShared-04669"};

// The kinds of target, a bit each. A target is of exactly one kind.
// clang-format off
enum Kind : Word {
  kMember = 1 << 0, kStructType = 1 << 1, kArrayType = 1 << 2, kPointerType = 1 << 3, kOtherType = 1 << 4,
  kSpecScalar = 1 << 5, kOtherConstant = 1 << 6, kGlobal = 1 << 7, kLocal = 1 << 8, kPointerParameter = 1 << 9,
  kValueParameter = 1 << 10, kBufferPointer = 1 << 11, kOtherPointer = 1 << 12, kOtherValue = 1 << 13,
  kVoidValue = 1 << 14, kFunction = 1 << 15, kOtherId = 1 << 16,
};
// clang-format on
constexpr Word kTypes = kStructType | kArrayType | kPointerType | kOtherType;
constexpr Word kConstants = kSpecScalar | kOtherConstant;
constexpr Word kVariables = kGlobal | kLocal;
constexpr Word kMemoryObjects = kVariables | kPointerParameter | kBufferPointer;
constexpr Word kPointers = kMemoryObjects | kOtherPointer;
constexpr Word kObjects = kPointers | kConstants | kValueParameter | kOtherValue;

Kind kind_of_type(const Type& type) {
  if (type.is(TypeKind::Struct)) return kStructType;
  if (type.is_any_array() || type.op() == Op::TypeNodePayloadArrayAMDX) return kArrayType;
  return type.is_pointer() ? kPointerType : kOtherType;
}

Kind kind_of_id(const Definition& definition) {
  const Op op = definition.op;
  if (definition.kind == IdKind::Type) return kind_of_type(*definition.type);
  if (definition.kind != IdKind::Value) return definition.kind == IdKind::Function ? kFunction : kOtherId;
  if (is_variable(op)) return definition.is_local ? kLocal : kGlobal;
  if (op == Op::FunctionParameter) return definition.type->is_pointer() ? kPointerParameter : kValueParameter;
  if (is_one_of(op, Op::RawAccessChainNV, Op::BufferPointerEXT)) return kBufferPointer;
  if (is_one_of(op, Op::SpecConstant, Op::SpecConstantTrue, Op::SpecConstantFalse, Op::SpecConstantDataKHR))
    return kSpecScalar;
  if (is_constant(op)) return kOtherConstant;
  if (definition.type->is(TypeKind::Void)) return kVoidValue;
  return definition.type->is_pointer() ? kOtherPointer : kOtherValue;
}

/// The allowed targets of a decoration: some kinds, an optional further test, and a description for messages.
struct TargetKinds {
  Word kinds = ~Word{0};
  std::string_view text;
  bool (*test)(Checker&, const DecorationTarget&) = nullptr;

  bool allows(Checker& checker, const DecorationTarget& target, Kind kind) const {
    return (kinds & kind) != 0 && (!test || test(checker, target));
  }
};

bool may_wrap(Checker& /*checker*/, const DecorationTarget& target) {
  return is_one_of(target.inst.op(), Op::IAdd, Op::ISub, Op::IMul, Op::ShiftLeftLogical, Op::SNegate, Op::ExtInst,
                   Op::ExtInstWithForwardRefsKHR);
}

bool is_not_negation(Checker& /*checker*/, const DecorationTarget& target) { return target.inst.op() != Op::SNegate; }

bool converts_to_integer(Checker& /*checker*/, const DecorationTarget& target) {
  return is_one_of(target.inst.op(), Op::ConvertFToU, Op::ConvertFToS, Op::UConvert, Op::SConvert, Op::ConvertPtrToU,
                   Op::SpecConstantOp);
}

bool converts_to_float8(Checker& /*checker*/, const DecorationTarget& target) {
  return is_one_of(target.inst.op(), Op::FConvert, Op::ConvertSToF, Op::ConvertUToF, Op::SpecConstantOp) &&
         target.type().width == 8;
}

bool is_arithmetic(Checker& /*checker*/, const DecorationTarget& target) {
  return info_of(target.inst.op()).instruction_class == InstructionClass::Arithmetic || is_ext_inst(target.inst.op());
}

bool works_on_floats(Checker& /*checker*/, const DecorationTarget& target) {
  if (target.type().contains(TypeKind::Float)) return true;
  for (const Operand operand : target.inst.operands())
    if (is_id_use(operand.kind()) && operand.type().contains(TypeKind::Float)) return true;
  return false;
}

bool is_matrix(Checker& checker, const DecorationTarget& target) {
  return without_arrays(checker, target.type()).is(TypeKind::Matrix);
}

bool is_subpass_input(Checker& checker, const DecorationTarget& target) {
  const Type& type = without_arrays(checker, target.type());
  return type.is(TypeKind::Image) && type.declaration()[1].as<Dim>() == Dim::SubpassData;
}

bool is_byte_array(Checker& /*checker*/, const DecorationTarget& target) {
  return target.is_member() || target.inst.result().as_type().element().is_int(8);
}

/// An image or sampler counts as the texels that it returns.
IRVET_FLATTEN bool may_be_relaxed(Checker& checker, const DecorationTarget& target) {
  const Type& type = without_arrays(checker, target.type());
  return type.width == 32 || type.contains(Contains::Opaque) || !type;
}

bool is_pointer_value(Checker& /*checker*/, const DecorationTarget& target) { return target.inst.type().is_pointer(); }

constexpr TargetKinds kAnything;
constexpr TargetKinds kAnyId{~kMember, "an id"};
constexpr TargetKinds kAllButTypes{~kTypes, "a value, a function or a member"};
constexpr TargetKinds kAnyMember{kMember, "a member of a struct"};
constexpr TargetKinds kStruct{kStructType, "a struct type"};
constexpr TargetKinds kObject{kObjects, "a value"};
constexpr TargetKinds kPointer{kPointers | kOtherConstant | kFunction, "a pointer", is_pointer_value};
constexpr TargetKinds kVariable{kVariables, "a variable"};
constexpr TargetKinds kVariableOrMember{kVariables | kMember, "a variable or a member"};
constexpr TargetKinds kMemoryObject{kMemoryObjects, "a variable or a pointer parameter"};
constexpr TargetKinds kMemoryOrMember{kMemoryObjects | kMember, "a variable, a pointer parameter or a member"};
constexpr TargetKinds kMatrixMember{kMember, "a member that is a matrix or an array of them", is_matrix};
constexpr TargetKinds kWrapping{kOtherValue, "OpIAdd, OpISub, OpIMul, OpShiftLeftLogical, OpSNegate or OpExtInst",
                                may_wrap};

constexpr StorageSet kOutput{StorageClass::Output};

void check_uniform_scope(Checker& checker, const DecorationTarget& target, const Decorated& decoration) {
  if (check_execution_scope(checker, target.inst, decoration.parameter()) == Scope::Invocation)
    checker.report(kParameter, decoration.parameter(), "the scope of UniformId cannot be Invocation");
}

void require_integer_constant(Checker& checker, const DecorationTarget& /*target*/, const Decorated& decoration) {
  expect(checker, kParameter, decoration.inst, decoration.parameter(), pattern::ints.constant());
}

void require_counter_variable(Checker& checker, const DecorationTarget& /*target*/, const Decorated& decoration) {
  const Operand counter = decoration.parameter();
  if (!is_variable(counter.op()))
    checker.report(kParameter, counter, "a counter buffer must be a variable, but {} is defined by {}", counter,
                   counter.def());
}

struct Row {
  Decoration decoration;
  TargetKinds targets;  ///< as far as the reference checks them
  TargetKinds exactly = kAnything;
  DecorationCheck* then = nullptr;
  const Rule* exact_rule = &kSubject;
};

// clang-format off
constexpr Row kRows[] = {
    {RelaxedPrecision, kAllButTypes, {kObjects | kFunction | kMember, "32-bit numbers", may_be_relaxed}, nullptr, &kStray},
    {SpecId, {kSpecScalar, "a scalar specialisation constant"}},
    {Block, kStruct},
    {BufferBlock, kStruct},
    {RowMajor, kAnyMember, kMatrixMember},
    {ColMajor, kAnyMember, kMatrixMember},
    {ArrayStride, {kArrayType | kPointerType, "an array or pointer type"}},
    {MatrixStride, kAnyMember, kMatrixMember},
    {GLSLShared, kStruct},
    {GLSLPacked, kStruct},
    {CPacked, kStruct},
    {BuiltIn, {kVariables | kMember | kConstants, "a variable, a member or a constant"}},
    {NoPerspective, kMemoryOrMember},
    {Flat, kMemoryOrMember},
    {Patch, kMemoryOrMember},
    {Centroid, kMemoryOrMember},
    {Sample, kMemoryOrMember},
    {Invariant, kVariableOrMember},
    {Restrict, kMemoryOrMember, kMemoryObject, nullptr, &kStray},
    {Aliased, kMemoryObject},
    {Volatile, kMemoryOrMember, kAnything, check_coherence},
    {Constant, kVariable, {kGlobal, "a global variable"}},
    {Coherent, kMemoryOrMember, kAnything, check_coherence},
    {NonWritable, kMemoryOrMember, kAnything, check_access_qualifier},
    {NonReadable, kMemoryOrMember, kAnything, check_access_qualifier},
    {Uniform, kObject},
    {UniformId, kObject, kAnything, check_uniform_scope},
    {SaturatedConversion, kAnyId, {kObjects, "a conversion to an integer", converts_to_integer}},
    {Stream, kMemoryOrMember},
    {Location, kVariableOrMember},
    {Component, kMemoryOrMember, kAnything, check_component},
    {Index, kVariable},
    {Binding, kVariable, kAnything, check_binding},
    {DescriptorSet, kVariable, kAnything, check_binding},
    {Offset, kAnything, {kGlobal | kMember, "a member, or an output that is captured"}},
    {XfbBuffer, kMemoryOrMember},
    {XfbStride, kMemoryOrMember},
    {FuncParamAttr, kAnyId, {kPointerParameter | kValueParameter | kFunction, "a parameter or a function"},
     check_parameter_attribute},
    {FPRoundingMode, kAnyId, kAnything, check_rounding_mode},
    {FPFastMathMode, kAnyId, {kObjects | kVoidValue | kFunction, "a floating-point operation", works_on_floats}, check_fast_math},
    {LinkageAttributes, kAnyId, {kGlobal | kFunction, "a function or a global variable"}},
    {NoContraction, kAnyId, {kOtherValue, "an arithmetic instruction", is_arithmetic}, check_no_contraction, &kStray},
    {InputAttachmentIndex, kVariable, {kGlobal, "a SubpassData image", is_subpass_input}},
    {Alignment, kAnyId, kPointer},
    {MaxByteOffset, kAnyId, kPointer},
    {AlignmentId, kAnyId, kPointer, require_integer_constant},
    {MaxByteOffsetId, kAnyId, kPointer, require_integer_constant},
    {SaturatedToLargestFloat8NormalConversionEXT, kAnything,
     {kObjects, "a conversion to an 8-bit float", converts_to_float8}},
    {NoSignedWrap, kWrapping},
    {NoUnsignedWrap, kWrapping, {kOtherValue, "an unsigned operation", is_not_negation}},
    {ExplicitInterpAMD, kAnything, kMemoryOrMember},
    {OffsetIdEXT, kAnyMember},
    {UTFEncodedKHR, {kArrayType | kMember, "an array type of 8-bit integers", is_byte_array}},
    {OverrideCoverageNV, kAnything, kMemoryOrMember},
    {PassthroughNV, kAnything, kMemoryOrMember},
    {ViewportRelativeNV, kAnything, kMemoryOrMember},
    {PerPrimitiveEXT, kMemoryOrMember},
    {PerViewNV, kAnything, kMemoryOrMember},
    {PerTaskNV, kAnything, kMemoryOrMember},
    {PerVertexKHR, kAnything, kMemoryOrMember},
    {NonUniform, kAnyId, kObject, nullptr, &kStray},
    {RestrictPointer, kMemoryObject},
    {AliasedPointer, kMemoryObject},
    {CounterBuffer, kAnyId, {kGlobal, "a global variable"}, require_counter_variable},
    {UserSemantic, kAnything, kVariableOrMember, nullptr, &kStray},
};
// clang-format on

/// The storage classes of the variables that may have a decoration.
struct StorageRow {
  std::initializer_list<Decoration> decorations;
  StorageSet storage;
  bool is_checked_by_reference = false;  ///< the reference checks it, under Vulkan
  std::string_view vuid;
  bool is_vulkan_only = false;
};

constexpr StorageRow kStorageRows[] = {
    {{NoPerspective, Flat, Centroid, Sample}, kInputOrOutput, true, "VUID-StandaloneSpirv-Flat-04670"},
    {{Location, Component}, kLocated, true, "VUID-StandaloneSpirv-Location-06672", true},
    {{Invariant}, kInputOrOutput, true, "VUID-StandaloneSpirv-Invariant-04677", true},
    {{Index}, kOutput, true},
    {{InputAttachmentIndex}, {StorageClass::UniformConstant}, true, "VUID-StandaloneSpirv-InputAttachmentIndex-06678"},
    {{PerVertexKHR}, {StorageClass::Input}, true, "VUID-StandaloneSpirv-PerVertexKHR-06777"},
    {{Patch, PerPrimitiveEXT, PerTaskNV}, kInputOrOutput},
    {{Stream, XfbBuffer, XfbStride, PerViewNV}, kOutput},
};

std::vector<std::string> storage_vuids() {
  std::vector<std::string> vuids;
  for (const StorageRow& row : kStorageRows)
    if (!row.vuid.empty()) vuids.emplace_back(row.vuid);
  return vuids;
}

struct Conflict {
  Decoration first;
  Decoration second;
  const Rule* rule = &kConflict;
};

constexpr Conflict kConflicts[] = {
    {Block, BufferBlock},
    {RowMajor, ColMajor},
    {Restrict, Aliased},
    {RestrictPointer, AliasedPointer},
    {Offset, OffsetIdEXT},
    {ArrayStride, ArrayStrideIdEXT},
    {FPFastMathMode, NoContraction},
    {NoPerspective, Flat, &kInterpolationConflict},
    {Patch, Centroid, &kInterpolationConflict},
    {Patch, Sample, &kInterpolationConflict},
    {Centroid, Sample, &kInterpolationConflict},
};

/// These may be repeated, each time with another first parameter.
constexpr bool is_repeatable(Decoration decoration) {
  return is_one_of(decoration, FuncParamAttr, UserSemantic, CacheControlLoadINTEL, CacheControlStoreINTEL,
                   FunctionRoundingModeINTEL, FunctionDenormModeINTEL, FunctionFloatingPointModeINTEL);
}

/// The tables, by decoration, so that a look-up takes no search.
class Lookup {
 public:
  struct Entry {
    std::uint8_t row = 0;  // each from 1
    std::uint8_t storage_row = 0;
    std::uint8_t member_row = 0;
    bool is_second_of_conflict = false;
  };

  constexpr Lookup() {
    for (std::uint8_t i = 0; const Row& row : kRows) edit(row.decoration).row = ++i;
    for (std::uint8_t i = 0; const StorageRow& row : kStorageRows) {
      ++i;
      for (const Decoration decoration : row.decorations) edit(decoration).storage_row = i;
    }
    for (std::uint8_t i = 0; const MemberRow& row : kMemberRows) edit(row.decoration).member_row = ++i;
    for (const Conflict& conflict : kConflicts) edit(conflict.second).is_second_of_conflict = true;
  }

  Entry operator[](Decoration decoration) const {
    return decoration <= kLast ? entries_[static_cast<Word>(decoration)] : Entry{};
  }

 private:
  static constexpr Decoration kLast = UserSemantic;

  constexpr Entry& edit(Decoration decoration) { return entries_[static_cast<Word>(decoration)]; }

  std::array<Entry, static_cast<Word>(kLast) + 1> entries_{};
};
constexpr Lookup kLookup;

IRVET_COLD IRVET_NOINLINE bool report_target(Checker& checker, Citation cited, const DecorationTarget& target,
                                             const Decorated& decoration, const TargetKinds& targets) {
  const bool has_type = target.is_member() || is_variable(target.inst.op());
  return report_decoration(checker, cited, target, decoration, "{} must be applied to {}, but {} {} {}",
                           decoration.kind, targets.text, target, has_type ? "has the type" : "is defined by",
                           has_type ? describe(target.type()) : describe(target.inst))
      .is_error();
}

/// Returns false after an error.
bool check_target(Checker& checker, const DecorationTarget& target, Kind kind, const Decorated& decoration,
                  const Row& row) {
  // LLVM's translator and the OpenCL conformance tests mark constant parameters and locals too.
  if (row.decoration == Constant &&
      (kind == kLocal || (kind == kPointerParameter && comes_from_group(target, decoration))))
    return !report_target(checker, {kSubject, RuleTier::Tolerated}, target, decoration, row.exactly);
  if (!row.targets.allows(checker, target, kind)) {
    const bool is_always_checked = is_one_of(row.decoration, RelaxedPrecision, NoSignedWrap, NoUnsignedWrap, Uniform,
                                             Location, Component, Block, BufferBlock) &&
                                   !target.is_member();
    const bool is_checked = is_always_checked || !comes_from_group(target, decoration);
    return !report_target(checker, is_checked ? kTarget : kSubject, target, decoration, row.targets);
  }
  return row.exactly.allows(checker, target, kind) ||
         !report_target(checker, *row.exact_rule, target, decoration, row.exactly);
}

IRVET_NOINLINE bool check_storage(Checker& checker, const DecorationTarget& target, const Decorated& decoration,
                                  const StorageRow& row) {
  const StorageClass storage = target.inst.type().storage;
  if (row.storage.contains(storage) || !target.inst.type().is_pointer()) return true;
  if (row.is_vulkan_only && !checker.vulkan()) return true;
  const bool is_checked = row.is_checked_by_reference && checker.vulkan() && !comes_from_group(target, decoration);
  return !report_decoration(checker, {is_checked ? kVulkanStorage : kStorage, row.vuid}, target, decoration,
                            "{} is in the {} storage class, so it cannot have {}", target, storage, decoration.kind)
              .help("{} is allowed only in {}", decoration.kind, row.storage)
              .is_error();
}

IRVET_NOINLINE void check_conflicts(Checker& checker, const DecorationTarget& target, const Decorated& decoration) {
  for (const Conflict& conflict : kConflicts) {
    const Decorated* first = conflict.second == decoration.kind ? target.decorations().find(conflict.first) : nullptr;
    if (first)
      report_decoration(checker, *conflict.rule, target, decoration,
                        "{} has both {} and {}, which are mutually exclusive", target, first->kind, decoration.kind)
          .note(*first, "{} is given here", first->kind);
  }
}

IRVET_COLD IRVET_NOINLINE void report_repeat(Checker& checker, const DecorationTarget& target, const Decorated& first,
                                             const Decorated& second) {
  if (first.inst == second.inst && target.inst.op() == Op::DecorationGroup) return;  // a group applied to itself
  const auto is_plain = [&](const Decorated& decoration) {
    return is_one_of(decoration.inst.op(), Op::Decorate, Op::MemberDecorate, Op::MemberDecorateIdEXT) &&
           !comes_from_group(target, decoration);
  };
  const bool is_checked = !is_repeatable(second.kind) && is_plain(first) && is_plain(second);
  report_decoration(checker, is_checked ? kRepeated : kRestated, target, second, "{} is decorated with {} twice",
                    target, second.kind)
      .note(first, "the first one is here");
}

struct Repeatables {
  void compute(Checker& /*checker*/) {}
  std::vector<const Decorated*> found;
};

IRVET_NOINLINE void require_distinct_parameters(Checker& checker, Inst target,
                                                std::vector<const Decorated*>& repeatables) {
  const auto key = [&](const Decorated* d) {
    return std::tuple(d->member, d->kind, d->value(), string_id(checker, d->parameter()));
  };
  std::sort(repeatables.begin(), repeatables.end(),
            [&](const Decorated* a, const Decorated* b) { return std::pair(key(a), a) < std::pair(key(b), b); });
  for (std::size_t i = 1; i < repeatables.size(); ++i)
    if (key(repeatables[i - 1]) == key(repeatables[i]))
      report_repeat(checker, {target, repeatables[i]->member}, *repeatables[i - 1], *repeatables[i]);
  repeatables.clear();
}

void check_decoration(Checker& checker, const DecorationTarget& target, Kind kind, const Decorated& decoration) {
  if (is_one_of(decoration.kind, GLSLShared, GLSLPacked) && checker.vulkan())
    report_decoration(checker, kGlslLayout, target, decoration, "Vulkan does not support the {} layout",
                      decoration.kind)
        .help("give each member an Offset instead");
  const Lookup::Entry entry = kLookup[decoration.kind];
  const Row* row = entry.row != 0 ? &kRows[entry.row - 1] : nullptr;
  if (row && !check_target(checker, target, kind, decoration, *row)) return;
  if (entry.storage_row != 0 && (kind & kMemoryObjects) != 0 &&
      !check_storage(checker, target, decoration, kStorageRows[entry.storage_row - 1]))
    return;
  if (entry.is_second_of_conflict) check_conflicts(checker, target, decoration);
  if (kind == kMember && entry.member_row != 0)
    checker.analysis<MemberStorage>().add(entry.member_row - 1, target, decoration);
  if (row && row->then) row->then(checker, target, decoration);
}

IRVET_NOINLINE void check_decorations_of(Checker& checker, Id id, std::vector<const Decorated*>& repeatables) {
  const Module& module = checker.module;
  const Definition& definition = module.ids[id];
  const Inst decorated = module.def(id);
  const Kind kind = kind_of_id(definition);
  const Decorated* last = nullptr;
  for (const Decorated& decoration : module.all_decorations(id)) {
    const DecorationTarget target{decorated, decoration.member};
    if (target.is_member() && (kind != kStructType || target.member >= definition.type->count)) continue;
    const bool is_repeat = last && last->kind == decoration.kind && last->member == decoration.member;
    if (is_repeatable(decoration.kind))
      repeatables.push_back(&decoration);
    else if (is_repeat)
      report_repeat(checker, target, *last, decoration);
    last = &decoration;
    const Kind target_kind = target.is_member() ? kMember : kind;
    if (definition.op != Op::DecorationGroup) check_decoration(checker, target, target_kind, decoration);
  }
  if (!repeatables.empty()) require_distinct_parameters(checker, decorated, repeatables);
}

/// Compilers put a few decorations on most local values, and whether those fit depends only on the value's opcode and
/// type. Returns all three in one word, for a value with one such decoration; else 0.
std::uint64_t form_of(const Module& module, const Definition& value) {
  const Range rows = module.links[value.links].decorations;
  const Decorated& only = module.decorated[rows.begin];
  if (!value.is_local || rows.size() != 1 || only.member != kNone || value.op == Op::UntypedVariableKHR ||
      !is_one_of(only.kind, RelaxedPrecision, NoContraction, NonUniform, NoSignedWrap, Alignment))
    return 0;
  return std::uint64_t{value.type->index} << 32 | static_cast<Word>(value.op) << 16 | static_cast<Word>(only.kind);
}

void check_decorations(Checker& checker) {
  const Module& module = checker.module;
  std::vector<const Decorated*>& repeatables = checker.analysis<Repeatables>().found;
  constexpr std::size_t kSlots = 64;
  std::array<std::uint64_t, kSlots> accepted{};
  for (const Id id : module.decorated_ids) {
    const Definition& definition = module.ids[id];
    const std::uint64_t form = form_of(module, definition);
    std::uint64_t& slot = accepted[slot_for<kSlots>(form)];
    if (definition.kind == IdKind::Poison || (form != 0 && slot == form)) continue;
    const bool looks_beyond = checker.looks_beyond_form([&] { check_decorations_of(checker, id, repeatables); });
    if (form != 0 && module.uses_fast_paths && !looks_beyond) slot = form;
  }
  checker.analysis<MemberStorage>().check(checker);
}

}  // namespace

extern constexpr Topic kDecorationTopic{
    .rules = {&kTarget, &kSubject, &kStray, &kVulkanStorage, &kStorage, &kRepeated, &kRestated, &kConflict, &kParameter,
              &kInterpolationConflict, &kGlslLayout, &kMemberStorage},
    .whole_module = check_decorations};

}  // namespace irvet::spirv
