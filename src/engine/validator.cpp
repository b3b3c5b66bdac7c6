#include "irvet/validator.h"

#include <array>
#include <utility>

#include "engine/formats.h"
#include "engine/input_rules.h"
#include "engine/registry.h"

namespace irvet {

class Validator::State {
 public:
  explicit State(Options options) : options_(std::move(options)) {}

  /// Calls `action(backend, input, sink)` if the bytes can be given to a backend.
  template <typename Action>
  Report run(std::string_view bytes, std::optional<Format> format, const Action& action) {
    constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
    Sink sink(options_);
    if (!format) format = engine::format_by_magic(bytes);
    if (!format) {
      sink.report(engine::kUnknownFormat, {}, "the format of this input cannot be told");
      return sink.take_report();
    }
    if (engine::is_text(*format) && bytes.starts_with(kByteOrderMark)) bytes.remove_prefix(kByteOrderMark.size());
    const Ir ir = engine::ir_of(*format);
    std::unique_ptr<Backend>& backend = backends_[static_cast<std::size_t>(ir)];
    if (!backend) backend = engine::make_backend(ir);
    if (backend)
      action(*backend, Input{bytes, *format}, sink);
    else
      sink.report(engine::kUnsupportedFormat, {}, "this irvet was built without {}", engine::name_of(ir));
    Report report = sink.take_report();
    report.ir = ir;
    return report;
  }

 private:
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
  result.report = state_->run(
      bytes, format, [&](Backend& backend, Input input, Sink& sink) { result.text = backend.print(input, sink); });
  return result;
}

}  // namespace irvet
