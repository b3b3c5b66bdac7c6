// How a run reads the instructions that start with one word, that is, have the same opcode and word count.
#pragma once

#include <array>
#include <cstdint>

#include "spirv/read/shape.h"

namespace irvet::spirv {

/// Which words of an instruction are values and which literals, a bit for each.
struct OperandPattern {
  bool has_result = false;
  std::uint16_t values = 0;
  std::uint16_t literals = 0;

  bool operator==(const OperandPattern&) const = default;
};

/// The reader of plain code is also compiled for each of these. Unrolled, it takes a third less time.
inline constexpr OperandPattern kOperandPatterns[] = {
    {true, 0b1000, 0},             // OpLoad
    {true, 0b11000, 0},            // OpFAdd
    {true, 0b111000, 0},           // OpSelect
    {true, 0b1111000, 0},          // OpAccessChain
    {false, 0b110, 0},             // OpStore
    {true, 0, 0b1000},             // OpVariable
    {true, 0b1000, 0b10000},       // OpCompositeExtract
    {true, 0b11000, 0b1100000},    // OpVectorShuffle of 2 components,
    {true, 0b11000, 0b11100000},   // of 3,
    {true, 0b11000, 0b111100000},  // and of 4
    {true, 0b1000, 0b110000},      // an Aligned OpLoad
    {false, 0b110, 0b11000},       // an Aligned OpStore
};

struct alignas(32) RunPlan {
  /// kCode reads any code that has a form. After it comes one for each of kOperandPatterns.
  enum Reader : std::uint8_t {
    kUnusual,
    kType,
    kGlobal,
    kFunction,
    kFunctionEnd,
    kParameter,
    kLabel,
    kMerge,
    kTerminator,
    kPhi,
    kCall,
    kNumber,
    kFormless,
    kCode
  };
  /// What must hold besides, for the operands to be as the plan says.
  enum class Condition : std::uint8_t { None, Enumerant, EnumerantAndParameter, OrdinaryExtended };

  std::array<OperandKind, Module::kKindsSlack> kinds{};
  Word first_word = 0;
  // A bit for each word of the instruction.
  std::uint16_t values = 0;
  std::uint16_t literals = 0;
  std::uint16_t other_ids = 0;
  Condition condition = Condition::None;
  std::uint8_t variant = 0;  ///< see Forms::variant_of

  Reader among_declarations = kUnusual;
  Reader in_function = kUnusual;
  CodeSections section = 0;    ///< empty if `in_function` is kUnusual
  CodeSections followers = 0;  ///< those that may still come after it, of the ones that could before

  bool has_result_type() const { return kinds[1] == OperandKind::IdResultType; }
};

/// A cache, which serves any module.
class RunPlans {
 public:
  explicit RunPlans(Shapes& shapes) : shapes_(shapes) {}

  /// The only slot that could hold the plan. Asking for it early hides the time that this takes.
  RunPlan& slot_for(Word first_word) {
    constexpr Word kMultiplier = 0x2078A157;  // with which the common first words do not collide
    return plans_[first_word * kMultiplier >> 23];
  }
  IRVET_COLD IRVET_NOINLINE void make(RunPlan& plan, Word first_word);

 private:
  std::array<RunPlan, 512> plans_;
  Shapes& shapes_;
};

}  // namespace irvet::spirv
