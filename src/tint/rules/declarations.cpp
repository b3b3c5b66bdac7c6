// The root block, variables, overrides and lets.
#include <algorithm>

#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr Rule kRootInstruction{
    "tint.root.instruction",
    "The root block may only contain variables and, where allowed, overrides, override expressions and lets",
    "Tint IR, root block"};
constexpr Rule kVarType{"tint.var.type", "The result of var must be a pointer or a reference", "Tint IR, variables"};
constexpr Rule kVarScope{"tint.var.scope",
                         "A variable must be in the function address space if and only if it is declared in a function",
                         "WGSL 7.3"};
constexpr Rule kVarInitializer{
    "tint.var.initializer",
    "Only function, private and output variables may have an initializer, which must have their store type",
    "WGSL 7.3"};
constexpr Rule kVarStoreType{"tint.var.store-type", "A variable's store type must be allowed in its address space",
                             "WGSL 7 and 14.3"};
constexpr Rule kVarAccess{"tint.var.access", "A storage variable must be readable", "WGSL 7.3"};
constexpr Rule kAttachment{"tint.var.input-attachment-index",
                           "@input_attachment_index may only be applied to input attachments", "Tint IR, variables"};
constexpr Rule kBindingPoint{"tint.binding.resource",
                             "Resources must have a binding point, and nothing else may have one", "WGSL 13.3.2"};
constexpr Rule kOverrideScope{"tint.override.scope", "An override must be in the root block", "WGSL 7.2.2"};
constexpr Rule kOverrideType{"tint.override.type",
                             "An override must be a scalar, and its initializer must have the same type", "WGSL 7.2.2"};
constexpr Rule kOverrideValue{"tint.override.value", "An override must have an id or an initializer",
                              "Tint IR, overrides"};
constexpr Rule kOverrideId{"tint.override.duplicate-id", "Override ids must be unique", "WGSL 12.8"};
constexpr Rule kLetType{"tint.let.type",
                        "A let must have the type of its value, which must be constructible or a pointer to data",
                        "WGSL 7.2.3"};
constexpr Rule kPhony{"tint.instruction.phony", "phony requires --allow phony-instructions", "Tint IR, instructions"};

using Space = AddressSpace;

bool is_override_expression(Op op) {
  switch (op) {
    case Op::Intrinsic:
    case Op::Dialect:
    case Op::Convert:
    case Op::Swizzle:
    case Op::Access:
    case Op::ConstexprIf:
    case Op::LogicalAnd:
    case Op::LogicalOr: return true;
    default: return false;
  }
}

/// Returns false on an error, after which the address space rules do not apply.
bool check_var_scope(Context& context, const TypeData& view, Place place) {
  if (context.is_in_root_block == (view.space != Space::Function)) return true;
  if (context.is_in_root_block)
    return !context.report(kVarScope, place, "a variable in the root block cannot be in the function address space")
                .help("make it private, or move it into a function")
                .is_error();
  if (view.space == Space::Private)
    return !context
                .report_unless(TintFeature::MslEntryPointInterface, kVarScope, place,
                               "a variable in a function must be in the function address space, not private")
                .is_error();
  return !context
              .report(kVarScope, place, "a variable in a function must be in the function address space, not {}",
                      view.space)
              .help("move it to the root block")
              .is_error();
}

/// The requirement that a variable's store type fails; empty if there is none.
std::string_view unmet_store_type_requirement(Context& context, const TypeData& view, Place place) {
  const TypeData& stored = context.module[view.element];
  if (!stored.has(kFixedSize) && view.space != Space::Storage && view.space != Space::Handle &&
      (view.space == Space::Workgroup || !context.uses(TintFeature::MslEntryPointInterface, place)))
    return "have a fixed size";
  if (stored.has(kContainsAtomic) && view.space != Space::Workgroup &&
      (view.space != Space::Storage || view.access != Access::ReadWrite))
    return "not contain atomics, which are only allowed in workgroup or read_write storage";
  if (SetOf{Space::Storage, Space::Uniform, Space::Immediate}.has(view.space) && !stored.has(kHostShareable))
    return "be host-shareable (bool, i8, u64 and pointers are not)";
  if (view.space == Space::Uniform && !stored.has(kConstructible) && stored.kind != Kind::Buffer)
    return "be constructible or a buffer";
  if (view.space == Space::PixelLocal && stored.kind != Kind::Struct) return "be a struct";
  return {};
}

