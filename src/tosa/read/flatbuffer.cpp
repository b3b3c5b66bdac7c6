// The reader of TOSA flatbuffers. Operators refer to their tensors by name, and may appear in any order.
#include <algorithm>
#include <deque>
#include <set>
#include <tuple>

#include "tosa/read/flatbuffer_schema.h"

namespace irvet::tosa {
namespace {

using namespace flat;

constexpr std::string_view kSpec = "TOSA serialization schema";

constexpr Rule kUnknownName{"tosa.flatbuffer.unknown-name",
                            "Each tensor, shape and graph that is referenced must be declared", kSpec,
                            RuleTier::Essential};
constexpr Rule kRepeatedName{"tosa.flatbuffer.repeated-name",
                             "Regions, and the tensors of a block, must have unique names", kSpec, RuleTier::Essential};
constexpr Rule kWriters{"tosa.flatbuffer.writers",
                        "A tensor that is read must be an input, or be written by exactly one operator",
                        "TOSA 1.0, 1.11.1", RuleTier::Essential};
constexpr Rule kCycle{"tosa.flatbuffer.cycle",
                      "An operator must not depend on itself, and a graph must not contain itself", "TOSA 1.0, 2.2",
                      RuleTier::Essential};
constexpr Rule kAttributeTable{"tosa.flatbuffer.attribute-table", "An operator's attribute table must match its opcode",
                               kSpec, RuleTier::Essential};
constexpr Rule kFlatbufferTensorType{"tosa.flatbuffer.tensor-type",
                                     "A tensor's element type must be one that the schema defines", kSpec,
                                     RuleTier::Essential};

struct Step;

struct Tensor {
  std::string_view name;
  Place place;
  const Type* type = nullptr;  ///< null if the tensor is invalid
  std::string_view data;
  std::string_view variable;      ///< its name as a variable, if it is one
  std::uint64_t scale_bytes = 0;  ///< of block-scaled data
  Id value = kNoId;
  Id block = kNoId;
  Step* writer = nullptr;
  bool is_input = false;
};

struct Step {
  enum class State : std::uint8_t { Waiting, Open, Done };

  Table table;
  std::string_view block_name;
  std::string_view layer = {};
  std::span<Tensor*> inputs = {};
  std::span<Tensor*> outputs = {};
  std::uint32_t position = 0;  ///< in its block, from 1
  std::uint32_t inputs_ready = 0;
  State state = State::Waiting;
};

struct Subgraph {
  Table block;
  bool was_read = false;
};

/// A region of cond_if or while_loop. They nest too deep for recursion, so each is read after the block that has it.
struct PendingRegion {
  Subgraph* subgraph;
  Op owner;
  std::size_t outer_names = 0;  ///< how many tensors the enclosing blocks have
};

class FlatbufferReader final : public Reader {
 public:
  FlatbufferReader(std::string_view bytes, std::span<const TableSource> sources, Graph& graph, Sink& sink)
      : buffer_(bytes, kDamaged, sink, 0, sources), graph_(graph), sink_(sink) {}

  bool read() override {
    try {
      const Table root = graph_table(buffer_, sink_);
      root.for_each_table(GraphField::Regions, [&](const Table& region) { declare_region(region); });
      if (subgraphs_.empty()) sink_.report(kUnknownName, root.place(), "the model has no block of operators");
      // Graphs that the main graph refers to become its regions; any others become separate functions.
      if (Subgraph* const* const main = subgraph_names_.find("main")) read_function(**main);
      for (Subgraph& subgraph : subgraphs_)
        if (!subgraph.was_read) read_function(subgraph);
      return true;
    } catch (const BadInput&) {
      return false;
    }
  }

  Location locate(Place place) override {
    Location location{.offset = place.offset};
    const Step* const step = origin_of(finder_.find(graph_, place));
    if (step && !step->layer.empty()) location.source = SourcePlace{std::string(step->layer)};
    return location;
  }

  std::string context(Op op) override { return origin_of(op) ? context_of(*origin_of(op)) : ""; }

 private:
  const Step* origin_of(Op op) const { return op.id() < origins_.size() ? origins_[op.id()] : nullptr; }

