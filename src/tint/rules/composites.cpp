// Access, swizzle and construct.
#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr std::string_view kAccessSpec = "WGSL 8.5";
constexpr Rule kIndexType{"tint.access.index-type", "An index must be an i32 or a u32", kAccessSpec};
constexpr Rule kIndexRange{"tint.access.index-range", "A constant index must be in bounds", kAccessSpec};
constexpr Rule kIndexable{"tint.access.indexable",
                          "Only a composite can be indexed, and a struct index must be a constant", kAccessSpec};
constexpr Rule kElementPointer{"tint.access.vector-element-pointer",
                               "A pointer must not point to an element of a vector", "WGSL 8.13"};
constexpr Rule kAccessResult{"tint.access.result-type",
                             "The result of access must have the indexed type, or be the same kind of pointer to it",
                             kAccessSpec};
constexpr Rule kSwizzleObject{"tint.swizzle.object", "The operand of swizzle must be a vector", "WGSL 8.5.1"};
constexpr Rule kSwizzleComponents{"tint.swizzle.components", "A swizzle must name one to four components of its vector",
                                  "WGSL 8.5.1"};
constexpr Rule kSwizzleResult{"tint.swizzle.result-type",
                              "The result of a swizzle must have one element for each component", "WGSL 8.5.1"};
constexpr Rule kConstructType{"tint.construct.type", "The result type of construct must be constructible",
                              "WGSL 6.2.12"};
constexpr Rule kConstructArguments{"tint.construct.arguments",
                                   "construct must have no arguments, or arguments that make up the whole value",
                                   "WGSL 17.1.2"};

bool is_indexable(Kind kind) {
  return kind == Kind::Array || kind == Kind::Vector || kind == Kind::Struct || kind == Kind::Matrix ||
         kind == Kind::BindingArray || kind == Kind::ResourceTable;
}

/// The type of the part of `whole` that `index` selects; None if it is unknown.
Type step_into(Context& context, Type whole, Operand index) {
  const Module& module = context.module;
  const TypeData& type = module[whole];
  const ValueData& value = module[index.value];
  const bool is_struct = type.kind == Kind::Struct;
  if (!is_indexable(type.kind)) {
    context.report(kIndexable, place_of(index), "cannot index into {}", context.name(whole));
    return Type::None;
  }
  if (value.type != Type::U32 && value.type != Type::I32) {
    context.note_declaration(
        context.report(kIndexType, place_of(index), "the index has type {}, but must be an i32 or a u32",
                       context.name(value.type)),
        index.value);
    return type.element;
  }
  if (!value.is_constant()) {
    if (is_struct)
      context.report(kIndexable, place_of(index), "{} is a struct, so the index must be a constant",
                     context.name(whole));
    return type.element;
  }
  const std::int64_t number = module.integer_of(index.value);
  if (number < 0) {
    context.report(kIndexRange, place_of(index), "the index is {}, but cannot be negative", number);
  } else if (type.extent == Extent::Fixed && type.kind != Kind::ResourceTable && number >= type.count) {
    context.report(kIndexRange, place_of(index), "the index is {}, but {} has only {}", number, context.name(whole),
                   Counted{type.count, is_struct                   ? "member"
                                       : type.kind == Kind::Matrix ? "column"
                                                                   : "element"});
  } else if (is_struct) {
    return module.types.members(whole)[number].type;
  }
  return type.element;
}

/// Reports an error unless there are `count` arguments.
bool require_count(Context& context, const Checked& construct, std::uint32_t count) {
  if (construct.operands.size() == count) return true;
  context.report(kConstructArguments, construct.place(), "constructing {} takes {} or none, but found {}",
                 context.name(construct.result_type), Counted{count, "argument"}, construct.operands.size());
  return false;
}

void require_argument(Context& context, Operand argument, Type expected) {
  if (argument.value == Value::Unused) {
    context.report(kConstructArguments, place_of(argument),
                   "only a member of a struct or an element of an array can be 'unused'");
  } else if (context.type_of(argument) != expected) {
    require_type(context, kConstructArguments, argument, expected, "this argument");
  }
}

void construct_vector(Context& context, const Checked& construct, const TypeData& vector) {
  if (SetOf{Kind::I8, Kind::U8, Kind::U64}.has(vector.scalar)) {
    context.report(kConstructArguments, construct.place(), "{} has no constructor that takes arguments",
                   context.name(construct.result_type));
    return;
  }
  std::uint64_t components = 0;
  for (const Operand& argument : construct.operands) {
    const TypeData& type = context.module[context.type_of(argument)];
    components += type.width();
    if (type.is_scalar_or_vector() && type.scalar == vector.scalar) continue;
    if (type.kind != Kind::Vector) return require_argument(context, argument, vector.element);
    context
        .note_declaration(context.report(kConstructArguments, place_of(argument),
                                         "this argument is a vector of {}, but the elements of {} are {}", type.scalar,
                                         context.name(construct.result_type), vector.scalar),
                          argument.value)
        .help("convert it first");
    return;
  }
  if (components != vector.count && components != 1)
    context.report(kConstructArguments, construct.place(),
                   "the arguments have {} components, but {} needs {}, or one to splat", components,
                   context.name(construct.result_type), vector.count);
}

void construct_matrix(Context& context, const Checked& construct, const TypeData& matrix) {
  const std::size_t count = construct.operands.size();
  const Type expected = count == 1                            ? construct.result_type
                        : count == matrix.count               ? matrix.element
                        : count == matrix.count * matrix.rows ? context.module[matrix.element].element
                                                              : Type::None;
  if (expected == Type::None) {
    context.report(kConstructArguments, construct.place(),
                   "constructing {} takes {} columns or {} scalars, but found {}", context.name(construct.result_type),
                   matrix.count, matrix.count * matrix.rows, Counted{count, "argument"});
    return;
  }
  for (const Operand& argument : construct.operands)
    if (context.type_of(argument) != expected) return require_argument(context, argument, expected);
}

