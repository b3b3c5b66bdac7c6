// An entry point's interface as a whole: its inputs, outputs and resources.
#include <algorithm>
#include <utility>

#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr Rule kDuplicateBuiltin{"tint.io.duplicate-builtin",
                                 "An entry point must use each built-in at most once in each direction",
                                 "WGSL 13.3.1.1"};
constexpr Rule kDuplicateLocation{"tint.io.duplicate-location",
                                  "An entry point must use each location at most once in each direction",
                                  "WGSL 13.3.1.3"};
constexpr Rule kAttributeStage{"tint.io.stage",
                               "A compute shader must not have locations, and only a fragment input may have a @color",
                               "WGSL 13.3.1.2"};
constexpr Rule kFlat{"tint.io.flat", "An integer vertex output or fragment input must use flat interpolation",
                     "WGSL 13.3.1.4"};
constexpr Rule kBlendSource{"tint.io.blend-src",
                            "@blend_src(0) and @blend_src(1) must be on the only two members of a fragment output, "
                            "both at location 0 and of the same type",
                            "WGSL 13.3.1.3"};
constexpr Rule kPosition{"tint.io.position", "A vertex shader must return a position", "WGSL 13.3.1.1"};
constexpr Rule kDuplicateBinding{"tint.binding.duplicate",
                                 "The resources of an entry point must have distinct binding points", "WGSL 13.3.2"};
constexpr Rule kImmediates{"tint.binding.immediates", "An entry point must use at most one immediate variable",
                           "WGSL 14.3"};
constexpr Rule kWorkLimit{
    "tint.limit.interface",
    "Finding the inputs, outputs and shared bindings of all entry points must take at most 20 million steps",
    "irvet's limits", RuleTier::Essential};

/// Entry points may share any number of functions and types, so the work can grow with the square of the text.
constexpr std::int64_t kMaxSteps = 20'000'000;
constexpr std::int64_t kStepsPerItem = 8;

bool is_io(AddressSpace space) { return space == AddressSpace::In || space == AddressSpace::Out; }

const TypeData& view_of(const Context& context, const Global& global) {
  return context.module[context.module[global.value].type];
}

IoItem item_of(const Context& context, const Global& global, Place user = {}) {
  return {kOnVariable, view_of(context, global).element, context.module[global.attributes], context.place(global.value),
          user};
}

std::uint64_t key_of(BindingPoint point) { return std::uint64_t{point.group} << 32 | point.binding; }

/// What is kept of an item with a location or a blend source, to compare it with the others.
struct NumberedItem {
  std::uint32_t number = 0;
  Site site{};
  Type type{};
  Place place;
  Place reached_from;

  static NumberedItem of(const IoItem& item, std::uint32_t number) {
    return {number, item.site, item.type, item.place, item.reached_from};
  }
  IoItem item() const { return {site, type, {}, place, reached_from}; }
  auto order() const { return std::pair(number, place.offset); }
};

/// The inputs or the outputs of one entry point.
class Side {
 public:
  Side(Context& context, Function entry, Direction direction, std::int64_t& steps)
      : context_(context),
        module_(context.module),
        entry_(entry),
        stage_(module_[entry].stage),
        direction_(direction),
        steps_(steps) {}

  void add(const IoItem& item) {
    is_in_variable_ = item.site == kOnVariable;
    last_located_.reset();
    const std::size_t sources_before = source_count_;
    visit_with_members(module_, item, [&](const IoItem& each, IoNesting& nesting) { return visit(each, nesting); });
    if (source_count_ > sources_before && last_located_)
      has_faulty_source_ |= report_item(context_, kBlendSource, last_located_->item(),
                                        "a struct with @blend_src cannot have another member with a @location")
                                .is_error();
  }

  void finish() {
    check_blend_sources();
    sort_located();
    for (std::size_t i = 1; i < located_.size(); ++i) {
      if (located_[i].number != located_[i - 1].number) continue;
      report_item(context_, kDuplicateLocation, located_[i].item(), "location {} is used twice among the {}s of {}",
                  located_[i].number, direction_, context_.name(entry_))
          .note(located_[i - 1].place, "the previous use is here");
    }
  }

