// DebugInfo, OpenCL.DebugInfo.100 and NonSemantic.Shader.DebugInfo: what their operands refer to.
#include "spirv/rules/extended/debug_info.h"

#include <vector>

#include "spirv/rules/extended/imports.h"
#include "spirv/rules/extended/references.h"

namespace irvet::spirv {
namespace {

using enum ShaderDebugInfoOp;

constexpr std::string_view kDebugInfoSpec = "NonSemantic.Shader.DebugInfo and OpenCL.DebugInfo.100, Binary Form";
constexpr std::string_view kShaderSpec = "NonSemantic.Shader.DebugInfo, Binary Form";
constexpr Rule kDebugInfoResultType{"spirv.debug-info.result-type", "A debug instruction must have a void result type",
                                    kDebugInfoSpec};
constexpr Rule kDebugInfoOperand{"spirv.debug-info.operand",
                                 "Each operand of a debug instruction must refer to the expected kind of instruction",
                                 kDebugInfoSpec};
constexpr Rule kRareOperand{"spirv.debug-info.rare-operand",
                            "Operands that describe macros, imports, inlining and less common C++ types must refer to "
                            "the expected kind of instruction",
                            kDebugInfoSpec, RuleTier::SpecOnly};
constexpr Rule kFirstSet{"spirv.debug-info.first-set",
                         "An instruction of the original DebugInfo set must be void, and its operands must refer to "
                         "the expected kind of instruction",
                         "DebugInfo, Binary Form", RuleTier::Tolerated};
constexpr Rule kCount{"spirv.debug-info.count",
                      "A debug vector, matrix, array or enumeration type must have a valid size", kDebugInfoSpec};
constexpr Rule kInheritance{"spirv.debug-info.inheritance",
                            "The child and parent of a DebugTypeInheritance must be classes or structures",
                            kDebugInfoSpec};
constexpr Rule kEncoding{"spirv.debug-info.float-encoding",
                         "A DebugTypeBasic with an FPEncoding must be a floating-point type of the matching width",
                         kShaderSpec, RuleTier::SpecOnly};
constexpr Rule kDefinition{"spirv.debug-info.definition",
                           "DebugFunctionDefinition must appear in the entry block of the function that it refers to",
                           kShaderSpec};
constexpr Rule kOneDefinition{"spirv.debug-info.one-definition",
                              "A function or DebugFunction must have at most one DebugFunctionDefinition", kShaderSpec,
                              RuleTier::SpecOnly};
constexpr Rule kBuildIdentifier{"spirv.debug-info.build-identifier",
                                "A build identifier must be 32 or more lower-case hexadecimal digits", kShaderSpec,
                                RuleTier::SpecOnly};

// Kinds of operand.

constexpr ExtInsts kNoInfo = kDebug<DebugInfoNone>;
constexpr ExtInsts kDebugTypes =
    kNoInfo | kDebug<DebugTypeBasic, DebugTypePointer, DebugTypeQualifier, DebugTypeArray, DebugTypeVector,
                     DebugTypedef, DebugTypeFunction, DebugTypeEnum, DebugTypeComposite, DebugTypeMember,
                     DebugTypeInheritance, DebugTypePtrToMember, DebugTypeTemplate, DebugTypeMatrix,
                     DebugTypeVectorIdEXT, DebugTypeCooperativeMatrixKHR>;
constexpr ExtInsts kTypesOrParameters =
    kDebugTypes | kDebug<DebugTypeTemplateParameter, DebugTypeTemplateTemplateParameter>;

bool is_integer_constant(Operand id) { return id.is_constant() && id.type().is(TypeKind::Int); }

bool is_size(Operand id) { return id.op() == Op::Constant || is_integer_constant(id); }

/// The operands of the DebugTypeBasic of the variable that `id` describes; else no instruction.
Inst basic_type_of_variable(Operand id) {
  if (!is_debug<DebugGlobalVariable, DebugLocalVariable>(id)) return {};
  const Operand type = id.def().ext_operands()[1];
  return is_debug<DebugTypeBasic>(type) ? type.def().ext_operands() : Inst();
}

bool has_encoding(Inst basic_type, ShaderDebugBaseTypeAttributeEncoding encoding) {
  return debug_number(basic_type[2]) == static_cast<Word>(encoding);
}

bool is_array_length(Operand id) {
  if (id.is_constant()) return id.type().is_int(32) || id.type().is_int(64);
  const Inst type = basic_type_of_variable(id);
  return has_encoding(type, ShaderDebugBaseTypeAttributeEncoding::Unsigned) &&
         is_one_of(debug_number(type[1]), 32U, 64U);
}

bool is_index(Operand id) {
  const Inst type = basic_type_of_variable(id);
  return id.type().is(TypeKind::Int) || has_encoding(type, ShaderDebugBaseTypeAttributeEncoding::Signed) ||
         has_encoding(type, ShaderDebugBaseTypeAttributeEncoding::Unsigned);
}

// clang-format off
constexpr Reference
    kType{"a debug type", kDebugTypes},
    kTypeOrParameter{"a debug type or template parameter", kTypesOrParameters},
    kReturnType{"a debug type or OpTypeVoid", comes_from<Op::TypeVoid>, kTypesOrParameters},
    kBasicType{"a DebugTypeBasic", kDebug<DebugTypeBasic>},
    kVectorType{"a DebugTypeVector", kDebug<DebugTypeVector>},
    kFunctionType{"a DebugTypeFunction", kDebug<DebugTypeFunction>},
    kComposite{"a DebugTypeComposite", kDebug<DebugTypeComposite>},
    kDataMember{"a DebugTypeMember", kDebug<DebugTypeMember>},
    kMember{"a DebugTypeMember, DebugFunction or DebugTypeInheritance",
            kDebug<DebugTypeMember, DebugFunction, DebugTypeInheritance>},
    kTemplated{"a DebugTypeComposite or DebugFunction", kDebug<DebugTypeComposite, DebugFunction>},
    kParameter{"a template parameter",
               kDebug<DebugTypeTemplateParameter, DebugTypeTemplateTemplateParameter, DebugTypeTemplateParameterPack>},
    kScope{"a lexical scope", kDebug<DebugCompilationUnit, DebugFunction, DebugLexicalBlock, DebugTypeComposite>},
    kUnit{"a DebugCompilationUnit", kDebug<DebugCompilationUnit>},
    kFunction{"a DebugFunction", kDebug<DebugFunction>},
    kDeclaration{"a DebugFunctionDeclaration", kDebug<DebugFunctionDeclaration>},
    kInlinedAt{"a DebugInlinedAt", kDebug<DebugInlinedAt>},
    kLocal{"a DebugLocalVariable", kDebug<DebugLocalVariable>},
    kExpression{"a DebugExpression", kDebug<DebugExpression>},
    kOperation{"a DebugOperation", kDebug<DebugOperation>},
    kMacro{"a DebugMacroDef", kNoInfo | kDebug<DebugMacroDef>},
    kSource{"a DebugSource", kDebug<DebugSource>},
    kSourceOrFile{"a DebugSource or OpString", comes_from<Op::String>, kNoInfo | kDebug<DebugSource>},
    kConstant{"an OpConstant", comes_from<Op::Constant>},
    kConstantOrNone{"an OpConstant or DebugInfoNone", comes_from<Op::Constant>, kNoInfo},
    kSize{"an integer constant", is_size},
    kSizeOrNone{"an integer constant or DebugInfoNone", is_size, kNoInfo},
    kDimension{"a 32-bit unsigned constant", [](Operand id) { return id.is_constant() && is_uint32(id.type()); }},
    kBoolean{"a Boolean constant", [](Operand id) { return id.is_constant() && id.type().is(TypeKind::Bool); }},
    kLength{"a 32- or 64-bit integer constant, or describe an unsigned variable of that size", is_array_length},
    kInteger{"an integer", [](Operand id) { return id.type().is(TypeKind::Int); }},
    kIndex{"an integer, or describe an integer variable", is_index},
    kGlobal{"a variable, a constant, a DebugExpression or DebugInfoNone",
            [](Operand id) { return is_variable(id.op()) || id.is_constant(); }, kNoInfo | kDebug<DebugExpression>},
    kVariable{"a variable or parameter", comes_from<Op::Variable, Op::UntypedVariableKHR, Op::FunctionParameter>},
    kCodeOrNone{"an OpFunction or DebugInfoNone", comes_from<Op::Function>, kNoInfo};
// clang-format on

// Checks beyond the kind of an operand.

void check_component_count(Checker& checker, Inst inst) {
  const std::uint64_t count = debug_number(inst[1]);
  const bool is_opencl_size = inst.ext_set() != ExtSet::ShaderDebugInfo && is_one_of(count, 8U, 16U);
  if ((count < 1 || count > 4) && !is_opencl_size)
    checker.report(kCount, inst[1], "{} is {}, but must be from 1 to 4", inst[1].role(), count);
}

void check_array(Checker& checker, Inst inst) {
  if (inst.ext_set() == ExtSet::ShaderDebugInfo) return;  // where 0 means a runtime array
  for (const Operand length : inst.operands(1))
    if (length.is_constant() && length.constant().value_or(0) == 0)
      checker.report(kCount, length, "{} must be a positive OpConstant", length.role());
}

void check_enumeration(Checker& checker, Inst inst) {
  if (inst[6].constant().value_or(0) == 0)
    checker.report(kCount, inst[6], "{} must be a positive integer", inst[6].role());
}

void check_inheritance(Checker& checker, Inst inst) {
  using enum ShaderDebugCompositeType;
  for (const Operand composite : {inst[0], inst[1]}) {
    if (!is_debug<DebugTypeComposite>(composite)) continue;
    const auto tag = static_cast<ShaderDebugCompositeType>(debug_number(composite.def().ext_operands()[1]));
    if (!is_one_of(tag, Class, Structure))
      checker
          .report(kInheritance, composite, "{} has the tag {}, but must be a class or structure", composite.role(), tag)
          .note(composite.def(), "the type is described here");
  }
}

void check_float_encoding(Checker& checker, Inst inst) {
  if (!inst[4].exists()) return;
  const auto encoding = static_cast<FPEncoding>(debug_number(inst[4]));
  const Word width = encoding == FPEncoding::BFloat16KHR                                         ? 16
                     : is_one_of(encoding, FPEncoding::Float8E4M3EXT, FPEncoding::Float8E5M2EXT) ? 8
                                                                                                 : 0;
  if (!has_encoding(inst, ShaderDebugBaseTypeAttributeEncoding::Float))
    checker.report(kEncoding, inst[4], "this type has an FPEncoding, but its Encoding is not Float");
  else if (width != 0 && debug_number(inst[1]) != width)
    checker.report(kEncoding, inst[1], "{} has {} bits, but the Size is {}", encoding, width, debug_number(inst[1]));
}

/// The first DebugFunctionDefinition that refers to each id.
struct Definitions {
  std::vector<Word> first_at;
  void compute(Checker& checker) { first_at.assign(checker.module.ids.slot_count(), 0); }
};

void check_definition(Checker& checker, Inst inst) {
  const Function* function = checker.function();
  if (!function) return;
  if (inst[1].id() != function->inst.id())
    checker.report(kDefinition, inst[1], "{} refers to {}, but appears in {}", inst, inst[1], function->inst.result());
  else if (inst.result().definition().home != function->blocks.begin)
    checker.report(kDefinition, inst, "{} must appear in the entry block of {}", inst, inst[1]);
  for (const Operand named : {inst[0], inst[1]}) {
    Word& first = checker.analysis<Definitions>().first_at[checker.module.ids.slot_of(named.id())];
    if (first == 0) first = inst.at();
    if (first == inst.at()) continue;
    checker.report(kOneDefinition, inst, "{} has a second {}", named, inst)
        .note(checker.module.inst_at(first), "the first one is here");
  }
}

/// The strings that were already checked as build identifiers, by the slot of their id.
struct BuildIdentifiers {
  void compute(Checker& checker) { is_checked.assign(checker.module.ids.slot_count(), false); }
  std::vector<bool> is_checked;
};

void check_build_identifier(Checker& checker, Inst inst) {
  auto is_checked = checker.analysis<BuildIdentifiers>().is_checked[checker.module.ids.slot_of(inst[0].id())];
  if (is_checked) return;
  is_checked = true;
  const Operand text = inst[0].def()[0];
  if (text.string().size() < 32 || text.string().find_first_not_of("0123456789abcdef") != std::string_view::npos)
    checker.report(kBuildIdentifier, inst[0], "{} is not 32 or more lower-case hexadecimal digits", text);
}

void require_version_101(Checker& checker, Inst inst) { require_set_version(checker, inst, 101); }

using Row = ReferencesOf<DebugOp>;

// clang-format off
/// Where the other sets have a literal, the shader set has a kNumber.
constexpr Row kShaderRows[] = {
    {{DebugCompilationUnit}, {kNumber, kNumber, kSource, kNumber}},
    {{DebugSource},          {kString, kString}},
    {{DebugSourceContinued, DebugStoragePath}, {kString}},
    {{DebugBuildIdentifier}, {kString, kNumber}, {}, check_build_identifier},
    {{DebugEntryPoint},      {kFunction, kUnit, kString, kString}},

    {{DebugTypeBasic},       {kString, kConstant, kNumber, kNumber, kNumber}, {}, check_float_encoding},
    {{DebugTypePointer},     {kType, kNumber, kNumber}},
    {{DebugTypeQualifier},   {kType, kNumber}},
    {{DebugTypeArray},       {kType}, {kLength}, check_array},
    {{DebugTypeVector},      {kBasicType, kNumber}, {}, check_component_count},
    {{DebugTypeMatrix},      {kVectorType, kNumber, beyond(kBoolean)}, {}, check_component_count},
    {{DebugTypeVectorIdEXT}, {kBasicType, kDimension}, {}, require_version_101},
    {{DebugTypeCooperativeMatrixKHR},
                             {kBasicType, kDimension, kDimension, kDimension, kDimension}, {}, require_version_101},
    {{DebugTypedef},         {kString, kType, kSource, kNumber, kNumber, kScope}},
    {{DebugTypeFunction},    {kNumber, kReturnType}, {kTypeOrParameter}},
    {{DebugTypeEnum},        {kString, kType, kSource, kNumber, kNumber, kScope, kConstant, kNumber},
                             {kConstant, kString}, check_enumeration},
    {{DebugTypeComposite},   {kString, beyond(kNumber), kSource, kNumber, kNumber, kScope, kString, kSizeOrNone,
                              kNumber}, {kMember}},
    {{DebugTypeMember},      {kString, kTypeOrParameter, kSource, kNumber, kNumber, kSize, kSize, kNumber, kSize}},
    {{DebugTypeInheritance}, {kComposite, kSize, kSize, kNumber}, {}, check_inheritance},
    {{DebugTypePtrToMember}, {beyond(kTypeOrParameter), beyond(kTypeOrParameter)}},

    {{DebugTypeTemplate},    {kTemplated}, {kParameter}},
    {{DebugTypeTemplateParameter}, {kString, kType, kSizeOrNone, kSource, kNumber, kNumber}},
    {{DebugTypeTemplateTemplateParameter},
                             {beyond(kString), beyond(kString), beyond(kSource), beyond(kNumber), beyond(kNumber)}},
    {{DebugTypeTemplateParameterPack},
                             {beyond(kString), beyond(kSource), beyond(kNumber), beyond(kNumber)}, {beyond(kParameter)}},

    {{DebugGlobalVariable},  {kString, kType, kSource, kNumber, kNumber, kScope, kString, kGlobal, beyond(kNumber),
                              kDataMember}},
    {{DebugFunctionDeclaration, DebugFunction},
                             {kString, kFunctionType, kSource, kNumber, kNumber, kScope, kString, kNumber, kNumber,
                              kDeclaration}},
    {{DebugFunctionDefinition}, {kFunction, kOpFunction}, {}, check_definition},

    {{DebugLexicalBlock},    {kSource, kNumber, kNumber, kScope, kString}},
    {{DebugLexicalBlockDiscriminator}, {beyond(kSource), beyond(kNumber), beyond(kScope)}},
    {{DebugScope},           {kScope, kInlinedAt}},
    {{DebugInlinedAt},       {kNumber, kScope, kInlinedAt}},
    {{DebugLine},            {kSource, kNumber, kNumber, kNumber, kNumber}},

    {{DebugLocalVariable},   {kString, kTypeOrParameter, kSource, kNumber, kNumber, kScope, kNumber, kNumber}},
    {{DebugInlinedVariable}, {beyond(kLocal), beyond(kInlinedAt)}},
    {{DebugDeclare},         {kLocal, kVariable, kExpression}, {kInteger}},
    {{DebugValue},           {kLocal, kAnyId, kExpression}, {kIndex}},
    {{DebugOperation},       {}, {kNumber}},
    {{DebugExpression},      {}, {kOperation}},

    {{DebugMacroDef},        {beyond(kSourceOrFile), beyond(kNumber), beyond(kString), beyond(kString)}},
    {{DebugMacroUndef},      {beyond(kSourceOrFile), beyond(kNumber), beyond(kMacro)}},
    {{DebugImportedEntity},  {beyond(kString), beyond(kNumber)}},  // compilers differ on the order of the rest
};

/// Where OpenCL.DebugInfo.100 differs from the shader set.
constexpr Row kOpenClRows[] = {
    {{DebugTypeComposite},   {kString, kNumber, kSource, kNumber, kNumber, kScope, kString, kConstantOrNone, kNumber},
                             {kMember}},
    {{DebugTypeTemplateParameter}, {kString, kType, kConstantOrNone, kSource}},
    {{DebugTypeMember},      {kString, kTypeOrParameter, kSource, kNumber, kNumber, kComposite, kConstant, kConstant,
                              kNumber, kConstant}},
    {{DebugTypeInheritance}, {kComposite, kComposite, kConstant, kConstant}, {}, check_inheritance},
    {{DebugFunction},        {kString, kFunctionType, kSource, kNumber, kNumber, kScope, kString, kNumber, kNumber,
                              kCodeOrNone, kDeclaration}},
};

/// DebugInfo, the oldest set, refers to sources by OpString.
constexpr Row kFirstSetRows[] = {
    {{DebugCompilationUnit, DebugTypeTemplateParameter, DebugTypeTemplateTemplateParameter,
      DebugTypeTemplateParameterPack, DebugLexicalBlock, DebugMacroDef, DebugMacroUndef}, {kString}},
    {{DebugTypeBasic},       {kString, kSizeOrNone}},
    {{DebugTypePointer, DebugTypeQualifier, DebugTypeArray, DebugTypeVector}, {kTypeOrParameter}},
    {{DebugTypeFunction},    {kReturnType}, {kTypeOrParameter}},
    {{DebugTypedef, DebugTypeEnum, DebugTypeMember, DebugGlobalVariable, DebugLocalVariable, DebugFunctionDeclaration,
      DebugFunction},        {kString, kTypeOrParameter, kString, kNumber, kNumber, kScope}},
    {{DebugTypeComposite},   {kString, kNumber, kString, kNumber, kNumber, kScope, kSizeOrNone}},
    {{DebugScope},           {kScope, kInlinedAt}},
    {{DebugInlinedAt},       {kNumber, kScope, kInlinedAt}},
    {{DebugDeclare},         {kLocal, kAnyId, kExpression}},
    {{DebugExpression},      {}, {kOperation}},
};
// clang-format on

const Row* row_in(ExtSet set, Inst inst) {
  if (set == ExtSet::DebugInfo) return row_for<kFirstSetRows>(inst);
  const Row* own = set == ExtSet::OpenClDebugInfo ? row_for<kOpenClRows>(inst) : nullptr;
  return own ? own : row_for<kShaderRows>(inst);
}

void check_debug_instruction(Checker& checker, Inst inst) {
  const ExtSet set = inst.ext_set();
  const bool is_first_set = set == ExtSet::DebugInfo;
  if (!inst.required_type().is(TypeKind::Void))
    expect(checker, is_first_set ? kFirstSet : kDebugInfoResultType, inst, inst.result_type(),
           pattern::declared_by(Op::TypeVoid));
  if (const Row* row = row_in(set, inst))
    check_references(checker, inst.ext_operands(), *row,
                     {is_first_set ? &kFirstSet : &kDebugInfoOperand, &kRareOperand});
  if (!is_first_set) check_debug_lines(checker, inst);
}

constexpr InstructionCheck kDebugInfoChecks[] = {
    {{Op::ExtInst, Op::ExtInstWithForwardRefsKHR},
     check_debug_instruction,
     when::set_is({ExtSet::DebugInfo, ExtSet::OpenClDebugInfo, ExtSet::ShaderDebugInfo})}};

}  // namespace

extern constexpr Topic kDebugInfoTopic{
    .rules = {&kDebugInfoResultType, &kDebugInfoOperand, &kRareOperand, &kFirstSet, &kCount, &kInheritance, &kEncoding,
              &kDefinition, &kOneDefinition, &kBuildIdentifier},
    .applies = imports_any<ExtSet::DebugInfo, ExtSet::OpenClDebugInfo, ExtSet::ShaderDebugInfo>,
    .instructions = kDebugInfoChecks,
};

}  // namespace irvet::spirv
