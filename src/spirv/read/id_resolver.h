// Phase 2: ids. Afterwards, each id operand of a non-faulty instruction refers to the expected kind of definition.
#pragma once

#include <algorithm>
#include <array>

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

/// By the index of the operand. The last entry repeats, and those for literals are ignored.
using ExpectRow = std::array<Expect, 8>;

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
  IRVET_ALWAYS_INLINE bool check_operands(Inst inst, Word first, Word end, const ExpectRow& expected) {
    bool ok = true;
    for (Word at = first; at < end; ++at) {
      if (!names_an_id(module_.kinds[at])) continue;
      const Expect expect = expected[std::min<std::size_t>(at - first, expected.size() - 1)];
      if (!admit_usual_use(inst, at, expect)) ok &= check_any_use(inst, at, expect);
    }
    return ok;
  }
  /// Handles the common cases, which need no more than a record. Returns false if it has done nothing.
  IRVET_ALWAYS_INLINE bool admit_usual_use(Inst inst, Word at, Expect expect) {
    const Id id = module_.words[at];
    if (id >= module_.ids.direct_count()) return false;
    const Definition& used = module_.ids.all()[id];
    if (expect == Expect::Type) return used.is_plain_type();
    if (expect == Expect::FunctionType) return used.kind == IdKind::Type && used.at != 0;
    const bool is_own = used.home >= layout_.entry_block() && !used.is_tracked;  // or global
    if (expect == Expect::Value) return used.kind == IdKind::Value && is_own && !layout_.is_far(used);
    if (expect < Expect::Label) return false;
    if (used.at == 0) {
      forward_uses_.push_back({at, static_cast<std::uint16_t>(at - inst.at()), expect, true});
      return true;
    }
    if (expect == Expect::Function) return used.kind == IdKind::Function;
    if (used.kind == IdKind::Label) return is_own && is_one_of(expect, Expect::Label, Expect::PhiOperand);
    return used.kind == IdKind::Value && is_own && expect == Expect::PhiOperand;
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

/// What the id operands of `op` may refer to.
ExpectRow expected_by(Op op);
/// For OpExtInst and OpSpecConstantOp, where an operand says what the instruction is.
const ExpectRow& expected_by(Inst inst, const ExpectRow& usual);

}  // namespace irvet::spirv
