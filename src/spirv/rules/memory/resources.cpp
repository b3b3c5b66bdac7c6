// Resource variables: buffers, push constants, descriptors, tile attachments and Workgroup blocks.
#include "spirv/check/reach.h"
#include "spirv/check/runtime.h"
#include "spirv/check/topic.h"
#include "spirv/module/declarations.h"
#include "spirv/rules/decorations/decoration_target.h"
#include "spirv/rules/memory/origins.h"
#include "spirv/rules/memory/type_contents.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

using enum StorageClass;

constexpr std::string_view kStandalone = "Vulkan, Standalone SPIR-V Validation";
constexpr std::string_view kUniformBlockVuid = "VUID-StandaloneSpirv-Uniform-06676";
constexpr std::string_view kTileBindingVuid = "VUID-StandaloneSpirv-TileAttachmentQCOM-10695";
constexpr std::string_view kTileSampledVuid = "VUID-StandaloneSpirv-OpTypeImage-10694";

constexpr Rule kHandleType{
    "spirv.resource.handle-type",
    "A UniformConstant variable must be an image, sampler, acceleration structure or tensor, or an array of them",
    kStandalone, RuleTier::Reference, "VUID-StandaloneSpirv-UniformConstant-04655"};
constexpr Rule kBufferType{"spirv.resource.buffer-type",
                           "A Uniform or StorageBuffer variable must be a struct or an array of structs", kStandalone,
                           RuleTier::Reference, "VUID-StandaloneSpirv-Uniform-06807"};
constexpr Rule kPushType{"spirv.resource.push-constant-type", "A PushConstant variable must be a struct", kStandalone,
                         RuleTier::Reference, "VUID-StandaloneSpirv-PushConstant-06808"};
constexpr Rule kBlock{"spirv.resource.block",
                      "The struct of a buffer or push constant must be a Block, or in Uniform a BufferBlock",
                      kStandalone,
                      RuleTier::Reference,
                      "VUID-StandaloneSpirv-PushConstant-06675",
                      [] { return std::vector{std::string(kUniformBlockVuid)}; }};
constexpr Rule kNestedBlock{"spirv.resource.nested-block", "A Block or BufferBlock must not contain another",
                            "SPIR-V 2.16.2"};
constexpr Rule kBlockStride{"spirv.resource.block-array-stride",
                            "An array of Blocks or BufferBlocks must not have a stride", "SPIR-V 2.2.2"};
constexpr Rule kBinding{"spirv.resource.binding",
                        "A resource variable must have a DescriptorSet and a Binding",
                        kStandalone,
                        RuleTier::Reference,
                        "VUID-StandaloneSpirv-UniformConstant-06677",
                        [] { return std::vector{std::string(kTileBindingVuid)}; }};
constexpr Rule kStrayBinding{"spirv.resource.binding-storage",
                             "Only a resource variable may have a DescriptorSet or a Binding", kStandalone,
                             RuleTier::Reference, "VUID-StandaloneSpirv-DescriptorSet-06491"};
constexpr Rule kUsedPush{"spirv.resource.push-constants-used",
                         "An entry point must use at most one push constant variable", kStandalone, RuleTier::Reference,
                         "VUID-StandaloneSpirv-OpEntryPoint-06674"};
constexpr Rule kMixedBuffers{
    "spirv.resource.mixed-buffers",
    "A module's storage buffers must be either all in StorageBuffer, or all BufferBlocks in Uniform", "SPIR-V 2.16.1",
    RuleTier::SpecOnly};
constexpr Rule kTileImage{"spirv.resource.tile-image",
                          "A TileImageEXT variable must be a tile image or an array of them", kStandalone,
                          RuleTier::Reference, "VUID-StandaloneSpirv-None-08724"};
constexpr Rule kTileAttachment{"spirv.resource.tile-attachment",
                               "A tile attachment must be a 2D sampled or storage image",
                               kStandalone,
                               RuleTier::Reference,
                               "VUID-StandaloneSpirv-OpTypeImage-10693",
                               [] { return std::vector{std::string(kTileSampledVuid)}; }};
constexpr Rule kTileQuery{"spirv.resource.tile-query", "A tile attachment must not be queried", kStandalone,
                          RuleTier::Reference, "VUID-StandaloneSpirv-TileAttachmentQCOM-10697"};
constexpr Rule kWorkgroupBlock{
    "spirv.resource.workgroup-block",
    "Either all or none of an entry point's Workgroup variables must be Blocks, and multiple Blocks must be "
    "Aliased",
    "SPV_KHR_workgroup_memory_explicit_layout"};
