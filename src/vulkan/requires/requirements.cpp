// The rules decide which target a module needs: it is checked against each in turn, and the errors from the last
// target that rejected it are the reasons for the next. For Vulkan, the module's needs then give the minimum device.
#include "vulkan/requires/requirements.h"

#include <algorithm>

#include "spirv/check/topic.h"
#include "spirv/rules/declarations/availability.h"
#include "vulkan/device/minimum.h"
#include "vulkan/need_text.h"
#include "vulkan/needs/usage.h"
#include "vulkan/relaxations.h"

namespace irvet::vulkan {
namespace {

using enum TargetEnv;

constexpr std::size_t kMaxReasons = 3;
constexpr TargetEnv kVulkanTargets[] = {Vulkan1_0, Vulkan1_1, Vulkan1_2, Vulkan1_3, Vulkan1_4};
constexpr TargetEnv kOpenClTargets[] = {OpenCl1_2, OpenCl2_0, OpenCl2_1, OpenCl2_2, OpenCl3_0};

std::string value_of(Fact fact, std::int64_t value) {
  const FactKind kind = info_of(fact).kind;
  if (is_limit(kind)) return formatv("{} {} {}", fact, kind == FactKind::Minimum ? "<=" : ">=", value);
  if (kind == FactKind::Independence) return formatv("{} >= {}", fact, constant_name(kind, value));
  if (kind == FactKind::Stages) return formatv("{} has {}", fact, constant_name(kind, value));
  return std::string(kind == FactKind::Operations ? constant_name(kind, value) : describe(fact));
}

std::string_view kind_of(Fact fact) {
  const FactKind kind = info_of(fact).kind;
  if (kind == FactKind::Extension) return "extension";
  return is_one_of(kind, FactKind::Feature, FactKind::Property, FactKind::Operations) ? "feature" : "limit";
}

class Search {
 public:
  Search(LoadedModule& loaded, const Options& options)
      : loaded_(loaded),
        checker_(loaded.checker),
        module_(loaded.module),
        locator_(loaded.locator()),
        options_(options) {
    options_.max_errors = kMaxReasons;
    for (const EntryPoint& entry : module_.entry_points) entries_.push_back(&entry);
  }

  Requirements run(Sink& sink) {
    need("spirv-version", describe(module_.version), version_reasons());
    collect_needs(sink);
    const bool is_kernel = module_.has(Capability::Kernel);
    const std::string_view api = is_kernel ? "opencl-version" : "vulkan-version";
    std::vector<Note> reasons;
    for (const TargetEnv env : is_kernel ? kOpenClTargets : kVulkanTargets) {
      select_target(env);
      if (std::vector<Note> faults = errors_under_options(); !faults.empty()) {
        reasons = std::move(faults);
        continue;
      }
      if (env == Vulkan1_2 && module_.version == Version{1, 4}) prefer_vulkan_1_1();
      need(api, describe(target_of(options_.spirv.target_env).api_version), reasons);
      return finish(sink);
    }

    select_target(static_cast<TargetEnv>(module_.version.minor));
    if (errors_under_options().empty()) {
      need(api, "none", reasons);
      return finish(sink);
    }
    checker_.begin(sink);
    run_topics(checker_);
    return {};
  }

 private:
  Note note(Place place, std::string message) { return {std::move(message), locator_.locate(place)}; }
  Note reason_for(const Need& cause) { return note(cause.place, NeedText(module_, cause).subject()); }

  void collect_needs(Sink& sink) {
    checker_.begin(sink);
    const std::span<const Need> collected = checker_.analysis<NeedCollector>().collect(entries_);
    needs_.assign(collected.begin(), collected.end());
  }

  /// Enables every relaxation that a device of that version may have.
  void select_target(TargetEnv env) {
    const Target& target = target_of(env);
    options_.spirv.target_env = env;
    for (const Relaxation& relaxation : kRelaxations)
      options_.spirv.*relaxation.option =
          target.api != Api::Vulkan || is_possible(need_of(relaxation), target.api_version.minor);
  }

  /// The needs that only a later version of Vulkan can meet.
  std::vector<Note> beyond_version(std::int32_t minor) {
    std::vector<Note> reasons;
    for (const Need& each : needs_)
      if (!each.any_of.empty() && !is_possible(each, minor) && reasons.size() < kMaxReasons)
        reasons.push_back(reason_for(each));
    return reasons;
  }

