// Finds the SPIR-V modules that are embedded in other files.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string_view>

namespace irvet::engine {

struct EmbeddedModule {
  std::string_view bytes;  ///< valid only during the call that receives it
  std::string_view array;  ///< the name of the array that contains it, if any
  std::size_t offset = 0;  ///< in the file: of the module, or of its array's first element
  std::uint32_t line = 0;  ///< of that element, from 1; 0 for a module that is stored as binary
};

/// Visits the modules that are stored as binary, in either byte order and at any alignment, and then those in arrays
/// in source code. Takes linear time.
void scan_for_modules(std::string_view file, const std::function<void(const EmbeddedModule&)>& visit);

}  // namespace irvet::engine
