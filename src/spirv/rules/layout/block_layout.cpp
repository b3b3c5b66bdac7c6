// Explicit layouts: the offsets and strides of types in buffers, descriptor heaps, Workgroup blocks and abort messages.
#include <algorithm>

#include "spirv/check/access_check.h"
#include "spirv/check/topic.h"
#include "spirv/module/declarations.h"
#include "spirv/rules/layout/layout_table.h"
#include "spirv/rules/layout/type_layout.h"
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kSection = "Vulkan, Offset and Stride Assignment";

constexpr std::pair<Op, std::string_view> kDescriptorVuids[] = {
    {Op::TypeSampler, "VUID-RuntimeSpirv-samplerDescriptorAlignment-11476"},
    {Op::TypeImage, "VUID-RuntimeSpirv-imageDescriptorAlignment-11477"},
    {Op::TypeBufferEXT, "VUID-RuntimeSpirv-bufferDescriptorAlignment-11478"},
    {Op::TypeAccelerationStructureKHR, "VUID-RuntimeSpirv-bufferDescriptorAlignment-11479"},
    {Op::TypeTensorARM, "VUID-RuntimeSpirv-tensorDescriptorAlignment-11480"},
};

std::vector<std::string> descriptor_vuids() {
  std::vector<std::string> vuids;
  for (const auto& [op, vuid] : kDescriptorVuids) vuids.emplace_back(vuid);
  return vuids;
}

std::string_view offset_vuid(const Type& type) {
  for (const auto& [op, vuid] : kDescriptorVuids)
    if (type.op() == op) return vuid;
  return {};
}

constexpr Rule kMissing{"spirv.block-layout.missing",
                        "In an explicit layout, members must have an Offset, arrays an ArrayStride, and matrices a "
                        "MatrixStride and RowMajor or ColMajor",
                        "SPIR-V 2.2.2"};
constexpr Rule kOffset{"spirv.block-layout.offset",
                       "A member's offset must be a multiple of its alignment",
                       kSection,
                       RuleTier::Reference,
                       {},
                       descriptor_vuids};
constexpr Rule kOverlap{
    "spirv.block-layout.overlap",
    "A member must not overlap the previous member, or the padding at the end of an array or struct", kSection};
constexpr Rule kMatrixPadding{"spirv.block-layout.matrix-padding",
                              "A member must not start in the padding of a row-major matrix", kSection,
                              RuleTier::Tolerated};
constexpr Rule kArrayStride{
    "spirv.block-layout.array-stride",
    "An array's stride must be a multiple of its alignment, and at least the size of an element", kSection};
constexpr Rule kMatrixStride{
    "spirv.block-layout.matrix-stride",
    "A matrix's stride must be a multiple of its alignment, and at least the size of a row or column", kSection};
constexpr Rule kStraddle{
    "spirv.block-layout.straddle",
    "A vector must not cross a 16-byte boundary, unless it is larger than 16 bytes and starts on a boundary", kSection};
constexpr Rule kLaterStraddle{
    "spirv.block-layout.unsized-straddle",
    "A vector must not straddle a 16-byte boundary in any element of an array whose length is not fixed", kSection,
    RuleTier::SpecOnly};
constexpr Rule kRuntimeArrayLast{
    "spirv.block-layout.runtime-array", "A runtime array must have the highest offset in its struct",
    "Vulkan, Standalone SPIR-V Validation", RuleTier::Reference, "VUID-StandaloneSpirv-OpTypeRuntimeArray-04680"};
constexpr Rule kShaderRecord{"spirv.block-layout.shader-record",
                             "A shader record must follow the layout rules of a storage buffer", kSection,
                             RuleTier::SpecOnly};
constexpr Rule kOtherTarget{
    "spirv.block-layout.explicit",
    "For every target, a shader's buffers must have offsets and strides, and their members must not overlap",
    "SPIR-V 2.2.2", RuleTier::SpecOnly};

constexpr Word kBoundary = 16;
/// The reference computes with 32 bits, and takes this offset or stride to be unknown.
constexpr Bytes kMax32 = ~Word{0};

/// An instruction that places a type in memory.
struct Root {
  Inst inst;
  StorageClass storage;
  Layout layout;
};

