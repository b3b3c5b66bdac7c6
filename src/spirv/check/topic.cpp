#include "spirv/check/topic.h"

#include <array>
#include <bitset>
#include <memory>
#include <vector>

#include "base/bytes.h"
#include "spirv/module/pointer_access.h"

namespace irvet::spirv {
namespace {

/// By the place in `all_topics()`.
using TopicSet = std::bitset<kMaxTopics>;
/// Counts as a skipped topic if no extended instruction of the module accesses memory.
constexpr std::size_t kExtInstAccesses = kMaxTopics - 1;

Word row_of(Op op) { return kInstructionOfOpcode[static_cast<Word>(op)]; }

/// One thing to do for an opcode: a check, or else a signature.
struct Step {
  Trigger trigger;
  void (*check)(Checker&, Inst) = nullptr;
  const Signature* signature = nullptr;
  std::uint8_t topic = 0;
  bool is_for_ext_accesses = false;
  std::uint16_t number = 0;  // from 1
  // Set in a DispatchList.
  bool is_last = false;
  Op op = Op::Nop;
  std::uint16_t head = 0;        // see head_words
  std::uint8_t typed_words = 0;  // see AcceptedTypes
};

/// Remembers the combinations of types that a signature has accepted, as a module repeats few of them many times.
class AcceptedTypes {
 public:
  /// How many words of an instruction decide whether it fits, if only their types do; otherwise 0.
  static std::uint8_t typed_words_of(Op op, const Signature& signature) {
    const OperandInfos expected = info_of(op).operands;
    const std::size_t count = std::min(signature.operands.size(), expected.size() - 2);
    if (head_words(op) != 3 || count > kMaxOperands || signature.result.other >= static_cast<int>(count)) return 0;
    for (std::size_t index = 0; index < count; ++index) {
      const TypePattern& pattern = signature.operands.begin()[index];
      const OperandInfo& operand = expected[index + 2];
      if (operand.kind != OperandKind::IdRef || operand.quantifier != Quantifier::One || pattern.must_be_constant ||
          pattern.other >= static_cast<int>(count))
        return 0;
    }
    return static_cast<std::uint8_t>(3 + count);
  }

  void reset(const Module& module) {
    keys_.fill(0);
    is_usable_ = module.uses_fast_paths && module.ids.is_dense() && module.types.size() < std::size_t{1} << kTypeBits;
  }

  bool has(const Module& module, const Word* inst, const Step& step) const {
    if (step.typed_words == 0 || !is_usable_) return false;
    const std::uint64_t key = key_of(module, inst, step);
    return keys_[slot_for<kSlots>(key)] == key;
  }

  void add(const Module& module, const Word* inst, const Step& step) {
    if (step.typed_words == 0 || !is_usable_) return;
    const std::uint64_t key = key_of(module, inst, step);
    keys_[slot_for<kSlots>(key)] = key;
  }

 private:
  static constexpr std::size_t kSlots = 256;
  static constexpr std::size_t kMaxOperands = 3;
  static constexpr int kTypeBits = 12;

  /// The step's number is in the low bits, as it says how many types there are.
  static std::uint64_t key_of(const Module& module, const Word* inst, const Step& step) {
    const Definition* const ids = module.ids.all().data();
    std::uint64_t key = ids[inst[1]].type->index;
    for (const Word *operand = inst + 3, *end = inst + step.typed_words; operand != end; ++operand)
      key = key << kTypeBits | ids[*operand].type->index;
    return key << 16 | step.number;
  }

  std::array<std::uint64_t, kSlots> keys_{};
  bool is_usable_ = false;
};

template <typename Hook>
struct TopicHook {
  Hook run;
  Word topic;
};

/// What all topics do, by opcode and by hook.
class AllSteps {
 public:
  AllSteps() {
    for_each_step([&](Op op, const Step& /*step*/) { ++first_step_[row_of(op) + 2]; });
    for (std::size_t row = 2; row < first_step_.size(); ++row) first_step_[row] += first_step_[row - 1];
    steps_.resize(first_step_.back());
    for_each_step([&](Op op, const Step& step) { steps_[first_step_[row_of(op) + 1]++] = step; });
    for (std::uint16_t number = 0; Step& step : steps_) step.number = ++number;
    for (std::uint8_t index = 0; const Topic* topic : all_topics()) {
      if (topic->applies) conditions.push_back({topic->applies, index});
      if (topic->every_instruction) on_every_instruction.push_back({.check = topic->every_instruction, .topic = index});
      if (topic->entry_point) on_entry_points.push_back({topic->entry_point, index});
      if (topic->whole_module) on_whole_module.push_back({topic->whole_module, index});
      ++index;
    }
  }

