#pragma once

#include <memory>
#include <mutex>
#include <shared_mutex>
#include <unordered_map>

namespace irvet::layer {

/// What the layer keeps for each live object. A driver may give equal objects one handle, so entries are counted.
template <typename Handle, typename Value>
class HandleMap {
 public:
  /// Null if the handle is not known.
  std::shared_ptr<Value> find(Handle handle) const {
    const std::shared_lock lock(mutex_);
    const auto entry = entries_.find(handle);
    return entry == entries_.end() ? nullptr : entry->second.value;
  }

  void add(Handle handle, std::shared_ptr<Value> value) {
    const std::lock_guard lock(mutex_);
    Entry& entry = entries_[handle];
    entry = {std::move(value), entry.count + 1};
  }

  /// Call this before the driver frees the handle, as another thread may get the same one at once.
  void remove(Handle handle) {
    const std::lock_guard lock(mutex_);
    if (const auto entry = entries_.find(handle); entry != entries_.end() && --entry->second.count == 0)
      entries_.erase(entry);
  }

 private:
  struct Entry {
    std::shared_ptr<Value> value;
    std::size_t count = 0;
  };

  mutable std::shared_mutex mutex_;
  std::unordered_map<Handle, Entry> entries_;
};

}  // namespace irvet::layer