  /// Where a position is, if there is one at the top of an item.
  const std::optional<IoItem>& position() const { return position_; }

 private:
  /// Checks an item, and the elements of an array. Returns the struct whose members come next, or None.
  Type visit(IoItem item, IoNesting& nesting) {
    for (; (steps_ += kStepsPerItem) <= kMaxSteps; nesting.depth += 2) {
      nesting.is_inside_location |= item.attributes.location.has_value();
      check_item(item, nesting.depth, nesting.is_inside_location);
      const TypeData& type = module_[item.type];
      if (!nesting.is_inside_location && !type.has(kContainsAttributes) && !type.has(kContainsBool)) break;
      if (type.kind == Kind::Struct) return item.type;
      if (type.kind != Kind::Array) break;
      item.type = type.element;
      item.attributes = {};
    }
    return Type::None;
  }

  void check_item(const IoItem& item, int depth, bool is_inside_location) {
    const Attributes& attributes = item.attributes;
    const TypeData& type = module_[item.type];
    if (attributes.builtin) add_builtin(item, depth);
    if (attributes.color && !is_fragment(Direction::Input))
      report_item(context_, kAttributeStage, item, "@color is only allowed on a fragment input, not on a {} {}", stage_,
                  direction_);
    if (attributes.blend_src) {
      add_blend_source(item, depth);
    } else if (attributes.location && type.kind != Kind::Struct) {
      add_location(item);
    }
    if (item.type == Type::Bool && !(attributes.builtin == BuiltinValue::FrontFacing && is_fragment(Direction::Input)))
      report_bool(context_, item);

    const bool is_varying =
        is_fragment(Direction::Input) || (stage_ == Stage::Vertex && direction_ == Direction::Output);
    if (is_varying && is_inside_location && !attributes.interpolation && type.is_scalar_or_vector() &&
        is_integer(type.scalar))
      report_item(context_, kFlat, item, "{} is an integer {} {}, so it cannot be interpolated",
                  context_.name(item.type), stage_, direction_)
          .help("add @interpolate(flat)");
  }

  bool is_fragment(Direction direction) const { return stage_ == Stage::Fragment && direction_ == direction; }

  void add_builtin(const IoItem& item, int depth) {
    const BuiltinValue value = *item.attributes.builtin;
    check_builtin_stage(context_, item, stage_, direction_, is_in_variable_);
    if (value == BuiltinValue::Position && depth <= 1 && !position_) position_ = item;
    auto& [count, first] = builtins_[index_of(value)];
    if (++count == 1) {
      first = item.place;
      return;
    }
    if (value == BuiltinValue::ClipDistances && count == 2 &&
        context_.uses(TintFeature::ClipDistancesOnF32ScalarAndVector, item.place))
      return;
    if (is_in_variable_ && context_.uses(TintFeature::BackendSpecificShaderIo, item.place)) return;
    report_item(context_, kDuplicateBuiltin, item, "{} appears more than once among the {}s of {}", value, direction_,
                context_.name(entry_))
        .note(first, "the first use is here");
  }

  void add_location(const IoItem& item) {
    if (stage_ == Stage::Compute && direction_ == Direction::Input)
      report_item(context_, kAttributeStage, item,
                  "a compute shader input must be a built-in, and cannot have a location");
    last_located_ = NumberedItem::of(item, *item.attributes.location);
    located_.push_back(*last_located_);
    if (located_.size() >= next_sort_) sort_located();
  }

  /// Structs within structs can lead to one member millions of times, but twice is enough to report it.
  void sort_located() {
    std::sort(located_.begin(), located_.end(),
              [](const NumberedItem& a, const NumberedItem& b) { return a.order() < b.order(); });
    std::size_t kept = 0;
    for (const NumberedItem& each : located_)
      if (kept < 2 || located_[kept - 2].order() != each.order()) located_[kept++] = each;
    located_.truncate(kept);
    next_sort_ = std::max(next_sort_, 2 * kept);
  }

