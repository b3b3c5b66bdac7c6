// Type patterns and signatures: the regular rules, as data that reads like the specification.
#pragma once

#include <initializer_list>
#include <string>

#include "base/platform.h"
#include "spirv/check/checker.h"

namespace irvet::spirv {

/// A set of types. Start from one in `pattern`, and narrow or widen it: `ints.of_width(32).or_vector()`.
struct TypePattern {
  /// What must equal the same fact of another operand's type (of its pointee, if this is `pointer_to` too).
  /// kAlike is kSameType, but lets two KHR cooperative matrices differ, as their shapes have rules of their own.
  enum Same : std::uint8_t { kSameType = 1, kSameCount = 2, kSameWidth = 4, kSameScalar = 8, kAlike = 16 };
  static constexpr int kResult = -1;

  Word traits = ~Word{0};
  StorageSet storage = StorageSet::all();
  Op declared_by = Op::Nop;
  std::uint8_t same = 0;
  std::int8_t other = kResult;
  std::uint8_t array_length = 0;  ///< 0 for any
  bool in_array : 1 = false;
  bool behind_pointer : 1 = false;  ///< an untyped pointer fits any pointee
  bool must_be_constant : 1 = false;

  // Defined before its uses, or Clang cannot evaluate them at compile time.
  template <typename Change>
  constexpr TypePattern with(Change change) const {
    TypePattern changed = *this;
    change(changed);
    return changed;
  }

  constexpr TypePattern or_vector() const {
    return with([](auto& p) { p.traits |= trait::kVector; });
  }
  constexpr TypePattern or_cooperative_matrix() const {
    return with([](auto& p) { p.traits |= trait::kCooperativeMatrix; });
  }
  constexpr TypePattern vector() const { return only(trait::kForms, trait::kVector); }
  constexpr TypePattern matrix() const { return only(trait::kForms, trait::kMatrix); }
  /// A vector of any of these sizes; a size of 1 stands for a scalar.
  template <typename... N>
  constexpr TypePattern vector(N... sizes) const {
    return only(trait::kForms, trait::kVector | (((sizes == 1) || ...) ? trait::kScalar : 0)).of_count(sizes...);
  }
  /// With any of these numbers of components or columns: 1 to 4, 8 or 16.
  template <typename... N>
  constexpr TypePattern of_count(N... counts) const {
    return only(trait::kCounts, (trait::count(counts) | ...));
  }
  template <typename... N>
  constexpr TypePattern of_width(N... bits) const {
    return only(trait::kWidths, (trait::width(bits) | ...));
  }
  /// A pattern relates to one other operand only.
  constexpr TypePattern with_count_of(int operand) const { return like(operand, kSameCount); }
  constexpr TypePattern with_width_of(int operand) const { return like(operand, kSameWidth); }
  constexpr TypePattern with_scalar_of(int operand) const { return like(operand, kSameScalar); }
  /// Of a pointer: in one of these storage classes.
  constexpr TypePattern in(StorageSet classes) const {
    return with([&](auto& p) { p.storage = classes; });
  }
  constexpr TypePattern constant() const {
    return with([](auto& p) { p.must_be_constant = true; });
  }

  constexpr TypePattern only(Word group, Word allowed) const {
    return with([&](auto& p) { p.traits = (p.traits & ~group) | allowed; });
  }
  constexpr TypePattern like(int operand, Same what) const {
    return with([&](auto& p) {
      p.same |= what;
      p.other = static_cast<std::int8_t>(operand);
    });
  }

