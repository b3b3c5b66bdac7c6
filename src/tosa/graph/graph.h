// A model, independent of its input format. Readers build it through Graph; rules see it const.
// An operator can be as small as nine bytes, so the graph is flat tables of 32-bit ids. Op, Block and Value are views
// of their rows.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/flat_vector.h"
#include "base/place.h"
#include "tosa/graph/attribute.h"
#include "tosa/graph/name_map.h"
#include "tosa/spec/operators.h"
#include "tosa/spec/target.h"

namespace irvet::tosa {

class Block;
class Graph;
class Op;

/// A position in a table.
using Id = std::uint32_t;
inline constexpr Id kNoId = UINT32_MAX;

/// How deep regions may nest. Level none allows 256 nested regions.
inline constexpr std::uint32_t kMaxNesting = 300;

/// The id of the placeholder for a value that could not be resolved.
inline constexpr Id kPoison = 0;

/// As much of a name as a message shows. Many operations can share one long name.
inline std::string_view shortened(std::string_view name) { return name.substr(0, 200); }

/// A row of one of a graph's tables, or none. It stays valid while the graph grows.
class Handle {
 public:
  Handle() = default;
  Handle(const Graph* graph, Id id) : graph_(graph), id_(id) {}

  Id id() const { return id_; }
  explicit operator bool() const { return id_ != kNoId; }
  bool operator==(const Handle& other) const { return id_ == other.id_; }

 protected:
  const Graph* graph_ = nullptr;
  Id id_ = kNoId;
};

class Value : public Handle {
 public:
  using Handle::Handle;

  /// Null if the type is unknown; an operator that uses such a value is not checked.
  const Type* type() const;
  /// None for a block's argument and for the result of an operation that is not kept.
  Op producer() const;
  /// None if that is not known.
  Block block() const;
};

/// Operands, results or arguments. A list of operands is valid until the graph grows.
class ValueList {
 public:
  struct Iterator {
    const ValueList& list;
    std::size_t index;

    Value operator*() const { return list[index]; }
    void operator++() { ++index; }
    bool operator!=(const Iterator& other) const { return index != other.index; }
  };

  ValueList() = default;
  /// The values `first`, `first + 1`, ...; or with `ids`, the values `ids[first]`, `ids[first + 1]`, ...
  ValueList(const Graph* graph, Id first, Id size, const Id* ids = nullptr)
      : graph_(graph), ids_(ids), first_(first), size_(size) {}

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  Value operator[](std::size_t index) const {
    const Id at = first_ + static_cast<Id>(index);
    return {graph_, ids_ ? ids_[at] : at};
  }
  Iterator begin() const { return {*this, 0}; }
  Iterator end() const { return {*this, size_}; }
  ValueList without_first() const { return {graph_, first_ + 1, size_ - 1, ids_}; }

 private:
  const Graph* graph_ = nullptr;
  const Id* ids_ = nullptr;
  Id first_ = 0;
  Id size_ = 0;
};

/// Its id is its position: an operation precedes the operations nested in it.
class Op : public Handle {
 public:
  using Handle::Handle;

  OpCode code() const { return row().code; }
  Place place() const;
  ValueList operands() const;
  ValueList results() const;
  /// Null if there is none. Valid until the graph grows.
  const Attribute* attribute(Key key) const;
  /// Saturated at 255.
  std::uint32_t region_count() const { return row().region_count; }
  Block first_block() const;
  /// The root has no block and no parent.
  Block block() const;
  Op parent() const;

 private:
  friend Graph;
  static constexpr std::uint16_t kLongLists = UINT16_MAX;
  struct Row {
    std::uint32_t offset;
    Id block;
    Id first_block = kNoId;
    Id links = 0;  // where Graph::links_ has its operands, its attributes, and its first result if it has one
    std::uint16_t operand_count = 0;  // if kLongLists, the two preceding links contain both counts
    std::uint16_t result_count = 0;
    std::uint8_t length = 0;  // of its place, saturated above what an excerpt shows
    std::uint8_t attribute_count = 0;
    std::uint8_t region_count = 0;
    OpCode code = OpCode::Foreign;
  };
  const Row& row() const;
  Id operand_count() const;
};

class Block : public Handle {
 public:
  using Handle::Handle;

