// The operands of branches, merges, returns and OpPhi.
#include <algorithm>
#include <vector>

#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kCondition{"spirv.flow.condition", "The condition of a branch must be a Boolean scalar",
                          "SPIR-V OpBranchConditional"};
constexpr Rule kDistinctLabels{"spirv.flow.same-labels",
                               "From SPIR-V 1.6, the two labels of a conditional branch must differ",
                               "SPIR-V OpBranchConditional"};
constexpr Rule kWeightCount{"spirv.flow.weight-count", "A conditional branch must have two weights or none",
                            "SPIR-V OpBranchConditional"};
constexpr Rule kWeightSum{"spirv.flow.weight-sum", "The sum of the branch weights must be nonzero and fit in 32 bits",
                          "SPIR-V OpBranchConditional", RuleTier::SpecOnly};
constexpr Rule kDistinctCases{"spirv.flow.repeated-case", "The literals of an OpSwitch must be distinct",
                              "SPIR-V OpSwitch", RuleTier::SpecOnly};
constexpr Rule kCaseLimit{"spirv.limit.switch-branches",
                          "A switch must have at most 16,383 cases, or --max-switch-branches", "SPIR-V 2.17"};
constexpr Rule kLoopControl{"spirv.flow.loop-control",
                            "Loop controls must not contradict each other, and IterationMultiple must not be 0",
                            "SPIR-V 3.2.22"};
constexpr Rule kReturnType{"spirv.flow.return-type",
                           "A function must return a value of its return type, or no value if that is void",
                           "SPIR-V OpReturn and OpReturnValue"};
constexpr Rule kPhiPairs{"spirv.phi.pairs", "The operands of OpPhi must be pairs of a value and a label",
                         "SPIR-V OpPhi"};
constexpr Rule kPhiResult{"spirv.phi.result-type", "The result of OpPhi must not be void, an image or a sampler",
                          "SPIR-V OpPhi and 2.16.1"};
constexpr Rule kPhiValue{"spirv.phi.operand-type", "Each value of OpPhi must have its result type", "SPIR-V OpPhi"};

void check_weights(Checker& checker, Inst inst) {
  const Word weights = inst.size() - 3;
  const std::uint64_t sum = std::uint64_t{inst[3].word()} + inst[4].word();
  if (weights != 2)
    checker.report(kWeightCount, inst[3], "the branch has {}, but must have two or none", Counted{weights, "weight"});
  else if (sum == 0 || sum > ~Word{0})
    checker.report(kWeightSum, inst[3], "the branch weights add up to {}, but the sum must be between 1 and {}", sum,
                   ~Word{0});
}

void check_conditional(Checker& checker, Inst inst) {
  expect(checker, kCondition, inst, inst[0], bools);
  if (inst[1].id() == inst[2].id() && checker.since({1, 6}))
    checker.report(kDistinctLabels, inst[2], "both labels are {}, which SPIR-V 1.6 does not allow", inst[1])
        .help("use OpBranch");
  if (inst[3].exists()) check_weights(checker, inst);
}

struct CaseLiterals {
  std::vector<std::pair<std::uint64_t, Word>> value_and_place;
  void compute(Checker& /*checker*/) {}
};

void check_switch(Checker& checker, Inst inst) {
  auto& literals = checker.analysis<CaseLiterals>().value_and_place;
  literals.clear();
  for (Word i = 2; i < inst.size(); ++i) {
    if (inst[i].kind() != OperandKind::LiteralContextDependentNumber) continue;
    const Word high = inst[i + 1].kind() == OperandKind::Continuation ? inst[i + 1].word() : 0;
    literals.emplace_back(std::uint64_t{high} << 32 | inst[i].word(), inst[i].at());
  }
  if (const Word limit = checker.options().limits.max_switch_branches; literals.size() > limit)
    checker.report(kCaseLimit, inst, "the switch has {}, over the limit of {}", Counted{literals.size(), "case"}, limit)
        .help("--max-switch-branches raises the limit");
  if (inst[0].type().width > 64) return;
  if (!std::is_sorted(literals.begin(), literals.end())) std::sort(literals.begin(), literals.end());
  for (std::size_t i = 1; i < literals.size(); ++i)
    if (literals[i].first == literals[i - 1].first)
      checker.report(kDistinctCases, {literals[i].second, 1}, "the switch has a second case for {}", literals[i].first)
          .note({literals[i - 1].second, 1}, "the first case is here");
}

