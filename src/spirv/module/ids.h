// What each id names.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "spirv/module/type.h"

namespace irvet::spirv {

inline constexpr Word kNone = ~Word{0};

enum class IdKind : std::uint8_t {
  Undefined,
  Poison,  ///< its definition is at fault, and was reported; an instruction that uses it is not checked
  Value,
  Type,
  Label,
  Function,
  Other,  ///< a string, an imported set, a decoration group
};

struct Definition {
  const Type* type = &kNoType;  ///< a value's type, a function's return type, or the type that this declares
  Word at = 0;                  ///< where its instruction starts; 0 until it is defined
  /// The block of a label or a local value (of a parameter: the first), the index of a function, the ExtSet of an
  /// import; else kNone.
  Word home = kNone;
  Word first_use = kNone;  ///< in Module::uses, if it is tracked
  Word first_decoration = 0;
  Word decoration_count = 0;
  Op op = Op::Nop;
  IdKind kind = IdKind::Undefined;
  bool has_result_type : 1 = false;
  bool is_local : 1 = false;    ///< defined inside a function
  bool is_tracked : 1 = false;  ///< Module::uses lists its uses
};

/// Definitions by id. Ids are an index up to a size that the module's own size justifies; greater ones are looked up.
class IdTable {
 public:
  void reset(Word bound, std::size_t module_words);

  /// A number under `slot_count()`, for a rule's own tables; 0 if the module does not mention the id.
  Word slot_of(Id id) const { return id < direct_ ? id : slot_of_large(id); }
  std::size_t slot_count() const { return slots_.size(); }

  const Definition& operator[](Id id) const { return slots_[slot_of(id)]; }
  /// May move all definitions. `id` is not 0.
  Definition& edit(Id id) { return id < direct_ ? slots_[id] : edit_large(id); }

  /// The definitions whose ids are their index. All of those ids are under the bound, but for 0.
  std::span<Definition> direct() { return {slots_.data(), direct_}; }

 private:
  [[gnu::cold, gnu::pure]] Word slot_of_large(Id id) const;
  [[gnu::cold]] Definition& edit_large(Id id);

  std::vector<Definition> slots_;
  std::map<Id, Word> large_;
  Word direct_ = 0;
};

}  // namespace irvet::spirv