void check_initializer(Context& context, const TypeData& view, Operand initializer) {
  if (SetOf{Space::Function, Space::Private, Space::Out}.has(view.space)) {
    require_type(context, kVarInitializer, initializer, view.element, "the initializer");
    return;
  }
  context.report(kVarInitializer, place_of(initializer), "a {} variable cannot have an initializer", view.space)
      .help("write 'undef'; only function, private and __out variables are initialized");
}

void check_attachment_index(Context& context, const TypeData& view, Place place) {
  if (view.space != Space::Handle) {
    context.report(kAttachment, place, "@input_attachment_index requires a handle variable, not a {} variable",
                   view.space);
  } else if (context.module[view.element].kind != Kind::InputAttachment) {
    context.report_unless(TintFeature::AnyInputAttachmentIndexType, kAttachment, place,
                          "@input_attachment_index requires an input_attachment, not {}", context.name(view.element));
  }
}

}  // namespace

extern constexpr RuleList kDeclarationRules{
    &kRootInstruction, &kVarType,       &kVarScope,     &kVarInitializer, &kVarStoreType, &kVarAccess, &kAttachment,
    &kBindingPoint,    &kOverrideScope, &kOverrideType, &kOverrideValue,  &kOverrideId,   &kLetType,   &kPhony};

Visibility check_root_instruction(Context& context, const InstructionData& instruction) {
  const Op op = instruction.op;
  if (op == Op::Var) return Visibility::RootVariable;
  if (op == Op::Unreadable) return Visibility::RootValue;
  const Place place = token_at(instruction.at);
  const TintFeature feature = op == Op::Let ? TintFeature::ModuleScopeLets : TintFeature::Overrides;
  const bool can_be_allowed = op == Op::Let || op == Op::Override || op == Op::Construct || is_override_expression(op);
  if (op == Op::Construct ? context.uses_either(feature, TintFeature::ModuleScopeLets, place)
                          : can_be_allowed && context.uses(feature, place))
    return op == Op::Let || op == Op::Override ? Visibility::RootValue : Visibility::RootOnly;

  const Finding finding = context.report(kRootInstruction, place, "{} is not allowed in the root block",
                                         Brief{context.module.name_of(instruction)});
  if (can_be_allowed) {
    Context::suggest(feature, finding);
  } else {
    finding.help("{}", is_terminator(op) ? "the root block has no terminator" : "move it into a function");
  }
  return finding.is_error() ? Visibility::Poison : Visibility::RootValue;
}

void check_var(Context& context, const Checked& var) {
  const TypeData& view = context.module[var.result_type];
  const Place place = context.place(var.result);
  const Place type_place = context.type_place(var.result);
  if (!view.is_view()) {
    context
        .report(kVarType, type_place, "the result of var must be a pointer, but has type {}",
                context.name(var.result_type))
        .help("write ptr<{}, {}, read_write>", context.is_in_root_block ? Space::Private : Space::Function,
              context.name(var.result_type));
    return;
  }
  if (!check_var_scope(context, view, type_place)) return;

  const bool has_initializer = var.operands[0].value != Value::Undef;
  if (has_initializer) check_initializer(context, view, var.operands[0]);
  if (has_initializer || view.space <= Space::Private) check_element_count(context, view.element, type_place);
  if (const std::string_view requirement = unmet_store_type_requirement(context, view, type_place);
      !requirement.empty())
    context.report(kVarStoreType, type_place, "this {} variable has store type {}, which must {}", view.space,
                   context.name(view.element), requirement);
  else if (view.space == Space::Storage && view.access == Access::Write)
    context.report(kVarAccess, type_place, "a storage variable must have access read or read_write, not write");

  const Attributes attributes = context.module.attributes_of(var.data);
  check_binding_point(context, var.result_type, attributes, place);
  if (attributes.input_attachment_index) check_attachment_index(context, view, place);
  const IoItem item{kOnVariable, view.element, attributes, place};
  if (view.space == Space::In || view.space == Space::Out) {
    check_annotations(context, item);
  } else {
    check_interpolation(context, item);
  }
}

