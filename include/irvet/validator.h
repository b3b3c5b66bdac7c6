// Checks modules that are in memory.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "irvet/export.h"
#include "irvet/options.h"
#include "irvet/pipeline.h"
#include "irvet/report.h"
#include "irvet/requirements.h"

namespace irvet {

/// Detects the format from the magic number of `bytes`, or else from the suffix of `file_name`.
IRVET_API std::optional<Format> detect_format(std::string_view bytes, std::string_view file_name = {});

/// Guesses the format of text that has no name, such as pasted text, from the words near its start.
IRVET_API std::optional<Format> guess_text_format(std::string_view text);

struct RequirementsResult {
  Report report;  ///< errors that apply to every target
  Requirements requirements;
};

struct PrintResult {
  Report report;  ///< errors that prevent reading the module
  std::string text;
};

/// Keeps its tables from one module to the next, so reuse it. One thread at a time may use it.
///
/// Any input produces a report, which does not point into the input; only std::bad_alloc is thrown.
/// Without a `format`, the magic number decides, so text needs one.
class IRVET_API Validator {
 public:
  explicit Validator(Options options = {});
  Validator(Validator&& other) noexcept;
  Validator& operator=(Validator&& other) noexcept;
  ~Validator();

  /// Replaces the options, and keeps the tables.
  void set_options(Options options);

  Report check(std::string_view bytes, std::optional<Format> format = {});
  /// Checks each SPIR-V module, and the stages against each other. Returns a report for each input, in their order.
  std::vector<Report> check_pipeline(const Pipeline& pipeline);
  /// The minimum target that the module needs.
  RequirementsResult requirements(std::string_view bytes, std::optional<Format> format = {});
  /// SPIR-V or Tint IR as text.
  PrintResult print(std::string_view bytes, std::optional<Format> format = {});
  /// The same, but passes the text to `write` a few whole lines at a time: it can be many times larger than the module.
  /// Nothing is written if the report has an error.
  Report print(std::string_view bytes, std::optional<Format> format,
               const std::function<void(std::string_view)>& write);
  /// For Graphviz: the control flow of SPIR-V or Tint IR, or the operators of TOSA. The module is checked, and the
  /// findings are both marked and reported. The text is empty only if nothing could be read.
  PrintResult draw(std::string_view bytes, std::optional<Format> format = {});

 private:
  class State;
  std::unique_ptr<State> state_;
};

}  // namespace irvet
