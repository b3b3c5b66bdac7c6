// The forms of instructions. Code repeats few of them, and most checks need to see only the first instruction of each.
//
// A form is an instruction's opcode, result type and literals, and the class of each value that it uses. Values of one
// class have the same type. They are the same constant, if they are constants, and are defined by the same opcode, if
// they are pointers.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "base/bytes.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

/// 0 is no class.
using ValueClass = std::uint16_t;

/// Only a form that lost nothing in packing may be remembered.
struct Form {
  static constexpr int kMaxOperands = 4;  ///< of values, and of literals

  std::uint64_t head = 0;  ///< the first word, and the result type
  std::uint64_t values = 0;
  Word literals = 0;

  void add_value(ValueClass value) { values = values << 16 | value; }
  /// Returns false if it is too large. They count from -1, which is a shuffle's undefined component.
  bool add_literal(Word literal) {
    literals = literals << 8 | (literal + 1);
    return literal + 1 <= 0xFF;
  }
};

/// A cache of the forms that a module has had so far. A collision only costs a second check.
class Forms {
 public:
  static constexpr Word kTypesWithClasses = 4096;

  struct Entry {
    std::uint64_t head;
    std::uint64_t values;
    Word literals;
    ValueClass result_class;
    bool has_usual_result;  ///< its class is `usual_class`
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
    if (is_open_) entries_[slot_of(form)] = {form.head, form.values, form.literals, result_class, is_usual};
  }

  /// For a value of `type` that `op` defines. Two calls may give different classes to values that could share one.
  IRVET_ALWAYS_INLINE ValueClass class_of(const Type& type, Op op) {
    return has_usual_class(type, op) ? usual_class(type, variant_of(op)) : new_class();
  }
  ValueClass new_class() { return next_class_ != 0 ? next_class_++ : 0; }

  /// Most classes follow from the type and the opcode.
  static bool has_usual_class(const Type& type, Op op) {
    return type.index < kTypesWithClasses && (!type.is_pointer() || variant_of(op) != 0) && !is_constant(op);
  }
  static ValueClass usual_class(const Type& type, Word variant) {
    return static_cast<ValueClass>(type.index * kClassesPerType + variant);
  }
  /// Tells apart the usual sources of pointers; 0 for any other opcode.
  static constexpr Word variant_of(Op op) {
    switch (op) {
      case Op::Variable: return 1;
      case Op::FunctionParameter: return 2;
      case Op::AccessChain: return 3;
      case Op::InBoundsAccessChain: return 4;
      case Op::InBoundsPtrAccessChain: return 5;
      default: return 0;
    }
  }

 private:
  static constexpr std::size_t kMaxEntries = 1024;
  static constexpr Word kClassesPerType = 8;

  std::size_t slot_of(const Form& form) const {
    const std::uint64_t sum = form.head + (form.values + (std::uint64_t{form.literals} << 32)) * 0x1F35A7BD;
    return slot_for<kMaxEntries>(sum) & mask_;
  }

  FlatVector<Entry> entries_;
  std::size_t mask_ = 0;
  ValueClass next_class_ = 0;  // 0 once all are taken
  bool is_open_ = false;
};

}  // namespace irvet::spirv