  /// The first errors under the current options.
  std::vector<Note> errors_under_options() {
    const Target& target = target_of(options_.spirv.target_env);
    if (module_.version > target.spirv_version)
      return {note({1, 1}, formatv("the module is SPIR-V {}", module_.version))};
    if (target.api == Api::Vulkan)
      if (std::vector<Note> reasons = beyond_version(target.api_version.minor); !reasons.empty()) return reasons;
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
  void prefer_vulkan_1_1() {
    select_target(Vulkan1_1Spv1_4);
    if (!errors_under_options().empty()) select_target(Vulkan1_2);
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

  /// Keeps the flags that the module fails without. Returns the errors that each one prevents.
  auto find_relaxations() {
    std::array<std::vector<Note>, std::size(kRelaxations)> reasons;
    for (std::size_t i = 0; i < reasons.size(); ++i) {
      bool& is_on = options_.spirv.*kRelaxations[i].option;
      if (!std::exchange(is_on, false)) continue;
      reasons[i] = errors_under_options();
      is_on = !reasons[i].empty();
      if (is_on) found_.flags.emplace_back(kRelaxations[i].flag);
    }
    return reasons;
  }

  void add_entry_points() {
    NeedCollector& needs = checker_.analysis<NeedCollector>();
    for (const EntryPoint& entry : module_.entry_points) {
      EntryPointUsage& usage = found_.entry_points.emplace_back();
      usage.name = entry.name;
      usage.stage = describe(entry.stage);
      if (const auto size = workgroup_size_of(checker_, entry))
        usage.workgroup_size.assign(size->sizes.begin(), size->sizes.end());
      usage.shared_memory_bytes = memory_use(needs, entry, StorageClass::Workgroup).bytes;
      usage.push_constant_bytes = memory_use(needs, entry, StorageClass::PushConstant).bytes;
    }
  }

  void add_device_needs(std::int32_t minor, std::span<const std::vector<Note>> layout_reasons) {
    for (std::size_t i = 0; i < kLayoutRelaxations.size(); ++i)
      if (!layout_reasons[i].empty()) needs_.push_back(need_of(kLayoutRelaxations[i]));
    for (const Choice& choice : choose_facts(needs_, minor)) {
      std::string value = value_of(choice.fact, choice.value);
      for (const Test other : choice.alternatives)
        if (kind_of(other.fact) == kind_of(choice.fact)) value += " or " + value_of(other.fact, other.value);
      const auto layout =
          std::ranges::find(kLayoutRelaxations, choice.need->kind, [](const Relaxation& row) { return &row.need; });
      need(kind_of(choice.fact), std::move(value),
           layout != kLayoutRelaxations.end() ? layout_reasons[layout - kLayoutRelaxations.begin()]
                                              : std::vector{reason_for(*choice.need)});
    }
    if (std::ranges::none_of(needs_, [](const Need& each) { return each.any_of.empty(); }))
      found_.vulkan_needs = std::make_shared<ModuleNeeds>(ModuleNeeds{minor, std::move(needs_)});
  }

  Requirements finish(Sink& sink) {
    const Target& target = target_of(options_.spirv.target_env);
    found_.flags = {"--target-env", std::string(describe(target))};
    const auto reasons = find_relaxations();
    // The rules above must see the module unspecialised. A default that cannot be folded may never be used.
    Sink discarded(options_);
    loaded_.fold_constants(options_.spec_values, options_.spec_values.empty() ? discarded : sink);
    collect_needs(sink);
    add_entry_points();
    if (target.api == Api::Vulkan) add_device_needs(target.api_version.minor, reasons);
    std::stable_sort(found_.needs.begin(), found_.needs.end(), [](const Requirement& a, const Requirement& b) {
      const auto rank = [](const Requirement& r) {
        return r.kind.ends_with("version") ? "" : std::string_view(r.kind);
      };
      return rank(a) < rank(b);
    });
    return std::move(found_);
  }

  LoadedModule& loaded_;
  Checker& checker_;
  const Module& module_;
  Locator& locator_;
  Options options_;
  std::vector<const EntryPoint*> entries_;
  std::vector<Need> needs_;
  Requirements found_;
};

}  // namespace

Requirements find_requirements(LoadedModule& loaded, Sink& sink) {
  if (sink.error_count() != 0) return {};
  return Search(loaded, sink.options()).run(sink);
}

}  // namespace irvet::vulkan
