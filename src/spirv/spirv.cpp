#include "spirv/spirv.h"

#include "base/text_locator.h"
#include "spirv/check/topic.h"
#include "spirv/print/disassembler.h"
#include "spirv/print/locator.h"
#include "spirv/read/assembler.h"
#include "spirv/read/decoder.h"
#include "spirv/read/layout.h"
#include "spirv/read/reader.h"
#include "spirv/requires/requirements.h"

namespace irvet::spirv {
namespace {

/// Locates faults of a binary that is not a module at all.
class WordLocator : public Locator {
 public:
  Location locate(Place place) override { return {.offset = place.offset * sizeof(Word)}; }
};

class SpirvBackend : public Backend {
 public:
  explicit SpirvBackend(const GraphRules* graph_rules) : graph_rules_(graph_rules) {}

  void check(Input input, Sink& sink) override {
    with_module(input, sink, [&](Locator& locator) {
      checker_.begin(sink);
      run_topics(checker_);
      if (graph_rules_) graph_rules_->check(module_, locator, sink);
    });
  }

  void draw(Input input, Sink& sink, Drawing& /*drawing*/) override { check(input, sink); }

  Requirements requirements(Input input, Sink& sink) override {
    Requirements found;
    with_module(input, sink, [&](Locator& locator) {
      found = find_requirements(checker_, locator, sink);
      if (graph_rules_) graph_rules_->add_requirements(module_, locator, sink, found);
    });
    return found;
  }

  void print(Input input, Sink& sink, const TextWriter& write) override {
    // Errors that leave the module readable are not reported.
    Options options = sink.options();
    options.max_errors = 1;
    Sink discarded(options);
    bool is_readable = false;
    with_module(input, discarded, [&](Locator& /*locator*/) {
      is_readable = true;
      disassemble(module_, write);
    });
    if (!is_readable) with_module(input, sink, [](Locator& /*locator*/) {});
  }

 private:
  /// Reads `input`, calls `use` unless it is damaged, and locates the findings.
  template <typename Use>
  void with_module(Input input, Sink& sink, Use use) {
    if (input.format == Format::Spvasm) return with_assembly(input.bytes, sink, use);
    const std::optional<std::span<const Word>> words = reader_.words_of(input.bytes, sink);
    if (!words) {
      WordLocator locator;
      return sink.locate(locator);
    }
    module_.reset(*words, sink.options().spirv.fast_paths);
    ModuleLocator locator(module_);
    if (reader_.read(module_, sink)) use(locator);
    sink.locate(locator);
  }

  template <typename Use>
  void with_assembly(std::string_view text, Sink& sink, Use use) {
    if (!assemble(text, assembly_, sink)) {
      TextLocator locator(text);
      return sink.locate(locator);
    }
    module_.reset(assembly_.words, sink.options().spirv.fast_paths);
    module_.source_names = assembly_.names;
    AssemblyLocator locator(module_, text, assembly_.offsets);
    if (reader_.read(module_, sink)) use(locator);
    sink.locate(locator);
  }

  const GraphRules* graph_rules_;
  Assembly assembly_;
  Reader reader_;
  Module module_;
  Checker checker_{module_};
};

}  // namespace

std::unique_ptr<Backend> make_backend(const GraphRules* graph_rules) {
  return std::make_unique<SpirvBackend>(graph_rules);
}

#define IRVET_RULES(list) extern const RuleList list;
#include "spirv/rules.def"

std::vector<const Rule*> all_rules() {
  std::vector<const Rule*> rules;
#define IRVET_RULES(list) rules.insert(rules.end(), list);
#include "spirv/rules.def"
  for (const Topic* topic : all_topics()) rules.insert(rules.end(), topic->rules);
  return rules;
}

}  // namespace irvet::spirv
