// What each id refers to.
#pragma once

#include <cstdint>

#include <span>

#include "base/hash_index.h"
#include "base/platform.h"
#include "spirv/module/rows.h"
#include "spirv/module/type.h"

namespace irvet::spirv {

enum class IdKind : std::uint8_t {
  Undefined,
  Poison,  ///< its definition is faulty, and was reported; an instruction that uses it is not checked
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
  Word links = 0;  ///< its row of Module::links; 0 if it has no decoration and no tracked use
  Op op = Op::Nop;
  IdKind kind = IdKind::Undefined;
  bool has_result_type : 1 = false;
  bool is_local : 1 = false;    ///< defined inside a function
  bool is_tracked : 1 = false;  ///< Module::uses lists its uses
  std::uint8_t spare : 5 = 0;   ///< with padding in its place, each store of the flags would first load them

  /// A type that is declared, and whose uses need no record.
  bool is_plain_type() const { return kind == IdKind::Type && at != 0 && !is_tracked; }
};

/// Data that few ids have, kept outside their definitions.
struct Links {
  Word first_use = kNone;  ///< in Module::uses
  Range decorations;       ///< in Module::decorated
  Word on_members = 0;     ///< how many of those are on its members; they come first
};

inline std::uint32_t hash_id(Id id) { return static_cast<std::uint32_t>(mix(mix(id, 0), 0)); }

/// Definitions by id. Ids are an index if the module's size justifies its bound; else all but the lowest are hashed.
class IdTable {
 public:
  /// Without `may_be_dense` all ids are hashed.
  void reset(Word bound, std::size_t module_words, bool may_be_dense = true);

  /// A number under `slot_count()`, for a rule's own tables; 0 if the module does not mention the id.
  Word slot_of(Id id) const { return id < direct_ ? id : slot_of_large(id); }
  std::size_t slot_count() const { return slots_.size(); }

  const Definition& operator[](Id id) const { return slots_[slot_of(id)]; }
  /// May move all definitions. `id` is not 0.
  Definition& edit(Id id) { return id < direct_ ? slots_[id] : edit_large(id); }

  /// The ids under this are their own index in `all()`. Unless the module is very sparse, that is all of them.
  Word direct_count() const { return direct_; }
  std::span<const Definition> all() const { return slots_; }
  std::span<Definition> edit_all() { return slots_; }
  /// Without a search: a hashed id counts as undefined.
  const Definition& peek(Id id) const { return slots_[id < direct_ ? id : 0]; }
  /// Whether `id` is under the bound, not 0 and not defined yet, as far as that takes no search.
  bool is_plainly_free(Id id) const { return id - 1 < direct_ - 1 && slots_[id].at == 0; }

 private:
  IRVET_COLD IRVET_PURE Word slot_of_large(Id id) const;
  IRVET_COLD Definition& edit_large(Id id);
  bool is_slot_of(Word slot, Id id) const { return large_ids_[slot - direct_] == id; }

  FlatVector<Definition> slots_;
  FlatVector<Id> large_ids_;  // of the slots from `direct_` on
  HashIndex<Word> large_slots_;
  Word direct_ = 0;
};

}  // namespace irvet::spirv
