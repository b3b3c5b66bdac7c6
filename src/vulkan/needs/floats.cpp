// Float controls: the modes for each width, their independence, and fast-math flags.
#include "vulkan/needs/collector.h"

namespace irvet::vulkan {
namespace {

struct FloatModeRow {
  ExecutionMode mode;
  NeedKind need[3];  ///< by width_index
};

/// Two modes that exclude each other for one width.
struct IndependenceRow {
  ExecutionMode modes[2];
  NeedKind need[2];  ///< if 16 and 64 bits differ, and if only 32 bits differs
};

constexpr std::string_view kFor16 = "{} for 16-bit floats", kFor32 = "{} for 32-bit floats",
                           kFor64 = "{} for 64-bit floats";
constexpr std::int32_t kOnly32Bits = 1, kAllWidths = 2;

// clang-format off
constexpr FloatModeRow kFloatModeRows[] = {
    {ExecutionMode::SignedZeroInfNanPreserve,
     {{"VUID-RuntimeSpirv-shaderSignedZeroInfNanPreserveFloat16-06293", kFor16, {Fact::shaderSignedZeroInfNanPreserveFloat16}},
      {"VUID-RuntimeSpirv-shaderSignedZeroInfNanPreserveFloat32-06294", kFor32, {Fact::shaderSignedZeroInfNanPreserveFloat32}},
      {"VUID-RuntimeSpirv-shaderSignedZeroInfNanPreserveFloat64-06295", kFor64, {Fact::shaderSignedZeroInfNanPreserveFloat64}}}},
    {ExecutionMode::DenormPreserve,
     {{"VUID-RuntimeSpirv-shaderDenormPreserveFloat16-06296", kFor16, {Fact::shaderDenormPreserveFloat16}},
      {"VUID-RuntimeSpirv-shaderDenormPreserveFloat32-06297", kFor32, {Fact::shaderDenormPreserveFloat32}},
      {"VUID-RuntimeSpirv-shaderDenormPreserveFloat64-06298", kFor64, {Fact::shaderDenormPreserveFloat64}}}},
    {ExecutionMode::DenormFlushToZero,
     {{"VUID-RuntimeSpirv-shaderDenormFlushToZeroFloat16-06299", kFor16, {Fact::shaderDenormFlushToZeroFloat16}},
      {"VUID-RuntimeSpirv-shaderDenormFlushToZeroFloat32-06300", kFor32, {Fact::shaderDenormFlushToZeroFloat32}},
      {"VUID-RuntimeSpirv-shaderDenormFlushToZeroFloat64-06301", kFor64, {Fact::shaderDenormFlushToZeroFloat64}}}},
    {ExecutionMode::RoundingModeRTE,
     {{"VUID-RuntimeSpirv-shaderRoundingModeRTEFloat16-06302", kFor16, {Fact::shaderRoundingModeRTEFloat16}},
      {"VUID-RuntimeSpirv-shaderRoundingModeRTEFloat32-06303", kFor32, {Fact::shaderRoundingModeRTEFloat32}},
      {"VUID-RuntimeSpirv-shaderRoundingModeRTEFloat64-06304", kFor64, {Fact::shaderRoundingModeRTEFloat64}}}},
    {ExecutionMode::RoundingModeRTZ,
     {{"VUID-RuntimeSpirv-shaderRoundingModeRTZFloat16-06305", kFor16, {Fact::shaderRoundingModeRTZFloat16}},
      {"VUID-RuntimeSpirv-shaderRoundingModeRTZFloat32-06306", kFor32, {Fact::shaderRoundingModeRTZFloat32}},
      {"VUID-RuntimeSpirv-shaderRoundingModeRTZFloat64-06307", kFor64, {Fact::shaderRoundingModeRTZFloat64}}}},
};

constexpr IndependenceRow kIndependenceRows[] = {
    {{ExecutionMode::DenormPreserve, ExecutionMode::DenormFlushToZero},
     {{"VUID-RuntimeSpirv-denormBehaviorIndependence-06289", "using different denormal modes for 16 and 64 bits", {{Fact::denormBehaviorIndependence, kAllWidths}}},
      {"VUID-RuntimeSpirv-denormBehaviorIndependence-06290", "using different denormal modes for different widths", {{Fact::denormBehaviorIndependence, kOnly32Bits}}}}},
    {{ExecutionMode::RoundingModeRTE, ExecutionMode::RoundingModeRTZ},
     {{"VUID-RuntimeSpirv-roundingModeIndependence-06291", "using different rounding modes for 16 and 64 bits", {{Fact::roundingModeIndependence, kAllWidths}}},
      {"VUID-RuntimeSpirv-roundingModeIndependence-06292", "using different rounding modes for different widths", {{Fact::roundingModeIndependence, kOnly32Bits}}}}},
};

constexpr NeedKind kFastMathDefault[] = {
    {"VUID-RuntimeSpirv-shaderSignedZeroInfNanPreserveFloat16-09559", "{} without NSZ, NotInf and NotNaN for 16-bit floats", {Fact::shaderSignedZeroInfNanPreserveFloat16}},
    {"VUID-RuntimeSpirv-shaderSignedZeroInfNanPreserveFloat32-09561", "{} without NSZ, NotInf and NotNaN for 32-bit floats", {Fact::shaderSignedZeroInfNanPreserveFloat32}},
    {"VUID-RuntimeSpirv-shaderSignedZeroInfNanPreserveFloat64-09563", "{} without NSZ, NotInf and NotNaN for 64-bit floats", {Fact::shaderSignedZeroInfNanPreserveFloat64}},
};
constexpr NeedKind kFastMathMode[] = {
    {"VUID-RuntimeSpirv-shaderSignedZeroInfNanPreserveFloat16-09560", "{} without NSZ, NotInf and NotNaN on 16-bit floats", {Fact::shaderSignedZeroInfNanPreserveFloat16}},
    {"VUID-RuntimeSpirv-shaderSignedZeroInfNanPreserveFloat32-09562", "{} without NSZ, NotInf and NotNaN on 32-bit floats", {Fact::shaderSignedZeroInfNanPreserveFloat32}},
    {"VUID-RuntimeSpirv-shaderSignedZeroInfNanPreserveFloat64-09564", "{} without NSZ, NotInf and NotNaN on 64-bit floats", {Fact::shaderSignedZeroInfNanPreserveFloat64}},
};
constexpr NeedKind kFma[] = {
    {"VUID-RuntimeSpirv-shaderFmaFloat16-10977", kFor16, {Fact::shaderFmaFloat16}},
    {"VUID-RuntimeSpirv-shaderFmaFloat32-10978", kFor32, {Fact::shaderFmaFloat32}},
    {"VUID-RuntimeSpirv-shaderFmaFloat64-10979", kFor64, {Fact::shaderFmaFloat64}},
};
// clang-format on

constexpr Rule kFloatRule = device_rule<kFloatModeRows, kIndependenceRows, kFastMathDefault, kFastMathMode, kFma>(
    "spirv.device.float-controls",
    "The device must support each float control, and OpFmaKHR, for the widths that use it");

/// Fast is the older spelling of all flags.
bool preserves_special_values(std::uint64_t flags) {
  const auto has = [&](FPFastMathMode flag) { return has_flag(static_cast<Word>(flags), flag); };
  return !has(FPFastMathMode::Fast) &&
         !(has(FPFastMathMode::NSZ) && has(FPFastMathMode::NotInf) && has(FPFastMathMode::NotNaN));
}

void add_for_width(NeedCollector& needs, const NeedKind (&kinds)[3], const Type& type, Place place) {
  if (const auto index = width_index(type.width); index && type.scalar().is(TypeKind::Float))
    needs.add(kFloatRule, kinds[*index], place);
}

void add_independence(NeedCollector& needs, const EntryPoint& entry, const IndependenceRow& row) {
  std::array<Inst, 3> by_width;
  for (const Inst mode : entry.modes())
    if (const auto index = width_index(mode[2].word());
        index && is_one_of(mode[1].as<ExecutionMode>(), row.modes[0], row.modes[1]))
      by_width[*index] = mode;
  const auto add_if_different = [&](const NeedKind& kind, Inst a, Inst b) {
    if (a && b && a[1].word() != b[1].word()) needs.add({&kFloatRule, &kind, kind.any_of, b, a});
  };
  add_if_different(row.need[1], by_width[0], by_width[1]);
  add_if_different(row.need[1], by_width[1], by_width[2]);
  add_if_different(row.need[1], by_width[0], by_width[2]);
  add_if_different(row.need[0], by_width[0], by_width[2]);
}

void add_float_modes(NeedCollector& needs, const EntryPoint& entry) {
  for (const Inst mode : entry.modes()) {
    const auto kind = mode[1].as<ExecutionMode>();
    for (const FloatModeRow& row : kFloatModeRows)
      if (const auto index = width_index(mode[2].word()); row.mode == kind && index)
        needs.add(kFloatRule, row.need[*index], mode);
    if (kind != ExecutionMode::FPFastMathDefault) continue;
    if (const auto flags = mode[3].default_value(); flags && preserves_special_values(*flags))
      add_for_width(needs, kFastMathDefault, mode[2].as_type(), mode);
  }
  for (const IndependenceRow& row : kIndependenceRows) add_independence(needs, entry, row);
}

void add_fast_math_decorations(NeedCollector& needs) {
  const Module& module = needs.module();
  if (!module.uses_enumerant(Decoration::FPFastMathMode)) return;
  for (const Id id : module.decorated_ids) {
    const Decorated* decoration = module.decorations(id).find(Decoration::FPFastMathMode);
    if (!decoration || !preserves_special_values(decoration->value())) continue;
    const Inst inst = module.def(id);
    add_for_width(needs, kFastMathMode, inst.type(), inst);
    for (const Operand operand : inst.operands())
      if (is_id_use(operand.kind())) add_for_width(needs, kFastMathMode, operand.type(), inst);
  }
}

constexpr InstructionNeeds kFloatInstructions[] = {
    {{Op::FmaKHR}, [](NeedCollector& needs, Inst inst) { add_for_width(needs, kFma, inst.type(), inst); }}};

}  // namespace

extern constexpr RuleList kFloatRules{&kFloatRule};
extern constexpr NeedTopic kFloatNeeds{
    .whole_module = add_fast_math_decorations, .instructions = kFloatInstructions, .entry_point = add_float_modes};

}  // namespace irvet::vulkan
