// Bit instructions.
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kBitwiseSpec = "SPIR-V 3.3.14";
constexpr Rule kBitwiseResultType{"spirv.bitwise.result-type",
                                  "The result of a bit instruction must be an integer scalar or vector", kBitwiseSpec};
constexpr Rule kBitwiseOperandType{
    "spirv.bitwise.operand-type",
    "The operands of a bit instruction must be integers of the size that its result requires", kBitwiseSpec};
constexpr Rule kBaseWidth{
    "spirv.bitwise.base-width",
    "In Vulkan without maintenance9, bit field, count and reverse instructions must operate on 32-bit integers",
    "Vulkan, SPIR-V Environment", RuleTier::Reference, "VUID-RuntimeSpirv-None-10824"};

void check_base_width(Checker& checker, Inst inst) {
  const Type& base = inst[0].type();
  if (base.width != 32 && checker.vulkan() && !checker.options().allow_vulkan_32_bit_bitwise)
    checker
        .report(kBaseWidth, inst[0], "{} is {}, but in Vulkan must be a 32-bit integer scalar or vector",
                inst[0].role(), base)
        .help("if the device has the maintenance9 feature, pass --allow-vulkan-32-bit-bitwise");
}

constexpr TypePattern kBitwiseInts = ints.or_vector();
constexpr TypePattern kSameCount = kBitwiseInts.with_count_of(result);
constexpr TypePattern kSameSize = kSameCount.with_width_of(result);

constexpr Signature kBitwiseSignatures[] = {
    {{Op::ShiftRightLogical, Op::ShiftRightArithmetic, Op::ShiftLeftLogical}, kBitwiseInts, {kSameSize, kSameCount}},
    {{Op::BitwiseOr, Op::BitwiseXor, Op::BitwiseAnd, Op::Not}, kBitwiseInts, {kSameSize, kSameSize}},
    {{Op::BitFieldInsert}, kBitwiseInts, {same_as_result, same_as_result, ints, ints}, check_base_width},
    {{Op::BitFieldSExtract, Op::BitFieldUExtract, Op::BitReverse},
     kBitwiseInts,
     {same_as_result, ints, ints},
     check_base_width},
    {{Op::BitCount}, kBitwiseInts, {kSameCount}, check_base_width},
};

}  // namespace

extern constexpr Topic kBitwiseTopic{
    .rules = {&kBitwiseResultType, &kBitwiseOperandType, &kBaseWidth},
    .looks_at_forms = true,
    .signatures = kBitwiseSignatures,
    .signature_rules = {&kBitwiseResultType, &kBitwiseOperandType},
};

}  // namespace irvet::spirv
