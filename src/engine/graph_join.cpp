#if defined(IRVET_WITH_SPIRV) && defined(IRVET_WITH_TOSA)

#include "engine/graph_join.h"

#include <algorithm>
#include <map>

#include "spirv/rules/ml/tensor.h"
#include "tosa/read/reading.h"
#include "tosa/rules/check.h"
#include "tosa/rules/needs.h"

namespace irvet::engine {
namespace {

using spirv::Inst;
using spirv::Op;
using spirv::Operand;
using spirv::TypeKind;
using tosa::Attribute;
using tosa::AttributeForm;
using tosa::Key;
using tosa::OpCode;
using tosa::Scalar;

constexpr Rule kConstantAttribute{"tosa.spirv.constant-attribute",
                                  "An operand that represents an attribute of a TOSA operator must be a constant",
                                  "TOSA.001000.1, Argument mapping", RuleTier::SpecOnly};
// Khronos's samples and Arm's emulation layer break this.
constexpr Rule kOperandForm{
    "tosa.spirv.operand-form",
    "Modes must be numbered from 1, a shape must be a tensor, and a zero point must have its tensor's element type",
    "TOSA.001000.1, Type mapping and Enumerated types", RuleTier::Tolerated};

// A module names no target, so the default is everything that the instruction set supports.
constexpr tosa::Features kDefaultTarget = tosa::kProfiles | tosa::kInt16 | tosa::kBf16 | tosa::kFp8E4M3 |
                                          tosa::kFp8E5M2 | tosa::kFft | tosa::kDoubleRound | tosa::kInexactRound |
                                          tosa::kLevelNone;

// The values of acc_type_t, from 1.
constexpr Scalar kAccumulators[] = {Scalar::I32, Scalar::F16, Scalar::F32, Scalar::I48};

tosa::Element element_of(const spirv::Type& type, tosa::Graph& graph) {
  const auto is = [&](spirv::FPEncoding encoding) {
    return type.declaration()[1].exists() && type.declaration()[1].as<spirv::FPEncoding>() == encoding;
  };
  const bool is_ieee = !type.declaration()[1].exists();
  const std::pair<bool, Scalar> scalars[] = {
      {type.is(TypeKind::Bool), Scalar::Bool},
      {type.is_int(8), Scalar::I8},
      {type.is_int(16), Scalar::I16},
      {type.is_int(32), Scalar::I32},
      {type.is_int(64), Scalar::I48},
      {type.is_float(32) && is_ieee, Scalar::F32},
      {type.is_float(16) && is_ieee, Scalar::F16},
      {type.is_float(16) && is(spirv::FPEncoding::BFloat16KHR), Scalar::Bf16},
      {type.is_float(8) && is(spirv::FPEncoding::Float8E4M3EXT), Scalar::Fp8E4M3},
      {type.is_float(8) && is(spirv::FPEncoding::Float8E5M2EXT), Scalar::Fp8E5M2},
  };
  for (const auto& [matches, scalar] : scalars)
    if (matches) return tosa::element_of(scalar);
  return {graph.keep_text(describe(type))};
}

bool is_constant(Operand operand) { return operand.is_constant() || operand.op() == Op::GraphConstantARM; }

class GraphReader final : public tosa::Origin {
 public:
  GraphReader(const spirv::Module& module, Locator& locator, Sink& sink)
      : locator_(locator), sink_(sink), values_left_(65536 + 4 * module.words.size()) {
    for (const Inst first : module.graphs) {
      for (Inst inst = first.next(); inst && inst.op() != Op::GraphEndARM && inst.op() != Op::GraphARM;
           inst = inst.next())
        if (inst.ext_set() == spirv::ExtSet::Tosa && !inst.is_faulty()) read_operator(inst);
    }
    unchecked_.report(sink, "operators whose attributes or shapes are not known yet are not checked");
  }

  const tosa::Graph& graph() const { return graph_; }
  Location locate(Place place) override { return locator_.locate(place); }
  std::string context(tosa::Op /*op*/) override { return {}; }  // the instruction is context enough

