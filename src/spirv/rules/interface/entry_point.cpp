// Entry points, and the memory and addressing models.
#include <algorithm>
#include <tuple>
#include <vector>

#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kEntryPointMissing{"spirv.entry-point.missing",
                                  "A module must have an entry point, unless it is a library or a graph",
                                  "SPIR-V 2.16.1"};
constexpr Rule kSignature{"spirv.entry-point.signature",
                          "An entry point must return void and, unless it is a kernel, have no parameters",
                          "Vulkan, Standalone SPIR-V Validation; OpenCL SPIR-V Environment, Kernel Return Types",
                          RuleTier::Reference, "VUID-StandaloneSpirv-None-04633"};
constexpr Rule kCalled{"spirv.entry-point.called", "An entry point must not be called by OpFunctionCall",
                       "SPIR-V 2.16.1"};
constexpr Rule kName{"spirv.entry-point.name", "Entry points of the same stage must have different names",
                     "SPIR-V OpEntryPoint"};
constexpr Rule kMeshMix{"spirv.entry-point.mesh-extensions", "A module must not mix EXT and NV task and mesh stages",
                        "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference,
                        "VUID-StandaloneSpirv-MeshEXT-07102"};
constexpr Rule kAddressing{"spirv.model.addressing", "The addressing model must be supported by the target",
                           "Vulkan, Standalone SPIR-V Validation; OpenCL SPIR-V Environment, Validation Rules",
                           RuleTier::Reference, "VUID-StandaloneSpirv-None-04635"};
constexpr Rule kMemory{"spirv.model.memory", "The memory model must match the target and the capabilities",
                       "SPIR-V 3.2.4; OpenCL SPIR-V Environment, Validation Rules"};
constexpr Rule kSamplerAddressing{
    "spirv.model.sampler-addressing",
    "A module with bindless textures must have exactly one OpSamplerImageAddressingModeNV", "SPV_NV_bindless_texture"};

void check_models(Checker& checker, Inst inst) {
  const bool is_physical =
      is_one_of(inst[0].as<AddressingModel>(), AddressingModel::Physical32, AddressingModel::Physical64);
  if (checker.vulkan() ? is_physical : checker.opencl() && !is_physical)
    checker.report(kAddressing, inst[0], "{} does not support the {} addressing model", checker.target(), inst[0])
        .help("use {}", is_physical ? "Logical or PhysicalStorageBuffer64" : "Physical32 or Physical64");

  const auto memory = inst[1].as<MemoryModel>();
  if (checker.opencl() && memory != MemoryModel::OpenCL)
    checker.report(kMemory, inst[1], "{} requires the OpenCL memory model, not {}", checker.target(), memory);
  else if (checker.has(Capability::VulkanMemoryModel) && memory != MemoryModel::Vulkan)
    checker.report(kMemory, inst[1], "the capability VulkanMemoryModel needs the Vulkan memory model, not {}", memory);

  if (checker.has(Capability::BindlessTextureNV) && !checker.module.uses_opcode(Op::SamplerImageAddressingModeNV))
    checker.report_independent(kSamplerAddressing, inst,
                               "BindlessTextureNV needs an OpSamplerImageAddressingModeNV after OpMemoryModel");
}

struct LastSamplerAddressing {
  void compute(Checker& /*checker*/) { inst = {}; }
  Inst inst;
};

void check_sampler_addressing(Checker& checker, Inst inst) {
  if (const Inst earlier = std::exchange(checker.analysis<LastSamplerAddressing>().inst, inst))
    checker.report(kSamplerAddressing, inst, "OpSamplerImageAddressingModeNV appears twice")
        .note(earlier, "the previous one is here");
}

void check_signature_of(Checker& checker, const EntryPoint& entry) {
  const Function& function = *entry.function;
  const Type& result = function.inst.type();
  const Type& signature = function.signature();
  if (!result.is(TypeKind::Void))
    checker.report(kSignature, entry, "{} returns {}, but must return void", entry, result)
        .note(function, "the function is defined here");
  if (entry.stage != ExecutionModel::Kernel && signature.is(TypeKind::Function) && signature.count != 0)
    checker
        .report(kSignature, entry, "{} has {}, but only a kernel can have parameters", entry,
                Counted{signature.count, "parameter"})
        .note(function, "the function is defined here");
}

void check_calls(Checker& checker) {
  const Module& module = checker.module;
  for (const Call& call : module.calls) {
    if (call.callee == kNone || !module.functions[call.callee].is_entry_point) continue;
    const Inst inst = module.inst_at(call.at);
    checker.report(kCalled, inst[0], "{} is an entry point, so it cannot be called", inst[0])
        .note(module.functions[call.callee], "the function is defined here");
  }
}

struct NamedEntryPoints {
  void compute(Checker& /*checker*/) { sorted.clear(); }
  std::vector<const EntryPoint*> sorted;
};

void check_names(Checker& checker) {
  std::vector<const EntryPoint*>& entries = checker.analysis<NamedEntryPoints>().sorted;
  for (const EntryPoint& entry : checker.module.entry_points)
    if (entry.inst.op() == Op::EntryPoint) entries.push_back(&entry);  // conditional ones may share a name
  std::sort(entries.begin(), entries.end(), [](const EntryPoint* a, const EntryPoint* b) {
    return std::tie(a->stage, a->name, a) < std::tie(b->stage, b->name, b);
  });
  for (std::size_t i = 1; i < entries.size(); ++i)
    if (entries[i]->stage == entries[i - 1]->stage && entries[i]->name == entries[i - 1]->name)
      checker.report(kName, *entries[i], "duplicate {}", *entries[i])
          .note(*entries[i - 1], "the previous one is declared here");
}

void check_mesh_extensions(Checker& checker) {
  const auto first_of = [&](StageSet stages) -> const EntryPoint* {
    for (const EntryPoint& entry : checker.module.entry_points)
      if (stages.contains(entry.stage)) return &entry;
    return nullptr;
  };
  const EntryPoint* ext = first_of({ExecutionModel::TaskEXT, ExecutionModel::MeshEXT});
  const EntryPoint* nv = ext ? first_of({ExecutionModel::TaskNV, ExecutionModel::MeshNV}) : nullptr;
  if (nv)
    checker.report(kMeshMix, *nv, "{} cannot share a module with {}", *nv, *ext)
        .note(*ext, "the other entry point is declared here");
}

void check_entry_points(Checker& checker) {
  const Module& module = checker.module;
  if (!module.uses_opcode(Op::EntryPoint) && !module.uses_opcode(Op::ConditionalEntryPointINTEL) &&
      !checker.has(Capability::Linkage, Capability::GraphARM))
    checker.report(kEntryPointMissing, Place{}, "the module has no entry point")
        .help("add an OpEntryPoint or, for a library, the capability Linkage");
  check_calls(checker);
  if (module.entry_points.size() < 2) return;
  check_names(checker);
  check_mesh_extensions(checker);
}

constexpr InstructionCheck kEntryPointChecks[] = {
    {{Op::MemoryModel}, check_models},
    {{Op::SamplerImageAddressingModeNV}, check_sampler_addressing},
};

}  // namespace

extern constexpr Topic kEntryPointTopic{
    .rules = {&kEntryPointMissing, &kSignature, &kCalled, &kName, &kMeshMix, &kAddressing, &kMemory,
              &kSamplerAddressing},
    .instructions = kEntryPointChecks,
    .entry_point = check_signature_of,
    .whole_module = check_entry_points,
};

}  // namespace irvet::spirv
