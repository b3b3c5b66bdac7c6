#include "spirv/grammar/grammar.h"

#include <algorithm>

#include "base/format.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kNonSemanticPrefix = "NonSemantic.";

/// Most tables count up from zero with few gaps, so the search starts at the row of `key`, and usually ends near it.
template <typename Rows, typename KeyOf>
auto find_sorted(const Rows& rows, Word key, KeyOf key_of) -> decltype(rows.begin()) {
  constexpr int kNearRows = 4;
  const auto* end = rows.begin() + std::min<std::size_t>(rows.size(), std::size_t{key} + 1);
  for (int i = 0; i < kNearRows && end != rows.begin(); ++i)
    if (key_of(*--end) <= key) return key_of(*end) == key ? end : nullptr;
  const auto* row = std::partition_point(rows.begin(), end, [&](const auto& r) { return key_of(r) < key; });
  return row != end && key_of(*row) == key ? row : nullptr;
}

std::string value_name(OperandKind kind, Word value) {
  const EnumerantInfo* enumerant = find_enumerant(kind, value);
  return enumerant ? std::string(enumerant->name.view()) : std::to_string(value);
}

}  // namespace

const EnumerantInfo* search_enumerant(OperandKind kind, Word value) {
  return find_sorted(info_of(kind).enumerants, value, [](const EnumerantInfo& row) { return row.value; });
}

const InstructionInfo* find_ext_instruction(ExtSet set, Word number) {
  if (set >= ExtSet::OtherNonSemantic) return nullptr;
  return find_sorted(kExtSets[static_cast<Word>(set)].instructions, number,
                     [](const InstructionInfo& row) { return Word{row.opcode}; });
}

std::optional<Extension> find_extension(std::string_view name) {
  const Text* end = kExtensionNames + kExtensionCount;
  const Text* found = std::partition_point(kExtensionNames, end, [&](Text text) { return text.view() < name; });
  if (found == end || found->view() != name) return std::nullopt;
  return static_cast<Extension>(found - kExtensionNames);
}

ExtSet ext_set_named(std::string_view import_name) {
  for (Word set = 0; set < static_cast<Word>(ExtSet::OtherNonSemantic); ++set) {
    const std::string_view known = kExtSets[set].import_name.view();
    if (known.ends_with('.') ? import_name.starts_with(known) : import_name == known) return static_cast<ExtSet>(set);
  }
  return import_name.starts_with(kNonSemanticPrefix) ? ExtSet::OtherNonSemantic : ExtSet::Unknown;
}

std::string enumerant_name(OperandKind kind, Word value) {
  if (info_of(kind).category != Category::BitEnum || value == 0) return value_name(kind, value);
  std::string names;
  for (Word rest = value; rest != 0; rest &= rest - 1)
    names += (names.empty() ? "" : "|") + value_name(kind, rest & -rest);
  return names;
}

std::string describe(Version version) { return formatv("{}.{}", version.major, version.minor); }

}  // namespace irvet::spirv
