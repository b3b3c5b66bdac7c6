// What the readers share.
#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "base/sink.h"
#include "tosa/graph/graph.h"

namespace irvet::tosa {

/// Reads one input into a graph, and explains its places afterwards.
class Reader : public Origin {
 public:
  /// False if the input is too damaged for the rules. Its faults are in the sink either way.
  virtual bool read() = 0;
};

std::unique_ptr<Reader> make_bytecode_reader(std::string_view bytes, Graph& graph, Sink& sink);
std::unique_ptr<Reader> make_flatbuffer_reader(std::string_view bytes, Graph& graph, Sink& sink);
std::unique_ptr<Reader> make_json_reader(std::string_view text, Graph& graph, Sink& sink);

/// Thrown once a fault has been reported, to abandon the operation that is being read.
struct BadOperation {};
/// The same, to abandon the input.
struct BadInput {};

extern const Rule kLimit;
extern const Rule kOldDialect;
extern const Rule kUnknownOperator;
extern const Rule kUncheckedOperations;
extern const Rule kDataLength;

/// Reports that the input has more `what` than `limit`, and abandons it.
[[noreturn]] void reject_over_limit(Sink& sink, Place place, std::string_view what, std::size_t limit);

/// Types and attributes are read by recursion, which must fit in 128 KB of stack. Regions are read in a loop.
inline constexpr std::uint32_t kMaxRecursion = 32;

/// Counts one level of a type or an attribute for as long as it lives.
class Nested {
 public:
  Nested(std::uint32_t& depth, Sink& sink, Place place) : depth_(depth) {
    if (depth_ == kMaxRecursion) reject_over_limit(sink, place, "nested types and attributes", kMaxRecursion);
    ++depth_;
  }
  Nested(const Nested&) = delete;
  Nested& operator=(const Nested&) = delete;
  ~Nested() { --depth_; }

 private:
  std::uint32_t& depth_;
};

/// Abandons the input if a region inside `depth` others is too deep.
inline void check_region_depth(std::size_t depth, Sink& sink, Place place) {
  if (depth >= kMaxNesting) reject_over_limit(sink, place, "nested regions", kMaxNesting);
}

/// Reports that an operation has a form from before TOSA 1.0, and abandons the input.
[[noreturn]] void report_old_dialect(Sink& sink, Place place, std::string_view dialect, std::string_view name);
/// Abandons the input if `op` has the form that it had before TOSA 1.0.
void reject_old_dialect(Op op, Sink& sink);
/// Reports `tosa.NAME`, which is not an operator, and abandons the input if it was one before TOSA 1.0.
void report_unknown_operator(std::string_view name, Place place, Sink& sink);

/// Reports the operation if its dialect is a misspelling of "tosa". False if it is just another dialect.
bool report_misspelt_dialect(std::string_view dialect, std::string_view name, Place place, Sink& sink);

/// Takes MLIR's layout of dense data, in which a single value is a splat. False if `size` bytes do not fit it.
bool adopt_dense(Constant& constant, Constant::Encoding encoding, std::string_view data, std::uint64_t size);
/// Takes data that was stored apart from its type, or reports that its size is wrong.
void adopt_or_report(Constant& constant, Constant::Encoding encoding, std::string_view data, std::string_view name,
                     Place place, Sink& sink);

/// Collects the resources that constants name but that have no data, for a single warning.
class MissingData {
 public:
  void note(std::string_view name, Place place);
  void report(Sink& sink) const;

 private:
  std::string_view first_name_;
  Place first_;
  std::size_t count_ = 0;
};

/// Collects what was skipped, for a single warning.
class Unchecked {
 public:
  void note(std::string_view name, Place place);
  void count_one() { ++count_; }
  /// `what` introduces the names.
  void report(Sink& sink, std::string_view what) const;

 private:
  std::vector<std::string> names_;
  Place first_;
  std::size_t count_ = 0;
};

/// An input of which nothing was checked is not valid. Does nothing if there is an error already.
void report_nothing_checked(Sink& sink, std::string_view why);

/// The source information in an MLIR location.
struct Provenance {
  std::optional<SourcePlace> file;
  std::string name;  ///< such as a layer's

  std::optional<SourcePlace> source() const { return file || name.empty() ? file : SourcePlace{name}; }
};

/// An operation as one line: its operator and the types of its operands and results.
std::string outline(Op op);

}  // namespace irvet::tosa
