// OpExtInstImport, and the rules common to all non-semantic sets.
#include "spirv/rules/extended/imports.h"

#include <charconv>
#include <map>

#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kNonSemanticImport{
    "spirv.import.non-semantic", "Before SPIR-V 1.6, a non-semantic instruction set requires SPV_KHR_non_semantic_info",
    "SPV_KHR_non_semantic_info"};
constexpr Rule kVersion{"spirv.import.version", "The name of a versioned instruction set must end in a known version",
                        "Each set's section on versions"};
constexpr Rule kInstructionVersion{"spirv.import.instruction-version",
                                   "An extended instruction must exist in the imported version of its set",
                                   "Each set's section on versions"};
constexpr Rule kResultUse{"spirv.non-semantic.result-use",
                          "The result of a non-semantic instruction must only be used by non-semantic instructions",
                          "SPV_KHR_non_semantic_info"};
constexpr Rule kForwardReferences{
    "spirv.non-semantic.forward-references",
    "OpExtInstWithForwardRefsKHR must use a non-semantic set, and must have a forward reference",
    "SPV_KHR_relaxed_extended_instruction"};

constexpr Word kAnyLater = ~Word{0};

struct VersionRange {
  ExtSet set;
  Word first;
  Word last;
};

constexpr VersionRange kVersionRanges[] = {
    {ExtSet::ShaderDebugInfo, 100, kAnyLater},  // later versions are supersets
    {ExtSet::GraphDebugInfo, 1, 1},
    {ExtSet::ClspvReflection, 1, 7},
    {ExtSet::ArmExperimentalMl, 1, 1},
};

/// The number after the last dot of an import's name, or 0.
Word version_of(Inst import) {
  const std::string_view name = import[0].string();
  const std::string_view digits = name.substr(name.rfind('.') + 1);
  Word version = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), version);
  return error == std::errc() && end == digits.data() + digits.size() ? version : 0;
}

/// A name may be long, so each is parsed once.
struct ImportVersions {
  void compute(Checker& /*checker*/) { by_id.clear(); }

  Word of(Inst import) {
    const auto [version, is_new] = by_id.try_emplace(import.id());
    if (is_new) version->second = version_of(import);
    return version->second;
  }

  std::map<Id, Word> by_id;
};

void check_import(Checker& checker, Inst inst) {
  const Operand name = inst[0];
  const ExtSet set = ext_set_named(name.string());
  if (is_non_semantic(set) && !checker.since({1, 6}) && !checker.has(Extension::KHR_non_semantic_info))
    checker
        .report(kNonSemanticImport, name, "{} is non-semantic, but the module is SPIR-V {}", name,
                checker.module.version)
        .help("declare OpExtension \"SPV_KHR_non_semantic_info\"");
  for (const VersionRange& range : kVersionRanges) {
    if (range.set != set || (version_of(inst) >= range.first && version_of(inst) <= range.last)) continue;
    const Finding finding = checker.report_independent(kVersion, name, "{} does not end in a known version", name);
    if (range.last == kAnyLater)
      finding.help("the first version is {}", range.first);
    else
      finding.help("the latest version is {}", range.last);
  }
}

void check_result_uses(Checker& checker) {
  const Module& module = checker.module;
  for (const Use& use : module.uses) {
    const Operand operand = module.operand_at(use.at);
    if (!is_ext_inst(operand.op())) continue;
    const Inst inst = operand.def();
    const Inst user = module.inst_at(use.inst_at);
    const bool is_annotation = use.at < inst.at() && user.op() != Op::Phi;  // a name or a decoration
    if (!is_annotation && !is_non_semantic(user.ext_set()) && !inst.is_faulty() && !user.is_faulty())
      checker.report(kResultUse, operand, "{} uses {}, the result of a non-semantic instruction", user, operand)
          .note(inst, "defined here; any tool may remove this instruction");
  }
}

void check_forward_references(Checker& checker, Inst inst) {
  if (!is_non_semantic(inst.ext_set())) {
    checker
        .report(kForwardReferences, inst[0], "{} requires a non-semantic set, but uses {}", inst.op(), inst[0].def()[0])
        .help("use OpExtInst");
    return;
  }
  for (const Operand operand : inst.operands(2))
    if (operand.def().at() >= inst.at()) return;
  checker.report(kForwardReferences, inst, "no operand of this {} is a forward reference", inst.op())
      .help("use OpExtInst");
}

constexpr InstructionCheck kImportChecks[] = {
    {{Op::ExtInstImport}, check_import},
    {{Op::ExtInstWithForwardRefsKHR}, check_forward_references},
};

}  // namespace

void require_set_version(Checker& checker, Inst inst, Word version, std::string_view what) {
  const Inst import = checker.module.inst_at(inst.at())[0].def();
  const Word imported = checker.analysis<ImportVersions>().of(import);
  if (imported >= version || imported == 0) return;  // 0 is reported at the import
  checker
      .report(kInstructionVersion, inst, "{}{} requires version {} of its set, but version {} is imported", what, inst,
              version, imported)
      .note(import[0], "imported here");
}

extern constexpr Topic kImportTopic{
    .rules = {&kNonSemanticImport, &kVersion, &kInstructionVersion, &kResultUse, &kForwardReferences},
    .instructions = kImportChecks,
    .whole_module = check_result_uses,
};

}  // namespace irvet::spirv
