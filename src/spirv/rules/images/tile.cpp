// Reading the attachments of the current tile.
#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/rules/images/image.h"

namespace irvet::spirv {
namespace {

using namespace pattern;

constexpr Rule kTileResultType{
    "spirv.tile-image.result-type",
    "An attachment read must return numbers for colour, a 32-bit float for depth, and a 32-bit integer for stencil",
    "SPV_EXT_shader_tile_image"};
constexpr Rule kTileOperandType{
    "spirv.tile-image.operand-type",
    "An attachment read requires an image with Dim TileImageDataEXT, and a 32-bit sample index",
    "SPV_EXT_shader_tile_image"};
constexpr Rule kStage{"spirv.tile-image.stage", "Attachments must only be read in fragment shaders",
                      "SPV_EXT_shader_tile_image"};
constexpr Rule kShadingStage =
    vulkan_rule("spirv.tile-image.shading-stage",
                "A module with the capability TileShadingQCOM must only have compute and fragment entry points",
                "VUID-StandaloneSpirv-TileShadingQCOM-10686");

void check_stage(Checker& checker, Inst inst) { limit_stages(checker, kStage, inst, {ExecutionModel::Fragment}); }

void check_colour(Checker& checker, Inst inst) {
  check_stage(checker, inst);
  if (expect_shape(checker, kTileOperandType, inst, inst[0], {.dims{Dim::TileImageDataEXT}}))
    expect_sampled_type(checker, inst.result_type(), inst.type(), Image(inst[0].type()));
}

void check_tile_shading(Checker& checker, const EntryPoint& entry) {
  if (checker.vulkan() && checker.has(Capability::TileShadingQCOM) &&
      !is_one_of(entry.stage, ExecutionModel::GLCompute, ExecutionModel::Fragment))
    checker.report(kShadingStage, entry, "the module declares TileShadingQCOM, which is not allowed with the {}", entry)
        .help("only compute and fragment shaders support tile shading");
}

constexpr Signature kTileSignatures[] = {
    {{Op::ColorAttachmentReadEXT}, numbers.or_vector(), {declared_by(Op::TypeImage), int32}, check_colour},
    {{Op::DepthAttachmentReadEXT}, float32, {int32}, check_stage},
    {{Op::StencilAttachmentReadEXT}, int32, {int32}, check_stage},
};

}  // namespace

extern constexpr Topic kTileImageTopic{
    .rules = {&kTileResultType, &kTileOperandType, &kStage, &kShadingStage},
    .signatures = kTileSignatures,
    .signature_rules = {&kTileResultType, &kTileOperandType},
    .entry_point = check_tile_shading,
};

}  // namespace irvet::spirv
