// Ray queries and hit objects stay where they are declared, in an invocation's own memory.
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kRayObjectSpec =
    "SPV_KHR_ray_query; SPV_EXT_shader_invocation_reorder; SPV_NV_shader_invocation_reorder";

constexpr Rule kStorage{"spirv.ray-object.storage-class", "A ray query or a hit object must be in Private or Function",
                        kRayObjectSpec, RuleTier::SpecOnly};
constexpr Rule kCopy{"spirv.ray-object.copy", "A ray query or a hit object must not be loaded, stored or copied",
                     kRayObjectSpec, RuleTier::SpecOnly};

void check_pointer_type(Checker& checker, Inst inst) {
  if (is_one_of(inst[1].as_type().kind, TypeKind::RayQuery, TypeKind::HitObject) &&
      !is_one_of(inst[0].as<StorageClass>(), StorageClass::Private, StorageClass::Function))
    checker.report(kStorage, inst[0], "an {} must be in Private or Function, not {}", inst[1].op(), inst[0]);
}

void report_access(Checker& checker, Inst inst) {
  checker.report(kCopy, inst[0], "{} cannot be used on an {}", inst, inst[0].type().element().op())
      .help("pass a pointer to it instead");
}

bool has_ray_objects(const Checker& checker) {
  return checker.has(Capability::RayQueryKHR, Capability::ShaderInvocationReorderEXT,
                     Capability::ShaderInvocationReorderNV);
}

constexpr InstructionCheck kRayObjectChecks[] = {
    {{Op::TypePointer}, check_pointer_type},
    {{Op::Load}, report_access, when::points_to(3, {TypeKind::RayQuery, TypeKind::HitObject})},
    {{Op::Store, Op::CopyMemory, Op::CopyMemorySized},
     report_access,
     when::points_to(1, {TypeKind::RayQuery, TypeKind::HitObject})},
};

}  // namespace

extern constexpr Topic kRayObjectTopic{
    .rules = {&kStorage, &kCopy}, .applies = has_ray_objects, .instructions = kRayObjectChecks};

}  // namespace irvet::spirv