Layout layout_for(const Checker& checker, StorageClass storage, const Type& type) {
  const SpirvOptions& options = checker.options();
  if (!checker.vulkan()) return {Alignment::None, false};
  if (storage == StorageClass::Workgroup ? options.workgroup_scalar_block_layout : options.scalar_block_layout)
    return {Alignment::Scalar, false};
  const bool is_extended = storage == StorageClass::Uniform && !options.uniform_buffer_standard_layout &&
                           !is_decorated(type, Decoration::BufferBlock);
  return {is_extended ? Alignment::Extended : Alignment::Base,
          options.relax_block_layout || checker.target().api_version >= Version{1, 1}};
}

bool is_in_declaration(Place place, const Type& type) {
  return place.offset - type.at < type.declaration().word_count();
}

/// Walks types from their roots. A type is checked once for each kind of alignment, and its vectors once for each
/// offset from a 16-byte boundary that it is found at.
class LayoutWalk {
 public:
  void compute(Checker& checker) {
    checker_ = &checker;
    type_layouts_ = &checker.analysis<TypeLayouts>();
    states_.assign(checker.module.types.size() + 1, {});
    later_.clear();
  }

  void check(Inst inst, StorageClass storage, const Type& type) {
    const Type& inner = *type_layouts_->measure(*checker_, type).innermost;
    const Type& laid_out = type.is_any_array() && is_any_block(inner) ? inner : type;  // blocks have no stride
    root_ = {inst, storage, layout_for(*checker_, storage, laid_out)};
    work_.push_back({&laid_out, 0});
    drain(kStraddle);
  }

  /// The message has no storage class, and only has to follow the scalar layout.
  void check_message(Inst abort) {
    root_ = {abort, StorageClass::Function, {checker_->vulkan() ? Alignment::Scalar : Alignment::None, false}};
    type_layouts_->measure(*checker_, abort[0].as_type());
    push(abort[0].as_type(), 0, {});
    drain(kStraddle);
  }

  /// Runs last, so that it visits only the offsets that no other walk has reached.
  void check_later_elements() {
    while (!later_.empty()) {
      const auto [root, visit] = later_.back();
      later_.pop_back();
      root_ = root;
      push_elements(visit, kBoundary);
      drain(kLaterStraddle);
    }
  }

 private:
  /// A member of a struct, by its position in `members_of`; or no struct.
  struct Slot {
    const Type* structure = nullptr;
    Word position = 0;
  };
  struct Visit {
    const Type* type;
    Word offset;  // modulo kBoundary
    Slot slot;    // the member that is, or is an array of, this type
  };
  struct State {
    std::array<std::uint16_t, kAlignmentKinds> offsets_seen{};
    bool is_faulty = false;
  };

  Slot slot_of(const Type& type, const Member& member) const {
    return {&type, static_cast<Word>(&member - type_layouts_->members_of(type).data())};
  }
  void push(const Type& type, std::uint64_t offset, Slot slot) {
    if (type.is(TypeKind::Struct) || type.is_any_array())
      work_.push_back({&type, root_.layout.is_relaxed ? static_cast<Word>(offset % kBoundary) : 0, slot});
  }
  void push_elements(const Visit& visit, std::uint64_t count) {
    const Type& array = *visit.type;
    const Word step = type_layouts_->of(array).stride.value_or(0) % kBoundary;
    for (Word i = 0; i < count && (i == 0 || i * step % kBoundary != 0); ++i)
      push(array.element(), visit.offset + i * step, visit.slot);
  }
  Word alignment_under(Layout layout, const Type& type, const Member* member) const {
    const TypeLayout& type_layout = type_layouts_->of(type);
    if (!layout.has_loose_structs || !layout.has_padding() || !type_layout.innermost->is(TypeKind::Struct))
      return type_layouts_->alignment_of(type, member, layout.alignment);
    return std::max(type_layout.loose_alignment, layout.alignment == Alignment::Extended ? kBoundary : 1);
  }

  /// The tier of a violation of `is_valid(layout)`, where `largest` is the largest offset, stride or size involved.
  template <typename Predicate>
  RuleTier tier_of(Predicate is_valid, Bytes largest) const {
    if (root_.layout.is_relaxed && is_valid(Layout{root_.layout.alignment, true, true})) return RuleTier::Tolerated;
    return largest >= kMax32 ? RuleTier::SpecOnly : RuleTier::Reference;
  }

