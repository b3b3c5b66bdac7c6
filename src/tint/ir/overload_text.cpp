// Signatures as text, for messages.
#include <algorithm>

#include "base/format.h"
#include "tint/ir/describe.h"
#include "tint/ir/overloads.h"

namespace irvet::tint {
namespace {

template <typename Enum>
std::vector<std::string_view> names_in(SetOf<Enum> set, Enum last) {
  std::vector<std::string_view> names;
  for (std::uint32_t i = 0; i <= index_of(last); ++i)
    if (const auto member = static_cast<Enum>(i); set.has(member)) names.push_back(describe(member));
  return names;
}

template <typename Enum>
std::string alternatives(SetOf<Enum> set, Enum last) {
  std::string text;
  for (const std::string_view name : names_in(set, last)) text.append(text.empty() ? "" : "|").append(name);
  return text;
}

constexpr std::string_view letter_of(TypeVariable variable) { return variable == TypeVariable::T ? "T" : "U"; }

}  // namespace

std::string Match::describe_scalar(const Pattern& pattern) const {
  if (pattern.variable == TypeVariable::None) return alternatives(pattern.scalars, Kind::F32);
  const Kind bound = scalars_[index_of(pattern.variable)];
  return std::string(bound == Kind::None ? letter_of(pattern.variable) : tint::describe(bound));
}

std::string Match::describe_size(Size size) const {
  if (size == Size::Any) return {};
  return size_of(size) != 0 ? std::to_string(size_of(size)) : std::string(1, "NCR"[index_of(size) - index_of(Size::N)]);
}

std::string Match::describe(const Pattern& pattern) const {
  const std::string scalar = describe_scalar(pattern);
  const std::string columns = describe_size(pattern.columns);
  const std::string rows = describe_size(pattern.rows);
  const std::string accesses = alternatives(pattern.accesses, Access::ReadWrite);
  const auto pointer = [&](const std::string& stored) {
    return formatv("ptr<{}, {}, {}>", alternatives(pattern.spaces, AddressSpace::Out), stored, accesses);
  };
  const auto texture = [&] {
    return formatv("{}{}", pattern.kind, pattern.dimension == Dimension::None ? "" : tint::describe(pattern.dimension));
  };
  const auto result_struct = [&](std::string_view function) {
    return formatv("__{}_result_{}{}", function, columns.empty() || columns == "1" ? "" : "vec" + columns + "_",
                   scalar);
  };
  const auto template_type = [&] {
    return template_type_ == Type::None ? "X" : tint::describe(TypeName{module_, template_type_});
  };
  switch (pattern.form) {
    case Form::ScalarOrVector:
    case Form::Vector: return columns == "1" ? scalar : formatv("vec{}<{}>", columns, scalar);
    case Form::Matrix: return formatv("mat{}x{}<{}>", columns, rows, scalar);
    case Form::SubgroupMatrix: {
      const Kind kind = pattern.kind == Kind::None ? matrix_kind_ : pattern.kind;
      return formatv("{}<{}, {}, {}>", kind == Kind::None ? "subgroup_matrix_KIND" : tint::describe(kind), scalar,
                     columns, rows);
    }
    case Form::Texture: return scalar.empty() ? texture() : formatv("{}<{}>", texture(), scalar);
    case Form::StorageTexture: return formatv("{}<a format of {}, {}>", texture(), scalar, accesses);
    case Form::AtomicPointer: return pointer("atomic<" + scalar + ">");
    case Form::RuntimeArrayPointer: return pointer("array<X>");
    case Form::ArrayPointer: return pointer("an array of scalars or vectors of " + scalar);
    case Form::BufferPointer: return pointer("buffer");
    case Form::FrexpResult: return result_struct("frexp");
    case Form::ModfResult: return result_struct("modf");
    case Form::ExchangeResult: return result_struct("atomic_compare_exchange");
    case Form::Resource: return "a sampler or sampled texture X";
    case Form::Majorness: return "row_major|col_major";
    case Form::AnyType:
    case Form::TemplateType: return template_type();
    case Form::BufferView:
      if (pointer_ == Type::None) return "the same kind of pointer to X";
      return formatv("ptr<{}, {}, {}>", module_[pointer_].space, template_type(), module_[pointer_].access);
    default: return std::string(tint::describe(pattern.kind));
  }
}

std::string Match::describe_signature(std::string_view name) const {
  std::array<SetOf<Kind>, 3> choices{};
  const auto list = [&](std::span<const Pattern> patterns) {
    std::string text;
    for (const Pattern& pattern : patterns) {
      choices[index_of(pattern.variable)] = pattern.scalars;
      text += formatv("{}{}{}{}{}{}", pattern.is_optional ? "[" : "", text.empty() ? "" : ", ", pattern.label,
                      pattern.label == Label::None ? "" : ": ", describe(pattern), pattern.is_optional ? "]" : "");
    }
    return text;
  };
  const std::string templates = list(overload_.templates.all());
  std::string text = formatv("{}{}({}) -> {}", name, templates.empty() ? "" : "<" + templates + ">",
                             list(overload_.parameters.all()), describe(overload_.result));
  for (const TypeVariable variable : {TypeVariable::T, TypeVariable::U})
    if (const auto names = names_in(choices[index_of(variable)], Kind::F32); !names.empty())
      text += formatv("; {} is {}", letter_of(variable), join_list(names, "or"));
  return text;
}

std::vector<std::string> Match::describe_signatures(std::string_view name) const {
  const std::span<const Pattern> parameters = overload_.parameters.all();
  std::vector<std::string> lines;
  if (std::any_of(parameters.begin(), parameters.end(), [](const Pattern& pattern) {
        return pattern.form == Form::ScalarOrVector && pattern.columns == Size::N;
      })) {
    Match of_scalars = *this;
    of_scalars.sizes_[index_of(Size::N)] = 1;
    lines.push_back(of_scalars.describe_signature(name));
  }
  lines.push_back(describe_signature(name));
  return lines;
}

}  // namespace irvet::tint
