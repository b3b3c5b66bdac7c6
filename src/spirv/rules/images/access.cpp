// Sampling, gathering, fetching, reading and writing texels.
#include "spirv/rules/images/access.h"

#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/rules/images/format.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kAccessResultType{"spirv.image.result-type",
                                 "An image instruction must return four components, or one for a depth comparison, "
                                 "preceded by a residency code if it is sparse",
                                 "SPIR-V 3.3.10"};
constexpr Rule kAccessOperandType{"spirv.image.operand-type",
                                  "The operands of an image instruction must have the expected types", "SPIR-V 3.3.10"};
constexpr Rule kAccessShape{"spirv.image.shape",
                            "An image must have the Dim, Arrayed, MS and Sampled that the instruction requires",
                            "SPIR-V 3.3.10"};
constexpr Rule kSampledShape{"spirv.image.sampled-shape",
                             "A texel buffer must not be sampled, and OpImageGatherQCOM must not be used on a cube",
                             "SPIR-V 3.3.10; SPV_QCOM_image_processing3", RuleTier::SpecOnly};
constexpr Rule kCoordinate{
    "spirv.image.coordinate",
    "A coordinate must have 32-bit components of the expected kind, and at least as many as the image requires",
    "SPIR-V 3.3.10"};
constexpr Rule kCoordinateKind{
    "spirv.image.coordinate-kind",
    "Image reads and writes must use integer coordinates, and sampling in a shader must use floating-point coordinates",
    "SPIR-V 3.3.10", RuleTier::Tolerated};
constexpr Rule kAccessCapability{
    "spirv.image.storage-capability",
    "Reading or writing a storage image requires the capability for its shape, and in Vulkan for an Unknown format",
    "SPIR-V 3.2.30"};
constexpr Rule kWithoutFormat{
    "spirv.image.without-format",
    "Outside Vulkan, reading or writing an image of Unknown format in a shader also requires a capability",
    "SPIR-V 3.3.10", RuleTier::SpecOnly};
constexpr Rule kSubpassStage{"spirv.image.subpass-stage", "A subpass input must only be read in a fragment shader",
                             "SPIR-V 3.3.6"};
constexpr Rule kSubpassCoordinate =
    vulkan_rule("spirv.image.subpass-coordinate", "A subpass input must be read at the constant coordinate (0, 0)",
                "VUID-StandaloneSpirv-SubpassData-04660");
constexpr Rule kDrefDim =
    vulkan_rule("spirv.image.depth-comparison-dim", "A depth comparison must not be used on a 3D image",
                "VUID-StandaloneSpirv-OpImage-04777");
constexpr Rule kComponent = vulkan_rule("spirv.image.gather-component", "The Component of a gather must be a constant",
                                        "VUID-StandaloneSpirv-OpImageGather-04664");
constexpr Rule kReadSize =
    vulkan_rule("spirv.image.read-components", "In Vulkan, an image read must return four components",
                "VUID-StandaloneSpirv-Result-04780");
constexpr Rule kMode{"spirv.image.gather-mode",
                     "The Mode of OpImageGatherQCOM must be a gather mode whose capability is declared",
                     "SPV_QCOM_image_processing3"};

bool has_residency_code(Checker& checker, Inst inst) {
  const Type& type = inst.type();
  return (type.is(TypeKind::Struct) && type.count == 2 && type.member(0).is(TypeKind::Int)) ||
         !checker
              .report(kAccessResultType, inst.result_type(),
                      "the result of {} is {}, but must be a struct of an integer residency code and a texel", inst,
                      type)
              .is_error();
}

bool expect_texel(Checker& checker, const Rule& rule, const Access& access, const TypePattern& pattern) {
  return pattern.matches(access.texel) ||
         !checker
              .report(rule, access.texel_operand(), "the texel of {} is {}, but must be {}", access.inst, access.texel,
                      pattern)
              .is_error();
}

bool check_texel(Checker& checker, const Access& access) {
  const bool is_comparison = access.is(kDref) && !access.is(kGather);
  const TypePattern& shape = access.is(kRead | kWrite) ? numbers.or_vector()
                             : is_comparison           ? numbers
                                                       : numbers.vector(4);
  if (!expect_texel(checker, access.is(kWrite) ? kAccessOperandType : kAccessResultType, access, shape)) return false;
  if (access.is(kRead) && checker.vulkan() && !expect_texel(checker, kReadSize, access, numbers.vector(4)))
    return false;
  if (access.is(kDref) && access.image.sampled_type().is(TypeKind::Void))
    checker.report(kAccessShape, access.inst[0], "{} compares values of its image's Sampled Type, which is void",
                   access.inst);
  return expect_sampled_type(checker, access.texel_operand(), access.texel, access.image);
}

