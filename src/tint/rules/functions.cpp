// The first line of a function: parameters, return type, stage and sizes.
#include <algorithm>
#include <bit>

#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr Rule kParameterType{"tint.function.parameter-type",
                              "A parameter must be constructible, a pointer to data, or a handle", "WGSL 11.4"};
constexpr Rule kParameterAttribute{"tint.function.parameter-attribute",
                                   "Only entry point parameters may be built-ins or have binding points", "WGSL 13.3"};
constexpr Rule kReturnType{"tint.function.return-type",
                           "A function must return void or a constructible type, and a compute shader must return void",
                           "WGSL 11.4 and 13.2"};
constexpr Rule kEntryParameter{"tint.entry.parameter", "An entry point parameter must not be a pointer or a resource",
                               "WGSL 13.3"};
constexpr Rule kEntryName{"tint.entry.name", "An entry point must have a unique name", "Tint IR, functions"};
constexpr Rule kEntryCount{"tint.entry.count", "More than one entry point requires --allow multiple-entry-points",
                           "Tint IR, properties"};
constexpr Rule kWorkgroupSize{
    "tint.entry.workgroup-size",
    "Compute entry points, and no other functions, must have a workgroup size of three positive integers of one type",
    "WGSL 12.15"};
constexpr Rule kSubgroupSize{
    "tint.entry.subgroup-size",
    "Only a compute entry point may have a subgroup size, which must be a power of two or an override", "WGSL 12.14"};

bool check_parameter_type(Context& context, Value parameter) {
  const Module& module = context.module;
  const Type type = module[parameter].type;
  const TypeData& data = module[type];
  const Place place = context.type_place(parameter);
  if (data.is_view() && data.space == AddressSpace::PixelLocal && module[data.element].kind != Kind::Struct)
    return !context
                .report(kParameterType, place, "a pixel_local parameter must point to a struct, not to {}",
                        context.name(data.element))
                .is_error();
  if (data.is_passable()) return true;

  std::optional<TintFeature> feature;
  if (data.kind == Kind::Pointer) feature = TintFeature::PointerToHandle;
  if (data.kind == Kind::Struct && data.has(kPassableMembers)) feature = TintFeature::MslEntryPointInterface;
  if (feature && context.uses(*feature, place)) return true;
  const Finding finding =
      context.report(kParameterType, place,
                     "a parameter must be constructible, a pointer to data, a texture or a sampler, but {} has type {}",
                     context.name(parameter), context.name(type));
  if (feature) Context::suggest(*feature, finding);
  return !finding.is_error();
}

void check_entry_parameter(Context& context, const IoItem& item) {
  const bool is_pointer = context.module[item.type].kind == Kind::Pointer;
  if ((is_pointer || item.attributes.binding_point) && !context.uses(TintFeature::MslEntryPointInterface, item.place) &&
      Context::suggest(TintFeature::MslEntryPointInterface,
                       report_item(context, kEntryParameter, item, "a parameter of an entry point cannot {}",
                                   is_pointer ? "be a pointer" : "have a binding point"))
          .is_error())
    return;
  check_annotations(context, item);
  if (!context.faulty_items.contains(item.place)) check_binding_point(context, item.type, item.attributes, item.place);
}

void check_parameter(Context& context, Stage stage, Value parameter) {
  const ValueData& data = context.module[parameter];
  const bool is_usable =
      check_type(context, data.type, context.type_place(parameter)) && check_parameter_type(context, parameter);
  context.values[parameter].visibility = is_usable ? Visibility::Visible : Visibility::Poison;
  if (!is_usable) return;

  const IoItem item{kOnParameter, data.type, context.module[AttributeSet{data.owner}], context.place(parameter)};
  if (stage == Stage::None && (item.attributes.builtin || item.attributes.binding_point)) {
    report_item(context, kParameterAttribute, item, "{} {}, but its function is not an entry point",
                context.name(parameter), item.attributes.builtin ? "is a built-in" : "has a binding point");
  }
  if (data.owner != 0) check_attributes(context, item);
  if (stage != Stage::None) check_entry_parameter(context, item);
  check_interpolation(context, item);
}

void check_return_type(Context& context, const FunctionData& function) {
  const Type type = function.return_type;
  const IoItem item{kOnReturn, type, context.module[function.return_attributes], token_at(function.return_at)};
  if (!check_type(context, type, item.place)) return;
  if (type != Type::Void && function.stage == Stage::Compute) {
    report_item(context, kReturnType, item, "a compute entry point must return void, not {}", context.name(type));
  } else if (type != Type::Void && !context.module[type].has(kConstructible)) {
    report_item(context, kReturnType, item, "a function must return void or a constructible type, not {}",
                context.name(type));
  } else {
    if (function.return_attributes != AttributeSet::Empty) check_attributes(context, item);
    if (function.stage != Stage::None) check_annotations(context, item);
    check_interpolation(context, item);
  }
}

