// A module as text, in the form that Tint prints today. No information is lost.
#pragma once

#include "base/text_writer.h"
#include "tint/ir/module.h"

namespace irvet::tint {

/// Values without a name, blocks and control instructions are renumbered in order of appearance.
void print_module(const Module& module, const TextWriter& write);

}  // namespace irvet::tint
