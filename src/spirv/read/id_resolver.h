// Phase 2: ids. Afterwards, each id operand of a non-faulty instruction refers to the expected kind of definition.
#pragma once

#include "base/platform.h"
#include "base/sink.h"
#include "spirv/module/module.h"
#include "spirv/read/layout.h"

namespace irvet::spirv {

/// What an id operand may refer to. Those from Label on may be defined later in the module.
enum class Expect : std::uint8_t {
  Value,
  Type,
  FunctionType,  ///< the type of a function: the one use of a function type that needs no record
  Set,
  Earlier,
  DebugOperand,
  Label,
  Function,
  ValueOrFunction,
  PhiOperand,
  Target,  ///< of OpName or OpDecorate: anything, and the use needs no record
  Anything
};

/// A use of an id that was not defined yet.
struct ForwardUse {
  Word at;
  std::uint16_t words_before;  ///< in its instruction
  Expect expect;
  bool is_allowed;
};

class IdResolver {
 public:
  /// `forward_uses` is working memory.
  IdResolver(Module& module, Sink& sink, const LayoutTracker& layout, FlatVector<ForwardUse>& forward_uses)
      : module_(module), sink_(sink), layout_(layout), forward_uses_(forward_uses) {
    forward_uses_.clear();
  }

  /// The result type of `inst`, which the layout has just accepted; null if it is unusable.
  const Type* check_result_type(Inst inst) {
    const Definition& type = inst.module().ids.peek(inst.module().words[inst.at() + 1]);
    if (type.is_plain_type()) [[likely]]
      return type.type;
    return check_any_use(inst, inst.at() + 1, Expect::Type) ? &inst.type() : nullptr;
  }
  /// Checks the ids among its operands, which run from `first` to `end`; false if any is unusable.
  bool check_operands(Inst inst, Word first, Word end, std::uint8_t id_row) {
    if (id_row != 0) return check_listed_operands(inst, first, end, id_row);
    bool ok = true;
    for (Word at = first; at < end; ++at)
      if (names_an_id(inst.module().kinds[at]) && !check_value_use(inst, at)) ok = false;
    return ok;
  }
  /// Whether the result of an instruction can be entered in the table.
  bool check_result(Operand result) {
    return result.module().ids.is_plainly_free(result.id()) || check_any_result(result);
  }
  /// Resolves the forward references, and links each tracked id to its uses.
  void finish();

 private:
  static bool names_an_id(OperandKind kind) {
    return kind >= OperandKind::IdMemorySemantics && kind <= OperandKind::IdRef;
  }

  /// The common case: a value whose use needs no dominance check.
  bool check_value_use(Inst inst, Word at) {
    const Definition& value = inst.module().ids.peek(inst.module().words[at]);
    if (value.kind != IdKind::Value || layout_.is_far(value)) [[unlikely]]
      return check_any_use(inst, at, Expect::Value);
    if (value.is_tracked) module_.uses.push_back({at, inst.at(), layout_.function()});
    return true;
  }

  bool needs_no_dominance(const Definition& local, Expect expect) const;
  bool check_listed_operands(Inst inst, Word first, Word end, std::uint8_t id_row);
  bool check_any_use(Inst inst, Word at, Expect expect);

  bool check_any_result(Operand result);
  IRVET_COLD bool report_wrong_kind(Operand use, Expect expect);
  IRVET_COLD bool report_other_function(Operand use, Word function);
  bool check_defined_use(Operand use, Expect expect, Word inst_at, Word function);
  bool resolve(const ForwardUse& forward, Word function);
  IRVET_COLD bool report_forward_use(const ForwardUse& forward);

  Module& module_;
  Sink& sink_;
  const LayoutTracker& layout_;
  FlatVector<ForwardUse>& forward_uses_;
  FlatVector<std::pair<Id, IdKind>> redefined_;
  bool has_wrong_forward_use_ = false;
};

/// The table row that says what the id operands of `op` may refer to; 0 if all are values.
std::uint8_t id_row_of(Op op);

}  // namespace irvet::spirv