void construct_subgroup_matrix(Context& context, const Checked& construct, Type element) {
  if (!require_count(context, construct, 1) || context.type_of(construct.operands[0]) == element) return;
  require_argument(context, construct.operands[0],
                   element == Type::I8   ? Type::I32
                   : element == Type::U8 ? Type::U32
                                         : element);
}

}  // namespace

extern constexpr RuleList kCompositeRules{&kIndexType,     &kIndexRange,        &kIndexable,         &kElementPointer,
                                          &kAccessResult,  &kSwizzleObject,     &kSwizzleComponents, &kSwizzleResult,
                                          &kConstructType, &kConstructArguments};

void check_access(Context& context, const Checked& access) {
  const Module& module = context.module;
  const Type object = context.type_of(access.operands[0]);
  const TypeData& view = module[object];
  Type part = view.is_view() ? view.element : object;
  for (const Operand& index : access.operands.subspan(1)) {
    if (view.is_view() && module[part].kind == Kind::Vector &&
        !context.uses(TintFeature::VectorElementPointer, place_of(index)) &&
        context
            .report(kElementPointer, place_of(index), "cannot take a pointer to an element of {}", context.name(part))
            .help("use load_vector_element or store_vector_element, or pass --allow vector-element-pointer")
            .is_error())
      return;
    part = step_into(context, part, index);
    if (part == Type::None) return;
  }
  if (!view.is_view()) return require_result(context, kAccessResult, access, part, "the indices select");

  const TypeData& result = module[access.result_type];
  const bool is_reference = view.kind == Kind::Reference;
  if (result.is_view() && (result.kind == Kind::Reference) == is_reference && result.element == part &&
      result.space == view.space && result.access == view.access)
    return;
  context.note_declaration(
      context.report(kAccessResult, context.type_place(access.result),
                     "the result has type {}, but the indices select {}<{}, {}, {}>", context.name(access.result_type),
                     is_reference ? Kind::Reference : Kind::Pointer, view.space, context.name(part), view.access),
      access.operands[0].value);
}

void check_swizzle(Context& context, const Checked& swizzle) {
  const Module& module = context.module;
  const Operand object = swizzle.operands[0];
  const TypeData& view = module[context.type_of(object)];
  const TypeData& vector = view.is_view() ? module[view.element] : view;
  if (vector.kind != Kind::Vector) {
    context.note_declaration(
        context.report(kSwizzleObject, place_of(object), "swizzle needs a vector, but {} has type {}",
                       context.name(object.value), context.name(context.type_of(object))),
        object.value);
    return;
  }
  const Range word = module.extras[swizzle.data.extras].word;
  const std::string_view components = module.spelling(word);
  const std::string_view known = std::string_view("xyzw").substr(0, vector.count);
  if (components.empty() || components.size() > 4 || components.find_first_not_of(known) != std::string_view::npos) {
    context.report(kSwizzleComponents, word.empty() ? swizzle.place() : place_of(word),
                   "the components are '{}', but must be one to four of '{}'", Brief{components}, known);
    return;
  }

  const TypeData& result = module[swizzle.result_type];
  const TypeData& picked = view.is_view() ? module[result.element] : result;
  const bool is_right_view =
      !view.is_view() || (result.kind == Kind::SwizzleView && result.space == view.space &&
                          result.access == view.access && result.count == vector.count && result.rows == word.size());
  if (is_right_view && picked.is_scalar_or_vector() && picked.scalar == vector.scalar && picked.width() == word.size())
    return;
  std::string expected =
      word.size() == 1 ? formatv("{}", vector.scalar) : formatv("vec{}<{}>", word.size(), vector.scalar);
  if (view.is_view())
    expected = formatv("swizzle<{}, {}, {}, {}, {}>", view.space, expected, view.access, vector.count, word.size());
  context.note_declaration(
      context.report(kSwizzleResult, context.type_place(swizzle.result), "the result has type {}, but '{}' has type {}",
                     context.name(swizzle.result_type), components, expected),
      object.value);
}

void check_construct(Context& context, const Checked& construct) {
  const TypeData& type = context.module[construct.result_type];
  const Place place = context.type_place(construct.result);
  if (!type.has(kConstructible) &&
      (type.kind != Kind::Struct || !context.uses(TintFeature::MslEntryPointInterface, place))) {
    context.report(kConstructType, place, "{} is not constructible", context.name(construct.result_type))
        .help("only scalars, vectors, matrices, and fixed-size arrays and structs of them are constructible");
    return;
  }
  if (!check_element_count(context, construct.result_type, place) || construct.operands.empty()) return;
  if (type.kind == Kind::Vector) return construct_vector(context, construct, type);
  if (type.kind == Kind::Matrix) return construct_matrix(context, construct, type);
  if (type.is_subgroup_matrix()) return construct_subgroup_matrix(context, construct, type.element);
  if (!require_count(context, construct, type.is_scalar() ? 1 : type.count)) return;
  if (type.is_scalar()) return require_argument(context, construct.operands[0], construct.result_type);
  for (std::size_t i = 0; i < construct.operands.size(); ++i) {
    if (construct.operands[i].value == Value::Unused) continue;
    require_argument(
        context, construct.operands[i],
        type.kind == Kind::Struct ? context.module.types.members(construct.result_type)[i].type : type.element);
  }
}

}  // namespace irvet::tint
