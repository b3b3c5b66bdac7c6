// The sizes and alignments of explicitly laid out types, under each set of layout rules.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "spirv/check/checker.h"
#include "spirv/check/type_facts.h"
#include "spirv/rules/layout/bytes.h"

namespace irvet::spirv {

/// Vulkan's kinds of alignment, from the weakest. Other targets use None, which only forbids overlap.
enum class Alignment : std::uint8_t { None, Scalar, Base, Extended };
inline constexpr std::size_t kAlignmentKinds = 4;

/// A set of layout rules.
struct Layout {
  Alignment alignment;
  bool is_relaxed;  ///< a vector needs only its scalar's alignment, but must not straddle
  /// Under the relaxed layout, the reference aligns a struct to the scalars of its vectors, and DXC relies on that.
  bool has_loose_structs = false;

  bool has_padding() const { return alignment >= Alignment::Base; }
};

/// "the standard (std430) layout"
std::string describe(Layout layout);

/// A struct's member, with its decorations.
struct Member {
  const Type* type = &kNoType;
  const Decorated* offset_decoration = nullptr;
  const Decorated* matrix_stride = nullptr;
  std::optional<Word> offset;  ///< none if it is missing, or can be specialised
  Word index = 0;
  bool is_row_major = false;
  bool is_column_major = false;
};

struct TypeLayout {
  /// From the first byte to the last. A matrix's depends on the member that contains it, and is 0 here.
  Bytes size = 0;
  std::array<Word, kAlignmentKinds> alignments{1, 1, 1, 1};
  /// The base alignment, but with the vectors that are members of structs aligned only as their scalars.
  Word loose_alignment = 1;
  Range members;  ///< by offset

  // For an array, which may contain further arrays.
  const Decorated* stride_decoration = nullptr;
  std::optional<Word> stride;
  const Type* innermost = &kNoType;     ///< the first non-array element type; for other types, the type itself
  const Type* tightest = nullptr;       ///< the array whose stride leaves the innermost element the least room
  const Type* least_aligned = nullptr;  ///< the array whose stride has the fewest factors of 2
  Bytes last_start = 0;                 ///< where the last innermost element starts
  bool is_sized = true;                 ///< all lengths and strides are known
};

/// An analysis: the layouts of the types that are laid out.
class TypeLayouts {
 public:
  void compute(Checker& checker);

  /// The other functions know only the types that this was given, and their parts.
  const TypeLayout& measure(const Checker& checker, const Type& type);

  const TypeLayout& of(const Type& type) const { return of_type_[type]; }
  std::span<const Member> members_of(const Type& type) const { return of(type).members.of(members_); }

  /// `type` is the type of `member`, or an element of it. Without a member, matrices have size 0.
  Bytes size_of(const Type& type, const Member* member, Alignment kind) const;
  Word alignment_of(const Type& type, const Member* member, Alignment kind) const;
  /// What the member's offset must be a multiple of.
  Word offset_alignment(const Member& member, Layout layout) const {
    const bool is_relaxed = layout.is_relaxed && member.type->is(TypeKind::Vector);
    return alignment_of(*member.type, &member, is_relaxed ? Alignment::Scalar : layout.alignment);
  }

 private:
  TypeLayout measure_one(const Checker& checker, const Type& type);
  void measure_array(const Checker& checker, const Type& type, TypeLayout& type_layout) const;
  void measure_struct(const Checker& checker, const Type& type, TypeLayout& type_layout);

  TypeFacts<TypeLayout> of_type_;
  Word handle_size_ = 0;
  std::vector<Member> members_;
};

/// The size of one row or column of `matrix`, whichever `member` stores contiguously.
Bytes matrix_vector_size(const Type& matrix, const Member& member);

}  // namespace irvet::spirv
