#include "cli/flags.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/format.h"
#include "base/suggest.h"
#include "cli/settings.h"
#include "engine/formats.h"

namespace irvet::cli {
namespace {

using Value = std::string_view;
using Names = std::span<const std::string_view>;

template <typename Enum>
Enum choose(Value value, Names names) {
  const auto name = std::find(names.begin(), names.end(), value);
  if (name != names.end()) return static_cast<Enum>(name - names.begin());
  if (const std::string_view near = nearest_name(value, names); !near.empty())
    throw UsageError(fmt::format("'{}' is unknown; did you mean '{}'?", value, near));
  throw UsageError(fmt::format("'{}' is unknown; choose {}", value, join_list(names, "or")));
}

std::uint32_t number(Value value) {
  std::uint32_t result = 0;
  const auto [end, error] = std::from_chars(value.begin(), value.end(), result);
  if (error != std::errc() || end != value.end())
    throw UsageError(fmt::format("'{}' is not a whole number from 0 to 4294967295", value));
  return result;
}

template <bool SpirvOptions::* kField>
constexpr Flag spirv_switch(std::string_view name, std::string_view help) {
  return {name, "", help, [](Settings& s, Value) { s.options.spirv.*kField = true; }};
}

template <std::uint32_t SpirvLimits::* kField>
constexpr Flag spirv_limit(std::string_view name, std::string_view help) {
  return {name, "N", help, [](Settings& s, Value v) { s.options.spirv.limits.*kField = number(v); }};
}

DescriptorLayout descriptor_layout(Value value) {
  const std::size_t colon = value.find(':');
  if (colon == Value::npos) throw UsageError(fmt::format("'{}' is not SIZE:ALIGN", value));
  return {number(value.substr(0, colon)), number(value.substr(colon + 1))};
}

template <std::optional<DescriptorLayout> SpirvOptions::* kField>
constexpr Flag spirv_layout(std::string_view name, std::string_view help) {
  return {name, "SIZE:ALIGN", help, [](Settings& s, Value v) { s.options.spirv.*kField = descriptor_layout(v); }};
}

constexpr std::string_view kOutputFormats[] = {"text", "json", "sarif", "github"};
constexpr std::string_view kColorModes[] = {"auto", "always", "never"};

constexpr Flag kCheck[] = {
    {"--format", "FORMAT", "How to report (default: text)",
     [](Settings& s, Value v) { s.output_format = choose<OutputFormat>(v, kOutputFormats); }, kOutputFormats},
    {"--input-format", "FORMAT", "Read every input as this, whatever its magic number and suffix",
     [](Settings& s, Value v) { s.input_format = choose<Format>(v, engine::kFormatNames); }, engine::kFormatNames},
    {"--jobs",
     "N",
     "Check N files at a time (default: one for each core)",
     [](Settings& s, Value v) { s.jobs = number(v); },
     {},
     "-j"},
    {"--color", "WHEN", "Colour the text report (default: auto)",
     [](Settings& s, Value v) { s.color = choose<ColorMode>(v, kColorModes); }, kColorModes},
    {"--max-errors", "N", "Report at most N errors a file; 0 reports all (default: 1000)",
     [](Settings& s, Value v) { s.options.max_errors = number(v); }},
    {"--ignore", "RULE", "Turn off a rule, or all rules under a prefix; repeatable",
     [](Settings& s, Value v) { s.options.ignore.emplace_back(v); }},
    {"--pedantic", "", "Fail also on rules that mainstream compilers break",
     [](Settings& s, Value) { s.options.strictness = Strictness::Pedantic; }},
    {"--compat", "", "Check only what the reference validators check",
     [](Settings& s, Value) { s.options.strictness = Strictness::Compat; }},
};

void set_target_env(Settings& settings, Value value) {
  settings.options.spirv.target_env = choose<TargetEnv>(value, kTargetEnvNames);
  settings.target_env_given = true;
}

// clang-format off
using O = SpirvOptions;
using L = SpirvLimits;
constexpr Flag kSpirv[] = {
    {"--target-env", "ENV", "The environment whose rules apply (default: spv1.6)", set_target_env, kTargetEnvNames},
    spirv_switch<&O::relax_block_layout>("--relax-block-layout",
        "Allow the relaxed block layout, as Vulkan 1.1 and later do"),
    spirv_switch<&O::uniform_buffer_standard_layout>("--uniform-buffer-standard-layout",
        "Allow the storage buffer layout in uniform buffers"),
    spirv_switch<&O::scalar_block_layout>("--scalar-block-layout", "Allow the scalar block layout"),
    spirv_switch<&O::workgroup_scalar_block_layout>("--workgroup-scalar-block-layout",
        "Allow the scalar block layout in Workgroup blocks"),
    spirv_switch<&O::skip_block_layout>("--skip-block-layout", "Check no block layout"),
    spirv_switch<&O::relax_logical_pointer>("--relax-logical-pointer",
        "Allow variables that hold, and functions that return, logical pointers"),
    spirv_switch<&O::relax_struct_store>("--relax-struct-store",
        "Allow a store between distinct structs of the same layout"),
    spirv_switch<&O::allow_localsizeid>("--allow-localsizeid", "Allow LocalSizeId in any environment"),
    spirv_switch<&O::allow_offset_texture_operand>("--allow-offset-texture-operand",
        "Allow the Offset image operand outside gathers"),
    spirv_switch<&O::allow_vulkan_32_bit_bitwise>("--allow-vulkan-32-bit-bitwise",
        "Allow bit instructions on integers of any width in Vulkan"),
    spirv_switch<&O::before_hlsl_legalization>("--before-hlsl-legalization",
        "Allow what HLSL compilers emit before they legalise it"),
    spirv_layout<&O::buffer_descriptor_layout>("--buffer-descriptor-layout",
        "Buffer and acceleration structure descriptors in a heap, in bytes"),
    spirv_layout<&O::image_descriptor_layout>("--image-descriptor-layout", "Image descriptors in a heap, in bytes"),
    spirv_layout<&O::sampler_descriptor_layout>("--sampler-descriptor-layout",
        "Sampler descriptors in a heap, in bytes"),
    spirv_layout<&O::tensor_descriptor_layout>("--tensor-descriptor-layout", "Tensor descriptors in a heap, in bytes"),
    spirv_limit<&L::max_struct_members>("--max-struct-members", "Members of a struct (default: 16383)"),
    spirv_limit<&L::max_struct_depth>("--max-struct-depth", "Nesting of structs (default: 255)"),
    spirv_limit<&L::max_local_variables>("--max-local-variables", "Local variables (default: 524287)"),
    spirv_limit<&L::max_global_variables>("--max-global-variables", "Global variables (default: 65535)"),
    spirv_limit<&L::max_switch_branches>("--max-switch-branches", "Cases of a switch (default: 16383)"),
    spirv_limit<&L::max_function_args>("--max-function-args", "Parameters of a function (default: 255)"),
    spirv_limit<&L::max_control_flow_nesting_depth>("--max-control-flow-nesting-depth",
        "Nesting of control flow (default: 1023)"),
    spirv_limit<&L::max_access_chain_indexes>("--max-access-chain-indexes",
        "Indexes of an access chain (default: 255)"),
    spirv_limit<&L::max_id_bound>("--max-id-bound", "The id bound (default: 4194303)"),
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

void allow(Settings& settings, Value list) {
  TintFeatures& allowed = settings.options.tint.allow;
  if (!std::exchange(settings.allow_given, true)) allowed = {};
  for (const Value item : split_list(list))
    if (!allowed.add_named(item)) allowed.add(choose<TintFeature>(item, kTintFeatureNames));
}

// clang-format off
constexpr Flag kTosa[] = {
    {"--tosa-version", "VERSION", "The specification's version (default: the module's, else 1.0)",
     [](Settings& s, Value v) { s.options.tosa.version = choose<TosaVersion>(v, kTosaVersionNames); },
     kTosaVersionNames},
    {"--profiles", "A,B", "The profiles, or none (default: the module's, else both)",
     [](Settings& s, Value v) { add_choices(s.options.tosa.profiles, v, kTosaProfileNames); }, kTosaProfileNames},
    {"--extensions", "A,B", "The extensions, or none (default: the module's, else none)",
     [](Settings& s, Value v) { add_choices(s.options.tosa.extensions, v, kTosaExtensionNames); }, kTosaExtensionNames},
    {"--level", "LEVEL", "The level (default: the module's, else 8k)",
     [](Settings& s, Value v) { s.options.tosa.level = choose<TosaLevel>(v, kTosaLevelNames); }, kTosaLevelNames},
    {"--relaxed", "", "Check no profile, extension or version, and fewer ERROR_IF conditions",
     [](Settings& s, Value) { s.options.tosa.relaxed = true; }},
    {"--allow-invalid-type-combinations", "", "Allow element types that no profile or extension combines",
     [](Settings& s, Value) { s.options.tosa.allow_invalid_type_combinations = true; }},
};

constexpr Flag kTint[] = {
    {"--allow", "NAME", "A feature, wgsl or none; repeatable (default: wgsl)", allow, kTintFeatureNames},
};
// clang-format on

}  // namespace

constexpr FlagGroup kCheckFlags{"Options", kCheck};
constexpr FlagGroup kSpirvFlags{"SPIR-V", kSpirv};
constexpr FlagGroup kTosaFlags{"TOSA", kTosa};
constexpr FlagGroup kTintFlags{"Tint IR", kTint};

}  // namespace irvet::cli
