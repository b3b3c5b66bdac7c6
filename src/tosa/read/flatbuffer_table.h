// Checked access to a flatbuffer of any schema. The library verifies each part as it is reached.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <optional>
#include <string_view>
#include <vector>

#include "tosa/read/reading.h"

namespace irvet::tosa::flat {

class Table;

/// Where a table of a translated flatbuffer came from.
struct TableSource {
  std::uint32_t from_end;  ///< the table's distance from the end of the flatbuffer
  std::uint32_t offset;    ///< in the text
};

class Buffer {
 public:
  /// Damage is reported under `damaged`. `bytes` start at `file_offset`; or they are a translation, and `sources` lists
  /// their tables by increasing distance from the end.
  Buffer(std::string_view bytes, const Rule& damaged, Sink& sink, std::uint64_t file_offset = 0,
         std::span<const TableSource> sources = {});

  Table root();
  std::string_view bytes() const { return bytes_; }
  std::size_t offset_of(const void* part) const {
    return static_cast<std::size_t>(static_cast<const char*>(part) - bytes_.data());
  }
  Place place_of(const void* part) const;

  void verify(bool condition, const void* part, std::string_view what) const {
    if (!condition) fail(place_of(part), what);
  }
  [[noreturn]] void fail(Place place, std::string_view what) const;
  /// Tables may share their parts, so a small file can cause unbounded work. This charges work to a budget.
  void spend(std::size_t bytes);

  flatbuffers::Verifier& verifier() { return verifier_; }

 private:
  std::vector<std::uint64_t> aligned_copy_;  // only of bytes that are not aligned
  std::string_view bytes_;
  const Rule& damaged_;
  Sink& sink_;
  std::uint64_t file_offset_;
  std::span<const TableSource> sources_;
  flatbuffers::Verifier verifier_;
  std::size_t budget_;
};

inline flatbuffers::voffset_t slot(auto field) {
  return flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(field));
}

/// A fault is reported, then thrown as BadInput. A field that is absent reads as empty.
class Table {
 public:
  Table(Buffer& buffer, const std::uint8_t* start);

  Place place() const { return buffer_->place_of(table_); }

  template <typename T>
  T scalar(auto field, T absent = {}) const {
    buffer_->verify(table_->VerifyField<T>(buffer_->verifier(), slot(field), sizeof(T)), table_, "a field");
    return table_->GetField<T>(slot(field), absent);
  }
  bool flag(auto field) const { return scalar<std::uint8_t>(field) != 0; }
  std::string_view string(auto field) const { return string_at(target(slot(field))); }
  /// The bytes of a vector whose items are `item_size` bytes each.
  std::string_view bytes(auto field, std::size_t item_size = 1) const {
    return vector_at(target(slot(field)), item_size);
  }
  std::vector<std::int64_t> integers(auto field) const { return integers_at(target(slot(field))); }
  std::optional<Table> table(auto field) const {
    const std::uint8_t* const start = target(slot(field));
    return start ? std::optional(Table(*buffer_, start)) : std::nullopt;
  }

  template <typename Visit>
  void for_each_table(auto field, Visit visit) const {
    for_each_target(slot(field), [&](const std::uint8_t* start) { visit(Table(*buffer_, start)); });
  }
  template <typename Visit>
  void for_each_string(auto field, Visit visit) const {
    for_each_target(slot(field), [&](const std::uint8_t* start) { visit(string_at(start)); });
  }

 private:
  const std::uint8_t* target(flatbuffers::voffset_t slot) const;
  const std::uint8_t* follow(const void* offset) const;
  std::string_view string_at(const std::uint8_t* start) const;
  std::string_view vector_at(const std::uint8_t* start, std::size_t item_size) const;
  std::vector<std::int64_t> integers_at(const std::uint8_t* start) const;

  template <typename Visit>
  void for_each_target(flatbuffers::voffset_t slot, Visit visit) const {
    constexpr std::size_t kOffsetSize = sizeof(flatbuffers::uoffset_t);
    const std::string_view offsets = vector_at(target(slot), kOffsetSize);
    for (std::size_t at = 0; at < offsets.size(); at += kOffsetSize) visit(follow(offsets.data() + at));
  }

  Buffer* buffer_;
  const flatbuffers::Table* table_;
};

}  // namespace irvet::tosa::flat
