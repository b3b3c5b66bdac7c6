// Readable names of ids, for messages and the disassembler.
#pragma once

#include <string>
#include <vector>

#include "base/hash_index.h"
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
  std::string name_of(Id id, int depth) const;
  std::string_view text_of(Word start) const;
  Word& slot_of(std::string_view name) const;
  std::string preferred_name(Word at, int depth) const;
  std::span<const Word> operands_at(Word at) const { return words_.subspan(at + 1, (words_[at] >> 16) - 1); }

  std::span<const std::string_view> source_names_;
  std::span<const Word> words_;
  std::vector<Word> naming_;                      // by id: the instruction that it is named after, or 0
  FlatVector<std::pair<Id, Word>> number_types_;  // each OpTypeInt and OpTypeFloat, sorted
  mutable FlatVector<char> pool_;                 // the names made so far, each with a terminator
  mutable std::vector<Word> given_;               // by id: where its name starts in `pool_`, or 0
  mutable HashIndex<Word> taken_;
};

}  // namespace irvet::spirv
