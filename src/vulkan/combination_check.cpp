// Cooperative matrices and vectors against the combinations of types and sizes that a device lists.
#include <algorithm>
#include <set>

#include "spirv/rules/ml/cooperative_matrix.h"
#include "vulkan/device_check.h"
#include "vulkan/needs/usage.h"

namespace irvet::vulkan {
namespace {

using Field = Combination::Field;
using List = Combination::List;

/// The VUIDs of a KHR matrix depend on the device's features.
constexpr NeedKind kMatrixTypeVuids[] = {{"VUID-RuntimeSpirv-OpTypeCooperativeMatrixKHR-10163"},
                                         {"VUID-RuntimeSpirv-cooperativeMatrixFlexibleDimensions-10165"},
                                         {"VUID-RuntimeSpirv-cooperativeMatrixProperties2-13382"}};
constexpr NeedKind kMatrixProductVuids[] = {{"VUID-RuntimeSpirv-OpCooperativeMatrixMulAddKHR-10060"},
                                            {"VUID-RuntimeSpirv-cooperativeMatrixFlexibleDimensions-10166"},
                                            {"VUID-RuntimeSpirv-cooperativeMatrixProperties2-13383"}};
constexpr NeedKind kNvType{"VUID-RuntimeSpirv-OpTypeCooperativeMatrixNV-06316"};
constexpr NeedKind kNvProduct{"VUID-RuntimeSpirv-OpTypeCooperativeMatrixMulAddNV-10059"};
constexpr NeedKind kSubArraySource{"VUID-RuntimeSpirv-NSize-12352"};
constexpr NeedKind kSubArrayResult{"VUID-RuntimeSpirv-KSize-12353"};
constexpr NeedKind kVectorType{"VUID-RuntimeSpirv-OpTypeCooperativeVector-10095"};
constexpr NeedKind kVectorProduct{"VUID-RuntimeSpirv-OpCooperativeVectorMatrixMulNV-10089"};

constexpr Rule kCombination = device_rule<kMatrixTypeVuids, kMatrixProductVuids, kNvType, kNvProduct, kSubArraySource,
                                          kSubArrayResult, kVectorType, kVectorProduct>(
    "spirv.device.combination", "Cooperative matrices and vectors must have types and sizes that the device lists");
constexpr Rule kUnlistedCombinations{"spirv.device.combinations-unknown",
                                     "Cooperative types are not checked on a device that lists no combinations",
                                     kRuntimeSection, RuleTier::Notice};

constexpr std::int64_t kAnyValue = -2;  // -1 is a type that irvet or Vulkan does not know

/// The combinations that would do. A field accepts either of two values, for integers of unknown signedness.
struct Pattern {
  Pattern() { fields.fill({kAnyValue, kAnyValue}); }
  Pattern& with(Field field, std::int64_t value, std::int64_t other = -1) {
    fields[field] = {value, other == -1 ? value : other};
    return *this;
  }
  Pattern& with(Field field, Operand constant) {
    const std::optional<std::uint64_t> value = constant.default_value();
    return value ? with(field, static_cast<Word>(*value)) : *this;
  }
  auto operator<=>(const Pattern&) const = default;

  bool matches(const Combination& combination) const {
    const bool has_granularities = is_one_of(combination.list, List::FlexibleMatrix, List::Matrix2);
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const auto [value, other] = fields[i];
      const std::int64_t listed = combination.fields[i];
      if (value == kAnyValue || value == listed || other == listed || (i == Field::Invocations && listed == 0))
        continue;
      if (!has_granularities || i > Field::K || listed <= 0 || value % listed != 0) return false;
    }
    return true;
  }

