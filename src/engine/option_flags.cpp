#include "engine/option_flags.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include "base/format.h"
#include "engine/device_flag.h"
#include "engine/registry.h"
#include "engine/spec_flag.h"

namespace irvet::engine {
namespace {

using Value = std::string_view;
using Builder = OptionsBuilder;

void override_rules(Builder& builder, Value pattern, std::optional<Severity> severity) {
  if (!belongs_to_disabled_ir(pattern) && rules_matching(pattern).empty())
    throw UsageError(describe_unknown_rule(pattern));
  builder.options.overrides.push_back({std::string(pattern), severity});
}

// clang-format off
constexpr Flag kListing[] = {
    {"--instruction-numbers", "", "Show the number of each SPIR-V instruction, as findings cite it",
     [](Builder& b, Value) { b.options.number_instructions = true; }},
};

constexpr Flag kRules[] = {
    {"--pedantic", "", "Also enforce the rules that mainstream compilers break",
     [](Builder& b, Value) { b.options.strictness = Strictness::Pedantic; }},
    {"--compat", "", "Check only what the reference validators check",
     [](Builder& b, Value) { b.options.strictness = Strictness::Compat; }},
    {"--ignore", "RULE", "Turn off a rule, a VUID, or all under a prefix; repeatable",
     [](Builder& b, Value v) { override_rules(b, v, std::nullopt); }},
    {"--warn", "RULE", "Like --ignore, but report warnings",
     [](Builder& b, Value v) { override_rules(b, v, Severity::Warning); }},
    {"--deny", "RULE", "Like --ignore, but report errors; of these three, the last that matches wins",
     [](Builder& b, Value v) { override_rules(b, v, Severity::Error); }},
    {"--max-errors", "N", "Report at most N errors per file; 0 reports all (default: 1000)",
     [](Builder& b, Value v) { b.options.max_errors = parse_number(v); }},
};
// clang-format on

template <bool SpirvOptions::* kField>
constexpr Flag spirv_switch(std::string_view name, std::string_view help) {
  return {name, "", help, [](Builder& b, Value) { b.options.spirv.*kField = true; }};
}

template <std::uint32_t SpirvLimits::* kField>
constexpr Flag spirv_limit(std::string_view name, std::string_view help) {
  return {name, "N", help, [](Builder& b, Value v) { b.options.spirv.limits.*kField = parse_number(v); }};
}

DescriptorLayout descriptor_layout(Value value) {
  const std::size_t colon = value.find(':');
  if (colon == Value::npos) throw UsageError(formatv("expected SIZE:ALIGN, but got '{}'", value));
  const DescriptorLayout layout{parse_number(value.substr(0, colon)), parse_number(value.substr(colon + 1))};
  if (layout.size == 0 || layout.alignment == 0) throw UsageError("the size and alignment cannot be 0");
  return layout;
}

template <std::optional<DescriptorLayout> SpirvOptions::* kField>
constexpr Flag spirv_layout(std::string_view name, std::string_view help) {
  return {name, "SIZE:ALIGN", help, [](Builder& b, Value v) { b.options.spirv.*kField = descriptor_layout(v); }};
}

void set_target_env(Builder& builder, Value value) {
  builder.options.spirv.target_env = choose<TargetEnv>(value, kTargetEnvNames);
  builder.target_env_given = true;
}

// clang-format off
using O = SpirvOptions;
using L = SpirvLimits;
constexpr Flag kSpirv[] = {
    {"--target-env", "ENV", "The environment whose rules apply (default: spv1.6)", set_target_env, kTargetEnvNames},
    {"--spec", "ID=VALUE", "Set a specialisation constant, by SpecId or by name; repeatable",
     [](Builder& b, Value v) { b.options.spec_values.push_back(parse_spec_value(v)); }},
    spirv_switch<&O::relax_block_layout>("--relax-block-layout",
        "Allow the relaxed block layout, as Vulkan 1.1 and later do"),
    spirv_switch<&O::uniform_buffer_standard_layout>("--uniform-buffer-standard-layout",
        "Allow the storage buffer layout in uniform buffers"),
    spirv_switch<&O::scalar_block_layout>("--scalar-block-layout", "Allow the scalar block layout"),
    spirv_switch<&O::workgroup_scalar_block_layout>("--workgroup-scalar-block-layout",
        "Allow the scalar block layout in Workgroup blocks"),
    spirv_switch<&O::skip_block_layout>("--skip-block-layout", "Skip block layout checks"),
    spirv_switch<&O::relax_logical_pointer>("--relax-logical-pointer",
        "Allow logical pointers in variables and as return values"),
    spirv_switch<&O::relax_struct_store>("--relax-struct-store",
        "Allow a store between distinct structs of the same layout"),
    spirv_switch<&O::allow_localsizeid>("--allow-localsizeid", "Allow LocalSizeId in any environment"),
    spirv_switch<&O::allow_offset_texture_operand>("--allow-offset-texture-operand",
        "Allow the Offset image operand outside gathers"),
    spirv_switch<&O::allow_vulkan_32_bit_bitwise>("--allow-vulkan-32-bit-bitwise",
        "Allow bit instructions on integers of any width in Vulkan"),
    spirv_switch<&O::before_hlsl_legalization>("--before-hlsl-legalization",
        "Allow what HLSL compilers emit before legalisation"),
    spirv_layout<&O::buffer_descriptor_layout>("--buffer-descriptor-layout",
        "Size and alignment of buffer and acceleration structure heap descriptors, in bytes"),
    spirv_layout<&O::image_descriptor_layout>("--image-descriptor-layout",
        "Size and alignment of image heap descriptors, in bytes"),
    spirv_layout<&O::sampler_descriptor_layout>("--sampler-descriptor-layout",
        "Size and alignment of sampler heap descriptors, in bytes"),
    spirv_layout<&O::tensor_descriptor_layout>("--tensor-descriptor-layout",
        "Size and alignment of tensor heap descriptors, in bytes"),
    spirv_limit<&L::max_struct_members>("--max-struct-members", "Maximum members in a struct (default: 16383)"),
    spirv_limit<&L::max_struct_depth>("--max-struct-depth", "Maximum struct nesting depth (default: 255)"),
    spirv_limit<&L::max_local_variables>("--max-local-variables", "Maximum local variables (default: 524287)"),
    spirv_limit<&L::max_global_variables>("--max-global-variables", "Maximum global variables (default: 65535)"),
    spirv_limit<&L::max_switch_branches>("--max-switch-branches", "Maximum cases in a switch (default: 16383)"),
    spirv_limit<&L::max_function_args>("--max-function-args", "Maximum function parameters (default: 255)"),
    spirv_limit<&L::max_control_flow_nesting_depth>("--max-control-flow-nesting-depth",
        "Maximum control flow nesting depth (default: 1023)"),
    spirv_limit<&L::max_access_chain_indexes>("--max-access-chain-indexes",
        "Maximum indexes in an access chain (default: 255)"),
    spirv_limit<&L::max_id_bound>("--max-id-bound", "Maximum id bound (default: 4194303)"),
};
// clang-format on

std::vector<Value> split_list(Value list) {
  std::vector<Value> items;
  for (std::size_t begin = 0; begin <= list.size(); begin += items.back().size() + 1)
    items.push_back(list.substr(begin, list.find(',', begin) - begin));
  return items;
}

template <typename Enum>
void add_choices(std::optional<std::vector<Enum>>& chosen, Value list, Names names) {
  if (!chosen) chosen.emplace();
  if (list == "none") return;
  for (const Value item : split_list(list)) chosen->push_back(choose<Enum>(item, names));
}

constexpr auto kAllowNames = [] {
  std::array<std::string_view, kTintFeatureNames.size() + 2> names{"wgsl", "none"};
  std::copy(kTintFeatureNames.begin(), kTintFeatureNames.end(), names.begin() + 2);
  return names;
}();

void allow(Builder& builder, Value list) {
  TintFeatures& allowed = builder.options.tint.allow;
  if (!std::exchange(builder.allow_given, true)) allowed = {};
  for (const Value item : split_list(list))
    std::ignore = allowed.add_named(kAllowNames[parse_choice(item, kAllowNames)]);
}

// clang-format off
constexpr Flag kTosa[] = {
    {"--tosa-version", "VERSION", "The specification's version (default: the module's, or 1.0)",
     [](Builder& b, Value v) { b.options.tosa.version = choose<TosaVersion>(v == "1.1" ? "1.1.draft" : v, kTosaVersionNames); },
     kTosaVersionNames},
    {"--profiles", "A,B", "The profiles, or none (default: the module's, or both)",
     [](Builder& b, Value v) { add_choices(b.options.tosa.profiles, v, kTosaProfileNames); }, kTosaProfileNames},
    {"--extensions", "A,B", "The extensions, or none (default: the module's, or none)",
     [](Builder& b, Value v) { add_choices(b.options.tosa.extensions, v, kTosaExtensionNames); }, kTosaExtensionNames},
    {"--level", "LEVEL", "The level (default: the module's, or 8k)",
     [](Builder& b, Value v) { b.options.tosa.level = choose<TosaLevel>(v, kTosaLevelNames); }, kTosaLevelNames},
    {"--relaxed", "", "Skip profile, extension and version checks, and some ERROR_IF conditions",
     [](Builder& b, Value) { b.options.tosa.relaxed = true; }},
    {"--allow-invalid-type-combinations", "", "Allow type combinations that no profile or extension lists",
     [](Builder& b, Value) { b.options.tosa.allow_invalid_type_combinations = true; }},
};

constexpr Flag kTint[] = {
    {"--allow", "A,B", "Allow a feature or a set of features; repeatable (default: wgsl)", allow, kAllowNames},
};
// clang-format on

constexpr Flag kVulkan[] = {kMinimumDeviceFlag, kEntryPointFlag};

}  // namespace

constexpr FlagGroup kRuleFlags{"Rules", kRules};
constexpr FlagGroup kSpirvFlags{"SPIR-V", kSpirv};
constexpr FlagGroup kVulkanFlags{"Vulkan devices", kVulkan};
constexpr FlagGroup kTosaFlags{"TOSA", kTosa};
constexpr FlagGroup kTintFlags{"Tint IR", kTint};
constexpr FlagGroup kListingFlags{"Listing", kListing};

void set_flag(OptionsBuilder& builder, std::string_view name, std::optional<std::string_view> value) {
  for (const FlagGroup* group : kOptionFlags) {
    for (const Flag& flag : group->flags) {
      if (flag.name != name) continue;
      if (flag.value.empty() == value.has_value())
        throw UsageError(formatv("{} {} a value", name, value ? "does not take" : "requires"));
      return flag.apply(builder, value.value_or(""));
    }
  }
  throw UsageError(describe_unknown_flag(name, kOptionFlags));
}

}  // namespace irvet::engine

irvet::Options irvet::parse_options(std::span<const std::string> flags) {
  engine::OptionsBuilder builder;
  for (const std::string_view flag : flags) {
    const std::string_view name = flag.substr(0, flag.find('='));
    engine::set_flag(builder, name, name == flag ? std::nullopt : std::optional(flag.substr(name.size() + 1)));
  }
  return builder.options;
}
