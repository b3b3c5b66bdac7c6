// Rules on the call graph: no recursion, and nothing that the entry point's stage does not support.
#include "base/call_graph.h"
#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr Rule kRecursion{"tint.call.recursion", "A function must not call itself, directly or indirectly",
                          "WGSL 11.4"};
constexpr Rule kStageInstruction{
    "tint.stage.instruction",
    "An entry point and the functions that it calls must use only instructions that its stage supports", "WGSL 13.1"};
constexpr Rule kStageIndirect{"tint.stage.indirect",
                              "Stage restrictions also apply to functions two or more calls below the entry point",
                              "WGSL 13.1", RuleTier::SpecOnly};
constexpr Rule kStageVariable{
    "tint.stage.variable",
    "Only compute shaders may use workgroup variables, and only fragment shaders pixel_local variables and input "
    "attachments",
    "WGSL 14.3"};

constexpr std::array kStages{Stage::Compute, Stage::Fragment, Stage::Vertex};

/// The shortest call path from an entry point of one stage to a function.
struct Reach {
  Function entry{};  ///< None if there is no path
  std::uint32_t depth = 0;
  std::uint32_t call_at = 0;  ///< the last call on the path
};

auto calls_in(const Context& context) {
  return [&](std::uint32_t function) { return context.summaries[Function{function}].calls.of(context.calls); };
}

void find_reach(const Context& context, Stage stage, Table<Function, Reach>& reach) {
  reach.reset(context.module.functions.size());
  FlatVector<std::uint32_t> entries;
  for (const Function function : context.module.functions.handles()) {
    if (context.module[function].stage != stage) continue;
    reach[function].entry = function;
    entries.push_back(index_of(function));
  }
  propagate_to_callees(reach.size(), std::move(entries), calls_in(context),
                       [&](std::uint32_t caller, const Call& call) {
                         if (reach[call.callee].entry != Function::None) return false;
                         const Reach from = reach[Function{caller}];
                         reach[call.callee] = {from.entry, from.depth + 1, call.at};
                         return true;
                       });
}

void report_recursion(Context& context, Function caller, const Call& call) {
  const Finding finding = call.callee == caller
                              ? context.report(kRecursion, token_at(call.at), "{} calls itself", context.name(caller))
                              : context.report(kRecursion, token_at(call.at), "{} calls itself through {}",
                                               context.name(caller), context.name(call.callee));
  context.note_declaration(finding, context.module[call.callee].value)
      .help("shaders have no call stack, so use a loop");
}

Finding note_call_path(const Context& context, const Finding& finding, Function function, const Reach& reach) {
  if (reach.depth > 0)
    finding.note(token_at(reach.call_at), "{} is called here, {} below the entry point", context.name(function),
                 Counted{reach.depth, "call"});
  return finding.note(context.place(reach.entry), "the entry point is here");
}

/// The one stage that can use a variable; None if all can.
Stage stage_of(const Context& context, const Global& global) {
  const AddressSpace space = context.module[context.module[global.value].type].space;
  if (space == AddressSpace::Workgroup) return Stage::Compute;
  const bool is_attachment = space == AddressSpace::Handle && context.module[global.attributes].input_attachment_index;
  return space == AddressSpace::PixelLocal || is_attachment ? Stage::Fragment : Stage::None;
}

void check_function(Context& context, Stage stage, Function function, const Reach& reach,
                    std::vector<bool>& is_reported) {
  const Summary& summary = context.summaries[function];
  for (StageLimit& limit : summary.stage_limits.of(context.stage_limits)) {
    if (limit.stages.has(stage)) continue;
    const InstructionData instruction = context.module[limit.instruction];
    const std::string_view stages = limit.stages == kNotVertex         ? "fragment and compute"
                                    : limit.stages.has(Stage::Compute) ? "compute"
                                                                       : "fragment";
    const Finding finding =
        context.report(reach.depth <= 1 ? kStageInstruction : kStageIndirect, token_at(instruction.at),
                       "{} is only allowed in {} shaders, but is reachable from the {} entry point {}",
                       context.module.name_of(instruction), stages, stage, context.name(reach.entry));
    if (note_call_path(context, finding, function, reach).is_error()) limit.stages = kAllStages;  // once is enough
  }
  for (const GlobalUse& use : summary.global_uses.of(context.global_uses)) {
    const Global& global = context.globals[use.global];
    const Stage only = stage_of(context, global);
    if (only == Stage::None || only == stage || is_reported[use.global]) continue;
    is_reported[use.global] = true;
    const Finding finding = context.report(kStageVariable, token_at(use.at),
                                           "{} is only allowed in {} shaders, but is used by the {} entry point {}",
                                           context.name(global.value), only, stage, context.name(reach.entry));
    note_call_path(context, context.note_declaration(finding, global.value), function, reach);
  }
}

}  // namespace

extern constexpr RuleList kCallGraphRules{&kRecursion, &kStageInstruction, &kStageIndirect, &kStageVariable};

void check_recursion(Context& context) {
  visit_callees_first(
      context.summaries.size(), calls_in(context),
      [&](std::uint32_t caller, const Call& call, bool closes_cycle) {
        context.summaries[Function{caller}].reaches_tracked |= context.summaries[call.callee].reaches_tracked;
        if (closes_cycle) report_recursion(context, Function{caller}, call);
      },
      [&](std::uint32_t function) {
        Summary& summary = context.summaries[Function{function}];
        for (const GlobalUse& use : summary.global_uses.of(context.global_uses))
          summary.reaches_tracked |= context.globals[use.global].is_tracked;
      });
}

void check_stage_limits(Context& context) {
  if (context.stage_limits.empty() && context.global_uses.empty()) return;
  std::vector<bool> is_reported(context.globals.size());
  Table<Function, Reach> reach;
  for (const Stage stage : kStages) {
    find_reach(context, stage, reach);
    for (const Function function : context.module.functions.handles())
      if (reach[function].entry != Function::None)
        check_function(context, stage, function, reach[function], is_reported);
  }
}

}  // namespace irvet::tint
