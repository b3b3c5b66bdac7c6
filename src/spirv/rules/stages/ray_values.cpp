// The values that describe a ray, where they are constants.
#include <bit>
#include <cmath>

#include "spirv/check/runtime.h"
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

/// The numbers of the VUIDs of one family of instructions; 0 where it has none.
struct RayVuids {
  std::string_view family;
  Word finite, non_negative, order, not_nan, time, skips, culls, opacity;
};

constexpr RayVuids kRayVuids[] = {
    {"OpRayQueryInitializeKHR", 6348, 6349, 6350, 6351, 0, 6889, 6890, 6891},
    {"OpTraceRayKHR", 6355, 6356, 6357, 6358, 0, 6552, 6892, 6893},
    {"OpTraceRayMotionNV", 6361, 6362, 6363, 6364, 6366, 0, 0, 0},
    {"OpHitObjectTraceRayNV", 7705, 7706, 7707, 7708, 7710, 7712, 7713, 7714},
    {"OpHitObjectTraceRayEXT", 11878, 11879, 11880, 11881, 11882, 11883, 11884, 11885},
};

std::string ray_vuid(const RayVuids& vuids, Word number) {
  return formatv("VUID-RuntimeSpirv-{}-{:05}", vuids.family, number);
}

template <Word RayVuids::*... kColumns>
std::vector<std::string> ray_vuids() {
  std::vector<std::string> all;
  for (const RayVuids& vuids : kRayVuids)
    for (const Word number : {vuids.*kColumns...})
      if (number != 0) all.push_back(ray_vuid(vuids, number));
  return all;
}

constexpr Rule kRayFinite{"spirv.ray.finite",
                          "A ray's origin and direction must be finite, and its interval must not be NaN",
                          kRuntimeSpec,
                          RuleTier::SpecOnly,
                          {},
                          ray_vuids<&RayVuids::finite, &RayVuids::not_nan>};
constexpr Rule kRayInterval{"spirv.ray.interval",
                            "A ray's interval must not be negative, and its minimum must not exceed its maximum",
                            kRuntimeSpec,
                            RuleTier::SpecOnly,
                            {},
                            ray_vuids<&RayVuids::non_negative, &RayVuids::order>};
constexpr Rule kRayTime{
    "spirv.ray.time",          "A ray's time must be between 0 and 1", kRuntimeSpec, RuleTier::SpecOnly, {},
    ray_vuids<&RayVuids::time>};
constexpr Rule kRayFlags{"spirv.ray.flags",
                         "Mutually exclusive ray flags must not be combined",
                         kRuntimeSpec,
                         RuleTier::SpecOnly,
                         {},
                         ray_vuids<&RayVuids::skips, &RayVuids::culls, &RayVuids::opacity>};
constexpr Rule kHitKind{"spirv.ray.hit-kind", "The Hit Kind of a reported intersection must be at most 127",
                        kRuntimeSpec, RuleTier::SpecOnly, "VUID-RuntimeSpirv-OpReportIntersectionKHR-06998"};
constexpr Rule kHitDistance{
    "spirv.ray.hit-distance",
    "The Hit T of a generated intersection must be within the ray's interval, which is never negative", kRuntimeSpec,
    RuleTier::SpecOnly, "VUID-RuntimeSpirv-OpRayQueryGenerateIntersectionKHR-06353"};

template <typename... Args>
IRVET_COLD void report_ray(Checker& checker, Inst inst, const Rule& rule, const std::string& vuid, Operand operand,
                           FormatString<Args...> format, const Args&... args) {
  note_definition(checker.report(at_run_time(checker, inst, {rule, vuid}), operand, format, args...), operand);
}

void check_flag_combination(Checker& checker, Inst inst, const RayVuids& vuids, Operand flags) {
  using enum RayFlags;
  constexpr auto kMask = [](auto... flag) { return (static_cast<Word>(flag) | ...); };
  const auto bits = static_cast<Word>(flags.constant().value_or(0));
  for (const auto& [exclusive, number] :
       {std::pair{kMask(SkipTrianglesKHR, SkipAABBsKHR), vuids.skips},
        std::pair{kMask(SkipTrianglesKHR, CullBackFacingTrianglesKHR, CullFrontFacingTrianglesKHR), vuids.culls},
        std::pair{kMask(OpaqueKHR, NoOpaqueKHR, CullOpaqueKHR, CullNoOpaqueKHR), vuids.opacity}})
    if (number != 0 && std::popcount(bits & exclusive) > 1)
      report_ray(checker, inst, kRayFlags, ray_vuid(vuids, number), flags, "the ray flags {} are mutually exclusive",
                 static_cast<RayFlags>(bits & exclusive));
}

