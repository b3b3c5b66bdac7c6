// Ray queries and hit objects stay where they are declared, in an invocation's own memory.
#include "spirv/check/access_check.h"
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

void report_access(Checker& checker, Inst inst, const PointerAccess& access) {
  // The source of a copy has the type of its target.
  if (!access.writes() && inst.op() == Op::CopyMemory && inst[0].type().element() == access.data) return;
  checker.report(kCopy, access.pointer, "{} cannot be used on an {}", inst, access.pointer.type().element().op())
      .help("pass a pointer to it instead");
}

bool has_ray_objects(const Checker& checker) {
  return checker.has(Capability::RayQueryKHR, Capability::ShaderInvocationReorderEXT,
                     Capability::ShaderInvocationReorderNV);
}

constexpr InstructionCheck kRayObjectChecks[] = {
    {{Op::TypePointer}, check_pointer_type},
};

}  // namespace

extern constexpr Topic kRayObjectTopic{
    .rules = {&kStorage, &kCopy},
    .applies = has_ray_objects,
    .instructions = kRayObjectChecks,
    .accesses = on_access<report_access, when::points_to(0, {TypeKind::RayQuery, TypeKind::HitObject})>,
};

}  // namespace irvet::spirv