  void drain(const Rule& straddle_rule);
  void check_struct(const Type& type);
  bool check_matrix(const Type& type, const Member& member);
  bool check_offset(const Type& type, const Member& member);
  void check_overlap(const Type& type, const Member& before, const Member& member);
  bool check_array(const Type& array, const Member* member, Slot slot);
  void show_member(Finding finding, const Type& type, Slot slot) const;
  void check_straddle(const Rule& rule, Visit visit, const Member& member);

  template <typename... Args>
  IRVET_COLD Finding report(Citation cited, const Type& type, Slot slot, Place place, FormatString<Args...> format,
                            const Args&... args) {
    const bool is_record = root_.storage == StorageClass::ShaderRecordBufferKHR;
    const Rule& rule = !checker_->vulkan() ? kOtherTarget : is_record ? kShaderRecord : cited.rule;
    const RuleTier tier = std::max(rule.tier, cited.tier);  // the more lenient one
    const Finding finding = checker_->report_independent({rule, tier, cited.vuid}, place, format, args...);
    states_[type.index].is_faulty |= finding.is_error();
    if (!is_in_declaration(place, type)) finding.note(type, "the type is declared here");
    if (slot.structure && finding.is_kept()) show_member(finding, type, slot);
    finding.declared_at(root_.inst);
    if (root_.inst.op() == Op::AbortKHR)
      return finding.note(root_.inst, "the type is written as a message here, with {}", root_.layout);
    return finding.note(root_.inst, "the type is used in {} here, with {}", root_.storage, root_.layout);
  }

  /// Suggests `fix`, and the least permissive flag under which `is_valid(layout)`.
  template <typename Predicate>
  Finding suggest(Finding finding, Predicate is_valid, const std::string& fix = {}) const {
    if (!fix.empty()) finding.help("{}", fix);
    const Layout layout = root_.layout;
    if (!layout.has_padding()) return finding;
    const auto allow = [&](std::string_view feature, std::string_view flag) {
      return finding.help("{}{}pass {} if the device enables {}", fix, fix.empty() ? "" : ", or ", flag, feature);
    };
    if (!layout.is_relaxed && is_valid(Layout{layout.alignment, true}))
      return allow("VK_KHR_relaxed_block_layout", "--relax-block-layout");
    if (layout.alignment == Alignment::Extended && is_valid(Layout{Alignment::Base, layout.is_relaxed}))
      return allow("the feature uniformBufferStandardLayout", "--uniform-buffer-standard-layout");
    if (!is_valid(Layout{Alignment::Scalar, false})) return finding;
    return root_.storage == StorageClass::Workgroup
               ? allow("the feature workgroupMemoryExplicitLayoutScalarBlockLayout", "--workgroup-scalar-block-layout")
               : allow("the feature scalarBlockLayout", "--scalar-block-layout");
  }

  Checker* checker_ = nullptr;
  TypeLayouts* type_layouts_ = nullptr;
  Root root_{};
  std::vector<State> states_;  // by Type::index
  std::vector<Visit> work_;
  std::vector<std::pair<Root, Visit>> later_;  // arrays in which only the first element is known to exist
};

bool straddles(Bytes offset, Bytes size) {
  return size <= kBoundary ? offset % kBoundary + size > kBoundary : offset % kBoundary != 0;
}

/// `type` is the slot's struct, or an array in the slot.
void LayoutWalk::show_member(Finding finding, const Type& type, Slot slot) const {
  const Type& structure = *slot.structure;
  const Member& member = type_layouts_->members_of(structure)[slot.position];
  const Operand declaration = structure.declaration()[member.index];
  if (type != structure) finding.note(declaration, "the array is in {}", MemberOf{structure, member.index});
  finding.declared_at(declaration).table(layout_table(*type_layouts_, structure, member, root_.layout));
}

