// Texel offsets, and operations on tile attachments.
#include <bit>

#include "vulkan/needs/collector.h"

namespace irvet::vulkan {
namespace {

constexpr std::string_view kLowestOffset = "a minimum texel offset of {}",
                           kHighestOffset = "a maximum texel offset of {}";

// clang-format off
constexpr NeedKind kGatherOffsets[] = {{"VUID-RuntimeSpirv-OpImage-06376", kLowestOffset, {Fact::minTexelGatherOffset}},
                                       {"VUID-RuntimeSpirv-OpImage-06377", kHighestOffset, {Fact::maxTexelGatherOffset}}};
constexpr NeedKind kSampleOffsets[] = {{"VUID-RuntimeSpirv-OpImageSample-06435", kLowestOffset, {Fact::minTexelOffset}},
                                       {"VUID-RuntimeSpirv-OpImageSample-06436", kHighestOffset, {Fact::maxTexelOffset}}};
constexpr NeedKind kDynamicOffset{"VUID-RuntimeSpirv-Offset-10213", "{} with the Offset operand", {Fact::maintenance8}};
constexpr NeedKind kTileAtomics{"VUID-RuntimeSpirv-OpImage-10706", "{} on a tile attachment", {Fact::tileShadingAtomicOps}};
constexpr NeedKind kTileProcessing{"VUID-RuntimeSpirv-tileShadingImageProcessing-10712", "{} on a tile attachment", {Fact::tileShadingImageProcessing}};
// clang-format on

constexpr Rule kOffsetRule = device_rule<kGatherOffsets, kSampleOffsets, kDynamicOffset>(
    "spirv.device.texel-offset", "A texel offset must be of a kind and in a range that the device supports");
constexpr Rule kTileRule = device_rule<kTileAtomics, kTileProcessing>(
    "spirv.device.tile-attachment", "The device must support each operation on a tile attachment");

/// `offset` is a scalar or a vector. Its components are signed, whatever their type says.
void add_offset(NeedCollector& needs, const NeedKind (&range)[2], Inst inst, Operand offset) {
  const Type& type = offset.type();
  if (!type.scalar().is(TypeKind::Int) || type.width == 0 || type.width > 64) return;
  for (Word i = 0; i < std::min<std::uint64_t>(type.count, 3); ++i) {
    const std::uint64_t bits = (type.is_scalar() ? offset.default_value() : offset.constant_at(i)).value_or(0);
    const std::int64_t value = static_cast<std::int64_t>(bits << (64 - type.width)) >> (64 - type.width);
    const NeedKind& kind = range[value < 0 ? 0 : 1];
    if (value != 0) needs.add({&kOffsetRule, &kind, kind.any_of, inst, offset.def(), value});
  }
}

void add_offsets(NeedCollector& needs, Inst inst) {
  Word index = 2;
  while (inst[index].exists() && inst[index].kind() != OperandKind::ImageOperands) ++index;
  const Word mask = inst[index].word();
  const auto parameter = [&](ImageOperands flag) {
    const Word earlier = mask & (static_cast<Word>(flag) - 1);
    return inst[index + 1 + std::popcount(earlier) + (has_flag(earlier, ImageOperands::Grad) ? 1 : 0)];
  };
  const bool is_gather = is_one_of(inst.op(), Op::ImageGather, Op::ImageDrefGather, Op::ImageSparseGather,
                                   Op::ImageSparseDrefGather, Op::ImageGatherQCOM);
  const bool has_range = !is_one_of(inst.op(), Op::ImageRead, Op::ImageSparseRead, Op::ImageWrite);
  if (has_flag(mask, ImageOperands::ConstOffset) && has_range)
    add_offset(needs, is_gather ? kGatherOffsets : kSampleOffsets, inst, parameter(ImageOperands::ConstOffset));
  if (has_flag(mask, ImageOperands::Offset))
    is_gather ? add_offset(needs, kGatherOffsets, inst, parameter(ImageOperands::Offset))
              : needs.add(kOffsetRule, kDynamicOffset, inst);
  if (!has_flag(mask, ImageOperands::ConstOffsets)) return;
  const Inst offsets = parameter(ImageOperands::ConstOffsets).def();
  for (Word i = 0; i < 4 && offsets.op() != Op::SpecConstantOp; ++i)
    add_offset(needs, kGatherOffsets, inst, offsets[i]);
}

bool is_tile_attachment(Operand image) {
  if (image.op() == Op::SampledImage) image = image.def()[0];
  if (image.op() == Op::Load) image = image.def()[0];
  return image.type().is_pointer() && image.type().storage == StorageClass::TileAttachmentQCOM;
}

template <const NeedKind& kKind>
void add_tile_operation(NeedCollector& needs, Inst inst) {
  for (const Operand operand : inst.operands())
    if (is_id_use(operand.kind()) && is_tile_attachment(operand)) needs.add(kTileRule, kKind, inst);
}

bool has_offsets(const Module& module) {
  return module.uses_enumerant(ImageOperands::ConstOffset) || module.uses_enumerant(ImageOperands::Offset) ||
         module.uses_enumerant(ImageOperands::ConstOffsets);
}

constexpr InstructionNeeds kImageInstructions[] = {
    {{},
     add_offsets,
     [](const InstructionInfo& info) { return info.instruction_class == InstructionClass::Image; },
     has_offsets},
    {{Op::ImageTexelPointer, Op::UntypedImageTexelPointerEXT}, add_tile_operation<kTileAtomics>},
    {{Op::ImageSampleWeightedQCOM, Op::ImageBoxFilterQCOM, Op::ImageBlockMatchSSDQCOM, Op::ImageBlockMatchSADQCOM,
      Op::ImageBlockMatchWindowSSDQCOM, Op::ImageBlockMatchWindowSADQCOM, Op::ImageBlockMatchGatherSSDQCOM,
      Op::ImageBlockMatchGatherSADQCOM},
     add_tile_operation<kTileProcessing>},
};

}  // namespace

extern constexpr RuleList kImageRules{&kOffsetRule, &kTileRule};
extern constexpr NeedTopic kImageNeeds{.instructions = kImageInstructions};

}  // namespace irvet::vulkan
