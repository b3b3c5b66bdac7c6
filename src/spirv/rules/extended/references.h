// The operands of instructions that describe a module, such as debug information, and what they refer to.
#pragma once

#include <span>

#include "spirv/rules/extended/table.h"

namespace irvet::spirv {

/// What an id must refer to. A literal in its place always matches.
struct Reference {
  std::string_view what;  ///< "an OpString"
  bool (*fits)(Operand);
  bool is_beyond = false;  ///< the reference validator does not check it
};

constexpr Reference beyond(Reference reference) { return {reference.what, reference.fits, true}; }

template <Op... kOps>
bool comes_from(Operand operand) {
  return is_one_of(operand.op(), kOps...);
}

inline bool is_uint32(const Type& type) { return type.is_int(32) && !type.is_signed(); }
inline bool is_number(Operand id) { return id.op() == Op::Constant && is_uint32(*id.definition().type); }

inline constexpr Reference kAnyId{"any id", [](Operand /*operand*/) { return true; }};
inline constexpr Reference kString{"an OpString", comes_from<Op::String>};
inline constexpr Reference kOpFunction{"an OpFunction", comes_from<Op::Function>};
inline constexpr Reference kNumber{"a 32-bit unsigned OpConstant", is_number};

template <typename Code>
struct ReferencesOf {
  std::initializer_list<Code> ops;
  std::initializer_list<Reference> operands;
  std::initializer_list<Reference> repeated;  ///< for all further operands, in turn
  void (*then)(Checker&, Inst) = nullptr;     ///< runs if the operands had no error
};

struct ReferenceRules {
  const Rule* reference;
  const Rule* beyond;
};

/// `inst` counts its operands as `ext_operands` does. Returns false after an error.
bool check_references(Checker& checker, Inst inst, std::span<const Reference> operands,
                      std::span<const Reference> repeated, ReferenceRules rules);

template <typename Code>
bool check_references(Checker& checker, Inst inst, const ReferencesOf<Code>& row, ReferenceRules rules) {
  if (!check_references(checker, inst, row.operands, row.repeated, rules)) return false;
  if (row.then) row.then(checker, inst);
  return true;
}

}  // namespace irvet::spirv
