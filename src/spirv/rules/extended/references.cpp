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

}  // namespace

bool check_references(Checker& checker, Inst inst, std::span<const Reference> operands,
                      std::span<const Reference> repeated, ReferenceRules rules) {
  const std::size_t count = repeated.empty() ? std::min<std::size_t>(inst.size(), operands.size()) : inst.size();
  bool is_valid = true;
  for (std::size_t i = 0; i < count; ++i) {
    const Reference& wanted = i < operands.size() ? operands[i] : repeated[(i - operands.size()) % repeated.size()];
    const Operand operand = inst[i];
    if (!is_id_use(operand.kind()) || wanted.fits(operand)) continue;
    const Rule& rule = wanted.is_beyond ? *rules.beyond : *rules.reference;
    is_valid &= !checker
                     .report(rule, operand, "{} must be {}, but {} is {}", operand.role(), wanted.what, operand,
                             Origin{operand})
                     .note(operand.def(), "{} is defined here", operand)
                     .is_error();
  }
  return is_valid;
}

}  // namespace irvet::spirv
