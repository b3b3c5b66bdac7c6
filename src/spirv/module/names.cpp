#include "spirv/module/names.h"

namespace irvet::spirv {

std::string Names::of(Id id) const {
  return id < module_.source_names.size() ? std::string(module_.source_names[id]) : std::to_string(id);
}

}  // namespace irvet::spirv
