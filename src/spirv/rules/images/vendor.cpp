// Vendors' image instructions: footprints, fragment masks and bindless handles.
#include "spirv/check/topic.h"
#include "spirv/module/declarations.h"
#include "spirv/rules/images/image.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kVendorType{
    "spirv.vendor-image.type",
    "A vendor image instruction must have the types and the image that its extension specifies",
    "SPV_NV_shader_image_footprint; SPV_AMD_shader_fragment_mask; SPV_NV_bindless_texture; SPV_INTEL_bindless_images",
    RuleTier::SpecOnly};
constexpr Rule kHandleWidth{"spirv.vendor-image.handle-width", "A bindless handle must be 32 or 64 bits wide",
                            "SPV_NV_bindless_texture"};

void check_footprint(Checker& checker, Inst inst) {
  static constexpr TypePattern kMembers[] = {bools, uints.vector(2, 3), uints.vector(2, 3), uints.vector(2), uints,
                                             uints};
  const Type& type = inst.type();
  if (type.count != std::size(kMembers))
    checker.report(kVendorType, inst.result_type(), "a footprint must have {} members, but this one has {}",
                   std::size(kMembers), type.count);
  else
    for (std::size_t i = 0; i < std::size(kMembers); ++i)
      if (!kMembers[i].matches(type.member(i)))
        checker.report(kVendorType, inst.result_type(), "{} of the footprint is {}, but must be {}",
                       MemberName{inst.type(), static_cast<Word>(i)}, type.member(i), kMembers[i]);
  expect_shape(checker, kVendorType, inst, inst[0], {.dims{Dim::N2D, Dim::N3D}, .arrayed{0}, .ms{0}});
}

void check_fragment_fetch(Checker& checker, Inst inst) {
  expect_shape(checker, kVendorType, inst, inst[0], {.dims{Dim::N2D, Dim::SubpassData}, .ms{1}});
}

void check_handle_width(Checker& checker, Inst inst) {
  if (!is_one_of(inst[0].word(), 32U, 64U))
    checker.report(kHandleWidth, inst[0], "handles are declared {} bits wide, but must be 32 or 64", inst[0].word());
}

constexpr TypePattern kVendorImage = declared_by(Op::TypeImage);
constexpr TypePattern kSampler = declared_by(Op::TypeSampler);
constexpr TypePattern kSampledImage = declared_by(Op::TypeSampledImage);
constexpr TypePattern kHandle = ints.vector(1, 2);

constexpr Signature kVendorSignatures[] = {
    {{Op::ImageSampleFootprintNV},
     declared_by(Op::TypeStruct),
     {kSampledImage, floats.or_vector(), ints, bools},
     check_footprint},
    {{Op::FragmentMaskFetchAMD}, uint32, {kVendorImage, ints.or_vector()}, check_fragment_fetch},
    {{Op::FragmentFetchAMD}, numbers.vector(4), {kVendorImage, ints.or_vector(), ints}, check_fragment_fetch},
    {{Op::ConvertUToImageNV, Op::ConvertHandleToImageINTEL}, kVendorImage, {kHandle}},
    {{Op::ConvertUToSamplerNV, Op::ConvertHandleToSamplerINTEL}, kSampler, {kHandle}},
    {{Op::ConvertUToSampledImageNV, Op::ConvertHandleToSampledImageINTEL}, kSampledImage, {kHandle}},
    {{Op::ConvertImageToUNV}, kHandle, {kVendorImage}},
    {{Op::ConvertSamplerToUNV}, kHandle, {kSampler}},
    {{Op::ConvertSampledImageToUNV}, kHandle, {kSampledImage}},
};

constexpr InstructionCheck kVendorChecks[] = {{{Op::SamplerImageAddressingModeNV}, check_handle_width}};

}  // namespace

extern constexpr Topic kVendorImageTopic{
    .rules = {&kVendorType, &kHandleWidth},
    .signatures = kVendorSignatures,
    .signature_rules = {&kVendorType, &kVendorType},
    .instructions = kVendorChecks,
};

}  // namespace irvet::spirv
