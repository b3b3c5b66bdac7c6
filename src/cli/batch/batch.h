// Runs one task over many inputs, on several threads, and delivers the outcomes in input order.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "cli/batch/find_inputs.h"
#include "irvet/validator.h"

namespace irvet::cli {

struct EmbeddedOutcome;

struct Outcome {
  Report report;
  Requirements requirements;  ///< only from `find_requirements`
  // Only from a scan. Neither is ever delivered: each embedded module is delivered as an input of its own.
  std::vector<EmbeddedOutcome> embedded;
  bool is_skipped = false;
};

struct EmbeddedOutcome {
  InputPath input;
  Outcome outcome;
};

using Task = Outcome (*)(Validator& validator, std::string_view bytes, std::optional<Format> format);

Outcome check_module(Validator& validator, std::string_view bytes, std::optional<Format> format);
Outcome find_requirements(Validator& validator, std::string_view bytes, std::optional<Format> format);

struct Batch {
  std::span<const InputPath> inputs;
  const Options& options;
  Task task = check_module;
  std::optional<Format> format;  ///< applies to every input; detected per input if unset
  unsigned jobs = 0;             ///< 0 means one per core
  bool scan = false;
  std::size_t extra_errors = 0;  ///< raises each input's `max_errors`
};

/// Called by one thread at a time. If it throws, the batch stops and `run_batch` throws the same.
using Deliver = std::function<void(const InputPath& input, Outcome&& outcome)>;

/// An input that cannot be read has an outcome too, with an `io.` rule.
void run_batch(const Batch& batch, const Deliver& deliver);

}  // namespace irvet::cli