 private:
  void read_operator(Inst inst) {
    const auto number = inst.ext_op<spirv::Word>();
    if (number > static_cast<spirv::Word>(OpCode::Rescale)) return;
    const auto code = static_cast<OpCode>(number);
    const tosa::Operator& spec = tosa::operator_of(code);
    const Inst arguments = inst.ext_operands();

    std::vector<Attribute> attributes;
    for (const tosa::AttributeParameter& parameter : spec.attributes) {
      if (parameter.since != tosa::Edition::V1_0) continue;  // the instruction set is that of TOSA 1.0
      const Operand operand = arguments[attributes.size()];
      if (!is_constant(operand)) {
        sink_.report(kConstantAttribute, operand, "{}: '{}' must be a constant, but is {}", spec.name, parameter.key,
                     operand);
        return;
      }
      const std::optional<Attribute> attribute = attribute_of(operand, parameter.key);
      if (!attribute) return unchecked_.note(spec.name, inst);
      attributes.push_back(attribute->named(parameter.key));
    }
    std::vector<tosa::Id> operands;
    for (const Operand operand : arguments.operands(attributes.size())) {
      const bool is_shape =
          operands.size() < spec.operands.size() && spec.operands[operands.size()].form == tosa::Parameter::Form::Shape;
      operands.push_back(value_of(operand, is_shape));
      if (!type_of_value(operands.back())) return unchecked_.note(spec.name, inst);
    }
    std::vector<const tosa::Type*> results;
    const spirv::Type& result = inst.type();
    const bool is_list = result.is(TypeKind::Struct);
    for (std::size_t i = 0; i < (is_list ? std::min<std::uint64_t>(result.count, 3) : 1); ++i)
      results.push_back(type_of(is_list ? result.member(i) : result));

    if (results.size() == 1 && results[0]) tolerate_zero_point_types(inst, spec, operands, *results[0]);

    // SPIR-V has no tensor of rank 0, so it gives the argmax of a vector the shape [1].
    const bool is_rank_0 = code == OpCode::ArgMax && !is_list && results[0] && results[0]->rank() == 1 &&
                           results[0]->count() == 1 && operands.size() == 1 && type_of_value(operands[0])->rank() == 1;
    if (is_rank_0) results[0] = graph_.tensor_type(results[0]->element(), {});
    const tosa::Op op = graph_.begin_op(graph_.root(), inst);
    graph_.finish(op, code, operands, attributes, results);
    if (!is_list && !is_rank_0) values_[{inst.id(), false}] = op.results()[0].id();
  }

  void tolerate_zero_point_types(Inst inst, const tosa::Operator& spec, std::span<tosa::Id> operands,
                                 const tosa::Type& result) {
    for (std::size_t i = 0; i < std::min(operands.size(), spec.operands.size()); ++i) {
      const tosa::Parameter& parameter = spec.operands[i];
      if (!parameter.is_zero_point) continue;
      const std::size_t owner = spec.operands[0].variable == parameter.variable ? 0 : 1;
      const tosa::Type& tensor = parameter.name == "output_zp" ? result : *type_of_value(operands[owner]);
      const tosa::Type& own = *type_of_value(operands[i]);
      const tosa::Constant* const constant = tosa::constant_of(graph_.value(operands[i]));
      if (!constant || !constant->is_readable() || own.count() != 1 || tosa::same_element(own, tensor) ||
          !tosa::Numbers(*constant).next().is_zero())
        continue;
      sink_.report(kOperandForm, inst, "{}: {} is a zero of type {}, but its tensor has element type {}", spec.name,
                   parameter.name, own.element().name, tensor.element().name);
      operands[i] = graph_.add_constant(graph_.root(), inst, {graph_.tensor_type(tensor.element(), own.dims())}).id();
    }
  }