void LayoutWalk::drain(const Rule& straddle_rule) {
  while (!work_.empty()) {
    const Visit visit = work_.back();
    work_.pop_back();
    const Type& type = *visit.type;
    State& state = states_[type.index];
    std::uint16_t& seen = state.offsets_seen[static_cast<std::size_t>(root_.layout.alignment)];
    if ((seen >> visit.offset & 1) != 0) continue;
    const bool is_new = seen == 0 && !state.is_faulty;
    seen |= 1U << visit.offset;

    if (type.is_any_array()) {
      if (is_new) check_array(type, nullptr, visit.slot);
      const bool is_stride_known = type_layouts_->of(type).stride != kMax32;
      push_elements(visit, state.is_faulty || !is_stride_known ? 1 : std::max<std::uint64_t>(type.count, 1));
      // A misaligned stride is reported as such, even if only as a warning.
      const bool is_aligned =
          type_layouts_->of(type).stride.value_or(0) % alignment_under(root_.layout, type, nullptr) == 0;
      if (type.count == 0 && root_.layout.is_relaxed && !state.is_faulty && is_aligned)
        later_.emplace_back(root_, visit);
      continue;
    }
    if (is_new) check_struct(type);
    for (const Member& member : type_layouts_->members_of(type)) {
      if (member.offset_decoration && !member.offset) continue;  // the offset is specialised
      if (member.offset == kMax32 && !checker_->wants({kOffset, RuleTier::SpecOnly})) continue;
      // After an error in a struct, the offsets derived from it are unreliable.
      push(*member.type, state.is_faulty ? 0 : Bytes{visit.offset} + member.offset.value_or(0), slot_of(type, member));
      if (root_.layout.is_relaxed && !state.is_faulty) check_straddle(straddle_rule, visit, member);
    }
  }
}

void LayoutWalk::check_struct(const Type& type) {
  const Member* before = nullptr;
  for (const Member& member : type_layouts_->members_of(type)) {
    if (!member.offset_decoration)
      report(kMissing, type, slot_of(type, member), type.declaration()[member.index], "{} has no Offset",
             MemberOf{type, member.index});
    const bool is_placed = check_matrix(type, member) && member.offset && check_offset(type, member);
    if (is_placed && before) check_overlap(type, *before, member);
    before = is_placed && member.offset != kMax32 ? &member : nullptr;
  }
}

/// Each of these returns false after an error.
bool LayoutWalk::check_matrix(const Type& type, const Member& member) {
  const TypeLayout& type_layout = type_layouts_->of(*member.type);
  const Type& matrix = *type_layout.innermost;
  if (!matrix.is(TypeKind::Matrix)) return true;
  const Slot slot = slot_of(type, member);
  if (!member.matrix_stride || !(member.is_row_major || member.is_column_major))
    return !report(kMissing, type, slot, type.declaration()[member.index], "{} contains a matrix, but has {}",
                   MemberOf{type, member.index},
                   member.matrix_stride ? "neither RowMajor nor ColMajor" : "no MatrixStride")
                .is_error();

  const Word stride = member.matrix_stride->value();
  const Bytes size = matrix_vector_size(matrix, member);
  const auto alignment = [&](Layout layout) { return type_layouts_->alignment_of(matrix, &member, layout.alignment); };
  const auto is_valid = [&](Layout layout) { return stride >= size && stride % alignment(layout) == 0; };
  if (is_valid(root_.layout))
    return (!type_layout.tightest || check_array(*type_layout.tightest, &member, slot)) &&
           (!type_layout.least_aligned || check_array(*type_layout.least_aligned, &member, slot));
  const Finding finding =
      report(kMatrixStride, type, slot, *member.matrix_stride,
             "{} has matrix stride {}, but its {} occupy {} and must be aligned to {}", MemberOf{type, member.index},
             stride, member.is_row_major ? "rows" : "columns", Counted{size, "byte"}, alignment(root_.layout));
  return !suggest(finding.note(matrix, "the matrix type is declared here"), is_valid).is_error();
}

bool LayoutWalk::check_offset(const Type& type, const Member& member) {
  const Type& member_type = *member.type;
  const Word offset = *member.offset;
  const bool is_vector = member_type.is(TypeKind::Vector);
  const auto alignment = [&](Layout layout) {
    return is_vector ? type_layouts_->offset_alignment(member, layout) : alignment_under(layout, member_type, &member);
  };
  const Word expected = alignment(root_.layout);
  if (offset % expected == 0) return true;
  const RuleTier tier = tier_of([&](Layout layout) { return offset % alignment(layout) == 0; }, offset);
  const Finding finding = report({kOffset, tier, offset_vuid(member_type)}, type, slot_of(type, member),
                                 *member.offset_decoration, "{} has offset {}, but {} must be aligned to {} bytes",
                                 MemberOf{type, member.index}, offset, member_type, expected);
  const auto is_valid = [&](Layout layout) {
    return offset % alignment(layout) == 0 &&
           !(layout.is_relaxed && is_vector && straddles(offset, type_layouts_->of(member_type).size));
  };
  return !suggest(finding, is_valid, formatv("use offset {}", round_up(offset, expected))).is_error();
}