  void add_blend_source(const IoItem& item, int depth) {
    if (depth != 1 && !context_.uses(TintFeature::BackendSpecificShaderIo, item.place)) {
      const Finding finding =
          report_item(context_, kBlendSource, item, "@blend_src is only allowed on members of the returned struct");
      has_faulty_source_ |= Context::suggest(TintFeature::BackendSpecificShaderIo, finding).is_error();
    }
    if (depth > 1) return;
    const std::uint32_t index = *item.attributes.blend_src;
    const auto fault = [&](const Finding& finding) { has_faulty_source_ |= finding.is_error(); };
    if (!is_fragment(Direction::Output)) {
      fault(report_item(context_, kBlendSource, item, "@blend_src is only allowed on a fragment output, not on a {} {}",
                        stage_, direction_));
    } else if (index > 1) {
      fault(report_item(context_, kBlendSource, item, "@blend_src must be 0 or 1, not {}", index));
    } else if (item.attributes.location != 0U) {
      fault(report_item(context_, kBlendSource, item, "an output with @blend_src must have @location(0)"));
    } else if (!module_[item.type].is_numeric_scalar_or_vector()) {
      fault(report_item(context_, kBlendSource, item, "@blend_src requires a numeric scalar or vector, not {}",
                        context_.name(item.type)));
    } else if (++source_count_ > 2) {
      report_item(context_, kBlendSource, item, "duplicate @blend_src({})", index);
    } else {
      blend_sources_.push_back(NumberedItem::of(item, index));
    }
  }

  void check_blend_sources() {
    if (blend_sources_.empty()) return;
    const NumberedItem& first = blend_sources_[0];
    located_.push_back(NumberedItem::of(first.item(), 0));
    if (blend_sources_.size() == 1 && !has_faulty_source_)
      report_item(context_, kBlendSource, first.item(), "@blend_src({}) has no matching @blend_src({})", first.number,
                  1 - first.number)
          .note(context_.place(entry_), "the entry point is here");
    if (blend_sources_.size() == 1) return;
    const NumberedItem& other = blend_sources_[1];
    if (other.number == first.number) {
      report_item(context_, kBlendSource, other.item(), "duplicate @blend_src({})", other.number);
    } else if (other.type != first.type) {
      report_item(context_, kBlendSource, other.item(), "this blend source has type {}, but the other has type {}",
                  context_.name(other.type), context_.name(first.type))
          .note(first.place, "the other blend source is here");
    }
  }

  Context& context_;
  const Module& module_;
  Function entry_;
  Stage stage_;
  Direction direction_;
  std::int64_t& steps_;
  bool is_in_variable_ = false;
  bool has_faulty_source_ = false;
  std::array<std::pair<std::uint32_t, Place>, kBuiltinValueNames.size()> builtins_{};
  FlatVector<NumberedItem> located_;
  std::size_t next_sort_ = 16384;             // the size of `located_` at which its repeats are dropped
  std::optional<NumberedItem> last_located_;  // within the item that is being added
  FlatVector<NumberedItem> blend_sources_;    // the first two
  std::size_t source_count_ = 0;
  std::optional<IoItem> position_;
};

class EntryPoints {
 public:
  explicit EntryPoints(Context& context) : context_(context), module_(context.module) {}

  /// False if the limit on work was reached.
  bool check(Function entry) {
    collect_globals(entry);
    check_inputs_and_outputs(entry);
    check_resources(entry);
    if (steps_ <= kMaxSteps) return true;
    context_.report(kWorkLimit, context_.place(entry),
                    "checking the interfaces of the entry points up to {} exceeds irvet's limit of {} steps",
                    context_.name(entry), kMaxSteps);
    return false;
  }

  /// After `check`.
  EntryPointUsage usage(const FunctionData& entry) const {
    EntryPointUsage usage{std::string(module_.spelling(entry.name)), std::string(describe(entry.stage))};
    for (const Operand& size : module_.operands_in(entry.workgroup_size))
      usage.workgroup_size.push_back(default_of(size.value));
    for (const std::uint32_t index : used_) {
      constexpr std::uint64_t kGranule = 16;  // as WebGPU counts it
      const TypeData& view = view_of(context_, context_.globals[index]);
      if (view.space == AddressSpace::Workgroup)
        usage.shared_memory_bytes += (size_by_default(module_[view.element]) + kGranule - 1) / kGranule * kGranule;
    }
    return usage;
  }