  /// Whether `type` fits, apart from what the pattern asks of other operands and of constness.
  bool matches(const Type& type) const { return subject_of(type) != nullptr; }
  /// What the traits were matched against, inside any pointer and array; null if `type` does not fit.
  const Type* subject_of(const Type& type) const { return is_plain() ? with_traits(type) : nested_subject_of(type); }
  const Type* with_traits(const Type& type) const { return (type.traits & ~traits) == 0 ? &type : nullptr; }
  IRVET_PURE IRVET_NOINLINE const Type* nested_subject_of(const Type& type) const;
  constexpr bool is_plain() const { return !in_array && !behind_pointer && declared_by == Op::Nop; }
};

/// "a 32-bit integer scalar or vector"
std::string describe(const TypePattern& pattern);

namespace pattern {

inline constexpr int result = TypePattern::kResult;

inline constexpr TypePattern anything{};
inline constexpr TypePattern scalars = anything.only(trait::kForms, trait::kScalar);
inline constexpr TypePattern bools = scalars.only(trait::kScalars, trait::kBool);
inline constexpr TypePattern ints = scalars.only(trait::kScalars, trait::kSigned | trait::kUnsigned);
inline constexpr TypePattern uints = scalars.only(trait::kScalars, trait::kUnsigned);
inline constexpr TypePattern floats = scalars.only(trait::kScalars, trait::kIeeeFloat | trait::kEncodedFloat);
inline constexpr TypePattern ieee_floats = scalars.only(trait::kScalars, trait::kIeeeFloat);
inline constexpr TypePattern numbers = scalars.only(trait::kScalars, (ints.traits | floats.traits) & trait::kScalars);
inline constexpr TypePattern int32 = ints.of_width(32);
inline constexpr TypePattern uint32 = uints.of_width(32);
inline constexpr TypePattern float32 = floats.of_width(32);

constexpr TypePattern same_as(int operand) { return anything.like(operand, TypePattern::kSameType); }
inline constexpr TypePattern same_as_result = same_as(result);
constexpr TypePattern scalar_of(int operand) { return scalars.with_scalar_of(operand); }

/// A type that this opcode declares, such as Op::TypeVoid or Op::TypeRayQueryKHR.
constexpr TypePattern declared_by(Op op) {
  return anything.with([&](auto& p) { p.declared_by = op; });
}
constexpr TypePattern array_of(TypePattern element, std::uint8_t length = 0) {
  return element.with([&](auto& p) {
    p.in_array = true;
    p.array_length = length;
  });
}
constexpr TypePattern pointer_to(TypePattern pointee) {
  return pointee.with([](auto& p) { p.behind_pointer = true; });
}
inline constexpr TypePattern pointers = pointer_to(anything);

}  // namespace pattern

/// The first relation of `pattern` between two different types that does not hold, or 0.
IRVET_PURE IRVET_NOINLINE Word broken_relation(const TypePattern& pattern, const Type& type, const Type& other);

/// Whether `operand`, which has `type`, fits `pattern`. It belongs to `inst`, which has `result_type`.
IRVET_ALWAYS_INLINE inline bool fits(Operand operand, const Type& type, const TypePattern& pattern, Inst inst,
                                     const Type& result_type) {
  const Type* subject = pattern.subject_of(type);
  if (!subject || (pattern.must_be_constant && !operand.is_constant())) return false;
  if (pattern.same == 0) return true;
  const Type& other =
      pattern.other == TypePattern::kResult ? result_type : inst[static_cast<std::uint8_t>(pattern.other)].type();
  return *subject == other || broken_relation(pattern, *subject, other) == 0;
}

/// The type that a result type names, or the type of any other operand.
inline const Type& type_of(Operand operand) {
  return operand.kind() == OperandKind::IdResultType ? operand.as_type() : operand.type();
}

/// Returns false after an error.
IRVET_COLD IRVET_NOINLINE bool report_mismatch(Checker& checker, Citation cited, Inst inst, Operand operand,
                                               const TypePattern& pattern);

/// Reports unless the type of `operand`, which is one of `inst`'s or its `result_type()`, fits `pattern`. An operand
/// that is absent or not an id fits. Returns false only after an error, so a rule that is off hides nothing.
inline bool expect(Checker& checker, Citation cited, Inst inst, Operand operand, const TypePattern& pattern) {
  return !is_id_use(operand.kind()) || fits(operand, type_of(operand), pattern, inst, inst.type()) ||
         report_mismatch(checker, cited, inst, operand, pattern);
}

IRVET_COLD IRVET_NOINLINE bool report_wrong_type(Checker& checker, Citation cited, Operand operand, const Type& wanted,
                                                 std::string_view source);

/// As `expect`, for one type. `source` ends the message: "..., but must be f32, the component type of the result".
inline bool expect_type(Checker& checker, Citation cited, Operand operand, const Type& wanted,
                        std::string_view source) {
  return *operand.definition().type == wanted || report_wrong_type(checker, cited, operand, wanted, source);
}

/// Adds a note that points at the definition of the id `operand`.
Finding note_definition(Finding finding, Operand operand);

/// The types that some instructions take. `Code` is Op, or an extended instruction set's enum.
template <typename Code>
struct SignatureOf {
  std::initializer_list<Code> ops;
  TypePattern result;                           ///< `anything` where there is none
  std::initializer_list<TypePattern> operands;  ///< by word; `anything` for a literal
  void (*then)(Checker&, Inst) = nullptr;       ///< what patterns cannot express; runs if they gave no error
};
using Signature = SignatureOf<Op>;

/// Whether the result and the operands fit. It reports nothing.
bool types_fit(Inst inst, const TypePattern& result, std::span<const TypePattern> operands);

/// The rules that a table of signatures reports under.
struct SignatureRules {
  const Rule* result = nullptr;
  const Rule* operand = nullptr;
};

/// Returns false after an error.
bool check_types(Checker& checker, Inst inst, const TypePattern& result, std::span<const TypePattern> operands,
                 SignatureRules rules);

template <typename Code>
void check_signature(Checker& checker, Inst inst, const SignatureOf<Code>& signature, SignatureRules rules) {
  if (check_types(checker, inst, signature.result, signature.operands, rules) && signature.then)
    signature.then(checker, inst);
}

}  // namespace irvet::spirv
