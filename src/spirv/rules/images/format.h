// Vulkan's requirements on image formats.
#pragma once

#include "spirv/rules/images/image.h"

namespace irvet::spirv {

/// Checks that the format matches the Sampled Type in kind and width.
void check_format_of_type(Checker& checker, Image image);

/// Checks that an access with these image operands has the format's signedness. Returns false after an error.
bool check_format_of_access(Checker& checker, Operand operand, Image image, Word image_operands);

/// Checks that a written texel has a value for each component of the format.
void check_written_components(Checker& checker, Operand texel, Image image);

}  // namespace irvet::spirv
