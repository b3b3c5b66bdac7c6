#include "tosa/tosa.h"

#include "tosa/graph/function_locator.h"
#include "tosa/print/draw.h"
#include "tosa/read/mlir_file.h"
#include "tosa/read/reading.h"
#include "tosa/read/vgf.h"
#include "tosa/rules/check.h"
#include "tosa/rules/needs.h"

namespace irvet::tosa {
namespace {

std::unique_ptr<Reader> make_reader(Input input, Graph& graph, Sink& sink) {
  switch (input.format) {
    case Format::Mlirbc: return make_bytecode_reader(input.bytes, graph, sink);
    case Format::Tosa: return make_flatbuffer_reader(input.bytes, graph, sink);
    default: return make_json_reader(input.bytes, graph, sink);
  }
}

/// Calls `use(graph, reader, context)` for each graph that can be read. Only MLIR text can have several.
template <typename Use>
void for_each_graph(Input input, Sink& sink, const Use& use) {
  if (input.format == Format::Vgf) return read_vgf(input.bytes, sink, nullptr);
  GraphContext context;
  bool is_empty = true;
  const auto visit = [&](const Graph& graph, Reader& reader, bool is_dump) {
    // A pass that runs on a function dumps only that, so it has the target of the last whole module.
    const Op module = outermost_module(graph);
    context.is_fragment = is_dump && !module;
    if (is_dump && module) context.default_target = stated_target(module).value_or(context.default_target);
    is_empty &= graph.root().is_empty();
    use(graph, reader, context);
  };
  if (input.format == Format::Mlir) {
    for_each_text_part(input.bytes, sink, visit);
  } else {
    Graph graph;
    const std::unique_ptr<Reader> reader = make_reader(input, graph, sink);
    if (reader->read()) visit(graph, *reader, false);
    FunctionLocator locator(graph, *reader);
    sink.locate(locator);
  }
  if (const OperatorCounts counts = sink.operators(); counts.checked == 0 && (counts.skipped != 0 || is_empty))
    report_nothing_checked(sink, is_empty ? "the input has no operations" : "the input has no TOSA operators");
}

class TosaBackend final : public Backend {
 public:
  void check(Input input, Sink& sink) override {
    for_each_graph(input, sink, [&](const Graph& graph, Reader& reader, GraphContext context) {
      check_graph(graph, reader, context, sink);
    });
  }

  void draw(Input input, Sink& sink, Drawing& drawing) override {
    for_each_graph(input, sink, [&](const Graph& graph, Reader& reader, GraphContext context) {
      check_graph(graph, reader, context, sink);
      draw_graph(graph, reader, drawing);
      drawing.mark(sink, reader);
    });
  }

  Requirements requirements(Input input, Sink& sink) override {
    std::optional<Needs> needs;
    for_each_graph(input, sink, [&](const Graph& graph, Reader& reader, GraphContext context) {
      collect_needs(graph, reader, context, sink, needs ? *needs : needs.emplace());
    });
    return needs ? needs->minimum_target() : Requirements{};
  }

  /// The engine does not ask: MLIR and the serialization library have printers of their own.
  void print(Input /*input*/, Sink& /*sink*/, const TextWriter& /*write*/) override {}
};

}  // namespace

std::unique_ptr<Backend> make_backend() { return std::make_unique<TosaBackend>(); }

#define IRVET_RULES(list) extern const RuleList list;
#include "tosa/rules.def"

std::vector<const Rule*> all_rules() {
  std::vector<const Rule*> rules;
#define IRVET_RULES(list) rules.insert(rules.end(), list);
#include "tosa/rules.def"
  return rules;
}

}  // namespace irvet::tosa
