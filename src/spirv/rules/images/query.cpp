// Image queries.
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/rules/images/access.h"
#include "spirv/rules/values/derivative.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kQueryResultType{
    "spirv.image-query.result-type",
    "An image query must have the expected result type; a size has one component for each dimension and one for layers",
    "SPIR-V 3.3.10"};
constexpr Rule kQueryOperandType{"spirv.image-query.operand-type",
                                 "The operands of an image query must have the expected types", "SPIR-V 3.3.10"};
constexpr Rule kQueryShape{"spirv.image-query.shape",
                           "An image must have the Dim, MS and Sampled that the query requires", "SPIR-V 3.3.10"};
constexpr Rule kLodSamples{"spirv.image-query.multisampled-lod",
                           "OpImageQueryLod must not be used on a multisampled image", "SPIR-V 3.3.10",
                           RuleTier::SpecOnly};
constexpr Rule kSampled =
    vulkan_rule("spirv.image-query.sampled", "In Vulkan, level-of-detail queries must only be used on sampled images",
                "VUID-StandaloneSpirv-OpImageQuerySizeLod-04659");

/// Checks the image of a query. Returns false after an error.
bool check_image(Checker& checker, Inst inst, const ImageShape& shape) {
  const Op wanted = inst.op() == Op::ImageQueryLod ? Op::TypeSampledImage : Op::TypeImage;
  if (inst[0].type().op() != wanted) {
    // A misused OpSampledImage is reported by its own rule.
    if (inst[0].op() != Op::SampledImage) expect(checker, kQueryOperandType, inst, inst[0], declared_by(wanted));
    return false;
  }
  const Image image(inst[0].type());
  if (!image || !expect_shape(checker, kQueryShape, inst, inst[0], shape)) return false;
  require_image_capability(checker, inst[0], image);
  return true;
}

bool check_mipmapped(Checker& checker, Inst inst, Literals ms = {}) {
  return check_image(checker, inst, {.dims = kMipmappedDims, .ms = ms}) &&
         (!checker.vulkan() || expect_shape(checker, kSampled, inst, inst[0], {.sampled{0, 1}}));
}

void check_size_components(Checker& checker, Inst inst) {
  const Image image(inst[0].type());
  const Word needed = (image.dim() == Dim::Cube ? 2 : image.axes()) + image.is_arrayed();
  if (inst.type().count != needed)
    checker
        .report(kQueryResultType, inst.result_type(), "the result of {} has {}, but the size of a {}{} image has {}",
                inst, Counted{inst.type().count, "component"}, image.dim(), image.is_arrayed() ? " array" : "", needed)
        .note(image, "the image's type is declared here");
}

void check_size_lod(Checker& checker, Inst inst) {
  if (check_mipmapped(checker, inst, {0})) check_size_components(checker, inst);
}

void check_size(Checker& checker, Inst inst) {
  if (!check_image(checker, inst, {.dims = ~kAttachmentDims})) return;
  const Image image(inst[0].type());
  if (kMipmappedDims.contains(image.dim()) && !image.is_multisampled() && image[Image::kSampled].word() == 1)
    checker
        .report(kQueryShape, inst[0],
                "this sampled {} image has a size for each level of detail, but {} does not specify a level",
                image.dim(), inst)
        .note(image, "the image's type is declared here")
        .help("use OpImageQuerySizeLod");
  check_size_components(checker, inst);
}

void check_lod(Checker& checker, Inst inst) {
  require_derivatives(checker, inst);
  if (!check_mipmapped(checker, inst)) return;
  expect_shape(checker, kLodSamples, inst, inst[0], {.ms{0}});
  const TypePattern kind = floats.or_vector();
  if (!expect(checker, kQueryOperandType, inst, inst[1],
              takes_halves(checker) ? kind.of_width(16, 32) : kind.of_width(32)))
    return;
  if (const Image image(inst[0].type()); inst[1].type().count < image.axes())
    checker.report(kQueryOperandType, inst[1], "{} has {}, but a {} image requires {}", inst[1].role(),
                   Counted{inst[1].type().count, "component"}, image.dim(), image.axes());
}

void check_levels(Checker& checker, Inst inst) { check_mipmapped(checker, inst); }

void check_samples(Checker& checker, Inst inst) { check_image(checker, inst, {.dims{Dim::N2D}, .ms{1}}); }

void check_format(Checker& checker, Inst inst) { check_image(checker, inst, {.dims = ~DimSet{Dim::TileImageDataEXT}}); }

constexpr Signature kQuerySignatures[] = {
    {{Op::ImageQuerySizeLod}, ints.or_vector(), {anything, int32}, check_size_lod},
    {{Op::ImageQuerySize}, ints.or_vector(), {}, check_size},
    {{Op::ImageQueryLod}, floats.vector(2), {}, check_lod},
    {{Op::ImageQueryLevels}, ints, {}, check_levels},
    {{Op::ImageQuerySamples}, ints, {}, check_samples},
    {{Op::ImageQueryFormat, Op::ImageQueryOrder}, ints, {}, check_format},
};

}  // namespace

extern constexpr Topic kImageQueryTopic{
    .rules = {&kQueryResultType, &kQueryOperandType, &kQueryShape, &kLodSamples, &kSampled},
    .signatures = kQuerySignatures,
    .signature_rules = {&kQueryResultType, &kQueryOperandType},
};

}  // namespace irvet::spirv
