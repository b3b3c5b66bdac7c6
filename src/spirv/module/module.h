// A SPIR-V module: its words, which are not copied, and flat tables of facts about them. The reader fills the tables;
// rules see them const. One Module serves many inputs in turn, and keeps its memory.
#pragma once

#include <bitset>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/platform.h"
#include "spirv/grammar/opcodes.h"
#include "spirv/module/decorations.h"
#include "spirv/module/first_uses.h"
#include "spirv/module/function.h"
#include "spirv/module/ids.h"
#include "spirv/module/stable_vector.h"

namespace irvet::spirv {

class Declarations;
class Names;
struct SpecializedValues;

/// A use of a tracked id: a global variable, function type, decoration group, OpSampledImage or non-semantic result.
struct Use {
  Word at;
  Word inst_at;
  Word function;      ///< kNone outside functions
  Word next = kNone;  ///< the next use of the same id
};

/// Code uses its global variables all the time, and of most only the first use in each function matters.
inline bool lists_every_use(const Definition& tracked) {
  return !is_variable(tracked.op) ||
         is_one_of(tracked.type->storage, StorageClass::Output, StorageClass::TaskPayloadWorkgroupEXT);
}

struct Module {
  static constexpr std::size_t kKindsSlack = 16;  ///< so that the decoder can write a short instruction's kinds at once

  std::span<const Word> words;  ///< in the host's byte order
  /// What each word is; longer than `words`. RepeatedOpcode starts an instruction with the form of an earlier one.
  FlatVector<OperandKind> kinds;

  /// False under SpirvOptions::fast_paths = false. Sparse ids turn off only the paths that index `ids` directly.
  bool uses_fast_paths = true;
  Version version;
  Word bound = 0;
  AddressingModel addressing_model = AddressingModel::Logical;
  MemoryModel memory_model = MemoryModel::Simple;
  std::bitset<kCapabilityLimit> capabilities;  ///< declared or implied
  std::bitset<kExtensionCount> extensions;
  Word imported_sets = 0;  ///< a bit for each ExtSet

  IdTable ids;
  FlatVector<Links> links;   ///< the first is empty
  StableVector<Type> types;  ///< members before their containers, except for a forward-declared pointer's pointee
  FlatVector<Inst> global_variables;
  FlatVector<Use> uses;

  FlatVector<Word> annotations;  ///< the place of each
  FlatVector<Decorated> decorated;
  FlatVector<Id> decorated_ids;

  FlatVector<Function> functions;
  FlatVector<Word> callees_first;  ///< all functions, each after those it calls unless it reaches recursion
  FlatVector<Block> blocks;
  FlatVector<Call> calls;
  FlatVector<CrossBlockUse> cross_block_uses;
  FlatVector<Inst> entry_point_insts;
  FlatVector<EntryPoint> entry_points;  ///< those that are not faulty
  StageSet stages;                      ///< of all entry points
  FlatVector<Inst> execution_modes;
  FlatVector<Inst> graphs;  ///< each OpGraphARM

  /// The names that a text input gave to its ids, by id.
  std::span<const std::string_view> source_names;
  /// The values of its specialisation constants. Null until it is specialised.
  const SpecializedValues* specialized = nullptr;

  InstructionUses instructions_used;  ///< extended ones too
  EnumerantUses enumerants_used;

  /// A header and no instruction.
  Module();
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  /// Forgets the last module.
  void reset(std::span<const Word> new_words, bool fast_paths = true);

  void mark_faulty(Word at) { kinds[at] = OperandKind::FaultyOpcode; }

  bool has(Capability capability) const {
    return static_cast<Word>(capability) < kCapabilityLimit && capabilities[static_cast<Word>(capability)];
  }
  bool has(Extension extension) const { return extensions[static_cast<Word>(extension)]; }
  bool imports(ExtSet set) const { return (imported_sets >> static_cast<Word>(set) & 1) != 0; }
  bool uses_opcode(Op op) const { return instructions_used.has(kInstructionOfOpcode[static_cast<Word>(op)]); }
  /// Whether the module uses this extended instruction. `number` must exist in `set`.
  bool uses_ext_inst(ExtSet set, Word number) const {
    return imports(set) && instructions_used.has(InstructionUses::row_of(*find_ext_instruction(set, number)));
  }
  /// Whether some operand is this enumerant, or a mask with this bit.
  template <Enumerant E>
  bool uses_enumerant(E value) const {
    const EnumerantInfo* info = find_enumerant(kind_of(value), static_cast<Word>(value));
    return info && enumerants_used.has(EnumerantUses::row_of(*info));
  }

  Inst first_inst() const { return words.size() > kHeaderWords ? inst_at(kHeaderWords) : Inst(); }
  Inst inst_at(Word at) const {
    const auto op = static_cast<Op>(words[at] & 0xFFFF);
    return {*this, at, op, head_words(op)};
  }
  Operand operand_at(Word at) const { return {*this, at, words[at]}; }
  Inst def(Id id) const {
    const Definition& definition = ids[id];
    return definition.at != 0 ? Inst(*this, definition.at, definition.op, Word{2} + definition.has_result_type)
                              : Inst();
  }
  /// The function that contains the word at `at`, or null. A binary search.
  const Function* function_at(Word at) const;

