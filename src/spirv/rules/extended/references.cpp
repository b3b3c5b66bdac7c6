#include "spirv/rules/extended/references.h"

namespace irvet::spirv {
namespace {

/// "OpConstant of type i32", "DebugSource"
struct Origin {
  Operand operand;
};

std::string describe(Origin origin) {
  const Type& type = origin.operand.type();
  if (!type || type.is(TypeKind::Void)) return describe(origin.operand.def());
  return formatv("{} of type {}", origin.operand.def(), type);
}

IRVET_COLD IRVET_NOINLINE bool report_reference(Checker& checker, Operand operand, const Reference& wanted,
                                                ReferenceRules rules) {
  const Rule& rule = wanted.is_beyond ? *rules.beyond : *rules.reference;
  return !checker
              .report(rule, operand, "{} must be {}, but {} is {}", operand.role(), wanted.what, operand,
                      Origin{operand})
              .note(operand.def(), "{} is defined here", operand)
              .is_error();
}

bool matches(Operand operand, const Reference& wanted) {
  if (wanted.fits == is_number) return is_number(operand);  // most operands are numbers, so that test is inlined
  return wanted.instructions.any_defines(operand) || (wanted.fits && wanted.fits(operand));
}

}  // namespace

IRVET_FLATTEN bool check_references(Checker& checker, Inst inst, std::span<const Reference> operands,
                                    std::span<const Reference> repeated, ReferenceRules rules) {
  bool is_valid = true;
  const Reference* wanted = operands.data();
  const Reference* last = wanted + operands.size();
  for (const Operand operand : inst.operands()) {
    if (wanted == last) {
      if (repeated.empty()) break;
      wanted = repeated.data();
      last = wanted + repeated.size();
    }
    if (!matches(operand, *wanted) && is_id_use(operand.kind()))
      is_valid &= report_reference(checker, operand, *wanted, rules);
    ++wanted;
  }
  return is_valid;
}

}  // namespace irvet::spirv
