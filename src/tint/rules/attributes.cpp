// The attributes of a single input or output.
#include <algorithm>

#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr Rule kSite{"tint.attribute.site",
                     "An attribute must be applied to the kind of declaration or instruction that it is defined for",
                     "WGSL 12"};
constexpr Rule kBuiltinType{"tint.io.builtin-type", "A built-in value must have the type that is specified for it",
                            "WGSL 13.3.1.1"};
constexpr Rule kBuiltinStage{
    "tint.io.builtin-stage",
    "A built-in value must be used only in the stages and directions that are specified for it", "WGSL 13.3.1.1"};
constexpr Rule kPointSize{"tint.io.point-size", "__point_size requires --allow point-size-builtin",
                          "Tint IR, properties"};
constexpr Rule kInvariant{"tint.io.invariant", "Only the position built-in may be @invariant", "WGSL 12.10"};
constexpr Rule kUserType{
    "tint.io.type", "An input or output with @location or @color must be a numeric scalar or vector", "WGSL 13.3.1.2"};
constexpr Rule kBool{"tint.io.bool", "A shader input or output must not be a bool, except front_facing", "WGSL 13.3.1"};
constexpr Rule kInterpolation{
    "tint.io.interpolation",
    "@interpolate requires a location, must be flat for integers, and must have a sampling that matches its type",
    "WGSL 13.3.1.4"};
constexpr Rule kAnnotation{
    "tint.io.annotation",
    "Each input and output must have exactly one of a location, a built-in, a color or a binding point", "WGSL 13.3.1"};

struct BuiltinRow {
  BuiltinValue value;
  Kind scalar;
  std::uint32_t width;  ///< 0 for an array
  Stages as_input;
  Stages as_output = {};
};

constexpr Stages kVertex{Stage::Vertex}, kFragment{Stage::Fragment}, kCompute{Stage::Compute};

// clang-format off
constexpr BuiltinRow kBuiltins[] = {
    {BuiltinValue::Position,              Kind::F32,  4, kFragment, kVertex},
    {BuiltinValue::VertexIndex,           Kind::U32,  1, kVertex},
    {BuiltinValue::InstanceIndex,         Kind::U32,  1, kVertex},
    {BuiltinValue::ClipDistances,         Kind::F32,  0, {},        kVertex},
    {BuiltinValue::CullDistance,          Kind::F32,  0, {},        kVertex},
    {BuiltinValue::PointSize,             Kind::F32,  1, {},        kVertex},
    {BuiltinValue::FrontFacing,           Kind::Bool, 1, kFragment},
    {BuiltinValue::FragDepth,             Kind::F32,  1, {},        kFragment},
    {BuiltinValue::SampleIndex,           Kind::U32,  1, kFragment},
    {BuiltinValue::SampleMask,            Kind::U32,  1, kFragment, kFragment},
    {BuiltinValue::PrimitiveIndex,        Kind::U32,  1, kFragment},
    {BuiltinValue::BarycentricCoord,      Kind::F32,  3, kFragment},
    {BuiltinValue::LocalInvocationId,     Kind::U32,  3, kCompute},
    {BuiltinValue::LocalInvocationIndex,  Kind::U32,  1, kCompute},
    {BuiltinValue::GlobalInvocationId,    Kind::U32,  3, kCompute},
    {BuiltinValue::GlobalInvocationIndex, Kind::U32,  1, kCompute},
    {BuiltinValue::WorkgroupId,           Kind::U32,  3, kCompute},
    {BuiltinValue::WorkgroupIndex,        Kind::U32,  1, kCompute},
    {BuiltinValue::NumWorkgroups,         Kind::U32,  3, kCompute},
    {BuiltinValue::SubgroupId,            Kind::U32,  1, kCompute},
    {BuiltinValue::NumSubgroups,          Kind::U32,  1, kCompute},
    {BuiltinValue::SubgroupInvocationId,  Kind::U32,  1, kNotVertex},
    {BuiltinValue::SubgroupSize,          Kind::U32,  1, kNotVertex},
};
// clang-format on
static_assert(std::size(kBuiltins) == kBuiltinValueNames.size());
static_assert(std::is_sorted(std::begin(kBuiltins), std::end(kBuiltins),
                             [](const BuiltinRow& a, const BuiltinRow& b) { return a.value < b.value; }));

