// Element types: which ones TOSA has, and which combinations of them each operator supports.
#include <algorithm>
#include <climits>

#include "tosa/rules/rules.h"
#include "tosa/spec/type_support.h"

namespace irvet::tosa {
namespace {

constexpr std::string_view kTypeSpec = "TOSA 1.0, 2: the supported data types of each operator";

constexpr Rule kElement{"tosa.type.element", "Each element type must be one of TOSA's number formats", "TOSA 1.0, 1.9"};
constexpr Rule kSameElement{"tosa.type.same-element",
                            "Arguments that share a type variable must have the same element type", kTypeSpec};
constexpr Rule kArgument{"tosa.type.argument",
                         "An argument whose element type is restricted must have one of the allowed types", kTypeSpec};
constexpr Rule kCombination{"tosa.type.combination",
                            "An operator's combination of element types must be listed by a profile or extension",
                            kTypeSpec};
constexpr Rule kRelation{
    "tosa.type.relation",
    "Accumulator and product types must be compatible with the inputs, even if unlisted combinations are allowed",
    kTypeSpec};

constexpr std::size_t kVariables = std::tuple_size_v<TypeCombination>;

/// The element types that an operator binds its type variables to.
struct Binding {
  TypeCombination types{};
  std::array<std::string_view, kVariables> names{};
  std::size_t count = 0;
  bool has_mismatch = false;  ///< a loose argument differs from its type variable

