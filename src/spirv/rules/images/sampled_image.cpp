// Sampled images: their type, how they are created and split, and what may use them.
#include "spirv/check/topic.h"
#include "spirv/rules/images/image.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kSampledImageImage{
    "spirv.sampled-image.image",
    "A sampled image type must contain an image type that can be sampled; since SPIR-V 1.6, not a buffer",
    "SPIR-V 3.3.6"};
constexpr Rule kStorage{"spirv.sampled-image.storage",
                        "A sampled image type must not contain a storage image",
                        "SPIR-V 3.3.6, 3.3.10",
                        RuleTier::Reference,
                        "VUID-StandaloneSpirv-OpTypeSampledImage-06671",
                        [] { return std::vector<std::string>{"VUID-StandaloneSpirv-OpTypeImage-04657"}; }};
constexpr Rule kSampledImageResultType{
    "spirv.sampled-image.result-type",
    "The result of OpSampledImage or OpImage must have the same image type as its operand", "SPIR-V 3.3.10"};
constexpr Rule kSampledImageOperandType{
    "spirv.sampled-image.operand-type",
    "OpSampledImage requires an image and a sampler, and OpImage requires a sampled image", "SPIR-V 3.3.10"};
constexpr Rule kConsumer{"spirv.sampled-image.consumer",
                         "The result of OpSampledImage must only be used by instructions that take a sampled image",
                         "SPIR-V 2.16.1"};
constexpr Rule kBlock{"spirv.sampled-image.block", "The result of OpSampledImage must only be used in the same block",
                      "SPIR-V 2.16.1"};

void check_type(Checker& checker, Inst inst) {
  const Type& type = inst[0].as_type();
  if (!type.is(TypeKind::Image)) {
    checker.report(kSampledImageImage, inst[0], "{} is {}, but must be an OpTypeImage", inst[0].role(), type);
    return;
  }
  // The reference validator reports this under the VUID about Sampled, and tools match on it.
  if (!expect_shape(checker, {kStorage, "VUID-StandaloneSpirv-OpTypeImage-04657"}, inst[0], Image(type),
                    {.sampled{0, 1}}, "OpTypeSampledImage"))
    return;
  if (checker.since({1, 6}) && Image(type).dim() == Dim::Buffer)
    checker.report(kSampledImageImage, inst[0], "since SPIR-V 1.6, a texel buffer cannot be part of a sampled image")
        .help("use the image type alone");
}

bool takes_sampled_image(const Checker& checker, Inst user) {
  switch (user.op()) {
    case Op::ImageSampleImplicitLod:
    case Op::ImageSampleExplicitLod:
    case Op::ImageSampleDrefImplicitLod:
    case Op::ImageSampleDrefExplicitLod:
    case Op::ImageSampleProjImplicitLod:
    case Op::ImageSampleProjExplicitLod:
    case Op::ImageSampleProjDrefImplicitLod:
    case Op::ImageSampleProjDrefExplicitLod:
    case Op::ImageGather:
    case Op::ImageDrefGather:
    case Op::Image:
    case Op::ImageQueryLod:
    case Op::ImageSparseSampleImplicitLod:
    case Op::ImageSparseSampleExplicitLod:
    case Op::ImageSparseSampleDrefImplicitLod:
    case Op::ImageSparseSampleDrefExplicitLod:
    case Op::ImageSparseGather:
    case Op::ImageSparseDrefGather:
    case Op::ImageSampleFootprintNV:
    case Op::ImageGatherQCOM:
    case Op::ImageSampleWeightedQCOM:
    case Op::ImageBoxFilterQCOM:
    case Op::ImageBlockMatchSSDQCOM:
    case Op::ImageBlockMatchSADQCOM:
    case Op::ImageBlockMatchWindowSSDQCOM:
    case Op::ImageBlockMatchWindowSADQCOM:
    case Op::ImageBlockMatchGatherSSDQCOM:
    case Op::ImageBlockMatchGatherSADQCOM:
    case Op::ConvertSampledImageToUNV:
    case Op::CopyObject: return true;
    case Op::Store:
    case Op::Phi:
    case Op::Select: return checker.has(Capability::BindlessTextureNV);
    default: return is_non_semantic(user.ext_set()) || is_debug_info(user.ext_set());
  }
}

