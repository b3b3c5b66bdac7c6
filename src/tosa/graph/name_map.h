// A map from names to values that can forget its newest entries, as a scope does when it ends.
#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "tosa/graph/flat_vector.h"

namespace irvet::tosa {

/// Seeded by where the program was loaded, so that an input cannot be made to collide.
inline std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0) {
  static constexpr std::uint64_t kOdd = 0x9E3779B97F4A7C15;
  const auto mix = [](std::uint64_t value) {
    const auto product = static_cast<__uint128_t>(value) * kOdd;
    return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
  };
  std::uint64_t hash = mix(seed ^ reinterpret_cast<std::uintptr_t>(&kOdd)) + bytes.size();
  for (; bytes.size() >= sizeof hash; bytes.remove_prefix(sizeof hash)) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes.data(), sizeof word);
    hash = mix(hash ^ word);
  }
  std::uint64_t tail = 0;
  for (const char byte : bytes) tail = tail << 8 | static_cast<unsigned char>(byte);
  return mix(mix(hash ^ tail));
}

/// The names are views, and must outlive the map. A pointer to a value is good until the next `add`.
template <typename T>
class NameMap {
 public:
  struct Entry {
    std::string_view name;
    std::uint32_t hash;
    std::uint32_t next;  // links count entries from 1
    T value;
  };

  /// The newest entry for `name`, unless it is one of the `hidden` oldest of the map.
  T* find(std::string_view name, std::size_t hidden = 0) {
    Entry* const entry = find_entry(name, hidden);
    return entry ? &entry->value : nullptr;
  }
  Entry* find_entry(std::string_view name, std::size_t hidden = 0) {
    if (heads_.empty()) return nullptr;
    const auto hash = static_cast<std::uint32_t>(hash_bytes(name));
    for (std::uint32_t link = head(hash); link > hidden; link = entries_[link - 1].next)
      if (Entry& entry = entries_[link - 1]; entry.hash == hash && entry.name == name) return &entry;
    return nullptr;
  }

  void add(std::string_view name, T value) {
    if (entries_.size() == heads_.size()) grow();
    const auto hash = static_cast<std::uint32_t>(hash_bytes(name));
    entries_.push_back({name, hash, head(hash), value});
    head(hash) = entries_.size();
  }

  std::size_t size() const { return entries_.size(); }

  void truncate(std::size_t size) {
    for (; entries_.size() > size; entries_.pop_back()) head(entries_.back().hash) = entries_.back().next;
  }

 private:
  std::uint32_t& head(std::uint32_t hash) { return heads_[hash & (heads_.size() - 1)]; }

  void grow() {
    const std::size_t size = heads_.empty() ? 32 : std::size_t{2} * heads_.size();
    heads_.clear();
    heads_.resize(size);
    std::uint32_t link = 0;
    for (Entry& entry : entries_) {
      entry.next = head(entry.hash);
      head(entry.hash) = ++link;
    }
  }

  FlatVector<Entry> entries_;
  FlatVector<std::uint32_t> heads_;
};

}  // namespace irvet::tosa
