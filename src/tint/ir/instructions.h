// Instructions, and the table that keeps most of them in 16 bytes.
#pragma once

#include <cstdint>

#include "base/platform.h"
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

  /// The control instruction that a branch belongs to.
  Instruction target() const { return Instruction{link}; }
  /// A block of a control instruction. An `if` always has two blocks and a loop three, though some may be empty.
  Block block(std::uint32_t index = 0) const { return Block{link + index}; }
};

/// An instruction fits in a Packed if it has few operands, one result or a link, no extras, and is followed by the next
/// handle or by nothing. Any other also needs an Overflow.
class InstructionTable {
 public:
  IRVET_ALWAYS_INLINE InstructionData operator[](Instruction handle) const {
    const Packed& packed = packed_[handle];
    InstructionData data{.op = packed.op, .intrinsic = packed.intrinsic, .at = packed.at};
    if (packed.has(kOverflows)) {
      const Overflow& overflow = overflows_[packed.detail];
      data.next = overflow.next;
      data.operands = Range::with_size(packed.first_operand, overflow.operand_count);
      data.results = overflow.results;
      data.link = overflow.link;
      data.extras = overflow.extras;
    } else {
      data.next = packed.has(kHasNext) ? after(handle) : Instruction::None;
      data.operands = Range::with_size(packed.first_operand, packed.form & kOperandCount);
      data.results = Handles<Value>(Range::with_size(packed.detail, packed.has(kHasResult) ? 1 : 0));
      data.link = packed.has(kHasResult) ? 0 : packed.detail;
    }
    return data;
  }

  Instruction add(const InstructionData& data) {
    if (is_packable(Instruction{size()}, data)) return packed_.add(pack(data));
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
    std::uint32_t detail = 0;  ///< depending on `form`: its index in `overflows_`, its result, or its link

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
  static bool is_packable(Instruction handle, const InstructionData& data) {
    return data.operands.size() <= kOperandCount && data.results.size() <= (data.link == 0 ? 1 : 0) &&
           data.extras == ExtrasId::None && (data.next == Instruction::None || data.next == after(handle));
  }
  static Packed pack(const InstructionData& data) {
    const bool has_result = !data.results.empty();
    const auto form = static_cast<std::uint8_t>(data.operands.size() | (has_result ? kHasResult : 0) |
                                                (data.next == Instruction::None ? 0 : kHasNext));
    const std::uint32_t detail = has_result ? index_of(data.results[0]) : data.link;
    return {data.op, form, data.intrinsic, data.at, data.operands.begin, detail};
  }
  void set_any_next(Instruction handle, Instruction next);

  Table<Instruction, Packed> packed_;
  FlatVector<Overflow> overflows_;
};

}  // namespace irvet::tint
