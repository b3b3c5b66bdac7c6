// Vulkan's requirements on image formats.
#include "spirv/rules/images/format.h"

#include "spirv/check/runtime.h"
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"

namespace irvet::spirv {
namespace {

constexpr Rule kFormat =
    vulkan_rule("spirv.image-type.format",
                "An image's format must match its Sampled Type in kind and width, and each access in signedness",
                "VUID-StandaloneSpirv-Image-04965");

constexpr Rule kWrittenComponents{
    "spirv.image.write-components",
    "In Vulkan, a written texel must have at least as many components as the image's format", kRuntimeSpec,
    RuleTier::SpecOnly, "VUID-RuntimeSpirv-OpImageWrite-07112"};

Word component_count(ImageFormat format) {
  using enum ImageFormat;
  if (is_one_of(format, Unknown, R32f, R16f, R16, R8, R16Snorm, R8Snorm, R32i, R16i, R8i, R32ui, R16ui, R8ui, R64ui,
                R64i))
    return 1;
  if (is_one_of(format, Rg32f, Rg16f, Rg16, Rg8, Rg16Snorm, Rg8Snorm, Rg32i, Rg16i, Rg8i, Rg32ui, Rg16ui, Rg8ui))
    return 2;
  return format == R11fG11fB10f ? 3 : 4;
}

bool is_signed(ImageFormat format) {
  return (format >= ImageFormat::Rgba32i && format <= ImageFormat::R8i) || format == ImageFormat::R64i;
}

bool is_integer(ImageFormat format) { return format >= ImageFormat::Rgba32i; }

}  // namespace

void check_format_of_type(Checker& checker, Image image) {
  const ImageFormat format = image.format();
  const Word width = is_one_of(format, ImageFormat::R64i, ImageFormat::R64ui) ? 64 : 32;
  const Type& type = image.sampled_type();
  if (format != ImageFormat::Unknown && !(is_integer(format) ? type.is_int(width) : type.is_float(width)))
    checker.report(kFormat, image[Image::kFormat], "the format {} is read as {}-bit {}, but the Sampled Type is {}",
                   format, width, is_integer(format) ? "integers" : "floats", type);
}

bool check_format_of_access(Checker& checker, Operand operand, Image image, Word image_operands) {
  const ImageFormat format = image.format();
  if (!is_integer(format) || !image.sampled_type().is(TypeKind::Int)) return true;
  const bool extends_sign = has_flag(image_operands, ImageOperands::SignExtend);
  const bool extends_zero = has_flag(image_operands, ImageOperands::ZeroExtend);
  const bool is_signed_access = extends_sign || (!extends_zero && image.sampled_type().is_signed());
  if (is_signed_access == is_signed(format)) return true;
  return !checker
              .report(kFormat, operand, "the format {} is {}signed, but {} makes this access {}signed", format,
                      is_signed_access ? "un" : "",
                      extends_sign   ? "SignExtend"
                      : extends_zero ? "ZeroExtend"
                                     : "the Sampled Type",
                      is_signed_access ? "" : "un")
              .note(image[Image::kFormat], "the image's type is declared here")
              .is_error();
}

void check_written_components(Checker& checker, Operand texel, Image image) {
  const std::uint64_t count = texel.type().count;
  if (const Word required = component_count(image.format()); count != 0 && count < required)
    checker
        .report(kWrittenComponents, texel, "{} has {}, but the format {} has {}", texel.role(),
                Counted{count, "component"}, image.format(), required)
        .note(image[Image::kFormat], "the image's type is declared here");
}

extern constexpr Topic kImageFormatTopic{.rules = {&kFormat, &kWrittenComponents}};

}  // namespace irvet::spirv
