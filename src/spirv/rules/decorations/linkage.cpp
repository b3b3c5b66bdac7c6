// Linkage: imports have no definition, and exports have unique names.
#include <algorithm>
#include <vector>

#include "spirv/check/string_ids.h"
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kDeclaration{"spirv.linkage.declaration", "A function without a body must be imported", "SPIR-V 2.16.1"};
constexpr Rule kImport{
    "spirv.linkage.import",
    "An imported function must not have a body, and an imported variable must not have an initialiser",
    "SPIR-V 2.16.1"};
constexpr Rule kEntryPoint{"spirv.linkage.entry-point", "An entry point's function must not have LinkageAttributes",
                           "SPIR-V 2.16.1"};
constexpr Rule kExportName{"spirv.linkage.export-name", "Exported names must be unique", "SPIR-V 2.13",
                           RuleTier::SpecOnly};

const Decorated* linkage_of(Inst inst) {
  return inst.module().decorations(inst.id()).find(Decoration::LinkageAttributes);
}

bool is(const Decorated* linkage, LinkageType type) {
  return linkage && linkage->inst[linkage->inst.size() - 1].as<LinkageType>() == type;
}

void check_function(Checker& checker, const Function& function) {
  if (function.inst.is_faulty() || !function.is_well_formed) return;
  const Decorated* linkage = linkage_of(function.inst);
  const Operand name = function.inst.result();
  const bool has_body = !function.blocks.empty();
  if (linkage && function.is_entry_point)
    checker.report(kEntryPoint, function, "{} is an entry point, so it cannot have LinkageAttributes", name)
        .note(*linkage, "the decoration is here");
  else if (has_body && is(linkage, LinkageType::Import))
    checker.report(kImport, function, "function {} has a body, but is imported", name).note(*linkage, "imported here");
  else if (!has_body && !is(linkage, LinkageType::Import))
    checker.report(kDeclaration, function, "function {} has no body, and is not imported", name)
        .help("add a body, or decorate it with LinkageAttributes of type Import");
}

struct Exports {
  void compute(Checker& /*checker*/) { by_name.clear(); }
  std::vector<std::pair<Word, const Decorated*>> by_name;  // with the string id of the name
};

void check_linked_ids(Checker& checker) {
  const Module& module = checker.module;
  auto& exports = checker.analysis<Exports>().by_name;
  for (const Id id : module.decorated_ids) {
    const Decorations decorations = module.decorations(id);
    const Decorated* linkage = decorations.find(Decoration::LinkageAttributes);
    if (!linkage) continue;
    const Inst inst = module.def(id);
    if (is(linkage, LinkageType::Import) && is_variable(inst.op()) && inst[inst.op() == Op::Variable ? 1 : 2].exists())
      checker.report(kImport, inst, "variable {} has an initialiser, but is imported", inst.result())
          .note(*linkage, "imported here");
    // Variants of one function share its name.
    if (is(linkage, LinkageType::Export) && inst.op() != Op::DecorationGroup &&
        !decorations.has(Decoration::ConditionalINTEL))
      exports.emplace_back(string_id(checker, linkage->parameter()), linkage);
  }
  std::sort(exports.begin(), exports.end());
  for (std::size_t i = 1; i < exports.size(); ++i)
    if (exports[i].first == exports[i - 1].first)
      checker
          .report(kExportName, exports[i].second->parameter(), "{} is exported twice", exports[i].second->parameter())
          .note(*exports[i - 1].second, "the previous export is here");
}

void check_linkage(Checker& checker) {
  for (const Function& function : checker.module.functions) check_function(checker, function);
  if (checker.has(Capability::Linkage)) check_linked_ids(checker);
}

}  // namespace

extern constexpr Topic kLinkageTopic{.rules = {&kDeclaration, &kImport, &kEntryPoint, &kExportName},
                                     .whole_module = check_linkage};

}  // namespace irvet::spirv