void LayoutWalk::check_overlap(const Type& type, const Member& before, const Member& member) {
  const Type& member_type = *before.type;
  if (member_type.is(TypeKind::RuntimeArray)) {
    report(kRuntimeArrayLast, type, slot_of(type, member), *member.offset_decoration,
           "{} has offset {}, after the runtime array in {} at offset {}", MemberOf{type, member.index}, *member.offset,
           MemberName{type, before.index}, *before.offset);
    return;
  }
  const Bytes end =
      saturating_add(*before.offset, type_layouts_->size_of(member_type, &before, root_.layout.alignment));
  const auto padded_end = [&](Layout layout) {
    const bool is_padded = layout.has_padding() && !member_type.is_scalar() && !member_type.is(TypeKind::Vector);
    return is_padded ? round_up(end, alignment_under(layout, member_type, &before)) : end;
  };
  const auto is_valid = [&](Layout layout) { return *member.offset >= padded_end(layout); };
  if (is_valid(root_.layout)) return;
  const bool in_padding = *member.offset >= end;
  const RuleTier tier = tier_of(is_valid, std::max<Bytes>(padded_end(root_.layout), *member.offset));
  const Finding finding = report(
      {in_padding && member_type.is(TypeKind::Matrix) ? kMatrixPadding : kOverlap, tier}, type, slot_of(type, member),
      *member.offset_decoration, "{} has offset {}, but {} ({}) occupies bytes {} to {}{}",
      MemberOf{type, member.index}, *member.offset, MemberName{type, before.index}, member_type, *before.offset,
      (in_padding ? padded_end(root_.layout) : end) - 1, in_padding ? " including padding" : "");
  suggest(finding.note(*before.offset_decoration, "the offset of {} is set here", MemberName{type, before.index}),
          is_valid);
}

bool LayoutWalk::check_array(const Type& array, const Member* member, Slot slot) {
  const TypeLayout& type_layout = type_layouts_->of(array);
  if (states_[array.index].is_faulty) return false;
  if (!type_layout.stride_decoration)
    return is_any_block(*type_layout.innermost) ||
           !report(kMissing, array, slot, array, "{} has no ArrayStride", array).is_error();
  if (!type_layout.stride) return true;
  const Word stride = *type_layout.stride;
  const Bytes size = type_layouts_->size_of(array.element(), member, root_.layout.alignment);
  const auto alignment = [&](Layout layout) { return alignment_under(layout, array, member); };
  const auto is_valid = [&](Layout layout) { return stride != 0 && stride >= size && stride % alignment(layout) == 0; };
  return is_valid(root_.layout) ||
         !suggest(report({kArrayStride, tier_of(is_valid, std::max<Bytes>(stride, size))}, array, slot,
                         *type_layout.stride_decoration,
                         "{} has stride {}, but its elements occupy {} and must be aligned to {}", array, stride,
                         Counted{size, "byte"}, alignment(root_.layout)),
                  is_valid)
              .is_error();
}

void LayoutWalk::check_straddle(const Rule& rule, Visit visit, const Member& member) {
  if (!member.type->is(TypeKind::Vector) || !member.offset) return;
  const Bytes start = (Bytes{visit.offset} + *member.offset) % kBoundary;
  const Bytes size = type_layouts_->of(*member.type).size;
  if (!straddles(start, size)) return;
  const Finding finding = report(rule, *visit.type, slot_of(*visit.type, member), *member.offset_decoration,
                                 "{} ({} at offset {}) straddles a 16-byte boundary: its {} bytes start "
                                 "at byte {} of a 16-byte block",
                                 MemberOf{*visit.type, member.index}, *member.type, *member.offset, size, start);
  if (visit.offset != 0)
    finding.note(*visit.type, "as a member or element, the struct itself starts {} after a boundary",
                 Counted{visit.offset, "byte"});
  suggest(finding, [](Layout layout) { return !layout.has_padding(); });
}

void check_layout(Checker& checker, Inst inst, StorageClass storage, const Type& type) {
  if (type.is(TypeKind::Struct) || type.is_any_array()) checker.analysis<LayoutWalk>().check(inst, storage, type);
}

bool is_laid_out(const Checker& checker, StorageClass storage) {
  using enum StorageClass;
  return is_one_of(storage, Uniform, StorageBuffer, PhysicalStorageBuffer, PushConstant) ||
         (storage == Workgroup && checker.has(Capability::WorkgroupMemoryExplicitLayoutKHR));
}