  Op owner() const { return {graph_, row().owner}; }
  /// The owner's next block, in this region or a later one.
  Block next() const { return {graph_, row().next}; }
  ValueList arguments() const { return {graph_, row().first_argument, row().argument_count}; }
  /// None if the block is empty, or its last operation is not kept.
  Op last() const { return {graph_, row().last}; }
  /// The innermost block of a cond_if or while_loop that contains this block, or this block itself.
  Block control_block() const { return {graph_, row().control_block}; }
  /// Likewise, the innermost block of a module.
  Block module() const { return {graph_, row().module}; }
  /// Saturated at 255.
  std::uint32_t region() const { return row().region; }
  /// The number of enclosing blocks.
  std::uint32_t depth() const { return row().depth; }
  /// The number of enclosing cond_if and while_loop operators.
  std::uint32_t nesting() const { return row().nesting; }
  bool is_empty() const { return row().is_empty; }

 private:
  friend Graph;
  struct Row {
    Id owner;
    Id first_argument;
    Id argument_count;
    Id next = kNoId;
    Id last = kNoId;
    Id control_block = kNoId;
    Id module = kNoId;
    std::uint32_t region : 8 = 0;
    std::uint32_t depth : 10 = 0;
    std::uint32_t nesting : 10 = 0;
    std::uint32_t is_empty : 1 = 1;
  };
  static_assert(kMaxNesting < 1 << 10);
  const Row& row() const;
};

/// The values of a constant operand; null if `value` is not a constant.
const Constant* constant_of(Value value);

class Graph {
 public:
  using Types = std::span<const Type* const>;

  Graph();
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  /// Operation 0 is the root, an implicit module.
  Op op(Id id) const { return {this, id}; }
  Id op_count() const { return ops_.size(); }
  Value value(Id id) const { return {this, id}; }
  Id value_count() const { return values_.size(); }
  Block root() const { return {this, 0}; }
  const Type* type(Id id) const { return types_[id]; }
  const Attribute& attribute(Id id) const { return attributes_[id]; }

  /// `parts` need not outlive the call, except for the element's name. The rank is at most kMaxRank.
  const Type* intern(const TypeParts& parts);
  const Type* scalar_type(Scalar scalar);
  const Type* tensor_type(Element element, std::span<const std::int64_t> dims);
  const Type* unranked_type(Element element);
  const Type* shape_type(std::uint32_t length);
  const Type* function_type(Types members, std::size_t input_count);

  /// Begins an operation at the end of `block`. It is Foreign, and so not checked, until `finish`.
  Op begin_op(Block block, Place place);
  /// If several attributes have the same key, the first is kept.
  void finish(Op op, OpCode code, std::span<const Id> operands, std::span<const Attribute> attributes, Types results);
  /// The same, with attributes that were added, and results that were reserved from `first_result` on.
  void finish(Op op, OpCode code, std::span<const Id> operands, std::span<const Id> attributes, Types results,
              Id first_result);
  void set_operand(Op op, std::size_t index, Id value) { links_[op.row().links + index] = value; }
  void set_region_count(Op op, std::uint64_t count);
  /// Records that `block` continues with an operation that is not stored.
  void skip_op(Block block);
  /// Adds a block to `owner`, which will have the code `code`, after its block `previous` if it has any.
  /// Its arguments are new values, unless they were reserved from `first_argument` on.
  Block add_block(Op owner, OpCode code, Block previous, std::uint64_t region, Types arguments,
                  Id first_argument = kNoId);

