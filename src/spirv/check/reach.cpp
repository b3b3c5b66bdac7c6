#include "spirv/check/reach.h"

#include <algorithm>
#include <vector>

#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kReachLimit{
    "spirv.limit.entry-point-reach",
    "The call trees of all entry points together must contain at most 100 million calls and uses of globals",
    "A limit of irvet", RuleTier::Essential};

/// Caches, for each query, the first matching entry point that reaches each function.
class ReachingEntryPoints {
 public:
  void compute(Checker& /*checker*/) {
    queries_.clear();
    answers_.clear();
  }

  const EntryPoint* find(const Module& module, const Function& function, EntryPointTest test, StageSet stages) {
    const Query query{test, stages};
    const auto row = static_cast<std::size_t>(std::find(queries_.begin(), queries_.end(), query) - queries_.begin());
    if (row == queries_.size()) answer(module, query);
    return answers_[row * module.functions.size() + function.index];
  }

 private:
  struct Query {
    EntryPointTest test;
    StageSet stages;
    bool operator==(const Query&) const = default;
  };

  void answer(const Module& module, Query query) {
    queries_.push_back(query);
    answers_.resize(answers_.size() + module.functions.size());
    const std::span<const EntryPoint*> reaching = std::span(answers_).last(module.functions.size());
    for (const EntryPoint& entry : module.entry_points) {
      if (!query.stages.contains(entry.stage) || (query.test && !query.test(entry))) continue;
      for (work_.push_back(entry.function->index); !work_.empty();) {
        const Word function = work_.back();
        work_.pop_back();
        if (function == kNone || reaching[function]) continue;
        reaching[function] = &entry;
        for (const Call& call : module.functions[function].calls.of(module.calls)) work_.push_back(call.callee);
      }
    }
  }

  std::vector<Query> queries_;
  std::vector<const EntryPoint*> answers_;
  std::vector<Word> work_;
};

/// Walks the call tree of one entry point at a time. With many entry points, each function that uses few globals is
/// first summarised, callees before callers, and a walk stops there: a shared tree is then not walked again and again.
class UsedGlobals {
 public:
  void compute(Checker& checker) {
    module_ = &checker.module;
    last_root_ = kNone;
    walk_ = 0;
    steps_ = 0;
    is_over_limit_ = false;
    function_walk_.assign(module_->functions.size(), 0);
    variable_walk_.assign(module_->links.size(), 0);
    summary_of_.assign(module_->functions.size(), kUnsummarised);
    summaries_.clear();
    if (module_->entry_points.size() > kFewEntryPoints)
      for (const Word function : module_->callees_first) summarise(module_->functions[function]);
  }

  std::span<const Use> of(Checker& checker, const EntryPoint& entry) {
    if (is_over_limit_) return {};
    if (std::exchange(last_root_, entry.function->index) != entry.function->index) {
      collect(*entry.function);
      std::sort(found_.begin(), found_.end(),
                [&](const Use& a, const Use& b) { return module_->words[a.at] < module_->words[b.at]; });
    }
    steps_ += kStepsPerVariable * found_.size();
    is_over_limit_ = steps_ > kMaxSteps;
    if (!is_over_limit_) return found_;
    checker
        .report(kReachLimit, entry, "this and the preceding entry points together reach too many calls and variables")
        .help("irvet's limit is {} calls and uses, where a variable counts {} times; split the module", kMaxSteps,
              kStepsPerVariable);
    return {};
  }

 private:
  // Entry points may share any amount of code, so nothing else bounds the work by the module's size.
  static constexpr std::uint64_t kMaxSteps = 100'000'000;
  static constexpr std::uint64_t kStepsPerVariable = 8;
  static constexpr std::size_t kFewEntryPoints = 8;
  static constexpr std::size_t kMaxSummarySize = 32;
  static constexpr Range kUnsummarised{kNone, kNone};

