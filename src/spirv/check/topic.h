// A topic: the rules of one file, and when to run them.
#pragma once

#include <initializer_list>
#include <span>

#include "spirv/check/checker.h"
#include "spirv/check/signature.h"
#include "spirv/check/trigger.h"

namespace irvet::spirv {

struct InstructionCheck {
  std::initializer_list<Op> ops;
  void (*check)(Checker&, Inst);
  Trigger trigger;
};

/// A check of each memory access. Build one with `on_access`, from access_check.h.
struct AccessCheck {
  void (*check)(Checker&, Inst) = nullptr;
  Trigger trigger;
  bool skips_loads_and_stores = false;  ///< for a topic that checks OpLoad and OpStore inline
};

/// No check sees a faulty instruction through these hooks. Every field but `rules` is optional.
struct Topic {
  RuleList rules;
  /// Whether the topic concerns this module and target at all. If not, it costs nothing.
  bool (*applies)(const Checker&) = nullptr;
  /// Whether its checks look only at an instruction's form (see read/forms.h), or else call `look_beyond_form`. If so,
  /// they do not see an instruction with the form of one that they have accepted.
  bool looks_at_forms = false;
  std::span<const Signature> signatures;
  SignatureRules signature_rules;
  std::span<const InstructionCheck> instructions;
  AccessCheck accesses;
  /// For each instruction, whatever its opcode. Only for a topic that seldom applies.
  void (*every_instruction)(Checker&, Inst) = nullptr;
  /// These run after all instructions.
  void (*entry_point)(Checker&, const EntryPoint&) = nullptr;
  void (*whole_module)(Checker&) = nullptr;
};

/// Every topic, in the order in which they see an instruction.
std::span<const Topic* const> all_topics();

/// Phases 3 and 4: runs every topic on the checker's module.
void run_topics(Checker& checker);

}  // namespace irvet::spirv
