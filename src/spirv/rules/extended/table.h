// Tables whose rows are keyed by the instructions of an extended set.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "spirv/check/topic.h"
#include "spirv/grammar/ext_enums.h"

namespace irvet::spirv {

/// The row of `kTable` whose `ops` list the extended instruction `inst`, or null.
template <const auto& kTable>
const auto* row_for(Inst inst) {
  static constexpr auto kRowOfNumber = [] {
    std::array<std::uint8_t, 256> rows{};
    rows.fill(std::size(kTable));
    for (std::size_t row = 0; row < std::size(kTable); ++row)
      for (const auto op : kTable[row].ops) rows[static_cast<Word>(op)] = static_cast<std::uint8_t>(row);
    return rows;
  }();
  const std::size_t row = kRowOfNumber[std::min<Word>(inst.ext_op<Word>(), kRowOfNumber.size() - 1)];
  return row < std::size(kTable) ? &kTable[row] : nullptr;
}

/// Checks an OpExtInst against its signature in `kTable`.
template <const auto& kTable, const SignatureRules& kRules>
void check_extended(Checker& checker, Inst inst) {
  if (const auto* signature = row_for<kTable>(inst)) check_signature(checker, inst.ext_operands(), *signature, kRules);
}

/// For `Topic::applies`.
template <ExtSet... kSets>
bool imports_any(const Checker& checker) {
  return (checker.module.imports(kSets) || ...);
}

}  // namespace irvet::spirv
