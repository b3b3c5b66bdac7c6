#include "spirv/rules/interface/io.h"

#include <algorithm>

#include "spirv/check/reach.h"
#include "spirv/check/type_facts.h"

namespace irvet::spirv {
namespace {

Word capped(std::uint64_t value) { return static_cast<Word>(std::min<std::uint64_t>(value, Extent::kHuge)); }

class Extents {
 public:
  void compute(Checker& checker) { known_.reset(checker.module); }

  const Extent& of(const Module& module, const Type& type) {
    return known_.of(type, [&](const Type& next) { return measure(module, next); });
  }

 private:
  Extent measure(const Module& module, const Type& type) const {
    if (type.is(TypeKind::Struct)) return measure_struct(module, type);
    const std::uint64_t count = std::max<Word>(capped(type.count), 1);
    if (type.is_any_array() || type.is(TypeKind::Matrix)) {
      Extent extent = known_[type.element()];
      if (type.is(TypeKind::Matrix)) extent.innermost = &type;
      extent.locations = capped(extent.locations * count);
      extent.bytes = capped(extent.bytes * count);
      return extent;
    }
    const std::uint64_t components = count * (type.width == 64 ? 2 : 1);
    return {&type, capped((components + 3) / 4), capped(count * (type.width / 8))};
  }

  Extent measure_struct(const Module& module, const Type& type) const {
    using enum Decoration;
    Extent extent{&type};
    for (const Operand member : type.declaration().operands()) {
      const Extent& part = known_[member.as_type()];
      extent.locations = capped(extent.locations + part.locations);
      extent.bytes = capped(extent.bytes + part.bytes);
      if (part.member_interpolation) extent.member_interpolation = part.member_interpolation;
      if (part.member_location) extent.member_location = part.member_location;
      if (part.member_offset) extent.member_offset = part.member_offset;
      if (part.member_invariant) extent.member_invariant = part.member_invariant;
    }
    for (const Decorated& decoration : module.all_decorations(type.id())) {
      if (decoration.member == kNone) break;
      if (is_one_of(decoration.kind, NoPerspective, Flat, Patch, Centroid, Sample))
        extent.member_interpolation = &decoration;
      if (decoration.kind == Location) extent.member_location = &decoration;
      if (decoration.kind == Offset) extent.member_offset = &decoration;
      if (decoration.kind == Invariant) extent.member_invariant = &decoration;
      extent.own_invariant |= decoration.kind == Invariant;
    }
    return extent;
  }

  TypeFacts<Extent> known_;
};

class Interfaces {
 public:
  void compute(Checker& checker) {
    const Module& module = checker.module;
    entry_ = nullptr;
    weight_ = 0;
    if (marks_.size() < module.links.size()) marks_.resize(module.links.size());
    history_.assign(module.entry_points.size() > 1 ? module.links.size() : 0, {});
  }

  const Interface& of(Checker& checker, const EntryPoint& entry) {
    if (std::exchange(entry_, &entry) != &entry) {
      read_list(checker, entry);
      match_uses(checker, entry);
      if (!history_.empty()) mark_new_variables(checker.module, entry.stage);
    }
    return interface_;
  }

 private:
  /// An id's index in the two lists. Marks are never cleared: a mark is valid only if `listed` agrees with it.
  struct Mark {
    Word listed = 0;
    Word io = kNone;
  };
  struct History {
    StageSet listed;
    StageSet used;
  };

  bool is_listed(Id id, Mark mark) const {
    return mark.listed < interface_.listed.size() && interface_.listed[mark.listed].id() == id;
  }

  /// Rules look at each member of each listed variable, and a small module can list a large struct many times.
  bool is_within_limit(Checker& checker, Operand variable, const Type& structure) {
    if (weight_ > kMaxWeight) return false;
    const Module& module = checker.module;
    weight_ +=
        structure.count + module.all_decorations(structure.id()).size() + module.all_decorations(variable.id()).size();
    if (weight_ <= kMaxWeight) return true;
    checker.report(kInterfaceLimit, variable,
                   "the inputs and outputs of all entry points have more than {} members and decorations", kMaxWeight);
    return false;
  }

