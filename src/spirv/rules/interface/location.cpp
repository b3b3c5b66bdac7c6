// Locations and components: every input and output of a Vulkan shader needs them, and they must not overlap.
#include <algorithm>
#include <array>
#include <tuple>

#include "spirv/check/topic.h"
#include "spirv/rules/interface/io.h"

namespace irvet::spirv {
namespace {

using Stage = ExecutionModel;

constexpr std::string_view kSection = "Vulkan, Location and Component Assignment";

namespace vuid {
constexpr std::string_view kVariable = "VUID-StandaloneSpirv-Location-04916";
constexpr std::string_view kStruct = "VUID-StandaloneSpirv-Location-04917";
constexpr std::string_view kMember = "VUID-StandaloneSpirv-Location-04919";
constexpr std::string_view kInputOverlap = "VUID-StandaloneSpirv-OpEntryPoint-08721";
constexpr std::string_view kOutputOverlap = "VUID-StandaloneSpirv-OpEntryPoint-08722";
constexpr std::string_view kOver3 = "VUID-StandaloneSpirv-Component-04920";
constexpr std::string_view kNarrowOverflow = "VUID-StandaloneSpirv-Component-04921";
constexpr std::string_view kWideOverflow = "VUID-StandaloneSpirv-Component-04922";
constexpr std::string_view kOdd = "VUID-StandaloneSpirv-Component-04923";
constexpr std::string_view kLongVector = "VUID-StandaloneSpirv-Component-07703";
constexpr std::string_view kNestedInput = "VUID-StandaloneSpirv-Execution-10584";
constexpr std::string_view kNestedOutput = "VUID-StandaloneSpirv-Execution-10585";
}  // namespace vuid

constexpr Rule kLocationMissing{"spirv.location.missing",
                                "An input or output that is not a built-in must have a Location",
                                kSection,
                                RuleTier::Reference,
                                {},
                                vuid_list<vuid::kVariable, vuid::kStruct, vuid::kMember>};
constexpr Rule kOnMember{"spirv.location.member", "A Location must be on either a variable or its top-level members",
                         kSection, RuleTier::Reference, "VUID-StandaloneSpirv-Location-04918"};
constexpr Rule kOnBuiltIn{"spirv.location.built-in", "A built-in must not have a Location or Component", kSection,
                          RuleTier::Reference, "VUID-StandaloneSpirv-Location-04915"};
constexpr Rule kLocationType{"spirv.location.type", "An input or output with a Location must consist of numeric types",
                             "Vulkan, User-Defined Variable Interface"};
constexpr Rule kLocationOverlap{"spirv.location.overlap",
                                "Two inputs, or two outputs, must not use the same component of a location",
                                kSection,
                                RuleTier::Reference,
                                {},
                                vuid_list<vuid::kInputOverlap, vuid::kOutputOverlap>};
constexpr Rule kMesh{"spirv.location.mesh", "The outputs of a mesh shader must have locations, and must not overlap",
                     kSection, RuleTier::SpecOnly};
constexpr Rule kInBuiltInBlock{"spirv.location.built-in-member",
                               "A member of a block of built-ins must not have a Location or Component", kSection,
                               RuleTier::SpecOnly, kOnBuiltIn.vuid};
constexpr Rule kTileImage{"spirv.location.tile-image", "Each tile image must have a Location of its own",
                          "Vulkan, Fragment Tile Image Interface", RuleTier::Reference,
                          "VUID-StandaloneSpirv-TileImageEXT-08723"};
constexpr Rule kMixed{"spirv.location.mixed-interpolation",
                      "Fragment inputs that share a location must have the same interpolation decorations", kSection,
                      RuleTier::SpecOnly, "VUID-StandaloneSpirv-Input-10604"};
constexpr Rule kComponentStorage{"spirv.component.storage", "Component is allowed only on inputs and outputs",
                                 "SPIR-V 3.2.19"};
constexpr Rule kComponentType{"spirv.component.type",
                              "Component is allowed only on scalars, vectors and arrays of them", kSection,
                              RuleTier::Reference, "VUID-StandaloneSpirv-Component-10583"};
constexpr Rule kComponentRange{
    "spirv.component.range",
    "A value with a Component must fit in the rest of its location, and be aligned within it",
    kSection,
    RuleTier::Reference,
    {},
    vuid_list<vuid::kOver3, vuid::kNarrowOverflow, vuid::kWideOverflow, vuid::kOdd, vuid::kLongVector>};
constexpr Rule kComponentArrays{"spirv.component.nested-array",
                                "An array of arrays may have a Component only if the outer array is per-vertex",
                                kSection,
                                RuleTier::SpecOnly,
                                {},
                                vuid_list<vuid::kNestedInput, vuid::kNestedOutput>};

/// The reference checks overlaps only below this location.
constexpr Word kLocationLimit = 4096;
constexpr Word kComponents = 4;

Word value_or_zero(Decorations decorations, Decoration kind) {
  const Decorated* found = decorations.find(kind);
  return found ? found->value() : 0;
}

/// A bit for each decoration that tells how a fragment input is interpolated.
Word interpolation_of(Decorations decorations) {
  using enum Decoration;
  Word bits = 0;
  for (const Decorated& decoration : decorations) {
    if (is_one_of(decoration.kind, NoPerspective, Flat, Centroid, Sample))
      bits |= 1U << static_cast<Word>(decoration.kind);
    if (decoration.kind == PerVertexKHR) bits |= 1;
  }
  return bits;
}

/// A variable, or a member of its struct, and the locations that it occupies.
struct Assignment {
  /// Assignments can overlap only within one space: inputs or outputs, per patch or not, of one blend index and one
  /// stream.
  std::uint64_t space;
  std::uint64_t location;
  Word component;
  Word interpolation;
  const Type* type;
  DecorationTarget part;
  const IoVariable* variable;
};

/// Collects the location assignments of one entry point, and sweeps over those of each space in order of location.
class Locations {
 public:
  void compute(Checker& checker) { checker_ = &checker; }

