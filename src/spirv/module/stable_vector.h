#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "base/platform.h"

namespace irvet::spirv {

/// A vector whose elements never move, and which, unlike std::deque, keeps its memory when it is cleared.
template <typename T>
class StableVector {
 public:
  struct Iterator {
    const StableVector* vector;
    std::size_t index;
    const T& operator*() const { return (*vector)[index]; }
    void operator++() { ++index; }
    bool operator==(const Iterator& other) const { return index == other.index; }
  };

  T& emplace_back() {
    if (size_ == chunks_.size() * kChunkSize) [[unlikely]]
      grow();
    return *std::construct_at(&(*this)[size_++]);
  }
  void clear() { size_ = 0; }

  std::size_t size() const { return size_; }
  T& operator[](std::size_t index) { return (*chunks_[index / kChunkSize])[index % kChunkSize]; }
  const T& operator[](std::size_t index) const { return (*chunks_[index / kChunkSize])[index % kChunkSize]; }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size_}; }

 private:
  static constexpr std::size_t kChunkSize = 64;
  using Chunk = std::array<T, kChunkSize>;

  IRVET_NOINLINE void grow() { chunks_.push_back(std::make_unique<Chunk>()); }

  std::vector<std::unique_ptr<Chunk>> chunks_;
  std::size_t size_ = 0;
};

}  // namespace irvet::spirv