void check_consumer(Checker& checker, Inst user, Operand operand) {
  const Inst inst = operand.def();
  const Word home = operand.definition().home;
  if (user.is_faulty() || inst.is_faulty() || home >= checker.module.blocks.size()) return;
  if (user.op() == Op::Phi && checker.options().before_hlsl_legalization) return;
  if (!takes_sampled_image(checker, user)) {
    const Finding finding =
        checker.report(kConsumer, operand, "{} cannot take {}, the result of OpSampledImage", user, operand)
            .note(inst, "the sampled image is created here");
    if (info_of(user.op()).instruction_class == InstructionClass::Image) finding.help("pass the image itself");
    if (finding.is_error()) return;
  }
  const Block& block = checker.module.blocks[home];
  const bool must_stay = block.terminator != 0 && !checker.has(Capability::BindlessTextureNV);
  if (must_stay && (user.at() < block.label || user.at() > block.terminator))
    checker.report(kBlock, operand, "{} comes from an OpSampledImage in another block", operand)
        .note(inst, "the sampled image is created here")
        .help("repeat the OpSampledImage in this block");
}

void check_consumers(Checker& checker) {
  const Module& module = checker.module;
  if (!module.uses_opcode(Op::SampledImage)) return;
  for (const Use& use : module.uses)
    if (const Operand operand = module.operand_at(use.at); operand.op() == Op::SampledImage && use.function != kNone)
      check_consumer(checker, module.inst_at(use.inst_at), operand);
}

void check_sampled_image_combination(Checker& checker, Inst inst) {
  const Image given(inst[0].type());
  const Image made(inst.type());
  if (!made || inst[0].type() == inst.type().element()) return;
  for (const Image::Index index :
       {Image::kSampledType, Image::kDim, Image::kArrayed, Image::kMs, Image::kSampled, Image::kFormat, Image::kAccess})
    if (given[index].word() != made[index].word() || given[index].exists() != made[index].exists()) {
      checker
          .report(kSampledImageResultType, inst.result_type(),
                  "the result contains {}, but the image is {}; they may differ only in Depth", inst.type().element(),
                  inst[0].type())
          .note(made, "the result's image type is declared here")
          .note(given, "the image's type is declared here");
      return;
    }
}

void check_extraction(Checker& checker, Inst inst) {
  if (inst.type() != inst[0].type().element())
    checker.report(kSampledImageResultType, inst.result_type(),
                   "the result of OpImage is {}, but the sampled image contains {}", inst.type(),
                   inst[0].type().element());
}

constexpr Signature kSampledImageSignatures[] = {
    {{Op::SampledImage},
     declared_by(Op::TypeSampledImage),
     {declared_by(Op::TypeImage), declared_by(Op::TypeSampler)},
     check_sampled_image_combination},
    {{Op::Image}, declared_by(Op::TypeImage), {declared_by(Op::TypeSampledImage)}, check_extraction},
};

constexpr InstructionCheck kSampledImageChecks[] = {
    {{Op::TypeSampledImage}, check_type},
};

}  // namespace

extern constexpr Topic kSampledImageTopic{
    .rules = {&kSampledImageImage, &kStorage, &kSampledImageResultType, &kSampledImageOperandType, &kConsumer, &kBlock},
    .looks_at_forms = true,
    .signatures = kSampledImageSignatures,
    .signature_rules = {&kSampledImageResultType, &kSampledImageOperandType},
    .instructions = kSampledImageChecks,
    .whole_module = check_consumers,
};

}  // namespace irvet::spirv