  void check(const EntryPoint& entry) {
    entry_ = &entry;
    if (checker_->module.uses_enumerant(StorageClass::TileImageEXT)) check_tile_images();
    assignments_.clear();
    const bool has_locations = kClassicStages.contains(entry.stage) || kMeshStages.contains(entry.stage);
    for (const IoVariable& variable : interface_of(*checker_, entry).inputs_and_outputs) {
      if (variable.is_built_in())
        check_built_in(variable);
      else if (has_locations && !(is_mesh() && (variable.is_input() || variable.has_anywhere(Decoration::PerTaskNV))))
        gather(variable);
    }
    std::sort(assignments_.begin(), assignments_.end(), [](const Assignment& a, const Assignment& b) {
      return std::tie(a.space, a.location, a.variable, a.part.member) <
             std::tie(b.space, b.location, b.variable, b.part.member);
    });
    for (std::size_t i = 0; i < assignments_.size(); ++i) {
      if (i == 0 || assignments_[i].space != assignments_[i - 1].space) lanes_ = {};
      place(assignments_[i]);
    }
  }

 private:
  /// One component of the even or the odd locations, and the assignment that occupies it furthest.
  struct Lane {
    const Assignment* owner = nullptr;
    std::uint64_t end = 0;
  };

  bool is_mesh() const { return kMeshStages.contains(entry_->stage); }

  /// An error that depends only on the variable is reported once, however many entry points list it.
  template <typename... Args>
  Finding report(const Rule& rule, std::string_view vuid, const IoVariable& variable, FormatString<Args...> format,
                 const Args&... args) {
    if (!variable.is_new) return {};
    const bool is_unchecked = is_mesh() && rule.tier == RuleTier::Reference && &rule != &kOnBuiltIn;
    return report_io(*checker_, {is_unchecked ? kMesh : rule, vuid.empty() ? rule.vuid : vuid}, variable, *entry_,
                     format, args...);
  }

  void check_tile_images() {
    tile_images_.clear();
    for (const Operand operand : interface_of(*checker_, *entry_).listed) {
      const Inst variable = operand.def();
      if (!is_variable(variable.op()) || variable[0].as<StorageClass>() != StorageClass::TileImageEXT) continue;
      if (const Decorated* location = checker_->module.decorations(operand.id()).find(Decoration::Location))
        tile_images_.emplace_back(location->value(), variable.at());
      else
        checker_->report(kTileImage, variable, "tile image {} has no Location", operand);
    }
    std::sort(tile_images_.begin(), tile_images_.end());
    std::uint64_t end = 0;
    for (const auto& [location, at] : tile_images_) {
      const Inst variable = checker_->module.inst_at(at);
      if (location < end)
        checker_->report(kTileImage, variable, "{} shares location {} with another tile image", variable.result(),
                         location);
      end = std::max(end, std::uint64_t{location} + extent_of(*checker_, variable_data_type(variable)).locations);
    }
  }

  void check_built_in(const IoVariable& variable) {
    for (const Decoration kind : {Decoration::Location, Decoration::Component}) {
      if (const Decorated* own = variable.decorations.find(kind))
        report(kOnBuiltIn, {}, variable, "{} is a built-in, so it cannot have a {}", variable, kind)
            .note(*own, "the decoration is here");
      else if (const Decorated* inner = find_on_members(checker_->module, *variable.structure, kind))
        report(kInBuiltInBlock, {}, variable, "{} of {} is a built-in, so it cannot have a {}",
               MemberName{*variable.structure, inner->member}, variable, kind)
            .note(*inner, "the decoration is here");
    }
  }

