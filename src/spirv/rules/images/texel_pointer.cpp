// Pointers to texels, for atomic instructions.
#include "spirv/check/access_check.h"
#include "spirv/check/topic.h"
#include "spirv/rules/images/image.h"
#include "spirv/rules/memory/pointers.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kUntypedVuid = "VUID-StandaloneSpirv-OpUntypedImageTexelPointerEXT-11416";

constexpr Rule kTexelPointerResultType{
    "spirv.texel-pointer.result-type",
    "A texel pointer must point to its image's Sampled Type, in the Image storage class", "SPIR-V 3.3.8"};
constexpr Rule kTexelPointerOperandType{
    "spirv.texel-pointer.operand-type",
    "A texel pointer requires a pointer to an image that is not an attachment, one integer for each axis, and a "
    "sample",
    "SPIR-V 3.3.8"};
constexpr Rule kSample{"spirv.texel-pointer.sample",
                       "The Sample of a texel pointer must be the constant 0 unless the image is multisampled",
                       "SPIR-V 3.3.8"};
constexpr Rule kTexelPointerFormat{
    "spirv.texel-pointer.format",
    "In Vulkan, an image that is used with atomics must have one 32-bit or 64-bit channel",
    "Vulkan, Validation Rules Within a Module",
    RuleTier::Reference,
    "VUID-StandaloneSpirv-OpImageTexelPointer-04658",
    [] { return std::vector<std::string>{std::string(kUntypedVuid)}; }};
constexpr Rule kUse{"spirv.texel-pointer.use",
                    "A texel pointer may be used by atomic instructions, but not by loads, stores or copies",
                    "SPIR-V 3.3.8", RuleTier::SpecOnly};

/// The number of 16-bit floats that an atomic may treat as one texel of `image`, or 0.
Word packed_halves(const Checker& checker, Image image) {
  if (!checker.has(Capability::AtomicFloat16VectorNV)) return 0;
  return image.format() == ImageFormat::Rg16f ? 2 : image.format() == ImageFormat::Rgba16f ? 4 : 0;
}

void check_pointee(Checker& checker, Inst inst, Image image) {
  const Type& pointee = inst.type().element();
  if (!pointee || pointee == image.sampled_type()) return;
  if (ieee_floats.of_width(16).vector(2, 4).matches(pointee) && pointee.count == packed_halves(checker, image)) return;
  checker
      .report(kTexelPointerResultType, inst.result_type(),
              "the result of {} points to {}, but the image's Sampled Type is {}", inst, pointee, image.sampled_type())
      .note(image[Image::kSampledType], "the image's type is declared here");
}

/// The operands of `inst` are counted from the pointer to the image.
void check_texel_pointer(Checker& checker, Inst inst, Image image, Citation format_rule) {
  check_pointee(checker, inst, image);
  if (!expect_shape(checker, kTexelPointerOperandType, inst[0], image,
                    {.dims = image.is_arrayed() ? DimSet{Dim::N1D, Dim::N2D, Dim::Cube} : ~kAttachmentDims},
                    describe(inst.op())))
    return;
  if (inst[1].type().count != image.texel_axes())
    checker
        .report(kTexelPointerOperandType, inst[1], "{} has {}, but a texel of this image is addressed by {}",
                inst[1].role(), Counted{inst[1].type().count, "component"}, image.texel_axes())
        .note(image, "the image's type is declared here");
  if (!image.is_multisampled() && inst[2].constant() != 0U)
    checker.report(kSample, inst[2], "{} must be the constant 0, as the image is not multisampled", inst[2].role());
  using enum ImageFormat;
  if (checker.vulkan() && !is_one_of(image.format(), R32f, R32i, R32ui, R64i, R64ui) &&
      packed_halves(checker, image) == 0)
    checker
        .report(format_rule, inst[0],
                "the image has the format {}, but atomics require R32f, R32i, R32ui, R64i or R64ui", image.format())
        .note(image[Image::kFormat], "the image's type is declared here");
  require_image_capability(checker, inst[0], image);
}

void check_typed(Checker& checker, Inst inst) {
  if (const Image image(inst[0].type().element()); image)
    check_texel_pointer(checker, inst, image, kTexelPointerFormat);
  else
    checker.report(kTexelPointerOperandType, inst[0], "{} is untyped, but must point to an image", inst[0].role())
        .help("use OpUntypedImageTexelPointerEXT");
}

void check_untyped(Checker& checker, Inst inst) {
  if (const Type& type = inst[0].as_type(); type.is(TypeKind::Image))
    check_texel_pointer(checker, inst.skipping(1), Image(type), {kTexelPointerFormat, kUntypedVuid});
  else
    checker.report(kTexelPointerOperandType, inst[0], "{} is {}, but must be an OpTypeImage", inst[0].role(), type);
}

void check_texel_access(Checker& checker, Inst inst, const PointerAccess& access) {
  if (access.is_atomic()) return;
  if (const Inst origin = origin_of(checker, access.pointer);
      is_one_of(origin.op(), Op::ImageTexelPointer, Op::UntypedImageTexelPointerEXT))
    checker.report(kUse, access.pointer, "{} cannot use a texel pointer, which only atomic instructions can use", inst)
        .note(origin, "{} is defined here", origin.result())
        .help("use OpAtomicLoad and OpAtomicStore, or OpImageRead and OpImageWrite");
}

bool has_texel_pointers(const Checker& checker) {
  return checker.module.uses_opcode(Op::ImageTexelPointer) ||
         checker.module.uses_opcode(Op::UntypedImageTexelPointerEXT);
}

constexpr TypePattern kTexelPointer = pointers.in({StorageClass::Image});

constexpr Signature kTexelPointerSignatures[] = {
    {{Op::ImageTexelPointer},
     kTexelPointer,
     {pointer_to(declared_by(Op::TypeImage)), int32.or_vector(), ints},
     check_typed},
    {{Op::UntypedImageTexelPointerEXT},
     kTexelPointer,
     {anything, declared_by(Op::TypeUntypedPointerKHR), int32.or_vector(), ints},
     check_untyped},
};

}  // namespace

extern constexpr Topic kTexelPointerTopic{
    .rules = {&kTexelPointerResultType, &kTexelPointerOperandType, &kSample, &kTexelPointerFormat, &kUse},
    .applies = has_texel_pointers,
    .signatures = kTexelPointerSignatures,
    .signature_rules = {&kTexelPointerResultType, &kTexelPointerOperandType},
    .accesses = on_access<check_texel_access, when::points_into(0, {StorageClass::Image})>,
};

}  // namespace irvet::spirv
