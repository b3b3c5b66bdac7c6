// The program's own flags, and the settings that a command line produces.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.h"
#include "engine/formats.h"
#include "engine/option_flags.h"

namespace irvet::cli {

enum class OutputFormat : std::uint8_t { Text, Json, Sarif, Github };
inline constexpr std::string_view kOutputFormatNames[] = {"text", "json", "sarif", "github"};

enum class ColorMode : std::uint8_t { Auto, Always, Never };
inline constexpr std::string_view kColorModeNames[] = {"auto", "always", "never"};

// clang-format off
inline constexpr Flag kFormatFlag{"--format", "FORMAT", "The output format (default: text)", nullptr, kOutputFormatNames};
inline constexpr Flag kTextOrJsonFlag{kFormatFlag.name, kFormatFlag.value, kFormatFlag.help, nullptr,
    kFormatFlag.choices.first(2)};
inline constexpr Flag kInputFormatFlag{"--input-format", "FORMAT",
    "Read every input in this format, regardless of magic number and suffix", nullptr, engine::kFormatNames};
inline constexpr Flag kJobsFlag{"--jobs", "N", "Check N files at a time (default: one per core)", nullptr, {}, "-j"};
inline constexpr Flag kColorFlag{"--color", "WHEN", "When to colour text (default: auto)", nullptr, kColorModeNames};
inline constexpr Flag kHelpFlag{"--help", "", "Print this help", nullptr, {}, "-h"};
inline constexpr Flag kVersionFlag{"--version", "", "Print the version"};
// clang-format on

struct Settings {
  engine::OptionsBuilder check;
  std::vector<std::string> operands;
  std::optional<Format> input_format;
  OutputFormat output_format = OutputFormat::Text;
  ColorMode color = ColorMode::Auto;
  unsigned jobs = 0;  ///< 0 means one per core
  bool wants_help = false;
  bool wants_version = false;
};

/// Throws UsageError.
Settings read_settings(FlagGroups groups, std::span<const std::string> arguments);

}  // namespace irvet::cli
