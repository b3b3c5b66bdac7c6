// Finds the caller's value for each specialisation constant, and converts it to the constant's type.
#pragma once

#include <map>
#include <set>
#include <span>

#include "base/sink.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

class GivenValues {
 public:
  GivenValues(const Module& module, std::span<const SpecValue> values);

  /// The bits for a scalar specialisation constant. Empty if it keeps its default.
  std::optional<std::uint64_t> bits_for(Inst constant, Sink& sink) const;
  /// The indexes of the values that name a constant of the module.
  std::vector<std::size_t> used() const { return {used_.begin(), used_.end()}; }

 private:
  void bind(std::size_t index, Word spec_id);
  void bind_name(Id constant, std::string_view name);

  const Module& module_;
  std::span<const SpecValue> values_;
  std::multimap<std::string_view, std::size_t> by_name_;
  std::map<Word, std::size_t> by_spec_id_;
  std::set<std::size_t> used_;
};

}  // namespace irvet::spirv
