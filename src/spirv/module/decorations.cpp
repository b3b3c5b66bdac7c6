#include "spirv/module/decorations.h"

#include <algorithm>
#include <utility>

#include "spirv/module/module.h"

namespace irvet::spirv {
namespace {

bool decorates_member(Op op) {
  return is_one_of(op, Op::MemberDecorate, Op::MemberDecorateString, Op::MemberDecorateIdEXT);
}

bool applies_group(Op op) { return is_one_of(op, Op::GroupDecorate, Op::GroupMemberDecorate); }

bool lacks_its_string(Inst annotation) {
  const bool on_member = annotation.op() == Op::MemberDecorateString;
  return (on_member || annotation.op() == Op::DecorateString) &&
         annotation[on_member ? 3 : 2].kind() != OperandKind::LiteralString;
}

/// Calls `apply(target, decoration)` for each decoration that is not applied through a group.
template <typename Apply>
void for_each_direct(const Module& module, Apply apply) {
  for (const Word at : module.annotations) {
    const Word* words = &module.words[at];
    const auto op = static_cast<Op>(words[0] & 0xFFFF);
    if (module.kinds[at] == OperandKind::FaultyOpcode || applies_group(op)) continue;
    const bool on_member = decorates_member(op);
    const Word lead = on_member ? 3 : 2;
    if (on_member && words[2] == kNone) continue;  // no struct has that member; a rule reports it
    apply(words[1],
          Decorated{Inst(module, at, op, lead), static_cast<Decoration>(words[lead]), on_member ? words[2] : kNone});
  }
}

std::uint64_t sort_key(const Decorated& decoration) {
  return std::uint64_t{decoration.member} << 32 | static_cast<Word>(decoration.kind);
}

void sort(std::span<Decorated> decorations) {
  const auto precedes = [](const Decorated& a, const Decorated& b) {
    return sort_key(a) != sort_key(b) ? sort_key(a) < sort_key(b) : a.inst.at() < b.inst.at();
  };
  if (!std::is_sorted(decorations.begin(), decorations.end(), precedes))
    std::sort(decorations.begin(), decorations.end(), precedes);
}

/// Most compilers keep the decorations of each target together. Returns false if this one has not.
bool append_in_order(Module& module) {
  bool is_together = true;
  Id last = 0;
  Links* links = nullptr;
  for_each_direct(module, [&](Id target, const Decorated& decoration) {
    if (!is_together) return;
    if (std::exchange(last, target) != target || !links) {
      links = &module.edit_links(target);
      is_together &= links->decorations.empty();
      links->decorations.begin = module.decorated.size();
      module.decorated_ids.push_back(target);
    }
    module.decorated.push_back(decoration);
    links->decorations.end = module.decorated.size();
    links->on_members += decoration.member != kNone;
  });
  return is_together;
}

void forget_decorations(Module& module) {
  for (const Id target : module.decorated_ids) {
    Links& links = module.edit_links(target);
    links = {.first_use = links.first_use};
  }
  module.decorated_ids.clear();
}

void sort_each_target(Module& module) {
  for (const Links& links : module.links)
    if (links.decorations.size() > 1) sort(links.decorations.of(module.decorated));
}

/// A counting sort by target, of the decorations that `for_each` visits.
template <typename ForEach>
void distribute(Module& module, ForEach for_each) {
  forget_decorations(module);
  for_each([&](Id target, const Decorated& decoration) {
    Links& links = module.edit_links(target);
    if (links.decorations.end++ == 0) module.decorated_ids.push_back(target);
    links.on_members += decoration.member != kNone;
  });
  const auto rows_of = [&](Id target) -> Range& { return module.links[module.ids[target].links].decorations; };
  Word total = 0;
  for (const Id target : module.decorated_ids) total += std::exchange(rows_of(target), {total, total}).end;
  module.decorated.resize(total);
  for_each([&](Id target, const Decorated& decoration) { module.decorated[rows_of(target).end++] = decoration; });
}

}  // namespace

Decorations Decorations::of_member(Word member) const {
  const auto first = std::partition_point(begin(), end(), [&](const Decorated& d) { return d.member < member; });
  const auto last = std::partition_point(first, end(), [&](const Decorated& d) { return d.member == member; });
  return Decorations({first, last});
}

const Decorated* Decorations::search(Decoration kind) const {
  constexpr std::size_t kMaxScanned = 8;
  if (size() <= kMaxScanned) {
    for (const Decorated& decoration : all_)
      if (decoration.kind == kind) return &decoration;
    return nullptr;
  }
  const auto found = std::partition_point(begin(), end(), [&](const Decorated& d) { return d.kind < kind; });
  return found != end() && found->kind == kind ? &*found : nullptr;
}

Inst index_decorations(Module& module, bool skips_stringless) {
  if (skips_stringless) module.annotations.erase_if([&](Word at) { return lacks_its_string(module.inst_at(at)); });
  if (!append_in_order(module)) distribute(module, [&](auto apply) { for_each_direct(module, apply); });
  sort_each_target(module);
  if (!module.uses_opcode(Op::DecorationGroup)) return {};

  std::vector<std::pair<Id, Decorated>> from_groups;
  for (const Word at : module.annotations) {
    const Inst inst = module.inst_at(at);
    if (inst.is_faulty() || !applies_group(inst.op()) || inst[0].op() != Op::DecorationGroup) continue;
    const Decorations group = module.decorations(inst[0].id());
    const bool on_members = inst.op() == Op::GroupMemberDecorate;
    for (Word i = 1; i < inst.size(); i += on_members ? 2 : 1) {
      if (from_groups.size() + group.size() > kMaxGroupDecorations) return inst;
      for (const Decorated& decoration : group)
        from_groups.push_back(
            {inst[i].id(), {decoration.inst, decoration.kind, on_members ? inst[i + 1].word() : kNone}});
    }
  }
  distribute(module, [&](auto apply) {
    for_each_direct(module, apply);
    for (const auto& [target, decoration] : from_groups) apply(target, decoration);
  });
  sort_each_target(module);
  return {};
}

}  // namespace irvet::spirv
