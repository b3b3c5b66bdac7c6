#include "spirv/read/definitions.h"

namespace irvet::spirv {
namespace {

void declare(Module& module, Capability capability) {
  if (module.has(capability)) return;
  module.capabilities.set(static_cast<Word>(capability));
  for (const Capability implied : find_enumerant(OperandKind::Capability, static_cast<Word>(capability))->capabilities)
    declare(module, implied);
}

Type& new_type(Module& module) {
  Type& type = module.types.emplace_back();
  type.index = static_cast<Word>(module.types.size());
  return type;
}

/// The pointer can be a member from here on; its OpTypePointer completes the same Type.
void declare_forward_pointer(Module& module, Inst inst) {
  const Id id = inst[0].id();
  if (id == 0 || module.ids[id].kind != IdKind::Undefined) return;
  Type& type = new_type(module);
  compute_type(type, inst);
  module.ids.edit(id).type = &type;
  module.ids.edit(id).kind = IdKind::Type;
}

void define_other(Module& module, Definition& result, Inst inst) {
  result = {.at = inst.at(),
            .op = inst.op(),
            .kind = is_constant(inst.op()) ? IdKind::Value : IdKind::Other,
            .is_tracked = inst.op() == Op::DecorationGroup};
  if (inst.op() == Op::ExtInstImport) {
    result.home = static_cast<Word>(ext_set_named(inst[0].string()));
    module.imported_sets |= Word{1} << result.home;
  }
}

}  // namespace

void define_type(Module& module, Definition& result, Inst inst) {
  const bool completes_pointer =
      result.kind == IdKind::Type && is_one_of(inst.op(), Op::TypePointer, Op::TypeUntypedPointerKHR);
  Type& type = completes_pointer ? module.types[result.type->index - 1] : new_type(module);
  compute_type(type, inst);
  result = {
      .type = &type, .at = inst.at(), .op = inst.op(), .kind = IdKind::Type, .is_tracked = type.is(TypeKind::Function)};
}

void define(Module& module, Inst inst, const Type& type, const LayoutTracker& layout) {
  const Word head = head_words(inst.op());
  Definition& result = module.ids.edit(module.words[inst.at() + head - 1]);
  if (head == 3 && layout.block() != kNone)
    define_in_block(module, result, inst, type, layout.block());
  else if (head == 3)
    define_outside_block(module, result, inst, type, layout);
  else if (inst.op() == Op::Label)
    define_label(result, inst, layout.block());
  else if (declares_type(inst.op()))
    define_type(module, result, inst);
  else
    define_other(module, result, inst);
}

void define_faulty(Module& module, Inst inst, Word block) {
  const bool has_result_type = inst.result_type().exists();
  if (has_result_type && block != kNone && !is_variable(inst.op()) && !is_constant(inst.op())) {
    define_in_block(module, module.ids.edit(inst.id()), inst, inst.type(), block);
    if (!*module.ids[inst.id()].type) module.ids.edit(inst.id()).kind = IdKind::Poison;
  } else {
    module.ids.edit(inst.id()) = {.at = inst.at(), .kind = IdKind::Poison, .has_result_type = has_result_type};
  }
}

void record(Module& module, Inst inst) {
  switch (inst.op()) {
    case Op::Capability:
    case Op::ConditionalCapabilityINTEL: return declare(module, inst[inst.size() - 1].as<Capability>());
    case Op::Extension:
    case Op::ConditionalExtensionINTEL:
      if (const auto extension = find_extension(inst[inst.op() == Op::Extension ? 0 : 1].string()))
        module.extensions.set(static_cast<Word>(*extension));
      return;
    case Op::MemoryModel:
      module.addressing_model = inst[0].as<AddressingModel>();
      module.memory_model = inst[1].as<MemoryModel>();
      return;
    case Op::EntryPoint:
    case Op::ConditionalEntryPointINTEL: return module.entry_point_insts.push_back(inst);
    case Op::ExecutionMode:
    case Op::ExecutionModeId: return module.execution_modes.push_back(inst);
    case Op::TypeForwardPointer: return declare_forward_pointer(module, inst);
    case Op::Switch:
      if (inst.is_faulty()) module.functions.back().is_well_formed = false;
      return;
    case Op::Decorate:
    case Op::DecorateId:
    case Op::DecorateString:
    case Op::MemberDecorate:
    case Op::MemberDecorateIdEXT:
    case Op::MemberDecorateString:
    case Op::GroupDecorate:
    case Op::GroupMemberDecorate: return module.annotations.push_back(inst.at());
    default: return;
  }
}

}  // namespace irvet::spirv