ImageShape shape_for(const Access& access) {
  if (access.is(kProj)) return {.dims{Dim::N1D, Dim::N2D, Dim::N3D, Dim::Rect}, .arrayed{0}, .ms{0}};
  if (access.is(kGather)) return {.dims{Dim::N2D, Dim::Cube, Dim::Rect}, .ms{0}};
  if (access.is(kThroughSampler)) return {.ms{0}};
  if (access.is(kFetch)) return {.dims = ~DimSet{Dim::Cube}, .sampled{1}};
  return {.dims = access.is(kSparse | kWrite) ? ~kAttachmentDims : ~DimSet{Dim::TileImageDataEXT}, .sampled{0, 2}};
}

bool check_shape(Checker& checker, const Access& access) {
  const Inst inst = access.inst;
  if (access.is(kDref) && checker.vulkan() &&
      !expect_shape(checker, kDrefDim, inst, inst[0], {.dims = ~DimSet{Dim::N3D}}))
    return false;
  if (!expect_shape(checker, kAccessShape, inst, inst[0], shape_for(access))) return false;
  if (access.is(kGatherMode)) return expect_shape(checker, kSampledShape, inst, inst[0], {.dims{Dim::N2D, Dim::Rect}});
  return !access.is(kThroughSampler) || access.image.dim() != Dim::Buffer ||
         expect_shape(checker, kSampledShape, inst, inst[0], {.dims = kMipmappedDims | DimSet{Dim::Rect}});
}

bool check_coordinate(Checker& checker, const Access& access) {
  const Inst inst = access.inst;
  const Operand coordinate = inst[1];
  const TypePattern& kind = access.is(kThroughSampler) ? floats : ints;
  const bool kernel_may_vary = access.is(kExplicitLod) && !access.is(kDref | kProj);
  const bool may_vary = kernel_may_vary || access.is(kRead | kWrite);
  const TypePattern wanted = (may_vary ? numbers : kind).or_vector();
  const bool may_be_half = takes_halves(checker) && access.is(kThroughSampler);
  if (!expect(checker, kCoordinate, inst, coordinate, may_be_half ? wanted.of_width(16, 32) : wanted.of_width(32)))
    return false;

  const Image image = access.image;
  const Word needed =
      access.is(kRead | kWrite) ? image.texel_axes() : image.axes() + image.is_arrayed() + access.is(kProj);
  if (const std::uint64_t count = coordinate.type().count; count != 0 && count < needed)
    return !checker
                .report(kCoordinate, coordinate, "{} has {}, but {} {}{} image requires {}", coordinate.role(),
                        Counted{count, "component"}, access.is(kProj) ? "projecting onto a" : "a", image.dim(),
                        image.is_arrayed() ? " array" : "", needed)
                .note(image, "the image's type is declared here")
                .is_error();
  return !may_vary || checker.has(Capability::Kernel) ||
         expect(checker, kCoordinateKind, inst, coordinate, kind.or_vector());
}

bool is_origin(Operand coordinate) {
  const Inst constant = coordinate.def();
  if (constant.op() == Op::ConstantCompositeReplicateEXT) return constant[0].constant() == 0U;
  return constant.op() == Op::ConstantNull || (constant.op() == Op::ConstantComposite && constant.size() == 2 &&
                                               constant[0].constant() == 0U && constant[1].constant() == 0U);
}

void check_storage_access(Checker& checker, const Access& access) {
  const Inst inst = access.inst;
  require_storage_capability(checker, kAccessCapability, inst[0], access.image);
  if (access.image.dim() == Dim::SubpassData) {
    limit_stages(checker, kSubpassStage, inst, {ExecutionModel::Fragment}, "a subpass input");
    if (!is_origin(inst[1]))
      checker
          .report(kSubpassCoordinate, inst[1],
                  "{} must be the constant (0, 0): a subpass input is read at the fragment's own position",
                  inst[1].role())
          .note(inst[1].def(), "{} is defined here", inst[1]);
    return;
  }
  const Capability needed =
      access.is(kRead) ? Capability::StorageImageReadWithoutFormat : Capability::StorageImageWriteWithoutFormat;
  if (access.image.format() == ImageFormat::Unknown && !checker.has(needed, Capability::Kernel))
    checker
        .report(checker.vulkan() ? kAccessCapability : kWithoutFormat, inst[0],
                "{} on an image of Unknown format requires the capability {}", inst, needed)
        .note(access.image[Image::kFormat], "the image's type is declared here")
        .help("declare the capability, or give the image a format");
}

void check_gather_mode(Checker& checker, Inst inst, Operand mode) {
  if (!expect(checker, kAccessOperandType, inst, mode, int32)) return;
  const std::optional<std::uint64_t> value = mode.constant();
  if (!value) return;
  const EnumerantInfo* info = find_enumerant(OperandKind::GatherModes, static_cast<Word>(*value));
  const Capability needed = *value == 0 ? Capability::ImageGatherLinearQCOM : Capability::ImageGatherExtendedModesQCOM;
  if (!info)
    checker.report(kMode, mode, "{} is {}, which is not a valid gather mode", mode.role(), *value);
  else if (!checker.has(needed))
    checker.report(kMode, mode, "the mode {} requires the capability {}", info->name, needed);
}

