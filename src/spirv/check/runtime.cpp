#include "spirv/check/runtime.h"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

namespace irvet::spirv {
namespace {

/// The blocks that an entry point reaches through unconditional branches and calls alone.
class UnconditionalBlocks {
 public:
  void compute(Checker& checker) {
    const Module& module = checker.module;
    is_reached_.assign(module.blocks.size(), 0);
    for (const EntryPoint& entry : module.entry_points) enter(*entry.function);
    while (!work_.empty()) {
      const Block& block = module.blocks[work_.back()];
      work_.pop_back();
      for (Inst inst = module.inst_at(block.label); inst && inst.at() <= block.terminator; inst = inst.next()) {
        const Definition& target = inst[0].definition();
        if (inst.is_faulty()) continue;
        if (inst.op() == Op::FunctionCall && target.kind == IdKind::Function) enter(module.functions[target.home]);
        if (inst.op() == Op::Branch && target.kind == IdKind::Label) reach(target.home);
      }
    }
  }

  bool contains(Inst inst) const {
    const auto& blocks = inst.module().blocks;
    const auto* next =
        std::partition_point(blocks.begin(), blocks.end(), [&](const Block& block) { return block.label < inst.at(); });
    return next != blocks.begin() && is_reached_[next - blocks.begin() - 1] != 0;
  }

 private:
  void enter(const Function& function) {
    if (!function.blocks.empty()) reach(function.blocks.begin);
  }
  void reach(Word block) {
    if (block < is_reached_.size() && std::exchange(is_reached_[block], 1) == 0) work_.push_back(block);
  }

  std::vector<std::uint8_t> is_reached_;
  std::vector<Word> work_;
};

}  // namespace

Citation at_run_time(Checker& checker, Inst inst, Citation cited) {
  if (!checker.analysis<UnconditionalBlocks>().contains(inst)) cited.tier = RuleTier::Tolerated;
  return cited;
}

std::optional<float> float_constant(Operand value, Word component) {
  const Inst def = value.def();
  if (!value.type().scalar().is_float(32)) return std::nullopt;
  switch (def.op()) {
    case Op::ConstantNull: return 0.0F;
    case Op::Constant: return std::bit_cast<float>(def[0].word());
    case Op::ConstantCompositeReplicateEXT:
    case Op::CompositeConstructReplicateEXT: component = 0; break;
    case Op::ConstantComposite:
    case Op::SpecConstantComposite:
    case Op::CompositeConstruct:
      if (def.size() != value.type().count) return std::nullopt;
      break;
    default: return std::nullopt;
  }
  const Operand part = def[component];
  return is_one_of(part.op(), Op::Constant, Op::ConstantNull) ? float_constant(part) : std::nullopt;
}

}  // namespace irvet::spirv
