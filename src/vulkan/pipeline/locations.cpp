// Matches the user-defined inputs of a stage to the outputs of the stage before it.
#include <algorithm>

#include "vulkan/pipeline/missing_feature.h"
#include "vulkan/pipeline/type_match.h"

namespace irvet::vulkan {
namespace {

constexpr Rule kMissingOutput{"spirv.pipeline.missing-output",
                              "The previous stage must declare an output for every component of every input",
                              kInterfaceMatching, RuleTier::Reference, "VUID-RuntimeSpirv-OpEntryPoint-08743"};
constexpr Rule kInterfaceType{"spirv.pipeline.type",
                              "An input must have the same type, location and component as its output",
                              kInterfaceMatching, RuleTier::Reference, "VUID-RuntimeSpirv-OpEntryPoint-07754"};
constexpr Rule kInterfaceDecoration{"spirv.pipeline.decoration",
                                    "An input and its output must agree on Patch and PerPrimitiveEXT",
                                    kInterfaceMatching, RuleTier::Reference, "VUID-RuntimeSpirv-OpVariable-08746"};
constexpr Rule kShorterInput{"spirv.pipeline.vector-size",
                             "An input vector may be shorter than its output only with the maintenance4 feature",
                             kInterfaceMatching, RuleTier::Reference, "VUID-RuntimeSpirv-maintenance4-06817"};

constexpr Word kSlotsPerLocation = 4;

/// A scalar or vector within a variable. A slot is one 32-bit component of one location.
struct Leaf {
  std::uint64_t first_slot;
  Word slot_count;
  const Type* scalar;
  DecorationTarget part;  ///< the variable, or the top-level member that contains it

  std::uint64_t location() const { return first_slot / kSlotsPerLocation; }
};

/// An input or output, without its per-vertex array.
struct FlatVariable {
  const IoVariable* variable;
  const Type* type;
  std::vector<Leaf> leaves;

  bool has(const Leaf& leaf, Decoration kind) const {
    return variable->decorations.has(kind) || leaf.part.decorations().has(kind);
  }
};

Word decoration_or(Decorations decorations, Decoration kind, Word absent) {
  const Decorated* found = decorations.find(kind);
  return found ? found->value() : absent;
}

const Type& without_views(const Type& type, Decorations decorations) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): types belong to the module
  return decorations.has(Decoration::PerViewNV) ? type.without_array() : type;
}

/// Assigns locations and components as "Location and Component Assignment" does.
class Flattener {
 public:
  explicit Flattener(WorkBudget& budget) : budget_(budget) {}

  /// A variable that has no Location has no leaves.
  FlatVariable flatten(const IoVariable& variable, ExecutionModel stage) {
    const Type& per_vertex = variable.is_arrayed_in(stage) ? variable.type->without_array() : *variable.type;
    const Type& type = without_views(per_vertex, variable.decorations);
    location_ = kNone;
    if (type.is(TypeKind::Struct)) {
      location_ = decoration_or(variable.decorations, Decoration::Location, kNone);
      for (Word member = 0; member < type.count; ++member) {
        const DecorationTarget part{type.declaration(), member};
        add_part(part, without_views(part.type(), part.decorations()));
      }
    } else {
      add_part({variable.inst}, type);
    }
    return {&variable, &type, std::exchange(leaves_, {})};
  }

 private:
  void add_part(DecorationTarget part, const Type& type) {
    part_ = part;
    if (const Decorated* location = part.decorations().find(Decoration::Location)) location_ = location->value();
    if (location_ != kNone)
      add(type, decoration_or(part.decorations(), Decoration::Component, 0) % kSlotsPerLocation, 0);
  }