  /// An id's own decorations.
  Decorations decorations(Id id) const {
    const Links& row = links[ids[id].links];
    return Decorations(Range{row.decorations.begin + row.on_members, row.decorations.end}.of(decorated));
  }
  Decorations member_decorations(Id id, Word member) const { return all_decorations(id).of_member(member); }
  /// Those of its members, in order, and then its own.
  Decorations all_decorations(Id id) const { return Decorations(links[ids[id].links].decorations.of(decorated)); }
  /// Gives `id` a row, if it has none yet.
  IRVET_ALWAYS_INLINE Links& edit_links(Id id) {
    Word& row = ids.edit(id).links;
    if (row == 0) {
      row = links.size();
      links.push_back({});
    }
    return links[row];
  }

  /// Calls `visit(const Use&)` for each use of a tracked id by an instruction that is not faulty, other than
  /// as the target of OpName or OpDecorate; but see `lists_every_use`.
  template <typename Visit>
  void for_each_use(Id id, Visit visit) const {
    for (Word i = links[ids[id].links].first_use; i != kNone; i = uses[i].next)
      if (kinds[uses[i].inst_at] != OperandKind::FaultyOpcode) visit(uses[i]);
  }

  /// Readable names of ids, made on the first call.
  const Names& names() const;
  /// What the module records about the user's declarations, collected on the first call.
  const Declarations& declarations() const;

 private:
  mutable std::shared_ptr<const Names> names_;
  mutable std::shared_ptr<const Declarations> declarations_;
};

inline bool Operand::exists() const { return kind() < OperandKind::Opcode || kind() > OperandKind::FaultyOpcode; }
inline OperandKind Operand::kind() const { return module_->kinds[at_]; }
inline const Definition& Operand::definition() const { return module_->ids[word_]; }
inline Inst Operand::def() const { return module_->def(word_); }
inline Op Operand::op() const { return definition().op; }
inline bool Operand::is_constant() const { return spirv::is_constant(op()); }
inline bool Operand::is_spec_constant() const { return spirv::is_spec_constant(op()); }
inline Role Operand::role() const { return {*this}; }

inline std::optional<std::uint64_t> Operand::constant() const {
  const Definition& named = definition();
  if (named.op == Op::Constant && named.type->is_int(32)) [[likely]]
    return module_->words[named.at + 3];
  return any_constant();
}

inline const Type& Operand::type() const {
  const Definition& named = definition();
  return named.kind == IdKind::Type ? kNoType : *named.type;
}

inline const Type& Operand::as_type() const {
  const Definition& named = definition();
  return named.kind == IdKind::Type ? *named.type : kNoType;
}

inline Word Inst::word_count() const { return module_->words[at()] >> 16; }
inline Word Inst::size() const { return word_count() > lead() ? word_count() - lead() : 0; }
inline bool Inst::is_faulty() const { return module_->kinds[at()] == OperandKind::FaultyOpcode; }
inline const Type& Inst::type() const { return result_type().as_type(); }
inline ExtSet Inst::ext_set() const {
  const Definition& set = module_->ids[is_ext_inst(op()) ? module_->words[at() + 3] : 0];
  return set.op == Op::ExtInstImport ? static_cast<ExtSet>(set.home) : ExtSet::Unknown;
}

template <typename E>
E Inst::ext_op() const {
  return static_cast<E>(is_ext_inst(op()) ? module_->words[at() + 4] : kNone);
}

inline Operand Inst::operator[](std::size_t index) const {
  const bool is_there = index <= 0xFFFF && lead() + index < word_count();
  return is_there ? module_->operand_at(at() + lead() + static_cast<Word>(index)) : Operand(*module_, at(), 0);
}

inline Operand Inst::required(Word index) const { return module_->operand_at(at() + lead() + index); }
inline const Type& Inst::required_type() const { return *module_->operand_at(at() + 1).definition().type; }

inline Operands Inst::operands(std::size_t first) const {
  const Word end = at() + word_count();
  return {*module_, first < size() ? at() + lead() + static_cast<Word>(first) : end, end};
}

inline Operand Inst::result_type() const {
  return head_words(op()) == 3 ? module_->operand_at(at() + 1) : Operand(*module_, at(), 0);
}

inline Operand Inst::result() const {
  const Word head = head_words(op());
  return head > 1 ? module_->operand_at(at() + head - 1) : Operand(*module_, at(), 0);
}

inline Inst Inst::next() const {
  const Word end = at() + word_count();
  return *this && end < module_->words.size() ? module_->inst_at(end) : Inst();
}

inline Operand Operands::Iterator::operator*() const { return module->operand_at(at); }

inline Op Type::op() const { return static_cast<Op>(module->words[at] & 0xFFFF); }
inline Id Type::id() const { return module->words[at + 1]; }
inline Inst Type::declaration() const { return at != 0 ? module->inst_at(at) : Inst(); }

inline const Type& Type::member(std::size_t position) const {
  if (position >= count || !is_one_of(kind, TypeKind::Struct, TypeKind::Function)) return kNoType;
  return module->operand_at(at + static_cast<Word>(position) + (kind == TypeKind::Function ? 3 : 2)).as_type();
}

}  // namespace irvet::spirv
