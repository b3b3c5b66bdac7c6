// Constants and variables.
#include <algorithm>

#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr std::string_view kVariableSpec = "TOSA 1.0, 2.17";

constexpr Rule kConstType{"tosa.constant.type", "The values of const must have the type of its output",
                          "TOSA 1.0, CONST"};
constexpr Rule kVariableShape{"tosa.variable.shape", "'var_shape' must be a list of sizes", kVariableSpec};
constexpr Rule kInitialValue{"tosa.variable.initial-value",
                             "An initial value must have its variable's shape and element type", kVariableSpec,
                             RuleTier::SpecOnly};
constexpr Rule kUndeclared{"tosa.variable.undeclared", "A variable must be declared before it is read or written",
                           kVariableSpec};
constexpr Rule kAccessType{"tosa.variable.type",
                           "A variable must be read and written with its declared static shape and element type",
                           kVariableSpec};

// Quantisers commonly use the whole range of four bits.
constexpr Rule kInt4Range{"tosa.constant.int4-range", "An i4 constant must not contain -8",
                          "TOSA 1.0, Supported Number Formats", RuleTier::Tolerated};

bool is_same_tensor_type(const Type& a, const Type& b) {
  return a.kind == b.kind && same_element(a, b) && std::ranges::equal(a.dims(), b.dims());
}

void check_declaration(const Site& site) {
  const Type* const type = site.model.variable_type(site.op);
  if (!type) {
    site.fail(kVariableShape, "'var_shape' must be dense elements of type index, one for each dimension");
    return;
  }
  check_tensor_level(site, *type, {"the variable", {}});
  const Attribute* const initial = site.op.attribute(Key::InitialValue);
  if (!initial) return;
  site.require(initial->kind == Attribute::Kind::Elements && is_same_tensor_type(*initial->type, *type), kInitialValue,
               "the initial value must be a constant of the variable's type, {}", *type);
}

void check_access(const Site& site) {
  const Brief name{site.text(Key::Name)};
  const Op variable = site.model.symbols.find(site.op.block().module(), site.text(Key::Name));
  if (!variable && site.model.is_fragment) return;
  if (!variable || variable.code() != OpCode::Variable || variable.id() > site.op.id()) {
    const Finding finding = site.fail(kUndeclared, "variable '{}' is not declared before this use", name);
    if (variable) finding.note(variable.place(), "'{}' is declared here", name);
    return;
  }
  const Argument tensor = site.argument(0);
  const Type* const type = site.model.variable_type(variable);
  if (!type || (type->is_static() && is_same_tensor_type(tensor.type, *type))) return;
  site.fail(kAccessType, "{} must have the {} of '{}', which is declared as {}", tensor,
            type->is_static() ? "type" : "static shape", name, *type)
      .note(variable.place(), "'{}' is declared here", name);
}

}  // namespace

extern constexpr RuleList kVariableRules{&kConstType,  &kVariableShape, &kInitialValue,
                                         &kUndeclared, &kAccessType,    &kInt4Range};

void check_int4_range(const Site& site, const Constant& constant) {
  if (constant.type->element().scalar != Scalar::I4 || !constant.is_readable() || !site.model.sink.wants(kInt4Range))
    return;
  const auto [entry, is_new] = site.model.int4_minimums.try_emplace({constant.data.data(), constant.stored_count()});
  if (is_new) entry->second = constant.has_int4_minimum();
  site.require(!entry->second, kInt4Range, "the constant contains -8, but TOSA's i4 has the range -7 to 7");
}

void check_const(const Site& site) {
  check_int4_range(site, *site.op.attribute(Key::Values)->constant());
  const Type& values = *site.op.attribute(Key::Values)->type;
  const Argument output = site.output();
  site.require(&values == &output.type || is_same_tensor_type(values, output.type), kConstType,
               "'values' has type {}, which does not match {}", values, output);
}

void check_variable(const Site& site) {
  site.op.code() == OpCode::Variable ? check_declaration(site) : check_access(site);
}

}  // namespace irvet::tosa
