// The capability, extension and version that each instruction and enumerant needs, by the grammar. Each is checked
// at its first use only, so a missing declaration is one error however much depends on it.
#include "spirv/rules/declarations/availability.h"

#include <algorithm>

#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kCapability{"spirv.capability.missing",
                           "An instruction or enumerant must have one of its enabling capabilities declared",
                           "SPIR-V 2.1.1"};
constexpr Rule kExtension{"spirv.extension.missing",
                          "An instruction or enumerant from an extension must have that extension declared",
                          "SPIR-V 2.22"};
constexpr Rule kTooNew{"spirv.version.too-new", "Each instruction and enumerant must exist in the module's version",
                       "SPIR-V 2.22"};
constexpr Rule kEnabledTooNew{"spirv.version.enabled-too-new",
                              "An instruction must exist in the module's version, even if its capability is older",
                              "SPIR-V 2.22", RuleTier::SpecOnly};
constexpr Rule kRemoved{"spirv.version.removed",
                        "An instruction or enumerant must not be used after the version that removed it",
                        "SPIR-V 2.22"};
constexpr Rule kReserved{"spirv.version.reserved", "Reserved instructions must not be used", "SPIR-V 3.3.10"};
constexpr Rule kExtensionVersion{"spirv.extension.version",
                                 "The module must have the SPIR-V version that each extension requires",
                                 "Each extension's Dependencies"};

constexpr std::pair<Extension, Version> kMinVersions[] = {
    {Extension::KHR_vulkan_memory_model, {1, 3}},
    {Extension::QCOM_cooperative_matrix_conversion, {1, 3}},
    {Extension::EXT_mesh_shader, {1, 4}},
    {Extension::EXT_shader_invocation_reorder, {1, 4}},
    {Extension::KHR_opacity_micromap, {1, 4}},
    {Extension::KHR_workgroup_memory_explicit_layout, {1, 4}},
    {Extension::NV_cluster_acceleration_structure, {1, 4}},
    {Extension::NV_linear_swept_spheres, {1, 4}},
    {Extension::NV_shader_invocation_reorder, {1, 4}},
    {Extension::QCOM_image_processing, {1, 4}},
    {Extension::QCOM_image_processing2, {1, 4}},
};

Version min_version(Extension extension) {
  for (const auto& [known, version] : kMinVersions)
    if (known == extension) return version;
  return {1, 0};
}

template <typename Features>
bool has_any(const Module& module, const Features& features) {
  return std::any_of(features.begin(), features.end(), [&](auto feature) { return module.has(feature); });
}

/// An instruction or enumerant, where it is first used.
struct TokenUse {
  const Token& token;
  Place place;
  const EnumerantInfo* enumerant = nullptr;
};

std::string describe(const TokenUse& use) {
  return use.enumerant ? formatv("{} {}", use.enumerant->kind, use.token.name) : std::string(use.token.name.view());
}

class AvailabilityChecker {
 public:
  explicit AvailabilityChecker(Checker& checker) : checker_(checker), module_(checker.module) {}

  void check(const InstructionInfo& info, Word at) {
    const TokenUse use{info, {at, 0}};
    const Op op = module_.inst_at(at).op();
    if (is_one_of(op, Op::ImageSparseSampleProjImplicitLod, Op::ImageSparseSampleProjExplicitLod,
                  Op::ImageSparseSampleProjDrefImplicitLod, Op::ImageSparseSampleProjDrefExplicitLod) &&
        checker_.report(kReserved, use.place, "{} is reserved and cannot be used", op).is_error())
      return;
    const bool is_amd_group_op = op >= Op::GroupIAddNonUniformAMD && op <= Op::GroupSMaxNonUniformAMD;
    if (!(is_amd_group_op && checker_.has(Extension::AMD_shader_ballot)) && !require_capability(use)) return;
    if (&info != &info_of(op)) return;  // an extended instruction's extension comes with the import
    require_not_removed(use);
    // A capability has its own version and extensions, which usually cover its instructions too.
    if (info.capabilities.empty() || op == Op::TerminateInvocation)
      require_version(use, kTooNew);
    else if (info.first_version != kNever && info.extensions.empty() && !is_enabled_by_extension(info))
      require_version(use, kEnabledTooNew);
  }

  void check(const EnumerantInfo& info, Word at) {
    const TokenUse use{info, {at, 1}, &info};
    if (is_exempt(info)) return;
    if (info.kind != OperandKind::Capability && !require_capability(use)) return;
    require_not_removed(use);
    require_version(use, kTooNew);
  }

 private:
  bool is_exempt(const EnumerantInfo& info) const {
    // The members of gl_PerVertex are declared whether or not they are used; only a use needs the capability.
    if (info.kind == OperandKind::BuiltIn)
      return is_one_of(static_cast<BuiltIn>(info.value), BuiltIn::PointSize, BuiltIn::ClipDistance,
                       BuiltIn::CullDistance);
    return info.kind == OperandKind::GroupOperation && checker_.has(Extension::AMD_shader_ballot) &&
           static_cast<GroupOperation>(info.value) <= GroupOperation::ExclusiveScan;
  }

