// The rules decide which target a module needs: it is checked against each in turn, and the errors from the last
// target that rejected it are the reasons for the next.
#include "spirv/requires/requirements.h"

#include <algorithm>
#include <set>

#include "spirv/check/topic.h"
#include "spirv/grammar/vulkan_support.h"
#include "spirv/requires/usage.h"
#include "spirv/rules/declarations/availability.h"

namespace irvet::spirv {
namespace {

using enum TargetEnv;

constexpr std::size_t kMaxReasons = 3;
constexpr TargetEnv kVulkanTargets[] = {Vulkan1_0, Vulkan1_1, Vulkan1_2, Vulkan1_3, Vulkan1_4};
constexpr TargetEnv kOpenClTargets[] = {OpenCl1_2, OpenCl2_0, OpenCl2_1, OpenCl2_2, OpenCl3_0};

/// A flag that stands for a feature of the device.
struct Relaxation {
  bool SpirvOptions::* option;
  std::string_view flag;
  VulkanEnabler enabler;
};

/// A layout comes before those that it includes, so that the weakest sufficient one is kept.
constexpr Relaxation kRelaxations[] = {
    {&SpirvOptions::scalar_block_layout,
     "--scalar-block-layout",
     {{1, 2}, "VK_EXT_scalar_block_layout", "scalarBlockLayout"}},
    {&SpirvOptions::uniform_buffer_standard_layout,
     "--uniform-buffer-standard-layout",
     {{1, 2}, "VK_KHR_uniform_buffer_standard_layout", "uniformBufferStandardLayout"}},
    {&SpirvOptions::relax_block_layout, "--relax-block-layout", {{1, 1}, "VK_KHR_relaxed_block_layout", ""}},
    {&SpirvOptions::workgroup_scalar_block_layout,
     "--workgroup-scalar-block-layout",
     {kNever, "VK_KHR_workgroup_memory_explicit_layout", "workgroupMemoryExplicitLayoutScalarBlockLayout", {1, 1}}},
    {&SpirvOptions::allow_localsizeid, "--allow-localsizeid", {{1, 3}, "VK_KHR_maintenance4", "maintenance4", {1, 1}}},
    {&SpirvOptions::allow_offset_texture_operand,
     "--allow-offset-texture-operand",
     {kNever, "VK_KHR_maintenance8", "maintenance8", {1, 1}}},
    {&SpirvOptions::allow_vulkan_32_bit_bitwise,
     "--allow-vulkan-32-bit-bitwise",
     {kNever, "VK_KHR_maintenance9", "maintenance9", {1, 1}}},
};

bool works_on(const VulkanEnabler& enabler, Version version) {
  return enabler.version <= version || (enabler.extension[0] != '\0' && enabler.extension_needs <= version);
}

void add_distinct(std::vector<std::string_view>& names, std::string_view name) {
  if (!name.empty() && std::find(names.begin(), names.end(), name) == names.end()) names.push_back(name);
}

std::string any_of(const std::vector<std::string_view>& names) {
  std::string text;
  for (const std::string_view name : names) text += formatv("{}{}", text.empty() ? "" : " or ", name);
  return text;
}

class Search {
 public:
  Search(Checker& checker, Locator& locator, const Options& options)
      : checker_(checker), module_(checker.module), locator_(locator), options_(options) {
    options_.max_errors = kMaxReasons;
  }

  Requirements run(Sink& sink) {
    need("spirv-version", describe(module_.version), version_reasons());
    found_.entry_points = entry_point_usage(checker_, sink);
    const bool is_kernel = module_.has(Capability::Kernel);
    const std::string_view api = is_kernel ? "opencl-version" : "vulkan-version";
    std::vector<Note> reasons;
    for (const TargetEnv env : is_kernel ? kOpenClTargets : kVulkanTargets) {
      select_target(env);
      if (std::vector<Note> faults = errors_under_options(); !faults.empty()) {
        reasons = std::move(faults);
        continue;
      }
      if (env == Vulkan1_2 && module_.version == Version{1, 4}) prefer_vulkan_1_1(reasons);
      need(api, describe(target_of(options_.spirv.target_env).api_version), reasons);
      return finish();
    }

    select_target(static_cast<TargetEnv>(module_.version.minor));
    if (errors_under_options().empty()) {
      need(api, "none", reasons);
      return finish();
    }
    checker_.begin(sink);
    run_topics(checker_);
    return {};
  }

 private:
  Note note(Place place, std::string message) { return {std::move(message), locator_.locate(place)}; }

  /// Enables every relaxation that a device of that version may have.
  void select_target(TargetEnv env) {
    const Target& target = target_of(env);
    options_.spirv.target_env = env;
    for (const Relaxation& relaxation : kRelaxations)
      options_.spirv.*relaxation.option = target.api != Api::Vulkan || works_on(relaxation.enabler, target.api_version);
  }

  /// The first errors under the current options.
  std::vector<Note> errors_under_options() {
    const Target& target = target_of(options_.spirv.target_env);
    if (module_.version > target.spirv_version)
      return {note({1, 1}, formatv("the module is SPIR-V {}", module_.version))};
    if (target.api == Api::Vulkan)
      if (std::vector<Note> reasons = beyond_version(target.api_version); !reasons.empty()) return reasons;
    Sink trial(options_);
    checker_.begin(trial);
    run_topics(checker_);
    trial.locate(locator_);
    std::vector<Note> errors;
    for (Diagnostic& diagnostic : trial.take_report().diagnostics)
      if (diagnostic.severity == Severity::Error)
        errors.push_back({std::move(diagnostic.message), std::move(diagnostic.location)});
    return errors;
  }

