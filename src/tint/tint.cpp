#include "tint/tint.h"

#include "tint/builder/check.h"
#include "tint/print/draw.h"
#include "tint/print/printer.h"
#include "tint/read/log.h"
#include "tint/read/reader.h"
#include "tint/rules/checker.h"
#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr Rule kFirstBroken{"tint.log.first-broken", "Names the pass after which a log of dumps first has an error",
                            "Tint IR, dumps", RuleTier::Notice};

/// The pass that a title names after `word`; empty if it has another form.
std::string_view pass_in(std::string_view title, std::string_view word) {
  return title.starts_with(word) ? title.substr(word.size()) : std::string_view{};
}

void report_first_broken(Sink& sink, std::string_view text, const std::optional<Dump>& previous, const Dump& broken) {
  const auto title_of = [&](const Dump& dump) { return text.substr(dump.title.begin, dump.title.size()); };
  std::string_view pass = pass_in(title_of(broken), "after ");
  if (pass.empty() && previous) pass = pass_in(title_of(*previous), "before ");
  const Place place = place_of(broken.title);
  const Brief title{title_of(broken)};
  const Finding finding =
      !pass.empty()
          ? sink.report(kFirstBroken, place, "the IR first becomes invalid after the pass {}, in the dump '{}'",
                        Brief{pass}, title)
      : previous ? sink.report(kFirstBroken, place, "the IR first becomes invalid between the dumps '{}' and '{}'",
                               Brief{title_of(*previous)}, title)
                 : sink.report(kFirstBroken, place,
                               "the IR is already invalid in the first dump, '{}', so no pass in this log is the cause",
                               title);
  if (previous) finding.note(place_of(previous->title), "this is the last valid dump");
}

bool uses_dialect(const Module& module) {
  for (const Type type : module.types.handles())
    if (module[type].kind == Kind::Dialect) return true;
  for (const Instruction instruction : module.instructions.handles())
    if (module[instruction].op == Op::Dialect) return true;
  return false;
}

class TintBackend : public Backend {
 public:
  void check(Input input, Sink& sink) override {
    for_each_module(input.bytes, sink,
                    [&](Reporter& reporter, std::string_view title) { check_module(reporter, title, sink.options()); });
  }

  /// Of a log, draws the first invalid dump, or else the last.
  void draw(Input input, Sink& sink, Drawing& drawing) override {
    TokenLocator locator(input.bytes, module_);
    bool has_drawn_errors = false;
    for_each_module(input.bytes, sink, [&](Reporter& reporter, std::string_view title) {
      check_module(reporter, title, sink.options());
      if (std::exchange(has_drawn_errors, sink.error_count() > 0)) return;
      drawing = {};
      if (module_.empty() && has_drawn_errors) return;
      if (!title.empty()) drawing.title = formatv("IR dump {}", Brief{title});
      draw_module(module_, locator, drawing);
      drawing.mark(sink, locator);
    });
  }

  Requirements requirements(Input input, Sink& sink) override {
    TintFeatures everything;
    for (std::size_t feature = 0; feature < kTintFeatureNames.size(); ++feature)
      everything.add(static_cast<TintFeature>(feature));
    everything.remove(TintFeature::DisallowVectorMinMaxClamp);

    Requirements requirements;
    std::array<FeatureUse, kTintFeatureNames.size()> first_uses{};
    for_each_module(input.bytes, sink, [&](Reporter& reporter, std::string_view) {
      requirements.entry_points.clear();  // in a log, only the last dump counts
      checker_.check(reporter, {.allowed = everything, .usage = &requirements.entry_points});
      const auto uses = checker_.context().feature_uses();
      for (std::size_t feature = 0; feature < uses.size(); ++feature)
        if (first_uses[feature].count == 0) first_uses[feature] = uses[feature];
    });

    TokenLocator locator(input.bytes, module_);
    for (std::size_t feature = 0; feature < first_uses.size(); ++feature) {
      if (first_uses[feature].count == 0) continue;
      Requirement& need =
          requirements.needs.emplace_back(Requirement{"feature", std::string(kTintFeatureNames[feature])});
      for (const Place place : std::span(first_uses[feature].places).first(first_uses[feature].count))
        need.reasons.push_back({"used here", locator.locate(place)});
      requirements.flags.insert(requirements.flags.end(), {"--allow", need.value});
    }
    if (requirements.flags.empty()) requirements.flags = {"--allow", "none"};
    return requirements;
  }

  void print(Input input, Sink& sink, const TextWriter& write) override {
    constexpr std::size_t kRuleLength = 57;
    // An error in a later dump must prevent all output, so a log is read twice.
    if (find_dump(input.bytes, 0)) for_each_module(input.bytes, sink, [](Reporter&, std::string_view) {});
    if (sink.error_count() == 0) {
      for_each_module(input.bytes, sink, [&](Reporter&, std::string_view title) {
        if (sink.error_count() > 0) return;
        if (!title.empty()) write(formatv("{0}\n== IR dump {1}:\n{0}\n", std::string(kRuleLength, '='), title));
        print_module(module_, write);
      });
    }
  }

 private:
  void check_module(Reporter& reporter, std::string_view title, const Options& options) {
    TintFeatures allowed = options.tint.allow;
    // A log that reaches a back end always contains its types, so they are allowed there.
    if (!title.empty() && uses_dialect(module_)) allowed.add(TintFeature::NonCoreTypes);
    checker_.check(reporter, {allowed});
  }

  /// Reads the one module of the text, or each dump of a log, calls `visit` with the dump's title, and locates the
  /// findings.
  template <typename Visit>
  void for_each_module(std::string_view text, Sink& sink, Visit visit) {
    Reporter reporter(sink);
    TokenLocator locator(text, module_);
    if (!Reader::fits_limit(text, reporter)) return sink.locate(locator);
    std::optional<Dump> dump = find_dump(text, 0);
    if (!dump) {
      reader_.read(text, range_since(text, 0), reporter);
      visit(reporter, {});
      return sink.locate(locator);
    }
    reader_.read_log(text, {0, dump->start}, /*follows_banner=*/false, reporter, [&] { visit(reporter, {}); });
    for (std::optional<Dump> previous; dump; previous = std::exchange(dump, find_dump(text, dump->body.end))) {
      const std::string_view title = text.substr(dump->title.begin, dump->title.size());
      const bool was_valid = sink.error_count() == 0;
      reporter.set_context_note("the dump", title, place_of(dump->title));
      reader_.read_log(text, dump->body, /*follows_banner=*/true, reporter, [&] { visit(reporter, title); });
      if (was_valid && sink.error_count() > 0) report_first_broken(sink, text, previous, *dump);
      sink.locate(locator);
    }
  }

  Module module_;
  Reader reader_{module_};
  Checker checker_{module_};
};

}  // namespace

std::unique_ptr<Backend> make_backend() { return std::make_unique<TintBackend>(); }

extern constexpr RuleList kLogRules{&kFirstBroken};

#define IRVET_RULES(list) extern const RuleList list;
#include "tint/rules.def"

std::vector<const Rule*> all_rules() {
  std::vector<const Rule*> rules;
#define IRVET_RULES(list) rules.insert(rules.end(), list);
#include "tint/rules.def"
  return rules;
}

}  // namespace irvet::tint
