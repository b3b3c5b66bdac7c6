// Images in the OpenCL environment.
#include "spirv/check/topic.h"
#include "spirv/rules/images/image.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr std::string_view kImageSpec = "OpenCL SPIR-V Environment, Validation Rules";

constexpr Rule kType{"spirv.opencl.image-type",
                     "In OpenCL, an image type must have a void Sampled Type, MS 0, Sampled 0 and an access qualifier, "
                     "and only 1D and 2D images may be arrayed",
                     kImageSpec};
constexpr Rule kDepth{"spirv.opencl.image-depth", "In OpenCL, a depth image must be 2D",
                      "OpenCL SPIR-V Environment, Supported Types", RuleTier::SpecOnly};
constexpr Rule kImageOperands{
    "spirv.opencl.image-operands",
    "In OpenCL, ConstOffset must not be used, and before 3.0 a write must not have image operands except for mipmaps",
    kImageSpec};
constexpr Rule kRead{"spirv.opencl.image-read",
                     "In OpenCL, an image read must return four components, or one float for a depth image",
                     "OpenCL SPIR-V Environment, Data Format for Reading and Writing Images"};
constexpr Rule kTexel{"spirv.opencl.image-texel",
                      "In OpenCL, a written texel must have four components, or be one float for a depth image",
                      "OpenCL SPIR-V Environment, Data Format for Reading and Writing Images", RuleTier::SpecOnly};
constexpr Rule kImageAccess{"spirv.opencl.image-access",
                            "A WriteOnly image must not be read, and a ReadOnly image must not be written",
                            "SPIR-V 3.2.17", RuleTier::SpecOnly};

/// The reference has no such target. It admits what the Khronos extensions of OpenCL allow.
bool is_opencl3(const Checker& checker) { return checker.target().api_version >= Version{3, 0}; }

void check_type(Checker& checker, Inst inst) {
  const Image image(inst.result().as_type());
  if (!image) return;
  if (!image.sampled_type().is(TypeKind::Void))
    checker.report(kType, image[Image::kSampledType],
                   "the Sampled Type of this image is {}, but in OpenCL must be void", image.sampled_type());
  const bool may_multisample = is_opencl3(checker) && image.dim() == Dim::N2D;  // cl_khr_gl_msaa_sharing
  expect_shape(checker, kType, inst.result(), image, {.ms = may_multisample ? Literals{} : Literals{0}, .sampled{0}},
               "OpenCL");
  if (image.is_arrayed())
    expect_shape(checker, kType, inst.result(), image, {.dims{Dim::N1D, Dim::N2D}}, "in OpenCL, Arrayed");
  if (image[Image::kDepth].word() == 1)
    expect_shape(checker, kDepth, inst.result(), image, {.dims{Dim::N2D}}, "in OpenCL, Depth");
  if (!image[Image::kAccess].exists())
    checker.report(kType, inst, "in OpenCL, an image type requires an access qualifier")
        .help("add ReadOnly, WriteOnly or ReadWrite");
}

void forbid_access(Checker& checker, Inst inst, Image image, AccessQualifier forbidden) {
  if (const Operand access = image[Image::kAccess]; access.exists() && access.as<AccessQualifier>() == forbidden)
    checker.report(kImageAccess, inst[0], "{} cannot use a {} image", inst, forbidden)
        .note(access, "its type is declared here");
}

TypePattern texel_of(Image image) { return image[Image::kDepth].word() != 0 ? floats : numbers.vector(4); }

void check_read(Checker& checker, Inst inst) {
  const Image image(inst[0].type());
  if (!image) return;
  if (has_flag(inst[2].word(), ImageOperands::ConstOffset))
    checker.report(kImageOperands, inst[2], "OpenCL does not support ConstOffset")
        .help("add the offset to the coordinate");
  if (inst.op() == Op::ImageRead) expect(checker, kRead, inst, inst.result_type(), texel_of(image));
  forbid_access(checker, inst, image, AccessQualifier::WriteOnly);
}

void check_write(Checker& checker, Inst inst) {
  const Image image(inst[0].type());
  if (!image) return;
  const bool names_level = inst[3].as<ImageOperands>() == ImageOperands::Lod && checker.has(Capability::ImageMipmap);
  const bool extends = is_one_of(inst[3].as<ImageOperands>(), ImageOperands::SignExtend, ImageOperands::ZeroExtend);
  if (is_opencl3(checker) ? has_flag(inst[3].word(), ImageOperands::ConstOffset)
                          : inst[3].exists() && !names_level && !extends)
    checker.report(kImageOperands, inst[3], "in OpenCL, {} does not accept the image operand {}", inst, inst[3]);
  if (image[Image::kDepth].word() != 2) expect(checker, kTexel, inst, inst[2], texel_of(image));  // 2 means unknown
  forbid_access(checker, inst, image, AccessQualifier::ReadOnly);
}

constexpr InstructionCheck kImageChecks[] = {
    {{Op::TypeImage}, check_type},
    {{Op::ImageRead, Op::ImageSampleExplicitLod}, check_read},
    {{Op::ImageWrite}, check_write},
};

}  // namespace

extern constexpr Topic kOpenClImageTopic{
    .rules = {&kType, &kDepth, &kImageOperands, &kRead, &kTexel, &kImageAccess},
    .applies = [](const Checker& checker) { return checker.opencl(); },
    .instructions = kImageChecks,
};

}  // namespace irvet::spirv