  void add(const Type& type, Word component, Word depth) {
    if (!budget_.spend(1, depth)) return;
    const std::uint64_t count = std::max<std::uint64_t>(type.count, 1);
    if (type.is(TypeKind::Struct)) {
      for (Word member = 0; member < type.count && !budget_.is_exhausted(); ++member)
        add(type.member(member), 0, depth + 1);
    } else if (type.is(TypeKind::Array) || type.is(TypeKind::Matrix)) {
      for (std::uint64_t i = 0; i < count && !budget_.is_exhausted(); ++i) add(type.element(), component, depth + 1);
    } else {
      const Word slots =
          static_cast<Word>(std::min<std::uint64_t>(count, kSlotsPerLocation)) * (type.width == 64 ? 2 : 1);
      budget_.spend(slots);
      leaves_.push_back(
          {location_ * kSlotsPerLocation + component, slots, type.scalar() ? &type.scalar() : &type, part_});
      location_ += (slots + kSlotsPerLocation - 1) / kSlotsPerLocation;
    }
  }

  WorkBudget& budget_;
  std::vector<Leaf> leaves_;
  DecorationTarget part_;
  std::uint64_t location_ = kNone;
};

class LocationMatcher {
 public:
  LocationMatcher(const Stage& producer, const Stage& consumer, WorkBudget& budget)
      : producer_(producer), consumer_(consumer), budget_(budget), flattener_(budget) {}

  void run() {
    for (const IoVariable& variable : producer_.variables)
      if (!variable.is_built_in() && (!variable.is_input() || variable.has_anywhere(Decoration::PassthroughNV)))
        outputs_.push_back(flattener_.flatten(variable, producer_.model()));
    for (const FlatVariable& output : outputs_)
      for (const Leaf& leaf : output.leaves)
        for (Word i = 0; i < leaf.slot_count; ++i)
          slots_.push_back({key_of(leaf.first_slot + i, output.has(leaf, Decoration::Patch)), &output, &leaf});
    std::stable_sort(slots_.begin(), slots_.end(), [](const Slot& a, const Slot& b) { return a.key < b.key; });

    for (const IoVariable& variable : consumer_.variables) {
      if (!variable.is_input() || variable.is_built_in()) continue;
      const FlatVariable input = flattener_.flatten(variable, consumer_.model());
      if (budget_.is_exhausted()) return;
      if (!input.leaves.empty() && check_slots(input)) check_declaration(input);
    }
  }

 private:
  struct Slot {
    std::uint64_t key;
    const FlatVariable* output;
    const Leaf* leaf;
  };

  static std::uint64_t key_of(std::uint64_t slot, bool is_patch) { return slot << 1 | Word{is_patch}; }

  /// Per-patch and per-vertex outputs may share a location, so one of the input's own kind is preferred.
  const Slot* find_output(const FlatVariable& input, const Leaf& leaf, Word offset) const {
    const std::uint64_t preferred = key_of(leaf.first_slot + offset, input.has(leaf, Decoration::Patch));
    for (const std::uint64_t key : {preferred, preferred ^ 1}) {
      const auto found = std::partition_point(slots_.begin(), slots_.end(), [&](const Slot& s) { return s.key < key; });
      if (found != slots_.end() && found->key == key) return &*found;
    }
    return nullptr;
  }

  template <typename... Args>
  Finding report(Citation cited, const FlatVariable& input, const FlatVariable* output, FormatString<Args...> format,
                 const Args&... args) const {
    const Finding finding = consumer_.sink().report(cited, *input.variable, format, args...);
    if (input.type->is(TypeKind::Struct)) finding.note(*input.type, "its struct is declared here");
    if (!output)
      return finding.note(producer_.place(producer_.entry), "the {} lists its outputs here", producer_.entry);
    finding.note(producer_.place(*output->variable), "{} of the {} is declared here, with type {}", *output->variable,
                 producer_, *output->type);
    if (output->type->is(TypeKind::Struct)) finding.note(producer_.place(*output->type), "its struct is declared here");
    return finding;
  }

