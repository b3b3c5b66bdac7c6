// The table follows the chapter Built-In Variables of the Vulkan specification. WorkgroupSize, which is a constant, is
// in workgroup.cpp, and the heaps are with the other rules of descriptor heaps.
#include "spirv/rules/interface/builtin_table.h"

#include <algorithm>
#include <array>

namespace irvet::spirv {
namespace {

using namespace pattern;
using enum BuiltIn;
using enum BuiltInRow::Trait;
using Stage = ExecutionModel;

constexpr StageSet kVertex{Stage::Vertex};
constexpr StageSet kControl{Stage::TessellationControl};
constexpr StageSet kEvaluation{Stage::TessellationEvaluation};
constexpr StageSet kBuiltInGeometry{Stage::Geometry};
constexpr StageSet kBuiltInFragment{Stage::Fragment};
constexpr StageSet kCompute{Stage::GLCompute};
constexpr StageSet kTaskNv{Stage::TaskNV};
constexpr StageSet kMeshNv{Stage::MeshNV};
constexpr StageSet kBuiltInMeshExt{Stage::MeshEXT};
constexpr StageSet kMiddleStages = kTessellationStages | kBuiltInGeometry;  // these read and write vertices
constexpr StageSet kLastStages =
    kVertex | kEvaluation | kBuiltInGeometry;  // these may feed the rasteriser, as may mesh
constexpr StageSet kHit{Stage::AnyHitKHR, Stage::ClosestHitKHR};
constexpr StageSet kInObject = kHit | StageSet{Stage::IntersectionKHR};
constexpr StageSet kOnRay = kInObject | StageSet{Stage::MissKHR};
constexpr StageSet kAll = StageSet::all();

constexpr Flow in(StageSet stages) { return {stages, {}}; }
constexpr Flow out(StageSet stages) { return {{}, stages}; }
constexpr Flow kVertexFlow = in(kMiddleStages) | out(kVertex | kMiddleStages | kMeshStages);

constexpr TypePattern kVec2 = float32.vector(2), kVec3 = float32.vector(3), kVec4 = float32.vector(4);
constexpr TypePattern kIvec2 = int32.vector(2), kIvec3 = int32.vector(3), kIvec4 = int32.vector(4);
constexpr TypePattern kTransform = float32.matrix().of_count(4);  // with three rows

// clang-format off
constexpr BuiltInRow kTable[] = {
    // Vertices and primitives.
    {Position,                kVertexFlow,                 kVec4,             {4318, 4320, 4321, 4319},       kPerVertex},
    {PointSize,               kVertexFlow,                 float32,           {4314, 4316, 4317, 4315},       kPerVertex},
    {ClipDistance,            kVertexFlow | in(kBuiltInFragment), array_of(float32), {4187, 4190, 4191, 4188, 4189}, kPerVertex},
    {CullDistance,            kVertexFlow | in(kBuiltInFragment), array_of(float32), {4196, 4199, 4200, 4197, 4198}, kPerVertex},
    {PrimitiveId,             in(kMiddleStages | kBuiltInFragment | kInObject) | out(kBuiltInGeometry | kMeshStages),
                                                                        int32, {4330, 4335, 4337, 4336, 4334}, kPerPrimitive},
    {Layer,                   in(kBuiltInFragment) | out(kLastStages | kMeshStages), int32, {4272, 4274, 4276, 4274, 4275}, kPerPrimitive},
    {ViewportIndex,           in(kBuiltInFragment) | out(kLastStages | kMeshStages), int32, {4404, 4406, 4408, 4406, 4407}, kPerPrimitive},
    {PrimitiveShadingRateKHR, out(kVertex | kBuiltInGeometry | kMeshStages),   int32, {4484, 4485, 4486},             kPerPrimitive},

    // Draws and views.
    {VertexIndex,   in(kVertex),                                   int32, {4398, 4399, 4400}},
    {InstanceIndex, in(kVertex),                                   int32, {4263, 4264, 4265}},
    {BaseVertex,    in(kVertex),                                   int32, {4184, 4185, 4186}},
    {BaseInstance,  in(kVertex),                                   int32, {4181, 4182, 4183}},
    {DrawIndex,     in(kVertex | kTaskStages | kMeshStages),       int32, {4207, 4208, 4209}},
    {ViewIndex,     in(kVertex | kMiddleStages | kBuiltInFragment | kBuiltInMeshExt), int32, {4401, 4402, 4403}},
    {DeviceIndex,   in(kAll),                                      int32, {0, 4205, 4206}},

    // Tessellation and geometry.
    {InvocationId,   in(kControl | kBuiltInGeometry),        int32,                {4257, 4258, 4259}},
    {PatchVertices,  in(kTessellationStages),         int32,                {4308, 4309, 4310}},
    {TessCoord,      in(kEvaluation),                 kVec3,                {4387, 4388, 4389}},
    {TessLevelOuter, in(kEvaluation) | out(kControl), array_of(float32, 4), {4390, 4391, 4393, 4391, 4392}},
    {TessLevelInner, in(kEvaluation) | out(kControl), array_of(float32, 2), {4394, 4395, 4397, 4395, 4396}},

    // Fragments.
    {FragCoord,              in(kBuiltInFragment),                  kVec4,           {4210, 4211, 4212}},
    {PointCoord,             in(kBuiltInFragment),                  kVec2,           {4311, 4312, 4313}},
    {FrontFacing,            in(kBuiltInFragment),                  bools,           {4229, 4230, 4231}},
    {HelperInvocation,       in(kBuiltInFragment),                  bools,           {4239, 4240, 4241}},
    {SampleId,               in(kBuiltInFragment),                  int32,           {4354, 4355, 4356}},
    {SamplePosition,         in(kBuiltInFragment),                  kVec2,           {4360, 4361, 4362}},
    {SampleMask,             in(kBuiltInFragment) | out(kBuiltInFragment), array_of(int32), {4357, 4358, 4359}},
    {FragDepth,              out(kBuiltInFragment),                 float32,         {4213, 4214, 4215}},
    {FragStencilRefEXT,      out(kBuiltInFragment),                 ints,            {4223, 4224, 4225}},
    {FullyCoveredEXT,        in(kBuiltInFragment),                  bools,           {4232, 4233, 4234}},
    {FragSizeEXT,            in(kBuiltInFragment),                  kIvec2,          {4220, 4221, 4222}},
    {FragInvocationCountEXT, in(kBuiltInFragment),                  int32,           {4217, 4218, 4219}},
    {ShadingRateKHR,         in(kBuiltInFragment),                  int32,           {4490, 4491, 4492}},
    {BaryCoordKHR,           in(kBuiltInFragment),                  kVec3,           {4154, 4155, 4156}},
    {BaryCoordNoPerspKHR,    in(kBuiltInFragment),                  kVec3,           {4160, 4161, 4162}},

    // Workgroups and subgroups.
    {NumWorkgroups,             in(kCompute | kBuiltInMeshExt | StageSet{Stage::TaskEXT}), kIvec3, {4296, 4297, 4298}},
    {WorkgroupId,               in(kWorkgroupStages), kIvec3, {4422, 4423, 4424}},
    {LocalInvocationId,         in(kWorkgroupStages), kIvec3, {4281, 4282, 4283}},
    {GlobalInvocationId,        in(kWorkgroupStages), kIvec3, {4236, 4237, 4238}},
    {LocalInvocationIndex,      in(kWorkgroupStages), int32,  {4284, 4285, 4286}},
    {NumSubgroups,              in(kWorkgroupStages), int32,  {4293, 4294, 4295}, kNoMember},
    {SubgroupId,                in(kWorkgroupStages), int32,  {4367, 4368, 4369}, kNoMember},
    {SubgroupSize,              in(kAll),             int32,  {0, 4382, 4383},    kNoMember | kVolatile},
    {SubgroupLocalInvocationId, in(kAll),             int32,  {0, 4380, 4381},    kNoMember | kVolatile},
    {SubgroupEqMask,            in(kAll),             kIvec4, {0, 4370, 4371},    kNoMember | kVolatile},
    {SubgroupGeMask,            in(kAll),             kIvec4, {0, 4372, 4373},    kNoMember | kVolatile},
    {SubgroupGtMask,            in(kAll),             kIvec4, {0, 4374, 4375},    kNoMember | kVolatile},
    {SubgroupLeMask,            in(kAll),             kIvec4, {0, 4376, 4377},    kNoMember | kVolatile},
    {SubgroupLtMask,            in(kAll),             kIvec4, {0, 4378, 4379},    kNoMember | kVolatile},

    // Meshes.
    {PrimitivePointIndicesEXT,    out(kBuiltInMeshExt), array_of(int32),  {7041, 7043, 7044}},
    {PrimitiveLineIndicesEXT,     out(kBuiltInMeshExt), array_of(kIvec2), {7047, 7049, 7050}},
    {PrimitiveTriangleIndicesEXT, out(kBuiltInMeshExt), array_of(kIvec3), {7053, 7055, 7056}},
    {CullPrimitiveEXT,            out(kBuiltInMeshExt), bools,            {7034, 7035, 7036}, kPerPrimitive},

    // Rays.
    {LaunchIdKHR,                   in(kRayStages), kIvec3,             {4266, 4267, 4268}},
    {LaunchSizeKHR,                 in(kRayStages), kIvec3,             {4269, 4270, 4271}},
    {WorldRayOriginKHR,             in(kOnRay),     kVec3,              {4431, 4432, 4433}},
    {WorldRayDirectionKHR,          in(kOnRay),     kVec3,              {4428, 4429, 4430}},
    {RayTminKHR,                    in(kOnRay),     float32,            {4351, 4352, 4353}},
    {RayTmaxKHR,                    in(kOnRay),     float32,            {4348, 4349, 4350}},
    {IncomingRayFlagsKHR,           in(kOnRay),     int32,              {4248, 4249, 4250}},
    {CullMaskKHR,                   in(kOnRay),     int32,              {6735, 6736, 6737}},
    {ObjectRayOriginKHR,            in(kInObject),  kVec3,              {4302, 4303, 4304}},
    {ObjectRayDirectionKHR,         in(kInObject),  kVec3,              {4299, 4300, 4301}},
    {InstanceId,                    in(kInObject),  int32,              {4254, 4255, 4256}},
    {InstanceCustomIndexKHR,        in(kInObject),  int32,              {4251, 4252, 4253}},
    {RayGeometryIndexKHR,           in(kInObject),  int32,              {4345, 4346, 4347}},
    {ObjectToWorldKHR,              in(kInObject),  kTransform,         {4305, 4306, 4307}},
    {WorldToObjectKHR,              in(kInObject),  kTransform,         {4434, 4435, 4436}},
    {HitKindKHR,                    in(kHit),       int32,              {4242, 4243, 4244}},
    {HitTriangleVertexPositionsKHR, in(kHit),       array_of(kVec3, 3), {8747, 8748, 8749}},

    // AMD. Vulkan gives BaryCoordNoPerspCentroidAMD three components, and its extension two.
    {BaryCoordNoPerspAMD,         in(kBuiltInFragment), kVec2,                {4157, 4158, 4159}, kUnchecked},
    {BaryCoordNoPerspCentroidAMD, in(kBuiltInFragment), float32.vector(2, 3), {4163, 4164, 4165}, kUnchecked},
    {BaryCoordNoPerspSampleAMD,   in(kBuiltInFragment), kVec2,                {4166, 4167, 4168}, kUnchecked},
    {BaryCoordPullModelAMD,       in(kBuiltInFragment), kVec3,                {4169, 4170, 4171}, kUnchecked},
    {BaryCoordSmoothAMD,          in(kBuiltInFragment), kVec2,                {4172, 4173, 4174}, kUnchecked},
    {BaryCoordSmoothCentroidAMD,  in(kBuiltInFragment), kVec2,                {4175, 4176, 4177}, kUnchecked},
    {BaryCoordSmoothSampleAMD,    in(kBuiltInFragment), kVec2,                {4178, 4179, 4180}, kUnchecked},
    {ShaderIndexAMDX,             in(kAll),      int32,                {0, 9175, 9176},    kUnchecked},

    // Arm.
    {CoreCountARM, in(kAll), int32, {0, 7595, 7596}},
    {CoreMaxIDARM, in(kAll), int32, {0, 7597, 7598}},
    {CoreIDARM,    in(kAll), int32, {0, 7599, 7600}},
    {WarpMaxIDARM, in(kAll), int32, {0, 7601, 7602}},
    {WarpIDARM,    in(kAll), int32, {0, 7603, 7604}},

    // NVIDIA.
    {SMCountNV,             in(kAll),              int32,                {0, 4363, 4364}},
    {SMIDNV,                in(kAll),              int32,                {0, 4365, 4366},       kVolatile},
    {WarpsPerSMNV,          in(kAll),              int32,                {0, 4418, 4419}},
    {WarpIDNV,              in(kAll),              int32,                {0, 4420, 4421},       kVolatile},
    {HitTNV,                in(kHit),              float32,              {4245, 4246, 4247}},
    {CurrentRayTimeNV,      in(kOnRay),            float32,              {4942, 4943, 4944},    kUnchecked},
    {HitIsSphereNV,         in(kHit),              bools,                {10513, 10514, 10515}, kUnchecked},
    {HitIsLSSNV,            in(kHit),              bools,                {10516, 10517, 10518}, kUnchecked},
    {HitSpherePositionNV,   in(kHit),              kVec3,                {10519, 10520, 10521}, kUnchecked},
    {HitSphereRadiusNV,     in(kHit),              float32,              {10522, 10523, 10524}, kUnchecked},
    {HitLSSPositionsNV,     in(kHit),              array_of(kVec3, 2),   {10525, 10526, 10527}, kUnchecked},
    {HitLSSRadiiNV,         in(kHit),              array_of(float32, 2), {10528, 10529, 10530}, kUnchecked},
    {ClusterIDNV,           in(kHit),              int32,                {10531, 10532, 10533}, kUnchecked},
    {TaskCountNV,           out(kTaskNv),          int32,                {4384, 4385, 4386},    kUnchecked},
    {PrimitiveCountNV,      out(kMeshNv),          int32,                {4327, 4328, 4329},    kUnchecked},
    {PrimitiveIndicesNV,    out(kMeshNv),          array_of(int32),      {4338, 4339, 4340},    kUnchecked},
    {MeshViewCountNV,       in(kTaskNv | kMeshNv), int32,                {4287, 4288, 4289},    kUnchecked},
    {MeshViewIndicesNV,     in(kTaskNv | kMeshNv), array_of(int32),      {4290, 4291, 4292},    kUnchecked},
    {ViewportMaskNV,        out(kLastStages | kMeshNv),  array_of(int32),      {4409, 4410, 4411},    kUnchecked | kPerPrimitive},
    {LayerPerViewNV,        out(kMeshNv),          array_of(int32),      {4277, 4278, 4280},    kUnchecked | kPerPrimitive},
    {ClipDistancePerViewNV, out(kMeshNv),          array_of(float32),    {4192, 4193, 4195},    kUnchecked | kPerVertex | kRows},
    {CullDistancePerViewNV, out(kMeshNv),          array_of(float32),    {4201, 4202, 4204},    kUnchecked | kPerVertex | kRows},
    {PositionPerViewNV,     in(kMiddleStages) | out(kVertex | kMiddleStages | kMeshNv),
                                                   array_of(kVec4),      {4322, 4324, 4325, 4323}, kUnchecked | kPerVertex},
    {ViewportMaskPerViewNV, out(kVertex | kMiddleStages | kMeshNv),
                                                   array_of(int32),      {4412, 4413, 4414},    kUnchecked | kPerPrimitive},

    // Qualcomm. TileDimensionQCOM has the three components of its extension, where Vulkan says two.
    {TileOffsetQCOM,    in(kBuiltInFragment | kCompute), kIvec2,             {10626, 10627, 10628}},
    {TileDimensionQCOM, in(kBuiltInFragment | kCompute), kIvec3,             {10629, 10630, 10631}},
    {TileApronSizeQCOM, in(kBuiltInFragment | kCompute), kIvec2,             {10632, 10633, 10634}},
};
// clang-format on

/// The positions of the rows, sorted by built-in.
constexpr auto kOrder = [] {
  std::array<std::uint8_t, std::size(kTable)> order{};
  for (std::size_t i = 0; i < order.size(); ++i) order[i] = static_cast<std::uint8_t>(i);
  std::sort(order.begin(), order.end(), [](Word a, Word b) { return kTable[a].built_in < kTable[b].built_in; });
  return order;
}();

}  // namespace

std::span<const BuiltInRow> built_in_rows() { return kTable; }

const BuiltInRow* find_built_in(BuiltIn built_in) {
  const auto found =
      std::partition_point(kOrder.begin(), kOrder.end(), [&](Word row) { return kTable[row].built_in < built_in; });
  return found != kOrder.end() && kTable[*found].built_in == built_in ? &kTable[*found] : nullptr;
}

std::string built_in_vuid(BuiltIn built_in, Word number, std::string_view middle) {
  if (number == 0) return {};
  const std::string name = describe(built_in);
  return formatv("VUID-{}-{}-{:05}", name, middle.empty() ? name : middle, number);
}

}  // namespace irvet::spirv
