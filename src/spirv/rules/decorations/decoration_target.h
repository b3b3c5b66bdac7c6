// The target of a decoration, and the checks that the table of decorations runs on it.
#pragma once

#include <string>

#include "base/platform.h"
#include "spirv/check/checker.h"
#include "spirv/module/declarations.h"

namespace irvet::spirv {

/// The data type of a typed or untyped variable.
inline const Type& variable_data_type(Inst variable) {
  return variable.op() == Op::UntypedVariableKHR ? variable[1].as_type() : variable.type().element();
}

/// An id, or a member of a struct.
struct DecorationTarget {
  Inst inst;
  Word member = kNone;

  bool is_member() const { return member != kNone; }
  Decorations decorations() const { return inst.module().member_decorations(inst.id(), member); }
  /// The member's type, a variable's data type, a pointer's pointee type, or else the value's type.
  const Type& type() const {
    if (is_member()) return inst.result().as_type().member(member);
    if (is_variable(inst.op())) return variable_data_type(inst);
    return inst.type().is_pointer() ? inst.type().element() : inst.type();
  }
  operator Place() const { return is_member() ? Place(inst[member]) : Place(inst); }
};

/// "%color", "member 'range' of struct %Light"
inline std::string describe(const DecorationTarget& target) {
  return target.is_member() ? describe(MemberOf{target.inst.result().as_type(), target.member})
                            : describe(target.inst.result());
}

inline bool comes_from_group(const DecorationTarget& target, const Decorated& decoration) {
  return target.inst.module().words[decoration.inst.at() + 1] != target.inst.id();
}

/// Reports at `decoration`, with a note at its target.
template <typename... Args>
IRVET_COLD Finding report_decoration(Checker& checker, Citation cited, const DecorationTarget& target,
                                     const Decorated& decoration, FormatString<Args...> format, const Args&... args) {
  return checker.report(cited, decoration, format, args...)
      .note(target.inst, "{} is defined here", target.inst.result());
}

/// Each runs only for a decoration whose target is of an allowed kind.
using DecorationCheck = void(Checker&, const DecorationTarget&, const Decorated&);
DecorationCheck check_access_qualifier;  // qualifier.cpp
DecorationCheck check_coherence;
DecorationCheck check_parameter_attribute;
DecorationCheck check_rounding_mode;  // float_control.cpp
DecorationCheck check_fast_math;
DecorationCheck check_no_contraction;
DecorationCheck check_binding;    // memory/resources.cpp
DecorationCheck check_component;  // interface/location.cpp

}  // namespace irvet::spirv