  void bind(std::size_t variable, std::string_view name, Scalar scalar) {
    types[variable] = scalar;
    names[variable] = name;
    count = std::max(count, variable + 1);
  }
};

std::string describe(const Binding& binding) {
  std::vector<std::string> parts(binding.count);
  for (std::size_t i = 0; i < binding.count; ++i) parts[i] = formatv("{} {}", binding.names[i], binding.types[i]);
  return join_list(parts, "and");
}

std::string listed(ScalarSet set) {
  if (set.has(Scalar::I48)) return set.has(Scalar::F32) ? "integer or floating-point" : "integer";
  if (set.has(Scalar::F32)) return "floating-point";
  std::vector<Scalar> scalars;
  for (const Element& element : kElements)
    if (set.has(element.scalar)) scalars.push_back(element.scalar);
  return join_list(scalars, "or");
}

void advise_on(const Finding& finding, const Element& element) {
  if (element.name.starts_with("!quant")) {
    finding.help("use the storage type; TOSA keeps scales and zero points in the operands of its operators");
  } else if (element.family == Family::Unsigned || element.family == Family::Signed) {
    finding.help("TOSA integers are signless: use i{}, and rescale's input_unsigned or output_unsigned", element.bits);
  } else if (element.name == "f64") {
    finding.help("narrow it to f32");
  }
}

bool has_accumulator(const Site& site) { return site.spec.attribute(Key::AccType) != nullptr; }

std::optional<Binding> bind_variables(const Site& site) {
  Binding binding;
  std::array<std::size_t, kVariables> binders{};
  for (const bool loose : {false, true}) {
    for (std::size_t i = 0; i < site.argument_count(); ++i) {
      const Argument argument = site.argument(i);
      const std::size_t variable = argument.parameter.variable;
      if (variable == Parameter::kNoVariable || argument.parameter.is_loose != loose) continue;
      const Scalar scalar = signless(argument.scalar());
      // Only if tosa.type.element is ignored. Zero points have a quantised type's storage type, which is not known.
      if (scalar == Scalar::Other) return std::nullopt;
      if (binding.types[variable] == Scalar::None) {
        binding.bind(variable, argument.parameter.name, scalar);
        binders[variable] = i;
      } else if (argument.parameter.is_zero_point && kBlockScaledScalars.has(binding.types[variable])) {
        if (!site.require(scalar == Scalar::F32, kSameElement, "{} must have f32 elements, because {} is block-scaled",
                          argument, site.argument(binders[variable])))
          return std::nullopt;
      } else if (binding.types[variable] != scalar) {
        if (loose && site.model.options.allow_invalid_type_combinations) {
          binding.has_mismatch = true;
        } else if (site.fail(kSameElement, "{} must have the same element type as {}", argument,
                             site.argument(binders[variable]))
                       .is_error()) {
          return std::nullopt;
        }
      }
    }
  }
  if (has_accumulator(site))
    binding.bind(binding.count, "acc_type", site.op.attribute(Key::AccType)->type->element().scalar);
  if (site.op.code() == OpCode::Variable)
    binding.bind(0, "type", signless(site.op.attribute(Key::Type)->type->element().scalar));
  return binding;
}

// An equal type scores highest, especially for the first variables; then the same kind; then a similar width.
int similarity(std::size_t variable, Scalar found, Scalar legal) {
  if (found == Scalar::Other) return 0;
  if (found == legal) return 10000 - static_cast<int>(variable) * 1000;
  const Element& a = element_of(found);
  const Element& b = element_of(legal);
  return (a.family == b.family) * 200 - static_cast<int>(a.bits > b.bits ? 2 * (a.bits - b.bits) : b.bits - a.bits);
}

TypeCombination closest_supported(const Site& site, const TypeCombination& found) {
  const Edition edition = site.model.needs ? site.model.newest : std::max(site.model.edition(), site.spec.since);
  std::pair<int, TypeCombination> best{INT_MIN, {}};
  for (const Support& row : site.spec.supported) {
    if (row.editions.first > edition) continue;
    std::pair<int, TypeCombination> candidate{0, {}};
    for (std::size_t i = 0; i < kVariables; ++i) {
      std::pair<int, Scalar> column{INT_MIN, Scalar::None};
      for (const Element& legal : kElements) {
        const int score = similarity(i, found[i], legal.scalar);
        if (row.types[i].has(legal.scalar) && score > column.first) column = {score, legal.scalar};
      }
      candidate.first += column.first;
      candidate.second[i] = column.second;
    }
    if (candidate.first > best.first) best = candidate;
  }
  return best.second;
}

bool report_combination(const Site& site, const Binding& binding) {
  const Finding finding = site.fail(kCombination, "no profile or extension supports {}", binding);
  if (finding.is_kept()) {
    Binding closest = binding;
    closest.types = closest_supported(site, binding.types);
    finding.help("the closest supported combination is {}", closest);
  }
  return finding.is_error();
}

/// The row for `types` in `edition`; failing that, in a later edition; failing that, null.
const Support* find_support(const Site& site, const TypeCombination& types, Edition edition) {
  const Support* later = nullptr;
  for (const Support& row : site.spec.supported) {
    if (!row.matches(types) || row.editions.last < edition || row.editions.first > site.model.newest) continue;
    if (row.editions.first <= edition) return &row;
    if (!later) later = &row;
  }
  return later;
}

Features need_of(const Site& site, const Support& row, const TypeCombination& types) {
  Features need = row.need & ~kDeduced;
  if (row.need & kDeduced)
    for (const Scalar scalar : types) need |= extensions_of(scalar);
  if (std::max(row.editions.first, site.spec.since) > Edition::V1_0) need |= kVersion1_1;
  if ((need & kMxfpParts) && site.model.newest == Edition::Mlir22Draft) need = (need & ~kMxfpParts) | kMxfp;
  return need;
}

bool accumulates(const Site& site, Scalar input, Scalar accumulator) {
  using enum Scalar;
  const bool is_pool = site.spec.topic == Topic::Pool;
  if (is_pool && kIntegerScalars.has(input)) return accumulator == I32;
  switch (input) {
    case I8: return accumulator == I32;
    case I16: return accumulator == I48;
    case Fp8E4M3:
    case Fp8E5M2: return is_pool || accumulator == F16;
    case F16: return accumulator == F16 || accumulator == F32;
    case Bf16:
    case F32: return accumulator == F32;
    default: return true;
  }
}

bool require_related(const Site& site, bool condition, const Argument& a, const Argument& b) {
  return site.require(condition, kRelation, "{} is not compatible with {}", a, b);
}

// Relations that all supported combinations satisfy, and that unlisted ones must satisfy too.
bool check_relations(const Site& site) {
  if (site.op.code() == OpCode::Mul) {
    const Element& input = site.input().type.element();
    const Element& output = site.output().type.element();
    return require_related(
        site, output.is_integer() ? input.is_integer() && input.bits <= output.bits : input.scalar == output.scalar,
        site.output(), site.input());
  }
  if (!has_accumulator(site)) return true;
  const Argument input = site.input();
  const Argument output = site.output();
  const Scalar accumulator = site.op.attribute(Key::AccType)->type->element().scalar;
  if (!site.require(accumulates(site, input.scalar(), accumulator), kRelation, "{} cannot be accumulated in {}", input,
                    accumulator))
    return false;
  const Argument third = site.input(2);
  if (site.spec.topic == Topic::Pool) return require_related(site, third.scalar() == output.scalar(), third, output);
  using support::kFp8;
  const Argument weight = site.input(1);
  const auto is_float = [](const Argument& argument) { return argument.type.element().is_float(); };
  const bool has_fp8 = kFp8.has(input.scalar()) || kFp8.has(weight.scalar());
  return require_related(site, has_fp8 ? input.scalar() == weight.scalar() : is_float(input) == is_float(weight),
                         weight, input) &&
         require_related(site, !is_float(third) || !is_float(output) || third.scalar() == output.scalar(), third,
                         output);
}

}  // namespace

extern constexpr RuleList kTypeRules{&kElement, &kSameElement, &kArgument, &kCombination, &kRelation};

bool check_element_types(const Site& site) {
  const bool takes_unsigned = site.op.code() == OpCode::Rescale && !site.is_strict();
  constexpr ScalarSet kPlain = ScalarSet::range(Scalar::Bool, Scalar::MxInt8);
  const ScalarSet legal = takes_unsigned ? kPlain | kUnsignedScalars : kPlain;
  bool is_valid = true;
  bool has_blocks = false;
  bool has_reported = false;
  for (std::size_t i = 0; i < site.argument_count(); ++i) {
    const Argument argument = site.argument(i);
    if (legal.has(argument.scalar()) || argument.type.kind == Type::Kind::Shape) continue;
    if (kBlockScaledScalars.has(argument.scalar())) {
      has_blocks = true;
      continue;
    }
    is_valid = false;
    if (!site.model.is_first_report(argument.value, Once::Element) || has_reported) continue;
    has_reported = true;
    advise_on(site.fail(kElement, "{} has an element type that TOSA does not support", argument),
              argument.type.element());
  }
  if (has_blocks) check_block_scaled_types(site);
  return is_valid || !site.model.sink.wants(kElement);
}

bool check_type_combination(const Site& site) {
  const std::optional<Binding> binding = bind_variables(site);
  if (!binding) return false;
  const Edition edition = std::max(site.model.edition(), site.spec.since);
  const Support* const row = find_support(site, binding->types, edition);
  // A combination that only the current draft added is unlisted for an older target.
  const bool is_too_new = row && row->editions.first > std::max(edition, Edition::Mlir22Draft);
  const bool is_listed =
      row && !binding->has_mismatch && !(is_too_new && site.model.options.allow_invalid_type_combinations);
  const bool may_be_unlisted = site.model.options.allow_invalid_type_combinations || site.spec.supported.empty() ||
                               (site.op.code() == OpCode::Concat && site.operands.empty());
  if (!is_listed && !may_be_unlisted && report_combination(site, *binding)) return false;
  for (std::size_t i = 0; i < site.argument_count(); ++i) {
    const Argument argument = site.argument(i);
    const ScalarSet scalars = argument.parameter.scalars;
    if (!scalars.has(argument.scalar()) &&
        site.fail(kArgument, "{} must have {} elements", argument, listed(scalars)).is_error())
      return false;
  }
  if (!is_listed) {
    if (site.spec.since != Edition::V1_0) {
      check_draft_support(site, "the operator");
    } else if (site.spec.topic == Topic::BlockScaled) {
      check_type_support(site, kProFp, {});
    }
    return check_relations(site);
  }
  const Features need = need_of(site, *row, binding->types);
  const std::span<const Scalar> types = std::span(binding->types).first(binding->count);
  if (site.model.needs) {
    const Support& newest = *find_support(site, binding->types, site.model.newest);
    collect_type_support(site, need, need_of(site, newest, binding->types), types);
  } else {
    check_type_support(site, need, types);
  }
  return true;
}

}  // namespace irvet::tosa
