// What all topics do, sorted by opcode and by hook.
#pragma once

#include <array>
#include <cstdint>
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

  /// In the order of the topics, and then those for every instruction.
  std::vector<Step> of(Op op) const;

  std::vector<decltype(Topic::applies)> conditions;  ///< by their bit
  std::vector<TopicHook<decltype(Topic::entry_point)>> on_entry_points;
  std::vector<TopicHook<decltype(Topic::whole_module)>> on_whole_module;

 private:
  AllSteps();

  /// Where a step comes from. Every run of the program indexes all steps and uses few, so this is small.
  struct Source {
    enum class Table : std::uint8_t { Signatures, Instructions, Accesses };

    std::uint8_t topic;
    Table table;
    std::uint16_t row;
  };

  template <typename Visit>
  static void for_each_source(Visit visit);
  Step step_from(Source source, Op op) const;

  std::vector<Conditions> needs_;  // by topic
  std::array<std::uint16_t, kInstructionCount + 2> first_source_{};
  std::vector<Source> sources_;
  std::vector<Step> on_every_instruction_;
};

}  // namespace irvet::spirv
