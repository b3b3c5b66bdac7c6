// Names that are not plain words. Tint prints the names of a SPIR-V module unescaped, such as `%shade(vf4;` and
// `type.$Globals`, so a definition is delimited by what follows it, and a use is matched against the definitions.
#pragma once

#include <cstddef>
#include <string_view>

#include "base/flat_vector.h"
#include "base/hash_index.h"

namespace irvet::tint {

/// The length of NAME in a text that starts with `NAME:type`, or 0 if the line has no such colon.
std::size_t typed_name_length(std::string_view text);

/// A line of the form `NAME = right`. Both parts are empty for any other line.
struct Assignment {
  explicit Assignment(std::string_view line);

  bool defines_function() const;
  bool defines_struct() const;
  bool is_spirv_assembly() const { return right.starts_with("Op"); }

  std::string_view name;  ///< with its `%`, if it has one
  std::string_view right;
};

class UnusualNames {
 public:
  void clear();
  bool empty() const { return names_.empty(); }
  /// Ignores a plain word. The text of `name` must outlive the set.
  void add(std::string_view name);
  /// Adds the name of each function that `text` defines.
  void add_functions(std::string_view text);
  /// The length of the longest name that `text` starts with, or 0.
  std::size_t longest_at(std::string_view text) const;

 private:
  FlatVector<std::string_view> names_;
  HashIndex<std::uint32_t> index_;  // each is a position in `names_`, plus 1
  std::size_t max_length_ = 0;
};

}  // namespace irvet::tint
