// The reader of MLIR bytecode: its operations.
#include <algorithm>
#include <map>

#include "tosa/read/bytecode_tables.h"

namespace irvet::tosa {
namespace {

// What an operation has.
enum Part : std::uint8_t {
  kAttributes = 0x01,
  kResults = 0x02,
  kOperands = 0x04,
  kSuccessors = 0x08,
  kRegions = 0x10,
  kUseOrders = 0x20,
  kProperties = 0x40,
};

void skip_numbers(Stream& stream, std::uint64_t count) {
  for (; count > 0; --count) stream.number();
}

void skip_use_orders(Stream& stream, std::size_t values) {
  for (std::size_t left = values > 1 ? stream.count() : 1; left > 0; --left) {
    if (values > 1) stream.number();
    skip_numbers(stream, stream.flagged().value);
  }
}

class BytecodeReader final : public Reader {
 public:
  BytecodeReader(std::string_view bytes, Graph& graph, Sink& sink)
      : graph_(graph), sink_(sink), tables_(bytes, graph, sink), poison_(graph.keep_one(Value{})) {}

  bool read() override {
    try {
      Stream stream = tables_.read();
      unclaimed_ = stream.rest().size();
      codes_.resize(tables_.op_names().size());
      Scope scope{};
      for (std::uint64_t left = stream.flagged().value; left > 0; --left) operation(stream, graph_.root(), scope);
      unchecked_.report(sink_, "operations of other dialects are not checked");
      return true;
    } catch (const BadOperation&) {
      return false;
    } catch (const BadInput&) {
      return false;
    }
  }

  Location locate(Place place) override {
    Location location{.offset = place.offset};
    if (const Op* const op = finder_.find(graph_, place)) location.source = tables_.provenance(op->origin).source();
    return location;
  }

  std::string context(const Op& op) override {
    const Op* function = op.parent();
    while (function && function->code != OpCode::Func) function = function->parent();
    const Attribute* const name = function ? function->attribute(Key::SymName) : nullptr;
    std::string text = name && name->kind == Attribute::Kind::String
                           ? fmt::format("operation {} of '{}'", op.index - function->index, name->text.substr(0, 200))
                           : fmt::format("operation {}", op.index);
    if (const Provenance found = tables_.provenance(op.origin); found.file && !found.name.empty())
      text += fmt::format(", from '{}',", found.name);
    return fmt::format("{} is {}", text, outline(op));
  }

 private:
  /// The values of one region, among those of all that are open.
  struct Scope {
    std::size_t base;  ///< of the innermost isolated region, from which operands count
    std::size_t next;
    std::size_t end;
  };

  OpCode identify(Stream& stream, std::uint64_t index) {
    std::optional<OpCode>& code = stream.item(codes_, index, "operation name");
    if (code) return *code;
    const BytecodeTables::OpName& name = tables_.op_names()[index];
    code = op_named(name.dialect, name.name);
    if (code) return *code;
    if (name.dialect == "tosa") {
      report_unknown_operator(name.name.substr(0, 200), stream.place(), sink_);
    } else {
      unchecked_.note(name.dialect.substr(0, 200), stream.place());
    }
    return code.emplace(OpCode::Foreign);
  }

  // An operation writes the attributes that it declares in the order of their names, each as an index.
  void read_properties(Stream stream, OpCode code) {
    const auto& declared = operator_of(code).attributes;
    std::array<AttributeParameter, 6> sorted;
    const auto end = std::partial_sort_copy(declared.begin(), declared.end(), sorted.begin(), sorted.end(),
                                            [](const auto& a, const auto& b) { return a.key < b.key; });
    for (const AttributeParameter& parameter : std::span(sorted.begin(), end)) {
      const auto [index, is_present] =
          parameter.is_optional ? stream.flagged() : Stream::Flagged{stream.number(), true};
      if (is_present) attributes_.push_back(tables_.attribute(stream, index).named(parameter.key));
    }
  }

  void read_attributes(Stream& stream, std::uint8_t parts, OpCode code, bool was_registered) {
    attributes_.clear();
    const std::uint64_t dictionary = parts & kAttributes ? stream.number() : 0;
    const std::uint64_t properties = parts & kProperties ? stream.number() : 0;
    if (code == OpCode::Foreign) return;
    const auto add_dictionary = [&](std::uint64_t index) {
      for (const Attribute& attribute : tables_.dictionary(stream, index)) attributes_.push_back(attribute);
    };
    if (parts & kProperties) {
      Stream own = tables_.properties(stream, properties);
      was_registered ? read_properties(own, code) : add_dictionary(own.number());
    }
    if (parts & kAttributes) add_dictionary(dictionary);
  }

