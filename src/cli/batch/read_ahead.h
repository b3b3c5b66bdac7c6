// Reads small files in groups. The kernel and the validator evict each other's code from the processor's caches, so
// alternating between them for each file costs a folder of small shaders several percent more.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

#include "cli/batch/input_file.h"

namespace irvet::cli {

class ReadAhead {
 public:
  static constexpr std::size_t kMaxFiles = 16;
  /// A small file has fewer bytes.
  static constexpr std::size_t kByteLimit = std::size_t{32} << 10;

  /// Replaces the group. It has at most kMaxFiles inputs, which are all open at once.
  void read(std::span<const InputPath> group, os::FolderCache& folders);
  /// Empty unless the input is a small regular file that was read. Use InputFile for any other; it reports the errors.
  std::optional<std::string_view> bytes_of(std::size_t index) const;

 private:
  ReadBuffer buffer_;
  std::array<std::optional<std::string_view>, kMaxFiles> files_;
};

}  // namespace irvet::cli
