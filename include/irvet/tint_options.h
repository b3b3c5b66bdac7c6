// What a Tint IR module may hold beyond the core.
#pragma once

namespace irvet {

struct TintOptions {};

}  // namespace irvet
