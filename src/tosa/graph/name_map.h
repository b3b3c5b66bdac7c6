// A scoped map from names to values: new entries shadow older ones, and can be popped when their scope ends.
#pragma once

#include <cstdint>
#include <string_view>

#include "base/hash_index.h"

namespace irvet::tosa {

/// The names are views, and must outlive the map. A pointer to a value is valid until the next `add`.
template <typename T>
class NameMap {
 public:
  struct Entry {
    std::string_view name;
    std::uint32_t hash;
    std::uint32_t shadowed;  // the previous entry with this name, counted from 1; or 0
    T value;
  };

  /// The newest entry for `name`, unless it is among the `hidden` oldest entries of the map.
  T* find(std::string_view name, std::size_t hidden = 0) {
    Entry* const entry = find_entry(name, hidden);
    return entry ? &entry->value : nullptr;
  }
  Entry* find_entry(std::string_view name, std::size_t hidden = 0) {
    const std::uint32_t link = index_.find(hash_text(name), is_named(name));
    return link > hidden ? &entries_[link - 1] : nullptr;
  }

  void add(std::string_view name, T value) {
    const std::uint32_t hash = hash_text(name);
    std::uint32_t& newest = index_.slot(hash, is_named(name));
    entries_.push_back({name, hash, newest, value});
    newest = entries_.size();
  }

  std::size_t size() const { return entries_.size(); }

  void truncate(std::size_t size) {
    for (; entries_.size() > size; entries_.pop_back()) {
      const Entry& entry = entries_.back();
      if (entry.shadowed == 0) {
        index_.erase(entry.hash, entries_.size());
      } else {
        index_.slot(entry.hash, [&](std::uint32_t link) { return link == entries_.size(); }) = entry.shadowed;
      }
    }
  }

 private:
  auto is_named(std::string_view name) const {
    return [this, name](std::uint32_t link) { return is_same_text(entries_[link - 1].name, name); };
  }

  FlatVector<Entry> entries_;
  HashIndex<std::uint32_t> index_;
};

}  // namespace irvet::tosa
