// Triggers: which instructions of an opcode a check concerns. The driver tests them without a call.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "spirv/module/module.h"

namespace irvet::spirv {

/// A check runs only if its trigger holds, and does not test that again.
struct Trigger {
  enum class Subject : std::uint8_t { Always, ContainedKinds, PointeeKind, Storage, Decoration, Set };

  Subject subject = Subject::Always;
  /// The word that it looks at, counted from the opcode. The grammar must require that word.
  std::uint8_t position = 0;
  std::uint64_t mask = 0;

  /// `inst` points to the first word of an instruction that is not faulty.
  bool holds(const IdTable& ids, const Word* inst) const {
    if (subject == Subject::Always) return true;
    const Word word = inst[position];
    if (subject == Subject::Decoration) return has_bit(word);
    if (subject == Subject::Set) return has_bit(ids[word].home);
    const Type& type = *ids[word].type;
    if (subject == Subject::ContainedKinds) return (type.contained_kinds & mask) != 0;
    return has_bit(subject == Subject::Storage ? static_cast<Word>(type.storage)
                                               : static_cast<Word>(type.element().kind));
  }

 private:
  bool has_bit(Word bit) const { return bit < 64 && (mask >> bit & 1) != 0; }
};

namespace when {

/// An enumerant of 64 or more does not compile.
template <typename E>
consteval Trigger any_of(Trigger::Subject subject, std::uint8_t position, std::initializer_list<E> values) {
  Trigger trigger{subject, position};
  for (const E value : values) trigger.mask |= std::uint64_t{1} << static_cast<Word>(value);
  return trigger;
}

/// The type, or the type of the value, is or contains one of `kinds`. A result type is word 1.
consteval Trigger type_contains(std::uint8_t position, std::initializer_list<TypeKind> kinds) {
  return any_of(Trigger::Subject::ContainedKinds, position, kinds);
}
consteval Trigger points_to(std::uint8_t position, std::initializer_list<TypeKind> kinds) {
  return any_of(Trigger::Subject::PointeeKind, position, kinds);
}
consteval Trigger points_into(std::uint8_t position, std::initializer_list<StorageClass> classes) {
  return any_of(Trigger::Subject::Storage, position, classes);
}
consteval Trigger decoration_is(std::uint8_t position, std::initializer_list<Decoration> decorations) {
  return any_of(Trigger::Subject::Decoration, position, decorations);
}
/// For OpExtInst.
consteval Trigger set_is(std::initializer_list<ExtSet> sets) { return any_of(Trigger::Subject::Set, 3, sets); }

}  // namespace when
}  // namespace irvet::spirv