  static std::string context_of(const Step& step) {
    const auto names = [](std::span<Tensor* const> tensors) {
      constexpr std::size_t kMaxShown = 8;
      std::vector<std::string> quoted;
      for (const Tensor* tensor : tensors.first(std::min(tensors.size(), kMaxShown)))
        quoted.push_back(formatv("'{}'", shortened(tensor->name)));
      if (tensors.size() > kMaxShown) quoted.emplace_back("more");
      return quoted.empty() ? "nothing" : join_list(quoted, "and");
    };
    return formatv("operator {} of block '{}' reads {}, and writes {}", step.position, shortened(step.block_name),
                   names(step.inputs), names(step.outputs));
  }

  template <typename... Args>
  void fail(const Rule& rule, const Step& step, FormatString<Args...> format, const Args&... args) {
    const std::string_view name = operator_of(op_of(step.table.scalar<std::uint32_t>(OperatorField::Code))).name;
    const Finding finding = sink_.report(rule, step.table.place(), "{}: {}", name, formatv(format, args...));
    if (finding.is_kept()) finding.note({}, "{}", context_of(step));
  }

  // An operator names a graph by its region or by its block.
  void declare_region(const Table& region) {
    const std::string_view name = region.string(RegionField::Name);
    if (region_names_.find(name))
      sink_.report(kRepeatedName, region.place(), "two regions are named '{}'", shortened(name));
    region_names_.add(name, true);
    const std::size_t first = subgraphs_.size();
    region.for_each_table(RegionField::Blocks, [&](const Table& block) {
      Subgraph& subgraph = subgraphs_.emplace_back(Subgraph{block});
      const std::string_view block_name = block.string(BlockField::Name);
      if (!subgraph_names_.find(block_name)) subgraph_names_.add(block_name, &subgraph);
    });
    if (subgraphs_.size() > first) subgraph_names_.add(name, &subgraphs_[first]);
  }

  void read_function(Subgraph& subgraph) {
    const Op function = graph_.begin_op(graph_.root(), subgraph.block.place());
    graph_.set_region_count(function, 1);
    const Block body = read_block(subgraph, function, OpCode::Func, {});
    std::vector<const Type*> members;
    for (const Value argument : body.arguments()) members.push_back(argument.type());
    for (const Value result : body.last().operands()) members.push_back(result.type());
    std::ranges::replace(members, nullptr, graph_.scalar_type(Scalar::None));
    // It gets a number, as names of blocks need not differ from each other or from those of variables.
    const std::string_view name = graph_.keep_text(formatv("block {}", function.id()));
    const Attribute attributes[] = {
        Attribute::of_text(Attribute::Kind::String, name).named(Key::SymName),
        Attribute::of_type(graph_.function_type(members, body.arguments().size())).named(Key::FunctionType)};
    graph_.finish(function, OpCode::Func, {}, attributes, {});
    while (!pending_regions_.empty()) {
      const PendingRegion region = pending_regions_.back();
      pending_regions_.pop_back();
      tensor_names_.truncate(region.outer_names);
      read_block(*region.subgraph, region.owner, region.owner.code(), region.owner.first_block());
    }
    tensor_names_.truncate(0);
  }

  Block read_block(Subgraph& subgraph, Op owner, OpCode code, Block previous) {
    const Table& table = subgraph.block;
    check_region_depth(owner.block().depth(), sink_, table.place());
    subgraph.was_read = true;
    const std::size_t first_region = pending_regions_.size();
    const std::size_t outer_names = tensor_names_.size();
    const std::size_t first_tensor = tensors_.size();
    table.for_each_table(BlockField::Tensors, [&](const Table& tensor) { declare(read_tensor(tensor), outer_names); });
    table.for_each_table(BlockField::Shapes, [&](const Table& shape) { declare(read_shape(shape), outer_names); });

    const std::span<Tensor*> inputs = named_tensors(table, BlockField::Inputs, outer_names);
    const Block block = graph_.add_block(owner, code, previous, previous ? 1 : 0, types_of(inputs));
    subgraph_of_block_.resize(block.id() + 1, &subgraph);
    for (std::size_t i = first_tensor; i < tensors_.size(); ++i) tensors_[i].block = block.id();
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (std::exchange(inputs[i]->is_input, true))
        sink_.report(kRepeatedName, table.place(), "'{}' is an input of its block twice", shortened(inputs[i]->name));
      inputs[i]->value = block.arguments()[i].id();
    }

