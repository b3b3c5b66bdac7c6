#include "vulkan/device/minimum.h"

#include <algorithm>
#include <utility>

namespace irvet::vulkan {
namespace {

/// The version, or else the extension, through which Vulkan 1.`minor` has a feature or property.
std::optional<Test> provider_of(Fact fact, std::int32_t minor) {
  std::optional<Test> found;
  const auto rank = [](Test test) {
    return test.fact == Fact::apiVersion ? 0 : describe(test.fact).starts_with("VK_KHR") ? 1 : 2;
  };
  for (const Structure& structure : all_structures())
    if (structure.find(fact) && is_possible(structure.provider, minor) &&
        (!found || rank(structure.provider) < rank(*found)))
      found = structure.provider;
  return found;
}

class Chooser {
 public:
  explicit Chooser(std::int32_t minor) : minor_(minor) {
    stated_.features = DeviceFeatures::Enabled;
    state(Fact::apiVersion, minor);
  }

  /// Needs without alternatives go first, as they often decide the others. Features come before limits, whose
  /// guarantees depend on them.
  std::vector<Choice> run(std::span<const Need> needs) {
    const auto pass_of = [](const Need& need) { return need.amount ? 2 : need.any_of.size() > 1 ? 1 : 0; };
    do {
      has_changed_ = false;
      for (int pass = 0; pass < 3; ++pass)
        for (const Need& need : needs)
          if (pass_of(need) == pass && !need.kind->accepts && !need.is_met_by(device_)) meet(need);
    } while (has_changed_);  // a new feature can make a need apply
    return std::move(choices_);
  }

 private:
  void meet(const Need& need) {
    std::vector<Test> possible;
    for (const Test test : need.any_of)
      if (is_possible(test, minor_)) possible.push_back(test);
    if (possible.empty()) return;
    const auto is_defined = [&](Test test) { return device_.defines(test.fact); };
    if (std::ranges::any_of(possible, is_defined))
      std::erase_if(possible, [&](Test test) { return !is_defined(test); });
    const Test test = possible.front();
    possible.erase(possible.begin());
    if (const Test gate = info_of(test.fact).gate; !device_.has(gate)) choose({gate.fact, gate.value, {}, &need});
    if (!need.is_met_by(device_)) choose({test.fact, need.value_for(test, device_), std::move(possible), &need});
  }

  void choose(Choice choice) {
    const FactKind kind = info_of(choice.fact).kind;
    if (kind != FactKind::Extension && !device_.defines(choice.fact))
      if (const std::optional<Test> provider = provider_of(choice.fact, minor_)) {
        choices_.push_back({provider->fact, 1, {}, choice.need});
        state(provider->fact, 1);
      }
    // A mask that is stated replaces the guaranteed one.
    const std::int64_t before = device_[choice.fact];
    state(choice.fact, is_mask(kind) ? before | choice.value : choice.value);
    if (device_[choice.fact] == before) return;
    has_changed_ = true;
    if (!is_mask(kind)) std::erase_if(choices_, [&](const Choice& lesser) { return lesser.fact == choice.fact; });
    choices_.push_back(std::move(choice));
  }

  void state(Fact fact, std::int64_t value) {
    stated_.state(fact, value);
    device_ = stated_;
    device_.complete();
  }

  std::int32_t minor_;
  Device stated_;
  Device device_;  // `stated_`, completed
  std::vector<Choice> choices_;
  bool has_changed_ = false;
};

}  // namespace

bool is_possible(Test test, std::int32_t minor) {
  const FactInfo& info = info_of(test.fact);
  if (info.kind == FactKind::Version) return test.value <= minor;
  if (info.kind == FactKind::Extension) return info.min_version <= minor;
  return test.fact == Fact::None || (is_possible(info.gate, minor) && provider_of(test.fact, minor));
}

bool is_possible(const Need& need, std::int32_t minor) {
  return need.kind->only_if.fact != Fact::None ||
         std::ranges::any_of(need.any_of, [&](Test test) { return is_possible(test, minor); });
}

std::vector<Choice> choose_facts(std::span<const Need> needs, std::int32_t minor) { return Chooser(minor).run(needs); }

}  // namespace irvet::vulkan
