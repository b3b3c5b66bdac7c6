// A built module and its text: reading, printing, and checking with places in the printed text.
#include "tint/builder/check.h"

#include "base/color_codes.h"
#include "tint/builder/state.h"
#include "tint/print/printer.h"
#include "tint/rules/checker.h"

namespace irvet::tint {
namespace {

constexpr Rule kDetached{"tint.builder.detached", "An instruction that has not been removed must be in a block",
                         "Tint IR, instructions"};

Report finish(Sink& sink) {
  Report report = sink.take_report();
  report.ir = Ir::Tint;
  return report;
}

/// The printer loses nothing, so the text has the same errors as the module, and gives them locations.
void check_text(std::string_view text, Sink& sink) {
  Module module;
  Reporter reporter(sink);
  if (!Reader::fits_limit(text, reporter)) return;
  Reader(module).read(text, range_since(text, 0), reporter);
  Checker(module).check(reporter, {.allowed = sink.options().tint.allow, .notes_blocks = true});
  TokenLocator locator(text, module);
  sink.locate(locator);
}

}  // namespace

extern constexpr RuleList kBuilderRules{&kDetached};

std::optional<Builder> Builder::read(std::string_view text, Report* faults) {
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
  const std::optional<std::string> plain = without_color_codes(text);
  if (plain) text = *plain;
  const Options options;
  Sink sink(options);
  Reporter reporter(sink);
  Builder builder;
  State& state = *builder.state_;
  if (Reader::fits_limit(text, reporter)) state.reader.read(state.text = text, range_since(text, 0), reporter);
  TokenLocator locator(text, state.module);
  sink.locate(locator);
  const bool is_readable = sink.error_count() == 0;
  if (faults) *faults = finish(sink);
  if (!is_readable) return std::nullopt;
  state.index();
  return builder;
}

std::string Builder::print() const {
  std::string text;
  print_module(state_->module, [&](std::string_view lines) { text += lines; });
  return text;
}

Report Builder::check(const Options& options) const {
  const Module& module = state_->module;
  Sink in_memory(options);
  Reporter reporter(in_memory);
  Checker(module).check(reporter, {options.tint.allow});

  // Only a module with errors is printed. The text cannot show which loop a `continue` goes to if its continuing block
  // is empty; if that is the only error, it is reported without a location.
  Sink in_text(options);
  if (in_memory.error_count() > 0) check_text(print(), in_text);
  Sink& sink = in_text.error_count() > 0 ? in_text : in_memory;

  for (const Instruction instruction : module.instructions.handles()) {
    if (state_->links[instruction].block != Block::None || state_->links[instruction].is_removed) continue;
    sink.report(kDetached, {}, "instruction {} ({}) is not in any block", index_of(instruction),
                module.name_of(module[instruction]))
        .help("insert it, or remove it");
  }
  return finish(sink);
}

}  // namespace irvet::tint
