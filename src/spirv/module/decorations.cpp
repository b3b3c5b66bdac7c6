#include "spirv/module/decorations.h"

#include <algorithm>
#include <tuple>

#include "spirv/module/module.h"

namespace irvet::spirv {
namespace {

bool decorates_member(Op op) {
  return is_one_of(op, Op::MemberDecorate, Op::MemberDecorateString, Op::MemberDecorateIdEXT);
}

bool applies_group(Op op) { return is_one_of(op, Op::GroupDecorate, Op::GroupMemberDecorate); }

/// Calls `apply(target, decoration)` for what the annotations put on an id directly.
template <typename Apply>
void for_each_direct(const Module& module, Apply apply) {
  for (const Inst inst : module.annotations) {
    if (inst.is_faulty() || applies_group(inst.op())) continue;
    const Word* words = &module.words[inst.at()];
    const bool on_member = decorates_member(inst.op());
    const Word lead = on_member ? 3 : 2;
    if (on_member && words[2] == kNone) continue;  // no struct has that member, and a rule says so
    apply(words[1], Decorated{Inst(module, inst.at(), inst.op(), lead), static_cast<Decoration>(words[lead]),
                              on_member ? words[2] : kNone});
  }
}

/// A counting sort by target, of what `for_each` yields. No id has a decoration yet.
template <typename ForEach>
void distribute(Module& module, ForEach for_each) {
  for_each([&](Id target, const Decorated& /*decoration*/) {
    if (module.ids.edit(target).decoration_count++ == 0) module.decorated_ids.push_back(target);
  });
  Word total = 0;
  for (const Id target : module.decorated_ids) {
    Definition& definition = module.ids.edit(target);
    definition.first_decoration = total;
    total += std::exchange(definition.decoration_count, 0);
  }
  module.decorated.resize(total);
  for_each([&](Id target, const Decorated& decoration) {
    Definition& definition = module.ids.edit(target);
    module.decorated[definition.first_decoration + definition.decoration_count++] = decoration;
  });
}

void sort_each_target(Module& module) {
  for (const Id target : module.decorated_ids) {
    const Definition& definition = module.ids[target];
    if (definition.decoration_count < 2) continue;
    const auto first = module.decorated.begin() + definition.first_decoration;
    std::sort(first, first + definition.decoration_count, [](const Decorated& a, const Decorated& b) {
      return std::tuple(a.member, a.kind, a.inst.at()) < std::tuple(b.member, b.kind, b.inst.at());
    });
  }
}

}  // namespace

Decorations Decorations::of_member(Word member) const {
  const auto first = std::partition_point(begin(), end(), [&](const Decorated& d) { return d.member < member; });
  const auto last = std::partition_point(first, end(), [&](const Decorated& d) { return d.member == member; });
  return Decorations({first, last});
}

const Decorated* Decorations::search(Decoration kind) const {
  const auto found = std::partition_point(begin(), end(), [&](const Decorated& d) { return d.kind < kind; });
  return found != end() && found->kind == kind ? &*found : nullptr;
}

Inst index_decorations(Module& module) {
  distribute(module, [&](auto apply) { for_each_direct(module, apply); });
  sort_each_target(module);
  if (!module.uses_opcode(Op::DecorationGroup)) return {};

  std::vector<std::pair<Id, Decorated>> handed_out;
  for (const Inst inst : module.annotations) {
    if (inst.is_faulty() || !applies_group(inst.op()) || inst[0].op() != Op::DecorationGroup) continue;
    const Decorations group = module.decorations(inst[0].id());
    const bool on_members = inst.op() == Op::GroupMemberDecorate;
    for (Word i = 1; i < inst.size(); i += on_members ? 2 : 1) {
      if (handed_out.size() + group.size() > kMaxGroupDecorations) return inst;
      for (const Decorated& decoration : group)
        handed_out.push_back(
            {inst[i].id(), {decoration.inst, decoration.kind, on_members ? inst[i + 1].word() : kNone}});
    }
  }
  for (const Id target : module.decorated_ids) module.ids.edit(target).decoration_count = 0;
  module.decorated_ids.clear();
  distribute(module, [&](auto apply) {
    for_each_direct(module, apply);
    for (const auto& [target, decoration] : handed_out) apply(target, decoration);
  });
  sort_each_target(module);
  return {};
}

}  // namespace irvet::spirv
