// Phase 2: ids. After it, each id operand of an instruction that is not faulty names the right kind of thing.
#pragma once

#include <vector>

#include "base/sink.h"
#include "spirv/module/module.h"
#include "spirv/read/layout.h"

namespace irvet::spirv {

/// What an id operand may name. Those from Label on may be defined later in the module.
enum class Expect : std::uint8_t {
  Value,
  Type,
  Set,
  Earlier,
  DebugOperand,
  Label,
  Function,
  ValueOrFunction,
  PhiOperand,
  Anything
};

/// A use of an id that was not defined yet.
struct ForwardUse {
  Word at;
  Word inst_at;
  Word function;
  Expect expect;
  bool is_allowed;
};

class IdResolver {
 public:
  /// `forward_uses` is working memory.
  IdResolver(Module& module, Sink& sink, const LayoutTracker& layout, std::vector<ForwardUse>& forward_uses)
      : module_(module), sink_(sink), layout_(layout), forward_uses_(forward_uses) {
    forward_uses_.clear();
  }

  /// Checks the ids that `inst`, which the layout has just admitted, uses; false if any is unusable.
  bool check_uses(Inst inst);
  /// Whether the result of an instruction can be entered in the table.
  bool check_result(Operand result) {
    return (result.id() - 1 < module_.bound - 1 && module_.bound != 0 && result.definition().at == 0) ||
           refuse_result(result);
  }
  /// Settles the forward references, and links each tracked id to its uses.
  void finish();

 private:
  bool check_value_use(Inst inst, Word at);
  bool check_any_use(Inst inst, Word at, Expect expect);
  [[gnu::cold]] bool refuse_result(Operand result);
  [[gnu::cold]] bool refuse_kind(Operand use, Expect expect);
  [[gnu::cold]] bool refuse_scope(Operand use, Word function);
  bool check_defined_use(Operand use, Expect expect, Word inst_at, Word function);
  bool settle(const ForwardUse& forward);

  Module& module_;
  Sink& sink_;
  const LayoutTracker& layout_;
  std::vector<ForwardUse>& forward_uses_;
  bool has_wrong_forward_use_ = false;
};

bool uses_only_values(Op op);

RuleList id_rules();

}  // namespace irvet::spirv
