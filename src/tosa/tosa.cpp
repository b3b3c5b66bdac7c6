#include "tosa/tosa.h"

#include "tosa/print/draw.h"
#include "tosa/print/function_locator.h"
#include "tosa/read/mlir_parser.h"
#include "tosa/read/mlir_scopes.h"
#include "tosa/read/reading.h"
#include "tosa/read/vgf.h"
#include "tosa/rules/check.h"
#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

std::unique_ptr<Reader> make_reader(Input input, Graph& graph, Sink& sink) {
  switch (input.format) {
    case Format::Mlirbc: return make_bytecode_reader(input.bytes, graph, sink);
    case Format::Tosa: return make_flatbuffer_reader(input.bytes, graph, sink);
    case Format::Json: return make_json_reader(input.bytes, graph, sink);
    default: return make_text_reader(input.bytes, graph, sink);
  }
}

/// Calls `use(graph, reader)` if the input can be read.
template <typename Use>
void with_graph(Input input, Sink& sink, const Use& use) {
  if (input.format == Format::Vgf) return read_vgf(input.bytes, sink, nullptr);
  Graph graph;
  const std::unique_ptr<Reader> reader = make_reader(input, graph, sink);
  if (reader->read()) use(graph, *reader);
  FunctionLocator locator(graph, *reader);
  sink.locate(locator);
}

class TosaBackend final : public Backend {
 public:
  void check(Input input, Sink& sink) override {
    with_graph(input, sink,
               [&](const Graph& graph, Reader& reader) { check_graph(graph, reader, kDefaultTarget, sink); });
  }

  void draw(Input input, Sink& sink, Drawing& drawing) override {
    with_graph(input, sink, [&](const Graph& graph, Reader& reader) {
      check_graph(graph, reader, kDefaultTarget, sink);
      draw_graph(graph, reader, drawing);
      drawing.mark(sink, reader);
    });
  }

  Requirements requirements(Input input, Sink& sink) override {
    Requirements minimum;
    with_graph(input, sink,
               [&](const Graph& graph, Reader& reader) { minimum = requirements_of(graph, reader, sink); });
    return minimum;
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
