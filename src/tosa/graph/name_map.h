// A map from names to values that can forget its newest entries, as a scope does when it ends.
#pragma once

#include <cstdint>

#include <string_view>

#include "base/flat_vector.h"
#include "base/hash.h"

namespace irvet::tosa {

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