  void gather(const IoVariable& variable) {
    const Type* type = variable.type;
    if (variable.is_arrayed_in(entry_->stage)) type = &type->without_array();
    if (variable.decorations.has(Decoration::PerViewNV)) type = &type->without_array();
    const Decorated* location = variable.decorations.find(Decoration::Location);
    const bool is_struct = type->is(TypeKind::Struct);
    if (!location && !(is_struct && checker_->module.decorations(type->id()).has(Decoration::Block))) {
      report(kLocationMissing, is_struct ? vuid::kStruct : vuid::kVariable, variable, "{} has no Location", variable);
      return;
    }
    if (type->contains(Contains::Opaque) || type->contains(Contains::LogicalPointer) || type->is(TypeKind::Void)) {
      report(kLocationType, {}, variable, "{} is {}, which cannot be passed between stages", variable, *type)
          .note(without_arrays(*checker_, *type), "the type is declared here");
      return;
    }
    if (*variable.structure && !check_member_locations(variable, location)) return;
    if (is_struct) return gather_members(variable, location);
    if (type->element().is_any_array() && variable.decorations.has(Decoration::Component))
      report(kComponentArrays, variable.is_input() ? vuid::kNestedInput : vuid::kNestedOutput, variable,
             "{} has a Component, so it cannot be an array of arrays", variable);
    add_assignment(variable, {variable.inst}, *type, location->value());
  }

  bool check_member_locations(const IoVariable& variable, const Decorated* location) {
    const Decorated* inner = nullptr;
    if (location) {
      inner = extent_of(*checker_, *variable.structure).member_location;
    } else {
      for (const Operand member : variable.structure->declaration().operands())
        if (!inner) inner = extent_of(*checker_, member.as_type()).member_location;
    }
    if (!inner) return true;
    const Finding finding =
        location ? report(kOnMember, {}, variable, "{} has a Location, so its members cannot have one", variable)
                 : report(kOnMember, {}, variable, "{} has a Location on a member of a nested struct", variable);
    return !finding.note(*inner, "{} has a Location here", DecoratedMember{*inner})
                .note(checker_->module.def(checker_->module.words[inner->inst.at() + 1]),
                      "the member's struct is declared here")
                .is_error();
  }

  void gather_members(const IoVariable& variable, const Decorated* location) {
    std::uint64_t next = location ? location->value() : 0;
    for (Word member = 0; member < variable.structure->count; ++member) {
      const DecorationTarget part{variable.structure->declaration(), member};
      const Decorations decorations = part.decorations();
      const Type& type = decorations.has(Decoration::PerViewNV) ? part.type().without_array() : part.type();
      if (location)
        add_assignment(variable, part, type, std::exchange(next, next + extent_of(*checker_, type).locations));
      else if (const Decorated* own = decorations.find(Decoration::Location))
        add_assignment(variable, part, type, own->value());
      else
        report(kLocationMissing, vuid::kMember, variable, "neither {} nor its {} has a Location", variable,
               MemberName{*variable.structure, member});
    }
  }

  void add_assignment(const IoVariable& variable, DecorationTarget part, const Type& type, std::uint64_t location) {
    const Decorations own = part.is_member() ? part.decorations() : variable.decorations;
    const auto inherited = [&](Decoration kind) { return own.has(kind) ? own : variable.decorations; };
    const bool is_blended =
        entry_->stage == Stage::Fragment && value_or_zero(variable.decorations, Decoration::Index) == 1;
    const Word stream = entry_->stage == Stage::Geometry && !variable.is_input()
                            ? value_or_zero(inherited(Decoration::Stream), Decoration::Stream)
                            : 0;
    const bool is_patch = inherited(Decoration::Patch).has(Decoration::Patch);
    assignments_.push_back(
        {std::uint64_t{stream} << 3 | Word{is_blended} << 2 | Word{is_patch} << 1 | Word{variable.is_input()}, location,
         value_or_zero(own, Decoration::Component), interpolation_of(own) | interpolation_of(variable.decorations),
         &type, part, &variable});
  }

  void place(const Assignment& assignment) {
    if (assignment.component >= kComponents) return;
    // An array or matrix repeats the pattern of one vector, which spans two locations if it has over four words.
    const Type& innermost = without_arrays(*checker_, *assignment.type);
    const Type& vector = innermost.is(TypeKind::Matrix) ? innermost.element() : innermost;
    const Word words = vector.is(TypeKind::Struct) ? kComponents
                                                   : static_cast<Word>(std::clamp<std::uint64_t>(vector.count, 1, 4)) *
                                                         (vector.width == 64 ? 2 : 1);
    const Word period = words > kComponents ? 2 : 1;
    const Word count =
        &vector == assignment.type && vector.width != 0 ? period : extent_of(*checker_, *assignment.type).locations;
    for (Word i = 0; i < std::min<Word>(count, 2); ++i) {
      const Word taken = words - i % period * kComponents;
      if (!occupy(assignment, assignment.location + i, assignment.location + count,
                  std::min(assignment.component + taken, kComponents)))
        return;
    }
  }

