#include "vulkan/needs/collector.h"

#include <algorithm>
#include <bit>
#include <limits>

#include "spirv/check/reach.h"
#include "vulkan/stage_flags.h"

namespace irvet::vulkan {

extern const NeedTopic kDeclarationNeeds, kStageNeeds, kWorkgroupNeeds, kInterfaceNeeds, kFeedbackNeeds, kVariableNeeds,
    kFloatNeeds, kSyncNeeds, kImageNeeds, kMlNeeds, kNodeNeeds;

namespace {

constexpr const NeedTopic* kNeedTopics[] = {&kDeclarationNeeds, &kStageNeeds,    &kWorkgroupNeeds, &kInterfaceNeeds,
                                            &kFeedbackNeeds,    &kVariableNeeds, &kFloatNeeds,     &kSyncNeeds,
                                            &kImageNeeds,       &kMlNeeds,       &kNodeNeeds};

/// The rows of all topics, and for each opcode a bit for each row that concerns it.
struct InstructionTable {
  InstructionTable() {
    for (const NeedTopic* topic : kNeedTopics)
      for (const InstructionNeeds& row : topic->instructions) {
        const std::uint64_t bit = std::uint64_t{1} << rows.size();
        rows.push_back(&row);
        for (const Op op : row.ops) rows_of[kInstructionOfOpcode[static_cast<Word>(op)]] |= bit;
        for (std::size_t i = 0; row.also_for && i < kInstructionCount; ++i)
          if (row.also_for(kInstructions[i])) rows_of[i] |= bit;
      }
  }

  std::vector<const InstructionNeeds*> rows;
  std::array<std::uint64_t, kInstructionCount> rows_of{};
};

}  // namespace

void NeedCollector::compute(Checker& checker) {
  checker_ = &checker;
  sizes_.reset();
}

const WorkgroupSizes& NeedCollector::sizes() {
  if (!sizes_) sizes_.emplace(module());
  return *sizes_;
}

void NeedCollector::add(const Rule& rule, const NeedKind& kind, Place place, std::uint64_t amount, Place related) {
  constexpr std::uint64_t kMaxAmount = std::numeric_limits<std::int64_t>::max() / 2;  // leaves room for sums
  add({&rule, &kind, kind.any_of, place, related, static_cast<std::int64_t>(std::min(amount, kMaxAmount))});
}

void NeedCollector::add(const Need& need) {
  for (Need& known : std::span(needs_).subspan(scope_begin_)) {
    if (known.kind != need.kind || known.any_of.data() != need.any_of.data() ||
        known.any_of.size() != need.any_of.size())
      continue;
    if (known.amount == need.amount) return;
    const FactKind kind = info_of(need.any_of[0].fact).kind;
    if (is_mask(kind)) continue;
    if (!satisfies(kind, known.amount.value_or(0), need.amount.value_or(0))) known = need;
    return;
  }
  needs_.push_back(need);
}

void NeedCollector::add_stages(const Rule& rule, const NeedKind& kind, Place place) {
  for (std::size_t bit = 0; bit < std::size(kStagesOfBit); ++bit)
    if (stages_.intersects(kStagesOfBit[bit])) add(rule, kind, place, std::uint64_t{1} << bit);
}

void NeedCollector::find_stages(EntryPoints entries) {
  const Module& module = checker_->module;
  stages_of_function_.assign(module.functions.size(), {});
  const auto reach = [&](Word function, StageSet stages) {
    if (function != kNone) stages_of_function_[function] = stages_of_function_[function] | stages;
  };
  for (const EntryPoint* entry : entries) reach(entry->function->index, {entry->stage});
  for (std::size_t i = module.callees_first.size(); i-- > 0;) {
    const Function& caller = module.functions[module.callees_first[i]];
    for (const Call& call : caller.calls.of(module.calls)) reach(call.callee, stages_of_function_[caller.index]);
  }
}

void NeedCollector::collect_variables(EntryPoints entries) {
  const auto visit = [&](Inst variable) {
    for (const NeedTopic* topic : kNeedTopics)
      if (topic->global_variable) topic->global_variable(*this, variable);
  };
  if (is_whole_module_) {
    for (const Inst variable : module().global_variables) visit(variable);
    return;
  }
  for (const EntryPoint* entry : entries)
    for (const Use& use : globals_used_by(*checker_, *entry)) visit(module().operand_at(use.at).def());
}

void NeedCollector::collect_instructions() {
  static const InstructionTable kTable;
  const Module& module = checker_->module;
  std::uint64_t active = 0;
  for (const auto& use : module.instructions_used)
    if (use.row < kInstructionCount) active |= kTable.rows_of[use.row];
  for (std::uint64_t rest = active; rest != 0; rest &= rest - 1)
    if (const auto applies = kTable.rows[std::countr_zero(rest)]->applies; applies && !applies(module))
      active ^= rest & -rest;
  if (active == 0) return;

  const Function* next = module.functions.data();
  const Function* const last = next + module.functions.size();
  for (Word at = kHeaderWords; at < module.words.size(); at += module.words[at] >> 16) {
    std::uint64_t rows = kTable.rows_of[kInstructionOfOpcode[module.words[at] & 0xFFFF]] & active;
    if (rows == 0 || module.inst_at(at).is_faulty()) continue;
    while (next != last && next->end <= at) ++next;
    function_ = next != last && next->inst.at() <= at ? next : nullptr;
    stages_ = function_ ? stages_of_function_[function_->index] : StageSet{};
    if (function_ && stages_.empty() && !is_whole_module_) continue;
    for (; rows != 0; rows &= rows - 1) kTable.rows[std::countr_zero(rows)]->add(*this, module.inst_at(at));
  }
}

std::span<const Need> NeedCollector::collect(EntryPoints entries) {
  needs_.clear();
  scope_begin_ = 0;
  is_whole_module_ = entries.size() == module().entry_points.size();
  find_stages(entries);
  // Vulkan checks the declarations when a module is created, and the rest when a pipeline is.
  const RuleScope scope = checker_->sink().options().scope;
  for (const NeedTopic* topic : kNeedTopics)
    if (topic->whole_module && scope != (topic == &kDeclarationNeeds ? RuleScope::Pipeline : RuleScope::Module))
      topic->whole_module(*this);
  if (scope == RuleScope::Module) return needs_;
  collect_variables(entries);
  collect_instructions();
  for (const EntryPoint* entry : entries) {
    scope_begin_ = needs_.size();
    stages_ = {entry->stage};
    for (const NeedTopic* topic : kNeedTopics)
      if (topic->entry_point) topic->entry_point(*this, *entry);
  }
  return needs_;
}

}  // namespace irvet::vulkan