    const std::size_t first_step = steps_.size();
    const std::string_view name = table.string(BlockField::Name);
    table.for_each_table(BlockField::Operators, [&](const Table& step) {
      const auto position = static_cast<std::uint32_t>(steps_.size() - first_step + 1);
      declare_step(steps_.emplace_back(Step{.table = step, .block_name = name, .position = position}), outer_names);
    });
    for (std::size_t i = first_step, end = steps_.size(); i < end; ++i) build_after_its_inputs(i, block);

    const std::vector<Id> results = values_of(named_tensors(table, BlockField::Outputs, 0), block);
    const OpCode terminator = code == OpCode::Func ? OpCode::Return : OpCode::Yield;
    graph_.finish(graph_.begin_op(block, table.place()), terminator, results, {}, {});
    const std::span<PendingRegion> regions = std::span(pending_regions_).subspan(first_region);
    for (PendingRegion& region : regions) region.outer_names = tensor_names_.size();
    std::ranges::reverse(regions);
    return block;
  }

  /// Data is either in the table or after the flatbuffer.
  std::string_view data_at(const Table& table, TensorField inside, TensorField offset_field,
                           TensorField size_field) const {
    const auto offset = table.scalar<std::uint64_t>(offset_field);
    if (offset <= 1) return table.bytes(inside);
    const auto size = table.scalar<std::uint64_t>(size_field);
    const std::string_view file = buffer_.bytes();
    if (offset > file.size() || size > file.size() - offset) buffer_.fail(table.place(), "the data of a tensor");
    return file.substr(offset, size);
  }

  /// None if the schema or TOSA has no such type.
  static Scalar scalar_of(const Table& tensor) {
    const auto named = [&](TensorField field) {
      const auto code = tensor.scalar<std::uint32_t>(field);
      return code < std::size(kScalars) ? kScalars[code] : Scalar::None;
    };
    const auto block_shape = tensor.scalar<std::uint32_t>(TensorField::BlockShape);
    if (block_shape == 0) return named(TensorField::Type);
    const bool is_known = block_shape == kBlockSize && named(TensorField::ScaleType) == Scalar::Fp8E8M0;
    return is_known ? block_scaled(named(TensorField::Type)) : Scalar::None;
  }

  Tensor read_tensor(const Table& table) {
    Tensor tensor{table.string(TensorField::Name), table.place(), nullptr,
                  data_at(table, TensorField::Data, TensorField::Offset, TensorField::Size)};
    if (table.flag(TensorField::IsVariable)) {
      tensor.variable = table.string(TensorField::VariableName);
      if (tensor.variable.empty()) tensor.variable = tensor.name;
    }
    const Scalar scalar = scalar_of(table);
    if (scalar == Scalar::None) {
      sink_.report(kFlatbufferTensorType, tensor.place, "tensor '{}' has an unknown type, scale type or block shape",
                   shortened(tensor.name));
      return tensor;
    }
    if (kBlockScaledScalars.has(scalar))
      tensor.scale_bytes =
          data_at(table, TensorField::ScaleData, TensorField::ScaleOffset, TensorField::ScaleSize).size();
    std::vector<std::int64_t> dims = table.integers(TensorField::Shape);
    if (dims.size() > kMaxRank) reject_over_limit(sink_, tensor.place, "dimensions", kMaxRank);
    if (scalar == Scalar::Index) {
      tensor.type = graph_.shape_type(dims.empty() ? 0 : static_cast<std::uint32_t>(dims[0]));
    } else if (table.flag(TensorField::IsUnranked)) {
      tensor.type = graph_.unranked_type(element_of(scalar));
    } else {
      std::ranges::replace(dims, -1, kUnknownSize);
      tensor.type = graph_.tensor_type(element_of(scalar), dims);
    }
    return tensor;
  }

  Tensor read_shape(const Table& table) {
    return {table.string(ShapeField::Name), table.place(),
            graph_.shape_type(table.scalar<std::uint32_t>(ShapeField::Length)), table.bytes(ShapeField::Data)};
  }

