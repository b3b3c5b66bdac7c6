#include "irvet/validator.h"

#include <array>
#include <deque>
#include <utility>

#include "base/color_codes.h"
#include "base/utf8.h"
#include "engine/formats.h"
#include "engine/input_rules.h"
#include "engine/registry.h"
#include "engine/wrong_content.h"
#include "report/dot.h"
#include "report/names.h"

namespace irvet {
namespace {

/// Reports inputs that no backend can read.
void check_content(std::string_view bytes, std::optional<Format> format, Sink& sink) {
  if (bytes.size() > engine::kMaxInputBytes) {
    sink.report(engine::kTooLarge, {}, "the input has {} bytes, but must be smaller than 4 GiB", bytes.size());
  } else if (const auto wrong = engine::recognise_wrong_content(bytes, format)) {
    sink.report(format ? *wrong->rule : engine::kUnknownFormat, {}, "{}", wrong->message).help("{}", wrong->help);
  } else if (!format) {
    sink.report(engine::kUnknownFormat, {}, "cannot detect the input's format from its magic number or suffix")
        .help("specify it with --input-format ({}), or use --scan to look for embedded SPIR-V",
              join_list(engine::kFormatNames, "or"));
  }
}

}  // namespace

class Validator::State {
 public:
  explicit State(Options options) : options_(engine::with_implied_target(std::move(options))) {}

  void set_options(Options options) { options_ = engine::with_implied_target(std::move(options)); }

  /// Calls `action(backend, input, sink)` if the bytes can be given to a backend.
  template <typename Action>
  Report run(std::string_view bytes, std::optional<Format> format, const Action& action) {
    if (!format) format = engine::format_by_magic(bytes);
    if (!format || !engine::is_text(*format) || bytes.size() > engine::kMaxInputBytes)
      return run_once(bytes, format, action);
    // MLIR text can be gigabytes of weights, which a search for colour codes would read twice. A code is a syntax
    // error there, so the search waits for an error.
    std::optional<Report> as_given;
    if (format == Format::Mlir) as_given = run_once(bytes, format, action);
    if (as_given && as_given->valid) return std::move(*as_given);
    if (const std::optional<std::string> plain = without_color_codes(bytes)) return run_once(*plain, format, action);
    return as_given ? std::move(*as_given) : run_once(bytes, format, action);
  }

  std::vector<Report> check_pipeline(const Pipeline& pipeline) {
    std::unique_ptr<PipelineBackend> backend =
        pipeline_backend_ ? std::move(pipeline_backend_) : engine::make_pipeline_backend();
    std::vector<std::optional<Format>> formats;
    std::deque<Sink> sinks;
    std::deque<std::string> uncolored;
    std::vector<PipelineMember> members;
    for (const PipelineInput& input : pipeline.inputs) {
      const auto format = formats.emplace_back(input.format ? input.format : engine::format_by_magic(input.bytes));
      Sink& sink = sinks.emplace_back(options_);
      std::string_view bytes = input.bytes;
      if (format == Format::Spvasm && bytes.size() <= engine::kMaxInputBytes)
        if (std::optional<std::string> plain = without_color_codes(bytes))
          bytes = uncolored.emplace_back(std::move(*plain));
      check_content(bytes, format, sink);
      if (!format || sink.error_count() != 0) continue;
      if (engine::ir_of(*format) != Ir::Spirv)
        sink.report(engine::kUnsupportedFormat, {}, "the stages of a pipeline must be SPIR-V");
      else if (!backend)
        sink.report(engine::kUnsupportedFormat, {}, "this build of irvet does not support spirv");
      else
        members.push_back({input,
                           input.name.empty() ? formatv("input {}", sinks.size() - 1) : input.name,
                           {format == Format::Spvasm ? without_byte_order_mark(bytes) : bytes, *format},
                           sink});
    }
    if (backend) backend->check(members, pipeline.is_partial || members.size() != pipeline.inputs.size());
    pipeline_backend_ = std::move(backend);

    std::vector<Report> reports;
    for (const std::optional<Format> format : formats) {
      Report& report = reports.emplace_back(sinks[reports.size()].take_report());
      if (format) report.ir = engine::ir_of(*format);
    }
    return reports;
  }

 private:
  template <typename Action>
  Report run_once(std::string_view bytes, std::optional<Format> format, const Action& action) {
    Sink sink(options_);
    check_content(bytes, format, sink);
    if (sink.error_count() == 0)
      dispatch({engine::is_text(*format) ? without_byte_order_mark(bytes) : bytes, *format}, sink, action);
    Report report = sink.take_report();
    if (format) report.ir = engine::ir_of(*format);
    return report;
  }

  template <typename Action>
  void dispatch(Input input, Sink& sink, const Action& action) {
    const Ir ir = engine::ir_of(input.format);
    std::unique_ptr<Backend>& cached = backends_[static_cast<std::size_t>(ir)];
    // The backend is put back only on success, so one that an exception interrupted is never reused.
    std::unique_ptr<Backend> backend = cached ? std::move(cached) : engine::make_backend(ir);
    if (!backend) {
      sink.report(engine::kUnsupportedFormat, {}, "this build of irvet does not support {}", report::name_of(ir));
      return;
    }
    action(*backend, input, sink);
    cached = std::move(backend);
  }

  Options options_;
  std::array<std::unique_ptr<Backend>, report::kIrNames.size()> backends_;
  std::unique_ptr<PipelineBackend> pipeline_backend_;
};

Validator::Validator(Options options) : state_(std::make_unique<State>(std::move(options))) {}
Validator::Validator(Validator&& other) noexcept = default;
Validator& Validator::operator=(Validator&& other) noexcept = default;
Validator::~Validator() = default;

void Validator::set_options(Options options) { state_->set_options(std::move(options)); }

Report Validator::check(std::string_view bytes, std::optional<Format> format) {
  return state_->run(bytes, format, [](Backend& backend, Input input, Sink& sink) { backend.check(input, sink); });
}

std::vector<Report> Validator::check_pipeline(const Pipeline& pipeline) { return state_->check_pipeline(pipeline); }

RequirementsResult Validator::requirements(std::string_view bytes, std::optional<Format> format) {
  RequirementsResult result;
  result.report = state_->run(bytes, format, [&](Backend& backend, Input input, Sink& sink) {
    result.requirements = backend.requirements(input, sink);
  });
  return result;
}

PrintResult Validator::draw(std::string_view bytes, std::optional<Format> format) {
  PrintResult result;
  result.report = state_->run(bytes, format, [&](Backend& backend, Input input, Sink& sink) {
    Drawing drawing;
    backend.draw(input, sink, drawing);
    result.text = drawing.has_module() ? report::to_dot(drawing) : "";
  });
  return result;
}

PrintResult Validator::print(std::string_view bytes, std::optional<Format> format) {
  PrintResult result;
  result.report = print(bytes, format, [&](std::string_view lines) { result.text += lines; });
  return result;
}

Report Validator::print(std::string_view bytes, std::optional<Format> format, const TextWriter& write) {
  return state_->run(bytes, format, [&](Backend& backend, Input input, Sink& sink) {
    if (engine::ir_of(input.format) == Ir::Tosa) {
      sink.report(engine::kUnsupportedFormat, {}, "cannot print TOSA; only SPIR-V and Tint IR can be printed")
          .help("--format dot draws its graph");
    } else {
      backend.print(input, sink, write);
    }
  });
}

}  // namespace irvet
