#include "spirv/check/signature.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "spirv/check/advice.h"

namespace irvet::spirv {
namespace {

Operand other_operand(Inst inst, const TypePattern& pattern) {
  return pattern.other == TypePattern::kResult ? inst.result_type() : inst[static_cast<std::size_t>(pattern.other)];
}

/// A size that depends on specialisation matches any size.
bool same_count(const Type& a, const Type& b) {
  if (a.count == 1 && b.count == 1) return true;
  if (a.is_scalar() != b.is_scalar() || a.is(TypeKind::CooperativeMatrix) != b.is(TypeKind::CooperativeMatrix))
    return false;
  return a.count == b.count || a.count == 0 || b.count == 0;
}

bool are_matrices_alike(const Type& a, const Type& b) {
  return a.op() == Op::TypeCooperativeMatrixKHR && b.op() == a.op() &&
         (a.traits & trait::kScalars) == (b.traits & trait::kScalars);
}

Finding report_relation(Checker& checker, Citation cited, Operand operand, const TypePattern& pattern, Operand other) {
  const Type& type = type_of(operand);
  const Word relation = broken_relation(pattern, *pattern.subject_of(type), type_of(other));
  const std::string_view fact = relation == TypePattern::kSameType     ? "type"
                                : relation == TypePattern::kSameScalar ? "component type"
                                : relation == TypePattern::kSameCount  ? "number of components"
                                                                       : "component width";
  const std::string role = describe(other.role());
  const std::string other_name =
      other.kind() == OperandKind::IdResultType ? "the result" : role.substr(0, role.rfind(" of "));
  if (pattern.behind_pointer)
    return checker.report(cited, operand, "{} is {}, but its pointee must have the {} of {}, which is {}",
                          operand.role(), type, fact, other_name, type_of(other));
  if (relation != TypePattern::kSameType)
    return checker.report(cited, operand, "{} is {}, but {} is {}; they must have the same {}", operand.role(), type,
                          other_name, type_of(other), fact);
  const Finding finding = checker.report(cited, operand, "{} is {}, but must have the type of {}, which is {}",
                                         operand.role(), type, other_name, type_of(other));
  advise_on_types(finding, operand, type, type_of(other));
  return finding;
}

/// Leaves cooperative matrices out of the message unless the module can have them.
TypePattern for_message(const Checker& checker, TypePattern pattern) {
  const Word forms = pattern.traits & trait::kForms;
  if (forms != trait::kForms && forms != trait::kCooperativeMatrix &&
      !checker.has(Capability::CooperativeMatrixKHR, Capability::CooperativeMatrixNV))
    pattern.traits &= ~trait::kCooperativeMatrix;
  return pattern;
}

/// Reports each id operand that does not fit. Returns false after an error.
IRVET_COLD IRVET_NOINLINE bool report_types(Checker& checker, Inst inst, const TypePattern& result,
                                            std::span<const TypePattern> operands, SignatureRules rules) {
  const Operand result_type = inst.result_type();
  if (!fits(result_type, inst.type(), result, inst, inst.type()) && result_type.exists() &&
      !report_mismatch(checker, *rules.result, inst, result_type, result))
    return false;

  Word failed = 0;                  // a bit for each operand, so that none is compared with a wrong one
  const Type* rejected = &kNoType;  // operands of the same wrong type are one mistake, often in the result type
  for (std::size_t i = 0; i < operands.size(); ++i) {
    const Operand operand = inst[i];
    const TypePattern& pattern = operands[i];
    if (!is_id_use(operand.kind()) || fits(operand, operand.type(), pattern, inst, inst.type())) continue;
    const bool follows = (pattern.same != 0 && pattern.other >= 0 && (failed >> pattern.other & 1) != 0) ||
                         (pattern.same != 0 && failed != 0 && operand.type() == *rejected);
    if (follows || report_mismatch(checker, *rules.operand, inst, operand, pattern)) continue;
    failed |= Word{1} << i;
    rejected = &operand.type();
  }
  return failed == 0;
}

/// The names of the bits of `group` that `traits` has, or nothing if it has all.
std::string alternatives(Word traits, Word group, std::initializer_list<std::pair<Word, std::string_view>> names) {
  std::vector<std::string_view> found;
  Word rest = traits & group;
  if (rest == group) return {};
  for (const auto& [bits, name] : names) {
    if ((rest & bits) != bits) continue;
    found.push_back(name);
    rest &= ~bits;
  }
  return join_list(found, "or");
}

std::string describe_traits(Word traits) {
  using namespace trait;
  const std::string widths =
      alternatives(traits, kWidths, {{width(8), "8-"}, {width(16), "16-"}, {width(32), "32-"}, {width(64), "64-"}});
  const std::string scalars = alternatives(traits, kScalars,
                                           {{kBool, "Boolean"},
                                            {kSigned | kUnsigned, "integer"},
                                            {kSigned, "signed integer"},
                                            {kUnsigned, "unsigned integer"},
                                            {kIeeeFloat | kEncodedFloat, "floating-point"},
                                            {kIeeeFloat, "IEEE floating-point"}});
  const std::string forms = alternatives(traits, kForms,
                                         {{kScalar, "scalar"},
                                          {kVector, "vector"},
                                          {kMatrix, "matrix"},
                                          {kCooperativeMatrix, "cooperative matrix"},
                                          {kPointer, "pointer"}});
  const std::string counts = alternatives(
      traits, kCounts, {{count(2), "2"}, {count(3), "3"}, {count(4), "4"}, {count(8), "8"}, {count(16), "16"}});

  std::string text = widths.empty() ? "" : widths + "bit ";
  text += scalars.empty() ? "" : scalars + " ";
  text += forms.empty() ? "value" : forms;
  if (!counts.empty()) text += formatv(" of {} {}", counts, traits & kMatrix ? "columns" : "components");
  return (std::string_view("8iIu").find(text[0]) == std::string_view::npos ? "a " : "an ") + text;
}

}  // namespace

const Type* TypePattern::nested_subject_of(const Type& type) const {
  const Type* subject = &type;
  if (behind_pointer) {
    if (!type.is_pointer() || !storage.contains(type.storage)) return nullptr;
    subject = &type.element();
    if (type.is(TypeKind::UntypedPointer)) return subject;
  }
  if (in_array) {
    if (!subject->is(TypeKind::Array) || (array_length != 0 && subject->count != array_length)) return nullptr;
    subject = &subject->element();
  }
  if (declared_by != Op::Nop && subject->op() != declared_by) return nullptr;
  return with_traits(*subject);
}

std::string describe(const TypePattern& pattern) {
  std::string text =
      pattern.declared_by != Op::Nop ? formatv("an {}", pattern.declared_by) : describe_traits(pattern.traits);
  if (pattern.in_array)
    text = pattern.array_length == 0 ? formatv("an array whose elements are each {}", text)
                                     : formatv("an array of {}, each {}", pattern.array_length, text);
  if (pattern.behind_pointer) text = text == "a value" ? "a pointer" : "a pointer to " + text;
  if (pattern.storage != StorageSet::all()) text += formatv(" in {}", pattern.storage);
  return text;
}

Word broken_relation(const TypePattern& pattern, const Type& type, const Type& other_type) {
  const Type& other = pattern.behind_pointer && other_type.is_pointer() ? other_type.element() : other_type;
  if (type == other || !type || !other) return 0;
  if (pattern.same & TypePattern::kSameType) return TypePattern::kSameType;
  if (pattern.same & TypePattern::kAlike && !are_matrices_alike(type, other)) return TypePattern::kSameType;
  if (pattern.same & TypePattern::kSameScalar && type.scalar() != other.scalar()) return TypePattern::kSameScalar;
  if (pattern.same & TypePattern::kSameCount && !same_count(type, other)) return TypePattern::kSameCount;
  if (pattern.same & TypePattern::kSameWidth && type.width != other.width) return TypePattern::kSameWidth;
  return 0;
}

bool report_mismatch(Checker& checker, Citation cited, Inst inst, Operand operand, const TypePattern& pattern) {
  const Type& type = type_of(operand);
  const Finding finding = !pattern.matches(type) ? checker.report(cited, operand, "{} is {}, but must be {}",
                                                                  operand.role(), type, for_message(checker, pattern))
                          : pattern.must_be_constant && !operand.is_constant()
                              ? checker.report(cited, operand, "{} must be a constant, but {} is defined by {}",
                                               operand.role(), operand, operand.def())
                              : report_relation(checker, cited, operand, pattern, other_operand(inst, pattern));
  advise_on_opcode(finding, inst, operand);
  note_definition(finding, operand);
  return !finding.is_error();
}

bool report_wrong_type(Checker& checker, Citation cited, Operand operand, const Type& wanted, std::string_view source) {
  if (!is_id_use(operand.kind()) || !wanted) return true;
  const Type& found = *operand.definition().type;
  const Finding finding =
      checker.report(cited, operand, "{} is {}, but must be {}, {}", operand.role(), found, wanted, source);
  advise_on_types(note_definition(finding, operand), operand, found, wanted);
  return !finding.is_error();
}

Finding note_definition(Finding finding, Operand operand) {
  if (operand.kind() == OperandKind::IdResultType) return finding;
  return finding.note(operand.def(), "{} is defined here", operand);
}

IRVET_FLATTEN bool types_fit(Inst inst, const TypePattern& result, std::span<const TypePattern> operands) {
  const Type& result_type = inst.type();
  bool all_fit = fits(inst.result_type(), result_type, result, inst, result_type);
  const TypePattern* pattern = operands.data();
  for (const Operand operand : inst.operands().first(operands.size()))
    all_fit &= fits(operand, operand.type(), *pattern++, inst, result_type);
  return all_fit;
}

bool check_types(Checker& checker, Inst inst, const TypePattern& result, std::span<const TypePattern> operands,
                 SignatureRules rules) {
  return types_fit(inst, result, operands) || report_types(checker, inst, result, operands, rules);
}

}  // namespace irvet::spirv
