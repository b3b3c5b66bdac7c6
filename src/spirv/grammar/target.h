// The target environments.
#pragma once

#include <cstdint>
#include <string_view>

#include "irvet/spirv_options.h"
#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

enum class Api : std::uint8_t { Universal, Vulkan, OpenCl, OpenGl };

struct Target {
  TargetEnv env;
  Api api;
  Version api_version;
  Version spirv_version;  ///< the latest that it supports
  bool embedded_profile = false;
};

const Target& target_of(TargetEnv env);

/// Its name on the command line.
inline std::string_view describe(const Target& target) { return kTargetEnvNames[static_cast<Word>(target.env)]; }

}  // namespace irvet::spirv