  std::array<std::pair<std::int64_t, std::int64_t>, Field::kFieldCount> fields;
};

constexpr std::pair<FPEncoding, std::string_view> kEncodedComponents[] = {
    {FPEncoding::BFloat16KHR, "VK_COMPONENT_TYPE_BFLOAT16_KHR"},
    {FPEncoding::Float8E4M3EXT, "VK_COMPONENT_TYPE_FLOAT8_E4M3_EXT"},
    {FPEncoding::Float8E5M2EXT, "VK_COMPONENT_TYPE_FLOAT8_E5M2_EXT"},
    {FPEncoding::Float6E2M3EXT, "VK_COMPONENT_TYPE_FLOAT6_E2M3_EXT"},
    {FPEncoding::Float6E3M2EXT, "VK_COMPONENT_TYPE_FLOAT6_E3M2_EXT"},
    {FPEncoding::Float4E2M1EXT, "VK_COMPONENT_TYPE_FLOAT4_E2M1_EXT"},
    {FPEncoding::Float8UnsignedE8M0EXT, "VK_COMPONENT_TYPE_FLOAT8_UNSIGNED_E8M0_EXT"},
    {FPEncoding::MXInt8EXT, "VK_COMPONENT_TYPE_MXINT8_EXT"},
};

/// The VkComponentTypeKHR of a matrix or vector.
std::int64_t component_of(const Type& type, bool is_signed) {
  const Type& scalar = type.scalar();
  std::string name = formatv("VK_COMPONENT_TYPE_{}{}_KHR",
                             scalar.is(TypeKind::Float) ? "FLOAT"
                             : is_signed                ? "SINT"
                                                        : "UINT",
                             scalar.width);
  if (scalar.contains(Contains::EncodedFloat))
    for (const auto& [encoding, encoded_name] : kEncodedComponents)
      if (scalar.declaration()[1].as<FPEncoding>() == encoding) name = encoded_name;
  const Constant* constant = find_constant(name);
  return constant ? constant->value : -1;
}

class CombinationCheck {
 public:
  CombinationCheck(Checker& checker, EntryPoints entries) : checker_(checker) {
    if (const auto size = entries.size() == 1 ? workgroup_size_of(checker, *entries[0]) : std::nullopt)
      invocations_ = static_cast<Word>(size->invocations());
  }

  void check(Inst inst) {
    switch (inst.op()) {
      case Op::TypeCooperativeMatrixKHR:
      case Op::TypeCooperativeMatrixNV: return check_matrix_type(inst);
      case Op::CooperativeMatrixMulAddKHR:
      case Op::CooperativeMatrixMulAddNV: return check_matrix_product(inst);
      case Op::ExtractSubArrayQCOM:
        require(inst, List::Matrix, {&kSubArraySource, 1},
                {Pattern().with(Field::N, static_cast<Word>(inst[0].type().count))});
        return require(inst, List::Matrix, {&kSubArrayResult, 1},
                       {Pattern().with(Field::K, static_cast<Word>(inst.type().count))});
      case Op::TypeVectorIdEXT: return check_vector_type(inst);
      case Op::CooperativeVectorMatrixMulNV:
      case Op::CooperativeVectorMatrixMulAddNV: return check_vector_product(inst);
      default: return;
    }
  }

 private:
  Pattern with_scope(Operand scope) const {
    return Pattern()
        .with(Field::Scope, scope)
        .with(Field::Invocations, is_scope(scope, Scope::Workgroup) ? invocations_ : kAnyValue);
  }

  void check_matrix_type(Inst inst) {
    const Type& type = inst.result().as_type();
    const MatrixShape shape(type);
    const auto use = shape.known_use();
    std::vector<Pattern> patterns;
    const auto add = [&](CooperativeMatrixUse as, Field component, Field rows, Field columns) {
      if (!use || use == as)
        patterns.push_back(with_scope(shape.scope)
                               .with(rows, shape.rows)
                               .with(columns, shape.columns)
                               .with(component, component_of(type, true), component_of(type, false)));
    };
    add(CooperativeMatrixUse::MatrixAKHR, Field::A, Field::M, Field::K);
    add(CooperativeMatrixUse::MatrixBKHR, Field::B, Field::K, Field::N);
    add(CooperativeMatrixUse::MatrixAccumulatorKHR, Field::C, Field::M, Field::N);
    add(CooperativeMatrixUse::MatrixAccumulatorKHR, Field::Result, Field::M, Field::N);
    if (inst.op() == Op::TypeCooperativeMatrixNV) return require(inst, List::MatrixNv, {&kNvType, 1}, patterns);
    require(inst, List::Matrix, kMatrixTypeVuids, patterns);
  }

  /// NV matrices take their signedness from their types, and KHR matrices from the instruction.
  void check_matrix_product(Inst inst) {
    const bool is_nv = inst.op() == Op::CooperativeMatrixMulAddNV;
    const MatrixShape a(inst[0].type());
    Pattern pattern = with_scope(a.scope).with(Field::M, a.rows).with(Field::K, a.columns);
    pattern.with(Field::N, MatrixShape(inst.type()).columns);
    pattern.with(Field::Saturates,
                 has_flag(inst[3].word(), CooperativeMatrixOperands::SaturatingAccumulationKHR) ? 1 : 0);
    for (Word i = 0; const Field field : {Field::A, Field::B, Field::C, Field::Result}) {
      const Type& type = field == Field::Result ? inst.type() : inst[i].type();
      pattern.with(field, component_of(type, is_nv ? type.is_signed() : (inst[3].word() >> i & 1) != 0));
      ++i;
    }
    if (is_nv) return require(inst, List::MatrixNv, {&kNvProduct, 1}, {pattern});
    require(inst, List::Matrix, kMatrixProductVuids, {pattern});
  }