constexpr std::uint32_t kMaxClipDistances = 8;

bool has_type_of(Context& context, const BuiltinRow& builtin, const IoItem& item) {
  const TypeData& type = context.module[item.type];
  if (builtin.width != 0)
    return type.is_scalar_or_vector() && type.scalar == builtin.scalar && type.width() == builtin.width;
  if (builtin.value == BuiltinValue::CullDistance) return type.kind == Kind::Array && type.element == Type::F32;
  if (type.kind == Kind::Array)
    return type.element == Type::F32 && (type.extent != Extent::Fixed || type.count <= kMaxClipDistances);
  return type.is_scalar_or_vector() && type.scalar == Kind::F32 &&
         context.uses(TintFeature::ClipDistancesOnF32ScalarAndVector, item.place);
}

std::string describe_type_of(const BuiltinRow& builtin) {
  if (builtin.value == BuiltinValue::ClipDistances) return formatv("array<f32, N> with N up to {}", kMaxClipDistances);
  if (builtin.width == 0) return "array<f32, N>";
  return builtin.width == 1 ? formatv("{}", builtin.scalar) : formatv("vec{}<{}>", builtin.width, builtin.scalar);
}

void check_builtin(Context& context, const IoItem& item, BuiltinValue value) {
  const BuiltinRow& builtin = kBuiltins[index_of(value)];
  if (!has_type_of(context, builtin, item)) {
    if (item.site == kOnVariable && !item.attributes.invariant &&
        context.uses(TintFeature::BackendSpecificShaderIo, item.place))
      return;
    report_item(context, kBuiltinType, item, "built-in {} has type {}, but must have type {}", value,
                context.name(item.type), describe_type_of(builtin));
  } else if (value == BuiltinValue::PointSize) {
    const bool is_allowed =
        item.site == kOnVariable
            ? context.uses_either(TintFeature::PointSizeBuiltin, TintFeature::BackendSpecificShaderIo, item.place)
            : context.uses(TintFeature::PointSizeBuiltin, item.place);
    if (!is_allowed)
      Context::suggest(TintFeature::PointSizeBuiltin,
                       report_item(context, kPointSize, item, "__point_size is not allowed"));
  }
}

void report_not_numeric(Context& context, const IoItem& item, std::string_view attribute) {
  if (item.type == Type::Bool) return report_bool(context, item);
  report_item(context, kUserType, item, "{} requires a numeric scalar or vector, not {}", attribute,
              context.name(item.type));
}

void check_location_type(Context& context, const IoItem& item) {
  const TypeData& declared = context.module[item.type];
  const TypeData& type = declared.is_view() ? context.module[declared.element] : declared;
  if (type.is_numeric_scalar_or_vector()) return;
  if (item.site == kOnMember ? type.kind != Kind::Struct : !type.has(kAllNumeric))
    return report_not_numeric(context, item, "@location");
  if (context.uses(TintFeature::LocationForNumericComposites, item.place)) return;
  Context::suggest(TintFeature::LocationForNumericComposites,
                   report_item(context, kUserType, item, "@location requires a numeric scalar or vector, not {}",
                               context.name(item.type)));
}

bool has_location(const Module& module, const IoItem& item) {
  if (item.attributes.location) return true;
  return module[item.type].kind == Kind::Struct && module[item.type].has(kLocatedMembers);
}

