// What the flags ask for.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "irvet/options.h"

namespace irvet::cli {

enum class OutputFormat : std::uint8_t { Text, Json, Sarif, Github };
enum class ColorMode : std::uint8_t { Auto, Always, Never };

struct Settings {
  Options options;
  std::vector<std::string> operands;
  std::optional<Format> input_format;
  OutputFormat output_format = OutputFormat::Text;
  ColorMode color = ColorMode::Auto;
  unsigned jobs = 0;  ///< 0 is one for each core
  bool target_env_given = false;
  bool allow_given = false;
  bool wants_help = false;
};

}  // namespace irvet::cli