void check_binding_point(Context& context, Type type, const Attributes& attributes, Place place) {
  const TypeData& data = context.module[type];
  const bool is_resource =
      data.is_view() ? SetOf{Space::Uniform, Space::Storage, Space::Handle}.has(data.space) : data.has(kHandle);
  if (is_resource == attributes.binding_point.has_value()) return;
  if (is_resource) {
    context
        .report(kBindingPoint, place, "this {} resource has no binding point",
                data.is_view() ? data.space : Space::Handle)
        .help("add @binding_point(GROUP, BINDING)");
  } else {
    context.report(kBindingPoint, place,
                   "{} has a binding point, but only uniform, storage and handle resources can have one",
                   context.name(type));
  }
}

void check_override(Context& context, const Checked& override) {
  const std::optional<std::uint32_t> id = context.module.attributes_of(override.data).id;
  if (!context.is_in_root_block &&
      context.report(kOverrideScope, override.place(), "this override is outside the root block")
          .help("move it to the root block")
          .is_error())
    return;
  if (id) context.override_ids.push_back({*id, override.result});
  if (!context.module[override.result_type].is_scalar()) {
    context.report(kOverrideType, context.type_place(override.result), "an override must be a scalar, not {}",
                   context.name(override.result_type));
  } else if (override.operands[0].value != Value::Undef) {
    require_type(context, kOverrideType, override.operands[0], override.result_type, "the initializer");
  } else if (!id) {
    context
        .report(kOverrideValue, override.place(), "override {} has neither an id nor an initializer",
                context.name(override.result))
        .help("add an initializer or @id(N)");
  }
}

void check_override_ids(Context& context) {
  auto& ids = context.override_ids;
  std::sort(ids.begin(), ids.end());
  for (std::size_t i = 1; i < ids.size(); ++i) {
    if (ids[i].first != ids[i - 1].first) continue;
    context.note_declaration(
        context.report(kOverrideId, context.place(ids[i].second), "{} has id {}, which is already used by {}",
                       context.name(ids[i].second), ids[i].first, context.name(ids[i - 1].second)),
        ids[i - 1].second);
  }
}

void check_let(Context& context, const Checked& let) {
  const TypeData& type = context.module[let.result_type];
  const Place place = context.type_place(let.result);
  if (context.type_of(let.operands[0]) != let.result_type)
    return require_result(context, kLetType, let, context.type_of(let.operands[0]), "the value has type");
  check_element_count(context, let.result_type, place);
  if (type.kind != Kind::Pointer && !type.has(kConstructible)) {
    context.report_unless(TintFeature::AnyLetType, kLetType, place,
                          "a let must be a constructible value or a pointer, not {}", context.name(let.result_type));
  } else if (type.kind == Kind::Pointer && type.space == Space::Handle &&
             !context.uses_either(TintFeature::PointerToHandle, TintFeature::AnyLetType, place)) {
    Context::suggest(TintFeature::PointerToHandle,
                     context.report(kLetType, place, "a let cannot be a pointer to a handle"));
  }
}

void check_phony(Context& context, const Checked& phony) {
  context.report_unless(TintFeature::PhonyInstructions, kPhony, phony.place(), "phony is not allowed");
}

}  // namespace irvet::tint