constexpr Rule kUntypedWorkgroup{"spirv.resource.untyped-workgroup",
                                 "The data type of a shader's untyped Workgroup variable must be a Block",
                                 "SPV_KHR_untyped_pointers"};

constexpr Rule kAttachmentIndex{"spirv.resource.input-attachment-index",
                                "An array of subpass inputs must have an InputAttachmentIndex", kRuntimeSpec,
                                RuleTier::SpecOnly, "VUID-RuntimeSpirv-OpTypeImage-09644"};

Finding report_type(Checker& checker, Citation cited, const Variable& variable, std::string_view expected) {
  return checker.report(cited, variable.inst, "{} has the data type {}, but a variable in {} must be {}",
                        variable.name(), variable.type, variable.storage, expected);
}

void require_binding(Checker& checker, const Variable& variable, std::string_view vuid = kBinding.vuid) {
  const Decorations decorations = variable.decorations();
  const bool has_set = decorations.has(Decoration::DescriptorSet);
  const bool has_binding = decorations.has(Decoration::Binding);
  if (!(has_set && has_binding) && !is_heap(variable.inst))
    checker.report({kBinding, vuid}, variable.inst, "resource {} has no {}", variable.name(),
                   has_set       ? "Binding"
                   : has_binding ? "DescriptorSet"
                                 : "DescriptorSet and no Binding");
}

void require_block(Checker& checker, const Variable& variable) {
  const bool is_push = variable.storage == PushConstant;
  const bool is_uniform = variable.storage == Uniform;
  const Type& block = is_push ? variable.type : variable.type.without_array();
  if (!block.is(TypeKind::Struct)) {
    report_type(checker, is_push ? kPushType : kBufferType, variable,
                is_push ? "a struct" : "a struct or an array of structs");
  } else if (is_uniform ? !is_any_block(block) : !is_decorated(block, Decoration::Block)) {
    // The reference is content with a block anywhere inside the struct.
    const Type* inner = contents_of(checker, block).block;
    const bool has_inner_block = inner && (is_uniform || is_decorated(*inner, Decoration::Block));
    const Finding finding = checker.report({kBlock, has_inner_block ? RuleTier::SpecOnly : RuleTier::Reference,
                                            is_uniform ? kUniformBlockVuid : kBlock.vuid},
                                           variable.inst, "{} is in {}, but its {} is not a Block{}", variable.name(),
                                           variable.storage, block, is_uniform ? " or BufferBlock" : "");
    finding.note(block, "decorate this struct");
    if (is_any_block(block)) finding.help("BufferBlock is allowed only in Uniform");
  }
}

void require_handle(Checker& checker, const Variable& variable) {
  if (!is_one_of(variable.type.without_array().op(), Op::TypeImage, Op::TypeSampler, Op::TypeSampledImage,
                 Op::TypeAccelerationStructureKHR, Op::TypeTensorARM))
    report_type(checker, kHandleType, variable,
                "an image, sampler, acceleration structure or tensor, or an array of them")
        .help("other uniform data belongs in a Block");
  const Type& element = variable.type.element();
  if (variable.type.is(TypeKind::Array) && element.is(TypeKind::Image) &&
      element.declaration()[1].as<Dim>() == Dim::SubpassData &&
      !variable.decorations().has(Decoration::InputAttachmentIndex))
    checker.report(kAttachmentIndex, variable.inst, "{} is an array of subpass inputs, but has no InputAttachmentIndex",
                   variable.name());
}

void check_tile_variable(Checker& checker, const Variable& variable) {
  const Type& element = variable.type.without_array();
  const bool is_sampled_image = element.is(TypeKind::SampledImage);
  const Type& image = is_sampled_image ? element.element() : element;
  const auto dim = image.declaration()[1].as<Dim>();
  if (variable.storage == TileImageEXT) {
    if (!element.is(TypeKind::Image) || dim != Dim::TileImageDataEXT)
      report_type(checker, kTileImage, variable, "an image whose Dim is TileImageDataEXT, or an array of them");
    return;
  }
  if (image.is(TypeKind::Image) && dim != Dim::N2D)
    report_type(checker, {kTileAttachment, is_sampled_image ? RuleTier::SpecOnly : RuleTier::Reference}, variable,
                "a 2D image");
  else if (element.is(TypeKind::Image) && !is_one_of(image.declaration()[5].word(), 1U, 2U) && !checker.vulkan())
    report_type(checker, {kTileAttachment, kTileSampledVuid}, variable, "an image whose Sampled is 1 or 2");
  require_binding(checker, variable, kTileBindingVuid);
}

