// Parts of a module as arguments of a message. Very long ones are truncated.
#pragma once

#include <string>

#include "base/brief.h"
#include "tint/ir/module.h"

namespace irvet::tint {

struct TypeName {
  const Module& module;
  Type type;
};
std::string describe(TypeName name);

/// A value as an operand spells it: `%x` or `1i`.
struct ValueName {
  const Module& module;
  Value value;
};
std::string describe(ValueName name);

}  // namespace irvet::tint
