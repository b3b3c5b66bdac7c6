// What holds along calls: no cycles, and nothing that the entry point's stage lacks.
#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr Rule kRecursion{"tint.call.recursion", "No function calls itself, directly or through others", "WGSL 11.4"};
constexpr Rule kStageInstruction{"tint.stage.instruction",
                                 "An entry point, and what it calls, uses only the instructions of its stage",
                                 "WGSL 13.1"};
constexpr Rule kStageIndirect{"tint.stage.indirect",
                              "The limits of a stage also hold two or more calls below the entry point", "WGSL 13.1",
                              RuleTier::SpecOnly};
constexpr Rule kStageVariable{
    "tint.stage.variable",
    "Workgroup variables are for compute shaders, and pixel_local ones and input attachments for fragment shaders",
    "WGSL 14.3"};

constexpr std::array kStages{Stage::Compute, Stage::Fragment, Stage::Vertex};

/// The shortest way from an entry point of one stage to a function.
struct Reach {
  Function entry{};  ///< None if there is no way
  std::uint32_t depth = 0;
  std::uint32_t call_at = 0;  ///< the last call on the way
};

void find_reach(const Context& context, Stage stage, Table<Function, Reach>& reach) {
  reach.reset(context.module.functions.size());
  FlatVector<Function> queue;
  for (const Function function : context.module.functions.handles()) {
    if (context.module[function].stage != stage) continue;
    reach[function].entry = function;
    queue.push_back(function);
  }
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const Reach from = reach[queue[next]];
    for (const Call& call : slice(context.calls, context.summaries[queue[next]].calls)) {
      if (reach[call.callee].entry != Function::None) continue;
      reach[call.callee] = {from.entry, from.depth + 1, call.at};
      queue.push_back(call.callee);
    }
  }
}

Finding note_way(const Context& context, const Finding& finding, Function function, const Reach& reach) {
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
  for (StageLimit& limit :
       std::span(context.stage_limits).subspan(summary.stage_limits.first, summary.stage_limits.count)) {
    if (limit.stages.has(stage)) continue;
    const InstructionData instruction = context.module[limit.instruction];
    const std::string_view stages = limit.stages == kNotVertex         ? "fragment and compute"
                                    : limit.stages.has(Stage::Compute) ? "compute"
                                                                       : "fragment";
    const Finding finding =
        context.report(reach.depth <= 1 ? kStageInstruction : kStageIndirect, token_at(instruction.at),
                       "{} is for {} shaders, but the {} entry point {} reaches it",
                       context.module.name_of(instruction), stages, stage, context.name(reach.entry));
    if (note_way(context, finding, function, reach).is_error()) limit.stages = kAllStages;  // once is enough
  }
  for (const GlobalUse& use : slice(context.global_uses, summary.global_uses)) {
    const Global& global = context.globals[use.global];
    const Stage only = stage_of(context, global);
    if (only == Stage::None || only == stage || is_reported[use.global]) continue;
    is_reported[use.global] = true;
    const Finding finding =
        context.report(kStageVariable, token_at(use.at), "{} is for {} shaders, but the {} entry point {} uses it",
                       context.name(global.value), only, stage, context.name(reach.entry));
    note_way(context, context.note_declaration(finding, global.value), function, reach);
  }
}

}  // namespace

extern constexpr RuleList kCallGraphRules{&kRecursion, &kStageInstruction, &kStageIndirect, &kStageVariable};

void check_recursion(Context& context) {
  enum class Mark : std::uint8_t { New, Open, Done };
  struct Frame {
    Function function;
    std::uint32_t next_call = 0;
  };
  Table<Function, Mark> marks;
  marks.reset(context.module.functions.size());
  FlatVector<Frame> path;
  const auto open = [&](Function function) {
    marks[function] = Mark::Open;
    path.push_back({function});
    Summary& summary = context.summaries[function];
    for (const GlobalUse& use : slice(context.global_uses, summary.global_uses))
      summary.reaches_tracked |= context.globals[use.global].is_tracked;
  };
  for (const Function root : context.module.functions.handles()) {
    if (marks[root] == Mark::New) open(root);
    while (!path.empty()) {
      const Function caller = path.back().function;
      Summary& summary = context.summaries[caller];
      if (path.back().next_call == summary.calls.count) {
        marks[caller] = Mark::Done;
        path.pop_back();
        continue;
      }
      const Call call = context.calls[summary.calls.first + path.back().next_call];
      if (marks[call.callee] == Mark::New) {
        open(call.callee);
        continue;
      }
      ++path.back().next_call;
      summary.reaches_tracked |= context.summaries[call.callee].reaches_tracked;
      if (marks[call.callee] != Mark::Open) continue;
      const Finding finding =
          call.callee == caller ? context.report(kRecursion, token_at(call.at), "{} calls itself", context.name(caller))
                                : context.report(kRecursion, token_at(call.at), "{} calls {}, which leads back to it",
                                                 context.name(caller), context.name(call.callee));
      context.note_declaration(finding, context.module[call.callee].value)
          .help("shaders have no call stack, so use a loop");
    }
  }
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
