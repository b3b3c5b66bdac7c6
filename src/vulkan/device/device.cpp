#include "vulkan/device/device.h"

#include <algorithm>
#include <utility>

#include "base/format.h"

namespace irvet {
namespace {

using vulkan::Combination;
using vulkan::FactKind;
using vulkan::kCombinationFields;
using vulkan::kCombinationLists;
using vulkan::kFactCount;
using vulkan::kFacts;

bool set_field(Combination& combination, std::string_view structure, std::string_view member, std::int64_t value) {
  if (kCombinationLists[static_cast<std::size_t>(combination.list)].first != structure) return false;
  for (const auto& [name, field] : kCombinationFields) {
    if (name != member) continue;
    combination.fields[field] = value;
    return true;
  }
  return false;
}

}  // namespace

void Device::state(Fact fact, std::int64_t value) {
  const FactKind kind = info_of(fact).kind;
  std::int64_t& known = values_[index_of(fact)];
  if (!states(fact) || !satisfies(kind, known, value)) known = is_mask(kind) ? known | value : value;
  stated_.set(index_of(fact));
}

bool Device::add_extension(std::string_view extension) {
  const Fact fact = vulkan::find_extension(extension);
  if (fact != Fact::None) state(fact, 1);
  return fact != Fact::None;
}

bool Device::set(std::string_view structure, std::string_view member, std::int64_t value) {
  const vulkan::Structure* known = vulkan::find_structure(structure);
  if (!known) return !combinations.empty() && set_field(combinations.back(), structure, member, value);
  const vulkan::Member* found = known->find(member);
  if (found) state(found->fact, to_fact_value(info_of(found->fact).kind, value));
  return found != nullptr;
}

bool Device::add_combination(std::string_view structure) {
  for (const auto& [known, list] : kCombinationLists) {
    if (known != structure) continue;
    combinations.push_back({list});
    return true;
  }
  return false;
}

void Device::unite(const Device& other) {
  for (std::size_t i = 0; i < kFactCount; ++i)
    if (other.stated_[i]) state(static_cast<Fact>(i), other.values_[i]);
  combinations.insert(combinations.end(), other.combinations.begin(), other.combinations.end());
}

void Device::intersect(const Device& other) {
  stated_ &= other.stated_;
  for (std::size_t i = 0; i < kFactCount; ++i) {
    if (!stated_[i])
      values_[i] = 0;
    else if (is_mask(kFacts[i].kind))
      values_[i] &= other.values_[i];
    else if (satisfies(kFacts[i].kind, values_[i], other.values_[i]))
      values_[i] = other.values_[i];
  }
  combinations.clear();
}

/// A feature that is stated as false stays so: some drivers do not conform.
void Device::add_mandatory_features() {
  for (bool has_changed = true; std::exchange(has_changed, false);)
    for (const auto& [feature, conditions] : vulkan::mandatory_features()) {
      if (states(feature) || has(feature) || !std::ranges::all_of(conditions, [&](auto test) { return has(test); }))
        continue;
      values_[index_of(feature)] = 1;
      has_changed = true;
    }
}

void Device::complete() {
  const std::int64_t version = (*this)[Fact::apiVersion];
  for (const vulkan::Structure& structure : vulkan::all_structures())
    if (has(structure.provider))
      for (const vulkan::Member& member : structure.members()) defined_.set(index_of(member.fact));
  if (features == DeviceFeatures::Supported) add_mandatory_features();
  for (std::size_t i = 0; i < kFactCount; ++i)
    if (kFacts[i].kind == FactKind::Feature && !defined_[i]) values_[i] = 0;
  for (std::size_t i = 0; i < kFactCount; ++i)
    if (const vulkan::FactInfo& info = kFacts[i]; info.kind > FactKind::Feature && !stated_[i] && has(info.gate))
      values_[i] = version >= 4 ? info.guaranteed_in_1_4 : info.guaranteed;
}

DeviceBuilder::DeviceBuilder(std::string_view name, std::uint32_t api_version, DeviceFeatures features)
    : device_(std::make_unique<Device>()) {
  device_->name = name;
  device_->features = features;
  device_->state(vulkan::Fact::apiVersion, api_version >> 12 & 0x3FF);
}

DeviceBuilder::DeviceBuilder(DeviceBuilder&& other) noexcept = default;
DeviceBuilder& DeviceBuilder::operator=(DeviceBuilder&& other) noexcept = default;
DeviceBuilder::~DeviceBuilder() = default;

bool DeviceBuilder::add_extension(std::string_view extension) { return device_->add_extension(extension); }
bool DeviceBuilder::add_combination(std::string_view structure) { return device_->add_combination(structure); }
bool DeviceBuilder::set(std::string_view structure, std::string_view member, std::int64_t value) {
  return device_->set(structure, member, value);
}

std::shared_ptr<const Device> DeviceBuilder::build() const {
  auto device = std::make_shared<Device>(*device_);
  device->complete();
  return device;
}

std::shared_ptr<const Device> minimum_device(std::uint32_t minor) {
  return DeviceBuilder(formatv("vulkan1.{}", minor), 1U << 22 | minor << 12).build();
}

const std::string& device_name(const Device& device) { return device.name; }

}  // namespace irvet
