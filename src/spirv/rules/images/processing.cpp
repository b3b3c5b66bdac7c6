// Qualcomm's image processing: weighted sampling, box filters and block matching.
#include "spirv/check/runtime.h"
#include "spirv/check/topic.h"
#include "spirv/rules/images/image.h"
#include "spirv/rules/memory/origins.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

/// The VUIDs for the image type and the decoration of weights, of block matching, and of its window and gather forms.
constexpr std::string_view kShapeVuids[] = {"VUID-RuntimeSpirv-OpImageSampleWeightedQCOM-06980",
                                            "VUID-RuntimeSpirv-OpImageBlockMatchSSDQCOM-06983",
                                            "VUID-RuntimeSpirv-OpImageBlockMatchWindow-09220"};
constexpr std::string_view kDecorationVuids[] = {"VUID-RuntimeSpirv-OpImageSampleWeightedQCOM-06981",
                                                 "VUID-RuntimeSpirv-OpImageBlockMatchSSDQCOM-06984",
                                                 "VUID-RuntimeSpirv-OpImageBlockMatchWindow-09221"};

std::size_t vuid_index(Op op) {
  return op == Op::ImageSampleWeightedQCOM                                       ? 0
         : is_one_of(op, Op::ImageBlockMatchSSDQCOM, Op::ImageBlockMatchSADQCOM) ? 1
                                                                                 : 2;
}

constexpr Rule kDecoration{
    "spirv.image-processing.decoration",
    "Weight images, and the textures and samplers of block matching, must come from variables with the matching "
    "decoration",
    "SPV_QCOM_image_processing; SPV_QCOM_image_processing2",
    RuleTier::Reference,
    {},
    [] { return std::vector<std::string>(std::begin(kDecorationVuids), std::end(kDecorationVuids)); }};
constexpr Rule kProcessingShape{
    "spirv.image-processing.shape",
    "In Vulkan, weights must be a sampled 2D array, and the textures of block matching sampled 2D images, without "
    "depth",
    kRuntimeSpec,
    RuleTier::SpecOnly,
    {},
    [] { return std::vector<std::string>(std::begin(kShapeVuids), std::end(kShapeVuids)); }};
constexpr Rule kBoxSize{"spirv.image-processing.box-size", "The height of a box filter must be at least 1",
                        kRuntimeSpec, RuleTier::SpecOnly, "VUID-RuntimeSpirv-OpImageBoxFilterQCOM-06989"};
constexpr Rule kOtherUse{
    "spirv.image-processing.other-use",
    "A texture or sampler that is decorated for image processing must not be used by other image instructions",
    "SPV_QCOM_image_processing; SPV_QCOM_image_processing2"};
constexpr Rule kProcessingType{
    "spirv.image-processing.operand-type",
    "Image processing requires single-sampled sampled images, and two-component coordinates and sizes",
    "SPV_QCOM_image_processing; SPV_QCOM_image_processing2", RuleTier::SpecOnly};

constexpr Decoration kDecorations[] = {Decoration::WeightTextureQCOM, Decoration::BlockMatchTextureQCOM,
                                       Decoration::BlockMatchSamplerQCOM};

/// The operand that supplies a sampled image's sampler.
Operand sampler_of(Operand sampled_image) {
  return sampled_image.op() == Op::SampledImage ? sampled_image.def()[1] : sampled_image;
}

void require_decoration(Checker& checker, Inst inst, Operand operand, Decoration decoration) {
  const bool of_sampler = decoration == Decoration::BlockMatchSamplerQCOM;
  const Operand part = of_sampler ? sampler_of(operand) : operand.op() == Op::SampledImage ? operand.def()[0] : operand;
  const Inst variable = source_variable(checker, part);
  // For an element of an array, glslang decorates the access chain.
  const Id loaded = part.op() == Op::Load ? part.def()[0].id() : 0;
  if (checker.module.decorations(variable.id()).has(decoration) || checker.module.decorations(loaded).has(decoration))
    return;
  const Finding finding = checker
                              .report({kDecoration, of_sampler ? "" : kDecorationVuids[vuid_index(inst.op())]}, operand,
                                      "the {} of {} must be loaded from a variable with the decoration {}",
                                      of_sampler ? "sampler" : "texture", operand.role(), decoration)
                              .note(part.def(), "the value is defined here");
  if (part.at() != operand.at()) finding.note(operand.def(), "the value is combined into {} here", operand);
  if (variable) finding.note(variable, "{} lacks the decoration", variable.result());
}

