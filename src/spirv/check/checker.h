// What a rule is given: the module, the target, and a way to report.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/bytes.h"
#include "base/platform.h"
#include "base/sink.h"
#include "spirv/grammar/target.h"
#include "spirv/module/module.h"

namespace irvet::spirv {

class Checker {
 public:
  explicit Checker(const Module& checked) : module(checked) {}
  /// Starts on the current contents of `module`.
  void begin(Sink& sink);

  const Module& module;

  const SpirvOptions& options() const { return sink_->options().spirv; }
  Sink& sink() const { return *sink_; }
  const Target& target() const { return *target_; }
  bool vulkan() const { return target_->api == Api::Vulkan; }
  bool opencl() const { return target_->api == Api::OpenCl; }
  /// Whether the module's version is at least this.
  bool since(Version version) const { return module.version >= version; }
  /// Whether the module has any of these capabilities and extensions.
  template <typename... Feature>
  bool has(Feature... features) const {
    return (module.has(features) || ...);
  }
  /// Whether `rule` is on; ask before an analysis that serves it alone.
  bool wants(Citation cited) const { return sink_->wants(cited); }

  /// The function that contains the instruction being checked, or null.
  const Function* function() const {
    look_beyond_form();
    return function_;
  }
  /// For a check of a topic that `looks_at_forms`, when it looks at more after all. `function`, `analysis` and `report`
  /// call it themselves.
  void look_beyond_form() const { has_looked_beyond_form_ = true; }

  /// Reports at an Inst, an Operand, a Type, a Decorated, a Function or an EntryPoint. A VUID shows only under Vulkan.
  ///
  /// While instructions are checked, one mistake gives one error: after an error on an operand, later findings on
  /// that operand or on the whole instruction are dropped, and after one on the result type or the whole instruction,
  /// all are; but not those with a VUID of their own. So return early only from checks that make no sense any more.
  template <typename... Args>
  IRVET_COLD Finding report(Citation cited, Place place, FormatString<Args...> format, const Args&... args) {
    return vreport(cited, place, format_text(format), {format_arg(args)...}, true);
  }
  /// As `report`, for an error that is independent of the instruction's other errors.
  template <typename... Args>
  IRVET_COLD Finding report_independent(Citation cited, Place place, FormatString<Args...> format,
                                        const Args&... args) {
    return vreport(cited, place, format_text(format), {format_arg(args)...}, false);
  }

  /// Runs `check`. If `is_beyond`, the reference does not look at this case, so its findings are at most SpecOnly.
  template <typename Check>
  void beyond_reference_if(bool is_beyond, Check check) {
    const bool was_beyond = std::exchange(is_beyond_reference_, is_beyond_reference_ || is_beyond);
    check();
    is_beyond_reference_ = was_beyond;
  }

  /// An analysis that rules share. `T::compute(Checker&)` runs on the first call for each module; the object, and so
  /// the memory of its tables, is kept from one module to the next.
  template <typename T>
  T& analysis() {
    look_beyond_form();
    return type_analysis<T>();
  }
  /// The same, for one whose answers depend on types alone.
  template <typename T>
  T& type_analysis() {
    static constexpr char kKey = 0;
    Analysis* slot = &analyses_[first_slot_of(&kKey)];
    if (slot->key != &kKey) [[unlikely]]
      slot = &find_analysis(&kKey, []() -> std::shared_ptr<void> { return std::make_shared<T>(); });
    T& object = *static_cast<T*>(slot->object.get());
    if (std::exchange(slot->module_number, module_number_) != module_number_) object.compute(*this);
    return object;
  }

  /// For the driver: `inst`, of `function`, is checked next; or with no instruction, the module as a whole.
  void focus(Inst inst, const Function* function) {
    focus_at_ = inst.at();
    function_ = function;
  }
  /// The same, within the current function.
  void focus(Word at) { focus_at_ = at; }
  /// Runs `check`, and returns whether it called `look_beyond_form`.
  template <typename Check>
  bool looks_beyond_form(Check check) {
    has_looked_beyond_form_ = false;
    check();
    return has_looked_beyond_form_;
  }

 private:
  struct Analysis {
    const void* key = nullptr;
    std::shared_ptr<void> object;
    std::uint64_t module_number = 0;  // of the last that it was computed for
  };
  struct Failure {
    Word inst_at = 0;
    Word at = 0;  // 0 for the result type or the whole instruction
    std::string vuid;
  };

  Finding vreport(Citation cited, Place place, fmt::string_view format, FormatArgs args, bool may_cascade);
  /// An open hash table, with room for several times the analyses that there are.
  static constexpr std::size_t kAnalysisSlots = 128;
  static std::size_t first_slot_of(const void* key) {
    return slot_for<kAnalysisSlots>(reinterpret_cast<std::uintptr_t>(key));
  }
  IRVET_NOINLINE Analysis& find_analysis(const void* key, std::shared_ptr<void> (*make)());

  Sink* sink_ = nullptr;
  const Target* target_ = nullptr;
  const Function* function_ = nullptr;
  Word focus_at_ = 0;
  Failure last_failure_;
  bool is_beyond_reference_ = false;
  mutable bool has_looked_beyond_form_ = false;
  std::uint64_t module_number_ = 0;
  std::array<Analysis, kAnalysisSlots> analyses_;
};

}  // namespace irvet::spirv
