#include "real_library.h"

#include <dlfcn.h>
#include <malloc.h>

#include <cstring>
#include <memory>
#include <set>
#include <string>

namespace irvet::spirv_tools {
namespace {

using Offsets = std::set<std::size_t>;

// An option that sets another too comes after it.
constexpr std::pair<const char*, bool SpirvOptions::*> kSwitches[] = {
    {"RelaxStoreStruct", &SpirvOptions::relax_struct_store},
    {"RelaxLogicalPointer", &SpirvOptions::relax_logical_pointer},
    {"BeforeHlslLegalization", &SpirvOptions::before_hlsl_legalization},
    {"RelaxBlockLayout", &SpirvOptions::relax_block_layout},
    {"UniformBufferStandardLayout", &SpirvOptions::uniform_buffer_standard_layout},
    {"ScalarBlockLayout", &SpirvOptions::scalar_block_layout},
    {"WorkgroupScalarBlockLayout", &SpirvOptions::workgroup_scalar_block_layout},
    {"SkipBlockLayout", &SpirvOptions::skip_block_layout},
    {"AllowLocalSizeId", &SpirvOptions::allow_localsizeid},
    {"AllowOffsetTextureOperand", &SpirvOptions::allow_offset_texture_operand},
    {"AllowVulkan32BitBitwise", &SpirvOptions::allow_vulkan_32_bit_bitwise},
};

constexpr std::pair<spv_validator_limit, std::uint32_t SpirvLimits::*> kLimits[] = {
    {spv_validator_limit_max_struct_members, &SpirvLimits::max_struct_members},
    {spv_validator_limit_max_struct_depth, &SpirvLimits::max_struct_depth},
    {spv_validator_limit_max_local_variables, &SpirvLimits::max_local_variables},
    {spv_validator_limit_max_global_variables, &SpirvLimits::max_global_variables},
    {spv_validator_limit_max_function_args, &SpirvLimits::max_function_args},
    {spv_validator_limit_max_switch_branches, &SpirvLimits::max_switch_branches},
    {spv_validator_limit_max_control_flow_nesting_depth, &SpirvLimits::max_control_flow_nesting_depth},
    {spv_validator_limit_max_access_chain_indexes, &SpirvLimits::max_access_chain_indexes},
    {spv_validator_limit_max_id_bound, &SpirvLimits::max_id_bound},
};

constexpr std::pair<const char*, std::optional<DescriptorLayout> SpirvOptions::*> kLayouts[] = {
    {"BufferDescriptorLayout", &SpirvOptions::buffer_descriptor_layout},
    {"ImageDescriptorLayout", &SpirvOptions::image_descriptor_layout},
    {"SamplerDescriptorLayout", &SpirvOptions::sampler_descriptor_layout},
    {"TensorDescriptorLayout", &SpirvOptions::tensor_descriptor_layout},
};

template <typename Field>
Field field_at(const void* object, std::size_t offset) {
  Field value;
  std::memcpy(static_cast<void*>(&value), static_cast<const char*>(object) + offset, sizeof value);
  return value;
}

/// Keeps the offsets at which `object` holds `value`. The first call starts from all of them.
template <typename Field>
void narrow(std::optional<Offsets>& candidates, void* object, Field value) {
  Offsets found;
  for (std::size_t at = 0; at + sizeof value <= malloc_usable_size(object); at += alignof(Field))
    if (field_at<Field>(object, at) == value && (!candidates || candidates->contains(at))) found.insert(at);
  candidates = std::move(found);
}

std::size_t only(const std::optional<Offsets>& candidates, const std::string& what) {
  if (!candidates || candidates->size() != 1) throw std::runtime_error("cannot find the field for " + what);
  return *candidates->begin();
}

auto scratch_context(spv_target_env environment) {
  return std::unique_ptr<spv_context_t, void (*)(spv_context)>(IRVET_REAL(spvContextCreate)(environment),
                                                               IRVET_REAL(spvContextDestroy));
}

auto scratch_options() {
  return std::unique_ptr<spv_validator_options_t, void (*)(spv_validator_options)>(
      IRVET_REAL(spvValidatorOptionsCreate)(), IRVET_REAL(spvValidatorOptionsDestroy));
}

/// Null if the real library is too old to have the option.
template <typename... Values>
auto setter_of(const std::string& option) {
  void* const symbol = find_real_symbol(("spvValidatorOptionsSet" + option).c_str());
  return reinterpret_cast<void (*)(spv_validator_options, Values...)>(symbol);
}

/// The offsets of the fields that follow what `set` is given.
template <typename Field, typename Set>
std::optional<Offsets> offsets_set_by(const Set& set, Field first, Field second) {
  const auto options = scratch_options();
  std::optional<Offsets> candidates;
  for (const Field value : {first, second}) {
    set(options.get(), value);
    narrow(candidates, options.get(), value);
  }
  return candidates;
}

template <typename Set>
std::size_t offset_of_number(const Set& set, const std::string& what) {
  return only(offsets_set_by<std::uint32_t>(set, 1U << 29, 1U << 30), what);
}

void marker(spv_message_level_t /*level*/, const char* /*source*/, const spv_position_t& /*at*/, const char* /*text*/) {
}

}  // namespace

void* find_real_symbol(const char* name) {
  if (void* const symbol = dlsym(RTLD_NEXT, name)) return symbol;
  // A plug-in's own dependencies are not searched above.
  void* const library = dlopen("libSPIRV-Tools.so", RTLD_LAZY | RTLD_NOLOAD);
  return library ? dlsym(library, name) : nullptr;
}

PrivateFields::PrivateFields() {
  find_environment();
  find_consumer();
  find_switches();
  find_numbers();
}

void PrivateFields::find_environment() {
  for (std::size_t index = 0; index < kTargetEnvNames.size(); ++index) {
    // The real function matches prefixes, so a name that it lacks may parse as an earlier one.
    if (spv_target_env real{}; IRVET_REAL(spvParseTargetEnv)(std::string(kTargetEnvNames[index]).c_str(), &real))
      environments_.emplace(real, static_cast<TargetEnv>(index));
  }
  std::optional<Offsets> candidates;
  for (const spv_target_env real : {SPV_ENV_VULKAN_1_0, SPV_ENV_UNIVERSAL_1_3, SPV_ENV_OPENGL_4_5})
    narrow<std::uint32_t>(candidates, scratch_context(real).get(), real);
  environment_offset_ = only(candidates, "the target environment");
}

void PrivateFields::find_consumer() {
  // The name shows that the consumer is a std::function of libstdc++, which starts with a plain function's address.
  const auto set_consumer = real_function<void(spv_context, MessageConsumer)>(
      "_ZN8spvtools25SetContextMessageConsumerEP13spv_context_tSt8functionIFv19spv_message_level_tPKcRK14spv_"
      "position_tS5_EE");
  const auto context = scratch_context(SPV_ENV_UNIVERSAL_1_0);
  std::optional<Offsets> candidates;
  set_consumer(context.get(), marker);
  narrow(candidates, context.get(), &marker);
  consumer_offset_ = only(candidates, "the message consumer");
}

void PrivateFields::find_switches() {
  Offsets known;
  for (const auto& [name, field] : kSwitches) {
    const auto set = setter_of<bool>(name);
    if (!set) continue;
    std::optional<Offsets> candidates = offsets_set_by<std::uint8_t>(set, 1, 0);
    std::erase_if(*candidates, [&](std::size_t at) { return known.contains(at); });
    const std::size_t at = *known.insert(only(candidates, name)).first;
    readers_.emplace_back([at, option = field](spv_const_validator_options from, SpirvOptions& to) {
      to.*option = field_at<std::uint8_t>(from, at) != 0;
    });
  }
}

void PrivateFields::find_numbers() {
  for (const auto& [limit, field] : kLimits) {
    const auto set = [kind = limit](spv_validator_options options, std::uint32_t value) {
      IRVET_REAL(spvValidatorOptionsSetUniversalLimit)(options, kind, value);
    };
    readers_.emplace_back(
        [at = offset_of_number(set, "a limit"), option = field](spv_const_validator_options from, SpirvOptions& to) {
          to.limits.*option = field_at<std::uint32_t>(from, at);
        });
  }
  for (const auto& [name, field] : kLayouts) {
    const auto set = setter_of<std::uint32_t, std::uint32_t>(name);
    if (!set) continue;
    const std::size_t size = offset_of_number([&](auto* options, auto value) { set(options, value, 1); }, name);
    const std::size_t alignment = offset_of_number([&](auto* options, auto value) { set(options, 1, value); }, name);
    readers_.emplace_back([size, alignment, option = field](spv_const_validator_options from, SpirvOptions& to) {
      const DescriptorLayout layout{field_at<std::uint32_t>(from, size), field_at<std::uint32_t>(from, alignment)};
      if (layout.size != 0 && layout.alignment != 0) to.*option = layout;
    });
  }
}

std::optional<SpirvOptions> PrivateFields::read(spv_const_context context, spv_const_validator_options options) const {
  const auto environment = environments_.find(field_at<spv_target_env>(context, environment_offset_));
  if (environment == environments_.end()) return std::nullopt;
  SpirvOptions result{.target_env = environment->second};
  if (options)
    for (const auto& reader : readers_) reader(options, result);
  // The real validator takes this limit, but never lowers it.
  result.limits.max_switch_branches = std::max(result.limits.max_switch_branches, SpirvLimits().max_switch_branches);
  return result;
}

const MessageConsumer& PrivateFields::consumer_of(spv_const_context context) const {
  return *reinterpret_cast<const MessageConsumer*>(reinterpret_cast<const char*>(context) + consumer_offset_);
}

}  // namespace irvet::spirv_tools
