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

/// The type of a variable, which its attributes give in two parts.
class VariableType {
 public:
  explicit VariableType(Op variable) {
    const Attribute* const shape = variable.attribute(Key::VarShape);
    const Attribute* const element = variable.attribute(Key::Type);
    if (!shape || shape->kind != Attribute::Kind::Elements || !element || element->kind != Attribute::Kind::Type)
      return;
    const Constant& sizes = *shape->constant();
    if (!sizes.is_readable() || sizes.type->element().scalar != Scalar::Index || sizes.type->count() > kMaxRank) return;
    Numbers numbers(sizes);
    std::vector<std::int64_t> dims(static_cast<std::size_t>(sizes.type->count()));
    for (std::int64_t& dim : dims) {
      const std::int64_t size = numbers.next().integer;
      dim = size < 0 ? kUnknownSize : size;
    }
    type_ = Type::make({.kind = Type::Kind::Tensor, .element = element->type->element(), .dims = dims}, 0, memory_);
  }
  VariableType(const VariableType&) = delete;
  VariableType& operator=(const VariableType&) = delete;

  /// Null if the attributes are malformed.
  const Type* get() const { return type_; }

 private:
  std::pmr::monotonic_buffer_resource memory_;
  const Type* type_ = nullptr;
};

bool is_same_tensor_type(const Type& a, const Type& b) {
  return a.kind == b.kind && same_element(a, b) && std::ranges::equal(a.dims(), b.dims());
}

void check_declaration(const Site& site) {
  const VariableType declared(site.op);
  const Type* const type = declared.get();
  if (!type) {
    site.fail(kVariableShape, "'var_shape' must be dense elements of type index, one for each dimension");
    return;
  }
  check_tensor_level(site, *type, "the variable");
  const Attribute* const initial = site.op.attribute(Key::InitialValue);
  if (!initial) return;
  site.require(initial->kind == Attribute::Kind::Elements && is_same_tensor_type(*initial->type, *type), kInitialValue,
               "the initial value must be a constant of the variable's type, {}", *type);
}

void check_access(const Site& site) {
  const std::string_view name = site.text(Key::Name);
  const Op variable = site.model.symbols.find(site.op.block().module(), name);
  if (!variable || variable.code() != OpCode::Variable || variable.id() > site.op.id()) {
    const Finding finding = site.fail(kUndeclared, "variable '{}' is not declared before this use", name);
    if (variable) finding.note(variable.place(), "'{}' is declared here", name);
    return;
  }
  const VariableType declared(variable);
  const Argument tensor = site.argument(0);
  const Type* const type = declared.get();
  if (!type || (type->is_static() && is_same_tensor_type(tensor.type, *type))) return;
  site.fail(kAccessType, "{} must have the {} of '{}', which is declared as {}", tensor,
            type->is_static() ? "type" : "static shape", name, *type)
      .note(variable.place(), "'{}' is declared here", name);
}

}  // namespace

extern constexpr RuleList kVariableRules{&kConstType, &kVariableShape, &kInitialValue, &kUndeclared, &kAccessType};

void check_const(const Site& site) {
  const Type& values = *site.op.attribute(Key::Values)->type;
  const Argument output = site.output();
  site.require(&values == &output.type || is_same_tensor_type(values, output.type), kConstType,
               "'values' has type {}, which does not match {}", values, output);
}

void check_variable(const Site& site) {
  site.op.code() == OpCode::Variable ? check_declaration(site) : check_access(site);
}

}  // namespace irvet::tosa
