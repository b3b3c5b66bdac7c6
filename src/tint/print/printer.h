// A module as text, in the form that Tint prints today. No information is lost.
#pragma once

#include <string>

#include "tint/ir/module.h"

namespace irvet::tint {

/// Values without a name, blocks and control instructions are renumbered in order of appearance.
std::string print_module(const Module& module);

}  // namespace irvet::tint
