// The flags that set Options.
#pragma once

#include "engine/flag.h"
#include "irvet/options.h"

namespace irvet::engine {

struct OptionsBuilder {
  Options options;
  bool target_env_given = false;
  bool allow_given = false;
};

extern const FlagGroup kRuleFlags;
extern const FlagGroup kSpirvFlags;
extern const FlagGroup kVulkanFlags;
extern const FlagGroup kTosaFlags;
extern const FlagGroup kTintFlags;
extern const FlagGroup kListingFlags;

inline constexpr const FlagGroup* kOptionFlags[] = {&kRuleFlags, &kSpirvFlags, &kVulkanFlags,
                                                    &kTosaFlags, &kTintFlags,  &kListingFlags};

/// Applies one of those flags. `value` is empty for a switch. Throws UsageError.
void set_flag(OptionsBuilder& builder, std::string_view name, std::optional<std::string_view> value);

}  // namespace irvet::engine
