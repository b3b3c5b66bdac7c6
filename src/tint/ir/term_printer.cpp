#include "tint/ir/term_printer.h"

#include <bit>
#include <charconv>
#include <utility>

#include "base/format.h"
#include "tint/ir/describe.h"

namespace irvet::tint {
namespace {

/// Twenty decimals without their trailing zeros, as Tint prints it, unless that is too long or loses the value.
std::string spell_float(float number) {
  constexpr std::size_t kTooLong = 45;
  std::string digits = formatv("{:.20f}", double{number});
  while (digits.ends_with('0') && !digits.ends_with(".0")) digits.pop_back();
  float read_back = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), read_back);
  return read_back == number && digits.size() < kTooLong ? digits : formatv("{:.9g}", double{number});
}

template <typename Term>
std::string describe_term(const Module& module, Term term) {
  TermPrinter printer(module, Brief::kMaxBytes + 1);
  printer.print(term);
  return describe(Brief{printer.take()});
}

}  // namespace

std::string describe(TypeName name) { return describe_term(name.module, name.type); }
std::string describe(ValueName name) { return describe_term(name.module, name.value); }

void TermPrinter::print(Type type) {
  if (out_.size() >= max_bytes_) return;
  const TypeData& data = module_[type];
  if (data.is_named()) return print(module_.spelling(module_.types.declaration(type).name));
  if (data.packed) print("__packed_");
  print(describe(data.kind));
  if (data.kind >= Kind::SampledTexture) print(describe(data.dimension));
  switch (data.kind) {
    case Kind::Vector: return print(data.count, "<", data.element, ">");
    case Kind::Matrix: return print(data.count, "x", data.rows, "<", module_[data.element].element, ">");
    case Kind::Array:
    case Kind::BindingArray:
      print("<", data.element, data.extent == Extent::Runtime ? "" : ", ");
      print_extent(data);
      return print(">");
    case Kind::Buffer:
      if (data.extent == Extent::Runtime) return;
      print("<");
      print_extent(data);
      return print(">");
    case Kind::Pointer:
    case Kind::Reference:
    case Kind::SwizzleView:
      print("<", describe(data.space), ", ", data.element, ", ", describe(data.access));
      if (data.kind == Kind::SwizzleView) print(", ", data.count, ", ", data.rows);
      return print(">");
    case Kind::LeftMatrix:
    case Kind::RightMatrix:
    case Kind::ResultMatrix: return print("<", data.element, ", ", data.count, ", ", data.rows, ">");
    case Kind::TexelBuffer:
    case Kind::StorageTexture:
      return print("<", kTexelFormatNames[data.texel_format], ", ", describe(data.access), ">");
    case Kind::Atomic:
    case Kind::ResourceTable:
    case Kind::InputAttachment:
    case Kind::SampledTexture:
    case Kind::MultisampledTexture: return print("<", data.element, ">");
    default: return;
  }
}

void TermPrinter::print_extent(const TypeData& type) {
  if (type.extent == Extent::Fixed) print(type.count);
  if (type.extent == Extent::Override) print(Value{type.count});
  if (type.extent == Extent::Hidden) print("<value>");
}

void TermPrinter::print(Value value) {
  const ValueData& data = module_[value];
  switch (data.kind) {
    case ValueKind::Marker: return print(words("undef", "unused", "default")[index_of(value)]);
    case ValueKind::Missing: return print("undef");
    case ValueKind::Scalar: return print_scalar(value);
    case ValueKind::String: return print("\"", module_.spelling(data.range), "\"");
    case ValueKind::Composite: return print(data.type, "(", module_.elements_of(value), ")");
    default: print("%"); return print_name(value);
  }
}

void TermPrinter::print(std::span<const Operand> operands) {
  for (const Operand& operand : operands) {
    if (out_.size() >= max_bytes_) return;
    print(&operand == operands.data() ? "" : ", ", operand.value);
  }
}

void TermPrinter::print_name(Value value) { print(module_.spelling(module_[value].range)); }

void TermPrinter::print_scalar(Value value) {
  const Type type = module_[value].type;
  const std::uint64_t bits = module_.bits_of(value);
  if (type == Type::Bool) return print(bits != 0 ? "true" : "false");
  if (is_float(module_[type].kind)) {
    print(spell_float(std::bit_cast<float>(static_cast<std::uint32_t>(bits))));
  } else {
    print(type == Type::U64 ? std::to_string(bits) : std::to_string(module_.integer_of(value)));
  }
  print(kConstantSuffixes[index_of(type)]);
}

void TermPrinter::print_attributes(const Attributes& attributes, Site site, std::string_view lead,
                                   std::string_view separator) {
  const auto attribute = [&](const auto&... parts) { print(std::exchange(lead, separator), "@", parts...); };
  const auto numeric = [&](std::string_view name, std::optional<std::uint32_t> number) {
    if (number) attribute(name, "(", *number, ")");
  };
  const auto binding_point_on = [&](unsigned sites) {
    if (const auto point = attributes.binding_point; point && (site & sites) != 0)
      attribute("binding_point(", point->group, ", ", point->binding, ")");
  };
  constexpr unsigned kInBrackets = kOnParameter | kOnReturn;

  binding_point_on(~(kInBrackets | kOnMember));
  numeric("input_attachment_index", attributes.input_attachment_index);
  if (attributes.invariant) attribute("invariant");
  numeric("location", attributes.location);
  numeric("blend_src", attributes.blend_src);
  numeric("color", attributes.color);
  if (attributes.interpolation) {
    attribute("interpolate(", describe(*attributes.interpolation));
    if (attributes.sampling) print(", ", describe(*attributes.sampling));
    print(")");
  }
  binding_point_on(kInBrackets);
  if (attributes.builtin && (site & kInBrackets) != 0) attribute(describe(*attributes.builtin));
  if (attributes.builtin && (site & kInBrackets) == 0) attribute("builtin(", describe(*attributes.builtin), ")");
  binding_point_on(kOnMember);
  if (attributes.row_major) attribute("row_major");
  numeric("matrix_stride", attributes.matrix_stride);
  numeric("id", attributes.id);
  numeric("offset", attributes.offset);
  numeric("size", attributes.size);
  numeric("align", attributes.align);
}

}  // namespace irvet::tint