 private:
  /// The value of a constant, or of an override's constant initializer; otherwise 0.
  std::uint32_t default_of(Value value) const {
    if (const ValueData& data = module_[value]; data.kind == ValueKind::Result) {
      const InstructionData definition = module_[Instruction{data.owner}];
      if (definition.op == Op::Override && !definition.operands.empty())
        value = module_.operands_in(definition.operands)[0].value;
    }
    return module_[value].kind == ValueKind::Scalar ? static_cast<std::uint32_t>(module_.bits_of(value)) : 0;
  }

  std::uint64_t size_by_default(const TypeData& type) const {
    if (type.extent != Extent::Override) return type.size;
    const TypeData& element = module_[type.element];
    const std::uint64_t stride =
        element.align == 0 ? 1 : (std::uint64_t{element.size} + element.align - 1) / element.align * element.align;
    return stride * default_of(Value{type.count});
  }

  void collect_globals(Function entry) {
    used_.clear();
    if (!context_.summaries[entry].reaches_tracked) return;
    if (global_seen_by_.empty()) {
      global_seen_by_.reset(context_.globals.size());
      function_seen_by_.reset(module_.functions.size());
    }
    for (pending_.push_back(entry); !pending_.empty();) {
      const Summary& summary = context_.summaries[pending_.back()];
      pending_.pop_back();
      steps_ += 1 + summary.global_uses.size() + summary.calls.size();
      for (const GlobalUse& use : summary.global_uses.of(context_.global_uses))
        if (context_.globals[use.global].is_tracked && std::exchange(global_seen_by_[use.global], entry) != entry)
          used_.push_back(use.global);
      for (const Call& call : summary.calls.of(context_.calls))
        if (context_.summaries[call.callee].reaches_tracked &&
            std::exchange(function_seen_by_[call.callee], entry) != entry)
          pending_.push_back(call.callee);
    }
    steps_ += kStepsPerItem * static_cast<std::int64_t>(used_.size());
    std::sort(used_.begin(), used_.end());
  }

  bool is_checkable(const IoItem& item) const {
    return context_.types[item.type].verdict == Verdict::Usable && !context_.faulty_items.contains(item.place);
  }

  void check_inputs_and_outputs(Function entry) {
    const FunctionData& function = module_[entry];
    Side inputs(context_, entry, Direction::Input, steps_);
    Side outputs(context_, entry, Direction::Output, steps_);
    bool has_all_outputs = true;
    const auto add = [&](Side& side, const IoItem& item) {
      if (is_checkable(item)) return side.add(item);
      has_all_outputs &= &side != &outputs;
    };
    for (const Value parameter : function.parameters)
      add(inputs, {kOnParameter, module_[parameter].type, module_[AttributeSet{module_[parameter].owner}],
                   context_.place(parameter)});
    add(outputs, {kOnReturn, function.return_type, module_[function.return_attributes], token_at(function.return_at)});
    const bool returns_position = outputs.position().has_value();
    for (const std::uint32_t index : used_) {
      const Global& global = context_.globals[index];
      if (const AddressSpace space = view_of(context_, global).space; is_io(space))
        add(space == AddressSpace::In ? inputs : outputs, item_of(context_, global, context_.place(entry)));
    }
    inputs.finish();
    outputs.finish();

    if (function.stage != Stage::Vertex || returns_position || !has_all_outputs || steps_ > kMaxSteps) return;
    if (!outputs.position()) {
      context_
          .report(kPosition, context_.place(entry), "the vertex entry point {} does not output a position",
                  context_.name(entry))
          .help("return a vec4<f32> with [@position], or a struct with a @builtin(position) member");
    } else if (!context_.uses(TintFeature::BackendSpecificShaderIo, outputs.position()->place)) {
      Context::suggest(TintFeature::BackendSpecificShaderIo,
                       report_item(context_, kPosition, *outputs.position(),
                                   "the position is in a variable, but {} must return it", context_.name(entry)))
          .note(context_.place(entry), "the entry point is here");
    }
  }

