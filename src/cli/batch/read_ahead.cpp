#include "cli/batch/read_ahead.h"

namespace irvet::cli {

void ReadAhead::read(std::span<const InputPath> group, os::FolderCache& folders) {
  files_.fill(std::nullopt);
  buffer_.reserve(kMaxFiles * kByteLimit);
  buffer_.fence(buffer_.capacity());
  std::array<os::Descriptor, kMaxFiles> descriptors;
  for (std::size_t i = 0; i < group.size(); ++i)
    if (group[i].kind == InputPath::Kind::RegularFile && group[i].error == 0)
      descriptors[i].reset(os::open_file(group[i].path, folders));

  char* next = buffer_.data();
  for (std::size_t i = 0; i < group.size(); ++i) {
    const std::ptrdiff_t count = descriptors[i].number() < 0 ? -1 : os::read(descriptors[i].number(), next, kByteLimit);
    const auto size = static_cast<std::size_t>(count);
    if (count < 0 || size == kByteLimit) continue;
    files_[i] = {next, size};
    next += (size + ReadBuffer::kAlignment - 1) / ReadBuffer::kAlignment * ReadBuffer::kAlignment;
  }
}

std::optional<std::string_view> ReadAhead::bytes_of(std::size_t index) const {
  const std::optional<std::string_view>& bytes = files_[index];
  if (bytes) buffer_.fence(static_cast<std::size_t>(bytes->data() - buffer_.data()) + bytes->size());
  return bytes;
}

}  // namespace irvet::cli
