#include "tint/ir/term_printer.h"

#include <bit>
#include <utility>

#include "base/format.h"
#include "base/parse_number.h"
#include "tint/ir/describe.h"

namespace irvet::tint {
namespace {

/// Twenty decimals without their trailing zeros, as Tint prints it, unless that is too long or loses the value.
std::string spell_float(float number) {
  constexpr std::size_t kTooLong = 45;
  std::string digits = formatv("{:.20f}", double{number});
  while (digits.ends_with('0') && !digits.ends_with(".0")) digits.pop_back();
  float read_back = 0;
  parse_chars(digits.data(), digits.data() + digits.size(), read_back);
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
  for (std::optional<Type> next = type; next && out_.size() < max_bytes_;) {
    const Type opened = *next;
    next = print_opening(opened);
    if (next) open_types_.push_back(opened);
  }
  for (; !open_types_.empty(); open_types_.pop_back()) print_closing(module_[open_types_.back()]);
}

/// Prints a type up to its element type and returns that, or prints all of a type that has no element type.
std::optional<Type> TermPrinter::print_opening(Type type) {
  const TypeData& data = module_[type];
  if (data.is_named()) {
    print(module_.spelling(module_.types.declaration(type).name));
    return std::nullopt;
  }
  if (data.packed) print("__packed_");
  print(describe(data.kind));
  if (data.kind >= Kind::SampledTexture) print(describe(data.dimension));
  switch (data.kind) {
    case Kind::Vector: print(data.count, "<"); return data.element;
    case Kind::Matrix: print(data.count, "x", data.rows, "<"); return module_[data.element].element;
    case Kind::Pointer:
    case Kind::Reference:
    case Kind::SwizzleView: print("<", describe(data.space), ", "); return data.element;
    case Kind::Buffer:
      if (data.extent == Extent::Runtime) return std::nullopt;
      print("<");
      print_extent(data);
      print(">");
      return std::nullopt;
    case Kind::TexelBuffer:
    case Kind::StorageTexture:
      print("<", kTexelFormatNames[data.texel_format], ", ", describe(data.access), ">");
      return std::nullopt;
    default:
      if (!is_between(data.kind, Kind::Atomic, Kind::MultisampledTexture)) return std::nullopt;
      print("<");
      return data.element;
  }
}

void TermPrinter::print_closing(const TypeData& type) {
  if (type.is_view()) print(", ", describe(type.access));
  if (type.kind == Kind::SwizzleView || type.is_subgroup_matrix()) print(", ", type.count, ", ", type.rows);
  if ((type.kind == Kind::Array || type.kind == Kind::BindingArray) && type.extent != Extent::Runtime) {
    print(", ");
    print_extent(type);
  }
  print(">");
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
    case ValueKind::Composite: return print_composite(value);
    default: print("%"); return print_name(value);
  }
}

void TermPrinter::print_composite(Value composite) {
  const auto open = [&](Value value) {
    print(module_[value].type, "(");
    open_composites_.push_back(module_[value].range);
  };
  bool is_first = true;
  for (open(composite); !open_composites_.empty();) {
    Range& rest = open_composites_.back();
    if (rest.empty() || out_.size() >= max_bytes_) {
      print(")");
      open_composites_.pop_back();
      is_first = false;
      continue;
    }
    if (!is_first) print(", ");
    const Value element = module_.elements[rest.begin++].value;
    is_first = module_[element].kind == ValueKind::Composite;
    is_first ? open(element) : print(element);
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
