// What Vulkan asks of an image's format.
#pragma once

#include "spirv/rules/images/image.h"

namespace irvet::spirv {

/// The format is of the kind and width of the Sampled Type.
void check_format_of_type(Checker& checker, Image image);

/// The format has the signedness of an access to `operand` with these image operands. Returns false after an error.
bool check_format_of_access(Checker& checker, Operand operand, Image image, Word image_operands);

}  // namespace irvet::spirv
