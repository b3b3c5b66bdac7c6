#include "tint/ir/instructions.h"

namespace irvet::tint {

void InstructionTable::set(Instruction handle, const InstructionData& data) {
  Packed& packed = packed_[handle];
  if (!packed.has(kOverflows)) {
    if (is_packable(handle, data)) {
      packed = pack(data);
      return;
    }
    packed.detail = static_cast<std::uint32_t>(overflows_.size());
    overflows_.push_back({});
  }
  packed = {data.op, kOverflows, data.intrinsic, data.at, data.operands.begin, packed.detail};
  overflows_[packed.detail] = {data.next, data.operands.size(), data.results, data.link, data.extras};
}

void InstructionTable::set_any_next(Instruction handle, Instruction next) {
  InstructionData data = (*this)[handle];
  data.next = next;
  set(handle, data);
}

}  // namespace irvet::tint
