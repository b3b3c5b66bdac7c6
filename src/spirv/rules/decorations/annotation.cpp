// The annotation instructions: which one applies which decoration, their members, id parameters and groups.
#include <algorithm>
#include <vector>

#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kInstruction{
    "spirv.annotation.instruction",
    "OpDecorateId must be used for the decorations whose parameters are ids, and only for those",
    "SPIR-V OpDecorate and OpDecorateId"};
constexpr Rule kForm{
    "spirv.annotation.form",
    "String annotations must have string decorations, and member annotations must name a member and take no id",
    "SPIR-V OpDecorateString, OpMemberDecorate and OpMemberDecorateString", RuleTier::SpecOnly};
constexpr Rule kMember{"spirv.annotation.member", "A member annotation must name a struct and one of its members",
                       "SPIR-V OpMemberDecorate and OpGroupMemberDecorate"};
constexpr Rule kParameterOrder{"spirv.annotation.parameter-order",
                               "The id parameters of a decoration must be defined before its target",
                               "SPIR-V OpDecorateId; SPV_EXT_descriptor_heap"};
constexpr Rule kGroup{
    "spirv.annotation.group",
    "A decoration group must be decorated with OpDecorate, and applied to distinct ids that are not groups",
    "SPIR-V OpDecorationGroup and OpGroupDecorate"};
constexpr Rule kGroupOrder{"spirv.annotation.group-order",
                           "A group's decorations must come before its OpDecorationGroup", "SPIR-V OpDecorationGroup",
                           RuleTier::SpecOnly};

struct GroupTargets {
  void compute(Checker& /*checker*/) {}
  std::vector<Operand> sorted;
};

/// No decoration mixes ids with literals, so the first parameter tells.
bool takes_ids(Inst inst, Word decoration) { return is_id_use(inst[decoration + 1].kind()); }

void require_member(Checker& checker, const Rule& rule, Operand structure, Operand member) {
  const Type& type = structure.as_type();
  if (!type.is(TypeKind::Struct))
    checker.report(rule, structure, "only a struct has members to decorate, but {} is defined by {}", structure,
                   structure.def());
  else if (member.word() >= type.count && !checker.module.uses_opcode(Op::TypeStructContinuedINTEL))
    checker.report(rule, member, "{} has {}, so there is no member {}", type, Counted{type.count, "member"}, member)
        .note(type, "the struct is declared here");
}

void require_parameters_first(Checker& checker, Inst inst, Word first_parameter) {
  const Inst target = inst[0].def();
  for (const Operand parameter : inst.operands(first_parameter))
    if (is_id_use(parameter.kind()) && parameter.def().at() >= target.at())
      checker.report(kParameterOrder, parameter, "{} must be defined before {}, which it decorates", parameter, inst[0])
          .note(parameter.def(), "it is defined here");
}

IRVET_FLATTEN void check_decorate(Checker& checker, Inst inst) {
  if (takes_ids(inst, 1))
    checker.report(kInstruction, inst[1], "{} takes an id, so it requires OpDecorateId", inst[1]);
  else if (inst[0].op() == Op::DecorationGroup && inst[0].def().at() < inst.at())
    checker.report(kGroupOrder, inst, "group {} is decorated after its OpDecorationGroup", inst[0]);
}

void check_decorate_id(Checker& checker, Inst inst) {
  if (inst[0].op() == Op::DecorationGroup) return;  // see check_group
  if (!takes_ids(inst, 1))
    checker.report(kInstruction, inst[1], "{} takes no id, so it requires OpDecorate", inst[1]);
  else if (inst[1].as<Decoration>() != Decoration::ConditionalINTEL)  // which may guard any instruction
    require_parameters_first(checker, inst, 2);
}

void check_string_annotation(Checker& checker, Inst inst) {
  const bool on_member = inst.op() == Op::MemberDecorateString;
  if (on_member) require_member(checker, kForm, inst[0], inst[1]);
  const Inst decoration = inst.skipping(on_member ? 2 : 1);
  if (decoration[1].kind() != OperandKind::LiteralString)
    checker.report(kForm, decoration[0], "{} takes no string, so it cannot be used with {}", decoration[0], inst);
}

IRVET_FLATTEN void check_member_decorate(Checker& checker, Inst inst) {
  require_member(checker, kMember, inst[0], inst[1]);
  if (takes_ids(inst, 2)) checker.report(kForm, inst[2], "{} takes an id, so it cannot be used with {}", inst[2], inst);
}

void check_member_decorate_id(Checker& checker, Inst inst) {
  require_member(checker, kMember, inst[0], inst[1]);
  if (inst[2].as<Decoration>() != Decoration::OffsetIdEXT)
    checker.report(kInstruction, inst[2], "{} can be used only with OffsetIdEXT, not {}", inst, inst[2]);
  else if (inst[0].op() == Op::TypeStruct)
    require_parameters_first(checker, inst, 3);
}

void check_group(Checker& checker, Inst inst) {
  checker.module.for_each_use(inst.id(), [&](const Use& use) {
    const Inst user = checker.module.inst_at(use.inst_at);
    if (is_one_of(user.op(), Op::Name, Op::Decorate, Op::GroupDecorate, Op::GroupMemberDecorate) ||
        (is_ext_inst(user.op()) && is_non_semantic(user.ext_set())))
      return;
    checker.report_independent(kGroup, user, "{} cannot refer to the decoration group {}", user, inst.result())
        .note(inst, "the group is declared here");
  });
}

void require_distinct_targets(Checker& checker, Inst inst) {
  std::vector<Operand>& targets = checker.analysis<GroupTargets>().sorted;
  targets.clear();
  for (const Operand target : inst.operands(1)) targets.push_back(target);
  std::sort(targets.begin(), targets.end(),
            [](Operand a, Operand b) { return std::pair(a.id(), a.at()) < std::pair(b.id(), b.at()); });
  for (std::size_t i = 1; i < targets.size(); ++i)
    if (targets[i].id() == targets[i - 1].id())
      checker.report(kGroup, targets[i], "the group is applied to {} twice", targets[i]);
}

void check_group_application(Checker& checker, Inst inst) {
  if (inst[0].op() != Op::DecorationGroup)
    checker.report(kGroup, inst[0], "{} must be a decoration group, but is defined by {}", inst[0], inst[0].def());
  if (inst.op() == Op::GroupMemberDecorate) {
    for (Word i = 1; i < inst.size(); i += 2) require_member(checker, kMember, inst[i], inst[i + 1]);
    return;
  }
  for (const Operand target : inst.operands(1))
    if (target.op() == Op::DecorationGroup)
      checker.report(kGroup, target, "a group cannot be applied to {}, which is a group itself", target);
  require_distinct_targets(checker, inst);
}

constexpr InstructionCheck kAnnotationChecks[] = {
    {{Op::Decorate}, check_decorate},
    {{Op::DecorateId}, check_decorate_id},
    {{Op::DecorateString, Op::MemberDecorateString}, check_string_annotation},
    {{Op::MemberDecorate}, check_member_decorate},
    {{Op::MemberDecorateIdEXT}, check_member_decorate_id},
    {{Op::DecorationGroup}, check_group},
    {{Op::GroupDecorate, Op::GroupMemberDecorate}, check_group_application},
};

}  // namespace

extern constexpr Topic kAnnotationTopic{
    .rules = {&kInstruction, &kForm, &kMember, &kParameterOrder, &kGroup, &kGroupOrder},
    .looks_at_forms = true,
    .instructions = kAnnotationChecks};

}  // namespace irvet::spirv
