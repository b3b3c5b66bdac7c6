// The rules that only a module in memory can break.
#pragma once

#include "base/rule.h"

namespace irvet::tint {}  // namespace irvet::tint