  /// Adds `count` values of no type, and returns the first. They are results of `producer`, or else belong to `block`.
  Id reserve_values(std::size_t count, Op producer = {}, Block block = {});
  /// Adds a value that is neither a result nor an argument.
  Id add_value(const Type* type, Block block = {});
  void set_type(Id value, const Type* type) { values_[value].type = type ? type->id() : 0; }
  Id add_attribute(const Attribute& attribute);

  /// For readers whose constants are not operators: adds a constant that requires nothing of the target.
  Value add_constant(Block block, Place place, const Constant& constant);

  /// The attributes `var_shape` and `type` of a variable of type `tensor`.
  std::array<Attribute, 2> variable_attributes(const Type& tensor);

  /// A copy that lives as long as the graph.
  template <typename T>
  std::span<T> keep(std::span<const T> items) {
    T* const copy = static_cast<T*>(memory_.allocate(items.size_bytes() + (items.empty() ? 1 : 0), alignof(T)));
    std::uninitialized_copy(items.begin(), items.end(), copy);
    return {copy, items.size()};
  }
  template <typename T>
  T& keep_one(const T& item) {
    return keep(std::span<const T>(&item, 1))[0];
  }
  std::string_view keep_text(std::string_view text) { return {keep(std::span<const char>(text)).data(), text.size()}; }

 private:
  friend Block;
  friend Op;
  friend Value;

  static constexpr Id kOfBlock = 1U << 31;
  struct ValueRow {
    Id type = 0;
    Id owner = kNoId;  // its producer, or kOfBlock and its block
  };

  void define_values(Id first, Types types, Id owner);

  std::pmr::monotonic_buffer_resource memory_{std::size_t{1} << 14};
  FlatVector<Op::Row> ops_;
  FlatVector<Block::Row> blocks_;
  FlatVector<ValueRow> values_;
  FlatVector<Id> links_;
  FlatVector<Attribute> attributes_;
  std::array<Id, 256> recent_attributes_{};  // by hash: operators that repeat an attribute share its row
  FlatVector<Id> attribute_ids_;             // of the operation that is being finished
  FlatVector<const Type*> types_;            // the first is null
  HashIndex<Id> type_index_;
  std::array<const Type*, kElements.size()> scalar_types_{};
};

inline const Op::Row& Op::row() const { return graph_->ops_[id_]; }
inline const Block::Row& Block::row() const { return graph_->blocks_[id_]; }
inline const Type* Value::type() const { return graph_->types_[graph_->values_[id_].type]; }
inline Op Value::producer() const {
  const Id owner = graph_->values_[id_].owner;
  return {graph_, owner & Graph::kOfBlock ? kNoId : owner};
}
inline Id Op::operand_count() const {
  return row().operand_count == kLongLists ? graph_->links_[row().links - 2] : row().operand_count;
}
inline ValueList Op::operands() const { return {graph_, row().links, operand_count(), graph_->links_.data()}; }
inline ValueList Op::results() const {
  const Row& own = row();
  const Id count = own.operand_count == kLongLists ? graph_->links_[own.links - 1] : own.result_count;
  return {graph_, count == 0 ? 0 : graph_->links_[own.links + operand_count() + own.attribute_count], count};
}
inline Block Op::block() const { return {graph_, row().block}; }
inline Block Op::first_block() const { return {graph_, row().first_block}; }
inline Op Op::parent() const { return block() ? block().owner() : Op{}; }

/// Maps the places of a graph and of its operations back to the input.
class Origin : public Locator {
 public:
  /// A note that helps the user identify the operation; empty if its location is enough.
  virtual std::string context(Op op) = 0;
};

/// Finds the first operation at a place. If they are not in the order of their places, the first call sorts them.
class OpFinder {
 public:
  Op find(const Graph& graph, Place place);

 private:
  bool is_prepared_ = false;
  FlatVector<Id> by_offset_;  // empty if they are in order
};

}  // namespace irvet::tosa