  void operation(Stream& stream, Block& block, Scope& scope) {
    Op& op = graph_.begin_op(block, stream.place());
    const std::uint64_t name = stream.number();
    const OpCode code = identify(stream, name);
    const std::uint8_t parts = stream.byte();
    op.origin = stream.number();
    tables_.require_attribute(stream, op.origin);
    read_attributes(stream, parts, code, tables_.op_names()[name].was_registered);
    types_.resize(parts & kResults ? stream.count() : 0);
    for (const Type*& type : types_) type = tables_.type(stream, stream.number());
    unbound_.assign(parts & kOperands ? stream.count() : 0, &poison_);
    graph_.finish(op, code, unbound_, attributes_, types_);
    for (const Value*& operand : op.operands) use(stream, scope, operand);
    if (parts & kSuccessors) skip_numbers(stream, stream.count());
    if (parts & kUseOrders) skip_use_orders(stream, op.results.size());
    define(stream, scope, op.results);
    refuse_old_dialect(op, sink_);
    if (parts & kRegions) regions(stream, op, scope);
  }

  void use(Stream& stream, const Scope& scope, const Value*& operand) {
    const std::span<const Value*> visible = std::span(values_).subspan(scope.base);
    const Value*& value = stream.item(visible, stream.number(), "value");
    if (value) {
      operand = value;
    } else {
      early_uses_.emplace(&value - values_.data(), &operand);
    }
  }

  void define(const Stream& stream, Scope& scope, std::span<const Value> values) {
    if (values.size() > scope.end - scope.next) stream.fail("a region has more values than it says");
    for (const Value& value : values) {
      const auto [first, last] = early_uses_.equal_range(scope.next);
      for (auto early = first; early != last; ++early) *early->second = &value;
      early_uses_.erase(first, last);
      values_[scope.next++] = &value;
    }
  }

  void regions(Stream& outer, Op& op, const Scope& outer_scope) {
    const Nested nested(depth_, sink_, op.place);
    const auto [count, is_isolated] = outer.flagged();
    const bool has_section = is_isolated && tables_.is_at_least(kWithRegionSections);
    Stream section = has_section ? outer.over(outer.section().data) : outer;
    Stream& stream = has_section ? section : outer;
    op.region_count = static_cast<std::uint8_t>(std::min<std::uint64_t>(count, UINT8_MAX));
    Block* block = nullptr;
    for (std::uint64_t region = 0; region < count; ++region) {
      const std::size_t blocks = stream.count();
      const std::size_t values = blocks > 0 ? stream.count() : 0;
      if (values > unclaimed_) stream.fail("its regions claim more values than it has bytes");
      unclaimed_ -= values;
      const std::size_t first = values_.size();
      Scope scope{is_isolated ? first : outer_scope.base, first, first + values};
      values_.resize(scope.end);
      for (std::size_t left = blocks; left > 0; --left)
        block = &read_block(stream, op, block, static_cast<std::uint32_t>(region), scope);
      if (scope.next != scope.end) stream.fail("a region has fewer values than it says");
      values_.resize(first);
    }
  }

  Block& read_block(Stream& stream, Op& owner, Block* previous, std::uint32_t region, Scope& scope) {
    const auto [operations, has_arguments] = stream.flagged();
    types_.resize(has_arguments ? stream.count() : 0);
    for (const Type*& type : types_) {
      const auto [index, has_location] = tables_.flagged_since(kWithOptionalArgumentLocations, stream, true);
      type = tables_.type(stream, index);
      if (has_location) stream.number();
    }
    if (has_arguments && tables_.is_at_least(kWithUseOrders) && stream.byte() != 0)
      skip_use_orders(stream, types_.size());
    Block& block = graph_.add_block(owner, owner.code, previous, region, types_);
    define(stream, scope, block.arguments);
    for (std::uint64_t left = operations; left > 0; --left) operation(stream, block, scope);
    return block;
  }

  Graph& graph_;
  Sink& sink_;
  BytecodeTables tables_;
  const Value& poison_;
  std::vector<std::optional<OpCode>> codes_;  // by the index of their names
  std::vector<const Value*> values_;
  std::multimap<std::size_t, const Value**> early_uses_;
  std::size_t unclaimed_ = 0;
  std::vector<Attribute> attributes_;
  std::vector<const Type*> types_;
  std::vector<const Value*> unbound_;
  Unchecked unchecked_;
  OpFinder finder_;
  std::uint32_t depth_ = 0;
};

}  // namespace

std::unique_ptr<Reader> make_bytecode_reader(std::string_view bytes, Graph& graph, Sink& sink) {
  return std::make_unique<BytecodeReader>(bytes, graph, sink);
}

}  // namespace irvet::tosa