  std::span<const Step> of(Word row) const {
    return {steps_.data() + first_step_[row], steps_.data() + first_step_[row + 1]};
  }

  std::vector<TopicHook<decltype(Topic::applies)>> conditions;
  std::vector<Step> on_every_instruction;
  std::vector<TopicHook<decltype(Topic::entry_point)>> on_entry_points;
  std::vector<TopicHook<decltype(Topic::whole_module)>> on_whole_module;

 private:
  template <typename Visit>
  static void for_each_access_step(const AccessCheck& row, std::uint8_t topic, Visit visit) {
    for (const auto& [ops, operands] : accessing_opcodes())
      for (const Op op : ops) {
        if (row.skips_loads_and_stores && is_one_of(op, Op::Load, Op::Store)) continue;
        Trigger trigger = operands.size() == 1 ? row.trigger : Trigger{};
        trigger.position = static_cast<std::uint8_t>(head_words(op) + operands.begin()->index);
        visit(op, Step{trigger, row.check, nullptr, topic});
      }
    visit(Op::ExtInst, Step{{}, row.check, nullptr, topic, true});
  }

  template <typename Visit>
  static void for_each_step(Visit visit) {
    for (std::uint8_t index = 0; const Topic* topic : all_topics()) {
      for (const Signature& row : topic->signatures)
        for (const Op op : row.ops) visit(op, Step{{}, nullptr, &row, index});
      for (const InstructionCheck& row : topic->instructions)
        for (const Op op : row.ops) visit(op, Step{row.trigger, row.check, nullptr, index});
      if (topic->accesses.check) for_each_access_step(topic->accesses, index, visit);
      ++index;
    }
  }

  std::array<std::uint16_t, kInstructionCount + 2> first_step_{};
  std::vector<Step> steps_;
};

const AllSteps& all_steps() {
  static const AllSteps kAllSteps;
  return kAllSteps;
}

/// What there is to do for one module: the topics that apply, and their steps for the opcodes that it uses.
/// So an instruction costs one look-up, and a topic that does not apply costs nothing.
class Dispatcher {
 public:
  void compute(Checker& checker) {
    skipped_.reset();
    accepted_.reset(checker.module);
    for (const auto& [applies, topic] : all_.conditions)
      if (!applies(checker)) skipped_[topic] = true;
    skipped_[kExtInstAccesses] = !has_accessing_ext_inst(checker.module);
    for (const auto& [row, at] : checker.module.instructions_used) {
      if (row >= kInstructionCount) continue;
      const DispatchList* list = lists_[row].get();
      if (!list || (skipped_ & list->relevant) != list->skipped) build_list(row);
    }
  }

  void run(Checker& checker) {
    const Module& module = checker.module;
    check_instructions(checker);
    checker.focus({}, nullptr);
    for (const EntryPoint& entry : module.entry_points)
      for (const auto& [check, topic] : all_.on_entry_points)
        if (!skipped_[topic]) check(checker, entry);
    for (const auto& [check, topic] : all_.on_whole_module)
      if (!skipped_[topic]) check(checker);
  }

 private:
  /// The steps for one opcode. The next module reuses them if it skips the same relevant topics.
  struct DispatchList {
    std::vector<Step> steps;
    TopicSet relevant;
    TopicSet skipped;
  };

