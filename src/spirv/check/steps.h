// What all topics do, sorted by opcode and by hook.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "spirv/check/topic.h"

namespace irvet::spirv {

/// A bit for each `Topic::applies`, and one for kExtInstAccesses.
using Conditions = std::uint64_t;
/// Some extended instruction of the module accesses memory.
inline constexpr Conditions kExtInstAccesses = Conditions{1} << 63;

/// One thing to do for an opcode: a check, or else a signature.
struct Step {
  Trigger trigger;
  void (*check)(Checker&, Inst) = nullptr;
  const Signature* signature = nullptr;
  const Topic* topic = nullptr;
  Conditions needs = 0;
  bool looks_at_form = topic && (topic->looks_at_forms || (signature && !signature->then));
};

template <typename Hook>
struct TopicHook {
  Hook run;
  Conditions needs;
};

class AllSteps {
 public:
  static const AllSteps& get();

  std::span<const Step> of(Op op) const {
    const Word row = kInstructionOfOpcode[static_cast<Word>(op)];
    return {steps_.data() + first_step_[row], steps_.data() + first_step_[row + 1]};
  }

  std::vector<decltype(Topic::applies)> conditions;  ///< by their bit
  std::vector<Step> on_every_instruction;
  std::vector<TopicHook<decltype(Topic::entry_point)>> on_entry_points;
  std::vector<TopicHook<decltype(Topic::whole_module)>> on_whole_module;

 private:
  AllSteps();

  std::array<std::uint16_t, kInstructionCount + 2> first_step_{};
  std::vector<Step> steps_;
};

}  // namespace irvet::spirv
