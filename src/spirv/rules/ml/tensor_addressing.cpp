// SPV_NV_tensor_addressing: tensor layouts and views.
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kAddressingSpec = "SPV_NV_tensor_addressing";
constexpr Rule kAddressingType{
    "spirv.tensor-addressing.type",
    "A tensor layout or view must have 1 to 5 dimensions, and a valid clamp mode or permutation", kAddressingSpec};
constexpr Rule kConstantParameter{"spirv.tensor-addressing.constant",
                                  "The operands of a tensor layout or view type must be constants", kAddressingSpec,
                                  RuleTier::SpecOnly};
constexpr Rule kAddressingResultType{
    "spirv.tensor-addressing.result-type",
    "A tensor layout or view instruction must return the layout or view that its opcode requires", kAddressingSpec};
constexpr Rule kAddressingOperandType{
    "spirv.tensor-addressing.operand-type",
    "A tensor layout or view instruction must take a value of its result type, and 32-bit integers", kAddressingSpec};
constexpr Rule kCount{"spirv.tensor-addressing.count",
                      "A tensor layout or view instruction must have one operand per dimension, or two for a slice",
                      kAddressingSpec};

constexpr std::uint64_t kMaxDimensions = 5;

/// Returns false after an error.
bool check_parameters(Checker& checker, Inst inst) {
  for (Word i = 0; i < inst.size(); ++i) {
    const bool is_flag = i == 1 && inst.op() == Op::TypeTensorViewNV;
    if (!expect(checker, kAddressingType, inst, inst[i], is_flag ? bools : int32) ||
        !expect(checker, kConstantParameter, inst, inst[i], anything.constant()))
      return false;
  }
  const std::uint64_t dimensions = inst[0].constant().value_or(1);
  return (dimensions >= 1 && dimensions <= kMaxDimensions) ||
         !checker
              .report(kAddressingType, inst[0], "{} is {}, but must be from 1 to {}", inst[0].role(), dimensions,
                      kMaxDimensions)
              .is_error();
}

void check_layout_type(Checker& checker, Inst inst) {
  const std::optional<std::uint64_t> mode = inst[1].constant();
  if (check_parameters(checker, inst) && mode &&
      !find_enumerant(OperandKind::TensorClampMode, static_cast<Word>(*mode)))
    checker.report(kAddressingType, inst[1], "{} is not a valid Tensor Clamp Mode", *mode);
}

void check_view_type(Checker& checker, Inst inst) {
  const std::optional<std::uint64_t> dimensions = inst[0].constant();
  if (!check_parameters(checker, inst) || !dimensions || *dimensions > kMaxDimensions) return;
  if (inst.size() - 2 != *dimensions) {
    checker.report(kAddressingType, inst, "the view has {}, but its permutation lists {}",
                   Counted{*dimensions, "dimension"}, inst.size() - 2);
    return;
  }
  Word seen = 0;
  for (const Operand operand : inst.operands(2)) {
    const std::optional<std::uint64_t> dimension = operand.constant();
    if (!dimension) continue;
    if (*dimension >= *dimensions || (seen >> *dimension & 1) != 0)
      checker.report(kAddressingType, operand, "the permutation must list each of 0 to {} once, but has {} here",
                     *dimensions - 1, *dimension);
    else
      seen |= Word{1} << *dimension;
  }
}

void check_values_per_dimension(Checker& checker, Inst inst) {
  const Operands values = inst.operands(1);
  const std::optional<std::uint64_t> dimensions = inst.type().declaration()[0].constant();
  const Word each = inst.op() == Op::TensorLayoutSliceNV ? 2 : 1;
  if (dimensions && values.size() != *dimensions * each)
    checker.report(kCount, inst, "{} has {}, but needs {} for each of {}", inst, Counted{values.size(), "value"}, each,
                   Counted{*dimensions, "dimension"});
  for (const Operand value : values) expect(checker, kAddressingOperandType, inst, value, int32);
}

constexpr TypePattern kLayout = declared_by(Op::TypeTensorLayoutNV);
constexpr TypePattern kView = declared_by(Op::TypeTensorViewNV);

constexpr Signature kAddressingSignatures[] = {
    {{Op::CreateTensorLayoutNV, Op::TensorLayoutSetClampValueNV}, kLayout, {same_as_result, int32}},
    {{Op::TensorLayoutSetBlockSizeNV, Op::TensorLayoutSetDimensionNV, Op::TensorLayoutSetStrideNV,
      Op::TensorLayoutSliceNV},
     kLayout,
     {same_as_result},
     check_values_per_dimension},
    {{Op::CreateTensorViewNV, Op::TensorViewSetClipNV}, kView, {same_as_result, int32, int32, int32, int32}},
    {{Op::TensorViewSetDimensionNV, Op::TensorViewSetStrideNV}, kView, {same_as_result}, check_values_per_dimension},
};

constexpr InstructionCheck kAddressingChecks[] = {
    {{Op::TypeTensorLayoutNV}, check_layout_type},
    {{Op::TypeTensorViewNV}, check_view_type},
};

}  // namespace

extern constexpr Topic kTensorAddressingTopic{
    .rules = {&kAddressingType, &kConstantParameter, &kAddressingResultType, &kAddressingOperandType, &kCount},
    .signatures = kAddressingSignatures,
    .signature_rules = {&kAddressingResultType, &kAddressingOperandType},
    .instructions = kAddressingChecks,
};

}  // namespace irvet::spirv