void check_own_interpolation(Context& context, const IoItem& item, bool is_inside_location) {
  const TypeData& type = context.module[item.type];
  const Interpolation kind = *item.attributes.interpolation;
  const std::optional<Sampling> sampling = item.attributes.sampling;
  const bool is_flat = kind == Interpolation::Flat;
  if (type.kind == Kind::Struct && !context.uses(TintFeature::LocationForNumericComposites, item.place))
    Context::suggest(TintFeature::LocationForNumericComposites,
                     report_item(context, kInterpolation, item, "@interpolate cannot be applied to a whole struct"));
  if (type.is_scalar_or_vector() && is_integer(type.scalar) && !is_flat)
    report_item(context, kInterpolation, item, "{} cannot be interpolated as {}", context.name(item.type), kind)
        .help("integers require @interpolate(flat)");
  if (sampling && (kind == Interpolation::Undefined || is_flat != (*sampling >= Sampling::First)))
    report_item(context, kInterpolation, item, "{} interpolation takes {}, not {}", kind,
                kind == Interpolation::Undefined ? "no sampling"
                : is_flat                        ? "first or either"
                                                 : "center, centroid or sample",
                *sampling);
  if (!is_inside_location && !has_location(context.module, item) &&
      !(item.attributes.builtin && context.uses(TintFeature::BackendSpecificShaderIo, item.place)))
    report_item(context, kInterpolation, item, "@interpolate requires a @location");
}

/// Returns the struct whose members must be checked next, or None.
Type check_nested_interpolation(Context& context, const IoItem& item, bool& is_inside_location) {
  const Module& module = context.module;
  if (item.attributes.interpolation) check_own_interpolation(context, item, is_inside_location);
  Type inner = item.type;
  while (module[inner].kind == Kind::Array) inner = module[inner].element;
  if (module[inner].kind != Kind::Struct || !module[inner].has(kContainsAttributes)) return Type::None;
  is_inside_location |= item.attributes.location.has_value();
  return std::exchange(context.types[inner].has_checked_interpolation[is_inside_location], true) ? Type::None : inner;
}

/// The attributes that connect an item to the pipeline.
class Annotations {
 public:
  void add(const Module& module, const IoItem& item) {
    if (item.attributes.location) add("@location");
    if (item.attributes.builtin) add("a built-in");
    if (item.attributes.color) add("@color");
    if (item.attributes.binding_point && item.site != kOnMember) add("@binding_point");
    if (module[item.type].is_view() && module[item.type].space == AddressSpace::Workgroup)
      add("the workgroup address space");
  }
  std::span<const std::string_view> names() const { return {names_.data(), count_}; }

 private:
  void add(std::string_view name) { names_[count_++] = name; }

  std::array<std::string_view, 9> names_;  // those of a struct and of one member
  std::size_t count_ = 0;
};

void require_one_annotation(Context& context, const IoItem& item, const Annotations& annotations) {
  if (annotations.names().size() > 1) {
    report_item(context, kAnnotation, item, "this input or output has {}, but must have only one of them",
                join_list(annotations.names(), "and"));
  } else if (annotations.names().empty()) {
    if (item.site == kOnVariable && context.uses(TintFeature::UnannotatedModuleIoVariables, item.place)) return;
    if (item.type == Type::Bool) return report_bool(context, item);
    report_item(context, kAnnotation, item, "this {} has no attribute that connects it to the pipeline",
                item.site == kOnMember      ? "member"
                : item.site == kOnReturn    ? "return value"
                : item.site == kOnParameter ? "parameter"
                                            : "variable")
        .help("add a @location or a built-in");
  }
}

}  // namespace

extern constexpr RuleList kAttributeRules{&kSite,     &kBuiltinType, &kBuiltinStage,  &kPointSize, &kInvariant,
                                          &kUserType, &kBool,        &kInterpolation, &kAnnotation};

Finding vreport_item(Context& context, const Rule& rule, const IoItem& item, fmt::string_view format, FormatArgs args) {
  if (context.faulty_items.contains(item.place)) return {nullptr, true};
  const Finding finding = context.reporter().vreport(rule, item.place, format, args);
  if (finding.is_error()) context.faulty_items.insert(item.place);
  return item.reached_from.exists() ? finding.note(item.reached_from, "{} is used here",
                                                   item.site == kOnMember ? "the struct" : "the variable")
                                    : finding;
}

void report_bool(Context& context, const IoItem& item) {
  report_item(context, kBool, item, "a shader input or output cannot be a bool, except the fragment input front_facing")
      .help("pass a u32 instead");
}

