#include "cli/commands.h"

#include <vector>

namespace irvet::cli {
namespace {

using engine::kRuleFlags;
using engine::kSpirvFlags;
using engine::kTintFlags;
using engine::kTosaFlags;

template <const Flag&... kFlags>
constexpr Flag kFlagList[] = {kFlags...};

/// The group of a command's own flags.
template <const Flag&... kFlags>
constexpr FlagGroup kOwn{"Options", kFlagList<kFlags..., kHelpFlag>};

// clang-format off
constexpr const FlagGroup* kCheckGroups[] = {
    &kOwn<kFormatFlag, kInputFormatFlag, kJobsFlag, kColorFlag>, &kRuleFlags, &kSpirvFlags, &kTosaFlags, &kTintFlags};
constexpr const FlagGroup* kRequiresGroups[] = {
    &kOwn<kTextOrJsonFlag, kInputFormatFlag, kJobsFlag, kColorFlag>, &kRuleFlags, &kSpirvFlags, &kTosaFlags, &kTintFlags};
constexpr const FlagGroup* kPrintGroups[] = {&kOwn<kInputFormatFlag, kColorFlag>, &kSpirvFlags, &kTintFlags};
constexpr const FlagGroup* kExplainGroups[] = {&kOwn<kColorFlag>};
constexpr const FlagGroup* kRulesGroups[] = {&kOwn<kTextOrJsonFlag>};
constexpr const FlagGroup* kSpirvValGroups[] = {&kOwn<kVersionFlag>, &kSpirvFlags};
constexpr const FlagGroup* kGenerateGroups[] = {&kOwn<>};

constexpr UsageExample kCheckExamples[] = {
    {"--target-env vulkan1.3 shaders/", "Every shader in a folder, for Vulkan 1.3"},
    {"--profiles pro_int --extensions int16 model.mlir", "A model, for an integer NPU"},
    {"--input-format tir - < dump.txt", "A Tint dump on standard input"},
    {"--format sarif build/ > irvet.sarif", "A log for code scanning"},
};
constexpr UsageExample kRequiresExamples[] = {{"model.tosa", "The profiles, extensions and level that a model needs"}};
constexpr UsageExample kPrintExamples[] = {{"shader.spv", "A shader as assembly"}};
constexpr UsageExample kExplainExamples[] = {
    {"spirv.arithmetic.operand-type", "A rule, with a module that breaks it"},
    {"VUID-StandaloneSpirv-None-04636", "The rule that checks a VUID"},
};
constexpr UsageExample kRulesExamples[] = {{"spirv.image", "The rules about images"}};
constexpr UsageExample kSpirvValExamples[] = {{"--target-env vulkan1.1 shader.spv", "As a script calls spirv-val"}};
constexpr UsageExample kGenerateExamples[] = {{"bash > irvet.bash", "Completion for bash"}};

constexpr Command kCommands[] = {
    {"check", "PATH...", "Check files, folders, or - for standard input", kCheckGroups, kCheckExamples, run_check},
    {"requires", "PATH...", "Say the least target that each module needs", kRequiresGroups, kRequiresExamples,
     run_requires},
    {"explain", "RULE|VUID", "Say what a rule demands, and where that is written", kExplainGroups, kExplainExamples,
     run_explain},
    {"rules", "[PREFIX...]", "List the rules: id, severity and summary", kRulesGroups, kRulesExamples, run_rules},
    {"print", "PATH", "Print SPIR-V or Tint IR as text", kPrintGroups, kPrintExamples, run_print},
    {"spirv-val", "[PATH]", "Act as spirv-val, as also under a link of that name", kSpirvValGroups, kSpirvValExamples,
     run_spirv_val, kSomeInvalid},
    {"generate", "man|bash|zsh", "Print the manual page, or a shell's completion", kGenerateGroups, kGenerateExamples,
     run_generate},
};
// clang-format on

}  // namespace

std::span<const Command> all_commands() { return kCommands; }

const Command& find_command(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Command& command : kCommands) names.push_back(command.name);
  try {
    return kCommands[engine::parse_choice(name, names)];
  } catch (const UsageError& error) {
    throw UsageError(std::string("the command ").append(error.what()));
  }
}

}  // namespace irvet::cli
