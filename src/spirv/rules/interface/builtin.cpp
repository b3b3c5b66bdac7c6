// Built-in variables and blocks: their structure and, in Vulkan, the stage, storage class and type of each.
#include "spirv/rules/interface/builtin.h"

#include <algorithm>
#include <array>

#include "spirv/check/topic.h"
#include "spirv/module/declarations.h"

namespace irvet::spirv {
namespace {

using Stage = ExecutionModel;

constexpr std::string_view kInputTwiceVuid = "VUID-StandaloneSpirv-OpEntryPoint-09658";
constexpr std::string_view kOutputTwiceVuid = "VUID-StandaloneSpirv-OpEntryPoint-09659";
constexpr std::string_view kCullTwiceVuid = "VUID-CullPrimitiveEXT-CullPrimitiveEXT-10591";

/// The VUIDs for the types of a mesh shader's per-primitive outputs.
constexpr std::pair<BuiltIn, Word> kMeshTypeVuids[] = {{BuiltIn::PrimitiveId, 10595},
                                                       {BuiltIn::Layer, 10592},
                                                       {BuiltIn::ViewportIndex, 10601},
                                                       {BuiltIn::PrimitiveShadingRateKHR, 10598}};

/// The VUIDs in `kColumns` of the rows that the reference checks, or of those that it does not.
template <bool kIsChecked, auto... kColumns>
std::vector<std::string> builtin_column_vuids() {
  std::vector<std::string> vuids;
  for (const BuiltInRow& row : built_in_rows())
    for (const Word number : {row.vuids.*kColumns...})
      if (number != 0 && row.is(BuiltInRow::kUnchecked) != kIsChecked)
        vuids.push_back(built_in_vuid(row.built_in, number));
  std::sort(vuids.begin(), vuids.end());
  vuids.erase(std::unique(vuids.begin(), vuids.end()), vuids.end());
  return vuids;
}

std::vector<std::string> type_vuids() {
  std::vector<std::string> vuids = builtin_column_vuids<true, &BuiltInVuids::type>();
  for (const auto& [built_in, number] : kMeshTypeVuids) vuids.push_back(built_in_vuid(built_in, number));
  return vuids;
}

using V = BuiltInVuids;

constexpr Rule kMixedBlock{"spirv.builtin.mixed-block", "If one member of a struct is a built-in, all members must be",
                           "SPIR-V 2.16.1"};
constexpr Rule kNestedBlock{"spirv.builtin.nested-block",
                            "A struct of built-ins must not be a member of another struct", "SPIR-V 2.16.1"};
constexpr Rule kBlock{"spirv.builtin.block", "A struct of built-ins that an entry point lists must be a Block",
                      "Vulkan, Built-In Interface Block", RuleTier::Reference, "VUID-StandaloneSpirv-Location-04919"};
constexpr Rule kOneBlock{"spirv.builtin.one-block",
                         "An entry point must have at most one input and one output struct of built-ins",
                         "SPIR-V 2.16.1"};
constexpr Rule kUnknown{"spirv.builtin.unknown", "Only built-ins that Vulkan defines may be used", kBuiltInChapter,
                        RuleTier::Reference, "VUID-StandaloneSpirv-BuiltIn-04668"};
constexpr Rule kTwice{"spirv.builtin.repeated",
                      "An entry point must have each built-in at most once as an input and once as an output",
                      kBuiltInChapter,
                      RuleTier::Reference,
                      {},
                      vuid_list<kInputTwiceVuid, kOutputTwiceVuid, kCullTwiceVuid>};
constexpr Rule kBuiltInMember{"spirv.builtin.member", "Subgroup built-ins must be variables, not struct members",
                              kBuiltInChapter};
constexpr Rule kBuiltInStage{"spirv.builtin.stage",
                             "A built-in must be used only in the stages that support it",
                             kBuiltInChapter,
                             RuleTier::Reference,
                             {},
                             builtin_column_vuids<true, &V::stage>};
constexpr Rule kNewerStage{
    "spirv.builtin.extension-stage",
    "ViewIndex, NumWorkgroups and PrimitiveId must not be read in a task, mesh or ray stage that lacks them",
    kBuiltInChapter, RuleTier::SpecOnly};
constexpr Rule kStorage{"spirv.builtin.storage",
                        "A built-in must have the storage class that its stage requires",
                        kBuiltInChapter,
                        RuleTier::Reference,
                        {},
                        builtin_column_vuids<true, &V::storage, &V::output_storage, &V::input_storage>};
constexpr Rule kBuiltInType{"spirv.builtin.type",
                            "A built-in must have the type that Vulkan specifies",
                            kBuiltInChapter,
                            RuleTier::Reference,
                            {},
                            type_vuids};
constexpr Rule kBuiltInArrayed{
    "spirv.builtin.arrayed", "A built-in must be arrayed exactly in the stages where it is per-vertex or per-primitive",
    kBuiltInChapter, RuleTier::Tolerated};
constexpr Rule kVendor{"spirv.builtin.vendor",
                       "A vendor built-in must have the stage, storage class and type that its extension specifies",
                       kBuiltInChapter,
                       RuleTier::SpecOnly,
                       {},
                       builtin_column_vuids<false, &V::stage, &V::storage, &V::type, &V::output_storage>};
constexpr Rule kUnused{"spirv.builtin.unused",
                       "An unused built-in, or a vendor built-in in a block, must also be valid for its stage",
                       kBuiltInChapter, RuleTier::Tolerated};

const BuiltInRow* row_of(const Decorated& decoration) {
  return decoration.kind == Decoration::BuiltIn ? find_built_in(decoration.parameter().as<BuiltIn>()) : nullptr;
}

/// The first built-in member of each struct, by Type::index, so that no use of a struct searches it again.
struct BuiltInStructs {
  void compute(Checker& checker) { first.assign(checker.module.types.size() + 1, nullptr); }
  std::vector<const Decorated*> first;
};

void check_struct(Checker& checker, Inst inst) {
  const Module& module = checker.module;
  const Type& type = inst.result().as_type();
  std::vector<const Decorated*>& first_built_in = checker.type_analysis<BuiltInStructs>().first;

  for (const Operand member : inst.operands()) {
    if (!member.as_type().contains(TypeKind::Struct)) continue;
    const Type& inner = without_arrays(checker, member.as_type());
    if (first_built_in[inner.index])
      checker.report({kNestedBlock, inner == member.as_type() ? RuleTier::Reference : RuleTier::SpecOnly}, member,
                     "{} has built-in members, so it cannot be nested as {}", inner,
                     MemberOf{type, member.at() - inst[0].at()});
  }

  first_built_in[type.index] = find_on_members(module, type, Decoration::BuiltIn);
  if (!first_built_in[type.index]) return;
  for (Word member = 0; member < type.count; ++member) {
    const Decorated* decoration = module.member_decorations(type.id(), member).find(Decoration::BuiltIn);
    if (!decoration) {
      checker
          .report(kMixedBlock, inst[member], "{} is not a built-in, but {} is", MemberOf{type, member},
                  MemberName{type, first_built_in[type.index]->member})
          .help("move the other members to a separate struct");
      return;
    }
    if (const BuiltInRow* row = row_of(*decoration); row && row->is(BuiltInRow::kNoMember) && checker.vulkan())
      checker.report(kBuiltInMember, inst[member], "{} must be a variable, not {}", row->built_in,
                     MemberOf{type, member});
  }
}

/// The rules that do not depend on the stage. Returns false after an error.
bool check_declaration(Checker& checker, Inst variable, DecorationTarget part, const Decorated& decoration) {
  const BuiltInRow* row = row_of(decoration);
  if (!row) return true;
  const auto storage = variable[0].as<StorageClass>();
  const bool reads = !row->flow.inputs.empty();
  const bool writes = !row->flow.outputs.empty();
  if ((storage == StorageClass::Input && reads) || (storage == StorageClass::Output && writes)) return true;
  return !checker
              .report_independent({row->is(BuiltInRow::kUnchecked) ? kVendor : kStorage,
                                   built_in_vuid(row->built_in, row->vuids.storage)},
                                  variable, "{} is in the {} storage class, but must be an {}", row->built_in, storage,
                                  reads && writes ? "Input or Output"
                                  : reads         ? "Input"
                                                  : "Output")
              .note(decoration, "{} is decorated {} here", part, row->built_in)
              .note(variable.type(), "the pointer type is declared here")
              .is_error();
}

void check_builtin_members(Checker& checker, Inst inst) {
  if (!checker.vulkan() || !variable_data_type(inst).contains(TypeKind::Struct)) return;
  const Type& structure = without_arrays(checker, variable_data_type(inst));
  if (!checker.type_analysis<BuiltInStructs>().first[structure.index]) return;
  // A struct with more members than there are built-ins repeats some.
  for (Word member = 0; member < std::min<std::uint64_t>(structure.count, built_in_rows().size()); ++member) {
    const DecorationTarget part{structure.declaration(), member};
    const Decorated* decoration = part.decorations().find(Decoration::BuiltIn);
    if (decoration && !check_declaration(checker, inst, part, *decoration)) return;
  }
}

/// Returns false after an error.
bool check_flow(Checker& checker, const BuiltInUse& use) {
  const Stage stage = use.entry.stage;
  const Flow flow = use.row.flow;
  const BuiltInVuids vuids = use.row.vuids;
  const bool is_input = use.variable.is_input();
  if (!flow.stages().contains(stage)) {
    const bool is_unchecked = (use.built_in() == BuiltIn::ViewIndex && stage != Stage::GLCompute) ||
                              (use.built_in() == BuiltIn::NumWorkgroups && kWorkgroupStages.contains(stage));
    return !use.report(checker, is_unchecked ? kNewerStage : kBuiltInStage, use.vuid(vuids.stage),
                       "{} is not available in the {} stage", use.built_in(), stage)
                .help("it is available in {}", flow.stages())
                .is_error();
  }
  const StageSet stages = is_input ? flow.inputs : flow.outputs;
  if (stages.contains(stage) || stages.empty()) return true;  // for the latter, see check_declaration
  const bool is_unchecked = use.built_in() == BuiltIn::PrimitiveId && stage == Stage::MeshNV;
  return !use.report(checker, is_unchecked ? kNewerStage : kStorage,
                     use.vuid(is_input ? vuids.output_storage : vuids.input_storage),
                     "{} is an {} of the {} stage, but {} is an {}", use.built_in(), is_input ? "Output" : "Input",
                     stage, use.variable.inst.result(), use.variable.storage)
              .is_error();
}

bool has_type_of(const BuiltInRow& row, const Type& type) {
  if (row.is(BuiltInRow::kRows)) return type.is(TypeKind::Array) && row.type.matches(type.element());
  return row.type.matches(type) && (!type.is(TypeKind::Matrix) || type.element().count == 3);
}

std::string describe_type(const BuiltInRow& row) {
  const bool is_matrix = (row.type.traits & trait::kForms) == trait::kMatrix;
  return formatv("{}{}{}", row.is(BuiltInRow::kRows) ? "an array whose elements are each " : "", row.type,
                 is_matrix ? " and 3 rows" : "");
}

/// Whether its type depends on the stage, which may put it in an array.
bool may_be_arrayed(const BuiltInRow& row) {
  return row.is(BuiltInRow::kPerVertex) || row.is(BuiltInRow::kPerPrimitive);
}

/// The rules that apply to every decoration, even if no entry point lists it.
void check_decoration(Checker& checker, DecorationTarget target, const Decorated& decoration) {
  const BuiltInRow* row = row_of(decoration);
  if (decoration.parameter().as<BuiltIn>() == BuiltIn::VertexId)  // the others already need a non-Vulkan capability
    report_decoration(checker, kUnknown, target, decoration, "VertexId is not available in Vulkan")
        .help("use VertexIndex");
  else if (row && !may_be_arrayed(*row) && target.type() && !has_type_of(*row, target.type()))
    report_decoration(
        checker,
        {row->is(BuiltInRow::kUnchecked) ? kVendor : kBuiltInType, built_in_vuid(row->built_in, row->vuids.type)},
        target, decoration, "{} is {}, but {} must be {}", target, target.type(), row->built_in, describe_type(*row));
}

void check_decorations(Checker& checker) {
  const Module& module = checker.module;
  if (!checker.vulkan()) return;
  for (const Id id : module.decorated_ids) {
    const bool is_struct = module.ids[id].op == Op::TypeStruct;
    if (!is_struct && !is_variable(module.ids[id].op)) continue;
    if (const Decorated* own = is_struct ? nullptr : module.decorations(id).find(Decoration::BuiltIn))
      check_declaration(checker, module.def(id), {module.def(id)}, *own);
    for (const Decorated& decoration : module.all_decorations(id))
      if (decoration.kind == Decoration::BuiltIn && (decoration.member != kNone) == is_struct)
        check_decoration(checker, {module.def(id), decoration.member}, decoration);
  }
}

bool needs_array(const BuiltInUse& use) {
  const Stage stage = use.entry.stage;
  if (use.row.is(BuiltInRow::kPerVertex)) return stage != Stage::Fragment && use.variable.is_arrayed_in(stage);
  return use.row.is(BuiltInRow::kPerPrimitive) && kMeshStages.contains(stage);
}

/// Whether the reference accepts a built-in with or without an array around it.
bool is_array_optional(const BuiltInUse& use) {
  const Stage stage = use.entry.stage;
  if (use.part.is_member()) return stage == Stage::MeshEXT && use.row.is(BuiltInRow::kPerPrimitive);
  if (use.row.is(BuiltInRow::kPerVertex)) return !is_one_of(stage, Stage::Vertex, Stage::Fragment);
  if (use.built_in() == BuiltIn::PrimitiveShadingRateKHR) return stage == Stage::MeshNV;
  return stage != Stage::MeshEXT && use.row.is(BuiltInRow::kPerPrimitive);
}

/// Returns false after an error. Whether an array is expected is known only if the stage and storage class are valid.
bool check_type(Checker& checker, const BuiltInUse& use, bool has_valid_flow) {
  const Type& type = use.part.type();
  if (!may_be_arrayed(use.row)) return has_type_of(use.row, type);  // see check_decoration
  const bool fits_bare = has_type_of(use.row, type);
  const bool fits_in_array = type.is(TypeKind::Array) && has_type_of(use.row, type.element());
  const bool wants_array = needs_array(use) && !use.part.is_member();
  if (!has_valid_flow ? fits_bare || fits_in_array : wants_array ? fits_in_array : fits_bare) return true;
  const bool differs_in_array_only = (fits_bare || fits_in_array) && is_array_optional(use);
  return !use.report(checker, differs_in_array_only ? kBuiltInArrayed : kBuiltInType, use.type_vuid(),
                     "{} is {}, but must be {}{}", use.built_in(), type, describe_type(use.row),
                     !wants_array                         ? ""
                     : use.row.is(BuiltInRow::kPerVertex) ? ", in an array with one element per vertex"
                                                          : ", in an array with one element per primitive")
              .is_error();
}

void check_block_array(Checker& checker, const BuiltInUse& use) {
  const bool is_array = use.variable.type->is_any_array();
  const Stage stage = use.entry.stage;
  if (is_array == needs_array(use) || (!is_array && stage == Stage::MeshEXT))
    return;  // the latter is checked for all mesh outputs
  // In a stage without arrayed I/O, the reference reports such an array as a variable without a Location.
  const bool is_checked = is_array && kClassicStages.contains(stage) && !use.variable.is_arrayed_in(stage);
  report_io(checker, {is_checked ? kBuiltInType : kBuiltInArrayed, use.type_vuid()}, use.variable, use.entry,
            "in the {} stage, {} contains {}, so it {} be an array", stage, use.variable, use.built_in(),
            is_array ? "cannot" : "must");
}

/// The built-ins seen so far in one entry point.
struct Seen {
  struct Place {
    BuiltIn built_in;
    StorageClass storage;
    const IoVariable* variable;
  };
  void compute(Checker& /*checker*/) {}
  std::vector<Place> all;
};

/// Returns false if the built-in is a duplicate, which keeps `seen` no longer than the list of all built-ins.
bool check_once(Checker& checker, const EntryPoint& entry, const IoVariable& variable, const Decorated& decoration,
                std::vector<Seen::Place>& seen) {
  const auto built_in = decoration.parameter().as<BuiltIn>();
  for (const Seen::Place& other : seen) {
    if (other.built_in != built_in || other.storage != variable.storage) continue;
    const std::string_view vuid = built_in == BuiltIn::CullPrimitiveEXT ? kCullTwiceVuid
                                  : variable.is_input()                 ? kInputTwiceVuid
                                                                        : kOutputTwiceVuid;
    report_io(checker, {kTwice, vuid}, variable, entry, "{} has the {} {} twice", entry, variable.storage, built_in)
        .note(*other.variable, "{} is also {}", *other.variable, built_in);
    return false;
  }
  seen.push_back({built_in, variable.storage, &variable});
  return true;
}

void check_vulkan_variable(Checker& checker, const EntryPoint& entry, const IoVariable& variable,
                           std::vector<Seen::Place>& seen) {
  const bool in_block = variable.has_built_in_members;
  const Inst target = in_block ? variable.structure->declaration() : variable.inst;
  bool is_first = true;
  const Decorated* last = nullptr;
  for (const Decorated& decoration : checker.module.all_decorations(target.id())) {
    if (decoration.kind != Decoration::BuiltIn || (in_block && decoration.member >= variable.structure->count))
      continue;
    if (const Decorated* before = std::exchange(last, &decoration); before && before->member == decoration.member)
      continue;  // a repeated decoration is reported as such
    if (!check_once(checker, entry, variable, decoration, seen)) return;
    const BuiltInRow* row = row_of(decoration);
    if (!row) continue;
    const BuiltInUse use{entry, variable, {target, decoration.member}, decoration, *row};
    if (variable.is_new) {
      const bool has_valid_flow = check_flow(checker, use);
      const bool has_type = check_type(checker, use, has_valid_flow);
      if (!has_valid_flow) return;  // the other members would repeat the error
      if (!has_type) continue;
      if (in_block && std::exchange(is_first, false)) check_block_array(checker, use);
    }
    if (row->flow.stages().contains(entry.stage)) check_built_in_needs(checker, use);
  }
}

/// Before SPIR-V 1.4 an entry point may list a variable twice, but Vulkan then counts its built-ins twice.
void check_relisted(Checker& checker, const EntryPoint& entry, Operand operand) {
  const Inst variable = operand.def();
  const auto storage = variable[0].as<StorageClass>();
  if (!is_variable(variable.op()) || !kInputOrOutput.contains(storage)) return;
  if (checker.module.decorations(operand.id()).has(Decoration::BuiltIn) ||
      checker.type_analysis<BuiltInStructs>().first[without_arrays(checker, variable_data_type(variable)).index])
    checker
        .report({kTwice, storage == StorageClass::Input ? kInputTwiceVuid : kOutputTwiceVuid}, operand,
                "{} lists the built-in {} twice", entry, operand)
        .note(variable, "the variable is declared here");
}

void check_built_ins(Checker& checker, const EntryPoint& entry) {
  std::vector<Seen::Place>& seen = checker.analysis<Seen>().all;
  seen.clear();
  const Interface& interface = interface_of(checker, entry);
  if (checker.vulkan() && !checker.since({1, 4}))
    for (const Operand operand : interface.repeated) check_relisted(checker, entry, operand);
  std::array<const IoVariable*, 2> blocks{};
  for (const IoVariable& variable : interface.inputs_and_outputs) {
    if (!variable.is_built_in()) continue;
    if (variable.has_built_in_members) {
      // The reference does not look into arrays.
      const auto tier_of = [](const IoVariable& each) {
        return each.type == each.structure ? RuleTier::Reference : RuleTier::SpecOnly;
      };
      if (variable.is_new && !checker.module.decorations(variable.structure->id()).has(Decoration::Block))
        report_io(checker, {kBlock, tier_of(variable)}, variable, entry, "{} contains built-ins, so it must be a Block",
                  *variable.structure);
      // A mesh shader has one block for its vertices and one for its primitives.
      const bool counts = variable.type == variable.structure ||
                          (!kMeshStages.contains(entry.stage) && checker.wants({kOneBlock, RuleTier::SpecOnly}));
      if (const IoVariable* other = counts ? std::exchange(blocks[variable.is_input() ? 0 : 1], &variable) : nullptr)
        report_io(checker, {kOneBlock, std::max(tier_of(variable), tier_of(*other))}, variable, entry,
                  "{} is a second struct of built-ins", variable)
            .note(*other, "the first is {}", *other)
            .note(*entry.function, "both are used by function {}", entry.function->inst.result());
    }
    if (checker.vulkan()) check_vulkan_variable(checker, entry, variable, seen);
  }
}

constexpr InstructionCheck kBuiltInChecks[] = {
    {{Op::TypeStruct}, check_struct},
    {{Op::Variable, Op::UntypedVariableKHR}, check_builtin_members},
};

}  // namespace

std::string BuiltInUse::type_vuid() const {
  for (const auto& [of, number] : kMeshTypeVuids)
    if (of == built_in() && entry.stage == Stage::MeshEXT) return vuid(number);
  return vuid(row.vuids.type);
}

Citation BuiltInUse::cite(const Rule& rule, std::string_view cited) const {
  if (rule.tier != RuleTier::Reference) return {rule, cited};
  // Compilers declare the block members of every enabled extension, used or not.
  if (row.is(BuiltInRow::kUnchecked)) return {part.is_member() ? kUnused : kVendor, cited};
  return {variable.use ? rule : kUnused, cited};
}

extern constexpr Topic kBuiltInTopic{
    .rules = {&kMixedBlock, &kNestedBlock, &kBlock, &kOneBlock, &kUnknown, &kTwice, &kBuiltInMember, &kBuiltInStage,
              &kNewerStage, &kStorage, &kBuiltInType, &kBuiltInArrayed, &kVendor, &kUnused},
    .applies = [](const Checker& checker) { return checker.module.uses_enumerant(Decoration::BuiltIn); },
    .looks_at_forms = true,
    .instructions = kBuiltInChecks,
    .entry_point = check_built_ins,
    .whole_module = check_decorations,
};

}  // namespace irvet::spirv
