// The payloads of execution graph nodes. Vulkan's VUIDs still use the extension's earlier names: an output payload is
// the result of OpAllocateNodePayloadsAMDX, and an input payload is a NodePayloadAMDX variable.
#include "spirv/check/reach.h"
#include "spirv/rules/layout/bytes.h"
#include "vulkan/needs/collector.h"

namespace irvet::vulkan {
namespace {

// clang-format off
constexpr NeedKind kInputPayload{"VUID-RuntimeSpirv-maxExecutionGraphShaderPayloadSize-09193", "{} bytes of node payload", {Fact::maxExecutionGraphShaderPayloadSize}};
constexpr NeedKind kOutputPayload{"VUID-RuntimeSpirv-maxExecutionGraphShaderPayloadSize-09194", "{} bytes of node payload", {Fact::maxExecutionGraphShaderPayloadSize}};
constexpr NeedKind kAllPayloads{"VUID-RuntimeSpirv-maxExecutionGraphShaderPayloadSize-09195", "{} bytes of input and output payloads", {Fact::maxExecutionGraphShaderPayloadSize}};
constexpr NeedKind kPayloadCount{"VUID-RuntimeSpirv-maxExecutionGraphShaderPayloadCount-09196", "{} output payloads", {Fact::maxExecutionGraphShaderPayloadCount}};
constexpr NeedKind kOutputNodes{"VUID-RuntimeSpirv-maxExecutionGraphShaderOutputNodes-09197", "{} output nodes", {Fact::maxExecutionGraphShaderOutputNodes}};
// clang-format on

constexpr Rule kNodeRule = device_rule<kInputPayload, kOutputPayload, kAllPayloads, kPayloadCount, kOutputNodes>(
    "spirv.device.node-payload", "The payloads of an execution graph node must be within the device's limits");

/// What each entry point allocates, by its function. A function that several share counts for the first.
struct Allocations {
  struct Totals {
    std::uint64_t bytes = 0;
    std::uint64_t payloads = 0;
    std::uint64_t instructions = 0;
  };
  void compute(Checker& checker) { of_function.assign(checker.module.functions.size(), {}); }
  std::vector<Totals> of_function;
};

Bytes payload_bytes(NeedCollector& needs, const Type& pointer) {
  const Type& array = pointer.element();
  const bool is_array = array && array.op() == Op::TypeNodePayloadArrayAMDX;
  return needs.sizes().bytes_of(is_array ? array.declaration()[0].as_type() : array);
}

void add_allocation(NeedCollector& needs, Inst inst) {
  const Bytes bytes = payload_bytes(needs, inst.type());
  needs.add(kNodeRule, kOutputPayload, inst, bytes);
  const EntryPoint* entry =
      needs.function() ? entry_reaching(needs.checker(), *needs.function(), StageSet::all()) : nullptr;
  if (!entry) return;
  Allocations::Totals& totals = needs.checker().analysis<Allocations>().of_function[entry->function->index];
  const std::uint64_t count = inst[1].default_value().value_or(0);
  totals = {saturating_add(totals.bytes, saturating_multiply(bytes, count)), saturating_add(totals.payloads, count),
            totals.instructions + 1};
}

void add_node(NeedCollector& needs, const EntryPoint& entry) {
  if (!needs.module().has(Capability::ShaderEnqueueAMDX)) return;
  Bytes input = 0;
  for (const Use& use : globals_used_by(needs.checker(), entry)) {
    const Inst variable = needs.module().operand_at(use.at).def();
    if (variable.type().storage != StorageClass::NodePayloadAMDX) continue;
    input = payload_bytes(needs, variable.type());
    needs.add(kNodeRule, kInputPayload, entry, input, variable);
  }
  const Allocations::Totals totals = needs.checker().analysis<Allocations>().of_function[entry.function->index];
  needs.add(kNodeRule, kAllPayloads, entry, saturating_add(input, totals.bytes));
  needs.add(kNodeRule, kPayloadCount, entry, totals.payloads);
  needs.add(kNodeRule, kOutputNodes, entry, totals.instructions);
}

constexpr InstructionNeeds kNodeInstructions[] = {{{Op::AllocateNodePayloadsAMDX}, add_allocation}};

}  // namespace

extern constexpr RuleList kNodeRules{&kNodeRule};
extern constexpr NeedTopic kNodeNeeds{.instructions = kNodeInstructions, .entry_point = add_node};

}  // namespace irvet::vulkan
