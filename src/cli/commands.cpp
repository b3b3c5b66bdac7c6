#include "cli/commands.h"

#include <vector>

#include "cli/device_flags.h"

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
    &kOwn<kFormatFlag, kInputFormatFlag, kJobsFlag, kColorFlag, kQuietFlag, kMaxRepeatsFlag, kSourceRootFlag,
          kBaselineFlag, kWriteBaselineFlag, kPipelineFlag>,
    &kProjectFlags, &kRuleFlags, &kDeviceFlags, &kSpirvFlags, &kTosaFlags, &kTintFlags};
constexpr const FlagGroup* kRequiresGroups[] = {
    &kOwn<kRequiresFormatFlag, kInputFormatFlag, kJobsFlag, kColorFlag>,
    &kProjectFlags, &kRuleFlags, &kSpirvFlags, &kTosaFlags, &kTintFlags};
constexpr const FlagGroup* kPrintGroups[] = {
    &kOwn<kPrintFormatFlag, kInputFormatFlag, kColorFlag>, &engine::kListingFlags,
    &kProjectFlags, &kRuleFlags, &kSpirvFlags, &kTosaFlags, &kTintFlags};
constexpr const FlagGroup* kExplainGroups[] = {&kOwn<kColorFlag>};
constexpr const FlagGroup* kRulesGroups[] = {&kOwn<kTextOrJsonFlag>};
constexpr const FlagGroup* kSpirvValGroups[] = {&kOwn<kVersionFlag>, &kSpirvFlags};
constexpr const FlagGroup* kGenerateGroups[] = {&kOwn<>};

constexpr UsageExample kCheckExamples[] = {
    {"--target-env vulkan1.3 shaders/", "Check a folder of shaders for Vulkan 1.3"},
    {"--pipeline --spec 0=64 a.vert.spv a.frag.spv", "Check that specialised stages fit together"},
    {"--device phone.json --device vulkan1.3 shaders/", "Find the shaders that these devices cannot run"},
    {"--profiles pro_int --extensions int16 model.mlir", "Check a model for an integer NPU"},
    {"--input-format tir - < dump.txt", "Check a Tint dump from standard input"},
    {"--scan src/shaders.h", "Check the shaders that a header embeds"},
    {"--write-baseline irvet-baseline.json shaders/", "Accept today's findings"},
    {"--format sarif build/ > irvet.sarif", "Write a log for code scanning"},
};
constexpr UsageExample kRequiresExamples[] = {
    {"model.tosa", "List the profiles, extensions and level it needs"},
    {"--format profile shaders/ > shaders.json", "Write a Vulkan profile for a folder of shaders"},
};
constexpr UsageExample kPrintExamples[] = {
    {"shader.spv", "Disassemble a shader"},
    {"--format dot shader.spv > shader.dot", "Draw its control flow, with any errors marked"},
};
constexpr UsageExample kExplainExamples[] = {
    {"spirv.arithmetic.operand-type", "Explain a rule, with an example"},
    {"VUID-StandaloneSpirv-None-04636", "Find the rule that checks a VUID"},
};
constexpr UsageExample kRulesExamples[] = {{"spirv.image", "List the image rules"}};
constexpr UsageExample kSpirvValExamples[] = {{"--target-env vulkan1.1 shader.spv", "Use it in place of spirv-val"}};
constexpr UsageExample kGenerateExamples[] = {{"bash > irvet.bash", "Write the completion script for bash"}};

constexpr Command kCommands[] = {
    {"check", "PATH...", "Check files, folders, or - for standard input", kCheckGroups, kCheckExamples, run_check},
    {"requires", "PATH...", "Print the minimum target that each module needs", kRequiresGroups, kRequiresExamples,
     run_requires},
    {"explain", "RULE|VUID", "Explain a rule and link to its specification", kExplainGroups, kExplainExamples,
     run_explain},
    {"rules", "[PREFIX...]", "List the rules: id, severity and summary", kRulesGroups, kRulesExamples, run_rules},
    {"print", "PATH", "Print SPIR-V or Tint IR as text, or draw any module", kPrintGroups, kPrintExamples, run_print},
    {"spirv-val", "[PATH]", "Act as spirv-val; a link with that name does the same", kSpirvValGroups, kSpirvValExamples,
     run_spirv_val, kSomeInvalid},
    {"generate", "man|bash|zsh", "Print the manual page, or a completion script", kGenerateGroups, kGenerateExamples,
     run_generate},
};
// clang-format on

}  // namespace

std::span<const Command> all_commands() { return kCommands; }

const Command& find_command(std::string_view name) {
  std::vector<std::string_view> names;
  for (const Command& command : kCommands) names.push_back(command.name);
  return kCommands[engine::parse_choice(name, names, "command")];
}

}  // namespace irvet::cli
