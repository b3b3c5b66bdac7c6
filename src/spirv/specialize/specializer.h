// Gives specialisation constants their final values.
#pragma once

#include <span>

#include "base/sink.h"
#include "spirv/module/constant_values.h"

namespace irvet::spirv {

bool has_spec_constants(const Module& module);

/// Applies `given` and folds OpSpecConstantOp, into `values`. Afterwards `Operand::constant` and `Type::count` give
/// the specialised values. The module's words do not change.
void specialize(Module& module, std::span<const SpecValue> given, SpecializedValues& values, Sink& sink);

/// "%rows = 4 and %fast = true", or "the default values"
std::string describe(const SpecializedValues& values);

/// A warning that --pedantic makes an error. Unlike `Tolerated`, it stays on under --compat, as all the rules for
/// specialisation and pipelines do.
inline Citation as_warning(const Rule& rule, const Options& options) {
  return {rule, options.strictness == Strictness::Compat ? RuleTier::Notice : RuleTier::Tolerated};
}

}  // namespace irvet::spirv
