// The instructions of task and mesh shaders.
#include <vector>

#include "spirv/check/access_check.h"
#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kMeshOperandType{"spirv.mesh.operand-type",
                                "Task, vertex and primitive counts must be 32-bit unsigned integers, and a payload "
                                "must be a TaskPayloadWorkgroupEXT variable",
                                "SPV_EXT_mesh_shader"};
constexpr Rule kMeshStage{
    "spirv.mesh.stage",
    "OpEmitMeshTasksEXT must only be used in task shaders, and OpSetMeshOutputsEXT only in mesh shaders",
    "SPV_EXT_mesh_shader"};
constexpr std::string_view kPrimitiveCountVuid = "VUID-RuntimeSpirv-MeshEXT-07333";
constexpr Rule kMeshCount{
    "spirv.mesh.output-count",
    "OpSetMeshOutputsEXT must not request more vertices or primitives than the execution modes declare",
    "SPV_EXT_mesh_shader",
    RuleTier::Reference,
    "VUID-RuntimeSpirv-MeshEXT-07332",
    vuid_list<kPrimitiveCountVuid>};
constexpr Rule kPacked{
    "spirv.mesh.packed-indices",
    "Packed primitive indices must be 32-bit integers, written at an offset that is a multiple of four",
    "SPV_NV_mesh_shader", RuleTier::SpecOnly};
constexpr Rule kOutputRead = vulkan_rule("spirv.mesh.output-read", "A MeshEXT shader must not read its outputs",
                                         "VUID-StandaloneSpirv-MeshEXT-07107");

/// For each function, the mesh entry point that reaches it and has the smallest value of `kMode`.
template <ExecutionMode kMode>
class SmallestLimit {
 public:
  struct Limit {
    const EntryPoint* entry = nullptr;
    Word count = kNone;
  };

  void compute(Checker& checker) {
    const Module& module = checker.module;
    limits_.assign(module.functions.size(), {});
    for (const EntryPoint& entry : module.entry_points)
      if (const Inst* mode = entry.modes().find(kMode); mode && entry.stage == ExecutionModel::MeshEXT)
        tighten(entry.function->index, {&entry, (*mode)[2].word()});
    for (std::size_t left = module.callees_first.size(); left > 0; --left) {
      const Word caller = module.callees_first[left - 1];
      for (const Call& call : module.functions[caller].calls.of(module.calls))
        if (call.callee != kNone) tighten(call.callee, limits_[caller]);
    }
  }

  Limit of(const Function& function) const { return limits_[function.index]; }

 private:
  void tighten(Word function, Limit limit) {
    if (limit.count < limits_[function].count) limits_[function] = limit;
  }

  std::vector<Limit> limits_;
};

template <ExecutionMode kMode>
void check_count(Checker& checker, Operand operand) {
  const std::optional<std::uint64_t> count = operand.constant();
  const Function* function = checker.function();
  if (!count || !function) return;
  if (const auto limit = checker.analysis<SmallestLimit<kMode>>().of(*function); *count > limit.count)
    note_reach(checker
                   .report({kMeshCount, kMode == ExecutionMode::OutputVertices ? kMeshCount.vuid : kPrimitiveCountVuid},
                           operand, "{} is {}, but {} is only {}", operand.role(), *count, kMode, limit.count)
                   .note(*limit.entry->modes().find(kMode), "declared here"),
               *function, *limit.entry);
}

void check_set_outputs(Checker& checker, Inst inst) {
  limit_stages(checker, kMeshStage, inst, {ExecutionModel::MeshEXT});
  check_count<ExecutionMode::OutputVertices>(checker, inst[0]);
  check_count<ExecutionMode::OutputPrimitivesEXT>(checker, inst[1]);
}

void check_emit_tasks(Checker& checker, Inst inst) {
  limit_stages(checker, kMeshStage, inst, {ExecutionModel::TaskEXT});
  if (const Operand payload = inst[3]; payload.exists() && !is_variable(payload.op()))
    checker.report(kMeshOperandType, payload, "{} comes from {}, but must be a variable", payload.role(),
                   payload.def());
}

void check_packed_indices(Checker& checker, Inst inst) {
  expect(checker, kPacked, inst, inst[0], int32);
  expect(checker, kPacked, inst, inst[1], int32);
  if (const std::uint64_t offset = inst[0].constant().value_or(0); offset % 4 != 0)
    checker.report(kPacked, inst[0], "{} is {}, but must be a multiple of four", inst[0].role(), offset);
}

void check_output_read(Checker& checker, Inst inst, const PointerAccess& access) {
  if (access.reads() && !access.is_atomic())  // an atomic on an output has its own rule
    limit_stages(checker, {kOutputRead, inst.op() == Op::Load ? RuleTier::Reference : RuleTier::SpecOnly}, inst,
                 ~StageSet{ExecutionModel::MeshEXT}, "a read of an output")
        .help("keep a copy of the value in a Function or Workgroup variable");
}

constexpr Signature kMeshSignatures[] = {
    {{Op::EmitMeshTasksEXT},
     anything,
     {uint32, uint32, uint32, pointers.in({StorageClass::TaskPayloadWorkgroupEXT})},
     check_emit_tasks},
    {{Op::SetMeshOutputsEXT}, anything, {uint32, uint32}, check_set_outputs},
};

constexpr InstructionCheck kMeshChecks[] = {

    {{Op::WritePackedPrimitiveIndices4x8NV}, check_packed_indices},
};

}  // namespace

extern constexpr Topic kMeshTopic{
    .rules = {&kMeshOperandType, &kMeshStage, &kMeshCount, &kPacked, &kOutputRead},
    .applies =
        [](const Checker& checker) { return checker.has(Capability::MeshShadingEXT, Capability::MeshShadingNV); },
    .signatures = kMeshSignatures,
    .signature_rules = {&kMeshOperandType, &kMeshOperandType},
    .instructions = kMeshChecks,
    .accesses = on_access<check_output_read, when::points_into(0, {StorageClass::Output})>,
};

}  // namespace irvet::spirv
