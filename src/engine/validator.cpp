#include "irvet/validator.h"

#include <array>
#include <utility>

#include "engine/formats.h"
#include "engine/input_rules.h"
#include "engine/registry.h"
#include "engine/wrong_content.h"

namespace irvet {
namespace {

/// Reports why `bytes` are not for any backend, if that is so.
void screen(std::string_view bytes, std::optional<Format> format, Sink& sink) {
  if (bytes.size() > engine::kMaxInputBytes) {
    sink.report(engine::kTooLarge, {}, "the input has {} bytes, but must be smaller than 4 GiB", bytes.size());
  } else if (const auto wrong = engine::recognise_wrong_content(bytes, format)) {
    sink.report(format ? *wrong->rule : engine::kUnknownFormat, {}, "{}", wrong->message).help("{}", wrong->help);
  } else if (!format) {
    sink.report(engine::kUnknownFormat, {}, "neither a magic number nor a suffix tells the input's format")
        .help("name it with --input-format: {}", join_list(engine::kFormatNames, "or"));
  }
}

}  // namespace

class Validator::State {
 public:
  explicit State(Options options) : options_(std::move(options)) {}

  /// Calls `action(backend, input, sink)` if the bytes can be given to a backend.
  template <typename Action>
  Report run(std::string_view bytes, std::optional<Format> format, const Action& action) {
    if (!format) format = engine::format_by_magic(bytes);
    Sink sink(options_);
    screen(bytes, format, sink);
    if (sink.error_count() == 0)
      dispatch({engine::is_text(*format) ? engine::without_byte_order_mark(bytes) : bytes, *format}, sink, action);
    Report report = sink.take_report();
    if (format) report.ir = engine::ir_of(*format);
    return report;
  }

 private:
  template <typename Action>
  void dispatch(Input input, Sink& sink, const Action& action) {
    const Ir ir = engine::ir_of(input.format);
    std::unique_ptr<Backend>& kept = backends_[static_cast<std::size_t>(ir)];
    // It is put back only if the action returns, so one that an exception left half-way is never used again.
    std::unique_ptr<Backend> backend = kept ? std::move(kept) : engine::make_backend(ir);
    if (!backend) {
      sink.report(engine::kUnsupportedFormat, {}, "this irvet was built without {}", engine::name_of(ir));
      return;
    }
    action(*backend, input, sink);
    kept = std::move(backend);
  }

  Options options_;
  std::array<std::unique_ptr<Backend>, engine::kIrNames.size()> backends_;
};

Validator::Validator(Options options) : state_(std::make_unique<State>(std::move(options))) {}
Validator::Validator(Validator&& other) noexcept = default;
Validator& Validator::operator=(Validator&& other) noexcept = default;
Validator::~Validator() = default;

Report Validator::check(std::string_view bytes, std::optional<Format> format) {
  return state_->run(bytes, format, [](Backend& backend, Input input, Sink& sink) { backend.check(input, sink); });
}

RequirementsResult Validator::requirements(std::string_view bytes, std::optional<Format> format) {
  RequirementsResult result;
  result.report = state_->run(bytes, format, [&](Backend& backend, Input input, Sink& sink) {
    result.requirements = backend.requirements(input, sink);
  });
  return result;
}

PrintResult Validator::print(std::string_view bytes, std::optional<Format> format) {
  PrintResult result;
  result.report = state_->run(bytes, format, [&](Backend& backend, Input input, Sink& sink) {
    if (engine::ir_of(input.format) == Ir::Tosa) {
      sink.report(engine::kUnsupportedFormat, {}, "only SPIR-V and Tint IR can be printed, and this is TOSA");
    } else {
      result.text = backend.print(input, sink);
    }
  });
  return result;
}

}  // namespace irvet
