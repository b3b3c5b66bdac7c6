#include "tosa/read/flatbuffer_table.h"

#include <algorithm>

namespace irvet::tosa::flat {
namespace {

// The reader passes over an operator a few times, and writers may share names.
constexpr std::size_t work_limit(std::size_t size) { return (std::size_t{1} << 20) + 8 * size; }

std::string_view aligned(std::string_view bytes, std::vector<std::uint64_t>& copy) {
  if (reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(std::uint64_t) == 0) return bytes;
  copy.resize(bytes.size() / sizeof(std::uint64_t) + 1);
  std::ranges::copy(bytes, reinterpret_cast<char*>(copy.data()));
  return {reinterpret_cast<const char*>(copy.data()), bytes.size()};
}

const std::uint8_t* start_of(std::string_view bytes) { return reinterpret_cast<const std::uint8_t*>(bytes.data()); }

}  // namespace

// Only the tables need to be within the 2 GiB that the verifier can address; the weights of a larger file follow them.
Buffer::Buffer(std::string_view bytes, const Rule& damaged, Sink& sink, std::uint64_t file_offset,
               std::span<const TableSource> sources)
    : bytes_(aligned(bytes, aligned_copy_)),
      damaged_(damaged),
      sink_(sink),
      file_offset_(file_offset),
      sources_(sources),
      verifier_(start_of(bytes_), std::min<std::size_t>(bytes.size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1), 1, UINT32_MAX),
      budget_(work_limit(bytes.size())) {}

Table Buffer::root() {
  const flatbuffers::uoffset_t offset = verifier_.VerifyOffset(0);
  verify(offset != 0, bytes_.data(), "the root");
  return {*this, start_of(bytes_) + offset};
}

Place Buffer::place_of(const void* part) const {
  if (sources_.empty()) return {file_offset_ + offset_of(part), 1};
  const auto source = std::ranges::lower_bound(sources_, bytes_.size() - offset_of(part), {}, &TableSource::from_end);
  return source == sources_.end() ? Place{} : Place{source->offset, 1};
}

void Buffer::fail(Place place, std::string_view what) const {
  sink_.report(damaged_, place, "the flatbuffer is damaged or truncated: {} is missing or out of bounds", what);
  throw BadInput{};
}

void Buffer::spend(std::size_t bytes) {
  if (bytes > budget_) reject_over_limit(sink_, {}, "bytes in parts that tables share", work_limit(bytes_.size()));
  budget_ -= bytes;
}

Table::Table(Buffer& buffer, const std::uint8_t* start)
    : buffer_(&buffer), table_(reinterpret_cast<const flatbuffers::Table*>(start)) {
  buffer.verify(buffer.verifier().VerifyTableStart(start) && buffer.verifier().EndTable(), start, "a table");
  buffer.spend(16);
}

const std::uint8_t* Table::target(flatbuffers::voffset_t slot) const {
  buffer_->verify(table_->VerifyOffset(buffer_->verifier(), slot), table_, "a field");
  return table_->GetPointer<const std::uint8_t*>(slot);
}

const std::uint8_t* Table::follow(const void* offset) const {
  const flatbuffers::uoffset_t distance = buffer_->verifier().VerifyOffset(buffer_->offset_of(offset));
  buffer_->verify(distance != 0, offset, "an item of a list");
  return static_cast<const std::uint8_t*>(offset) + distance;
}

std::string_view Table::string_at(const std::uint8_t* start) const {
  if (!start) return {};
  const auto* const text = reinterpret_cast<const flatbuffers::String*>(start);
  buffer_->verify(buffer_->verifier().VerifyString(text), start, "a string");
  buffer_->spend(4 + text->size() / 16);
  return {text->c_str(), text->size()};
}

std::string_view Table::vector_at(const std::uint8_t* start, std::size_t item_size) const {
  if (!start) return {};
  buffer_->verify(buffer_->verifier().VerifyVectorOrString(start, item_size), start, "a list");
  const auto* const vector = reinterpret_cast<const flatbuffers::Vector<char>*>(start);
  return {vector->data(), vector->size() * item_size};
}

// One more than the maximum rank is enough to tell that there are too many.
std::vector<std::int64_t> Table::integers_at(const std::uint8_t* start) const {
  const std::string_view data = vector_at(start, sizeof(std::int32_t));
  std::vector<std::int64_t> integers(std::min(data.size() / sizeof(std::int32_t), kMaxRank + 1));
  buffer_->spend(integers.size() * sizeof(std::int32_t));
  for (std::size_t i = 0; i < integers.size(); ++i)
    integers[i] = flatbuffers::ReadScalar<std::int32_t>(data.data() + i * sizeof(std::int32_t));
  return integers;
}

}  // namespace irvet::tosa::flat
