// What the rules know of the model as a whole.
#pragma once

#include <map>
#include <memory_resource>
#include <optional>
#include <set>

#include "base/sink.h"
#include "tosa/graph/graph.h"

namespace irvet::tosa {

class Needs;

/// What rules ask of a constant's values, worked out when the first of them asks.
struct Values {
  /// No operator takes a longer list than a table of 513 entries.
  static constexpr std::uint64_t kMostListed = 513;

  Number least;  ///< but for NaN
  Number greatest;
  bool has_zero = false;
  bool has_nan = false;
  bool is_computed = false;             ///< by shape operators, which mlir-opt does not evaluate
  std::span<const Number> listed;       ///< all that are stored, unless those are more than kMostListed
  std::span<const std::int64_t> sizes;  ///< the entries of a shape
};

class Model {
 public:
  /// With `collected`, what operators need of the target goes there, and is not reported.
  Model(const Graph& checked, Origin& places, Sink& findings, Features against, Needs* collected);

  /// Null unless `value` is a constant with values that can be read, or a shape that was computed from such.
  const Values* values_of(const Value& value);
  void set_computed(const Value& shape, std::span<const std::int64_t> sizes);

  /// True once for each `subject` and `rule`, so that a fault of a value is not reported at each of its uses.
  bool is_first_report(const void* subject, const Rule& rule) { return reported_.emplace(subject, &rule).second; }

  const Graph& graph;
  Origin& origin;
  Sink& sink;
  const TosaOptions& options;
  const Features target;
  Needs* const needs;

  /// The functions, variables and modules in the block of each module.
  std::map<std::pair<const Block*, std::string_view>, const Op*> symbols;
  /// For each constant of a scatter's indices: an index that a batch has twice.
  std::map<const Constant*, std::optional<std::int64_t>> repeated_indices;

 private:
  const Values*& slot_of(const Op& producer);
  template <typename T>
  std::span<T> allocate(std::size_t count);

  std::pmr::monotonic_buffer_resource memory_;
  std::vector<const Values*> values_;  // by the index of the operation that makes them
  std::set<std::pair<const void*, const Rule*>> reported_;
};

}  // namespace irvet::tosa