  /// Vulkan 1.1 accepts SPIR-V 1.4 with an extension. Tried last, as that target accepts any capability.
  void prefer_vulkan_1_1(const std::vector<Note>& reasons) {
    select_target(Vulkan1_1Spv1_4);
    if (errors_under_options().empty())
      need("extension", "VK_KHR_spirv_1_4", reasons);
    else
      select_target(Vulkan1_2);
  }

  void need(std::string_view kind, std::string value, const std::vector<Note>& reasons) {
    auto same = std::find_if(found_.needs.begin(), found_.needs.end(),
                             [&](const Requirement& known) { return known.kind == kind && known.value == value; });
    if (same == found_.needs.end()) same = found_.needs.insert(same, {std::string(kind), std::move(value)});
    for (const Note& reason : reasons)
      if (same->reasons.size() < kMaxReasons) same->reasons.push_back(reason);
  }

  /// The header, and the first instruction or enumerant that rules out an older version.
  std::vector<Note> version_reasons() {
    Version minimum;
    Word place = 0;
    std::string_view name;
    const auto consider = [&](const Token& token, Word at) {
      if (token.first_version <= minimum || token.first_version > module_.version || has_extension_for(module_, token))
        return;
      minimum = token.first_version;
      place = at;
      name = token.name.view();
    };
    for (const auto& use : module_.enumerants_used) consider(use.info(), use.at);
    for (const auto& use : module_.instructions_used) consider(use.info(), use.at);
    std::vector<Note> reasons{note({1, 1}, "the header declares this version")};
    if (place != 0)
      reasons.push_back(note(module_.operand_at(place).inst(), formatv("{} was added in {}", name, minimum)));
    return reasons;
  }

  Requirements finish() {
    const Target& target = target_of(options_.spirv.target_env);
    found_.flags = {"--target-env", std::string(describe(target))};
    if (target.api == Api::Vulkan)
      for_each_declaration(
          [&](const std::vector<VulkanEnabler>& enablers, const Note& reason) { need_any(enablers, {reason}); });
    for (const Relaxation& relaxation : kRelaxations) {
      if (!std::exchange(options_.spirv.*relaxation.option, false)) continue;
      const std::vector<Note> reasons = errors_under_options();
      if (reasons.empty()) continue;
      options_.spirv.*relaxation.option = true;
      found_.flags.emplace_back(relaxation.flag);
      if (target.api == Api::Vulkan) need_any({relaxation.enabler}, reasons);
    }
    if (target.api == Api::Vulkan)
      for (const DeviceLimit& limit : exceeded_limits(module_, found_.entry_points, target.api_version))
        need("limit", limit.requirement, {note(*limit.entry, describe(*limit.entry))});
    std::stable_sort(found_.needs.begin(), found_.needs.end(), [](const Requirement& a, const Requirement& b) {
      const auto rank = [](const Requirement& r) {
        return r.kind.ends_with("version") ? "" : std::string_view(r.kind);
      };
      return rank(a) < rank(b);
    });
    return std::move(found_);
  }

  /// Calls `visit(enablers, reason)` for each declared capability and extension that Vulkan knows.
  template <typename Visit>
  void for_each_declaration(Visit visit) {
    std::set<std::string> seen;  // a module may repeat a declaration any number of times
    const auto visit_rows = [&](Inst inst, auto key) {
      if (vulkan_rows(key).empty() || !seen.insert(formatv("{}", key)).second) return;
      std::vector<VulkanEnabler> enablers;
      for (const auto& row : vulkan_rows(key)) enablers.push_back(row.enabler);
      visit(enablers, note(inst[0], formatv("{} {}", inst, key)));
    };
    for (Inst inst = module_.first_inst(); is_one_of(inst.op(), Op::Capability, Op::Extension); inst = inst.next()) {
      if (inst.op() == Op::Capability)
        visit_rows(inst, inst[0].as<Capability>());
      else if (const std::optional<Extension> extension = find_extension(inst[0].string()))
        visit_rows(inst, *extension);
    }
  }

  /// The declarations that no device of this Vulkan version can support.
  std::vector<Note> beyond_version(Version version) {
    std::vector<Note> reasons;
    for_each_declaration([&](const std::vector<VulkanEnabler>& enablers, const Note& reason) {
      if (std::none_of(enablers.begin(), enablers.end(), [&](const VulkanEnabler& e) { return works_on(e, version); }))
        reasons.push_back(reason);
    });
    return reasons;
  }

  /// A core enabler needs no extension, so then only the features are listed.
  void need_any(std::vector<VulkanEnabler> enablers, const std::vector<Note>& reasons) {
    const Version version = target_of(options_.spirv.target_env).api_version;
    const auto needs_extension = [&](const VulkanEnabler& enabler) { return enabler.version > version; };
    if (!std::all_of(enablers.begin(), enablers.end(), needs_extension)) std::erase_if(enablers, needs_extension);
    std::vector<std::string_view> extensions;
    std::vector<std::string_view> features;
    bool needs_feature = true;
    for (const VulkanEnabler& enabler : enablers) {
      if (!works_on(enabler, version)) continue;
      if (needs_extension(enabler)) add_distinct(extensions, enabler.extension);
      add_distinct(features, enabler.feature);
      needs_feature &= enabler.feature[0] != '\0';
    }
    if (!extensions.empty()) need("extension", any_of(extensions), reasons);
    if (!features.empty() && needs_feature) need("feature", any_of(features), reasons);
  }

  Checker& checker_;
  const Module& module_;
  Locator& locator_;
  Options options_;
  Requirements found_;
};

}  // namespace

Requirements find_requirements(Checker& checker, Locator& locator, Sink& sink) {
  if (sink.error_count() != 0) return {};
  return Search(checker, locator, sink.options()).run(sink);
}

}  // namespace irvet::spirv
