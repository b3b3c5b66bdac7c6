// The inputs and outputs of a graph. Converters often leave one unused, or pass it through, in its original type.
#include <algorithm>

#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr Rule kInterface{"tosa.graph.interface",
                          "The inputs and outputs of a graph must be non-empty tensors of TOSA's element types",
                          "TOSA 1.0, 2.2", RuleTier::Tolerated};

void check_interface_value(const Site& site, Value value, const Deferred& name) {
  Model& model = site.model;
  const Type& type = *value.type();
  const ScalarSet legal = site.is_strict() ? kTosaScalars : kTosaScalars | kUnsignedScalars;
  if (!type.is_tensor() || !legal.has(type.element().scalar)) {
    if (model.is_first_report(value, Once::Element))
      site.fail(kInterface, "{} has type {}, but must be a tensor of one of TOSA's element types", name, type);
  } else if (type.count() <= 0 && std::ranges::count(type.dims(), 0) != 0) {
    if (model.is_first_report(value, Once::EmptyTensor))
      site.fail(kInterface, "{} has type {}, but each dimension must be at least 1", name, type);
  } else if (!model.needs || model.sink.options().strictness == Strictness::Pedantic) {  // a warning is no requirement
    check_tensor_level(site, type, name, value);
  }
}

}  // namespace

extern constexpr RuleList kInterfaceRules{&kInterface};

bool wants_interfaces(const Model& model) { return model.sink.wants(kInterface); }

void check_interface(const Site& site) {
  const bool is_function = site.op.code() == OpCode::Func;
  if (is_function && !site.op.first_block()) return;
  const ValueList values = is_function ? site.op.first_block().arguments() : site.operands;
  const Site tolerant = site.with_tier(kInterface.tier);
  for (std::size_t number = 1; number <= values.size(); ++number) {
    if (const Value value = values[number - 1]; value.type())
      check_interface_value(tolerant, value,
                            {is_function ? "graph input {}" : "graph output {}", {format_arg(number)}});
  }
}

}  // namespace irvet::tosa