void check_attribute_site(Context& context, const Attributes& attributes, Site site, Place place) {
  const auto require_site = [&](bool is_present, std::string_view name, unsigned sites) {
    if (!is_present || (sites & site) != 0) return;
    const std::string_view here = site == kOnParameter ? "a parameter"
                                  : site == kOnReturn  ? "a return value"
                                  : site == kOnMember  ? "a member"
                                                       : "this instruction";
    context.report(kSite, place, "@{} cannot be applied to {}", name, here);
  };
  for (const NumericAttribute& attribute : kNumericAttributes)
    require_site((attributes.*attribute.field).has_value(), attribute.name, attribute.sites);
  require_site(attributes.builtin.has_value(), "builtin", kOnInterface);
  require_site(attributes.invariant, "invariant", kOnInterface);
  require_site(attributes.interpolation.has_value(), "interpolate", kOnInterface);
  require_site(attributes.binding_point.has_value(), "binding_point", kOnInterface & ~kOnReturn);
  require_site(attributes.row_major, "row_major", kOnMember);
}

void check_attributes(Context& context, const IoItem& item) {
  const Attributes& attributes = item.attributes;
  if (item.site != kOnVariable) check_attribute_site(context, attributes, item.site, item.place);
  if (attributes.builtin) check_builtin(context, item, *attributes.builtin);
  if (attributes.invariant && attributes.builtin != BuiltinValue::Position)
    report_item(context, kInvariant, item, "@invariant can only be applied to the position built-in");
  if (attributes.color && !context.module[item.type].is_numeric_scalar_or_vector())
    report_not_numeric(context, item, "@color");
  if (attributes.location && item.site == kOnMember) check_location_type(context, item);
}

void check_interpolation(Context& context, const IoItem& item) {
  visit_with_members(context.module, item, [&](const IoItem& each, IoNesting& nesting) {
    return check_nested_interpolation(context, each, nesting.is_inside_location);
  });
}

void check_annotations(Context& context, const IoItem& item) {
  const Module& module = context.module;
  Annotations own;
  own.add(module, item);
  if (item.type == Type::Void) {
    if (!own.names().empty())
      report_item(context, kAnnotation, item, "a void return type cannot have {}", own.names()[0]);
    return;
  }
  if (item.attributes.location) check_location_type(context, item);
  const Type type = module[item.type].is_view() ? module[item.type].element : item.type;
  if (module[type].kind != Kind::Struct) return require_one_annotation(context, item, own);
  if (context.faulty_items.contains(item.place)) return;
  // Many entry points may share one struct, and the findings on its members are the same for each.
  if (own.names().size() < 2 && std::exchange(context.types[type].has_checked_annotations[own.names().size()], true))
    return;
  if (own.names().size() > 1) return require_one_annotation(context, item, own);
  for (const MemberData& data : module.types.members(type)) {
    const IoItem member = item.member(module, data);
    Annotations all = own;
    all.add(module, member);
    require_one_annotation(context, member, all);
  }
}

void check_builtin_stage(Context& context, const IoItem& item, Stage stage, Direction direction, bool is_in_variable) {
  const BuiltinRow& builtin = kBuiltins[index_of(*item.attributes.builtin)];
  if ((direction == Direction::Input ? builtin.as_input : builtin.as_output).has(stage)) return;
  if (is_in_variable && !item.attributes.invariant && context.uses(TintFeature::BackendSpecificShaderIo, item.place))
    return;
  std::vector<std::string> uses;
  for (const Stage other : {Stage::Vertex, Stage::Fragment, Stage::Compute}) {
    if (builtin.as_input.has(other)) uses.push_back(formatv("a {} input", other));
    if (builtin.as_output.has(other)) uses.push_back(formatv("a {} output", other));
  }
  report_item(context, kBuiltinStage, item, "{} is used as a {} {}, but can only be {}", builtin.value, stage,
              direction, join_list(uses, "or"));
}

}  // namespace irvet::tint
