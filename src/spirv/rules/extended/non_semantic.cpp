// The non-semantic sets for reflection, graphs, printing and breakpoints.
#include <vector>

#include "spirv/check/string_ids.h"
#include "spirv/rules/extended/imports.h"
#include "spirv/rules/extended/references.h"

namespace irvet::spirv {
namespace {

using enum ClspvReflectionOp;

constexpr std::string_view kNonSemanticSpec =
    "NonSemantic.ClspvReflection, Graph.DebugInfo, DebugPrintf and DebugBreak";
constexpr Rule kNonSemanticResultType{"spirv.non-semantic.result-type",
                                      "A non-semantic instruction of a known set must have a void result type",
                                      kNonSemanticSpec};
constexpr Rule kNonSemanticOperand{
    "spirv.non-semantic.operand",
    "Each operand of a non-semantic instruction must refer to the expected kind of instruction", kNonSemanticSpec};
constexpr Rule kLaterOperand{
    "spirv.non-semantic.recent-operand",
    "The operands of instructions added in ClspvReflection 6 and 7 must refer to the expected kind of instruction",
    "NonSemantic.ClspvReflection", RuleTier::SpecOnly};
constexpr Rule kSameImport{"spirv.reflection.same-import",
                           "A reflection instruction must only refer to instructions from the same import",
                           "NonSemantic.ClspvReflection"};
constexpr Rule kKernel{"spirv.reflection.kernel",
                       "A Kernel instruction must give the function and name of a GLCompute entry point",
                       "NonSemantic.ClspvReflection"};
constexpr Rule kGraphExtension{"spirv.graph-debug-info.extension", "Graph debug information requires SPV_ARM_graph",
                               "NonSemantic.Graph.DebugInfo"};
constexpr Rule kGraphOperation{"spirv.graph-debug-info.operation",
                               "A DebugOperation must only list instructions of its own graph",
                               "NonSemantic.Graph.DebugInfo"};
constexpr Rule kTensorIndex{"spirv.graph-debug-info.index",
                            "A DebugTensor must have an index if and only if it describes a composite of tensors",
                            "NonSemantic.Graph.DebugInfo"};

constexpr ReferenceRules kReferenceRules{&kNonSemanticOperand, &kLaterOperand};

// NonSemantic.ClspvReflection.

/// The function and the name's string id of each entry point, sorted.
struct EntryNames {
  std::vector<std::pair<Id, Word>> names;

