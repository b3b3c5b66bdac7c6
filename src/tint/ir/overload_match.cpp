#include <algorithm>

#include "tint/ir/overloads.h"

namespace irvet::tint {
namespace {

Kind channel_of(std::uint8_t texel_format) {
  const std::string_view name = kTexelFormatNames[texel_format];
  if (name.ends_with("uint")) return Kind::U32;
  return name.ends_with("sint") ? Kind::I32 : Kind::F32;
}

bool is_resource(const TypeData& type) {
  return type.kind == Kind::Sampler || type.kind == Kind::ComparisonSampler ||
         is_between(type.kind, Kind::SampledTexture, Kind::DepthMultisampledTexture);
}

/// Binds `variable` if it is still free.
template <typename T>
bool unify(T& variable, T found) {
  if (variable == T{}) variable = found;
  return variable == found;
}

bool takes_count(std::span<const Pattern> parameters, std::size_t count) {
  return count == parameters.size() || (count + 1 == parameters.size() && parameters.back().is_optional);
}

}  // namespace

bool Match::accepts(std::span<const TemplateArgument> templates, std::span<const Operand> operands) {
  const std::span<const Pattern> parameters = overload_.parameters.all();
  const std::span<const Pattern> wanted = overload_.templates.all();
  if (!takes_count(parameters, operands.size()) || templates.size() != wanted.size()) return false;
  for (std::size_t i = 0; i < operands.size(); ++i)
    if (!fits(parameters[i], module_[operands[i].value].type)) return false;
  for (std::size_t i = 0; i < templates.size(); ++i) {
    const bool is_majorness = templates[i].majorness != Majorness::None;
    if (is_majorness != (wanted[i].form == Form::Majorness)) return false;
    if (!is_majorness && !fits(wanted[i], templates[i].type)) return false;
  }
  if (!templates.empty()) template_type_ = templates[0].type;
  return true;
}

int Match::similarity(std::span<const Operand> operands) {
  const std::span<const Pattern> parameters = overload_.parameters.all();
  int score = takes_count(parameters, operands.size()) ? 1 : 0;
  for (std::size_t i = 0; i < std::min(operands.size(), parameters.size()); ++i) {
    const Type type = module_[operands[i].value].type;
    if (fits(parameters[i], type)) score += module_[type].has(kHandle) ? 16 : 2;
  }
  return score;
}

inline bool Match::fits_scalar(const Pattern& pattern, Kind scalar) {
  return pattern.scalars.has(scalar) &&
         (pattern.variable == TypeVariable::None || unify(scalars_[index_of(pattern.variable)], scalar));
}

inline bool Match::fits_size(Size size, std::uint32_t found) {
  return size < Size::N ? index_of(size) == found : unify(sizes_[index_of(size)], found);
}

std::uint32_t Match::size_of(Size size) const { return size < Size::N ? index_of(size) : sizes_[index_of(size)]; }

bool Match::fits(const Pattern& pattern, Type type) {
  const TypeData& found = module_[type];
  switch (pattern.form) {
    case Form::ScalarOrVector:
      return found.is_scalar_or_vector() && fits_scalar(pattern, found.scalar) &&
             fits_size(pattern.columns, found.width());
    case Form::Vector:
      return found.kind == Kind::Vector && fits_scalar(pattern, found.scalar) &&
             fits_size(pattern.columns, found.count);
    case Form::Matrix:
      return found.kind == Kind::Matrix && fits_scalar(pattern, found.scalar) &&
             fits_size(pattern.columns, found.count) && fits_size(pattern.rows, found.rows);
    case Form::SubgroupMatrix:
      return found.is_subgroup_matrix() &&
             (pattern.kind == Kind::None ? unify(matrix_kind_, found.kind) : pattern.kind == found.kind) &&
             fits_scalar(pattern, module_[found.element].kind) && fits_size(pattern.columns, found.count) &&
             fits_size(pattern.rows, found.rows);
    case Form::Exactly: return found.kind == pattern.kind;
    case Form::Texture:
      return found.kind == pattern.kind && found.dimension == pattern.dimension &&
             (found.element == Type::None || fits_scalar(pattern, module_[found.element].kind));
    case Form::StorageTexture:
      is_writable_ = found.access != Access::Read;
      return found.kind == pattern.kind && found.dimension == pattern.dimension && pattern.accesses.has(found.access) &&
             fits_scalar(pattern, channel_of(found.texel_format));
    case Form::FrexpResult:
    case Form::ModfResult:
    case Form::ExchangeResult: return fits_result_struct(pattern, type);
    case Form::AnyType: return true;
    case Form::Resource: return is_resource(found);
    case Form::TemplateType: return type == template_type_;
    case Form::BufferView:
      return found.kind == Kind::Pointer && found.element == template_type_ && found.space == module_[pointer_].space &&
             found.access == module_[pointer_].access;
    default: return fits_pointer(pattern, type);
  }
}

bool Match::fits_pointer(const Pattern& pattern, Type type) {
  const TypeData& found = module_[type];
  if (found.kind != Kind::Pointer || !pattern.spaces.has(found.space) || !pattern.accesses.has(found.access))
    return false;
  pointer_ = type;
  const TypeData& stored = module_[found.element];
  const TypeData& element = module_[stored.element];
  switch (pattern.form) {
    case Form::AtomicPointer: return stored.kind == Kind::Atomic && fits_scalar(pattern, element.kind);
    case Form::RuntimeArrayPointer: return stored.kind == Kind::Array && stored.extent == Extent::Runtime;
    case Form::ArrayPointer:
      return stored.kind == Kind::Array && element.is_scalar_or_vector() && fits_scalar(pattern, element.scalar);
    default: return stored.kind == Kind::Buffer;
  }
}

// The text does not mark a built-in's result struct, so it is recognized by its name and members.
bool Match::fits_result_struct(const Pattern& pattern, Type type) const {
  if (module_[type].kind != Kind::Struct || module_[type].count != 2) return false;
  const Kind scalar = scalars_[index_of(pattern.variable)];
  const std::uint32_t width = std::max(size_of(pattern.columns), 1U);
  const auto has_member = [&](std::size_t member, Kind kind) {
    const TypeData& part = module_[module_.types.members(type)[member].type];
    return part.is_scalar_or_vector() && part.scalar == kind && part.width() == width;
  };
  const Kind second = pattern.form == Form::FrexpResult  ? Kind::I32
                      : pattern.form == Form::ModfResult ? scalar
                                                         : Kind::Bool;
  return has_member(0, scalar) && has_member(1, second) &&
         module_.spelling(module_.types.declaration(type).name) == describe(pattern);
}

}  // namespace irvet::tint