  void read_list(Checker& checker, const EntryPoint& entry) {
    const Module& module = checker.module;
    interface_.listed.clear();
    interface_.inputs_and_outputs.clear();
    interface_.repeated.clear();
    for (const Operand operand : entry.interface) {
      Mark& mark = marks_[operand.definition().links];
      if (is_listed(operand.id(), mark)) {
        interface_.repeated.push_back(operand);
        continue;
      }
      mark = {static_cast<Word>(interface_.listed.size()), kNone};
      interface_.listed.push_back(operand);
      const Inst inst = operand.def();
      const auto storage = inst[0].as<StorageClass>();
      if (!is_variable(inst.op()) || !kInputOrOutput.contains(storage) || !variable_data_type(inst)) continue;
      const Type& innermost = without_arrays(checker, variable_data_type(inst));
      const Type& structure = innermost.is(TypeKind::Struct) ? innermost : kNoType;
      if (!is_within_limit(checker, operand, structure)) continue;
      mark.io = static_cast<Word>(interface_.inputs_and_outputs.size());
      interface_.inputs_and_outputs.push_back({inst, Inst(), module.decorations(operand.id()),
                                               &variable_data_type(inst), &structure, storage,
                                               find_on_members(module, structure, Decoration::BuiltIn) != nullptr});
    }
  }

  void match_uses(Checker& checker, const EntryPoint& entry) {
    const Module& module = checker.module;
    interface_.unlisted.clear();
    for (const Use& use : globals_used_by(checker, entry)) {
      const Id id = module.words[use.at];
      const Mark mark = marks_[module.ids[id].links];
      if (!is_listed(id, mark))
        interface_.unlisted.push_back(use);
      else if (mark.io != kNone)
        interface_.inputs_and_outputs[mark.io].use = module.inst_at(use.inst_at);
    }
  }

  void mark_new_variables(const Module& module, ExecutionModel stage) {
    for (IoVariable& variable : interface_.inputs_and_outputs) {
      History& history = history_[module.ids[variable.inst.id()].links];
      variable.is_new = !(variable.use ? history.used : history.listed).contains(stage);
      history.listed = history.listed | StageSet{stage};
      if (variable.use) history.used = history.used | StageSet{stage};
    }
  }

  static constexpr std::uint64_t kMaxWeight = 2'000'000;

  const EntryPoint* entry_ = nullptr;
  std::uint64_t weight_ = 0;
  Interface interface_;
  // By Definition::links, which each global variable that is listed or used has.
  std::vector<Mark> marks_;
  std::vector<History> history_;
};

}  // namespace

const Extent& extent_of(Checker& checker, const Type& type) {
  return checker.type_analysis<Extents>().of(checker.module, type);
}

const Decorated* find_on_members(const Module& module, const Type& type, Decoration kind) {
  for (const Decorated& decoration : module.all_decorations(type.id()))
    if (decoration.kind == kind && decoration.member < type.count) return &decoration;
  return nullptr;
}

bool IoVariable::is_arrayed_in(ExecutionModel stage) const {
  switch (stage) {
    case ExecutionModel::TessellationControl: return !has_anywhere(Decoration::Patch);
    case ExecutionModel::TessellationEvaluation: return is_input() && !has_anywhere(Decoration::Patch);
    case ExecutionModel::Geometry:
      return is_input() && (type->is_any_array() || !has_anywhere(Decoration::PassthroughNV));
    case ExecutionModel::Fragment: return is_input() && has_anywhere(Decoration::PerVertexKHR);
    default: return !is_input() && kMeshStages.contains(stage);
  }
}

std::string describe(const IoVariable& variable) {
  return formatv("{} {}", variable.is_input() ? "input" : "output", variable.inst.result());
}

const Interface& interface_of(Checker& checker, const EntryPoint& entry) {
  return checker.analysis<Interfaces>().of(checker, entry);
}

Finding note_interface(Finding finding, const IoVariable& variable, const EntryPoint& entry) {
  if (*variable.structure) finding.note(*variable.structure, "its struct is declared here");
  if (variable.use) finding.note(variable.use, "it is used here");
  return finding.note(entry, "it is listed by the {}", entry);
}

}  // namespace irvet::spirv