  void compute(Checker& checker) {
    names.clear();
    for (const EntryPoint& entry : checker.module.entry_points)
      names.emplace_back(entry.function->inst.id(), string_id(checker, entry.inst[2]));
    std::sort(names.begin(), names.end());
  }
};

void check_kernel(Checker& checker, Inst inst) {
  if (inst[0].op() != Op::Function) return;
  const Function& function = checker.module.functions[inst[0].definition().home];
  const auto& names = checker.analysis<EntryNames>().names;
  const Operand name = inst[1].def()[0];
  if (!function.is_entry_point)
    checker.report(kKernel, inst[0], "the kernel {} is not an entry point", inst[0]);
  else if (function.stages != StageSet{ExecutionModel::GLCompute})
    checker.report(kKernel, inst[0], "the kernel {} is an entry point of an execution model other than GLCompute",
                   inst[0]);
  else if (!std::binary_search(names.begin(), names.end(), std::pair(inst[0].id(), string_id(checker, name))))
    checker.report(kKernel, inst[1], "{} has no entry point named {}", inst[0], name);
  if (inst.size() > 2) require_set_version(checker, inst, 5, "a third operand of ");
}

constexpr Reference kKernelInfo{"a Kernel instruction", ExtInsts({ExtSet::ClspvReflection}, {Kernel})};
constexpr Reference kArgInfo{"an ArgumentInfo instruction", ExtInsts({ExtSet::ClspvReflection}, {ArgumentInfo})};
constexpr Reference kWorkgroupVariable{"a Workgroup variable", [](Operand id) {
                                         return is_variable(id.op()) && id.type().storage == StorageClass::Workgroup;
                                       }};

// clang-format off
constexpr ReferencesOf<ClspvReflectionOp> kReflection[] = {
    {{Kernel}, {kOpFunction, kString, kNumber, kNumber, kString}, {}, check_kernel},
    {{ArgumentInfo}, {kString, kString}, {kNumber}},
    {{ArgumentStorageBuffer, ArgumentUniform, ArgumentPodPushConstant, ArgumentSampledImage, ArgumentStorageImage,
      ArgumentSampler, ArgumentWorkgroup, ArgumentPointerPushConstant, ArgumentStorageTexelBuffer,
      ArgumentUniformTexelBuffer},
     {kKernelInfo, kNumber, kNumber, kNumber, kArgInfo}},
    {{ArgumentPodStorageBuffer, ArgumentPodUniform, ArgumentPointerUniform},
     {kKernelInfo, kNumber, kNumber, kNumber, kNumber, kNumber, kArgInfo}},
    {{PropertyRequiredWorkgroupSize, ImageArgumentInfoChannelOrderPushConstant, ImageArgumentInfoChannelOrderUniform,
      ImageArgumentInfoChannelDataTypePushConstant, ImageArgumentInfoChannelDataTypeUniform},
     {kKernelInfo}, {kNumber}},
    {{SpecConstantWorkgroupSize, SpecConstantGlobalOffset, SpecConstantWorkDim, SpecConstantSubgroupMaxSize,
      PushConstantGlobalOffset, PushConstantEnqueuedLocalSize, PushConstantGlobalSize, PushConstantRegionOffset,
      PushConstantNumWorkgroups, PushConstantRegionGroupOffset, LiteralSampler, ProgramScopeVariablePointerRelocation,
      PrintfBufferStorageBuffer, PrintfBufferPointerPushConstant},
     {}, {kNumber}},
    {{ConstantDataStorageBuffer, ConstantDataUniform, ProgramScopeVariablesStorageBuffer,
      ConstantDataPointerPushConstant, ProgramScopeVariablePointerPushConstant},
     {kNumber, kNumber, kString}},
    {{PrintfInfo}, {kNumber, kString}, {kNumber}},
    {{NormalizedSamplerMaskPushConstant}, {beyond(kKernelInfo)}, {beyond(kNumber)}},
    {{WorkgroupVariableSize}, {beyond(kWorkgroupVariable), beyond(kNumber)}},
};
// clang-format on

/// The last instruction of each version, from 1, as far as the reference validator knows them.
constexpr ClspvReflectionOp kLastOfVersion[] = {PropertyRequiredWorkgroupSize, SpecConstantSubgroupMaxSize,
                                                ImageArgumentInfoChannelDataTypeUniform, ArgumentUniformTexelBuffer,
                                                PrintfBufferPointerPushConstant};

void check_reflection(Checker& checker, Inst whole) {
  const Inst inst = whole.ext_operands();
  const auto* row = row_for<kReflection>(inst);
  if (!row || !check_references(checker, inst, *row, kReferenceRules)) return;
  const auto* last =
      std::lower_bound(std::begin(kLastOfVersion), std::end(kLastOfVersion), inst.ext_op<ClspvReflectionOp>());
  if (last == std::end(kLastOfVersion)) return;
  require_set_version(checker, inst, static_cast<Word>(last - kLastOfVersion + 1));
  for (const Operand operand : inst.operands())
    if (operand.def().ext_set() == ExtSet::ClspvReflection && operand.def()[0].id() != whole[0].id())
      checker.report(kSameImport, operand, "{} belongs to the import {}, but this {} belongs to {}", operand,
                     operand.def()[0], inst, whole[0]);
}

// NonSemantic.Graph.DebugInfo.

void check_operation(Checker& checker, Inst inst) {
  const Inst graph = inst[0].def().ext_operands()[0].def();
  if (graph.op() != Op::GraphARM) return;
  const std::span<const Inst> graphs = checker.module.graphs;
  const auto next = std::partition_point(graphs.begin(), graphs.end(), [&](Inst g) { return g.at() <= graph.at(); });
  for (const Operand listed : inst.operands(2))
    if (const Word at = listed.def().at(); at <= graph.at() || (next != graphs.end() && at >= next->at()))
      checker.report(kGraphOperation, listed, "{} is not an instruction of the graph {}", listed, graph.result())
          .note(graph, "the graph is defined here");
}

void check_tensor(Checker& checker, Inst inst) {
  const bool is_tensor = inst[0].type().is(TypeKind::Tensor);
  if (is_tensor && inst[2].exists())
    checker.report(kTensorIndex, inst[2], "{} is a single tensor, so it must not have an index", inst[0]);
  if (!is_tensor && !inst[2].exists())
    checker.report(kTensorIndex, inst, "{} is {}, so an index is required to select a tensor", inst[0], inst[0].type());
}

constexpr Reference kGraph{"an OpGraphARM", comes_from<Op::GraphARM>};
constexpr Reference kGraphInfo{"a DebugGraph", ExtInsts({ExtSet::GraphDebugInfo}, {GraphDebugInfoOp::DebugGraph})};
constexpr Reference kTensors{"a tensor or a composite of tensors",
                             [](Operand id) { return id.type().contains(TypeKind::Tensor); }};

constexpr ReferencesOf<GraphDebugInfoOp> kGraphDebugInfo[] = {
    {{GraphDebugInfoOp::DebugGraph}, {kGraph, kString}},
    {{GraphDebugInfoOp::DebugOperation}, {kGraphInfo, kString}, {}, check_operation},
    {{GraphDebugInfoOp::DebugTensor}, {kTensors, kString, kNumber}, {}, check_tensor},
};

void check_graph_debug_info(Checker& checker, Inst inst) {
  const auto* row = row_for<kGraphDebugInfo>(inst);
  if (!checker.has(Extension::ARM_graph))
    checker.report(kGraphExtension, inst, "{} describes graphs, but the module does not declare SPV_ARM_graph", inst);
  if (row) check_references(checker, inst.ext_operands(), *row, kReferenceRules);
}

void check_non_semantic(Checker& checker, Inst inst) {
  const ExtSet set = inst.ext_set();
  expect(checker, kNonSemanticResultType, inst, inst.result_type(), pattern::declared_by(Op::TypeVoid));
  if (set == ExtSet::ClspvReflection) check_reflection(checker, inst);
  if (set == ExtSet::GraphDebugInfo) check_graph_debug_info(checker, inst);
  if (set == ExtSet::DebugPrintf && inst.ext_op<DebugPrintfOp>() == DebugPrintfOp::DebugPrintf)
    check_references(checker, inst.ext_operands(), {&kString, 1}, {}, kReferenceRules);
}

constexpr InstructionCheck kNonSemanticChecks[] = {
    {{Op::ExtInst, Op::ExtInstWithForwardRefsKHR},
     check_non_semantic,
     when::set_is({ExtSet::ClspvReflection, ExtSet::GraphDebugInfo, ExtSet::DebugPrintf, ExtSet::DebugBreak})}};

}  // namespace

extern constexpr Topic kNonSemanticTopic{
    .rules = {&kNonSemanticResultType, &kNonSemanticOperand, &kLaterOperand, &kSameImport, &kKernel, &kGraphExtension,
              &kGraphOperation, &kTensorIndex},
    .applies = imports_any<ExtSet::ClspvReflection, ExtSet::GraphDebugInfo, ExtSet::DebugPrintf, ExtSet::DebugBreak>,
    .instructions = kNonSemanticChecks,
};

}  // namespace irvet::spirv
