// Ray queries and hit objects stay where they are declared, in an invocation's own memory.
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kRayObjectSpec =
    "SPV_KHR_ray_query; SPV_EXT_shader_invocation_reorder; SPV_NV_shader_invocation_reorder";

constexpr Rule kStorage{"spirv.ray-object.storage-class",
                        "A ray query or a hit object is in Private or Function memory", kRayObjectSpec,
                        RuleTier::SpecOnly};
constexpr Rule kCopy{"spirv.ray-object.copy", "A ray query or a hit object is not loaded, stored or copied",
                     kRayObjectSpec, RuleTier::SpecOnly};

bool is_ray_object(const Type& type) { return is_one_of(type.kind, TypeKind::RayQuery, TypeKind::HitObject); }

void check_pointer_type(Checker& checker, Inst inst) {
  if (is_ray_object(inst[1].as_type()) &&
      !is_one_of(inst[0].as<StorageClass>(), StorageClass::Private, StorageClass::Function))
    checker.report(kStorage, inst[0], "an {} cannot be in {}, only in Private or Function", inst[1].op(), inst[0]);
}

void check_access(Checker& checker, Inst inst) {
  if (const Type& pointee = inst[0].type().element(); is_ray_object(pointee))
    checker.report(kCopy, inst[0], "{} cannot move an {}", inst, pointee.op()).help("pass a pointer to it instead");
}

template <Word kPosition>
bool points_to_numbers(const Checker& /*checker*/, Glance inst) {
  return (inst.type(kPosition).element().traits & trait::kNoScalar) == 0;
}

bool has_ray_objects(const Checker& checker) {
  return checker.has(Capability::RayQueryKHR, Capability::ShaderInvocationReorderEXT,
                     Capability::ShaderInvocationReorderNV);
}

constexpr InstructionCheck kRayObjectChecks[] = {
    {{Op::TypePointer}, check_pointer_type},
    {{Op::Load}, check_access, points_to_numbers<3>},
    {{Op::Store}, check_access, points_to_numbers<1>},
    {{Op::CopyMemory, Op::CopyMemorySized}, check_access},
};

}  // namespace

extern constexpr Topic kRayObjectTopic{
    .rules = {&kStorage, &kCopy}, .applies = has_ray_objects, .instructions = kRayObjectChecks};

}  // namespace irvet::spirv
