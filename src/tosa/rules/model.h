// Model-wide state that the rules share.
#pragma once

#include <map>
#include <memory_resource>
#include <optional>

#include "base/sink.h"
#include "tosa/graph/graph.h"

namespace irvet::tosa {

class Needs;

/// A summary of a constant's values, computed on demand.
struct Values {
  /// No operator takes a longer list than a table of 513 entries.
  static constexpr std::uint64_t kMaxListed = 513;

  Number min;  ///< ignoring NaN
  Number max;
  bool has_zero = false;
  bool has_minus_one = false;
  bool has_nan = false;
  bool is_computed = false;             ///< by shape operators, which mlir-opt does not evaluate
  std::span<const Number> listed;       ///< all stored values, unless there are more than kMaxListed
  std::span<const std::int64_t> sizes;  ///< the entries of a shape
};

/// The faults of a value that are reported once, and not at each of its uses.
enum class Once : std::uint8_t { EmptyTensor, Element, Rank, Size };

/// The functions, variables and modules in the block of each module.
class Symbols {
 public:
  explicit Symbols(const Graph& graph) : graph_(graph) {}

  /// The name under which `op` is a symbol, or null.
  static const Attribute* name_of(Op op);
  /// The first symbol that was added with this name, or none.
  Op find(Block module, std::string_view name);
  /// Adds `op`, unless its name is taken; then returns the earlier symbol.
  Op add(Op op, std::string_view name);

 private:
  /// The canonical copy of `name`. Many operations can share one long name, which must be hashed only once.
  std::string_view key_of(std::string_view name);
  bool declares(Op op, Block module, std::string_view key);

  const Graph& graph_;
  HashIndex<Id> index_;
  NameMap<bool> long_names_;
  std::map<const char*, const char*> first_spellings_;  // of long names, by their address
};

class Model {
 public:
  /// With `collected`, the operators' requirements on the target are recorded there instead of checked.
  Model(const Graph& checked, Origin& places, Sink& findings, Needs* collected);

  /// The edition that the target names.
  Edition edition() const { return target & kVersion1_1 ? newest : Edition::V1_0; }

  /// Null unless `value` is a constant with values that can be read, or a shape that was computed from constants.
  /// The result is valid until `trim`.
  const Values* values_of(Value value);
  /// All stored values of an integer constant that `values_of` can read. Empty once a model has asked for many MiB.
  std::vector<std::int64_t> integers_of(Value value);
  /// The tensor type that a variable's attributes describe; null if they are malformed. Valid until `trim`.
  const Type* variable_type(Op variable);
  /// Must be called in operator order.
  void set_computed(Value shape, std::span<const std::int64_t> sizes);
  /// Frees cached values once they take much more memory than their encoded form.
  void trim();

  /// True once for each `value` and `fault`.
  bool is_first_report(Value value, Once fault);
  /// True once for each `block`.
  bool is_first_report(Block block);

  const Graph& graph;
  Origin& origin;
  Sink& sink;
  const TosaOptions& options;
  const Edition newest;      ///< what `1.1.draft` means
  Features target = 0;       ///< of the operation that is being checked
  bool is_fragment = false;  ///< see GraphContext
  Needs* const needs;

  OperatorCounts counts;
  Symbols symbols;
  /// For the data and type of a scatter's constant indices: an index that appears twice in a batch.
  std::map<std::pair<const char*, const Type*>, std::optional<std::int64_t>> repeated_indices;
  /// For the data and length of an i4 constant: whether it contains -8.
  std::map<std::pair<const char*, Wide>, bool> int4_minimums;

 private:
  struct Computed {
    Id producer;
    Id first;  // in computed_sizes_, up to the first of the next
  };

  /// Many constants can share their data, so the cache key is the data's address, size and interpretation.
  using Source = std::array<std::uint64_t, 4>;
  struct Store {
    std::pmr::monotonic_buffer_resource memory;
    std::pmr::map<Source, Values> values{&memory};

    template <typename T>
    std::span<T> allocate(std::size_t count);
  };

  const Values* computed_by(Op producer);
  const Values* decoded(const Source& source) const;
  Store& store_for(std::size_t count, std::size_t data_size);

  // Values that are larger than their data are cheap to decode again, so they are only `recent_`.
  Store kept_;
  Store recent_;
  std::size_t recent_bytes_ = 0;
  std::size_t integer_bytes_left_ = std::size_t{8} << 20;               // many operators can share one large constant
  std::map<const Constant*, std::span<std::int64_t>> variable_shapes_;  // the stored values of each `var_shape`
  FlatVector<Computed> computed_;
  FlatVector<std::int64_t> computed_sizes_;
  FlatVector<std::uint8_t> reported_values_;  // a bit for each Once
  FlatVector<bool> reported_blocks_;
};

}  // namespace irvet::tosa