  void declare(const Tensor& tensor, std::size_t outer_names) {
    if (Tensor* const* const earlier = tensor_names_.find(tensor.name, outer_names)) {
      sink_.report(kRepeatedName, tensor.place, "two tensors of a block are named '{}'", shortened(tensor.name));
      (*earlier)->type = nullptr;
      return;
    }
    tensor_names_.add(tensor.name, &tensors_.emplace_back(tensor));
    // Each block that uses a variable declares it again.
    if (tensor.variable.empty() || !tensor.type || variable_names_.find(tensor.variable)) return;
    variable_names_.add(tensor.variable, true);
    const auto [shape, element] = graph_.variable_attributes(*tensor.type);
    std::vector attributes{Attribute::of_text(Attribute::Kind::String, tensor.variable).named(Key::SymName), shape,
                           element};
    if (!tensor.data.empty()) attributes.push_back(data_of(tensor).named(Key::InitialValue));
    graph_.finish(graph_.begin_op(graph_.root(), tensor.place), OpCode::Variable, {}, attributes, {});
  }

  Attribute data_of(const Tensor& tensor) {
    const std::int64_t length = tensor.type->length();
    const bool is_shape = tensor.type->kind == Type::Kind::Shape;
    Constant& constant =
        graph_.keep_one(Constant{is_shape ? graph_.tensor_type(tensor.type->element(), {&length, 1}) : tensor.type});
    if (const std::optional<Wide> size = adopt_data(constant, tensor.data)) {
      sink_.report(kDataLength, tensor.place, "'{}' has {} of data, but {} requires {}", shortened(tensor.name),
                   Counted{tensor.data.size(), "byte"}, *tensor.type, *size);
    }
    const Wide scales = kBlockScaledScalars.has(tensor.type->element().scalar) ? tensor.type->count() / kBlockSize : 0;
    if (tensor.scale_bytes < scales) {
      sink_.report(kDataLength, tensor.place, "'{}' has {} of scales, but {} requires {}", shortened(tensor.name),
                   Counted{tensor.scale_bytes, "byte"}, *tensor.type, scales);
    }
    // Rules may read data once for each way that it is typed, and the data of tensors can overlap.
    constexpr std::size_t kMaxFreeBytes = 256;
    if (tensor.data.size() > kMaxFreeBytes &&
        long_data_.emplace(tensor.data.data(), tensor.data.size(), tensor.type->element().scalar).second)
      buffer_.spend(tensor.data.size() / 2);
    return Attribute::of_elements(&constant);
  }

  /// Tensors of enclosing blocks are found too, unless they are `hidden`.
  std::span<Tensor*> named_tensors(const Table& table, auto field, std::size_t hidden, const Step* step = nullptr) {
    scratch_.clear();
    table.for_each_string(field, [&](std::string_view name) {
      Tensor* const* const tensor = tensor_names_.find(name, hidden);
      scratch_.push_back(tensor ? *tensor : &tensors_.emplace_back(Tensor{name, table.place()}));
      if (tensor) return;
      tensor_names_.add(name, scratch_.back());
      unknown_names_.push_back(name);
    });
    if (!step) report_unknown_names(table, nullptr);
    return graph_.keep<Tensor*>(scratch_);
  }

  void report_unknown_names(const Table& table, const Step* step) {
    for (const std::string_view name : std::exchange(unknown_names_, {})) {
      if (step) {
        fail(kUnknownName, *step, "tensor '{}' is not declared in this block", shortened(name));
      } else {
        sink_.report(kUnknownName, table.place(), "block '{}' lists undeclared tensor '{}' as an input or output",
                     shortened(table.string(BlockField::Name)), shortened(name));
      }
    }
  }

  void declare_step(Step& step, std::size_t outer_names) {
    step.inputs = named_tensors(step.table, OperatorField::Inputs, 0, &step);
    step.outputs = named_tensors(step.table, OperatorField::Outputs, outer_names, &step);
    report_unknown_names(step.table, &step);
    step.layer = layer_name(step.table);
    for (Tensor* output : step.outputs) {
      if (!output->variable.empty()) continue;
      if (output->writer || output->is_input) {
        fail(kWriters, step, "output '{}' {}", shortened(output->name),
             output->is_input ? "is an input of the block" : "is already written by another operator");
      } else {
        output->writer = &step;
      }
    }
  }

  // The first string of an MLIR location; any other text as it is.
  static std::string_view layer_name(const Table& step) {
    const std::optional<Table> location = step.table(OperatorField::Location);
    std::string_view text = location ? location->string(0).substr(0, 4096) : "";
    if (!text.starts_with("loc(")) return text;
    text.remove_prefix(std::min(text.find('"'), text.size() - 1) + 1);
    return text.substr(0, text.find('"'));
  }