/// The operands of `ray` are counted from the origin: origin, minimum, direction, maximum.
void check_ray_geometry(Checker& checker, Inst ray, const RayVuids& vuids) {
  for (const Operand vector : {ray[0], ray[2]})
    for (Word i = 0; i < 3; ++i)
      if (const float value = float_constant(vector, i).value_or(0); !std::isfinite(value)) {
        report_ray(checker, ray, kRayFinite, ray_vuid(vuids, std::isnan(value) ? vuids.not_nan : vuids.finite), vector,
                   "{} contains {}, but must be finite", vector.role(), value);
        break;
      }
  for (const Operand bound : {ray[1], ray[3]})
    if (const float value = float_constant(bound).value_or(0); std::isnan(value))
      report_ray(checker, ray, kRayFinite, ray_vuid(vuids, vuids.not_nan), bound, "{} is NaN", bound.role());
    else if (value < 0)
      report_ray(checker, ray, kRayInterval, ray_vuid(vuids, vuids.non_negative), bound,
                 "{} is {}, but must not be negative", bound.role(), value);
  if (const auto min = float_constant(ray[1]), max = float_constant(ray[3]); min && max && *max >= 0 && *min > *max)
    report_ray(checker, ray, kRayInterval, ray_vuid(vuids, vuids.order), ray[1],
               "the ray starts at {}, after its end at {}", *min, *max);
}

/// `kFamily` is a row of kRayVuids. The others are the indexes of operands; a time follows the ray.
template <std::size_t kFamily, Word kFlagsIndex, Word kOriginIndex, bool kHasTime = false>
void check_ray(Checker& checker, Inst inst) {
  const RayVuids& vuids = kRayVuids[kFamily];
  check_flag_combination(checker, inst, vuids, inst[kFlagsIndex]);
  check_ray_geometry(checker, inst.skipping(kOriginIndex), vuids);
  const Operand time = inst[kOriginIndex + 4];
  if (const float value = kHasTime ? float_constant(time).value_or(0) : 0; std::isnan(value) || value < 0 || value > 1)
    report_ray(checker, inst, kRayTime, ray_vuid(vuids, vuids.time), time, "{} is {}, but must be between 0 and 1",
               time.role(), value);
}

void check_hit_kind(Checker& checker, Inst inst) {
  constexpr std::uint64_t kMaxHitKind = 127;
  if (const std::uint64_t kind = inst[1].constant().value_or(0); kind > kMaxHitKind)
    checker.report(at_run_time(checker, inst, kHitKind), inst[1], "{} is {}, but must be at most {}", inst[1].role(),
                   kind, kMaxHitKind);
}

void check_hit_distance(Checker& checker, Inst inst) {
  if (const float distance = float_constant(inst[1]).value_or(0); std::isnan(distance) || distance < 0)
    checker.report(at_run_time(checker, inst, kHitDistance), inst[1], "{} is {}, which is outside every ray's interval",
                   inst[1].role(), distance);
}

constexpr InstructionCheck kRayValueChecks[] = {
    {{Op::RayQueryInitializeKHR}, check_ray<0, 2, 4>},
    {{Op::TraceRayKHR}, check_ray<1, 1, 6>},
    {{Op::TraceRayMotionNV}, check_ray<2, 1, 6, true>},
    {{Op::HitObjectTraceRayNV}, check_ray<3, 2, 7>},
    {{Op::HitObjectTraceRayMotionNV}, check_ray<3, 2, 7, true>},
    {{Op::HitObjectTraceRayEXT, Op::HitObjectTraceReorderExecuteEXT}, check_ray<4, 2, 7>},
    {{Op::HitObjectTraceRayMotionEXT, Op::HitObjectTraceMotionReorderExecuteEXT}, check_ray<4, 2, 7, true>},
    {{Op::ReportIntersectionKHR}, check_hit_kind},
    {{Op::RayQueryGenerateIntersectionKHR}, check_hit_distance},
};

}  // namespace

extern constexpr Topic kRayValueTopic{
    .rules = {&kRayFinite, &kRayInterval, &kRayTime, &kRayFlags, &kHitKind, &kHitDistance},
    .applies = [](const Checker& checker) { return checker.vulkan(); },
    .instructions = kRayValueChecks,
};

}  // namespace irvet::spirv
