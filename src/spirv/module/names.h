// Readable names of ids, for messages and the disassembler.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "spirv/module/module.h"

namespace irvet::spirv {

/// An id keeps the name that a text input gave it. In a binary it is named after its OpName, its built-in, or the type
/// or constant that it is, or else by its number. Names are unique, and valid in assembly.
class Names {
 public:
  /// Reads only the module's words, so the module may still be being read.
  explicit Names(const Module& module);

  /// Without the '%'. Names are made on demand; if two ids prefer the same name, the first one asked for gets it.
  std::string of(Id id) const;

 private:
  const std::string& name_of(Id id, int depth) const;
  std::string preferred_name(Word at, int depth) const;
  std::span<const Word> operands_at(Word at) const { return words_.subspan(at + 1, (words_[at] >> 16) - 1); }

  std::span<const std::string_view> source_names_;
  std::span<const Word> words_;
  std::vector<Word> naming_;                      // by id: the instruction that it is named after, or 0
  FlatVector<std::pair<Id, Word>> number_types_;  // each OpTypeInt and OpTypeFloat, sorted
  mutable std::map<Id, std::string> given_;
  mutable std::set<std::string_view> taken_;
};

}  // namespace irvet::spirv