  bool is_enabled_by_extension(const Token& token) const {
    return std::any_of(token.capabilities.begin(), token.capabilities.end(), [&](Capability capability) {
      const EnumerantInfo& info = *find_enumerant(OperandKind::Capability, static_cast<Word>(capability));
      return module_.has(capability) && (info.first_version == token.first_version || info.first_version == kNever);
    });
  }

  /// Returns false if it is missing.
  bool require_capability(const TokenUse& use) {
    const auto& needed = use.token.capabilities;
    if (needed.empty() || has_any(module_, needed)) return true;
    if (!checker_.wants(kCapability)) return true;
    if (!add_missing(missing_capabilities_, needed, use)) return false;
    missing_capabilities_.back().second =
        checker_.report(kCapability, use.place, "{} needs the capability {}", use, join_list(needed, "or"))
            .help("add OpCapability {}", needed[0]);
    return false;
  }

  /// Returns true if `needed[0]` is newly found missing. If one of `needed` was already, its finding gets a note.
  template <typename Feature, typename Features>
  static bool add_missing(std::vector<std::pair<Feature, Finding>>& missing, const Features& needed,
                          const TokenUse& use) {
    for (const auto& [feature, finding] : missing) {
      if (std::find(needed.begin(), needed.end(), feature) == needed.end()) continue;
      finding.note(use.place, "{} also needs it", use);
      return false;
    }
    missing.emplace_back(needed[0], Finding());
    return true;
  }

  void require_not_removed(const TokenUse& use) {
    if (module_.version > use.token.last_version)
      checker_.report(kRemoved, use.place, "{} was removed after SPIR-V {}, but the module is {}", use,
                      use.token.last_version, module_.version);
  }

  void require_version(const TokenUse& use, const Rule& too_new) {
    const Token& token = use.token;
    if (module_.version >= token.first_version || has_any(module_, token.extensions)) return;
    if (token.extensions.empty()) {
      if (token.first_version != kNever)
        checker_.report(too_new, use.place, "{} needs SPIR-V {}, but the module is {}", use, token.first_version,
                        module_.version);
      return;
    }
    if (!add_missing(missing_extensions_, token.extensions, use)) return;
    const std::string alternative = token.first_version == kNever ? "" : formatv(", or SPIR-V {}", token.first_version);
    missing_extensions_.back().second = checker_
                                            .report(kExtension, use.place, "{} needs the extension {}{}", use,
                                                    join_list(token.extensions, "or"), alternative)
                                            .help("add OpExtension \"{}\"", token.extensions[0]);
  }

  Checker& checker_;
  const Module& module_;
  std::vector<std::pair<Capability, Finding>> missing_capabilities_;
  std::vector<std::pair<Extension, Finding>> missing_extensions_;
};

/// True of most tokens.
bool is_plainly_available(const Module& module, const Token& token) {
  return token.last_version == kNever && module.version.minor >= token.first_version.minor &&
         (token.capabilities.empty() || module.has(token.capabilities[0]));
}

void check_first_uses(Checker& checker) {
  AvailabilityChecker availability(checker);
  // In the order of the module, so that a missing declaration is reported where it is first needed.
  const auto* enumerant = checker.module.enumerants_used.begin();
  const auto check_enumerants_before = [&](Word end) {
    for (; enumerant != checker.module.enumerants_used.end() && enumerant->at < end; ++enumerant)
      if (!is_plainly_available(checker.module, enumerant->info()))
        availability.check(enumerant->info(), enumerant->at);
  };
  for (const auto& use : checker.module.instructions_used) {
    if (is_plainly_available(checker.module, use.info())) continue;
    check_enumerants_before(use.at);
    availability.check(use.info(), use.at);
  }
  check_enumerants_before(kNone);
}

void check_extension(Checker& checker, Inst inst) {
  const Operand name = inst[inst.op() == Op::Extension ? 0 : 1];
  if (checker.since({1, 4})) return;
  if (const std::optional<Extension> extension = find_extension(name.string());
      extension && !checker.since(min_version(*extension)))
    checker.report(kExtensionVersion, name, "{} needs SPIR-V {}, but the module is {}", *extension,
                   min_version(*extension), checker.module.version);
}

constexpr InstructionCheck kAvailabilityChecks[] = {{{Op::Extension, Op::ConditionalExtensionINTEL}, check_extension}};

}  // namespace

bool has_extension_for(const Module& module, const Token& token) { return has_any(module, token.extensions); }

extern constexpr Topic kAvailabilityTopic{
    .rules = {&kCapability, &kExtension, &kTooNew, &kEnabledTooNew, &kRemoved, &kReserved, &kExtensionVersion},
    .instructions = kAvailabilityChecks,
    .whole_module = check_first_uses};

}  // namespace irvet::spirv