void check_access(Checker& checker, Inst inst, Word traits) {
  const Type& texel = traits & kWrite ? inst[2].type() : traits & kSparse ? inst.type().member(1) : inst.type();
  const Access access{inst, traits, Image(inst[0].type()), texel};
  if (access.is(kSparse) && !has_residency_code(checker, inst)) return;
  const Op image_op = access.is(kThroughSampler) ? Op::TypeSampledImage : Op::TypeImage;
  if (inst[0].type().op() != image_op) {
    // A misused OpSampledImage is reported by its own rule.
    checker.look_beyond_form();
    if (inst[0].op() != Op::SampledImage) expect(checker, kAccessOperandType, inst, inst[0], declared_by(image_op));
    return;
  }
  if (!access.image || !check_shape(checker, access)) return;

  const bool has_valid_texel = check_texel(checker, access);
  if (check_coordinate(checker, access) && access.is(kRead | kWrite)) check_storage_access(checker, access);
  if (access.is(kDref))
    expect(checker, kAccessOperandType, inst, inst[2], float32);
  else if (access.is(kGather) && expect(checker, kAccessOperandType, inst, inst[2], int32) && checker.vulkan())
    expect(checker, kComponent, inst, inst[2], anything.constant());
  if (access.is(kGatherMode)) check_gather_mode(checker, inst, inst[3]);
  if (has_valid_texel && checker.vulkan() &&
      !check_format_of_access(checker, inst[0], access.image, access.mask().word()))
    return;
  if (has_valid_texel && access.is(kWrite) && checker.vulkan())
    check_written_components(checker, inst[2], access.image);
  check_image_operands(checker, access);
}

template <Word kTraits>
void access(Checker& checker, Inst inst) {
  check_access(checker, inst, kTraits);
}

// clang-format off
constexpr InstructionCheck kAccessChecks[] = {
    {{Op::ImageSampleImplicitLod},           access<kImplicitLod>},
    {{Op::ImageSampleExplicitLod},           access<kExplicitLod>},
    {{Op::ImageSampleDrefImplicitLod},       access<kImplicitLod | kDref>},
    {{Op::ImageSampleDrefExplicitLod},       access<kExplicitLod | kDref>},
    {{Op::ImageSampleProjImplicitLod},       access<kImplicitLod | kProj>},
    {{Op::ImageSampleProjExplicitLod},       access<kExplicitLod | kProj>},
    {{Op::ImageSampleProjDrefImplicitLod},   access<kImplicitLod | kProj | kDref>},
    {{Op::ImageSampleProjDrefExplicitLod},   access<kExplicitLod | kProj | kDref>},
    {{Op::ImageGather},                      access<kGather>},
    {{Op::ImageDrefGather},                  access<kGather | kDref>},
    {{Op::ImageGatherQCOM},                  access<kGather | kGatherMode>},
    {{Op::ImageFetch},                       access<kFetch>},
    {{Op::ImageRead},                        access<kRead>},
    {{Op::ImageWrite},                       access<kWrite>},
    {{Op::ImageSparseSampleImplicitLod},     access<kSparse | kImplicitLod>},
    {{Op::ImageSparseSampleExplicitLod},     access<kSparse | kExplicitLod>},
    {{Op::ImageSparseSampleDrefImplicitLod}, access<kSparse | kImplicitLod | kDref>},
    {{Op::ImageSparseSampleDrefExplicitLod}, access<kSparse | kExplicitLod | kDref>},
    {{Op::ImageSparseGather},                access<kSparse | kGather>},
    {{Op::ImageSparseDrefGather},            access<kSparse | kGather | kDref>},
    {{Op::ImageSparseFetch},                 access<kSparse | kFetch>},
    {{Op::ImageSparseRead},                  access<kSparse | kRead>},
};
// clang-format on

constexpr Signature kAccessSignatures[] = {{{Op::ImageSparseTexelsResident}, bools, {ints}}};

}  // namespace

extern constexpr Topic kImageAccessTopic{
    .rules = {&kAccessResultType, &kAccessOperandType, &kAccessShape, &kSampledShape, &kCoordinate, &kCoordinateKind,
              &kAccessCapability, &kWithoutFormat, &kSubpassStage, &kSubpassCoordinate, &kDrefDim, &kComponent,
              &kReadSize, &kMode},
    .looks_at_forms = true,
    .signatures = kAccessSignatures,
    .signature_rules = {&kAccessResultType, &kAccessOperandType},
    .instructions = kAccessChecks,
};

}  // namespace irvet::spirv
