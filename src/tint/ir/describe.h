// Parts of a module as arguments of a message. Very long ones are truncated.
#pragma once

#include <string>
#include <string_view>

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

/// A word of the input.
struct Brief {
  std::string_view text;
};
std::string describe(Brief brief);

}  // namespace irvet::tint