  void report_missing(const FlatVariable& input, std::uint64_t slot) const {
    const Slot* start = find_output(input, input.leaves.front(), 0);
    const std::string component =
        slot % kSlotsPerLocation != 0 ? formatv("component {} of ", slot % kSlotsPerLocation) : "";
    report(kMissingOutput, input, start ? start->output : nullptr,
           "{} of type {} reads {}location {}, but the {} has no output there", *input.variable, *input.type, component,
           slot / kSlotsPerLocation, producer_);
  }

  /// Returns false at the first slot that has no output, or one of another kind.
  bool check_slots(const FlatVariable& input) const {
    for (const Leaf& leaf : input.leaves) {
      for (Word offset = 0; offset < leaf.slot_count; ++offset) {
        const Slot* slot = find_output(input, leaf, offset);
        if (!slot) report_missing(input, leaf.first_slot + offset);
        if (!slot || !check_slot(input, leaf, *slot)) return false;
      }
    }
    return true;
  }

  bool check_slot(const FlatVariable& input, const Leaf& leaf, const Slot& slot) const {
    const Type& written = *slot.leaf->scalar;
    if (written.kind != leaf.scalar->kind || written.width != leaf.scalar->width)
      return !report(kInterfaceType, input, slot.output, "{} reads {} at location {}, but the {} writes {} there",
                     *input.variable, *leaf.scalar, leaf.location(), producer_, written)
                  .is_error();
    for (const Decoration kind : {Decoration::Patch, Decoration::PerPrimitiveEXT})
      if (const bool on_input = input.has(leaf, kind); on_input != slot.output->has(*slot.leaf, kind))
        return !report(kInterfaceDecoration, input, slot.output, "at location {}, only the {} is decorated with {}",
                       leaf.location(), on_input ? *input.variable : *slot.output->variable, kind)
                    .is_error();
    return true;
  }

  /// Every slot is written, but that is not enough: one output must be declared like the input.
  void check_declaration(const FlatVariable& input) const {
    const FlatVariable& output = *find_output(input, input.leaves.front(), 0)->output;
    const bool has_views = output.variable->has_anywhere(Decoration::PerViewNV);
    const TypeMatch match = has_views ? TypeMatch::Equivalent : match_types(*output.type, *input.type, budget_);
    const auto start_together = [](const Leaf& a, const Leaf& b) { return a.first_slot == b.first_slot; };
    if (match == TypeMatch::Different) {
      report({kInterfaceType, ""}, input, &output, "{} has type {}, but the output at location {} has {} {}",
             *input.variable, *input.type, input.leaves.front().location(),
             describe(*input.type) == describe(*output.type) ? "a different" : "type", *output.type);
    } else if (!std::equal(input.leaves.begin(), input.leaves.end(), output.leaves.begin(), output.leaves.end(),
                           start_together)) {
      report({kInterfaceType, ""}, input, &output, "{} overlaps {}, but has a different Location or Component",
             *input.variable, *output.variable);
    } else if (match == TypeMatch::LongerVector) {
      for (const auto& device : consumer_.sink().options().devices)
        if (!device->has({Fact::maintenance4}))
          report(kShorterInput, input, &output, "{} has fewer components than its output, so it needs {}",
                 *input.variable, describe_missing(Fact::maintenance4, *device))
              .on_device(device->name, "maintenance4");
    }
  }

  const Stage& producer_;
  const Stage& consumer_;
  WorkBudget& budget_;
  Flattener flattener_;
  std::vector<FlatVariable> outputs_;
  std::vector<Slot> slots_;  // sorted by key
};

}  // namespace

void check_locations(const Stage& producer, const Stage& consumer, WorkBudget& budget) {
  // A mesh stage reads a payload instead.
  if (!kMeshStages.contains(consumer.model())) LocationMatcher(producer, consumer, budget).run();
}

extern constexpr RuleList kPipelineLocationRules{&kMissingOutput, &kInterfaceType, &kInterfaceDecoration,
                                                 &kShorterInput};

}  // namespace irvet::vulkan
