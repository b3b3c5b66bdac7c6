// What irvet reads of a TOSA flatbuffer, schemas 1.0 and 1.1. The library verifies each part as it is reached.
#pragma once

#include <flatbuffers/flatbuffers.h>

#include <optional>
#include <string_view>
#include <vector>

#include "tosa/read/reading.h"

namespace irvet::tosa::flat {

extern const Rule kDamaged;
extern const Rule kVersion;

// The fields of each table, in the order of their slots.
enum class GraphField : std::uint8_t { Version, Regions };
enum class VersionField : std::uint8_t { Major, Minor };
enum class RegionField : std::uint8_t { Name, Blocks };
enum class BlockField : std::uint8_t { Name, Operators, Tensors, Inputs, Outputs, Shapes };
enum class OperatorField : std::uint8_t { Code, AttributeKind, Attributes, Inputs, Outputs, Location };
enum class TensorField : std::uint8_t { Name, Shape, Type, Data, IsVariable, IsUnranked, VariableName, Offset, Size };
enum class ShapeField : std::uint8_t { Name, Length, Data };

/// Indexed by a file's code for the type. Index means a shape, which schema 1.0 stores as a tensor.
inline constexpr Scalar kScalars[] = {
    Scalar::None,    Scalar::Bool,    Scalar::I4,      Scalar::I8,    Scalar::I16,     Scalar::I32,     Scalar::I48,
    Scalar::F32,     Scalar::F16,     Scalar::Bf16,    Scalar::Index, Scalar::Fp8E4M3, Scalar::Fp8E5M2, Scalar::Fp6E2M3,
    Scalar::Fp6E3M2, Scalar::Fp4E2M1, Scalar::Fp8E8M0, Scalar::I64,   Scalar::MxInt8,
};

/// The operators that follow DivFloorShape in schema 1.1, and that are newer than the draft that irvet knows.
inline constexpr std::string_view kNewerOperators[] = {"assert_equal_shape", "conv2d_block_scaled",
                                                       "max_pool2d_adaptive", "avg_pool2d_adaptive"};

class Table;

class Buffer {
 public:
  Buffer(std::string_view bytes, Sink& sink);

  /// The root table, once the file is known to be a TOSA flatbuffer of a version that can be read.
  Table root();
  std::string_view bytes() const { return bytes_; }
  Place place_of(const void* part) const;

  void verify(bool condition, const void* part, std::string_view what) const;
  /// Tables may share their parts, so a small file can cause unbounded work. This charges work to a budget.
  void spend(std::size_t bytes);

  flatbuffers::Verifier& verifier() { return verifier_; }

 private:
  std::vector<std::uint64_t> aligned_copy_;  // only of bytes that are not aligned
  std::string_view bytes_;
  Sink& sink_;
  flatbuffers::Verifier verifier_;
  std::size_t budget_;
};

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
  std::string_view bytes(auto field) const { return vector_at(target(slot(field)), 1); }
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
  static flatbuffers::voffset_t slot(auto field) {
    return flatbuffers::FieldIndexToOffset(static_cast<flatbuffers::voffset_t>(field));
  }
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

/// The attributes of an operator from its table. `input` is the type of its first input, if that is known.
void read_attributes(const Table& table, OpCode code, const Type* input, Graph& graph, std::vector<Attribute>& read);

/// Takes `data` as all the values of `constant`; writers pad it to a multiple of 8 bytes.
/// Returns the expected size if the data has a different one.
std::optional<Wide> adopt_data(Constant& constant, std::string_view data);

}  // namespace irvet::tosa::flat
