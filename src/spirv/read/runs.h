// The reader's fast paths. Most instructions are plain code, constants, names or decorations with nothing wrong,
// and come in runs: a tight loop does for those all that the general stages would. It reports nothing, and stops at the
// first instruction that is in any way unusual. The fuzz target compares each report with one made without these.
#pragma once

#include "spirv/module/module.h"
#include "spirv/read/forms.h"
#include "spirv/read/id_resolver.h"
#include "spirv/read/run_plan.h"

namespace irvet::spirv {

class RunReader {
 public:
  RunReader(Shapes& shapes, FlatVector<ForwardUse>& forward_uses)
      : shapes_(shapes), forward_uses_(forward_uses), plans_(shapes) {}

  void begin(Module& module, LayoutTracker& layout);
  void finish() { release_if_large(tags_); }

  /// Whether a run could start with an instruction of this shape.
  bool may_start(const OpcodeShape& shape, Section usual) const {
    return ((shape.runs_in & sections_) >> static_cast<Word>(usual) & 1) != 0;
  }
  /// Returns the place of the first instruction that it has not read. An instruction with a hashed id is unusual.
  Word read(Word at, const OpcodeShape& shape);
  /// For an id that is defined a second time.
  IRVET_COLD void forget(Id id);

 private:
  /// All that a run needs to know about an operand: from the top, the first block of a function, the last block in
  /// which a use of the value needs no record, and its class. Blocks only count up, so one comparison tests the first
  /// two. It is 0 for anything but a value, and for a value that no run has met.
  using Tag = std::uint64_t;

  /// Code or variables in a block, or constants among the declarations, and the debug information of either.
  template <Section kSection>
  Word read_values(Word at);
  /// Reads one instruction of a run. Returns false if it is unusual.
  using Read = bool (*)(RunReader&, const Word* inst, const RunPlan&);
  template <std::size_t kPatternRow>
  static bool read_value(RunReader& self, const Word* inst, const RunPlan& plan);
  IRVET_NOINLINE bool read_new_form(const Word* inst, const RunPlan& plan, std::uint64_t head, std::uint64_t values,
                                    Word literals);
  bool meets_condition(const Word* inst, const RunPlan& plan);
  IRVET_NOINLINE bool read_with_records(const Word* inst, const RunPlan& plan, Read retry);
  bool record_use(Word at, Word inst_at);
  Word place_of(const Word* word) const { return static_cast<Word>(word - words_); }
  void take_back_uses(Word inst_at);

  Word read_names(Word at);
  Word read_decorations(Word at);

  Shapes& shapes_;
  FlatVector<ForwardUse>& forward_uses_;
  Module* module_ = nullptr;
  LayoutTracker* layout_ = nullptr;
  Word sections_ = 0;  // a bit for each that may have runs

  // Copies of the module's, which save the loop an indirection.
  const Word* words_ = nullptr;
  OperandKind* kinds_ = nullptr;
  Definition* ids_ = nullptr;
  Word size_ = 0;
  Word bound_ = 0;
  Word block_ = kNone;
  Section section_{};

  Tag here_ = 0;          // of the block's own values, without a class
  FlatVector<Tag> tags_;  // by id
  Forms forms_;
  RunPlans plans_;
};

}  // namespace irvet::spirv
