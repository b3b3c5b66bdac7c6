// The program's own flags, and the settings that a command line produces.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/command_line.h"
#include "cli/config/config_file.h"
#include "engine/formats.h"
#include "engine/option_flags.h"

namespace irvet::cli {

enum class OutputFormat : std::uint8_t { Text, Json, Sarif, Github };
inline constexpr std::string_view kOutputFormatNames[] = {"text", "json", "sarif", "github"};

enum class PrintFormat : std::uint8_t { Text, Dot };
inline constexpr std::string_view kPrintFormatNames[] = {"text", "dot"};

inline constexpr std::string_view kRequiresFormatNames[] = {"text", "json", "profile"};

enum class ColorMode : std::uint8_t { Auto, Always, Never };
inline constexpr std::string_view kColorModeNames[] = {"auto", "always", "never"};

// clang-format off
inline constexpr Flag kFormatFlag{"--format", "FORMAT", "The output format (default: text)", nullptr, kOutputFormatNames};
inline constexpr Flag kTextOrJsonFlag{kFormatFlag.name, kFormatFlag.value, kFormatFlag.help, nullptr,
    kFormatFlag.choices.first(2)};
inline constexpr Flag kPrintFormatFlag{kFormatFlag.name, kFormatFlag.value, "Text, or a picture for Graphviz (default: text)",
    nullptr, kPrintFormatNames};
inline constexpr Flag kRequiresFormatFlag{kFormatFlag.name, kFormatFlag.value,
    "The output format; a profile covers all Vulkan shaders (default: text)", nullptr, kRequiresFormatNames};
inline constexpr Flag kInputFormatFlag{"--input-format", "FORMAT",
    "Read every input in this format, regardless of magic number and suffix", nullptr, engine::kFormatNames};
inline constexpr Flag kJobsFlag{"--jobs", "N", "Check N files at a time (default: one per core)", nullptr, {}, "-j"};
inline constexpr Flag kColorFlag{"--color", "WHEN", "When to colour text (default: auto)", nullptr, kColorModeNames};
inline constexpr Flag kQuietFlag{"--quiet", "", "Print only findings, with no summary", nullptr, {}, "-q"};
inline constexpr Flag kMaxRepeatsFlag{"--max-repeats", "N",
    "In text, show the first N findings of each rule and count the rest; 0 shows all (default: 5)"};
inline constexpr Flag kBaselineFlag{"--baseline", "FILE", "Report only the findings that this baseline does not list"};
inline constexpr Flag kWriteBaselineFlag{"--write-baseline", "FILE", "Record all findings as a baseline"};
inline constexpr Flag kSourceRootFlag{"--source-root", "DIR",
    "Make paths in SARIF and annotations relative to DIR (default: the current folder)"};
inline constexpr Flag kConfigFlag{"--config", "FILE",
    "Read this configuration (default: the nearest irvet.toml at or above the current folder)"};
inline constexpr Flag kNoConfigFlag{"--no-config", "", "Read no configuration"};
inline constexpr Flag kExcludeFlag{"--exclude", "GLOB", "Skip the files and folders that match; repeatable"};
inline constexpr Flag kScanFlag{"--scan", "", "Check the SPIR-V modules embedded in source code, containers and programs"};
inline constexpr Flag kPipelineFlag{"--pipeline", "", "Check the inputs together, as the stages of one Vulkan pipeline"};
inline constexpr Flag kHelpFlag{"--help", "", "Print this help", nullptr, {}, "-h"};
inline constexpr Flag kVersionFlag{"--version", "", "Print the version"};
// clang-format on

/// A command with this group reads irvet.toml and response files.
extern const FlagGroup kProjectFlags;

struct Settings {
  engine::OptionsBuilder check;
  std::vector<std::string> operands;
  std::optional<Format> input_format;
  OutputFormat output_format = OutputFormat::Text;
  PrintFormat print_format = PrintFormat::Text;
  ColorMode color = ColorMode::Auto;
  unsigned jobs = 0;  ///< 0 means one per core
  bool quiet = false;
  bool scan = false;
  bool pipeline = false;
  bool writes_profile = false;
  std::optional<std::size_t> max_repeats;
  std::vector<Glob> exclude;
  std::optional<std::string> baseline;
  std::optional<std::string> baseline_to_write;
  std::string source_root = ".";
  ConfigFile config;
  std::vector<GivenFlag> command_line;
  bool wants_help = false;
  bool wants_version = false;
};

/// Throws UsageError.
Settings read_settings(FlagGroups groups, std::span<const std::string> arguments);

/// The options of a file that matches these overrides of `settings.config`. Throws UsageError.
engine::OptionsBuilder options_with(const Settings& settings, const std::vector<const Override*>& overrides);

}  // namespace irvet::cli
