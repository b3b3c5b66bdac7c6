#include "spirv/grammar/grammar.h"

#include <algorithm>

#include "base/format.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kNonSemanticPrefix = "NonSemantic.";

std::string value_name(OperandKind kind, Word value) {
  const EnumerantInfo* enumerant = find_enumerant(kind, value);
  return enumerant ? std::string(enumerant->name.view()) : std::to_string(value);
}

}  // namespace

const InstructionInfo* find_ext_instruction(ExtSet set, Word number) {
  if (set >= ExtSet::OtherNonSemantic) return nullptr;
  const auto& rows = kExtSets[static_cast<Word>(set)].instructions;
  // Most sets count up with few gaps, so the search starts at the row of `number`, and usually ends near it.
  constexpr int kNearRows = 4;
  const InstructionInfo* end = rows.begin() + std::min<std::size_t>(rows.size(), std::size_t{number} + 1);
  for (int i = 0; i < kNearRows && end != rows.begin(); ++i)
    if ((--end)->opcode <= number) return end->opcode == number ? end : nullptr;
  const InstructionInfo* row = std::ranges::lower_bound(rows.begin(), end, number, {}, &InstructionInfo::opcode);
  return row != end && row->opcode == number ? row : nullptr;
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
