// The forms of instructions. Code repeats few of them, and most checks need to see only the first instruction of each.
//
// A form is an instruction's opcode, result type and literals, and the class of each value that it uses. Values of one
// class have the same type. If they are pointers or constants, the same opcode defines them; and constants other than
// floats are the same one. `has_form` says which code has a form. So have OpConstant, less its number, and an
// OpDecorate that comes before its target, less that target and a numeric parameter.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "base/bytes.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

/// From 1.
using ValueClass = std::uint16_t;

struct Form {
  static constexpr int kMaxOperands = 4;  ///< of values, and of literals

  std::uint64_t head = 0;  ///< the first word, and the result type; 0 for no form
  std::uint64_t values = 0;
  Word literals = 0;

  void add_value(ValueClass value) { values = values << 16 | value; }
  /// Returns false if it is too large for a form. They count from -1, which is a shuffle's undefined component.
  bool add_literal(Word literal) {
    literals = literals << 8 | (literal + 1);
    return literal + 1 <= 0xFF;
  }
};

/// A cache of the forms that a module has had so far. A collision only costs a second check.
class Forms {
 public:
  struct Entry {
    std::uint64_t head;
    std::uint64_t values;
    Word literals;
    ValueClass result_class;  ///< 0 for a tracked result
    bool has_usual_result;    ///< its class is `usual_class`
  };

  void reset(std::size_t module_words) {
    mask_ = std::min(std::bit_ceil(module_words / 16 + 1), kMaxEntries) - 1;
    entries_.reset_to_zero(mask_ + 1);
    next_class_ = kTypesWithClasses * kClassesPerType;
    is_open_ = true;
  }
  /// Forgets all forms, and takes no more.
  void close() {
    if (std::exchange(is_open_, false)) entries_.reset_to_zero(mask_ + 1);
  }

  /// The only entry that could hold `form`.
  const Entry& entry_for(const Form& form) const { return entries_[slot_of(form)]; }
  void add(const Form& form, ValueClass result_class, bool is_usual) {
    for (std::uint64_t rest = next_class_ == kLeftOver ? form.values : 0; rest != 0; rest >>= 16)
      if (static_cast<ValueClass>(rest) == kLeftOver) return;
    if (is_open_) entries_[slot_of(form)] = {form.head, form.values, form.literals, result_class, is_usual};
  }

  /// Tells apart the usual sources of pointers, and then those of constants; 0 for any other opcode.
  static constexpr Word variant_of(Op op) {
    switch (op) {
      case Op::Variable: return 1;
      case Op::FunctionParameter: return 2;
      case Op::AccessChain: return 3;
      case Op::InBoundsAccessChain: return 4;
      case Op::InBoundsPtrAccessChain: return 5;
      case Op::Constant: return kFirstConstant;
      case Op::ConstantComposite: return kFirstConstant + 1;
      default: return is_constant(op) ? kClassesPerType : 0;
    }
  }
  /// Whether the class of a value follows from its type and variant, as most do.
  static bool has_usual_class(const Type& type, Word variant) {
    if (type.index >= kTypesWithClasses) return false;
    if (variant < kFirstConstant) return !type.is_pointer() || variant != 0;
    return variant < kClassesPerType && (type.traits & trait::kIeeeFloat) != 0;
  }
  static ValueClass usual_class(const Type& type, Word variant) {
    return static_cast<ValueClass>(type.index * kClassesPerType + variant);
  }
  /// Two calls may give different classes to values that could share one.
  ValueClass class_of(const Type& type, Word variant) {
    if (has_usual_class(type, variant)) return usual_class(type, variant);
    return next_class_ != kLeftOver ? next_class_++ : kLeftOver;
  }

 private:
  static constexpr std::size_t kMaxEntries = 1024;
  static constexpr Word kTypesWithClasses = 4096;
  static constexpr Word kClassesPerType = 8;
  static constexpr Word kFirstConstant = 6;
  static constexpr ValueClass kLeftOver = 0xFFFF;  // once all others are taken; no form with it is remembered

  std::size_t slot_of(const Form& form) const {
    constexpr std::uint64_t kOdd = 0x1F35A7BD;
    return slot_for<kMaxEntries>(form.head + (form.values + (std::uint64_t{form.literals} << 32)) * kOdd) & mask_;
  }

  FlatVector<Entry> entries_;
  std::size_t mask_ = 0;
  ValueClass next_class_ = 0;
  bool is_open_ = false;
};

}  // namespace irvet::spirv
