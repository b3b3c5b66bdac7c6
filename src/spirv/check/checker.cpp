#include "spirv/check/checker.h"

namespace irvet::spirv {

void Checker::begin(Sink& sink) {
  sink_ = &sink;
  target_ = &target_of(options().target_env);
  last_failure_ = {};
  is_beyond_reference_ = false;
  focus({}, nullptr);
  ++module_number_;
}

Finding Checker::vreport(Citation cited, Place place, fmt::string_view format, FormatArgs args, bool may_cascade) {
  look_beyond_form();
  if (!vulkan()) cited.vuid = {};
  if (is_beyond_reference_ && cited.tier == RuleTier::Reference) cited.tier = RuleTier::SpecOnly;
  const std::string_view vuid = cited.vuid;
  may_cascade = may_cascade && focus_at_ != 0;
  Word at = 0;
  if (may_cascade && place.length != 0 && place.offset != module.inst_at(focus_at_).result_type().at())
    at = static_cast<Word>(place.offset);

  if (may_cascade && last_failure_.inst_at == focus_at_) {
    const bool is_other_operand = at != 0 && last_failure_.at != 0 && at != last_failure_.at;
    const bool has_own_vuid = !vuid.empty() && vuid != last_failure_.vuid;
    if (!is_other_operand && !has_own_vuid) return {nullptr, severity_of(cited, sink_->options()) == Severity::Error};
  }
  const Finding finding = sink_->vreport(cited, place, format, args);
  if (may_cascade && finding.is_error()) {
    const bool failed_whole = last_failure_.inst_at == focus_at_ && last_failure_.at == 0;
    last_failure_ = {focus_at_, failed_whole ? 0 : at, std::string(vuid)};
  }
  return finding;
}

Checker::Analysis& Checker::find_analysis(const void* key, std::shared_ptr<void> (*make)()) {
  std::size_t slot = first_slot_of(key);
  while (analyses_[slot].key != key && analyses_[slot].key) slot = (slot + 1) % kAnalysisSlots;
  if (!analyses_[slot].key) analyses_[slot] = {key, make()};
  return analyses_[slot];
}

}  // namespace irvet::spirv