void check_resource_query(Checker& checker, Inst inst) {
  if (!checker.has(Capability::TileShadingQCOM)) return;
  const Inst variable = source_variable(checker, inst[0]);
  if (variable.type().storage != TileAttachmentQCOM) return;
  const bool is_direct = inst[0].op() == Op::Load && inst[0].def()[0].id() == variable.id();
  checker
      .report({kTileQuery, is_direct ? RuleTier::Reference : RuleTier::SpecOnly}, inst[0],
              "{} cannot take {}, a tile attachment", inst, inst[0])
      .note(variable, "it is loaded from here");
}

void check_resource_variable(Checker& checker, const Variable& variable) {
  if (variable.inst.type().storage != variable.storage || !variable.type) return;  // faulty, or a heap
  if (is_one_of(variable.storage, TileImageEXT, TileAttachmentQCOM)) check_tile_variable(checker, variable);
  if (!checker.vulkan()) return;
  if (variable.storage == UniformConstant) require_handle(checker, variable);
  if (is_one_of(variable.storage, Uniform, StorageBuffer, PushConstant)) require_block(checker, variable);
  if (is_one_of(variable.storage, Uniform, StorageBuffer, UniformConstant)) require_binding(checker, variable);
}

void check_nested_blocks(Checker& checker, Inst inst) {
  const Type& type = inst.result().as_type();
  if (!is_any_block(type)) return;
  for (const Operand member : inst.operands()) {
    if (!member.as_type().contains(TypeKind::Struct)) continue;
    if (const Type* inner = contents_of(checker, member.as_type()).block)
      checker
          .report(kNestedBlock, member, "{} is a block, but its {} contains another block, {}", type,
                  MemberName{type, member.at() - inst[0].at()}, *inner)
          .note(*inner, "the inner block is declared here");
  }
}

void check_block_stride(Checker& checker, Inst inst) {
  const Type& type = inst.result().as_type();
  if (is_block_array(type) &&
      (is_decorated(type, Decoration::ArrayStride) || is_decorated(type, Decoration::ArrayStrideIdEXT)))
    checker.report(kBlockStride, inst, "{} has a stride, but its elements are blocks, each in a buffer of its own",
                   type);
}

/// The first two variables that were offered.
struct FirstTwo {
  void offer(Inst variable) {
    if (!first) first = variable;
    if (!second && variable != first) second = variable;
  }
  Inst first;
  Inst second;
};

bool is_variable_in(Inst inst, StorageClass storage) {
  return is_variable(inst.op()) && inst[0].as<StorageClass>() == storage;
}

void check_push_constants(Checker& checker, const EntryPoint& entry) {
  FirstTwo listed;
  for (const Operand operand : entry.interface)
    if (is_variable_in(operand.def(), PushConstant)) listed.offer(operand.def());
  if (listed.second) return;  // an interface rule reports this
  FirstTwo used;
  for (const Use& use : globals_used_by(checker, entry))
    if (const Inst variable = checker.module.operand_at(use.at).def(); is_variable_in(variable, PushConstant))
      used.offer(variable);
  if (used.second)
    checker
        .report(kUsedPush, used.second, "{} uses two push constant variables, {} and {}", entry, used.first.result(),
                used.second.result())
        .note(used.first, "the other one is declared here")
        .note(entry, "the entry point is declared here")
        .help("merge them into one Block");
}