  /// Null if the rank is above irvet's limit, or is not a plain constant.
  const tosa::Type* type_of(const spirv::Type& type) {
    const auto [known, is_new] = types_.try_emplace(type.id());
    if (!is_new || !type) return known->second;
    if (!type.is(TypeKind::Tensor))
      return known->second = graph_.intern({.kind = tosa::Type::Kind::Scalar, .element = element_of(type, graph_)});
    const tosa::Element element = element_of(type.declaration()[0].as_type(), graph_);
    if (!spirv::rank_of(type).exists()) return known->second = graph_.unranked_type(element);
    const std::uint64_t rank = spirv::rank_of(type).constant().value_or(UINT64_MAX);
    if (rank > tosa::kMaxRank) return nullptr;
    std::vector<std::int64_t> dims(rank, tosa::kUnknownSize);
    for (std::size_t axis = 0; axis < rank; ++axis) {
      if (const std::uint64_t size = spirv::extent_of(type, axis))
        dims[axis] = static_cast<std::int64_t>(std::min<std::uint64_t>(size, tosa::kInt64Max));
    }
    return known->second = graph_.tensor_type(element, dims);
  }

  static bool is_integer_list(const tosa::Type* type) {
    return type && type->is_tensor() && type->rank() == 1 && type->element().scalar == Scalar::I32;
  }

  const tosa::Type* type_of_value(tosa::Id value) const { return graph_.value(value).type(); }

  tosa::Id value_of(Operand operand, bool is_shape) {
    tosa::Id& value = values_[{operand.id(), is_shape}];
    if (value != tosa::kPoison) return value;
    const tosa::Type* type = type_of(operand.type());
    if (const spirv::Type& array = operand.type();
        is_shape && array.is(TypeKind::Array) && array.element().is_int(32) && array.count != 0) {
      sink_.report(kOperandForm, operand, "the shape {} is an array, but must be a tensor of rank 1", operand);
      const auto length = static_cast<std::int64_t>(std::min<std::uint64_t>(array.count, tosa::kInt32Max));
      type = graph_.tensor_type(tosa::element_of(Scalar::I32), {&length, 1});
    }
    is_shape &= is_integer_list(type);
    const tosa::Type* const seen_as = !is_shape           ? type
                                      : type->is_static() ? graph_.shape_type(static_cast<std::uint32_t>(type->count()))
                                                          : nullptr;
    if (!seen_as || !is_constant(operand)) return value = graph_.add_value(seen_as);
    tosa::Constant constant = constant_of(operand, *type, is_shape);
    constant.type = seen_as;
    return value = graph_.add_constant(graph_.root(), operand.def(), constant).id();
  }

  /// With `as_sizes`, each value is widened to 64 bits.
  tosa::Constant constant_of(Operand operand, const tosa::Type& type, bool as_sizes) {
    tosa::Constant constant{&type};
    constant.is_splat = operand.op() == Op::ConstantNull;
    if (!type.is_static() || type.element().bits == 0 || std::cmp_greater(type.rank(), tosa::kLevelNoneBounds.rank) ||
        (!constant.is_splat && type.count() > values_left_))
      return constant;
    const std::uint64_t count = constant.stored_count();
    values_left_ -= constant.is_splat ? 0 : count;
    constant.stored_bits = static_cast<std::uint8_t>(as_sizes ? 64 : (type.element().bits + 7) / 8 * 8);
    std::string data;
    const bool is_whole = for_each_scalar(operand, count, type.rank(), [&](std::uint64_t bits) {
      const auto value = as_sizes ? static_cast<std::uint64_t>(static_cast<std::int32_t>(bits)) : bits;
      for (int shift = 0; shift < constant.stored_bits; shift += 8) data += static_cast<char>(value >> shift);
    });
    if (is_whole) constant.encoding = tosa::Constant::Encoding::Bytes;
    constant.data = graph_.keep_text(data);
    return constant;
  }

  /// Visits exactly `count` scalars of a composite with `rank` levels, or returns false.
  template <typename Visit>
  static bool for_each_scalar(Operand operand, std::uint64_t count, std::size_t rank, const Visit& visit) {
    const Inst constant = operand.def();
    if (rank == 0 || constant.op() == Op::ConstantNull) {
      const std::optional<std::uint64_t> bits = operand.default_bits();
      for (; bits && count > 0; --count) visit(*bits);
      return bits.has_value();
    }
    const Op op = constant.op();
    const bool is_replicated = op == Op::ConstantCompositeReplicateEXT || op == Op::SpecConstantCompositeReplicateEXT;
    if (!is_replicated && op != Op::ConstantComposite && op != Op::SpecConstantComposite) return false;
    const std::uint64_t parts = is_replicated ? spirv::extent_of(constant.type(), 0) : constant.size();
    if (parts == 0 || count % parts != 0) return false;
    for (std::uint64_t i = 0; i < parts; ++i)
      if (!for_each_scalar(constant[is_replicated ? 0 : i], count / parts, rank - 1, visit)) return false;
    return true;
  }

