#include "report/spec_link.h"

#include <algorithm>
#include <cctype>
#include <span>

#include "base/format.h"

namespace irvet::report {
namespace {

/// A section number or the start of a title, and what it appends to its document's URL.
struct Section {
  std::string_view prefix;
  std::string_view target;
};

// clang-format off
constexpr Section kSpirvSections[] = {
    {"2", "#_specification"}, {"2.2.1", "#_instructions"}, {"2.2.2", "#_types"},
    {"2.3", "#_physical_layout_of_a_spir_v_module_and_instruction"}, {"2.4", "#_logical_layout_of_a_module"},
    {"2.8", "#TypesVariables"}, {"2.11", "#_structured_control_flow"},
    {"2.11.1", "#_rules_for_structured_control_flow_declarations"},
    {"2.11.3", "#_rules_for_structured_control_flow_constructs"}, {"2.12", "#_specialization_2"}, {"2.13", "#_linkage"},
    {"2.14", "#_relaxed_precision"}, {"2.16", "#_validation_rules"}, {"2.16.1", "#_universal_validation_rules"},
    {"2.16.2", "#_validation_rules_for_shader_capabilities"}, {"2.16.3", "#_validation_rules_for_kernel_capabilities"},
    {"2.17", "#_universal_limits"}, {"2.18.2", "#_aliasing"}, {"2.19", "#_derivatives"},
    {"2.22", "#_unified_specification"}, {"3", "#_binary_form"}, {"3.2", "#_enumerants"}, {"3.2.4", "#_memory_model_2"},
    {"3.2.5", "#_execution_mode"}, {"3.2.6", "#_storage_class"}, {"3.2.13", "#_image_operands"},
    {"3.2.17", "#_access_qualifier"}, {"3.2.18", "#_function_parameter_attribute"}, {"3.2.19", "#_decoration"},
    {"3.2.20", "#_builtin"}, {"3.2.22", "#_loop_control"}, {"3.2.24", "#_memory_semantics_id"},
    {"3.2.25", "#_memory_operands"}, {"3.2.26", "#_scope_id"}, {"3.2.30", "#_capability"}, {"3.3", "#_instructions_3"},
    {"3.3.6", "#_type_declaration_instructions"}, {"3.3.7", "#_constant_creation_instructions"},
    {"3.3.8", "#_memory_instructions"}, {"3.3.10", "#_image_instructions"}, {"3.3.11", "#_conversion_instructions"},
    {"3.3.12", "#_composite_instructions"}, {"3.3.13", "#_arithmetic_instructions"}, {"3.3.14", "#_bit_instructions"},
    {"3.3.15", "#_relational_and_logical_instructions"}, {"3.3.16", "#_derivative_instructions"},
    {"3.3.17", "#_control_flow_instructions"}, {"3.3.18", "#_atomic_instructions"},
    {"3.3.19", "#_primitive_instructions"}, {"3.3.20", "#_barrier_instructions"},
    {"3.3.21", "#_group_and_subgroup_instructions"}, {"3.3.22", "#_device_side_enqueue_instructions"},
    {"3.3.23", "#_pipe_instructions"}, {"3.3.24", "#_non_uniform_instructions"},
};

constexpr Section kVulkanSections[] = {
    {"Standalone SPIR-V", "appendices/spirvenv.html#spirvenv-module-validation-standalone"},
    {"Runtime SPIR-V", "appendices/spirvenv.html#spirvenv-module-validation-runtime"},
    {"Validation Rules Within", "appendices/spirvenv.html#spirvenv-module-validation"},
    {"SPIR-V Environment", "appendices/spirvenv.html"},
    {"SPIR-V Environment, Capabilities", "appendices/spirvenv.html#spirvenv-capabilities"},
    {"Shader Interfaces", "chapters/interfaces.html"},
    {"Built-In Variables", "chapters/interfaces.html#interfaces-builtin-variables"},
    {"Built-In Interface Block", "chapters/interfaces.html#interfaces-iointerfaces-builtin"},
    {"User-Defined Variable", "chapters/interfaces.html#interfaces-iointerfaces-user"},
    {"Interface Matching", "chapters/interfaces.html#interfaces-iointerfaces-matching"},
    {"Location and Component", "chapters/interfaces.html#interfaces-iointerfaces-locations"},
    {"Fragment Tile Image", "chapters/interfaces.html#interfaces-fragmenttileimage"},
    {"Offset and Stride", "chapters/interfaces.html#interfaces-resources-layout"},
};

constexpr Section kOpenClSections[] = {
    {"Validation Rules", "#validation-rules"}, {"Built-in Variables", "#_built_in_variables"},
};

constexpr Section kTosaSections[] = {
    {"1.5", "#_versioning"}, {"1.6", "#_profiles"}, {"1.7", "#_levels"},
    {"1.9", "#_supported_number_formats"}, {"1.11", "#_tensor_definitions"}, {"1.12", "#_integer_behavior"},
    {"2", "#_operators"}, {"2.2", "#_operator_graphs"}, {"2.3", "#_tensor_operators"}, {"2.9", "#_reduction_operators"},
    {"2.10", "#_data_layout"}, {"2.17", "#_variable_operators"}, {"2.18", "#_shape_operators"},
    {"4", "#_tosa_pseudocode"}, {"EXT-", "#_profiles"},
};

constexpr Section kWgslSections[] = {
    {"6", "#types"}, {"6.2", "#plain-types-section"}, {"6.2.1", "#abstract-types"}, {"6.2.9", "#array-types"},
    {"6.2.10", "#struct-types"}, {"6.2.12", "#constructible-types"}, {"6.6", "#texture-sampler-types"},
    {"7", "#var-and-value"}, {"7.2.2", "#override-decls"}, {"7.2.3", "#let-decls"}, {"7.3", "#var-decls"},
    {"8", "#expressions"}, {"8.5", "#composite-value-decomposition-expr"}, {"8.5.1", "#vector-access-expr"},
    {"8.13", "#address-of-expr"}, {"9.4", "#control-flow"}, {"9.4.2", "#switch-statement"},
    {"9.4.8", "#continue-statement"}, {"9.4.10", "#return-statement"}, {"11.2", "#function-calls"},
    {"11.4", "#function-restriction"}, {"12", "#attributes"}, {"12.8", "#id-attr"}, {"12.10", "#invariant-attr"},
    {"12.14", "#subgroup-size-attr"}, {"12.15", "#workgroup-size-attr"}, {"13.1", "#shader-stages-sec"},
    {"13.3", "#shader-interface"}, {"13.3.1", "#stage-inputs-outputs"}, {"13.3.1.1", "#builtin-inputs-outputs"},
    {"13.3.1.2", "#user-defined-inputs-outputs"}, {"13.3.1.3", "#input-output-locations"},
    {"13.3.1.4", "#interpolation"}, {"13.3.2", "#resource-interface"}, {"14.2", "#memory-access-mode"},
    {"14.3", "#address-space"}, {"14.4", "#memory-layouts"}, {"17", "#builtin-functions"},
    {"17.1.2", "#value-constructor-builtin-function"}, {"17.7", "#texture-builtin-functions"},
    {"17.14", "#buffer-view-builtin-functions"},
};

constexpr Section kMlirSections[] = {
    {"Language Reference", "LangRef/"}, {"Bytecode Format", "BytecodeFormat/"}, {"Symbols", "SymbolsAndSymbolTables/"},
    {"Arith", "Dialects/ArithOps/"}, {"Builtin", "Dialects/Builtin/"}, {"Func", "Dialects/Func/"},
    {"TOSA", "Dialects/TOSA/"},
};

constexpr Section kNonSemanticSets[] = {
    {"ClspvReflection", "ClspvReflection.html"}, {"Graph.DebugInfo", "Graph.DebugInfo.html"},
    {"Shader.DebugInfo", "Shader.DebugInfo.html"}, {"DebugPrintf", "DebugPrintf.html"},
    {"DebugBreak", "DebugBreak.html"},
};

struct Document {
  std::string_view prefix;  ///< of the citations that refer to it
  std::string_view url;
  std::span<const Section> sections;
};

constexpr std::string_view kSpirvUrl = "https://registry.khronos.org/SPIR-V/specs/unified1/SPIRV.html";
constexpr std::string_view kVulkanUrl = "https://docs.vulkan.org/spec/latest/";
constexpr std::string_view kTosaUrl = "https://www.mlplatform.org/tosa/tosa_spec_1_0_2.html";

constexpr Document kDocuments[] = {
    {"SPIR-V ", kSpirvUrl, kSpirvSections},
    {"SPIR-V assembly", "https://github.com/KhronosGroup/SPIRV-Tools/blob/main/docs/syntax.md"},
    {"GLSL.std.450", "https://registry.khronos.org/SPIR-V/specs/unified1/GLSL.std.450.html"},
    {"OpenCL.std", "https://registry.khronos.org/SPIR-V/specs/unified1/OpenCL.ExtendedInstructionSet.100.html"},
    {"OpenCL.DebugInfo", "https://registry.khronos.org/SPIR-V/specs/unified1/OpenCL.DebugInfo.100.html"},
    {"DebugInfo", "https://registry.khronos.org/SPIR-V/specs/unified1/DebugInfo.html"},
    {"NonSemantic.", "https://github.khronos.org/SPIRV-Registry/nonsemantic/NonSemantic.", kNonSemanticSets},
    {"TOSA.001000.1", "https://github.khronos.org/SPIRV-Registry/extended/TOSA.001000.1.html"},
    {"Vulkan, ", kVulkanUrl, kVulkanSections},
    {"OpenCL SPIR-V Environment, ", "https://registry.khronos.org/OpenCL/specs/3.0-unified/html/OpenCL_Env.html",
     kOpenClSections},
    {"TOSA 1.0, ", kTosaUrl, kTosaSections},
    {"TOSA 1.1", "https://github.com/arm/tosa-specification"},
    {"MLIR ", "https://mlir.llvm.org/docs/", kMlirSections},
    {"WGSL ", "https://gpuweb.github.io/gpuweb/wgsl/", kWgslSections},
    {"Tint IR", "https://github.com/google/dawn/blob/main/docs/tint/ir.md"},
};

/// The registry has no page for these.
constexpr std::string_view kUnpublishedExtensions[] = {
    "SPV_EXT_cooperative_matrix_maintenance1", "SPV_INTEL_bindless_images", "SPV_INTEL_function_variants",
    "SPV_INTEL_inline_assembly",
};
// clang-format on

/// The row with the longest prefix of `text`. "2.1" is a prefix of "2.1.3", but not of "2.13".
template <typename Row>
const Row* find_by_prefix(std::span<const Row> rows, std::string_view text) {
  const auto is_digit = [&](std::size_t at) { return at < text.size() && text[at] >= '0' && text[at] <= '9'; };
  const Row* best = nullptr;
  for (const Row& row : rows) {
    const std::size_t end = row.prefix.size();
    if (text.starts_with(row.prefix) && !(is_digit(end - 1) && is_digit(end)) && (!best || end > best->prefix.size()))
      best = &row;
  }
  return best;
}

std::string first_word(std::string_view text) { return std::string(text.substr(0, text.find_first_of(" ,;:"))); }

std::string vuid_link(std::string_view vuid) {
  if (vuid.starts_with("VUID-StandaloneSpirv-") || vuid.starts_with("VUID-RuntimeSpirv-"))
    return formatv("{}appendices/spirvenv.html#{}", kVulkanUrl, vuid);
  // The VUIDs of a built-in repeat its name. The others may be in any chapter, so they link to the one-page edition.
  if (!vuid.starts_with("VUID-Vk") && !vuid.starts_with("VUID-vk"))
    return formatv("{}chapters/interfaces.html#{}", kVulkanUrl, vuid);
  return formatv("https://registry.khronos.org/vulkan/specs/latest/html/vkspec.html#{}", vuid);
}

std::string extension_link(const std::string& name) {
  if (std::find(std::begin(kUnpublishedExtensions), std::end(kUnpublishedExtensions), name) !=
      std::end(kUnpublishedExtensions))
    return {};
  const std::string vendor = name.substr(4, name.find('_', 4) - 4);
  return formatv("https://github.khronos.org/SPIRV-Registry/extensions/{}/{}.html", vendor, name);
}

}  // namespace

std::string spec_link(const Rule& rule, std::string_view vuid) {
  if (vuid.empty()) vuid = rule.vuid;
  if (vuid.starts_with("VUID-")) return vuid_link(vuid);
  if (rule.spec.starts_with("SPV_")) return extension_link(first_word(rule.spec));
  const Document* document = find_by_prefix<Document>(kDocuments, rule.spec);
  if (!document) return {};

  const std::string_view rest = rule.spec.substr(document->prefix.size());
  if (const Section* section = find_by_prefix(document->sections, rest))
    return formatv("{}{}", document->url, section->target);
  // Instructions and operators have anchors that follow from their names.
  std::string name = first_word(rest);
  if (document->url == kSpirvUrl && name.starts_with("Op")) return formatv("{}#{}", kSpirvUrl, name);
  if (document->url == kTosaUrl && std::isupper(static_cast<unsigned char>(name[0]))) {
    for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return formatv("{}#_{}", kTosaUrl, name);
  }
  return std::string(document->url);
}

}  // namespace irvet::report