/// False if the size has an error, or its value is not known.
bool check_size(Context& context, const Rule& rule, std::string_view attribute, Operand size) {
  const ValueData& value = context.module[size.value];
  const Visibility visibility = context.values[size.value].visibility;
  const ValueName name = context.name(size.value);
  const bool is_root_value = visibility >= Visibility::RootValue && visibility <= Visibility::RootVariable;
  if (visibility == Visibility::Poison || (!value.is_constant() && context.module.lost_definitions)) return false;
  if (!value.is_constant() && !is_root_value) {
    context.note_declaration(
        context.report(rule, place_of(size), "{} requires a constant or a root block value, but {} is neither",
                       attribute, name),
        size.value);
  } else if (value.type != Type::I32 && value.type != Type::U32) {
    context.note_declaration(context.report(rule, place_of(size), "{} requires an i32 or a u32, but {} has type {}",
                                            attribute, name, context.name(value.type)),
                             size.value);
  } else if (is_root_value) {
    return !context
                .report_unless(TintFeature::Overrides, rule, place_of(size),
                               "{} requires a constant, but {} is not one", attribute, name)
                .is_error();
  } else if (value.kind != ValueKind::Scalar || context.module.integer_of(size.value) <= 0) {
    context.report(rule, place_of(size), "{} must be positive, not {}", attribute, name);
  } else {
    return true;
  }
  return false;
}

void check_workgroup_size(Context& context, const FunctionData& function) {
  const std::span<const Operand> sizes = context.module.operands_in(function.workgroup_size);
  if (function.stage != Stage::Compute) {
    if (!sizes.empty())
      context.report(kWorkgroupSize, place_of(sizes[0]), "only a compute entry point can have a @workgroup_size");
    return;
  }
  if (sizes.empty())
    context
        .report(kWorkgroupSize, context.place(function.value), "the compute entry point {} has no workgroup size",
                context.name(function.value))
        .help("add @workgroup_size(X, Y, Z) after @compute");
  std::uint64_t invocations = 1;
  for (const Operand& size : sizes) {
    if (!check_size(context, kWorkgroupSize, "@workgroup_size", size) ||
        require_type(context, kWorkgroupSize, size, context.type_of(sizes[0]),
                     "the sizes must all have the same type; this one")
            .is_error())
      return;
    if (context.module[size.value].is_constant()) invocations *= context.module.bits_of(size.value);
    if (invocations > UINT32_MAX) {
      context.report(kWorkgroupSize, place_of(size), "the workgroup has more than {} invocations", UINT32_MAX);
      return;
    }
  }
}

void check_subgroup_size(Context& context, Stage stage, Operand size) {
  const Module& module = context.module;
  if (stage != Stage::Compute) {
    context.report(kSubgroupSize, place_of(size), "only a compute entry point can have a @subgroup_size");
  } else if (check_size(context, kSubgroupSize, "@subgroup_size", size)) {
    const ValueData& value = module[size.value];
    if (value.is_constant() ? !std::has_single_bit(module.bits_of(size.value))
                            : module[Instruction{value.owner}].op != Op::Override)
      context.report(kSubgroupSize, place_of(size),
                     "@subgroup_size must be a power of two or an override, but {} is neither",
                     context.name(size.value));
  }
}

}  // namespace

extern constexpr RuleList kFunctionRules{&kParameterType, &kParameterAttribute, &kReturnType,    &kEntryParameter,
                                         &kEntryName,     &kEntryCount,         &kWorkgroupSize, &kSubgroupSize};

void check_signature(Context& context, const FunctionData& function) {
  check_workgroup_size(context, function);
  for (const Operand& size : context.module.operands_in(function.subgroup_size))
    check_subgroup_size(context, function.stage, size);
  for (const Value parameter : function.parameters) check_parameter(context, function.stage, parameter);
  check_return_type(context, function);
}

void check_entry_point_names(Context& context) {
  const Module& module = context.module;
  FlatVector<std::pair<std::string_view, Function>> entries;
  for (const Function function : module.functions.handles()) {
    if (module[function].stage == Stage::None) continue;
    entries.push_back({module.spelling(module[function].name), function});
    if (is_anonymous(entries.back().first))
      context.report(kEntryName, context.place(function), "the entry point {} must have a name, not a number",
                     context.name(function));
    if (entries.size() == 2)
      context
          .report_unless(TintFeature::MultipleEntryPoints, kEntryCount, context.place(function),
                         "{} is a second entry point", context.name(function))
          .note(context.place(entries[0].second), "the first entry point is here");
  }
  std::sort(entries.begin(), entries.end());
  const auto printed = [&](Function function) { return module.spelling(module[module[function].value].range); };
  for (std::size_t i = 1; i < entries.size(); ++i) {
    const auto& [name, function] = entries[i];
    const Function earlier = entries[i - 1].second;
    if (name != entries[i - 1].first || is_anonymous(name)) continue;
    // The reader has reported two functions that are spelled alike. A built module has no spellings yet.
    if (module.is_read && printed(function) == printed(earlier)) continue;
    context.report(kEntryName, context.place(function), "two entry points are named '{}'", Brief{name})
        .note(context.place(earlier), "the other entry point is here");
  }
}

}  // namespace irvet::tint
