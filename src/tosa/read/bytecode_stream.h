// The primitives of MLIR bytecode.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>

#include "tosa/read/reading.h"

namespace irvet::tosa {

extern const Rule kBytecodeDamaged;

/// A part of the input, read from its start. A fault is reported, then thrown as BadInput.
class Stream {
 public:
  struct Flagged {
    std::uint64_t value;
    bool flag;
  };

  Stream(std::string_view bytes, std::string_view input, Sink& sink) : rest_(bytes), input_(input), sink_(&sink) {}

  bool empty() const { return rest_.empty(); }
  std::string_view rest() const { return rest_; }
  Place place() const { return {static_cast<std::uint64_t>(rest_.data() - input_.data()), 1}; }
  Stream over(std::string_view bytes) const { return {bytes, input_, *sink_}; }

  std::string_view bytes(std::uint64_t size) {
    if (size > rest_.size()) fail("the data ends {} too early", Counted{size - rest_.size(), "byte"});
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::uint8_t byte() { return static_cast<std::uint8_t>(bytes(1)[0]); }

  /// The trailing zeros of the first byte count the bytes that follow it.
  std::uint64_t number() {
    const std::uint8_t first = byte();
    if (first & 1) return first >> 1;
    const int more = std::countr_zero(first);
    std::uint64_t value = 0;
    int shift = 0;
    for (const char next : bytes(more)) value |= std::uint64_t{static_cast<std::uint8_t>(next)} << 8 * shift++;
    return more == 8 ? value : (value << 8 | first) >> (more + 1);
  }
  std::int64_t signed_number() {
    const std::uint64_t zigzag = number();
    return static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
  }
  Flagged flagged() {
    const std::uint64_t both = number();
    return {both >> 1, (both & 1) != 0};
  }
  /// The length of a list, each of whose items takes a byte or more.
  std::size_t count() {
    const std::uint64_t items = number();
    if (items > rest_.size()) fail("a list declares {} items, but only {} bytes are left", items, rest_.size());
    return items;
  }
  std::string_view blob() { return bytes(number()); }

  void require_item(std::uint64_t index, std::size_t size, std::string_view what) const {
    if (index >= size) fail("{} index {} is out of range for a table of {}", what, index, size);
  }
  template <typename List>
  auto& item(List& list, std::uint64_t index, std::string_view what) const {
    require_item(index, list.size(), what);
    return list[index];
  }

  void align(std::uint64_t alignment) {
    if (!std::has_single_bit(alignment)) fail("alignment {} is not a power of two", alignment);
    bytes((0 - place().offset) & (alignment - 1));
  }

  struct Section {
    std::uint8_t id;
    std::string_view data;
  };
  Section section() {
    constexpr std::uint8_t kIsAligned = 0x80;
    const std::uint8_t head = byte();
    const std::uint64_t size = number();
    if (head & kIsAligned) align(number());
    return {static_cast<std::uint8_t>(head & ~kIsAligned), bytes(size)};
  }

  template <typename... Args>
  [[noreturn]] void fail(FormatString<Args...> format, const Args&... args) const {
    sink_->report(kBytecodeDamaged, place(), "the bytecode is damaged: {}", formatv(format, args...));
    throw BadInput{};
  }

 private:
  std::string_view rest_;
  std::string_view input_;
  Sink* sink_;
};

}  // namespace irvet::tosa
