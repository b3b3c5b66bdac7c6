// The inputs and outputs of an entry point, and the sizes of their types.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/platform.h"
#include "spirv/check/vulkan_rule.h"
#include "spirv/rules/decorations/decoration_target.h"

namespace irvet::spirv {

inline constexpr StorageSet kInputOrOutput{StorageClass::Input, StorageClass::Output};
/// The stages from vertex to fragment, without the task and mesh stages.
inline constexpr StageSet kClassicStages =
    kTessellationStages | StageSet{ExecutionModel::Vertex, ExecutionModel::Geometry, ExecutionModel::Fragment};

inline constexpr std::string_view kStandalone = "Vulkan, Standalone SPIR-V Validation";

inline constexpr Rule kInterfaceLimit{
    "spirv.limit.interface-members",
    "The inputs and outputs of all entry points together must have at most two million members and decorations",
    "A limit of irvet", RuleTier::Essential};

/// The space that a type occupies in an interface. Sums saturate at kHuge, and an array whose length may be
/// specialised counts as one element.
struct Extent {
  static constexpr Word kHuge = 1U << 30;

  const Type* innermost = &kNoType;  ///< the type without its arrays
  Word locations = 0;
  Word bytes = 0;  ///< without padding
  /// An interpolation decoration, a Location, an Offset or Invariant on a member of it, at any depth.
  const Decorated* member_interpolation = nullptr;
  const Decorated* member_location = nullptr;
  const Decorated* member_offset = nullptr;
  const Decorated* member_invariant = nullptr;
  bool own_invariant = false;  ///< on a top-level member
};

const Extent& extent_of(Checker& checker, const Type& type);

inline const Type& without_arrays(Checker& checker, const Type& type) {
  const Type& element = type.without_array();
  return element.is_any_array() ? *extent_of(checker, element).innermost : element;
}

/// The first decoration of that kind on any member of `type`, or null.
const Decorated* find_on_members(const Module& module, const Type& type, Decoration kind);

/// An Input or Output variable that an entry point lists.
struct IoVariable {
  Inst inst;
  Inst use;  ///< a use in the entry point's call tree, if there is one
  Decorations decorations;
  const Type* type;       ///< the pointee type
  const Type* structure;  ///< the struct inside its arrays, or kNoType
  StorageClass storage;
  bool has_built_in_members;
  /// No earlier entry point of the same stage lists it, or none uses it and this one does. Rules that depend only on
  /// the variable and the stage run only then, so that one mistake gives one error.
  bool is_new = true;

  bool is_input() const { return storage == StorageClass::Input; }
  bool is_built_in() const { return has_built_in_members || decorations.has(Decoration::BuiltIn); }
  /// Whether it, or a member of its struct, has the decoration.
  bool has_anywhere(Decoration kind) const {
    return decorations.has(kind) || find_on_members(inst.module(), *structure, kind);
  }
  /// Whether its outermost array, if it has one, is indexed by vertex or primitive.
  bool is_arrayed_in(ExecutionModel stage) const;
  /// Calls `visit(DecorationTarget)` for the variable, and then for each member of its struct.
  template <typename Visit>
  void for_each_part(Visit visit) const {
    visit(DecorationTarget{inst});
    for (Word member = 0; member < structure->count; ++member)
      visit(DecorationTarget{structure->declaration(), member});
  }
  operator Place() const { return inst; }
};

/// "input %color"
std::string describe(const IoVariable& variable);

/// The variables that one entry point lists.
struct Interface {
  std::vector<Operand> listed;  ///< the first mention of each
  std::vector<IoVariable> inputs_and_outputs;
  std::vector<Operand> repeated;
  std::vector<Use> unlisted;  ///< a use of each global variable that is used and not listed
};

/// The result is valid until the next call for another entry point.
const Interface& interface_of(Checker& checker, const EntryPoint& entry);

/// Adds the notes that lead from a finding on `variable` to its struct, its use and `entry`.
Finding note_interface(Finding finding, const IoVariable& variable, const EntryPoint& entry);

/// Reports at `variable`, with those notes.
template <typename... Args>
IRVET_COLD Finding report_io(Checker& checker, Citation cited, const IoVariable& variable, const EntryPoint& entry,
                             FormatString<Args...> format, const Args&... args) {
  return note_interface(checker.report(cited, variable, format, args...), variable, entry);
}

}  // namespace irvet::spirv
