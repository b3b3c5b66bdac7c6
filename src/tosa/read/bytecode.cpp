// The reader of MLIR bytecode: its operations.
#include <algorithm>

#include "tosa/read/bytecode_tables.h"

namespace irvet::tosa {
namespace {

// The optional parts of an encoded operation.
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
      : graph_(graph), sink_(sink), file_(bytes), tables_(bytes, graph, sink) {}

  bool read() override {
    try {
      Stream stream = tables_.read();
      unclaimed_ = stream.rest().size();
      codes_.resize(tables_.op_names().size());
      owners_.push_back({.operations_left = stream.flagged().value, .block = graph_.root()});
      while (!owners_.empty()) advance(stream);
      unchecked_.report(sink_, "operations of other dialects are not checked");
      tables_.missing_data().report(sink_);
      return true;
    } catch (const BadOperation&) {
      return false;
    } catch (const BadInput&) {
      return false;
    }
  }

  Location locate(Place place) override {
    Location location{.offset = place.offset};
    if (const Op op = finder_.find(graph_, place)) location.source = provenance(op).source();
    return location;
  }

  std::string context(Op op) override {
    Op function = op.parent();
    while (function && function.code() != OpCode::Func) function = function.parent();
    const Attribute* const name = function ? function.attribute(Key::SymName) : nullptr;
    std::string text = name && name->kind == Attribute::Kind::String
                           ? formatv("operation {} of '{}'", op.id() - function.id(), name->text().substr(0, 200))
                           : formatv("operation {}", op.id());
    if (const Provenance found = provenance(op); found.file && !found.name.empty())
      text += formatv(", from '{}',", found.name);
    return formatv("{} is {}", text, outline(op));
  }

 private:
  /// The values of the region that is being read. All the values that it declares are reserved when it opens.
  struct Scope {
    std::size_t base;  ///< the position of the innermost isolated region, from which operands count
    Id next;
    Id end;
  };
  /// Operands number the values of all regions that are open, outermost first.
  struct OpenRegion {
    std::size_t position;  ///< of its first value
    Id first;
  };
  /// An operation whose regions are being read. They nest too deep for recursion.
  struct Owner {
    Op op = {};
    std::optional<Stream> outer = {};  ///< where to continue, if the regions are a section of their own
    bool is_isolated = false;
    std::uint64_t region_count = 0;
    std::uint64_t regions_opened = 0;
    std::size_t blocks_left = 0;
    std::uint64_t operations_left = 0;
    Block block = {};
    Scope scope = {};
  };

  // An operation starts with its name, its parts and its location.
  Provenance provenance(Op op) const {
    const Options options;
    Sink discarded(options);
    Stream stream(file_.substr(op.place().offset), file_, discarded);
    try {
      stream.number();
      stream.byte();
      return tables_.provenance(stream.number());
    } catch (const BadInput&) {
      return {};
    }
  }

  OpCode identify(Stream& stream, std::uint64_t index) {
    std::optional<OpCode>& code = stream.item(codes_, index, "operation name");
    if (code && *code != OpCode::Foreign) return *code;
    const BytecodeTables::OpName& name = tables_.op_names()[index];
    const bool is_new = !code;
    if (is_new) code = op_named(name.dialect, name.name).value_or(OpCode::Foreign);
    if (*code != OpCode::Foreign) return *code;
    if (name.dialect == "tosa") {
      if (is_new) report_unknown_operator(shortened(name.name), stream.place(), sink_);
    } else if (!is_new) {
      unchecked_.count_one();
    } else if (!report_misspelt_dialect(name.dialect, name.name, stream.place(), sink_)) {
      unchecked_.note(name.dialect, stream.place());
    }
    return OpCode::Foreign;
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
      if (is_present) attributes_.push_back(tables_.attribute(stream, index, parameter.key));
    }
  }

  // Properties have no names, so those of an older dialect would look like damage.
  void reject_old_layout(Op op, OpCode code, std::optional<Stream> properties) const {
    const Operator& spec = operator_of(code);
    const bool has_list = !spec.operands.empty() && spec.operands[spec.operands.size() - 1].is_list;
    std::size_t count = 0;
    for (; properties && !properties->empty() && count <= spec.attributes.size(); ++count) properties->number();
    if ((properties && count != spec.attributes.size()) || (!has_list && operands_.size() != spec.operands.size()))
      report_old_dialect(sink_, op.place(), is_tosa(code) ? "tosa" : "func", is_tosa(code) ? spec.name : "func");
  }

  void read_attributes(Stream& stream, std::uint8_t parts, OpCode code, bool was_registered, std::uint64_t dictionary,
                       std::uint64_t properties) {
    attributes_.clear();
    if (code == OpCode::Foreign) return;
    const auto add_dictionary = [&](std::uint64_t index) {
      for (const Id attribute : tables_.dictionary(stream, index)) attributes_.push_back(attribute);
    };
    if (parts & kProperties) {
      Stream own = tables_.properties(stream, properties);
      was_registered ? read_properties(own, code) : add_dictionary(own.number());
    }
    if (parts & kAttributes) add_dictionary(dictionary);
  }