void check_workgroup_blocks(Checker& checker, const EntryPoint& entry) {
  FirstTwo blocks;
  Inst plain;
  Inst unaliased;
  for (const Operand operand : entry.interface) {
    if (!is_variable_in(operand.def(), Workgroup)) continue;
    const Variable variable(operand.def());
    const bool is_block = is_decorated(variable.type, Decoration::Block);
    if (!is_block && variable.is_untyped() && variable.type && checker.has(Capability::Shader))
      checker.report(kUntypedWorkgroup, variable.inst,
                     "untyped Workgroup variable {} has the data type {}, but must be a Block", variable.name(),
                     variable.type);
    if (is_block) blocks.offer(variable.inst);
    if (!is_block) plain = variable.inst;
    if (is_block && !variable.decorations().has(Decoration::Aliased)) unaliased = variable.inst;
  }
  if (!blocks.first) return;
  Finding finding;
  if (!checker.has(Capability::WorkgroupMemoryExplicitLayoutKHR))
    finding = checker
                  .report(kWorkgroupBlock, blocks.first,
                          "Workgroup variable {} is a Block, which requires a capability", blocks.first.result())
                  .help("declare the capability WorkgroupMemoryExplicitLayoutKHR");
  else if (checker.has(Capability::UntypedPointersKHR))
    return;
  else if (plain)
    finding = checker.report(kWorkgroupBlock, plain, "Workgroup variable {} is not a Block, but {} is", plain.result(),
                             blocks.first.result());
  else if (blocks.second && unaliased)
    finding = checker.report(kWorkgroupBlock, unaliased, "{} is one of several Workgroup blocks, so it must be Aliased",
                             unaliased.result());
  note_reach(finding, *entry.function, entry);
}

void check_resources(Checker& checker) {
  FirstTwo push_constants;
  Inst storage_buffer;
  Inst buffer_block;
  bool lays_out_workgroup = false;
  for (const Inst inst : checker.module.global_variables) {
    const Variable variable(inst);
    if (is_one_of(variable.storage, Input, Output, Private)) continue;
    check_resource_variable(checker, variable);
    if (variable.storage == PushConstant) push_constants.offer(inst);
    if (variable.storage == StorageBuffer) storage_buffer = inst;
    if (variable.storage == Uniform && is_decorated(variable.type.without_array(), Decoration::BufferBlock))
      buffer_block = inst;
    lays_out_workgroup |=
        variable.storage == Workgroup && (variable.is_untyped() || is_decorated(variable.type, Decoration::Block));
  }
  if (storage_buffer && buffer_block)
    checker
        .report(kMixedBuffers, buffer_block, "{} is a BufferBlock in Uniform, but the module also uses StorageBuffer",
                buffer_block.result())
        .note(storage_buffer, "a StorageBuffer variable is declared here")
        .help("make it a Block in StorageBuffer");
  const bool limits_push_constants =
      push_constants.second && checker.vulkan() && !checker.has(Capability::PushConstantBanksNV);
  for (const EntryPoint& entry : checker.module.entry_points) {
    if (limits_push_constants) check_push_constants(checker, entry);
    if (lays_out_workgroup) check_workgroup_blocks(checker, entry);
  }
}

constexpr InstructionCheck kResourceChecks[] = {
    {{Op::TypeStruct}, check_nested_blocks},
    {{Op::TypeArray, Op::TypeRuntimeArray}, check_block_stride},
    {{Op::ImageQueryFormat, Op::ImageQueryOrder, Op::ImageQuerySizeLod, Op::ImageQuerySize, Op::ImageQueryLod,
      Op::ImageQueryLevels, Op::ImageQuerySamples},
     check_resource_query},
};

}  // namespace

void check_binding(Checker& checker, const DecorationTarget& target, const Decorated& decoration) {
  constexpr StorageSet kResources{Uniform, StorageBuffer, UniformConstant, TileAttachmentQCOM};
  const Type& pointer = target.inst.type();
  if (kResources.contains(pointer.storage) || !checker.vulkan() || !pointer.is_pointer()) return;
  // The two decorations come as a pair, which is one mistake.
  const Decorated* binding = target.decorations().find(Decoration::Binding);
  const Decorated* set = target.decorations().find(Decoration::DescriptorSet);
  if (binding && binding != &decoration) return;
  const bool is_checked = !comes_from_group(target, decoration) || (set && !comes_from_group(target, *set));
  const Finding finding =
      report_decoration(checker, {kStrayBinding, is_checked ? RuleTier::Reference : RuleTier::SpecOnly}, target,
                        decoration, "{} has a {}, but is in {}", target, decoration.kind, pointer.storage)
          .help("resources are in {}", kResources);
  if (binding && set) finding.note(*set, "it has a DescriptorSet too");
}

extern constexpr Topic kResourceTopic{
    .rules = {&kHandleType, &kBufferType, &kPushType, &kBlock, &kBinding, &kNestedBlock, &kBlockStride, &kStrayBinding,
              &kUsedPush, &kAttachmentIndex, &kMixedBuffers, &kTileImage, &kTileAttachment, &kTileQuery,
              &kWorkgroupBlock, &kUntypedWorkgroup},
    .instructions = kResourceChecks,
    .whole_module = check_resources};

}  // namespace irvet::spirv