  void check_vector_type(Inst inst) {
    if (!checker_.has(Capability::CooperativeVectorNV) || checker_.has(Capability::LongVectorEXT)) return;
    const Type& type = inst.result().as_type();
    std::vector<Pattern> patterns;
    for (const Field field : {Field::A, Field::B, Field::C, Field::Bias, Field::Result})
      patterns.push_back(Pattern().with(field, component_of(type, true), component_of(type, false)));
    require(inst, List::Vector, {&kVectorType, 1}, patterns);
  }

  void check_vector_product(Inst inst) {
    const bool has_bias = inst.op() == Op::CooperativeVectorMatrixMulAddNV;
    Pattern pattern = Pattern().with(Field::B, inst[1]).with(Field::C, inst[4]);
    pattern.with(Field::A, component_of(inst[0].type(), true), component_of(inst[0].type(), false));
    pattern.with(Field::Result, component_of(inst.type(), true), component_of(inst.type(), false));
    if (has_bias) pattern.with(Field::Bias, inst[7]);
    if (inst[has_bias ? 11 : 8].default_value() == 1U) pattern.with(Field::Transposes, 1);
    require(inst, List::Vector, {&kVectorProduct, 1}, {pattern});
  }

  static bool is_available(List list, List wanted, const Device& device) {
    if (wanted != List::Matrix || list == wanted) return list == wanted;
    return (list == List::FlexibleMatrix && device.has(Fact::cooperativeMatrixFlexibleDimensions)) ||
           (list == List::Matrix2 && device.has(Fact::cooperativeMatrixProperties2));
  }

  void require(Inst inst, List list, std::span<const NeedKind> vuids, const std::vector<Pattern>& any_of) {
    if (!seen_.insert(any_of).second) return;
    for (const auto& device : checker_.sink().options().devices) {
      const bool has_feature = device->has(list == List::Vector     ? Fact::cooperativeVector
                                           : list == List::MatrixNv ? Fact::cooperativeMatrix_NV
                                                                    : Fact::cooperativeMatrix_KHR);
      if (!has_feature) continue;  // the capability is reported
      bool has_list = false;
      const bool is_listed = std::ranges::any_of(device->combinations, [&](const Combination& combination) {
        if (!is_available(combination.list, list, *device)) return false;
        has_list = true;
        return std::ranges::any_of(any_of, [&](const Pattern& pattern) { return pattern.matches(combination); });
      });
      if (!is_listed) has_list ? report_unsupported(inst, vuids, *device) : report_unknown(inst, *device);
    }
  }

  void report_unsupported(Inst inst, std::span<const NeedKind> vuids, const Device& device) {
    const std::size_t index = device.has(Fact::cooperativeMatrixProperties2)          ? 2
                              : device.has(Fact::cooperativeMatrixFlexibleDimensions) ? 1
                                                                                      : 0;
    const Type& declared = inst.result().as_type();
    checker_.sink()
        .report({kCombination, vuids[std::min(index, vuids.size() - 1)].vuid}, inst,
                "{} has a combination of types and sizes that is not supported on {}",
                declared ? describe(declared) : describe(inst), device.name)
        .on_device(device.name, "cooperative types");
  }

  void report_unknown(Inst inst, const Device& device) {
    if (!warned_.insert(&device).second) return;
    checker_.sink()
        .report(kUnlistedCombinations, inst,
                "cooperative types and sizes are not checked, as no combinations are listed for {}", device.name)
        .on_device(device.name, "");
  }

  Checker& checker_;
  std::int64_t invocations_ = kAnyValue;
  std::set<std::vector<Pattern>> seen_;
  std::set<const Device*> warned_;
};

}  // namespace

void check_combinations(Checker& checker, EntryPoints entries) {
  if (!checker.has(Capability::CooperativeMatrixKHR, Capability::CooperativeMatrixNV, Capability::CooperativeVectorNV))
    return;
  CombinationCheck check(checker, entries);
  for (Inst inst = checker.module.first_inst(); inst; inst = inst.next())
    if (!inst.is_faulty()) check.check(inst);
}

extern constexpr RuleList kCombinationRules{&kCombination, &kUnlistedCombinations};

}  // namespace irvet::vulkan
