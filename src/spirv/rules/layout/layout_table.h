// The table that shows a struct's layout beside an error.
#pragma once

#include "spirv/rules/layout/type_layout.h"

namespace irvet::spirv {

/// The members around `marked`, which is one of `layouts.members_of(structure)`, in the order of their offsets.
Table layout_table(const TypeLayouts& layouts, const Type& structure, const Member& marked, Layout layout);

}  // namespace irvet::spirv