  void build_after_its_inputs(std::size_t first, Block block) {
    if (steps_[first].state == Step::State::Done) return;
    for (std::vector<Step*> path{&steps_[first]}; !path.empty();) {
      Step& step = *path.back();
      step.state = Step::State::Open;
      if (step.inputs_ready == step.inputs.size()) {
        build(step, block);
        step.state = Step::State::Done;
        path.pop_back();
        continue;
      }
      Tensor& input = *step.inputs[step.inputs_ready++];
      if (!input.writer || input.block != block.id()) continue;
      if (input.writer->state == Step::State::Waiting) path.push_back(input.writer);
      if (input.writer->state != Step::State::Open || input.value != kNoId) continue;
      fail(kCycle, step, "input '{}' depends on this operator, which forms a cycle", shortened(input.name));
      input.value = kPoison;
    }
  }

  std::vector<const Type*> types_of(std::span<Tensor* const> tensors) {
    std::vector<const Type*> types;
    for (const Tensor* tensor : tensors) types.push_back(tensor->type);
    return types;
  }

  std::vector<Id> values_of(std::span<Tensor* const> tensors, Block block) {
    std::vector<Id> values;
    for (Tensor* tensor : tensors) values.push_back(value_of(*tensor, block));
    return values;
  }

  /// An operator of an enclosing block may have been placed after the one that has `block` as a region.
  static bool is_defined_before(Value value, Block block) {
    const Op producer = value.producer();
    if (!producer || producer.block() == block) return true;
    Op user = block.owner();
    while (user.block().depth() > producer.block().depth()) user = user.parent();
    return producer.id() < user.id();
  }

  Id value_of(Tensor& tensor, Block block) {
    if (!tensor.type) return kPoison;
    if (!tensor.variable.empty()) return graph_.add_value(tensor.type);
    if (tensor.value != kNoId && is_defined_before(graph_.value(tensor.value), block)) return tensor.value;
    if (tensor.block != block.id()) return graph_.add_value(tensor.type, {&graph_, tensor.block});
    if (tensor.data.empty()) {
      sink_.report(kWriters, tensor.place, "'{}' is read, but is not an input, and no operator writes it",
                   shortened(tensor.name));
      return tensor.value = kPoison;
    }
    const Attribute values = data_of(tensor).named(Key::Values);
    const Op constant = graph_.begin_op(block, tensor.place);
    graph_.finish(constant, tensor.type->is_tensor() ? OpCode::Const : OpCode::ConstShape, {}, {&values, 1},
                  {&tensor.type, 1});
    return tensor.value = constant.results()[0].id();
  }

  OpCode identify(const Step& step) {
    const auto number = step.table.scalar<std::uint32_t>(OperatorField::Code);
    const auto kind = step.table.scalar<std::uint8_t>(OperatorField::AttributeKind);
    OpCode code = op_of(number);
    if (code == OpCode::Foreign) {
      fail(kUnknownOperator, step, "neither TOSA 1.0 nor irvet's draft of 1.1 has an operator with code {}", number);
      return code;
    }
    if (kind != 0 && kind != number) {
      const OpCode other = op_of(kind);
      fail(kAttributeTable, step, "the attribute table is that of {}",
           other == OpCode::Foreign ? "another operator" : operator_of(other).name);
      return OpCode::Foreign;
    }
    // Before there were operators for it, an identity read or wrote a variable.
    const auto is_variable = [](std::span<Tensor*> tensors) {
      return tensors.size() == 1 && !tensors[0]->variable.empty();
    };
    if (code == OpCode::Identity && is_variable(step.inputs) != is_variable(step.outputs))
      code = is_variable(step.inputs) ? OpCode::VariableRead : OpCode::VariableWrite;
    if (code == OpCode::Variable) {  // its tensor already declared the variable
      const auto is_plain = [](const Tensor* tensor) { return tensor->variable.empty(); };
      if (variable_names_.size() == 0 || std::ranges::any_of(step.inputs, is_plain) ||
          std::ranges::any_of(step.outputs, is_plain))
        fail(kUnknownName, step, "must declare a variable tensor, and have no other inputs or outputs");
      return OpCode::Foreign;
    }
    if ((code == OpCode::VariableRead && !is_variable(step.inputs)) ||
        (code == OpCode::VariableWrite && !is_variable(step.outputs))) {
      fail(kUnknownName, step, "the {} must be a single variable tensor",
           code == OpCode::VariableRead ? "input" : "output");
      return OpCode::Foreign;
    }
    return code;
  }

