#include "spirv/loaded_module.h"

#include "spirv/check/topic.h"
#include "spirv/specialize/specializer.h"

namespace irvet::spirv {

bool LoadedModule::read(Input input, Sink& sink) {
  const bool fast_paths = sink.options().spirv.fast_paths;
  if (input.format == Format::Spvasm) {
    locator_.emplace<TextLocator>(input.bytes);
    if (!assemble(input.bytes, assembly_, sink)) return false;
    module.reset(assembly_.words, fast_paths);
    module.source_names = assembly_.names;
    locator_.emplace<AssemblyLocator>(module, input.bytes, assembly_.offsets);
  } else {
    locator_.emplace<WordLocator>();
    const std::optional<std::span<const Word>> words = reader_.words_of(input.bytes, sink);
    if (!words) return false;
    module.reset(*words, fast_paths);
    locator_.emplace<ModuleLocator>(module);
  }
  return reader_.read(module, sink);
}

void LoadedModule::run_rules(Sink& sink) {
  checker.begin(sink);
  run_topics(checker);
}

bool LoadedModule::check(Input input, Sink& sink) {
  if (sink.options().scope != RuleScope::Pipeline) {
    if (!read(input, sink)) return false;
    run_rules(sink);
    return true;
  }
  // The caller has seen these findings. They are only needed to tell which ones specialisation adds.
  Sink own_findings(sink.options());
  if (!read(input, own_findings)) return read(input, sink);
  if (has_spec_constants(module)) run_rules(own_findings);
  sink.drop_repeats_of(own_findings);
  checker.begin(sink);
  return true;
}

void LoadedModule::fold_constants(std::span<const SpecValue> given, Sink& sink) {
  if (has_spec_constants(module)) spirv::specialize(module, given, values_, sink);
}

/// The rules run twice, as some apply only before specialisation, such as that a struct's index is not specialisable.
void LoadedModule::specialize(std::span<const SpecValue> given, Sink& sink) {
  if (!has_spec_constants(module)) return;
  sink.drop_repeats_of(sink);
  fold_constants(given, sink);
  const std::size_t first = sink.pending().size();
  run_rules(sink);
  for (const auto& pending : std::span(sink.pending()).subspan(first))
    Finding(pending.get(), false).note({}, "after specialisation with {}", values_);
}

}  // namespace irvet::spirv
