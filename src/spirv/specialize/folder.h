// Evaluates OpSpecConstantOp.
#pragma once

#include <string_view>
#include <vector>

#include "spirv/module/constant_values.h"

namespace irvet::spirv {

/// An operation whose result SPIR-V leaves undefined.
struct UndefinedOperation {
  Inst inst;
  std::string_view why;
  Inst needed_by;  ///< a declaration that cannot be compiled without the result, if there is one
};

/// Accepts invalid instructions too: their values are unknown, or meaningless.
class ConstantFolder {
 public:
  /// Each operation can copy a large composite, so the module's size does not bound their total.
  static constexpr std::size_t kMaxParts = 1'000'000;

  explicit ConstantFolder(FlatVector<ConstantValue>& parts) : parts_(parts) {}

  /// The constants before `inst` must already have their values.
  ConstantValue fold(Inst inst);

  std::vector<UndefinedOperation> undefined;  ///< indexed by the `data` of an undefined value
  Inst over_limit;                            ///< the first operation that exceeded kMaxParts

 private:
  template <typename Part>
  ConstantValue build(std::uint64_t count, Part part);
  template <typename Component>
  ConstantValue map_components(Component component);
  ConstantValue component_of(Operand operand, Word index) const;
  ConstantValue compute(Op op, Word index);
  ConstantValue select();
  ConstantValue shuffle();
  ConstantValue bitcast(Word index) const;
  ConstantValue extract() const;
  ConstantValue insert();

  FlatVector<ConstantValue>& parts_;
  Inst inst_;  // with its operands counted after the opcode that it computes
};

}  // namespace irvet::spirv