  void operation(Stream& stream, Block block, Scope& scope) {
    const Op op = graph_.begin_op(block, stream.place());
    const std::uint64_t name = stream.number();
    const OpCode code = identify(stream, name);
    const std::uint8_t parts = stream.byte();
    tables_.require_attribute(stream, stream.number());
    const std::uint64_t dictionary = parts & kAttributes ? stream.number() : 0;
    const std::uint64_t properties = parts & kProperties ? stream.number() : 0;
    types_.resize(parts & kResults ? stream.count() : 0);
    for (const Type*& type : types_) type = tables_.type(stream, stream.number());
    operands_.resize(parts & kOperands ? stream.count() : 0);
    for (Id& operand : operands_) operand = value_at(stream, scope);
    if (parts & kSuccessors) skip_numbers(stream, stream.count());
    if (parts & kUseOrders) skip_use_orders(stream, types_.size());
    const bool was_registered = tables_.op_names()[name].was_registered;
    if (tables_.may_predate_1_0() && (is_tosa(code) || code == OpCode::Func) && was_registered &&
        code == overload_for(code, operands_.size()))
      reject_old_layout(op, code,
                        parts & kProperties ? std::optional(tables_.properties(stream, properties)) : std::nullopt);
    read_attributes(stream, parts, code, was_registered, dictionary, properties);
    graph_.finish(op, code, operands_, attributes_, types_, claim(stream, scope, types_.size()));
    reject_old_dialect(op, sink_);
    if (parts & kRegions) begin_regions(stream, op);
  }

  Id value_at(Stream& stream, const Scope& scope) const {
    const std::uint64_t index = stream.number();
    stream.require_item(index, open_values_ - scope.base, "value");
    const std::size_t position = scope.base + index;
    const OpenRegion& region = std::ranges::upper_bound(open_regions_, position, {}, &OpenRegion::position)[-1];
    return region.first + static_cast<Id>(position - region.position);
  }

  static Id claim(const Stream& stream, Scope& scope, Id count) {
    if (count > scope.end - scope.next) stream.fail("a region has more values than it declares");
    return std::exchange(scope.next, scope.next + count);
  }

  /// Reads the next operation, block header or region header of the innermost owner, or closes that.
  void advance(Stream& stream) {
    Owner& owner = owners_.back();
    if (owner.operations_left > 0) {
      --owner.operations_left;
      return operation(stream, owner.block, owner.scope);
    }
    if (owner.blocks_left > 0) {
      --owner.blocks_left;
      return begin_block(stream, owner);
    }
    if (owner.regions_opened > 0) {
      if (owner.scope.next != owner.scope.end) stream.fail("a region has fewer values than it declares");
      open_values_ = open_regions_.back().position;
      open_regions_.pop_back();
    }
    if (owner.regions_opened < owner.region_count) return begin_region(stream, owner);
    if (owner.outer) stream = *owner.outer;
    owners_.pop_back();
  }

  void begin_regions(Stream& stream, Op op) {
    check_region_depth(owners_.size() - 1, sink_, op.place());
    const auto [count, is_isolated] = stream.flagged();
    graph_.set_region_count(op, count);
    Owner owner{.op = op, .is_isolated = is_isolated, .region_count = count, .scope = owners_.back().scope};
    if (is_isolated && tables_.is_at_least(kWithRegionSections)) {
      const Stream section = stream.over(stream.section().data);
      owner.outer = std::exchange(stream, section);
    }
    owners_.push_back(owner);
  }

  void begin_region(Stream& stream, Owner& owner) {
    ++owner.regions_opened;
    owner.blocks_left = stream.count();
    const std::size_t values = owner.blocks_left > 0 ? stream.count() : 0;
    if (values > unclaimed_) stream.fail("the regions declare more values than the file has bytes");
    unclaimed_ -= values;
    const Id first = graph_.reserve_values(values);
    owner.scope = {owner.is_isolated ? open_values_ : owner.scope.base, first, graph_.value_count()};
    open_regions_.push_back({open_values_, first});
    open_values_ += values;
  }

  void begin_block(Stream& stream, Owner& owner) {
    const auto [operations, has_arguments] = stream.flagged();
    types_.resize(has_arguments ? stream.count() : 0);
    for (const Type*& type : types_) {
      const auto [index, has_location] = tables_.flagged_since(kWithOptionalArgumentLocations, stream, true);
      type = tables_.type(stream, index);
      if (has_location) stream.number();
    }
    if (has_arguments && tables_.is_at_least(kWithUseOrders) && stream.byte() != 0)
      skip_use_orders(stream, types_.size());
    owner.block = graph_.add_block(owner.op, owner.op.code(), owner.block, owner.regions_opened - 1, types_,
                                   claim(stream, owner.scope, types_.size()));
    owner.operations_left = operations;
  }

  Graph& graph_;
  Sink& sink_;
  std::string_view file_;
  BytecodeTables tables_;
  std::vector<std::optional<OpCode>> codes_;  // by the index of their names
  std::vector<Owner> owners_;                 // the first is the root
  FlatVector<OpenRegion> open_regions_;
  std::size_t open_values_ = 0;
  std::size_t unclaimed_ = 0;
  // Of the operation that is being read.
  FlatVector<Id> attributes_;
  FlatVector<const Type*> types_;
  FlatVector<Id> operands_;
  Unchecked unchecked_;
  OpFinder finder_;
};

}  // namespace

std::unique_ptr<Reader> make_bytecode_reader(std::string_view bytes, Graph& graph, Sink& sink) {
  return std::make_unique<BytecodeReader>(bytes, graph, sink);
}

}  // namespace irvet::tosa