  void build_list(Word row) {
    if (!lists_[row]) lists_[row] = std::make_unique<DispatchList>();
    DispatchList& list = *lists_[row];
    list.steps.clear();
    for (const std::span<const Step> steps : {all_.of(row), std::span<const Step>(all_.on_every_instruction)})
      for (const Step& step : steps) {
        list.relevant[step.topic] = true;
        if (step.is_for_ext_accesses) list.relevant[kExtInstAccesses] = true;
        if (!skipped_[step.topic] && !(step.is_for_ext_accesses && skipped_[kExtInstAccesses]))
          list.steps.push_back(step);
      }
    list.skipped = skipped_ & list.relevant;
    const auto op = static_cast<Op>(kInstructions[row].opcode);
    for (Step& step : list.steps) {
      step.op = op;
      step.head = static_cast<std::uint16_t>(head_words(op));
      if (step.signature) step.typed_words = AcceptedTypes::typed_words_of(op, *step.signature);
    }
    if (!list.steps.empty()) list.steps.back().is_last = true;
    first_steps_[row] = list.steps.empty() ? nullptr : list.steps.data();
    if (op == Op::ExtInst) split_by_set(list.steps);
  }

  /// Debug builds are mostly extended instructions, so each set has its own list, with no trigger left to test.
  void split_by_set(std::span<const Step> steps) {
    for (std::size_t set = 0; set < steps_of_set_.size(); ++set) {
      std::vector<Step>& own = steps_of_set_[set];
      own.clear();
      for (Step step : steps) {
        if (step.trigger.subject == Trigger::Subject::Set && (std::exchange(step.trigger, {}).mask >> set & 1) == 0)
          continue;
        step.is_last = false;
        own.push_back(step);
      }
      if (!own.empty()) own.back().is_last = true;
    }
  }

  void check_instructions(Checker& checker) {
    Word at = kHeaderWords;
    for (const Function& function : checker.module.functions) {
      checker.focus({}, nullptr);
      at = check_until(checker, at, function.inst.at());
      checker.focus({}, &function);
      at = check_until(checker, at, function.end);
    }
    checker.focus({}, nullptr);
    check_until(checker, at, static_cast<Word>(checker.module.words.size()));
  }

  /// Returns the place after the last instruction that it checked.
  IRVET_NOINLINE Word check_until(Checker& checker, Word at, Word end) {
    const Module& module = checker.module;
    const Word* const all_words = module.words.data();
    const OperandKind* const kinds = module.kinds.data();
    for (const Word* words; at < end; at += *words >> 16) {
      words = all_words + at;
      const Step* step = first_steps_[kInstructionOfOpcode[*words & 0xFFFF]];
      if (!step || kinds[at] == OperandKind::FaultyOpcode) continue;
      if (step->op == Op::ExtInst) {
        const std::vector<Step>& own = steps_of_set_[static_cast<Word>(module.inst_at(at).ext_set())];
        if (own.empty()) continue;
        step = own.data();
      }
      checker.focus(at);
      do {
        if (step->signature) {
          if (!accepted_.has(module, words, *step))
            run_signature(checker, at, *step);
          else if (step->signature->then)
            step->signature->then(checker, {module, at, step->op, step->head});
        } else if (step->trigger.holds(module.ids, words)) {
          step->check(checker, {module, at, step->op, step->head});
        }
      } while (!step++->is_last);
    }
    return at;
  }

  IRVET_NOINLINE void run_signature(Checker& checker, Word at, const Step& step) {
    const Signature& signature = *step.signature;
    const Inst inst(checker.module, at, step.op, step.head);
    if (!types_fit(inst, signature.result, signature.operands))
      return check_signature(checker, inst, signature, topics_[step.topic]->signature_rules);
    accepted_.add(checker.module, &checker.module.words[at], step);
    if (signature.then) signature.then(checker, inst);
  }

  std::span<const Topic* const> topics_ = all_topics();
  const AllSteps& all_ = all_steps();
  TopicSet skipped_;
  AcceptedTypes accepted_;
  std::array<std::unique_ptr<DispatchList>, kInstructionCount> lists_;  // by the row of the instruction
  std::array<const Step*, kInstructionCount> first_steps_{};            // of each list; null if it is empty
  std::array<std::vector<Step>, static_cast<std::size_t>(ExtSet::Unknown) + 1> steps_of_set_;
};

}  // namespace

void run_topics(Checker& checker) { checker.analysis<Dispatcher>().run(checker); }

}  // namespace irvet::spirv
