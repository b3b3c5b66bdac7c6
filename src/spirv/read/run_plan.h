// How a run reads the instructions that start with one word, that is, have the same opcode and word count.
#pragma once

#include <array>
#include <cstdint>

#include "spirv/read/shape.h"

namespace irvet::spirv {

/// Which words of an instruction are values and which literals, a bit for each.
struct OperandPattern {
  static constexpr std::uint16_t kAny = 1;  ///< as the plan says

  bool has_result = false;
  std::uint16_t values = kAny;
  std::uint16_t literals = kAny;
  bool has_form = true;

  bool operator==(const OperandPattern&) const = default;
};

/// The reader is compiled for each of these. Unrolled, it takes half the time.
inline constexpr OperandPattern kOperandPatterns[] = {
    {.has_form = false},         {},
    {true, 0b1000, 0},           // OpLoad
    {true, 0b11000, 0},          // OpFAdd
    {true, 0b111000, 0},         // OpSelect
    {true, 0b1111000, 0},        // OpAccessChain
    {false, 0b110, 0},           // OpStore
    {true, 0, 0b1000},           // OpVariable
    {true, 0b1000, 0b10000},     // OpCompositeExtract
    {true, 0b11000, 0b1100000},  // OpVectorShuffle
    {true, 0b11000, 0b11100000}, {true, 0b11000, 0b111100000},
    {true, 0b1000, 0b110000},  // Aligned
    {false, 0b110, 0b11000},
};

struct alignas(32) RunPlan {
  /// What must hold besides, for the operands to be as the plan says.
  enum class Condition : std::uint8_t { None, UsualEnumerant, OneWordNumber, OrdinaryExtended };

  std::array<OperandKind, Module::kKindsSlack> kinds{};
  Word first_word = 0;
  // A bit for each word of the instruction.
  std::uint16_t values = 0;
  std::uint16_t literals = 0;
  std::uint8_t sections = 0;  ///< a bit for each in which a run takes it, from Section::Declarations on
  std::uint16_t enumerant_row = 0;
  Condition condition = Condition::None;
  bool has_result = false;
  std::uint8_t pattern = 0;  ///< its row of kOperandPatterns

  bool runs_in(Section section) const { return (sections & bit_of(section)) != 0; }
  static constexpr std::uint8_t bit_of(Section section) {
    return static_cast<std::uint8_t>(1 << (static_cast<int>(section) - static_cast<int>(Section::Declarations)));
  }
};

/// A cache, which serves any module.
class RunPlans {
 public:
  explicit RunPlans(Shapes& shapes) : shapes_(shapes) {}

  const RunPlan& operator[](Word first_word) {
    constexpr Word kMultiplier = 0x2078A157;  // with which the common first words do not collide
    RunPlan& plan = plans_[first_word * kMultiplier >> 23];
    if (plan.first_word != first_word) [[unlikely]]
      make(plan, first_word);
    return plan;
  }

 private:
  IRVET_COLD IRVET_NOINLINE void make(RunPlan& plan, Word first_word);

  std::array<RunPlan, 512> plans_;
  Shapes& shapes_;
};

}  // namespace irvet::spirv
