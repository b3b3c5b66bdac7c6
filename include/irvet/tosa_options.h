// The target of a TOSA model.
#pragma once

namespace irvet {

struct TosaOptions {};

}  // namespace irvet