void require_vulkan_shape(Checker& checker, Inst inst, Operand operand, Word arrayed) {
  if (checker.vulkan())
    expect_shape(checker, {kProcessingShape, kShapeVuids[vuid_index(inst.op())]}, inst, operand,
                 {.dims{Dim::N2D}, .depth{0}, .arrayed{arrayed}, .sampled{1}});
}

void check_box_size(Checker& checker, Inst inst) {
  if (const std::optional<float> height = float_constant(inst[2], 1); checker.vulkan() && height && *height < 1)
    checker.report(at_run_time(checker, inst, kBoxSize), inst[2], "the height of the box is {}, but must be at least 1",
                   *height);
}

void check_weighted(Checker& checker, Inst inst) {
  require_decoration(checker, inst, inst[2], Decoration::WeightTextureQCOM);
  require_vulkan_shape(checker, inst, inst[2], 1);
}

void check_block_match(Checker& checker, Inst inst) {
  for (const Operand operand : {inst[0], inst[2]}) {
    require_decoration(checker, inst, operand, Decoration::BlockMatchTextureQCOM);
    require_vulkan_shape(checker, inst, operand, 0);
    if (is_one_of(inst.op(), Op::ImageBlockMatchWindowSSDQCOM, Op::ImageBlockMatchWindowSADQCOM))
      require_decoration(checker, inst, operand, Decoration::BlockMatchSamplerQCOM);
  }
}

void check_other_use(Checker& checker, Inst inst) {
  const InstructionInfo& info = info_of(inst.op());
  const bool is_processing = inst.op() >= Op::ImageSampleWeightedQCOM && inst.op() <= Op::ImageBlockMatchGatherSADQCOM;
  if (info.instruction_class != InstructionClass::Image || is_processing ||
      is_one_of(inst.op(), Op::SampledImage, Op::Image))
    return;
  for (const Operand part : {inst[0], sampler_of(inst[0])})
    for (const Decoration kind : kDecorations)
      if (const Decorated* decorated = checker.module.decorations(source_variable(checker, part).id()).find(kind))
        checker
            .report(kOtherUse, inst[0], "{} cannot use {}, which is reserved for image processing", inst,
                    source_variable(checker, part).result())
            .note(*decorated, "decorated with {} here", kind);
}

void check_single_sampled(Checker& checker, Inst inst) {
  for (const Operand operand : {inst[0], inst[2]}) expect_shape(checker, kProcessingType, inst, operand, {.ms{0}});
}

constexpr TypePattern kTexture = declared_by(Op::TypeSampledImage);

// clang-format off
constexpr Signature kProcessingSignatures[] = {
    {{Op::ImageSampleWeightedQCOM}, anything, {kTexture, floats.vector(2), kTexture}, check_single_sampled},
    {{Op::ImageBoxFilterQCOM}, anything, {kTexture, floats.vector(2), floats.vector(2)}, check_single_sampled},
    {{Op::ImageBlockMatchSSDQCOM, Op::ImageBlockMatchSADQCOM, Op::ImageBlockMatchWindowSSDQCOM,
      Op::ImageBlockMatchWindowSADQCOM, Op::ImageBlockMatchGatherSSDQCOM, Op::ImageBlockMatchGatherSADQCOM},
     anything, {kTexture, uints.vector(2), kTexture, uints.vector(2), uints.vector(2)}, check_single_sampled},
};

constexpr InstructionCheck kProcessingChecks[] = {
    {{Op::ImageSampleWeightedQCOM}, check_weighted},
    {{Op::ImageBoxFilterQCOM}, check_box_size},
    {{Op::ImageBlockMatchSSDQCOM, Op::ImageBlockMatchSADQCOM, Op::ImageBlockMatchWindowSSDQCOM,
      Op::ImageBlockMatchWindowSADQCOM, Op::ImageBlockMatchGatherSSDQCOM, Op::ImageBlockMatchGatherSADQCOM},
     check_block_match},
};
// clang-format on

bool processes_images(const Checker& checker) {
  return checker.has(Capability::TextureSampleWeightedQCOM, Capability::TextureBoxFilterQCOM,
                     Capability::TextureBlockMatchQCOM, Capability::TextureBlockMatch2QCOM);
}

}  // namespace

extern constexpr Topic kImageProcessingTopic{
    .rules = {&kDecoration, &kOtherUse, &kProcessingType, &kProcessingShape, &kBoxSize},
    .applies = processes_images,
    .signatures = kProcessingSignatures,
    .signature_rules = {&kProcessingType, &kProcessingType},
    .instructions = kProcessingChecks,
    .every_instruction = check_other_use,
};

}  // namespace irvet::spirv
