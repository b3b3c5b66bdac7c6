// What this build contains: its version, its IRs and their rules.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "base/backend.h"
#include "base/pipeline_backend.h"

namespace irvet::engine {

/// MAJOR.MINOR.PATCH
const char* version();

/// Null for an IR that was left out of this build.
std::unique_ptr<Backend> make_backend(Ir ir);
/// Null if SPIR-V was left out.
std::unique_ptr<PipelineBackend> make_pipeline_backend();

/// Applies the target environment and the flags that `options.devices` imply.
Options with_implied_target(Options options);

/// Every rule of this build, sorted by id.
std::vector<const Rule*> all_rules();

/// The rules whose id is `pattern` or has it as a prefix.
std::vector<const Rule*> rules_under(std::string_view pattern);

/// Those, or the rules that can report a VUID that `pattern` matches.
std::vector<const Rule*> rules_matching(std::string_view pattern);

/// Whether `pattern` belongs to an IR that was left out of this build.
bool belongs_to_disabled_ir(std::string_view pattern);

/// The error message for a pattern that matches no rule, with the nearest rule, prefix or VUID.
std::string describe_unknown_rule(std::string_view pattern);

/// The rule's own VUID and those of its table, sorted.
std::vector<std::string> vuids_of(const Rule& rule);

}  // namespace irvet::engine
