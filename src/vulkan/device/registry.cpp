#include "vulkan/device/registry.h"

#include <algorithm>

namespace irvet::vulkan {
namespace {

template <typename Row>
const Row* find_sorted(std::span<const Row> rows, std::string_view name) {
  const auto found =
      std::partition_point(rows.begin(), rows.end(), [&](const Row& row) { return row.name.view() < name; });
  return found != rows.end() && found->name.view() == name ? &*found : nullptr;
}

}  // namespace

const Member* Structure::find(Fact fact) const {
  for (const Member& member : members())
    if (member.fact == fact) return &member;
  return nullptr;
}

const Member* Structure::find(std::string_view member) const {
  for (const Member& known : members())
    if (known.name.view() == member) return &known;
  return nullptr;
}

Fact find_extension(std::string_view name) {
  const FactInfo* info = find_sorted(std::span(kFacts, kFactCount), name);
  return info && info->kind == FactKind::Extension ? static_cast<Fact>(info - kFacts) : Fact::None;
}

const Structure* find_structure(std::string_view name) { return find_sorted(all_structures(), name); }

const Constant* find_constant(std::string_view name) {
  for (const Constant& constant : all_constants())
    if (constant.name.view() == name) return &constant;
  return nullptr;
}

std::string_view constant_name(FactKind kind, std::int64_t value) {
  for (const Constant& constant : all_constants())
    if (constant.kind == kind && to_fact_value(kind, constant.value) == value) return constant.name.view();
  return {};
}

std::int64_t to_fact_value(FactKind kind, std::int64_t value) {
  if (kind == FactKind::Feature || kind == FactKind::Property) return value != 0 ? 1 : 0;
  if (kind == FactKind::Independence) return value == 0 || value == 1 ? value + 1 : 0;  // 32_BIT_ONLY, ALL, NONE
  return value;
}

}  // namespace irvet::vulkan
