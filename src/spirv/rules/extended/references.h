// The operands of instructions that describe a module, such as debug information, and what they refer to.
#pragma once

#include <span>

#include "spirv/rules/extended/table.h"

namespace irvet::spirv {

/// Some instructions of one extended set, or of several that number them alike.
class ExtInsts {
 public:
  constexpr ExtInsts() = default;
  template <typename Code>
  constexpr ExtInsts(std::initializer_list<ExtSet> sets, std::initializer_list<Code> ops) {
    for (const ExtSet set : sets) sets_ |= Word{1} << static_cast<Word>(set);
    for (const Code op : ops) numbers_[static_cast<Word>(op) / 32] |= Word{1} << static_cast<Word>(op) % 32;
  }

  constexpr ExtInsts operator|(ExtInsts other) const {
    other.sets_ |= sets_;
    for (std::size_t i = 0; i < numbers_.size(); ++i) other.numbers_[i] |= numbers_[i];
    return other;
  }

  IRVET_ALWAYS_INLINE bool any_defines(Operand id) const {
    const Definition& named = id.definition();
    if (!is_ext_inst(named.op)) return false;
    const Inst def(id.module(), named.at, named.op, 3);
    const Word number = def.required(1).word();
    return number / 32 < numbers_.size() && (numbers_[number / 32] >> number % 32 & 1) != 0 &&
           (sets_ >> static_cast<Word>(def.ext_set()) & 1) != 0;
  }

 private:
  Word sets_ = 0;
  std::array<Word, 4> numbers_{};
};

/// What an id must refer to: whatever `fits`, or one of `instructions`. A literal in its place always matches.
struct Reference {
  std::string_view what;  ///< "an OpString"
  bool (*fits)(Operand) = nullptr;
  ExtInsts instructions;
  bool is_beyond = false;  ///< the reference validator does not check it

  constexpr Reference(std::string_view text, bool (*test)(Operand), ExtInsts or_else = {})
      : what(text), fits(test), instructions(or_else) {}
  constexpr Reference(std::string_view text, ExtInsts only) : what(text), instructions(only) {}
};

constexpr Reference beyond(Reference reference) {
  reference.is_beyond = true;
  return reference;
}

template <Op... kOps>
bool comes_from(Operand operand) {
  return is_one_of(operand.op(), kOps...);
}

inline bool is_uint32(const Type& type) {
  return type.traits == (trait::kScalar | trait::kUnsigned | trait::width(32) | trait::count(1));
}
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
