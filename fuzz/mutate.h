// Changes that keep most of a module readable, so that they reach the rules.
#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

#include "input.h"

namespace irvet::fuzz {

/// One mutation in this many makes an input much larger. Such inputs are slow to run.
inline constexpr std::size_t kRepeatOdds = 1024;

/// Gives the same numbers with any standard library.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  /// 0 if `bound` is.
  std::size_t below(std::size_t bound) { return bound == 0 ? 0 : engine_() % bound; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  template <typename Range>
  auto& pick(Range&& items) {
    return items[below(std::size(items))];
  }
  /// A small number, or one beside a power of two.
  std::uint64_t edge(unsigned bits) {
    if (one_in(2)) return below(9);
    const std::uint64_t power = std::uint64_t{2} << (one_in(2) ? bits - 1 - below(2) : below(bits));
    return power - below(3);
  }

 private:
  std::minstd_rand engine_;
};

/// The whole input, with its flags or its module changed.
std::string mutate(const Input& input, Format format, Random& random);

/// Changes an id, operand or opcode, or drops, copies, moves or adds an instruction.
void mutate_spirv_words(std::string& module, Random& random);

}  // namespace irvet::fuzz
