// Loads and stores.
#include <algorithm>
#include <bit>

#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr std::string_view kMemory = "Tint IR, loads and stores";
constexpr Rule kPointer{"tint.memory.pointer",
                        "A load or store requires a pointer, which must point to a vector for an element load or store",
                        kMemory};
constexpr Rule kMemoryAccess{"tint.memory.access", "A load requires a readable pointer, and a store a writable one",
                             "WGSL 14.2"};
constexpr Rule kElementAccess{"tint.memory.element-access", "load_vector_element requires a readable pointer",
                              "WGSL 14.2", RuleTier::SpecOnly};
constexpr Rule kValueType{"tint.memory.value-type",
                          "A loaded or stored value must have the type that the pointer points to", kMemory};
constexpr Rule kWholeValue{"tint.memory.whole-value",
                           "A loaded or stored value must have a fixed size and contain no atomics", "WGSL 6.2.12"};
constexpr Rule kElementIndex{"tint.memory.element-index", "A vector element index must be an integer in bounds",
                             kMemory};
constexpr Rule kAlign{
    "tint.memory.align",
    "@align must be on a memory instruction, and be a power of two above the natural alignment, up to 256", kMemory};

/// The type of the first operand, if that is a view. Its access is checked.
const TypeData* accessed_view(Context& context, const Checked& instruction, const Rule& access_rule, bool writes) {
  const Operand pointer = instruction.operands[0];
  const TypeData& view = context.module[context.type_of(pointer)];
  if (!view.is_view()) {
    context.note_declaration(
        context.report(kPointer, place_of(pointer), "{} needs a pointer, but {} has type {}", instruction.data.op,
                       context.name(pointer.value), context.name(context.type_of(pointer))),
        pointer.value);
    return nullptr;
  }
  if (view.access == (writes ? Access::Read : Access::Write)) {
    context.note_declaration(
        context.report(access_rule, place_of(pointer), "{} {} through {}, which is {}-only", instruction.data.op,
                       writes ? "writes" : "reads", context.name(pointer.value), view.access),
        pointer.value);
  }
  return &view;
}

/// Whether a call of this built-in function reads or writes memory, or communicates with other invocations.
bool has_effects(std::string_view name) {
  if (name.starts_with("subgroupMatrix")) return name.ends_with("Load") || name.ends_with("Store");
  constexpr auto kPrefixes = words("atomic", "dpd", "fwidth", "getResource", "inputAttachment", "print", "quad",
                                   "subgroup", "textureLoad", "textureSample", "textureStore");
  return name.ends_with("Barrier") || std::any_of(kPrefixes.begin(), kPrefixes.end(),
                                                  [&](std::string_view prefix) { return name.starts_with(prefix); });
}

/// Nothing, for an instruction that does not touch memory.
std::optional<std::uint32_t> natural_alignment(const Context& context, const Checked& instruction) {
  const Module& module = context.module;
  const TypeData& first = module[instruction.operands.empty() ? Type::None : context.type_of(instruction.operands[0])];
  switch (instruction.data.op) {
    case Op::Load:
      if (first.space == AddressSpace::Handle) return std::nullopt;
      [[fallthrough]];
    case Op::LoadVectorElement: return module[instruction.result_type].align;
    case Op::Store:
    case Op::StoreVectorElement: return module[context.type_of(instruction.operands.back())].align;
    case Op::Intrinsic: {
      const std::string_view name = describe(instruction.data.intrinsic);
      if (!has_effects(name)) return std::nullopt;
      return name.starts_with("subgroupMatrix") ? module[first.element].align : 0;
    }
    case Op::Dialect:
    case Op::MemberCall:
    case Op::Call:
    case Op::Construct:
    case Op::Convert:
    case Op::Discard: return 0;
    default: return std::nullopt;
  }
}

}  // namespace

extern constexpr RuleList kMemoryRules{&kPointer,    &kMemoryAccess, &kElementAccess, &kValueType,
                                       &kWholeValue, &kElementIndex, &kAlign};