  void build(Step& step, Block block) {
    OpCode code = identify(step);
    std::span<Tensor*> inputs = step.inputs;
    std::span<Tensor*> outputs = step.outputs;
    std::vector<Attribute> attributes;
    if (code == OpCode::VariableRead || code == OpCode::VariableWrite) {
      const Tensor& variable = *std::exchange(code == OpCode::VariableRead ? inputs : outputs, {})[0];
      attributes.push_back(Attribute::of_text(Attribute::Kind::String, variable.variable).named(Key::Name));
      if (!variable.type) code = OpCode::Foreign;
    } else if ((code == OpCode::Const || code == OpCode::ConstShape) && !outputs.empty() && outputs[0]->type) {
      attributes.push_back(data_of(*outputs[0]).named(Key::Values));
    }
    const std::vector<Id> operands = values_of(inputs, block);
    const Op op = graph_.begin_op(block, step.table.place());
    origins_.resize(op.id());
    origins_.push_back(&step);
    const bool has_table = code != OpCode::Foreign && step.table.flag(OperatorField::AttributeKind);
    const std::optional<Table> table = has_table ? step.table.table(OperatorField::Attributes) : std::nullopt;
    if (table)
      read_attributes(*table, code, operands.empty() ? nullptr : graph_.value(operands[0]).type(), graph_, attributes);
    if (table && operator_of(code).regions != 0 && !schedule_regions(step, *table, op)) code = OpCode::Foreign;
    graph_.finish(op, code, operands, attributes, types_of(outputs));
    for (std::size_t i = 0; i < outputs.size(); ++i)
      if (outputs[i]->writer == &step && outputs[i]->value == kNoId) outputs[i]->value = op.results()[i].id();
  }

  bool is_inside(Block block, const Subgraph* subgraph) const {
    while (block != graph_.root() && subgraph_of_block_[block.id()] != subgraph) block = block.owner().block();
    return block != graph_.root();
  }

  bool schedule_regions(const Step& step, const Table& attributes, Op op) {
    for (const std::size_t field : {0, 1}) {
      const std::string_view name = attributes.string(field);
      Subgraph* const* const subgraph = subgraph_names_.find(name);
      if (!subgraph || is_inside(op.block(), *subgraph)) {
        fail(subgraph ? kCycle : kUnknownName, step, "the graph '{}' {}", shortened(name),
             subgraph ? "contains this operator, which forms a cycle" : "is not in the file");
        pending_regions_.resize(pending_regions_.size() - field);
        return false;
      }
      pending_regions_.push_back({*subgraph, op});
    }
    graph_.set_region_count(op, 2);
    return true;
  }

  Buffer buffer_;
  Graph& graph_;
  Sink& sink_;
  std::deque<Subgraph> subgraphs_;
  std::deque<Tensor> tensors_;
  std::deque<Step> steps_;
  FlatVector<const Step*> origins_;  // by operation; null for those that no step made
  std::set<std::tuple<const char*, std::size_t, Scalar>> long_data_;
  NameMap<bool> region_names_;
  NameMap<bool> variable_names_;
  NameMap<Subgraph*> subgraph_names_;
  NameMap<Tensor*> tensor_names_;
  std::vector<Tensor*> scratch_;
  std::vector<std::string_view> unknown_names_;
  OpFinder finder_;
  std::vector<PendingRegion> pending_regions_;  // the last is read first
  FlatVector<const Subgraph*> subgraph_of_block_;
};

}  // namespace

extern constexpr RuleList kFlatbufferRules{&kDamaged, &kVersion, &kUnknownName,    &kRepeatedName,
                                           &kWriters, &kCycle,   &kAttributeTable, &kFlatbufferTensorType};

std::unique_ptr<Reader> make_flatbuffer_reader(std::string_view bytes, Graph& graph, Sink& sink) {
  return make_translated_reader(bytes, {}, graph, sink);
}

std::unique_ptr<Reader> flat::make_translated_reader(std::string_view bytes, std::span<const TableSource> sources,
                                                     Graph& graph, Sink& sink) {
  return std::make_unique<FlatbufferReader>(bytes, sources, graph, sink);
}

}  // namespace irvet::tosa
