#include "spirv/read/vocabulary.h"

#include <bit>
#include <vector>

namespace irvet::spirv {
namespace {

// Each operand kind is a scope of names, and so is each extended set, and the core.
constexpr Word kFirstSetScope = 256;
constexpr Word kCoreScope = 512;
constexpr std::string_view kOpcodePrefix = "Op";

/// An open-addressing hash table, filled when the first text is assembled.
class Vocabulary {
 public:
  Vocabulary() {
    for (const InstructionInfo& info : core_instructions()) add(kCoreScope, info, kOpcodePrefix.size());
    for (const EnumerantInfo& info : std::span(kEnumerants, kEnumerantCount)) add(static_cast<Word>(info.kind), info);
    for (Word set = 0; set < static_cast<Word>(ExtSet::OtherNonSemantic); ++set)
      for (const InstructionInfo& info : kExtSets[set].instructions) add(kFirstSetScope + set, info);
  }

  const Token* find(Word scope, std::string_view name) const { return slots_[position(scope, name)].token; }

 private:
  struct Slot {
    const Token* token = nullptr;
    Text name;
    Word scope = 0;
  };
  static constexpr std::size_t kSlots = std::bit_ceil(2 * (kAllInstructionCount + kEnumerantCount));

  std::size_t position(Word scope, std::string_view name) const {
    std::size_t at = (std::hash<std::string_view>()(name) + scope) % kSlots;
    while (slots_[at].token && (slots_[at].scope != scope || slots_[at].name.view() != name)) at = (at + 1) % kSlots;
    return at;
  }

  void add(Word scope, const Token& token, Word prefix = 0) {
    const auto add_name = [&](Text whole) {
      const Text name(whole.first + prefix, whole.count - prefix);
      slots_[position(scope, name.view())] = {&token, name, scope};
    };
    add_name(token.name);
    for (const Text alias : token.aliases) add_name(alias);
  }

  std::vector<Slot> slots_{kSlots};
};

const Token* find(Word scope, std::string_view name) {
  static const Vocabulary vocabulary;
  return vocabulary.find(scope, name);
}

}  // namespace

const InstructionInfo* instruction_named(std::string_view name) {
  return static_cast<const InstructionInfo*>(find(kCoreScope, name));
}

const InstructionInfo* ext_instruction_named(ExtSet set, std::string_view name) {
  return static_cast<const InstructionInfo*>(find(kFirstSetScope + static_cast<Word>(set), name));
}

const EnumerantInfo* enumerant_named(OperandKind kind, std::string_view name) {
  return static_cast<const EnumerantInfo*>(find(static_cast<Word>(kind), name));
}

}  // namespace irvet::spirv
