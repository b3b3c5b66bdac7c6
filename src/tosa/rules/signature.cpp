// Each operator has the operands, results, attributes and regions that the operator table gives it.
#include <algorithm>

#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr std::string_view kSignatureSpec = "TOSA 1.0, 2: the arguments of each operator";

constexpr Rule kCount{"tosa.signature.count",
                      "An operator must have the expected number of operands, results and regions", kSignatureSpec,
                      RuleTier::Essential};
constexpr Rule kKind{"tosa.signature.kind", "Each operand and result must be of the expected kind: a tensor or a shape",
                     kSignatureSpec, RuleTier::Essential};
constexpr Rule kSignatureRank{"tosa.signature.rank", "Each operand and result must have the expected rank or length",
                              kSignatureSpec, RuleTier::Essential};
constexpr Rule kEmptyTensor{"tosa.signature.empty-tensor", "Each dimension of a tensor must be at least 1",
                            "TOSA 1.0, 1.11.1", RuleTier::Essential};
constexpr Rule kMissingAttribute{"tosa.signature.missing-attribute",
                                 "An operator must have all of its required attributes", kSignatureSpec,
                                 RuleTier::Essential};
constexpr Rule kAttributeForm{"tosa.signature.attribute",
                              "Each attribute must have the expected type, length or keyword", kSignatureSpec,
                              RuleTier::Essential};

template <typename Parameters>
bool has_count(const Site& site, const Parameters& parameters, std::size_t count, std::string_view noun) {
  const bool has_list = !parameters.empty() && parameters[parameters.size() - 1].is_list;
  const std::size_t fixed = parameters.size() - has_list;
  if (has_list ? count >= fixed : count == fixed) return true;
  std::vector<std::string_view> names;
  for (const Parameter& parameter : parameters) names.push_back(parameter.name);
  site.fail(kCount, "expected {}{}{}, but found {}", has_list ? "at least " : "", Counted{fixed, noun},
            names.empty() ? "" : formatv(" ({})", join_list(names, "and")), count);
  return false;
}

bool has_tensor_form(const Site& site, const Argument& argument) {
  const Parameter& parameter = argument.parameter;
  if (!site.require(argument.type.is_tensor(), kKind, "{} must be a tensor", argument)) return false;
  if (!argument.is_ranked()) return site.require(!parameter.is_ranked, kSignatureRank, "{} must be ranked", argument);
  const auto is_empty = [](std::int64_t size) { return size < 1 && is_known(size); };
  if (argument.type.count() <= 0 && std::ranges::any_of(argument.type.dims(), is_empty)) {
    if (site.model.is_first_report(argument.value, Once::EmptyTensor))
      site.fail(kEmptyTensor, "{} has a dimension that is less than 1", argument);
    return false;
  }
  if (parameter.form == Parameter::Form::Single)
    return site.require(argument.rank() == 1 && argument.dim(0) == 1, kSignatureRank, "{} must have shape [1]",
                        argument);
  if (parameter.dimensions.empty())
    return site.require(argument.rank() >= parameter.min_rank, kSignatureRank, "{} must have rank 1 or more", argument);
  if (argument.rank() == parameter.dimensions.size()) return true;
  site.fail(kSignatureRank, "{} must have rank {}, with dimensions {}", argument, parameter.dimensions.size(),
            join_list(parameter.dimensions, "and"));
  return false;
}

bool has_form(const Site& site, const Argument& argument) {
  const Type& type = argument.type;
  const unsigned length = argument.parameter.length;
  switch (argument.parameter.form) {
    case Parameter::Form::Shape:
      return site.require(type.kind == Type::Kind::Shape, kKind, "{} must be a shape", argument) &&
             site.require(length == 0 || type.length() == length, kSignatureRank, "{} must have length {}", argument,
                          length);
    case Parameter::Form::Integers:
      return site.require(type.is_tensor() || type.kind == Type::Kind::Scalar || type.kind == Type::Kind::Vector, kKind,
                          "{} must be an integer, or a vector or tensor of integers", argument);
    default: return has_tensor_form(site, argument);
  }
}