  /// Nothing if its value is not known; an attribute of no kind if its type is wrong.
  std::optional<Attribute> attribute_of(Operand operand, Key key) {
    const tosa::Type* const type = type_of(operand.type());
    const AttributeForm form = tosa::form_of(key);
    if (form == AttributeForm::Int32Array || form == AttributeForm::Int64Array) {
      if (!is_integer_list(type) || type->count() > tosa::kMaxRank) return Attribute{};
      std::vector<std::int64_t> integers;
      const auto append = [&](std::uint64_t bits) { integers.push_back(static_cast<std::int32_t>(bits)); };
      if (!type->is_static() || !for_each_scalar(operand, static_cast<std::uint64_t>(type->count()), 1, append))
        return std::nullopt;
      return Attribute::of_integers(graph_.scalar_type(form == AttributeForm::Int32Array ? Scalar::I32 : Scalar::I64),
                                    graph_.keep<std::int64_t>(integers));
    }
    if (!type || type->is_tensor() || type->element().scalar == Scalar::Other) return Attribute{};
    const std::optional<std::uint64_t> bits = operand.default_bits();
    if (!bits) return std::nullopt;
    if (form != AttributeForm::Keyword && form != AttributeForm::Accumulator)
      return Attribute::of_number(type, tosa::number_from_bits(type->element(), *bits));
    if (type->element().scalar != Scalar::I32) return Attribute{};
    if (form == AttributeForm::Keyword) {
      if (*bits == 0)
        sink_.report(kOperandForm, operand, "'{}' is 0, but modes are numbered from 1 ({})", key,
                     tosa::keywords_of(key)[0]);
      return Attribute::of_enumerant(key, std::max<std::uint64_t>(*bits, 1));
    }
    return Attribute::of_type(
        graph_.scalar_type(*bits - 1 < std::size(kAccumulators) ? kAccumulators[*bits - 1] : Scalar::None));
  }

  Locator& locator_;
  Sink& sink_;
  tosa::Graph graph_;
  std::map<spirv::Id, const tosa::Type*> types_;
  std::map<std::pair<spirv::Id, bool>, tosa::Id> values_;  // the flag: seen as a shape
  std::size_t values_left_;  // to decode: composites may share their parts, and so be exponentially large
  tosa::Unchecked unchecked_;
};

// spirv-val does not check TOSA rules.
bool has_tosa_graphs(const spirv::Module& module, const Sink& sink) {
  return !module.graphs.empty() && module.imports(spirv::ExtSet::Tosa) &&
         sink.options().strictness != Strictness::Compat;
}

void check(const spirv::Module& module, Locator& locator, Sink& sink) {
  if (!has_tosa_graphs(module, sink)) return;
  GraphReader reader(module, locator, sink);
  tosa::check_graph(reader.graph(), reader, {kDefaultTarget}, sink);
}

void add_requirements(const spirv::Module& module, Locator& locator, Sink& sink, Requirements& found) {
  if (!has_tosa_graphs(module, sink) || sink.error_count() != 0) return;
  GraphReader reader(module, locator, sink);
  tosa::Needs needs;
  tosa::collect_needs(reader.graph(), reader, {}, sink, needs);
  Requirements more = needs.minimum_target();
  for (Requirement& need : more.needs) {
    need.kind.insert(0, "tosa-");
    found.needs.push_back(std::move(need));
  }
  found.flags.insert(found.flags.end(), more.flags.begin(), more.flags.end());
}

}  // namespace

constexpr spirv::GraphRules kTosaGraphRules{check, add_requirements};
extern constexpr RuleList kGraphJoinRules{&kConstantAttribute, &kOperandForm};

}  // namespace irvet::engine

#endif
