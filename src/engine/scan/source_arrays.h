// Reads the arrays of integers and the string literals in C, C++ and Rust source code.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

namespace irvet::engine {

struct SourceArray {
  std::string_view name;   ///< empty for a bare list, as in a file that is meant for #include
  std::size_t offset;      ///< of its first element in the file
  std::string_view bytes;  ///< its elements as 32-bit words if one is SPIR-V's magic number, and otherwise as bytes
};

/// Visits the arrays that are large enough for a module, in order. Macros and expressions are not evaluated.
/// `file` may mix text and binary data, as an archive does.
void for_each_source_array(std::string_view file, const std::function<void(const SourceArray&)>& visit);

}  // namespace irvet::engine
