#include "shader_checker.h"

#include <irvet/render.h>

#include <cinttypes>
#include <cstdio>

#include "dump.h"

namespace irvet::layer {
namespace {

bool is_between_stages(const Diagnostic& finding) { return finding.rule.starts_with("spirv.pipeline."); }

/// The name that stands for a file in messages.
std::string label_of(const Subject& subject) {
  if (!subject.name.empty()) return subject.name;
  if (subject.handle == 0) return "pCode";
  char label[48];
  std::snprintf(label, sizeof label, "VkShaderModule 0x%" PRIx64, subject.handle);
  return label;
}

}  // namespace

ShaderChecker::ShaderChecker(std::shared_ptr<const Device> device, const Settings& settings, Messengers& messengers)
    : options_(parse_options(settings.flags)), settings_(settings), messengers_(messengers) {
  options_.devices.push_back(std::move(device));
}

template <typename Use>
auto ShaderChecker::with_validators(const Use& use) {
  const auto validator_for = [&](RuleScope scope) {
    Options options = options_;
    options.scope = scope;
    return Validator(std::move(options));
  };
  std::unique_lock lock(mutex_);
  if (idle_.empty()) idle_.push_back({validator_for(RuleScope::Module), validator_for(RuleScope::Pipeline)});
  Validators validators = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  auto result = use(validators);
  lock.lock();
  idle_.push_back(std::move(validators));
  return result;
}

bool ShaderChecker::check_module(const char* call, const Shader& shader) {
  const Report found = with_validators([&](Validators& each) { return each.module.check(*shader.code, Format::Spv); });
  const Stage stage{shader};
  const Stage* const stages[] = {&stage};
  bool fails = false;
  for (const Diagnostic& finding : found.diagnostics) fails |= report(call, finding, stages);
  return fails;
}

bool ShaderChecker::check_stages(const char* call, std::span<const Stage> stages, bool is_partial) {
  if (stages.empty()) return false;
  Pipeline pipeline{.is_partial = is_partial};
  for (const Stage& stage : stages) {
    pipeline.inputs.push_back({*stage.shader.code, Format::Spv, label_of(stage.shader.subject), stage.entry_point,
                               stage.kind, stage.spec_values});
  }
  const std::vector<Report> reports =
      with_validators([&](Validators& each) { return each.pipeline.check_pipeline(pipeline); });
  bool fails = false;
  for (std::size_t index = 0; index < reports.size(); ++index) {
    const Stage& stage = stages[index];
    for (const Diagnostic& finding : reports[index].diagnostics) {
      if (stage.is_from_library && !is_between_stages(finding)) continue;
      std::vector<const Stage*> involved;
      for (const Stage& other : stages)
        if (&other != &stage && is_between_stages(finding)) involved.push_back(&other);
      involved.push_back(&stage);
      fails |= report(call, finding, involved);
    }
  }
  return fails;
}

bool ShaderChecker::report(const char* call, const Diagnostic& finding, std::span<const Stage* const> stages) {
  const Subject& subject = stages.back()->shader.subject;
  std::string text = std::string(call) + "(): " + render_text(Report{.diagnostics = {finding}}, label_of(subject));
  text.erase(text.find_last_not_of('\n') + 1);
  if (!settings_.dump_folder.empty()) text += "\n   = " + dump(settings_, *options_.devices.front(), stages);
  return messengers_.send(finding, text, subject);
}

}  // namespace irvet::layer
