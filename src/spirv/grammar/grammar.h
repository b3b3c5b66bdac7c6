// Khronos's grammar: the operands and requirements of each instruction and enumerant.
#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/platform.h"
#include "spirv/grammar/enums.h"

namespace irvet::spirv {

using Word = std::uint32_t;
using Id = std::uint32_t;

inline constexpr Word kMagicNumber = 0x07230203;
inline constexpr Word kHeaderWords = 5;

struct Version {
  std::uint8_t major = 1;
  std::uint8_t minor = 0;
  constexpr auto operator<=>(const Version&) const = default;
};
/// Later than every version: a token's first version if only an extension has it, its last if it was never removed.
inline constexpr Version kNever{255, 255};
inline constexpr Version kLatestVersion{1, 6};

/// A slice of a generated array. It stores an index, not a pointer, so that loading the program needs no relocations.
template <typename T, const T* kPool>
struct Run {
  std::uint32_t first : 22 = 0;
  std::uint32_t count : 10 = 0;

  const T* begin() const { return kPool + first; }
  const T* end() const { return begin() + count; }
  std::size_t size() const { return count; }
  bool empty() const { return count == 0; }
  const T& operator[](std::size_t index) const { return begin()[index]; }
};

extern const char kCharacters[];
struct Text : Run<char, kCharacters> {
  constexpr Text() = default;
  constexpr Text(std::uint32_t start, std::uint32_t length) : Run{start, length} {}
  std::string_view view() const { return {begin(), size()}; }
};

enum class Quantifier : std::uint8_t { One, Optional, Any };

struct OperandInfo {
  OperandKind kind;
  Quantifier quantifier;
  Text name;  ///< may be empty
};

extern const Text kNames[];
extern const OperandInfo kOperands[];
extern const Capability kCapabilities[];
extern const Extension kExtensions[];
using OperandInfos = Run<OperandInfo, kOperands>;

/// What instructions and enumerants have in common.
struct Token {
  Text name;
  Run<Text, kNames> aliases;
  OperandInfos operands;                        ///< of an enumerant: its parameters
  Run<Capability, kCapabilities> capabilities;  ///< any one enables it; of a capability: those that it implies
  Run<Extension, kExtensions> extensions;       ///< any one enables it before `first_version`
  Version first_version;
  Version last_version;
};

struct InstructionInfo : Token {
  std::uint16_t opcode;
  InstructionClass instruction_class;
  bool has_result_type;
  bool has_result;
  bool declares_type;
};

struct EnumerantInfo : Token {
  Word value;
  OperandKind kind;
};

extern const InstructionInfo kInstructions[];  ///< the first kInstructionCount are the core's, by opcode
extern const EnumerantInfo kEnumerants[];

enum class Category : std::uint8_t { Identifier, Literal, ValueEnum, BitEnum, Composite };

struct KindInfo {
  Text name;
  Category category;
  Run<EnumerantInfo, kEnumerants> enumerants;  ///< by value
};

struct ExtSetInfo {
  Text import_name;                                  ///< ends in a dot if a version number follows
  Run<InstructionInfo, kInstructions> instructions;  ///< by opcode; their operands start after the instruction number
};

extern const KindInfo kKinds[];
extern const ExtSetInfo kExtSets[];
extern const Text kExtensionNames[];  ///< sorted
extern const std::uint16_t kInstructionOfOpcode[];
extern const std::uint8_t kHeadOfOpcode[];
extern const std::uint16_t kEnumerantIndex[];  ///< an open hash table of rows; kEnumerantCount is an empty slot

/// Null if the grammar has no such opcode.
inline const InstructionInfo* find_instruction(Word opcode) {
  if (opcode >= kOpcodeLimit || kInstructionOfOpcode[opcode] == kInstructionCount) return nullptr;
  return &kInstructions[kInstructionOfOpcode[opcode]];
}
inline const InstructionInfo& info_of(Op op) { return kInstructions[kInstructionOfOpcode[static_cast<Word>(op)]]; }
/// The words before an instruction's operands: 1, or 2 with a result, or 3 with a result type too.
inline Word head_words(Op op) { return kHeadOfOpcode[static_cast<Word>(op)]; }
/// `kind` is one of the grammar's, which come before OperandKind::Opcode.
inline const KindInfo& info_of(OperandKind kind) { return kKinds[static_cast<Word>(kind)]; }
inline std::span<const InstructionInfo> core_instructions() { return {kInstructions, kInstructionCount}; }

/// Null if the value is unknown. For a mask, look up one bit at a time.
inline const EnumerantInfo* find_enumerant(OperandKind kind, Word value) {
  constexpr int kSlotBits = 11;  // the generator has the same hash
  const Word first_slot = (value + (static_cast<Word>(kind) << 16)) * 0x9E3779B1 >> (32 - kSlotBits);
  for (const std::uint16_t* row = &kEnumerantIndex[first_slot]; *row != kEnumerantCount; ++row)
    if (const EnumerantInfo& info = kEnumerants[*row]; info.value == value && info.kind == kind) [[likely]]
      return &info;
  return nullptr;
}

const InstructionInfo* find_ext_instruction(ExtSet set, Word number);
std::optional<Extension> find_extension(std::string_view name);
ExtSet ext_set_named(std::string_view import_name);

constexpr bool is_non_semantic(ExtSet set) {
  return (set >= ExtSet::ShaderDebugInfo && set <= ExtSet::DebugPrintf) || set == ExtSet::OtherNonSemantic;
}
constexpr bool is_debug_info(ExtSet set) { return set >= ExtSet::DebugInfo && set <= ExtSet::ShaderDebugInfo; }

/// Whether an operand of this kind uses an id, as opposed to defining one.
constexpr bool is_id_use(OperandKind kind) {
  return kind >= OperandKind::IdResultType && kind <= OperandKind::IdRef && kind != OperandKind::IdResult;
}

/// Whether a literal string ends in this word.
constexpr bool has_zero_byte(Word word) { return ((word - 0x01010101) & ~word & 0x80808080) != 0; }

template <typename E>
concept Enumerant = requires(E value) { kind_of(value); };

/// Whether a mask operand has the bit `flag`.
template <Enumerant E>
constexpr bool has_flag(Word mask, E flag) {
  return (mask & static_cast<Word>(flag)) != 0;
}

/// The name of a value, the names of a mask's bits joined by '|', or the number where the grammar has no name.
std::string enumerant_name(OperandKind kind, Word value);

template <Enumerant E>
std::string describe(E value) {
  return enumerant_name(kind_of(value), static_cast<Word>(value));
}
inline std::string_view describe(Text text) { return text.view(); }
inline std::string_view describe(Op op) { return info_of(op).name.view(); }
inline std::string_view describe(OperandKind kind) { return info_of(kind).name.view(); }
inline std::string_view describe(Extension extension) { return kExtensionNames[static_cast<Word>(extension)].view(); }
std::string describe(Version version);

}  // namespace irvet::spirv
