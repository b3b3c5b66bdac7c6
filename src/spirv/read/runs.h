// The reader's fast paths. Most instructions have nothing wrong or unusual, and come in runs: a tight loop does for
// those all that the general stages would, and stops at the first other one. The fuzz target compares each report with
// one made without these.
#pragma once

#include <bit>
#include <cstring>

#include "spirv/module/module.h"
#include "spirv/read/forms.h"
#include "spirv/read/id_resolver.h"
#include "spirv/read/run_plan.h"

namespace irvet::spirv {

class RunReader {
 public:
  RunReader(Shapes& shapes, FlatVector<ForwardUse>& forward_uses)
      : shapes_(shapes), forward_uses_(forward_uses), plans_(shapes) {}

  void begin(Module& module, LayoutTracker& layout, IdResolver& resolver);
  void finish() { release_if_large(tags_); }

  /// Returns the place of the first instruction that it has not read. One with a hashed id is unusual.
  Word read(Word at) { return layout_->usual() >= Section::EntryPoints && bound_ != 0 ? read_any(at) : at; }
  /// For an id that is defined a second time.
  IRVET_COLD void forget(Id id);

 private:
  /// All that a run needs to know about an operand: from the top, the first block of a function, the last block in
  /// which a use of the value needs no record, and its class. Blocks only count up, so one comparison tests the first
  /// two. It is 0 for anything but a value, and for a value that no run has met.
  using Tag = std::uint64_t;
  /// Reads one instruction. Returns false if it is unusual.
  using Read = bool (*)(RunReader&, const Word* inst, const RunPlan&);

  /// The first block dominates all others, so its scope is the whole function. That of kNone is the whole module.
  static Tag scope_of(Word entry_block, Word block) {
    return Tag{entry_block} << 40 | Tag{(block == entry_block ? kNone : block) & 0xFFFFFF} << 16;
  }

  Word read_any(Word at);
  template <bool kInFunction>
  IRVET_NOINLINE Word read_planned(Word at);
  template <Section kSection, Expect kOtherIds>
  static bool read_structural(RunReader& self, const Word* inst, const RunPlan& plan);
  static bool read_function_end(RunReader& self, const Word* inst, const RunPlan& plan);
  static bool read_number(RunReader& self, const Word* inst, const RunPlan& plan);
  template <std::size_t kReader>
  static bool read_code(RunReader& self, const Word* inst, const RunPlan& plan);
  IRVET_NOINLINE bool read_new_form(const Word* inst, const RunPlan& plan, std::uint64_t head, std::uint64_t values,
                                    Word literals);
  IRVET_NOINLINE bool read_with_records(const Word* inst, const RunPlan& plan, Read retry);
  bool record_use(Word at, Word inst_at);
  IRVET_ALWAYS_INLINE void note_use(const Word* inst);
  IRVET_ALWAYS_INLINE bool meets_condition(const Word* inst, const RunPlan& plan);

  // In run_annotations.cpp.
  Word read_annotations(Word at);
  template <Op kOp>
  Word read_texts(Word at);
  template <Op kOp>
  Word read_decorations(Word at);

  void follow_layout() {
    block_ = layout_->block();
    here_ = scope_of(layout_->entry_block(), block_);
  }
  Word place_of(const Word* word) const { return static_cast<Word>(word - words_); }
  bool is_free(Id id) const { return id - 1 < bound_ - 1 && ids_[id].at == 0; }
  bool is_plain_type(Id id) const { return id < bound_ && ids_[id].is_plain_type(); }
  bool needs_no_record(Id id) const { return id < bound_ && tags_[id] > here_; }
  /// Debug information among the declarations may use strings, which have no tag.
  bool is_debug_text(const Word* inst, Id id) const;
  void write_kinds(Word at, const std::array<OperandKind, Module::kKindsSlack>& kinds) {
    std::memcpy(kinds_ + at, kinds.data(), sizeof kinds);
  }

  Shapes& shapes_;
  FlatVector<ForwardUse>& forward_uses_;
  Module* module_ = nullptr;
  LayoutTracker* layout_ = nullptr;
  IdResolver* resolver_ = nullptr;

  // Copies, which save the loops an indirection.
  const Word* words_ = nullptr;
  OperandKind* kinds_ = nullptr;
  Definition* ids_ = nullptr;
  Word size_ = 0;
  Word bound_ = 0;  // 0 if the module has no runs
  Word block_ = kNone;
  std::uint64_t last_number_ = 0;                    // the first word and the type of the last OpConstant
  std::array<std::uint64_t, 8> decoration_forms_{};  // a cache: the first word and the decoration
  CodeSections admitted_ = 0;

  Tag here_ = 0;          // of the block's own values, without a class
  FlatVector<Tag> tags_;  // by id
  Forms forms_;
  RunPlans plans_;
};

}  // namespace irvet::spirv
