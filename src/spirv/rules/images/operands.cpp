// Image operands: Bias, Lod, Grad, the offsets and the rest.
#include "spirv/check/topic.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/rules/images/access.h"
#include "spirv/rules/sync/scope.h"

namespace irvet::spirv {
namespace {

using namespace pattern;
using enum ImageOperands;

constexpr Rule kInstruction{"spirv.image-operand.instruction",
                            "An image operand must only be used with the instructions that accept it", "SPIR-V 3.2.13"};
constexpr Rule kImageOperandType{
    "spirv.image-operand.type",
    "An image operand must have the expected type, and the number of components that the image requires",
    "SPIR-V 3.2.13"};
constexpr Rule kImageOperandShape{"spirv.image-operand.shape",
                                  "An image operand must only be used on images with a suitable Dim and MS",
                                  "SPIR-V 3.2.13"};
constexpr Rule kConflict{"spirv.image-operand.conflict",
                         "An instruction must have at most one offset operand, and must not have both Lod and Grad",
                         "SPIR-V 3.2.13"};
constexpr Rule kMissing{
    "spirv.image-operand.missing",
    "A multisampled image requires Sample, and MakeTexelAvailable and MakeTexelVisible require NonPrivateTexel",
    "SPIR-V 3.2.13"};
constexpr Rule kExplicit{"spirv.image-operand.explicit-lod", "An explicit-lod instruction must have Lod or Grad",
                         "SPIR-V 3.3.10", RuleTier::SpecOnly};
constexpr Rule kExtend{"spirv.image-operand.extend",
                       "SignExtend requires an integer result, and ZeroExtend an unsigned integer result",
                       "SPIR-V 3.2.13"};
constexpr Rule kExtendTexel{
    "spirv.image-operand.extend-texel",
    "SignExtend and ZeroExtend must not be combined, and require an integer texel in writes and sparse reads too",
    "SPIR-V 3.2.13", RuleTier::SpecOnly};
constexpr Rule kOffsets{
    "spirv.image-operand.offsets",
    "Offsets must be an array of four 2-component integer vectors, used in a gather that is not on a cube",
    "SPIR-V 3.2.13", RuleTier::SpecOnly};
constexpr Rule kOffset =
    vulkan_rule("spirv.image-operand.offset",
                "Without the maintenance8 feature, a non-constant offset must only be used in a gather",
                "VUID-RuntimeSpirv-Offset-10213");
constexpr Rule kOffsetImage =
    vulkan_rule("spirv.image-operand.offset-image", "An offset must not be used with a storage image",
                "VUID-StandaloneSpirv-Offset-04865", RuleTier::SpecOnly);

constexpr Word kAnyAccess = ~Word{0};
constexpr ImageShape kMipmapped{.dims = kMipmappedDims, .ms{0}};
constexpr ImageShape kNoCube{.dims = ~DimSet{Dim::Cube}};
constexpr TypePattern kFourOffsets = array_of(int32.vector(2), 4);

/// An image operand that is followed by ids.
struct OperandRow {
  ImageOperands bit;
  std::string_view name;
  Word ids;
  Word accepted_by;  ///< AccessTrait bits
  std::string_view accepted_by_text;
  TypePattern type;
  bool per_axis;
  ImageShape shape;
  const Rule* rule = nullptr;  ///< if one rule covers all its errors
};

// In the order of their bits, which is that of their ids.
// clang-format off
constexpr OperandRow kOperandRows[] = {
    {Bias, "Bias", 1, kImplicitLod, "implicit-lod sampling", float32, false, kMipmapped},
    {Lod, "Lod", 1, kExplicitLod | kFetch, "explicit-lod sampling and fetches", float32, false, kMipmapped},
    {Grad, "Grad", 2, kExplicitLod, "explicit-lod sampling", float32.or_vector(), true, {.ms{0}}},
    {ConstOffset, "ConstOffset", 1, kAnyAccess, "", int32.or_vector().constant(), true, kNoCube},
    {Offset, "Offset", 1, kAnyAccess, "", int32.or_vector(), true, kNoCube},
    {ConstOffsets, "ConstOffsets", 1, kGather, "gathers", kFourOffsets.constant(), false, kNoCube},
    {Sample, "Sample", 1, kFetch | kRead | kWrite, "fetches, reads and writes", int32, false, {.ms{1}}},
    {MinLod, "MinLod", 1, kImplicitLod, "sampling with an implicit lod or with Grad", float32, false, kMipmapped},
    {MakeTexelAvailable, "MakeTexelAvailable", 1, kWrite, "writes", anything, false, {}},
    {MakeTexelVisible, "MakeTexelVisible", 1, kRead, "reads", anything, false, {}},
    {Offsets, "Offsets", 1, kGather, "gathers", kFourOffsets, false, kNoCube, &kOffsets},
};
// clang-format on

template <typename... Bit>
constexpr Word bits_of(Bit... bits) {
  return (static_cast<Word>(bits) | ...);
}

/// Uses that the table does not list, as they depend on a capability or another operand.
bool is_also_accepted(const Checker& checker, const Access& access, ImageOperands bit) {
  if (bit == MinLod) return has_flag(access.mask().word(), Grad);
  if (is_one_of(bit, Bias, Lod) && access.is(kGather))
    return !access.is(kDref | kGatherMode) && checker.has(Capability::ImageGatherBiasLodAMD);
  // cl_khr_mipmap_image allows it without a capability.
  const bool is_opencl3 = checker.opencl() && checker.target().api_version >= Version{3, 0};
  return bit == Lod && access.is(kRead | kWrite) &&
         (is_opencl3 || checker.has(Capability::ImageReadWriteLodAMD, Capability::ImageMipmap));
}

void check_value(Checker& checker, const Access& access, const OperandRow& row, Operand value) {
  const Rule& rule = row.rule ? *row.rule : kImageOperandType;
  TypePattern wanted = row.bit == Lod && !access.is(kThroughSampler) ? int32 : row.type;
  if (takes_halves(checker) && is_one_of(row.bit, Bias, Lod, Grad, MinLod)) wanted = wanted.of_width(16, 32);
  const Type& type = value.type();
  Finding finding;
  if (!wanted.matches(type))
    finding = checker.report(rule, value, "the {} operand is {}, but must be {}", row.name, type, wanted);
  else if (wanted.must_be_constant && !value.is_constant())
    finding =
        checker.report(rule, value, "the {} operand comes from {}, but must be a constant", row.name, value.def());
  else if (row.per_axis && type.count != access.image.axes())
    finding = checker.report(rule, value, "the {} operand has {}, but a {} image requires {}", row.name,
                             Counted{type.count, "component"}, access.image.dim(), access.image.axes());
  else
    return;
  finding.note(value.def(), "{} is defined here", value);
}

void check_operand(Checker& checker, const Access& access, const OperandRow& row, Word index) {
  const Inst inst = access.inst;
  if (!access.is(row.accepted_by) && !is_also_accepted(checker, access, row.bit) &&
      checker
          .report(row.rule ? *row.rule : kInstruction, inst[index],
                  "{} does not accept the {} operand, which is only for {}", inst, row.name, row.accepted_by_text)
          .is_error())
    return;
  if (!expect_shape(checker, row.rule ? *row.rule : kImageOperandShape, inst[index], access.image, row.shape, row.name))
    return;
  if (inst[index].kind() == OperandKind::IdScope) {
    check_memory_scope(checker, inst, inst[index]);
    return;
  }
  for (Word i = 0; i < row.ids; ++i) check_value(checker, access, row, inst[index + i]);
}

void check_extension(Checker& checker, const Access& access, Operand mask) {
  const bool extends_zero = has_flag(mask.word(), ZeroExtend);
  const TypePattern wanted = (extends_zero ? uints : ints).or_vector();
  if (!wanted.matches(access.texel))
    checker.report(access.is(kWrite | kSparse) ? kExtendTexel : kExtend, mask,
                   "{} requires a texel that is {}, but this one is {}", extends_zero ? ZeroExtend : SignExtend, wanted,
                   access.texel);
  else if (extends_zero && has_flag(mask.word(), SignExtend))
    checker.report(kExtendTexel, mask, "SignExtend and ZeroExtend are mutually exclusive");
}

void check_vulkan_offset(Checker& checker, const Access& access, Operand mask) {
  const SpirvOptions& options = checker.options();
  if (has_flag(mask.word(), Offset) && !access.is(kGather) && !options.allow_offset_texture_operand &&
      !options.before_hlsl_legalization &&
      checker.report(kOffset, mask, "in Vulkan, {} does not accept the Offset operand; only a gather does", access.inst)
          .help("use ConstOffset, or enable the maintenance8 feature and pass --allow-offset-texture-operand")
          .is_error())
    return;
  expect_shape(checker, kOffsetImage, mask, access.image, {.sampled{0, 1}}, "an offset");
}

/// Checks which bits are combined. Returns false after an error that makes further checks pointless.
bool check_operand_combination(Checker& checker, const Access& access, Operand mask) {
  const Word bits = mask.word();
  for (const Word exclusive : {bits_of(Lod, Grad), bits_of(ConstOffset, Offset, ConstOffsets, Offsets)})
    if (const Word found = bits & exclusive;
        (found & (found - 1)) != 0 &&
        checker
            .report(kConflict, mask, "the image operands {} are mutually exclusive", static_cast<ImageOperands>(found))
            .is_error())
      return false;
  if (const Word dependent = bits & bits_of(MakeTexelAvailable, MakeTexelVisible);
      dependent != 0 && !has_flag(bits, NonPrivateTexel))
    return !checker.report(kMissing, mask, "{} also requires NonPrivateTexel", static_cast<ImageOperands>(dependent))
                .is_error();
  if ((bits & bits_of(SignExtend, ZeroExtend)) != 0) check_extension(checker, access, mask);
  if ((bits & bits_of(ConstOffset, Offset, ConstOffsets)) != 0 && checker.vulkan())
    check_vulkan_offset(checker, access, mask);
  return true;
}

}  // namespace

void check_image_operands(Checker& checker, const Access& access) {
  const Operand mask = access.mask();
  const Word bits = mask.word();
  if (bits != 0) {
    if (!check_operand_combination(checker, access, mask)) return;
    Word index = access.mask_index() + 1;
    for (const OperandRow& row : kOperandRows) {
      if (!has_flag(bits, row.bit)) continue;
      check_operand(checker, access, row, index);
      index += row.ids;
    }
  }
  if (access.image.is_multisampled() && !has_flag(bits, Sample))
    checker.report(kMissing, access.inst, "{} on a multisampled image requires the Sample operand", access.inst)
        .note(access.image[Image::kMs], "the image's type is declared here");
  if (access.is(kExplicitLod) && (bits & bits_of(Lod, Grad)) == 0)
    checker.report(kExplicit, access.inst, "{} requires the Lod or Grad operand", access.inst);
}

extern constexpr Topic kImageOperandTopic{.rules = {&kInstruction, &kImageOperandType, &kImageOperandShape, &kConflict,
                                                    &kMissing, &kExplicit, &kExtend, &kExtendTexel, &kOffsets, &kOffset,
                                                    &kOffsetImage}};

}  // namespace irvet::spirv
