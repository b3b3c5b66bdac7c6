// The size of a workgroup, whether an execution mode or the WorkgroupSize built-in gives it.
#include <array>
#include <bit>
#include <optional>

#include "spirv/check/reach.h"
#include "spirv/check/topic.h"
#include "spirv/rules/interface/builtin.h"

namespace irvet::spirv {
namespace {

constexpr Rule kWorkgroupMissing{"spirv.workgroup.missing-size",
                                 "A compute, task or mesh shader must declare its workgroup size", kStandalone,
                                 RuleTier::Reference, "VUID-StandaloneSpirv-None-10685"};
constexpr Rule kEmpty{"spirv.workgroup.empty", "Each dimension of a workgroup must be nonzero", "SPIR-V 2.16.1"};
constexpr Rule kSizeById{"spirv.workgroup.size-by-id", "LocalSizeId requires Vulkan 1.3, or the maintenance4 feature",
                         "Vulkan, Runtime SPIR-V Validation"};
constexpr Rule kQuads{
    "spirv.workgroup.derivative-quads", "Derivative quads require a workgroup of even width and height",
    "SPV_KHR_compute_shader_derivatives", RuleTier::Reference, "VUID-StandaloneSpirv-DerivativeGroupQuadsKHR-10151"};
constexpr Rule kLinear{
    "spirv.workgroup.derivative-linear", "Linear derivative groups require a workgroup whose size is a multiple of 4",
    "SPV_KHR_compute_shader_derivatives", RuleTier::Reference, "VUID-StandaloneSpirv-DerivativeGroupLinearKHR-10152"};
constexpr Rule kTileAndSize{"spirv.workgroup.tile-and-size",
                            "A shader with a tile shading rate must not declare a local size", kStandalone,
                            RuleTier::Reference, "VUID-StandaloneSpirv-TileShadingRateQCOM-10692"};
constexpr Rule kTileRate{"spirv.workgroup.tile-rate", "The x and y of a tile shading rate must be powers of two",
                         "SPV_QCOM_tile_shading"};
constexpr Rule kConstant{"spirv.workgroup.size-constant",
                         "In a shader, WorkgroupSize must decorate a constant, and other built-ins must not",
                         "SPIR-V 3.2.20; Vulkan, Built-In Variables", RuleTier::Reference,
                         "VUID-WorkgroupSize-WorkgroupSize-04426"};
constexpr Rule kTileInput{"spirv.workgroup.tile-size-input",
                          "With a tile shading rate, a WorkgroupSize variable must be an input", kBuiltInChapter,
                          RuleTier::Reference, "VUID-WorkgroupSize-TileShadingRateQCOM-10635"};
constexpr Rule kWorkgroupType{"spirv.workgroup.size-type", "WorkgroupSize must be a vector of three 32-bit integers",
                              kBuiltInChapter, RuleTier::Reference, "VUID-WorkgroupSize-WorkgroupSize-04427"};
constexpr Rule kWorkgroupStage{"spirv.workgroup.size-stage", "Only stages that have workgroups may use WorkgroupSize",
                               kBuiltInChapter, RuleTier::Reference, "VUID-WorkgroupSize-WorkgroupSize-04425"};

using Size = std::array<std::uint64_t, 3>;

/// The three literals or constants that begin at operand 0, unless specialisation may change any.
std::optional<Size> size_given_by(Inst inst) {
  Size size{};
  for (Word i = 0; i < size.size(); ++i) {
    if (!inst[i].exists()) return std::nullopt;
    const std::optional<std::uint64_t> value = is_id_use(inst[i].kind()) ? inst[i].constant() : inst[i].word();
    if (!value) return std::nullopt;
    size[i] = *value;
  }
  return size;
}

/// What WorkgroupSize decorates, if anything. It overrides every entry point's mode.
struct SizeObject {
  void compute(Checker& /*checker*/) { inst = {}; }
  Inst inst;
};

void check_built_in_target(Checker& checker, Inst inst) {
  const bool on_member = inst.op() == Op::MemberDecorate;
  const Inst decoration = inst.skipping(on_member ? 2 : 1);
  const Operand target = inst[0];
  const bool is_size = decoration[1].as<BuiltIn>() == BuiltIn::WorkgroupSize;
  if (is_size && !on_member) checker.analysis<SizeObject>().inst = target.def();

  const bool needs_constant = is_size && checker.has(Capability::Shader);
  if (is_size && is_variable(target.op()) && checker.module.uses_enumerant(ExecutionMode::TileShadingRateQCOM))
    expect(checker, kTileInput, inst, target, pattern::pointer_to(pattern::int32.vector(3)).in({StorageClass::Input}));
  else if (on_member ? needs_constant && checker.vulkan() : needs_constant && is_variable(target.op()))
    checker.report(kConstant, target, "in a shader WorkgroupSize must decorate a constant")
        .note(target.def(), "{} is defined here", target);
  else if (!on_member && target.is_constant() && !needs_constant)
    checker.report({kConstant, ""}, target, "{} is a constant, but {} must decorate a variable", target, decoration[1])
        .note(target.def(), "{} is defined here", target);
  else if (is_size && target.is_constant() && checker.vulkan())
    expect(checker, kWorkgroupType, inst, target, pattern::int32.vector(3));
}

void check_size(Checker& checker, const EntryPoint& entry, Inst source) {
  const std::optional<Size> size = size_given_by(source);
  if (!size) return;
  const auto [x, y, z] = *size;
  const auto report = [&](const Rule& rule, std::string_view requirement) {
    checker
        .report(rule, source, "the workgroup is {} x {} x {}, but {}", (*size)[0], (*size)[1], (*size)[2], requirement)
        .note(entry, "it applies to the {}", entry);
  };
  if (x == 0 || y == 0 || z == 0) report(kEmpty, "no dimension can be 0");
  if (entry.modes().has(ExecutionMode::DerivativeGroupQuadsKHR) && (x % 2 != 0 || y % 2 != 0))
    report(kQuads, "DerivativeGroupQuadsKHR requires an even width and height");
  if (entry.modes().has(ExecutionMode::DerivativeGroupLinearKHR) && (x % 4) * (y % 4) * (z % 4) % 4 != 0)
    report(kLinear, "DerivativeGroupLinearKHR requires a multiple of 4 invocations");
}

void check_tile_rate(Checker& checker, const EntryPoint& entry, Inst rate, const Inst* local_size) {
  if (local_size)
    checker.report(kTileAndSize, entry, "{} has both TileShadingRateQCOM and {}", entry, (*local_size)[1])
        .note(*local_size, "the size is given here");
  for (const Operand dimension : {rate[2], rate[3]})
    if (std::popcount(dimension.word()) > 1)
      checker.report(kTileRate, dimension, "tile shading rate {} is not a power of two", dimension);
}

void check_workgroup(Checker& checker, const EntryPoint& entry) {
  if (!kWorkgroupStages.contains(entry.stage) && entry.stage != ExecutionModel::Kernel) return;
  const Inst object = checker.analysis<SizeObject>().inst;
  const Inst* by_id = entry.modes().find(ExecutionMode::LocalSizeId);
  const Inst* mode = by_id ? by_id : entry.modes().find(ExecutionMode::LocalSize);
  if (is_one_of(object.op(), Op::ConstantComposite, Op::SpecConstantComposite)) check_size(checker, entry, object);
  if (mode && !is_constant(object.op())) check_size(checker, entry, mode->skipping(2));
  if (!checker.vulkan()) return;

  if (by_id && checker.target().api_version < Version{1, 3} && !checker.options().allow_localsizeid)
    checker.report(kSizeById, *by_id, "{} does not allow LocalSizeId", checker.target())
        .help("if the device has the maintenance4 feature, pass --allow-localsizeid");
  if (const Inst* rate = entry.modes().find(ExecutionMode::TileShadingRateQCOM))
    check_tile_rate(checker, entry, *rate, mode);
  else if (!mode && !object && entry.stage != ExecutionModel::Kernel)
    checker.report(kWorkgroupMissing, entry, "{} has no workgroup size", entry)
        .help("declare the execution mode LocalSize or LocalSizeId");
}

bool has_size_and_other_stages(const Checker& checker) {
  if (!checker.vulkan()) return false;
  for (const EntryPoint& entry : checker.module.entry_points)
    if (!kWorkgroupStages.contains(entry.stage)) return checker.module.uses_enumerant(BuiltIn::WorkgroupSize);
  return false;
}

/// The first position from `at` on whose word is between `min` and `max`, or the size of `words`.
Word find_in_range(std::span<const Word> words, Word at, Word min, Word max) {
  constexpr Word kChunk = 16;  // a fixed count, so that the compiler vectorises it
  const auto is_in_range = [=](Word word) { return word - min <= max - min; };
  for (Word found = 0; at + kChunk <= words.size(); at += kChunk) {
    for (const Word word : words.subspan(at).first<kChunk>()) found |= Word{is_in_range(word)};
    if (found != 0) break;
  }
  while (at < words.size() && !is_in_range(words[at])) ++at;
  return at;
}

/// Constants are not tracked, so this scans the words of each function that such a stage reaches.
void check_size_uses(Checker& checker) {
  const Module& module = checker.module;
  const auto is_size = [&](Id id) {
    return is_constant(module.ids[id].op) && is_built_in(module.decorations(id), BuiltIn::WorkgroupSize);
  };
  Id least = kNone;
  Id greatest = 0;
  for (const Id id : module.decorated_ids) {
    if (!is_size(id)) continue;
    least = std::min(least, id);
    greatest = std::max(greatest, id);
  }
  for (const Function& function : module.functions) {
    if (!function.stages.intersects(~kWorkgroupStages)) continue;
    const std::span<const Word> words = module.words.first(function.end);
    for (Word at = function.inst.at(); (at = find_in_range(words, at, least, greatest)) < function.end; ++at) {
      if (module.kinds[at] != OperandKind::IdRef) continue;
      const Operand operand = module.operand_at(at);
      if (!is_size(operand.id())) continue;
      checker.focus({}, &function);
      limit_stages(checker, kWorkgroupStage, operand.inst(), kWorkgroupStages, "WorkgroupSize");
      break;
    }
  }
  checker.focus({}, nullptr);
}

constexpr InstructionCheck kWorkgroupChecks[] = {
    {{Op::Decorate}, check_built_in_target, when::decoration_is(2, {Decoration::BuiltIn})},
    {{Op::MemberDecorate}, check_built_in_target, when::decoration_is(3, {Decoration::BuiltIn})},
};

}  // namespace

extern constexpr Topic kWorkgroupTopic{
    .rules = {&kWorkgroupMissing, &kEmpty, &kSizeById, &kQuads, &kLinear, &kTileAndSize, &kTileRate, &kConstant,
              &kTileInput, &kWorkgroupType},
    .looks_at_forms = true,  // BuiltIn has none
    .instructions = kWorkgroupChecks,
    .entry_point = check_workgroup,
};

extern constexpr Topic kWorkgroupSizeUseTopic{
    .rules = {&kWorkgroupStage},
    .applies = has_size_and_other_stages,
    .whole_module = check_size_uses,
};

}  // namespace irvet::spirv
