// Types, values and attributes as text.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "tint/ir/module.h"

namespace irvet::tint {

class TermPrinter {
 public:
  /// Stops printing soon after the text has reached `max_bytes`.
  explicit TermPrinter(const Module& module, std::size_t max_bytes = std::string::npos)
      : module_(module), max_bytes_(max_bytes) {}
  virtual ~TermPrinter() = default;

  void print(Type type);
  void print(Value value);
  std::string take() { return std::move(out_); }

 protected:
  /// Prints a value's name without the `%`.
  virtual void print_name(Value value);

  void print(std::string_view text) { out_ += text.substr(0, max_bytes_); }
  void print(std::uint32_t number) { out_ += std::to_string(number); }
  void print(std::span<const Operand> operands);
  template <typename First, typename Second, typename... Rest>
  void print(const First& first, const Second& second, const Rest&... rest) {
    print(first);
    print(second, rest...);
  }
  /// Prints `lead` before the first attribute and `separator` before each of the others.
  void print_attributes(const Attributes& attributes, Site site, std::string_view lead, std::string_view separator);

  const Module& module_;
  std::string out_;

 private:
  std::optional<Type> print_opening(Type type);
  void print_closing(const TypeData& type);
  void print_composite(Value composite);
  void print_extent(const TypeData& type);
  void print_scalar(Value value);

  std::size_t max_bytes_;
  // Types and constants nest too deeply to print them recursively on a small stack.
  FlatVector<Type> open_types_;
  FlatVector<Range> open_composites_;  // the elements that each has left
};

}  // namespace irvet::tint
