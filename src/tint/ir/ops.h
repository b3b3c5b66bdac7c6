// The kinds of instruction, and how many results and operands each has.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace irvet::tint {

// clang-format off
enum class Op : std::uint8_t {
  Unreadable,  ///< a line with a reported syntax error; its results are still declared
  Intrinsic,   ///< an operator or a built-in function, which the overload table names
  Dialect, MemberCall,
  Var, Override, Let, Phony, Load, Store, LoadVectorElement, StoreVectorElement,
  Access, Swizzle, Construct, Convert, Call, Discard, RefToPtr, PtrToRef, LogicalAnd, LogicalOr,
  If, ConstexprIf, Loop, Switch,
  ExitIf, ExitLoop, ExitSwitch, Continue, NextIteration, BreakIf, Return, Unreachable, TerminateInvocation,
};
// clang-format on

inline constexpr std::uint8_t kAny = 0xFF;

struct OpShape {
  std::string_view name;
  std::uint8_t results;
  std::uint8_t min_operands;
  std::uint8_t max_operands;

  constexpr bool accepts_results(std::uint32_t count) const { return count == results || results == kAny; }
  constexpr bool accepts_operands(std::uint32_t count) const {
    return count >= min_operands && (count <= max_operands || max_operands == kAny);
  }
  constexpr bool accepts(std::uint32_t result_count, std::uint32_t operand_count) const {
    return accepts_results(result_count) && accepts_operands(operand_count);
  }
};

/// Indexed by Op.
inline constexpr std::array<OpShape, 35> kOpShapes{{
    {"", kAny, 0, kAny},
    {"", 1, 0, kAny},
    {"", 1, 0, kAny},
    {"", 1, 1, kAny},
    {"var", 1, 1, 1},
    {"override", 1, 1, 1},
    {"let", 1, 1, 1},
    {"phony", 0, 1, 1},
    {"load", 1, 1, 1},
    {"store", 0, 2, 2},
    {"load_vector_element", 1, 2, 2},
    {"store_vector_element", 0, 3, 3},
    {"access", 1, 2, kAny},
    {"swizzle", 1, 1, 1},
    {"construct", 1, 0, kAny},
    {"convert", 1, 1, 1},
    {"call", 1, 1, kAny},
    {"discard", 0, 0, 0},
    {"ref-to-ptr", 1, 1, 1},
    {"ptr-to-ref", 1, 1, 1},
    {"logical-and", 1, 2, 2},
    {"logical-or", 1, 2, 2},
    {"if", kAny, 1, 1},
    {"constexpr_if", 1, 1, 1},
    {"loop", kAny, 0, 0},
    {"switch", kAny, 1, 1},
    {"exit_if", 0, 0, kAny},
    {"exit_loop", 0, 0, kAny},
    {"exit_switch", 0, 0, kAny},
    {"continue", 0, 0, kAny},
    {"next_iteration", 0, 0, kAny},
    {"break_if", 0, 1, kAny},
    {"ret", 0, 0, 1},
    {"unreachable", 0, 0, 0},
    {"terminate_invocation", 0, 0, 0},
}};
static_assert(kOpShapes.size() == static_cast<std::size_t>(Op::TerminateInvocation) + 1);

constexpr const OpShape& shape_of(Op op) { return kOpShapes[static_cast<std::size_t>(op)]; }
constexpr std::string_view describe(Op op) { return shape_of(op).name; }
constexpr bool is_if(Op op) { return op == Op::If || op == Op::ConstexprIf; }
constexpr bool is_control(Op op) { return op >= Op::If && op <= Op::Switch; }
constexpr bool is_terminator(Op op) { return op >= Op::ExitIf; }
/// Whether it is a terminator that belongs to a control instruction.
constexpr bool is_branch(Op op) { return op >= Op::ExitIf && op <= Op::BreakIf; }

/// The kind of control instruction that a branch belongs to.
constexpr Op control_of(Op branch) {
  if (branch == Op::ExitIf) return Op::If;
  return branch == Op::ExitSwitch ? Op::Switch : Op::Loop;
}

/// A name in the overload table.
enum class Intrinsic : std::uint16_t { None };

struct Opcode {
  Op op = Op::Unreadable;
  Intrinsic intrinsic{};
};

/// The opcode called `name`; Unreadable if there is none.
Opcode find_opcode(std::string_view name);

}  // namespace irvet::tint
