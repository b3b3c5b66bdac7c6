// OpTypeImage.
#include "spirv/rules/images/image.h"

#include <string>
#include <vector>

#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/rules/images/format.h"

namespace irvet::spirv {
namespace {

constexpr Rule kSampledType{"spirv.image-type.sampled-type",
                            "The Sampled Type of an image must be a numeric scalar or void", "SPIR-V 3.3.6"};
constexpr Rule kLiteral{"spirv.image-type.literal",
                        "Depth and Sampled of an image type must be 0, 1 or 2, and Arrayed and MS must be 0 or 1",
                        "SPIR-V 3.3.6"};
constexpr Rule kAttachment{"spirv.image-type.attachment",
                           "A subpass input or tile image must have Sampled 2 and an Unknown format, and a tile image "
                           "must have Depth 0 and Arrayed 0",
                           "SPIR-V 3.3.6; SPV_EXT_shader_tile_image"};
constexpr Rule kMultisample{"spirv.image-type.storage-multisample",
                            "A multisampled storage image requires the capability StorageImageMultisample",
                            "SPIR-V 3.2.30"};
constexpr Rule kImageCapability{"spirv.image-type.capability",
                                "An image type requires the capability for its shape, such as SampledCubeArray",
                                "SPIR-V 3.2.30", RuleTier::Tolerated};
constexpr Rule kVulkanSampledType =
    vulkan_rule("spirv.image-type.vulkan-sampled-type",
                "In Vulkan, the Sampled Type must be a 32-bit float, or a 32-bit or 64-bit integer",
                "VUID-StandaloneSpirv-OpTypeImage-04656");
constexpr Rule kVulkanSampled =
    vulkan_rule("spirv.image-type.vulkan-sampled",
                "In Vulkan, an image type must have Sampled 1 (sampled image) or 2 (storage image)",
                "VUID-StandaloneSpirv-OpTypeImage-04657");
constexpr Rule kRect = vulkan_rule("spirv.image-type.rect", "In Vulkan, an image must not have the Dim Rect",
                                   "VUID-StandaloneSpirv-OpTypeImage-09638");
constexpr Rule kSubpass =
    vulkan_rule("spirv.image-type.subpass", "In Vulkan, a subpass input must have Arrayed 0 and Sampled 2",
                "VUID-StandaloneSpirv-OpTypeImage-06214");
constexpr Rule kTexelType{"spirv.image.texel-type", "The components of a texel must have the Sampled Type of the image",
                          "SPIR-V 3.3.10"};

struct LiteralOperand {
  Image::Index index;
  std::string_view name;
  Word max;
  Literals ImageShape::* wanted;
};

constexpr LiteralOperand kLiterals[] = {
    {Image::kDepth, "Depth", 2, &ImageShape::depth},
    {Image::kArrayed, "Arrayed", 1, &ImageShape::arrayed},
    {Image::kMs, "MS", 1, &ImageShape::ms},
    {Image::kSampled, "Sampled", 2, &ImageShape::sampled},
};

std::string values_of(Literals literals, Word max) {
  std::vector<Word> values;
  for (Word value = 0; value <= max; ++value)
    if (literals.admit(value)) values.push_back(value);
  return join_list(values, "or");
}

IRVET_COLD bool report_shape(Checker& checker, Citation cited, Operand place, Operand found, std::string_view name,
                             const std::string& wanted, std::string_view user) {
  const bool is_declaration = place.kind() == OperandKind::IdResult;
  const Finding finding =
      checker.report(cited, is_declaration ? found : place, "{} requires an image with {} {}, but this one has {} {}",
                     user, name, wanted, name, found);
  if (!is_declaration) finding.note(found, "the image's type is declared here");
  return !finding.is_error();
}

void require(Checker& checker, const Rule& rule, Place place, Capability capability, std::string_view what) {
  if (!checker.has(capability))
    checker.report(rule, place, "{} requires the capability {}", what, capability)
        .help("add OpCapability {}", capability);
}

bool check_sampled_type(Checker& checker, Image image) {
  const Type& type = image.sampled_type();
  const auto report = [&](const Rule& rule, std::string_view expected) {
    return !checker
                .report(rule, image[Image::kSampledType], "the Sampled Type of this image is {}, but must be {}", type,
                        expected)
                .is_error();
  };
  if (checker.vulkan() && !type.is_float(32) && !type.is_int(32) && !type.is_int(64) &&
      !report(kVulkanSampledType, "a 32-bit float, or a 32-bit or 64-bit integer"))
    return false;
  if (type.is(TypeKind::Void))
    return image.dim() != Dim::TileImageDataEXT || report(kAttachment, "numeric in a tile image");
  return pattern::numbers.matches(type) || report(kSampledType, "a numeric scalar or void");
}

void check_attachment(Checker& checker, Inst inst, Image image) {
  const bool is_tile = image.dim() == Dim::TileImageDataEXT;
  const std::string_view user = is_tile ? "the Dim TileImageDataEXT" : "the Dim SubpassData";
  if (!is_tile && checker.vulkan() &&
      !expect_shape(checker, kSubpass, inst.result(), image, {.arrayed{0}, .sampled{2}}, user))
    return;
  expect_shape(checker, kAttachment, inst.result(), image,
               is_tile ? ImageShape{.depth{0}, .arrayed{0}, .sampled{2}} : ImageShape{.sampled{2}}, user);
  if (image.format() != ImageFormat::Unknown)
    checker.report(kAttachment, image[Image::kFormat], "{} requires the format Unknown, but this image has {}", user,
                   image.format());
}

void check_image_type(Checker& checker, Inst inst) {
  const Image image(inst.result().as_type());
  if (!image) return;
  if (check_sampled_type(checker, image) && checker.vulkan()) check_format_of_type(checker, image);
  for (const LiteralOperand& literal : kLiterals)
    if (image[literal.index].word() > literal.max &&
        checker
            .report(kLiteral, image[literal.index], "{} is {}, but must be {}", literal.name, image[literal.index],
                    values_of({}, literal.max))
            .is_error())
      return;

  if (kAttachmentDims.contains(image.dim())) {
    check_attachment(checker, inst, image);
    return;
  }
  if (checker.vulkan()) {
    expect_shape(checker, kVulkanSampled, inst.result(), image, {.sampled{1, 2}}, "Vulkan");
    if (image.dim() == Dim::Rect)
      checker.report(kRect, image[Image::kDim], "Vulkan does not support Rect images")
          .help("use a 2D image, and a sampler with unnormalised coordinates");
  }
  if (image.is_storage() && image.is_multisampled())
    require(checker, kMultisample, image[Image::kMs], Capability::StorageImageMultisample,
            "a multisampled storage image");
  if (!image.is_storage() && image.dim() == Dim::Cube && image.is_arrayed())
    require(checker, kImageCapability, image[Image::kArrayed], Capability::SampledCubeArray, "an array of cube maps");
}

constexpr InstructionCheck kImageChecks[] = {{{Op::TypeImage}, check_image_type}};

}  // namespace

bool expect_shape(Checker& checker, Citation cited, Operand place, Image image, const ImageShape& shape,
                  std::string_view user) {
  if (!image) return true;
  if (!shape.dims.contains(image.dim()))
    return report_shape(checker, cited, place, image[Image::kDim], "Dim", describe(shape.dims), user);
  for (const LiteralOperand& literal : kLiterals)
    if (const Literals wanted = shape.*literal.wanted; !wanted.admit(image[literal.index].word()))
      return report_shape(checker, cited, place, image[literal.index], literal.name, values_of(wanted, literal.max),
                          user);
  return true;
}

bool expect_sampled_type(Checker& checker, Operand operand, const Type& texel, Image image) {
  const Type& sampled = image.sampled_type();
  return texel.scalar() == sampled || !sampled.is_scalar() ||
         !checker
              .report(kTexelType, operand, "the texel of {} is {}, but the image's Sampled Type is {}", operand.inst(),
                      texel, sampled)
              .note(image[Image::kSampledType], "the image's type is declared here")
              .is_error();
}

void require_storage_capability(Checker& checker, const Rule& rule, Operand operand, Image image) {
  if (!image.is_storage()) return;
  if (image.dim() == Dim::N1D) require(checker, rule, operand, Capability::Image1D, "a 1D storage image");
  if (image.dim() == Dim::Rect) require(checker, rule, operand, Capability::ImageRect, "a Rect storage image");
  if (image.dim() == Dim::Buffer) require(checker, rule, operand, Capability::ImageBuffer, "a storage texel buffer");
  if (image.is_arrayed() && image.dim() == Dim::Cube)
    require(checker, rule, operand, Capability::ImageCubeArray, "a storage array of cube maps");
  if (image.is_arrayed() && image.is_multisampled())
    require(checker, rule, operand, Capability::ImageMSArray, "a multisampled storage array");
}

void require_image_capability(Checker& checker, Operand operand, Image image) {
  require_storage_capability(checker, kImageCapability, operand, image);
}

extern constexpr Topic kImageTypeTopic{
    .rules = {&kSampledType, &kLiteral, &kAttachment, &kMultisample, &kImageCapability, &kVulkanSampledType,
              &kVulkanSampled, &kRect, &kSubpass, &kTexelType},
    .instructions = kImageChecks};

}  // namespace irvet::spirv
