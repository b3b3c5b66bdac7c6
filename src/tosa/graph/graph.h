// A model, whatever it was read from. Readers build it through Graph; rules see it const.
#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/place.h"
#include "tosa/graph/constant.h"
#include "tosa/graph/name_map.h"
#include "tosa/graph/type.h"
#include "tosa/spec/operators.h"
#include "tosa/spec/target.h"

namespace irvet::tosa {

struct Block;
struct Op;

/// How deep regions, types and attributes may nest. The deepest level allows 256 regions.
inline constexpr std::uint32_t kMaxNesting = 300;

struct Attribute {
  // clang-format off
  enum class Kind : std::uint8_t { Other, Integer, Float, Integers, Keyword, String, Symbol, Type, Elements, Target };
  // clang-format on

  Key key = Key::Unknown;
  Kind kind = Kind::Other;
  const Type* type = nullptr;  ///< of a number, of an array's entries or of the elements; or the type that is named
  union {
    Number number;                           ///< a target has its Features as the integer
    std::span<const std::int64_t> integers;  ///< must live as long as the graph, as must the next two
    std::string_view text;
    const Constant* constant;
  };

  Attribute() : number() {}
  explicit Attribute(Kind of, const Type* typed = nullptr) : kind(of), type(typed), number() {}
  static Attribute of_number(const Type* type, Number number);
  static Attribute of_integers(const Type* entry, std::span<const std::int64_t> integers);
  static Attribute of_text(Kind kind, std::string_view text);
  static Attribute of_type(const Type* type);
  static Attribute of_elements(const Constant* constant);
  /// The value that binary formats give the number `code`.
  static Attribute of_enumerant(Key key, std::uint64_t code);
  Attribute named(Key name) const;
};

struct Value {
  const Type* type = nullptr;    ///< null if nothing is known of it: an operator that uses it is not checked
  const Op* producer = nullptr;  ///< null for a block's argument and for the result of an operation that is not kept
  const Block* block = nullptr;  ///< null if that is not known
};

struct Op {
  Place place;
  std::uint64_t origin = 0;  ///< the reader's own note of where this came from
  Block* block = nullptr;    ///< null for the root
  Block* first_block = nullptr;
  std::span<const Value*> operands;
  std::span<Value> results;
  const Attribute* first_attribute = nullptr;
  std::uint32_t index = 0;  ///< in Graph::ops()
  std::uint8_t attribute_count = 0;
  std::uint8_t region_count = 0;  ///< saturated
  OpCode code = OpCode::Foreign;

  std::span<const Attribute> attributes() const { return {first_attribute, attribute_count}; }
  const Attribute* attribute(Key key) const {
    for (const Attribute& candidate : attributes())
      if (candidate.key == key) return &candidate;
    return nullptr;
  }
  const Op* parent() const;
};

struct Block {
  const Op* owner = nullptr;
  Block* next = nullptr;  ///< of the same owner, in this region or a later one
  std::span<Value> arguments;
  const Op* last = nullptr;       ///< null if there is none, or the last operation is not kept
  const Block* fence = nullptr;   ///< the innermost block of a cond_if or while_loop that holds this one, or is it
  const Block* module = nullptr;  ///< the same, of a module
  std::uint32_t region = 0;
  std::uint32_t depth = 0;    ///< how many blocks hold this one
  std::uint32_t nesting = 0;  ///< how many cond_if and while_loop operators hold it
  bool is_empty = true;
};

inline const Op* Op::parent() const { return block ? block->owner : nullptr; }

/// The values of a constant operand; null if `value` is no constant.
const Constant* constant_of(const Value& value);

class Graph {
 public:
  Graph();
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  /// Each before those that it holds. The first is the root, a module that no input spells.
  std::span<const Op* const> ops() const { return ops_; }
  Block& root() { return *root_; }
  const Block& root() const { return *root_; }

  /// `type` need not outlive the call, but for its element's name. Its rank is at most kMaxRank.
  const Type* intern(Type type);
  const Type* scalar_type(Scalar scalar);
  const Type* tensor_type(Element element, std::span<const std::int64_t> dims);
  const Type* unranked_type(Element element);
  const Type* shape_type(std::uint32_t length);
  const Type* function_type(std::span<const Type* const> members, std::size_t input_count);

  /// Begins an operation at the end of `block`. It is Foreign, and so not checked, until `finish`.
  Op& begin_op(Block& block, Place place);
  /// Of attributes with one key, the first counts.
  void finish(Op& op, OpCode code, std::span<const Value* const> operands, std::span<const Attribute> attributes,
              std::span<const Type* const> results);
  /// Notes that `block` goes on with an operation of which nothing is kept.
  static void skip_op(Block& block);
  /// Adds a block to `owner`, which will have the code `code`, after its block `previous` if it has any.
  Block& add_block(Op& owner, OpCode code, Block* previous, std::uint32_t region,
                   std::span<const Type* const> arguments);

  /// For readers whose constants are no operators: a constant that needs nothing of the target.
  const Value& add_constant(Block& block, Place place, const Constant& constant);

  /// The attributes `var_shape` and `type` of a variable that holds a `tensor`.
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
  std::span<Value> make_values(std::span<const Type* const> types, const Op* producer, const Block* block);

  std::pmr::monotonic_buffer_resource memory_{std::size_t{1} << 14};
  std::vector<const Op*> ops_;
  Block* root_ = nullptr;
  NameMap<const Type*> types_;  // by a key that holds all of a type
  std::string key_;
  std::array<const Type*, kElements.size()> scalar_types_{};
};

/// Explains the places of a graph, and of its operations.
class Origin : public Locator {
 public:
  /// What a reader of a finding needs beside its place to recognise the operation; empty if nothing.
  virtual std::string context(const Op& op) = 0;
};

/// Finds the operation at a place. It builds its table on the first call.
class OpFinder {
 public:
  const Op* find(const Graph& graph, Place place);

 private:
  std::vector<const Op*> by_offset_;
};

}  // namespace irvet::tosa
