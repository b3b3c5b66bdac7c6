#include "spirv/specialize/given_values.h"

#include <algorithm>
#include <cmath>

#include "spirv/module/constant_values.h"
#include "spirv/specialize/scalar_ops.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kSpecializationChapter = "Vulkan, Specialization Constants";
constexpr Rule kValueSize{"spirv.specialization.size", "The data for a specialisation constant must have its size",
                          kSpecializationChapter, RuleTier::Reference,
                          "VUID-VkSpecializationMapEntry-constantID-00776"};
constexpr Rule kValueRange{"spirv.specialization.value",
                           "The value for a specialisation constant should be representable in its type",
                           kSpecializationChapter, RuleTier::Notice};

/// Any value but raw bytes.
struct GivenNumber {
  double real = 0;
  std::uint64_t bits = 0;  ///< its integer part, in two's complement
  bool is_integer = true;  ///< `bits` is exact
};

GivenNumber number_of(const SpecValue& given) {
  if (const auto* value = std::get_if<std::int64_t>(&given.value))
    return {static_cast<double>(*value), static_cast<std::uint64_t>(*value)};
  if (const auto* value = std::get_if<std::uint64_t>(&given.value)) return {static_cast<double>(*value), *value};
  if (const auto* value = std::get_if<bool>(&given.value)) return {*value ? 1.0 : 0.0, *value ? 1U : 0U};
  const double real = std::get<double>(given.value);
  if (std::isnan(real) || real < -0x1p63 || real >= 0x1p64) return {real, 0, false};
  return {real,
          real < 0 ? static_cast<std::uint64_t>(static_cast<std::int64_t>(real)) : static_cast<std::uint64_t>(real),
          std::trunc(real) == real};
}

std::optional<std::uint64_t> convert_to_float(GivenNumber number, Inst constant, Sink& sink) {
  const NumberType type = number_type_of(constant.type());
  const std::optional<std::uint64_t> bits = float_bits(number.real, type);
  if (std::isfinite(number.real) && bits && !std::isfinite(float_value(*bits, type).value_or(0)))
    sink.report(kValueRange, constant, "{} is given {}, which overflows {}", constant.result(), number.real,
                constant.type());
  return bits;
}

std::uint64_t convert_to_integer(GivenNumber number, Inst constant, Sink& sink) {
  const Type& type = constant.type();
  const std::uint64_t bits = truncate(number.bits, type.width);
  const std::int64_t extended = sign_extend(bits, type.width);
  const bool is_negative = type.is_signed() && extended < 0;
  const bool is_exact = number.is_integer && is_negative == (number.real < 0) &&
                        (is_negative ? static_cast<std::uint64_t>(extended) : bits) == number.bits;
  if (!is_exact)
    sink.report(kValueRange, constant, "{} is given {}, which becomes {} in its type {}", constant.result(),
                number.real, is_negative ? std::to_string(extended) : std::to_string(bits), type);
  return bits;
}

std::optional<std::uint64_t> read_bytes(const SpecValue::Bytes& bytes, Inst constant, Sink& sink) {
  const Type& type = constant.type();
  const bool is_bool = type.is(TypeKind::Bool);
  if (const std::size_t size = is_bool ? 4 : (type.width + 7) / 8; bytes.size() != size) {
    sink.report(kValueSize, constant, "{} is given {}, but its type {} needs {}", constant.result(),
                Counted{bytes.size(), "byte"}, type, size);
    return std::nullopt;
  }
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < bytes.size(); ++i) bits |= std::uint64_t{bytes[i]} << 8 * i;
  return is_bool ? std::uint64_t{bits != 0} : truncate(bits, type.width);
}

}  // namespace

GivenValues::GivenValues(const Module& module, std::span<const SpecValue> values) : module_(module), values_(values) {
  if (values.empty()) return;
  std::set<Word> spec_ids;
  for (const Decorated& decoration : module.decorated)
    if (decoration.kind == Decoration::SpecId) spec_ids.insert(decoration.value());
  for (std::size_t index = 0; index < values.size(); ++index) {
    if (!values[index].name.empty())
      by_name_.emplace(values[index].name, index);
    else if (spec_ids.contains(values[index].id))
      bind(index, values[index].id);
  }
  if (by_name_.empty()) return;
  for (Id id = 1; id < module.source_names.size(); ++id) bind_name(id, module.source_names[id]);
  for (Inst inst = module.first_inst(); inst && inst.op() != Op::Function; inst = inst.next())
    if (inst.op() == Op::Name) bind_name(inst[0].id(), inst[1].string());
}

void GivenValues::bind(std::size_t index, Word spec_id) {
  used_.insert(index);
  by_spec_id_[spec_id] = std::max(by_spec_id_[spec_id], index);
}

/// A name stands for its constant's SpecId, so it also sets any other constant with that SpecId.
void GivenValues::bind_name(Id constant, std::string_view name) {
  const Decorated* spec_id = module_.decorations(constant).find(Decoration::SpecId);
  if (!spec_id) return;
  for (auto [each, end] = by_name_.equal_range(name); each != end; ++each) bind(each->second, spec_id->value());
}

std::optional<std::uint64_t> GivenValues::bits_for(Inst constant, Sink& sink) const {
  const Decorated* spec_id = module_.decorations(constant.id()).find(Decoration::SpecId);
  const auto found = spec_id ? by_spec_id_.find(spec_id->value()) : by_spec_id_.end();
  const Type& type = constant.type();
  if (found == by_spec_id_.end() || !type.is_scalar()) return std::nullopt;
  const SpecValue& given = values_[found->second];
  const auto* bytes = std::get_if<SpecValue::Bytes>(&given.value);
  if (type.width > 64 || (!bytes && type.is(TypeKind::Float) && !float_bits(0, number_type_of(type)))) {
    sink.report(kValueRange, constant, "{} keeps its default, because irvet cannot convert a value to {}",
                constant.result(), type);
    return std::nullopt;
  }
  if (bytes) return read_bytes(*bytes, constant, sink);
  const GivenNumber number = number_of(given);
  if (type.is(TypeKind::Bool)) return number.real != 0;
  return type.is(TypeKind::Float) ? convert_to_float(number, constant, sink)
                                  : convert_to_integer(number, constant, sink);
}

extern constexpr RuleList kGivenValueRules{&kValueSize, &kValueRange};

}  // namespace irvet::spirv
