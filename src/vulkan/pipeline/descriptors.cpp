// All stages share one pipeline layout, so one type of descriptor must serve every use of a set and binding.
#include <map>

#include "spirv/check/reach.h"
#include "spirv/specialize/specializer.h"
#include "vulkan/pipeline/stage.h"

namespace irvet::vulkan {
namespace {

// Only a warning, as descriptor heaps can map one binding to a different descriptor for each type.
constexpr Rule kDescriptorType{"spirv.pipeline.descriptor-type",
                               "Stages that share a set and binding must declare types that one descriptor can serve",
                               "Vulkan, Shader Resource Interface", RuleTier::Tolerated,
                               "VUID-VkGraphicsPipelineCreateInfo-layout-07990"};

/// A kind of resource, and a bit for each descriptor type that can serve it.
struct ResourceKind {
  std::string_view name;
  Word descriptors = 0;
};

constexpr Word kCombinedDescriptor = 1;

ResourceKind image_kind(Inst image) {
  const bool is_storage = image[5].word() == 2;
  if (image[1].as<Dim>() == Dim::SubpassData) return {"an input attachment", 1 << 1};
  if (image[1].as<Dim>() == Dim::Buffer)
    return is_storage ? ResourceKind{"a storage texel buffer", 1 << 2} : ResourceKind{"a uniform texel buffer", 1 << 3};
  return is_storage ? ResourceKind{"a storage image", 1 << 4}
                    : ResourceKind{"a sampled image", 1 << 5 | kCombinedDescriptor};
}

ResourceKind resource_kind(Inst variable) {
  const Type& type = variable_data_type(variable).without_array();
  const auto storage = variable[0].as<StorageClass>();
  if (storage == StorageClass::StorageBuffer || variable.module().decorations(type.id()).has(Decoration::BufferBlock))
    return {"a storage buffer", 1 << 6};
  if (storage == StorageClass::Uniform) return {"a uniform buffer", 1 << 7};
  switch (type.kind) {
    case TypeKind::Image: return image_kind(type.declaration());
    case TypeKind::SampledImage:
      if (type.element().declaration()[1].as<Dim>() == Dim::Buffer) return image_kind(type.element().declaration());
      return {"a combined image sampler", kCombinedDescriptor};
    case TypeKind::Sampler: return {"a sampler", 1 << 8 | kCombinedDescriptor};
    case TypeKind::AccelerationStructure: return {"an acceleration structure", 1 << 9};
    case TypeKind::Tensor: return {"a tensor", 1 << 10};
    default: return {};
  }
}

struct BoundResource {
  const Stage* stage;
  Inst variable;
  ResourceKind kind;
};

using BoundResources = std::map<std::pair<Word, Word>, BoundResource>;  ///< by set and binding

BoundResources resources_of(const Stage& stage) {
  const Module& module = stage.checker.module;
  BoundResources resources;
  const auto add = [&](Inst variable) {
    const Decorated* set = module.decorations(variable.id()).find(Decoration::DescriptorSet);
    const Decorated* binding = module.decorations(variable.id()).find(Decoration::Binding);
    if (!set || !binding || !is_variable(variable.op())) return;
    const BoundResource resource{&stage, variable, resource_kind(variable)};
    if (resource.kind.descriptors == 0) return;
    // A stage may alias a binding itself; then a match with any of its declarations is accepted.
    resources.try_emplace({set->value(), binding->value()}, resource).first->second.kind.descriptors |=
        resource.kind.descriptors;
  };
  for (const Use& use : globals_used_by(stage.checker, stage.entry)) add(module.operand_at(use.at).def());
  for (const Operand listed : stage.entry.interface) add(listed.def());
  return resources;
}

void merge_resources(const Stage& stage, BoundResources& earlier) {
  for (const auto& [key, resource] : resources_of(stage)) {
    const BoundResource& first = earlier.try_emplace(key, resource).first->second;
    if ((first.kind.descriptors & resource.kind.descriptors) != 0) continue;
    Citation cited = as_warning(kDescriptorType, stage.sink().options());
    if (kRayStages.contains(stage.model())) cited.vuid = {};
    stage.sink()
        .report(cited, resource.variable, "binding {} of set {} is {} here, but {} in the {}", key.second, key.first,
                resource.kind.name, first.kind.name, *first.stage)
        .note(first.stage->place(first.variable), "the {} declares it here", *first.stage)
        .help("move one to another binding, unless you use descriptor heaps or mutable descriptors");
  }
}

}  // namespace

void check_descriptors(LinkedStages& stages) {
  BoundResources resources;
  for (const Stage* stage : stages.graphics) merge_resources(*stage, resources);
  if (!stages.graphics.empty()) return;
  for (const Stage& stage : stages.all)
    if (kRayStages.contains(stage.model()) && stages.budget.spend(globals_used_by(stage.checker, stage.entry).size()))
      merge_resources(stage, resources);
}

extern constexpr RuleList kPipelineDescriptorRules{&kDescriptorType};

}  // namespace irvet::vulkan