bool has_form(const Attribute& attribute, const AttributeParameter& parameter, Edition newest) {
  using Kind = Attribute::Kind;
  const auto is = [&](Kind kind, ScalarSet scalars) {
    return attribute.kind == kind && attribute.type->kind == Type::Kind::Scalar &&
           scalars.has(attribute.type->element().scalar);
  };
  switch (form_of(parameter.key)) {
    case AttributeForm::Any: return true;
    case AttributeForm::Bool: return is(Kind::Integer, {Scalar::Bool});
    case AttributeForm::Int32: return is(Kind::Integer, {Scalar::I32});
    case AttributeForm::Int32Array: return is(Kind::Integers, {Scalar::I32});
    case AttributeForm::Int64Array:
      return is(Kind::Integers, {Scalar::I64}) && attribute.integers().size() == parameter.length;
    case AttributeForm::Number: return attribute.kind == Kind::Integer || attribute.kind == Kind::Float;
    case AttributeForm::Keyword:
      // LLVM 21 wrote these as strings.
      return (attribute.kind == Kind::Keyword || attribute.kind == Kind::String) &&
             std::ranges::count(keywords_of(parameter.key), attribute.text()) != 0;
    case AttributeForm::String: return attribute.kind == Kind::String;
    case AttributeForm::Symbol: return attribute.kind == Kind::Symbol;
    case AttributeForm::Type:
      return attribute.kind == Kind::Type &&
             (attribute.type->kind == Type::Kind::Function) == (parameter.key == Key::FunctionType);
    case AttributeForm::Accumulator:
      return is(Kind::Type, {Scalar::I32, Scalar::I48, Scalar::F16, Scalar::F32}) ||
             (newest >= Edition::V1_1Draft && is(Kind::Type, {Scalar::Bf16}));
    case AttributeForm::Elements: return attribute.kind == Kind::Elements;
  }
  return false;
}

std::string expected_form(const AttributeParameter& parameter) {
  switch (form_of(parameter.key)) {
    case AttributeForm::Bool: return "true or false";
    case AttributeForm::Int32: return "an i32";
    case AttributeForm::Int32Array: return "an array of i32";
    case AttributeForm::Int64Array: return formatv("an array of {} i64", parameter.length);
    case AttributeForm::Number: return "a number";
    case AttributeForm::Keyword: return join_list(keywords_of(parameter.key), "or");
    case AttributeForm::Symbol: return "a symbol";
    case AttributeForm::Type: return parameter.key == Key::FunctionType ? "a function type" : "an element type";
    case AttributeForm::Accumulator: return "i32, i48, f16, f32 or (since TOSA 1.1) bf16";
    case AttributeForm::Elements: return "dense elements";
    default: return "a string";
  }
}

std::string found_form(const Attribute& attribute) {
  using Kind = Attribute::Kind;
  switch (attribute.kind) {
    case Kind::Integer:
    case Kind::Float: return formatv("a number of type {}", *attribute.type);
    case Kind::Integers: return formatv("an array of {} {}", attribute.integers().size(), *attribute.type);
    case Kind::Keyword:
    case Kind::String: return formatv("'{}'", attribute.text().substr(0, 40));
    case Kind::Type: return describe(*attribute.type);
    default: return "another kind of attribute";
  }
}

}  // namespace

extern constexpr RuleList kSignatureRules{&kCount,        &kKind, &kSignatureRank, &kEmptyTensor, &kMissingAttribute,
                                          &kAttributeForm};

bool check_attributes(const Site& site) {
  bool is_valid = true;
  for (const AttributeParameter& parameter : site.spec.attributes) {
    const Attribute* const attribute = site.op.attribute(parameter.key);
    if (attribute ? has_form(*attribute, parameter, site.model.newest) || parameter.since > site.model.newest
                  : parameter.is_optional)
      continue;
    is_valid = false;
    if (attribute) {
      site.fail(kAttributeForm, "'{}' is {}, but must be {}", parameter.key, found_form(*attribute),
                expected_form(parameter));
    } else {
      site.fail(kMissingAttribute, "the attribute '{}' is missing", parameter.key);
    }
  }
  return is_valid;
}

bool check_signature(const Site& site) {
  const Op op = site.op;
  if (!has_count(site, site.spec.operands, op.operands().size(), "operand") ||
      !has_count(site, site.spec.results, op.results().size(), "result") ||
      !site.require(op.region_count() == site.spec.regions, kCount, "expected {}, but found {}",
                    Counted{site.spec.regions, "region"}, op.region_count()))
    return false;
  const bool has_attributes = check_attributes(site);
  if (is_tosa(op.code())) {
    for (std::size_t i = 0; i < site.argument_count(); ++i)
      if (!has_form(site, site.argument(i))) return false;
  }
  return has_attributes;
}

}  // namespace irvet::tosa
