// Arm's VGF: a container of SPIR-V modules, with the resources and constants that connect them.
#pragma once

#include <functional>
#include <string_view>

#include "base/sink.h"

namespace irvet::tosa {

struct VgfModule {
  std::string_view name;
  std::string_view entry_point;
  bool is_graph;  ///< rather than a compute shader
  Place place;    ///< of its table
  std::string_view spirv;
  std::uint64_t spirv_offset;  ///< in the file
};

/// Checks the container's tables, calls `visit` for each module that has SPIR-V, and locates the findings.
/// Without `visit`, all modules are reported as unchecked.
void read_vgf(std::string_view bytes, Sink& sink, const std::function<void(const VgfModule&)>& visit);

}  // namespace irvet::tosa
