// Facts that a rule needs of some types, each worked out from those of its parts when it is first asked for.
#pragma once

#include <vector>

#include "spirv/module/module.h"

namespace irvet::spirv {

/// A type's parts are its members, or the elements of an array or matrix.
template <typename Facts>
class TypeFacts {
 public:
  void reset(const Module& module) {
    row_of_.assign(module.types.size() + 1, 0);
    rows_.clear();
    rows_.emplace_back();
  }

  /// Of a type that was asked for, or is a part of one; else the default. The reference lasts until `reset`.
  const Facts& operator[](const Type& type) const { return rows_[row_of_[type.index]]; }

  /// `compute(type)` returns the facts of a type whose parts are known.
  template <typename Compute>
  const Facts& of(const Type& type, Compute compute) {
    for (add_if_unknown(type); !pending_.empty();) {
      const Type& next = *pending_.back();
      if (row_of_[next.index] == 0) {
        if (add_unknown_parts(next)) continue;
        rows_.emplace_back() = compute(next);
        row_of_[next.index] = static_cast<Word>(rows_.size() - 1);
      }
      pending_.pop_back();
    }
    return (*this)[type];
  }

 private:
  void add_if_unknown(const Type& type) {
    if (type && row_of_[type.index] == 0) pending_.push_back(&type);
  }

  bool add_unknown_parts(const Type& type) {
    const std::size_t before = pending_.size();
    if (type.is_any_array() || type.is(TypeKind::Matrix)) add_if_unknown(type.element());
    // A forward pointer that turns out to be another type could close a cycle.
    for (Word i = 0; type.is(TypeKind::Struct) && i < type.count; ++i)
      if (const Type& member = type.member(i); member.index < type.index) add_if_unknown(member);
    return pending_.size() != before;
  }

  std::vector<Word> row_of_;  // by Type::index
  StableVector<Facts> rows_;
  std::vector<const Type*> pending_;
};

}  // namespace irvet::spirv
