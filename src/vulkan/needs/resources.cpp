// Global variables: narrow types in each storage class, writable resources, and other uses that need a feature.
#include "vulkan/needs/resources.h"

#include <algorithm>

#include "spirv/check/reach.h"
#include "spirv/rules/interface/io.h"
#include "spirv/rules/layout/bytes.h"
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::vulkan {
namespace {

struct NarrowRow {
  StorageSet storage;
  bool only_in_block;
  Word width;
  NeedKind need;  ///< with shaderUntypedPointers, only the accesses count
};

struct DescriptorOffsetRow {
  Op type;
  NeedKind need;
};

constexpr StorageSet kBufferClasses{StorageClass::StorageBuffer, StorageClass::ShaderRecordBufferKHR,
                                    StorageClass::PhysicalStorageBuffer};
constexpr std::string_view kBytesIn = "8-bit data in {}", kHalvesIn = "16-bit data in {}";

// clang-format off
constexpr NarrowRow kNarrowRows[] = {
    {kBufferClasses, false, 8,  {"VUID-RuntimeSpirv-storageBuffer8BitAccess-06328", kBytesIn, {Fact::storageBuffer8BitAccess, Fact::shaderUntypedPointers}}},
    {kBufferClasses, false, 16, {"VUID-RuntimeSpirv-storageBuffer16BitAccess-11161", kHalvesIn, {Fact::storageBuffer16BitAccess, Fact::storageBuffer8BitAccess, Fact::shaderUntypedPointers}}},
    {{StorageClass::Uniform}, true, 8,  {"VUID-RuntimeSpirv-uniformAndStorageBuffer8BitAccess-06329", kBytesIn, {Fact::uniformAndStorageBuffer8BitAccess, Fact::shaderUntypedPointers}}},
    {{StorageClass::Uniform}, true, 16, {"VUID-RuntimeSpirv-uniformAndStorageBuffer16BitAccess-06332", kHalvesIn, {Fact::uniformAndStorageBuffer16BitAccess, Fact::uniformAndStorageBuffer8BitAccess, Fact::shaderUntypedPointers}}},
    {{StorageClass::PushConstant}, false, 8,  {"VUID-RuntimeSpirv-storagePushConstant8-06330", kBytesIn, {Fact::storagePushConstant8, Fact::shaderUntypedPointers}}},
    {{StorageClass::PushConstant}, false, 16, {"VUID-RuntimeSpirv-storagePushConstant16-06333", kHalvesIn, {Fact::storagePushConstant16, Fact::storagePushConstant8, Fact::shaderUntypedPointers}}},
    {{StorageClass::Workgroup}, true, 8,  {"VUID-RuntimeSpirv-workgroupMemoryExplicitLayout8BitAccess-10756", kBytesIn, {Fact::workgroupMemoryExplicitLayout8BitAccess, Fact::shaderUntypedPointers}}},
    {{StorageClass::Workgroup}, true, 16, {"VUID-RuntimeSpirv-workgroupMemoryExplicitLayout16BitAccess-10757", kHalvesIn, {Fact::workgroupMemoryExplicitLayout16BitAccess, Fact::workgroupMemoryExplicitLayout8BitAccess, Fact::shaderUntypedPointers}}},
    {kInputOrOutput, false, 16, {"VUID-RuntimeSpirv-storageInputOutput16-11162", kHalvesIn, {Fact::storageInputOutput16}}},
};

constexpr NeedKind kFragmentStores{"VUID-RuntimeSpirv-NonWritable-06340", "the writable resource {} in a fragment shader", {Fact::fragmentStoresAndAtomics}};
constexpr NeedKind kVertexStores{"VUID-RuntimeSpirv-NonWritable-06341", "the writable resource {} in a vertex, tessellation or geometry shader", {Fact::vertexPipelineStoresAndAtomics}};

constexpr NeedKind kWriteWithoutFormat{"VUID-RuntimeSpirv-apiVersion-07954", "the writable image {} without a format", {Fact::shaderStorageImageWriteWithoutFormat, vulkan_1(3), Fact::KHR_format_feature_flags2}};
constexpr NeedKind kReadWithoutFormat{"VUID-RuntimeSpirv-apiVersion-07955", "the readable image {} without a format", {Fact::shaderStorageImageReadWithoutFormat, vulkan_1(3), Fact::KHR_format_feature_flags2}};
constexpr NeedKind kUnindexedAttachment{"VUID-RuntimeSpirv-None-09558", "the input attachment {} without an InputAttachmentIndex", {Fact::dynamicRenderingLocalRead}};
constexpr NeedKind kZeroInitialized{"VUID-RuntimeSpirv-shaderZeroInitializeWorkgroupMemory-06372", "the initializer of the Workgroup variable {}", {Fact::shaderZeroInitializeWorkgroupMemory}};
constexpr NeedKind kUnsizedUniform{"VUID-RuntimeSpirv-shaderUniformBufferUnsizedArray-11806", "the runtime array in the uniform buffer {}", {Fact::shaderUniformBufferUnsizedArray}};

constexpr std::string_view kAlignedTo = "descriptors that are aligned to at most {} bytes";
constexpr DescriptorOffsetRow kDescriptorOffsets[] = {
    {Op::TypeSampler,                  {"VUID-RuntimeSpirv-samplerDescriptorAlignment-11476", kAlignedTo, {Fact::samplerDescriptorAlignment}}},
    {Op::TypeImage,                    {"VUID-RuntimeSpirv-imageDescriptorAlignment-11477", kAlignedTo, {Fact::imageDescriptorAlignment}}},
    {Op::TypeBufferEXT,                {"VUID-RuntimeSpirv-bufferDescriptorAlignment-11478", kAlignedTo, {Fact::bufferDescriptorAlignment}}},
    {Op::TypeAccelerationStructureKHR, {"VUID-RuntimeSpirv-bufferDescriptorAlignment-11479", kAlignedTo, {Fact::bufferDescriptorAlignment}}},
    {Op::TypeTensorARM,                {"VUID-RuntimeSpirv-tensorDescriptorAlignment-11480", kAlignedTo, {Fact::tensorDescriptorAlignment}}},
};
// clang-format on

constexpr Rule kDescriptorRule = device_rule<kDescriptorOffsets>(
    "spirv.device.descriptor-alignment",
    "The offset of a descriptor in a struct must be a multiple of the device's alignment");
constexpr Rule kNarrowRule =
    device_rule<kNarrowRows>("spirv.device.narrow-storage",
                             "The device must support 8-bit and 16-bit types in each storage class that has them");
constexpr Rule kStoresRule = device_rule<kFragmentStores, kVertexStores>(
    "spirv.device.stores",
    "Storage buffers and images must be NonWritable in a stage where the device cannot write them");
constexpr Rule kVariableRule =
    device_rule<kWriteWithoutFormat, kReadWithoutFormat, kUnindexedAttachment, kZeroInitialized, kUnsizedUniform>(
        "spirv.device.variable", "The device must support the way that each global variable is declared");

bool has_width(const Type& type, Word width) {
  return width == 8 ? type.contains(Contains::Int8)
                    : type.contains(Contains::Int16) || type.contains(Contains::Float16);
}

void add_narrow_types(NeedCollector& needs, Place place, StorageClass storage, const Type& type, bool is_block) {
  for (const NarrowRow& row : kNarrowRows)
    if (row.storage.contains(storage) && has_width(type, row.width) && (is_block || !row.only_in_block))
      needs.add(kNarrowRule, row.need, place);
}

bool is_storage_image(const Type& type) {
  return type.is(TypeKind::Image) && type.declaration()[5].word() == 2 &&
         !is_one_of(type.declaration()[1].as<Dim>(), Dim::SubpassData, Dim::TileImageDataEXT);
}

void add_image_variable(NeedCollector& needs, const Variable& variable, const Type& image) {
  const Decorations decorations = variable.decorations();
  if (image.declaration()[1].as<Dim>() == Dim::SubpassData && variable.type == image &&
      !decorations.has(Decoration::InputAttachmentIndex))
    needs.add(kVariableRule, kUnindexedAttachment, variable.inst);
  if (!is_storage_image(image) || image.declaration()[6].as<ImageFormat>() != ImageFormat::Unknown) return;
  if (!decorations.has(Decoration::NonWritable)) needs.add(kVariableRule, kWriteWithoutFormat, variable.inst);
  if (!decorations.has(Decoration::NonReadable)) needs.add(kVariableRule, kReadWithoutFormat, variable.inst);
}

void add_variable(NeedCollector& needs, Inst inst) {
  const Variable variable(inst);
  const Type& type = without_arrays(needs.checker(), variable.type);
  if (type.is(TypeKind::Image)) add_image_variable(needs, variable, type);
  // What matters for an untyped variable is how it is accessed.
  if (!variable.is_untyped() && (has_width(type, 8) || has_width(type, 16)))
    add_narrow_types(needs, inst, variable.storage, type, is_decorated(type, Decoration::Block));
  if (variable.storage == StorageClass::Workgroup && variable.initializer().exists())
    needs.add(kVariableRule, kZeroInitialized, inst);
  if (variable.storage == StorageClass::Uniform && type.contains(TypeKind::RuntimeArray) &&
      is_decorated(type, Decoration::Block))
    needs.add(kVariableRule, kUnsizedUniform, inst);
}

void add_physical_pointer(NeedCollector& needs, Inst inst) {
  if (inst[0].as<StorageClass>() == StorageClass::PhysicalStorageBuffer)
    add_narrow_types(needs, inst, StorageClass::PhysicalStorageBuffer, inst[1].as_type(), true);
}

/// With shaderUntypedPointers, narrow types can be accessed in multiples of 32 bits without any further feature.
void add_narrow_access(NeedCollector& needs, Inst inst) {
  const Type& data = inst.op() == Op::Load ? inst.type() : inst[1].type();
  if (!has_width(data, 8) && !has_width(data, 16)) return;
  const Word bytes = extent_of(needs.checker(), data).bytes;
  for (const NarrowRow& row : kNarrowRows) {
    if (!row.storage.contains(inst[0].type().storage) || bytes % 4 == 0 || row.width != (bytes % 2 == 0 ? 16 : 8))
      continue;
    if (row.only_in_block && inst[0].type().is(TypeKind::Pointer)) {
      const Inst origin = origin_of(needs.checker(), inst[0]);
      if (!is_decorated(without_arrays(needs.checker(), Variable(origin).type), Decoration::Block)) continue;
    }
    std::span<const Test> features = row.need.any_of;
    if (features.back().fact == Fact::shaderUntypedPointers) features = features.first(features.size() - 1);
    needs.add({&kNarrowRule, &row.need, features, inst});
  }
}

/// An offset is a multiple of every alignment up to its lowest bit.
void add_descriptor_offsets(NeedCollector& needs, Inst inst) {
  for (const Decorated& decoration : needs.module().all_decorations(inst.id())) {
    if (!is_one_of(decoration.kind, Decoration::Offset, Decoration::OffsetIdEXT)) continue;
    const std::uint64_t offset =
        decoration.kind == Decoration::Offset ? decoration.value() : decoration.parameter().default_value().value_or(0);
    for (const auto& [type, need] : kDescriptorOffsets)
      if (offset != 0 && inst[decoration.member].op() == type) needs.add(kDescriptorRule, need, inst, offset & -offset);
  }
}

/// Whether all members of each struct are NonWritable, by Type::index, so that no struct is searched twice.
struct ReadOnlyStructs {
  void compute(Checker& checker) { known.assign(checker.module.types.size() + 1, std::nullopt); }
  bool of(const Module& module, const Type& type) {
    std::optional<bool>& is_read_only = known[type.index];
    if (is_read_only) return *is_read_only;
    Word member = 0;
    while (member < type.count && module.member_decorations(type.id(), member).has(Decoration::NonWritable)) ++member;
    return is_read_only.emplace(member == type.count);
  }
  std::vector<std::optional<bool>> known;
};

void add_stores(NeedCollector& needs, const EntryPoint& entry) {
  if (!kClassicStages.contains(entry.stage)) return;
  if (const Inst variable = writable_resources(needs, entry).first)
    needs.add(kStoresRule, entry.stage == ExecutionModel::Fragment ? kFragmentStores : kVertexStores, variable);
}

constexpr InstructionNeeds kPointerInstructions[] = {
    {.ops = {Op::TypePointer},
     .add = add_physical_pointer,
     .applies = [](const Module& module) { return module.has(Capability::PhysicalStorageBufferAddresses); }},
    {.ops = {Op::Load, Op::Store},
     .add = add_narrow_access,
     .applies =
         [](const Module& module) {
           // Without these, a narrow type needs a storage capability, which needs the feature.
           return module.has(Capability::Int8) || module.has(Capability::Int16) || module.has(Capability::Float16);
         }},
    {.ops = {Op::TypeStruct},
     .add = add_descriptor_offsets,
     .applies = [](const Module& module) { return module.has(Capability::DescriptorHeapEXT); }},
};

}  // namespace

WritableResources writable_resources(NeedCollector& needs, const EntryPoint& entry) {
  WritableResources found;
  for (const Use& use : globals_used_by(needs.checker(), entry)) {
    const Variable variable(needs.module().operand_at(use.at).def());
    const Type& type = without_arrays(needs.checker(), variable.type);
    const bool is_buffer = variable.storage == StorageClass::StorageBuffer ||
                           (variable.storage == StorageClass::Uniform && is_decorated(type, Decoration::BufferBlock));
    if ((!is_buffer && !is_storage_image(type)) || variable.decorations().has(Decoration::NonWritable)) continue;
    if (type.is(TypeKind::Struct) && needs.checker().analysis<ReadOnlyStructs>().of(needs.module(), type)) continue;
    if (!found.first) found.first = variable.inst;
    found.count = saturating_add(found.count, variable.type.is(TypeKind::Array) ? variable.type.count : 1);
  }
  return found;
}

extern constexpr RuleList kVariableRules{&kNarrowRule, &kStoresRule, &kVariableRule, &kDescriptorRule};
extern constexpr NeedTopic kVariableNeeds{
    .global_variable = add_variable, .instructions = kPointerInstructions, .entry_point = add_stores};

}  // namespace irvet::vulkan