void check_loop_control(Checker& checker, Inst inst) {
  using enum LoopControl;
  const Word control = inst[2].word();
  for (const LoopControl unrolling : {Unroll, PeelCount, PartialCount})
    if (has_flag(control, DontUnroll) && has_flag(control, unrolling))
      checker.report(kLoopControl, inst[2], "the loop control has both {} and DontUnroll", unrolling);
  if (!has_flag(control, IterationMultiple)) return;
  const Operand multiple = inst[3 + has_flag(control, DependencyLength) + has_flag(control, MinIterations) +
                                has_flag(control, MaxIterations)];
  if (multiple.word() == 0) checker.report(kLoopControl, multiple, "IterationMultiple is 0, but must be positive");
}

void check_return(Checker& checker, Inst inst) {
  const Function& function = *checker.function();
  const Type& expected = function.inst.type();
  // A function whose two statements of its return type differ has its own error.
  if (!expected || expected != function.signature().element()) return;
  const bool has_value = inst.op() == Op::ReturnValue;
  if (has_value ? inst[0].type() == expected && !expected.is(TypeKind::Void) : expected.is(TypeKind::Void)) return;
  (has_value ? checker.report(kReturnType, inst[0], "this returns {}, but the function returns {}", inst[0].type(),
                              expected.is(TypeKind::Void) ? "no value" : describe(expected))
             : checker.report(kReturnType, inst, "this returns no value, but the function returns {}", expected))
      .note(function, "function {} is declared here", function.inst.result());
}

void check_phi(Checker& checker, Inst inst) {
  const Type& type = inst.type();
  const bool is_handle = is_one_of(type.kind, TypeKind::Image, TypeKind::Sampler, TypeKind::SampledImage);
  if (type.is(TypeKind::Void) ||
      (is_handle && !checker.options().before_hlsl_legalization && !checker.has(Capability::BindlessTextureNV)))
    checker.report(kPhiResult, inst.result_type(), "OpPhi cannot select among values of type {}", type);
  if (inst.size() % 2 != 0)
    checker.report(kPhiPairs, inst[inst.size() - 1], "this operand of OpPhi has no parent block");
  for (Word i = 0; i + 1 < inst.size(); i += 2) {
    const Operand value = inst[i];
    const Operand parent = inst[i + 1];
    if (value.definition().kind != IdKind::Value)
      checker.report(kPhiPairs, value, "{} is a label, but a value is expected here", value);
    else if (parent.definition().kind == IdKind::Value)
      checker.report(kPhiPairs, parent, "{} is a value, but the label of a parent block is expected here", parent);
    else if (value.type() != type)
      checker.report(kPhiValue, value, "{} is {}, but the result of OpPhi is {}", value, value.type(), type)
          .note(value.def(), "{} is defined here", value);
  }
}

constexpr InstructionCheck kBranchChecks[] = {
    {{Op::BranchConditional}, check_conditional},  {{Op::Switch}, check_switch}, {{Op::LoopMerge}, check_loop_control},
    {{Op::Return, Op::ReturnValue}, check_return}, {{Op::Phi}, check_phi},
};

}  // namespace

extern constexpr Topic kBranchTopic{
    .rules = {&kCondition, &kDistinctLabels, &kWeightCount, &kWeightSum, &kDistinctCases, &kCaseLimit, &kLoopControl,
              &kReturnType, &kPhiPairs, &kPhiResult, &kPhiValue},
    .instructions = kBranchChecks};

}  // namespace irvet::spirv
