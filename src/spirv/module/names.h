// Readable names of ids, for messages and the disassembler.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/hash_index.h"
#include "spirv/grammar/numbers.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

/// An id keeps the name that a text input gave it. In a binary it is named after its OpName, its built-in, its entry
/// point, or the type or constant that it is, or else by its number. Ids that would share a name each get their number
/// too, as in `light_id12`. Names are unique, valid in assembly, and the same in every report and listing.
class Names {
 public:
  /// Reads only the module's words, so the module may still be being read.
  explicit Names(const Module& module);

  /// Without the '%'.
  std::string of(Id id) const;

 private:
  /// Empty if the instruction at `at` suggests none.
  std::string preferred_name(Word at) const;
  void prefer(Id id, std::string_view name);
  void add_number_type(Id id, Word at);
  std::optional<NumberType> number_type_of(Id id) const;
  void add_constant(Id id, Word at);
  /// Before it is made unique. Empty if the id has none.
  std::string plain_name(Id id) const;
  Word find(std::string_view name) const;
  std::string_view text_of(Word start) const { return pool_.data() + start + 1; }
  Word start_of(Id id) const { return id < starts_.size() ? starts_[id] : 0; }
  std::span<const Word> operands_at(Word at) const { return words_.subspan(at + 1, (words_[at] >> 16) - 1); }

  // Constants are many, and slow to spell, so each is spelled on demand. Its start is its place, with these bits.
  static constexpr Word kConstant = 1U << 31, kRepeated = 1U << 30;

  std::span<const std::string_view> source_names_;
  std::span<const Word> words_;
  FlatVector<char> pool_;     // each preferred name: whether several ids share it, its text, and a terminator
  std::vector<Word> starts_;  // by id: where its preferred name starts in `pool_`, or 0
  HashIndex<Word> by_text_;
  HashIndex<Id> by_value_;        // of constants
  HashIndex<Word> number_types_;  // the place of each, by its id
};

}  // namespace irvet::spirv