/// A pointer that does not come from a variable places its pointee type in memory.
void check_new_pointer(Checker& checker, Inst inst) {
  const Type& pointer = inst.type();
  if (pointer.storage == StorageClass::PhysicalStorageBuffer || inst.op() == Op::BufferPointerEXT)
    check_layout(checker, inst, pointer.storage, pointer.element());
}

/// So does each use of an untyped pointer.
void check_untyped_use(Checker& checker, Inst inst, Operand pointer, const Type& type) {
  const StorageClass storage = pointer.type().storage;
  if (is_laid_out(checker, storage) ||
      (storage == StorageClass::UniformConstant && is_heap(origin_of(checker, pointer))))
    check_layout(checker, inst, storage, type);
}

void check_untyped_chain(Checker& checker, Inst inst) { check_untyped_use(checker, inst, inst[1], inst[0].as_type()); }

void check_untyped_access(Checker& checker, Inst inst, const PointerAccess& access) {
  // A type is walked once, so a walk whose findings are off must not start.
  if (access.pointer.type().is(TypeKind::UntypedPointer) &&
      (is_one_of(inst.op(), Op::Load, Op::Store) || checker.wants({kOffset, RuleTier::SpecOnly})))
    check_untyped_use(checker, inst, access.pointer, access.data);
}

void check_abort(Checker& checker, Inst inst) { checker.analysis<LayoutWalk>().check_message(inst); }

void check_variable(Checker& checker, const Variable& variable) {
  const Type& block = variable.type.without_array();
  // OpenGL computes the offsets of these itself.
  if (is_any_block(block) && (checker.vulkan() || !(is_decorated(block, Decoration::GLSLShared) ||
                                                    is_decorated(block, Decoration::GLSLPacked))))
    check_layout(checker, variable.inst, variable.storage, block);
}

bool has_free_pointers(const Checker& checker) {
  return checker.has(Capability::PhysicalStorageBufferAddresses, Capability::UntypedPointersKHR);
}

void check_variables(Checker& checker) {
  bool has_roots = has_free_pointers(checker);
  // Shader records have a rule of their own, which must not hide an error in a type that another buffer shares.
  for (const bool records : {false, true})
    for (const Inst inst : checker.module.global_variables) {
      const auto storage = inst[0].as<StorageClass>();
      if (records ? storage != StorageClass::ShaderRecordBufferKHR : !is_laid_out(checker, storage)) continue;
      has_roots = true;
      check_variable(checker, Variable(inst));
    }
  if (has_roots) checker.analysis<LayoutWalk>().check_later_elements();
}

bool has_layouts(const Checker& checker) {
  return checker.has(Capability::Shader) && !checker.options().skip_block_layout &&
         (checker.vulkan() || checker.wants(kOtherTarget));
}

constexpr InstructionCheck kPointerChecks[] = {
    {{Op::ConvertUToPtr, Op::Bitcast, Op::Load, Op::CompositeExtract, Op::FunctionParameter, Op::FunctionCall,
      Op::Undef, Op::BufferPointerEXT},
     check_new_pointer},
    {{Op::UntypedAccessChainKHR, Op::UntypedInBoundsAccessChainKHR, Op::UntypedPtrAccessChainKHR,
      Op::UntypedInBoundsPtrAccessChainKHR, Op::UntypedArrayLengthKHR},
     check_untyped_chain},
    {{Op::AbortKHR}, check_abort},
};

}  // namespace

extern constexpr Topic kBlockLayoutTopic{
    .rules = {&kMissing, &kOffset, &kOverlap, &kMatrixPadding, &kArrayStride, &kMatrixStride, &kStraddle,
              &kLaterStraddle, &kRuntimeArrayLast, &kShaderRecord, &kOtherTarget},
    .applies = has_layouts,
    .whole_module = check_variables};

extern constexpr Topic kPointerLayoutTopic{
    .rules = {},
    .applies =
        [](const Checker& checker) {
          return (has_free_pointers(checker) || checker.has(Capability::AbortKHR)) && has_layouts(checker);
        },
    .instructions = kPointerChecks,
    .accesses = on_access<check_untyped_access, when::type_contains(0, {TypeKind::UntypedPointer})>,
};

}  // namespace irvet::spirv