  /// Occupies every second location from `location` to `end`. Returns false after an overlap.
  bool occupy(const Assignment& assignment, std::uint64_t location, std::uint64_t end, Word end_component) {
    const Assignment* mismatched = nullptr;
    for (Word component = 0; component < kComponents; ++component) {
      Lane& lane = lanes_[location % 2][component];
      const Assignment* owner = lane.end > location ? lane.owner : nullptr;
      if (owner && owner->interpolation != assignment.interpolation) mismatched = owner;
      if (component < assignment.component || component >= end_component) continue;
      if (owner) {
        const auto [first, second] = in_declaration_order(*owner, assignment);
        const Rule& rule = is_mesh() ? kMesh : kLocationOverlap;
        report_io(*checker_,
                  {rule, location < kLocationLimit ? rule.tier : RuleTier::SpecOnly,
                   second->variable->is_input() ? vuid::kInputOverlap : vuid::kOutputOverlap},
                  *second->variable, *entry_, "{} and {} both use component {} of location {}", first->part,
                  second->part, component, location)
            .note(first->part, "{} is declared here", first->part);
        return false;
      }
      lane = {&assignment, end};
    }
    if (!mismatched || entry_->stage != Stage::Fragment || !assignment.variable->is_input()) return true;
    const auto [first, second] = in_declaration_order(*mismatched, assignment);
    return !report_io(*checker_, kMixed, *second->variable, *entry_,
                      "{} and {} share location {}, but are interpolated differently", first->part, second->part,
                      location)
                .note(first->part, "{} is declared here", first->part)
                .is_error();
  }

  static std::pair<const Assignment*, const Assignment*> in_declaration_order(const Assignment& a,
                                                                              const Assignment& b) {
    return std::tie(a.variable, a.part.member) < std::tie(b.variable, b.part.member) ? std::pair(&a, &b)
                                                                                     : std::pair(&b, &a);
  }

  Checker* checker_ = nullptr;
  const EntryPoint* entry_ = nullptr;
  std::vector<Assignment> assignments_;
  std::array<std::array<Lane, kComponents>, 2> lanes_;  // by the parity of the location
  std::vector<std::pair<Word, Word>> tile_images_;      // each one's location and word offset
};

}  // namespace

void check_component(Checker& checker, const DecorationTarget& target, const Decorated& decoration) {
  const auto report = [&]<typename... Args>(Citation cited, FormatString<Args...> format, const Args&... args) {
    report_decoration(checker, cited, target, decoration, format, args...);
  };
  if (is_variable(target.inst.op()) && !kInputOrOutput.contains(target.inst[0].as<StorageClass>()))
    return report(kComponentStorage, "{} is in the {} storage class, so it cannot have a Component", target,
                  target.inst[0]);
  if (!checker.vulkan()) return;
  const Type& type = without_arrays(checker, target.type());
  const Word component = decoration.value();
  const bool is_wide = type.width == 64;
  if (!pattern::numbers.or_vector().matches(type))
    report(kComponentType, "{} is {}, but only scalars and vectors of numbers can have a Component", target,
           target.type());
  else if (component >= kComponents)
    report({kComponentRange, vuid::kOver3}, "component {} is out of range: a location has components 0 to 3",
           component);
  else if (is_wide && type.count > 2)
    report({kComponentRange, vuid::kLongVector}, "{} occupies two locations, so it cannot have a Component", type);
  else if (is_wide && component % 2 != 0)
    report({kComponentRange, vuid::kOdd}, "{} must start at component 0 or 2, not {}", type, component);
  else if (type.count * (is_wide ? 2 : 1) > kComponents - component)
    report({kComponentRange, is_wide ? vuid::kWideOverflow : vuid::kNarrowOverflow},
           "{} does not fit in a location when it starts at component {}", type, component);
}

extern constexpr Topic kLocationTopic{
    .rules = {&kLocationMissing, &kOnMember, &kOnBuiltIn, &kLocationType, &kLocationOverlap, &kMesh, &kInBuiltInBlock,
              &kTileImage, &kMixed, &kComponentStorage, &kComponentType, &kComponentRange, &kComponentArrays},
    .applies = [](const Checker& checker) { return checker.vulkan(); },
    .entry_point = [](Checker& checker, const EntryPoint& entry) { checker.analysis<Locations>().check(entry); },
};

}  // namespace irvet::spirv