  void summarise(const Function& function) {
    if (function.is_entry_point) return;
    for (const Call& call : function.calls.of(module_->calls))
      if (call.callee != kNone && summary_of_[call.callee].begin == kNone) return;
    collect(function, kMaxSummarySize + 1);
    if (found_.size() > kMaxSummarySize) return;
    const auto begin = static_cast<Word>(summaries_.size());
    summaries_.insert(summaries_.end(), found_.begin(), found_.end());
    summary_of_[function.index] = {begin, static_cast<Word>(summaries_.size())};
  }

  /// Stops adding variables at `max_count`.
  IRVET_FLATTEN void collect(const Function& root, std::size_t max_count = SIZE_MAX) {
    max_count_ = max_count;
    ++walk_;
    found_.clear();
    for (work_.push_back(root.index); !work_.empty();) {
      const Word index = work_.back();
      work_.pop_back();
      if (index == kNone || std::exchange(function_walk_[index], walk_) == walk_) continue;
      if (summary_of_[index].begin != kNone) {
        steps_ += summary_of_[index].size();
        for (const Use& use : summary_of_[index].of(summaries_)) add(use);
        continue;
      }
      const Function& function = module_->functions[index];
      steps_ += function.uses.size() + function.calls.size();
      for (const Use& use : function.uses.of(module_->uses))
        if (variable_walk_[module_->ids[module_->words[use.at]].links] != walk_) add(use);
      for (const Call& call : function.calls.of(module_->calls)) work_.push_back(call.callee);
    }
  }

  /// A variable that initialises a used one is used too.
  void add(Use use) {
    for (Operand variable = module_->operand_at(use.at); is_variable(variable.op()) && found_.size() < max_count_;) {
      if (variable.definition().kind != IdKind::Value) return;
      if (std::exchange(variable_walk_[variable.definition().links], walk_) == walk_) return;
      found_.push_back(use);
      const Inst declaration = variable.def();
      variable = declaration[declaration.op() == Op::Variable ? 1 : 2];
      use = {variable.at(), declaration.at(), use.function};
    }
  }

  const Module* module_ = nullptr;
  std::uint64_t steps_ = 0;
  std::size_t max_count_ = 0;
  bool is_over_limit_ = false;
  Word last_root_ = kNone;
  Word walk_ = 0;                    // the number of the current walk
  std::vector<Word> function_walk_;  // the last walk that visited each
  std::vector<Word> variable_walk_;  // by Definition::links
  std::vector<Range> summary_of_;
  std::vector<Use> summaries_;
  std::vector<Use> found_;
  std::vector<Word> work_;
};

}  // namespace

const EntryPoint* entry_reaching(Checker& checker, const Function& function, EntryPointTest test) {
  if (function.stages.empty()) return nullptr;
  return checker.analysis<ReachingEntryPoints>().find(checker.module, function, test, StageSet::all());
}

const EntryPoint* entry_reaching(Checker& checker, const Function& function, StageSet stages) {
  if (!function.stages.intersects(stages)) return nullptr;
  return checker.analysis<ReachingEntryPoints>().find(checker.module, function, nullptr, stages);
}

Finding note_reach(Finding finding, const Function& function, const EntryPoint& entry) {
  return finding.note(function, "in function {}", function.inst.result())
      .note(entry, "which {} {}", entry.function == &function ? "is the" : "is reached from the", entry);
}

Finding report_stage(Checker& checker, Citation cited, Inst inst, StageSet allowed, std::string_view what) {
  const Function& function = *checker.function();
  const EntryPoint* entry = entry_reaching(checker, function, ~allowed);
  if (!entry) return {};  // its OpEntryPoint is faulty
  const std::string subject = what.empty() ? describe(inst) : std::string(what);
  const Finding finding =
      checker.report_independent(cited, inst, "{} cannot be used in the {} stage", subject, entry->stage);
  if (!allowed.empty()) finding.help("it is allowed in {}", allowed);
  return note_reach(finding, function, *entry);
}

std::span<const Use> globals_used_by(Checker& checker, const EntryPoint& entry) {
  return checker.analysis<UsedGlobals>().of(checker, entry);
}

extern constexpr Topic kReachTopic{.rules = {&kReachLimit}};

}  // namespace irvet::spirv