void check_load(Context& context, const Checked& load) {
  const TypeData* view = accessed_view(context, load, kMemoryAccess, false);
  if (!view) return;
  if (load.result_type != view->element)
    return require_result(context, kValueType, load, view->element, "the pointer points to");
  if (const TypeData& stored = context.module[view->element]; !stored.has(kLoadable)) {
    context.report(kWholeValue, place_of(load.operands[0]), "{} cannot be loaded", context.name(view->element))
        .help("{}", stored.kind == Kind::Atomic ? "use atomicLoad" : "use access to load only a part of it");
  }
}

void check_store(Context& context, const Checked& store) {
  const TypeData* view = accessed_view(context, store, kMemoryAccess, true);
  if (!view) return;
  if (const TypeData& stored = context.module[view->element];
      !stored.has(kConstructible) &&
      context.report(kWholeValue, place_of(store.operands[0]), "{} cannot be stored", context.name(view->element))
          .help("{}", stored.kind == Kind::Atomic ? "use atomicStore" : "use access to store only a part of it")
          .is_error())
    return;
  if (context.type_of(store.operands[1]) != view->element)
    require_type(context, kValueType, store.operands[1], view->element, "the stored value");
}

void check_vector_element(Context& context, const Checked& load_or_store) {
  const Module& module = context.module;
  const std::span<const Operand> operands = load_or_store.operands;
  const bool writes = load_or_store.data.op == Op::StoreVectorElement;
  const TypeData* view = accessed_view(context, load_or_store, writes ? kMemoryAccess : kElementAccess, writes);
  if (!view) return;
  const TypeData& vector = module[view->element];
  if (vector.kind != Kind::Vector) {
    context.note_declaration(
        context.report(kPointer, place_of(operands[0]), "{} needs a pointer to a vector, but {} points to {}",
                       load_or_store.data.op, context.name(operands[0].value), context.name(view->element)),
        operands[0].value);
    return;
  }

  const Operand index = operands[1];
  if (!is_integer(module[context.type_of(index)].kind)) {
    context.note_declaration(
        context.report(kElementIndex, place_of(index), "the index has type {}, but must be an integer",
                       context.name(context.type_of(index))),
        index.value);
  } else if (module[index.value].is_constant() && module.bits_of(index.value) >= vector.count) {
    context.report(kElementIndex, place_of(index), "the index is {}, but {} has elements 0 to {}",
                   context.name(index.value), context.name(view->element), vector.count - 1);
  }
  if (writes) {
    require_type(context, kValueType, operands[2], vector.element, "the stored element");
  } else {
    require_result(context, kValueType, load_or_store, vector.element, "the vector's elements have type");
  }
}

void check_view_cast(Context& context, const Checked& cast) {
  const bool to_pointer = cast.data.op == Op::RefToPtr;
  const Type from = context.type_of(cast.operands[0]);
  TypeKey expected = context.module[from];
  if (std::exchange(expected.kind, to_pointer ? Kind::Pointer : Kind::Reference) !=
      (to_pointer ? Kind::Reference : Kind::Pointer)) {
    context.report(kPointer, place_of(cast.operands[0]), "{} needs a {}, but its operand has type {}", cast.data.op,
                   to_pointer ? "reference" : "pointer", context.name(from));
  } else if (expected != static_cast<TypeKey>(context.module[cast.result_type])) {
    context.report(kValueType, context.type_place(cast.result),
                   "the result has type {}, but {} produces {}<{}, {}, {}>", context.name(cast.result_type),
                   cast.data.op, expected.kind, expected.space, context.name(expected.element), expected.access);
  }
}

void check_alignment(Context& context, const Checked& instruction, std::uint32_t align) {
  constexpr std::uint32_t kMaxAlign = 256;
  const std::optional<std::uint32_t> natural = natural_alignment(context, instruction);
  if (!natural) {
    context.report(kAlign, instruction.place(), "@align cannot be applied to this {}, which does not access memory",
                   context.module.name_of(instruction.data));
  } else if (!std::has_single_bit(align) || align > kMaxAlign) {
    context.report(kAlign, instruction.place(), "@align({}) must be a power of two, up to {}", align, kMaxAlign);
  } else if (align <= *natural) {
    context
        .report(kAlign, instruction.place(), "@align({}) must exceed the natural alignment, which is {}", align,
                *natural)
        .help("remove the attribute");
  }
}

}  // namespace irvet::tint
