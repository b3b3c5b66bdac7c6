// Instructions, and the table that keeps most of them in 16 bytes.
#pragma once

#include <cstdint>

#include "irvet/tint/ir.h"
#include "tint/ir/ops.h"
#include "tint/ir/table.h"

namespace irvet::tint {

enum class ExtrasId : std::uint32_t { None };

struct InstructionData {
  Op op = Op::Unreadable;
  Intrinsic intrinsic{};
  std::uint32_t at = 0;  ///< offset of its name in the text
  Instruction next{};
  Range operands;
  Handles<Value> results;
  std::uint32_t link = 0;
  ExtrasId extras{};

  /// Of a branch.
  Instruction target() const { return Instruction{link}; }
  /// Of a control instruction. An `if` always has two blocks and a loop three, though some may be empty.
  Block block(std::uint32_t index = 0) const { return Block{link + index}; }
};

/// A usual instruction has few operands, one result or a link, no extras, and is followed by the next handle or by
/// nothing. Any other has an Overflow too.
class InstructionTable {
 public:
  [[gnu::always_inline]] InstructionData operator[](Instruction handle) const {
    const Packed& packed = packed_[handle];
    InstructionData data{.op = packed.op, .intrinsic = packed.intrinsic, .at = packed.at};
    if (packed.has(kOverflows)) {
      const Overflow& overflow = overflows_[packed.detail];
      data.next = overflow.next;
      data.operands = {packed.first_operand, overflow.operand_count};
      data.results = overflow.results;
      data.link = overflow.link;
      data.extras = overflow.extras;
    } else {
      data.next = packed.has(kHasNext) ? after(handle) : Instruction::None;
      data.operands = {packed.first_operand, packed.form & kOperandCount};
      data.results = Handles<Value>({packed.detail, packed.has(kHasResult) ? 1U : 0U});
      data.link = packed.has(kHasResult) ? 0 : packed.detail;
    }
    return data;
  }

  Instruction add(const InstructionData& data) {
    if (is_usual(Instruction{size()}, data)) return packed_.add(pack(data));
    const Instruction handle = packed_.add({});
    set(handle, data);
    return handle;
  }
  void set(Instruction handle, const InstructionData& data);
  void set_next(Instruction handle, Instruction next) {
    if (Packed& packed = packed_[handle]; !packed.has(kOverflows) && next == after(handle)) {
      packed.form |= kHasNext;
    } else {
      set_any_next(handle, next);
    }
  }

  std::uint32_t size() const { return packed_.size(); }
  Handles<Instruction> handles() const { return packed_.handles(); }
  void clear() {
    packed_.reset(1);
    overflows_.clear();
  }

 private:
  static constexpr std::uint32_t kOperandCount = 31, kHasResult = 32, kHasNext = 64, kOverflows = 128;

  struct Packed {
    Op op = Op::Unreadable;
    std::uint8_t form = 0;
    Intrinsic intrinsic{};
    std::uint32_t at = 0;
    std::uint32_t first_operand = 0;
    std::uint32_t detail = 0;  ///< by `form`: its place in `overflows_`, its result, or its link

    bool has(std::uint32_t flag) const { return (form & flag) != 0; }
  };
  struct Overflow {
    Instruction next{};
    std::uint32_t operand_count = 0;
    Handles<Value> results;
    std::uint32_t link = 0;
    ExtrasId extras{};
  };

  static Instruction after(Instruction handle) { return Instruction{index_of(handle) + 1}; }
  static bool is_usual(Instruction handle, const InstructionData& data) {
    return data.operands.count <= kOperandCount && data.results.size() <= (data.link == 0 ? 1 : 0) &&
           data.extras == ExtrasId::None && (data.next == Instruction::None || data.next == after(handle));
  }
  static Packed pack(const InstructionData& usual) {
    const bool has_result = !usual.results.empty();
    const auto form = static_cast<std::uint8_t>(usual.operands.count | (has_result ? kHasResult : 0) |
                                                (usual.next == Instruction::None ? 0 : kHasNext));
    const std::uint32_t detail = has_result ? index_of(usual.results[0]) : usual.link;
    return {usual.op, form, usual.intrinsic, usual.at, usual.operands.first, detail};
  }
  void set_any_next(Instruction handle, Instruction next);

  Table<Instruction, Packed> packed_;
  FlatVector<Overflow> overflows_;
};

}  // namespace irvet::tint