  void check_resources(Function entry) {
    const Global* immediate = nullptr;
    bindings_.clear();
    for (const std::uint32_t index : used_) {
      const Global& global = context_.globals[index];
      if (const auto point = module_[global.attributes].binding_point) bindings_.push_back({key_of(*point), index});
      if (view_of(context_, global).space != AddressSpace::Immediate) continue;
      if (const Global* earlier = std::exchange(immediate, &global))
        note_both(report_item(context_, kImmediates, item_of(context_, global),
                              "{} uses the immediate variables {} and {}, but may use only one", context_.name(entry),
                              context_.name(earlier->value), context_.name(global.value)),
                  *earlier, entry)
            .help("merge them into one struct");
    }
    std::sort(bindings_.begin(), bindings_.end());
    for (std::size_t i = 1; i < bindings_.size(); ++i) {
      const Global& global = context_.globals[bindings_[i].second];
      const Global& earlier = context_.globals[bindings_[i - 1].second];
      if (bindings_[i].first != bindings_[i - 1].first ||
          context_.uses(TintFeature::DuplicateBindings, context_.place(global.value)))
        continue;
      const BindingPoint point = *module_[global.attributes].binding_point;
      const Finding finding =
          report_item(context_, kDuplicateBinding, item_of(context_, global),
                      "{} uses both {} and {}, which share group {}, binding {}", context_.name(entry),
                      context_.name(earlier.value), context_.name(global.value), point.group, point.binding);
      Context::suggest(TintFeature::DuplicateBindings, note_both(finding, earlier, entry));
    }
  }

  Finding note_both(const Finding& finding, const Global& earlier, Function entry) const {
    return context_.note_declaration(finding, earlier.value).note(context_.place(entry), "the entry point is here");
  }

  Context& context_;
  const Module& module_;
  std::int64_t steps_ = 0;
  FlatVector<std::uint32_t> used_;  // the tracked globals of the current entry point, in the module's order
  FlatVector<Function> pending_;
  FlatVector<Function> global_seen_by_;
  Table<Function, Function> function_seen_by_;
  FlatVector<std::pair<std::uint64_t, std::uint32_t>> bindings_;
};

}  // namespace

extern constexpr RuleList kInterfaceRules{&kDuplicateBuiltin, &kDuplicateLocation, &kAttributeStage,   &kFlat,
                                          &kBlendSource,      &kPosition,          &kDuplicateBinding, &kImmediates,
                                          &kWorkLimit};

void mark_tracked_globals(Context& context, bool wants_usage) {
  FlatVector<std::pair<std::uint64_t, Global*>> bound;
  std::size_t immediates = 0;
  for (const Global& global : context.globals) immediates += view_of(context, global).space == AddressSpace::Immediate;
  for (Global& global : context.globals) {
    const AddressSpace space = view_of(context, global).space;
    global.is_tracked = is_io(space) || (space == AddressSpace::Immediate && immediates > 1) ||
                        (space == AddressSpace::Workgroup && wants_usage);
    if (const auto point = context.module[global.attributes].binding_point) bound.push_back({key_of(*point), &global});
  }
  std::sort(bound.begin(), bound.end());
  for (std::size_t i = 1; i < bound.size(); ++i)
    if (bound[i].first == bound[i - 1].first) bound[i].second->is_tracked = bound[i - 1].second->is_tracked = true;
}

void check_interfaces(Context& context, std::vector<EntryPointUsage>* usage) {
  // Tint checks the attributes of a variable only if some function uses it.
  for (const Global& global : context.globals) {
    const AddressSpace space = view_of(context, global).space;
    if (global.last_user == Function::None || !(is_io(space) || space == AddressSpace::Handle)) continue;
    check_attributes(context, item_of(context, global));
    check_interpolation(context, item_of(context, global));
  }
  EntryPoints entry_points(context);
  for (const Function function : context.module.functions.handles()) {
    const FunctionData& data = context.module[function];
    if (data.stage == Stage::None || data.body == Block::None) continue;
    if (!entry_points.check(function)) return;
    if (usage) usage->push_back(entry_points.usage(data));
  }
}

}  // namespace irvet::tint
