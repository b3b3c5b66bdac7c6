// Phase 2: ids. After it, each id operand of an instruction that is not faulty names the right kind of thing.
#pragma once

#include <vector>

#include "base/sink.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

/// What an id operand may name.
enum class Expect : std::uint8_t;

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
  IdResolver(Module& module, Sink& sink, std::vector<ForwardUse>& forward_uses)
      : module_(module), sink_(sink), forward_uses_(forward_uses) {
    forward_uses_.clear();
  }

  /// Checks the ids that `inst` uses; false if any is unusable. `function` and `block` hold it, or are kNone.
  bool check_uses(Inst inst, Word function, Word block);
  /// Whether the result of `inst` can be entered in the table.
  bool check_result(Operand result);
  /// Settles the forward references, and links each tracked id to its uses.
  void finish();

 private:
  bool check_unusual_use(Inst inst, Operand use, Expect expect, Word function, Word block);
  bool check_kind(Operand use, Expect expect);
  bool check_scope(Operand use, Word function);
  bool settle(const ForwardUse& forward);

  Module& module_;
  Sink& sink_;
  std::vector<ForwardUse>& forward_uses_;
};

RuleList id_rules();

}  // namespace irvet::spirv
