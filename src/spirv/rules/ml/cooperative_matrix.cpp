// Cooperative matrices: their types, and the shapes of the operands of all instructions but loads and stores.
#include "spirv/rules/ml/cooperative_matrix.h"

#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

using namespace pattern;
using enum CooperativeMatrixUse;

constexpr std::string_view kCoopMatrixSpec = "SPV_KHR_cooperative_matrix";
constexpr std::string_view kSpec2 = "SPV_NV_cooperative_matrix2; SPV_EXT_cooperative_matrix_maintenance1";
constexpr Rule kCoopMatrixType{
    "spirv.cooperative-matrix.type",
    "A cooperative matrix must have numeric components, and integer constants for its scope, sizes and use",
    kCoopMatrixSpec};
constexpr Rule kTypeValues{
    "spirv.cooperative-matrix.type-values",
    "The scope, sizes and use of a cooperative matrix must be 32 bits wide, and the use must be a defined value",
    kCoopMatrixSpec, RuleTier::SpecOnly};
constexpr Rule kCoopMatrixScope{"spirv.cooperative-matrix.scope",
                                "The scope of a cooperative matrix must be Subgroup or Workgroup",
                                "Vulkan, SPIR-V Environment", RuleTier::Reference, "VUID-StandaloneSpirv-Scope-12243"};
constexpr Rule kWorkgroupSize{"spirv.cooperative-matrix.workgroup-size",
                              "The workgroup size must be declared before a cooperative matrix with Workgroup scope",
                              kSpec2};
constexpr Rule kCoopMatrixResultType{
    "spirv.cooperative-matrix.result-type",
    "The result of a cooperative matrix instruction must have the type that its opcode requires", kCoopMatrixSpec};
constexpr Rule kCoopMatrixOperandType{
    "spirv.cooperative-matrix.operand-type",
    "The operands of a cooperative matrix instruction must have the types that its opcode requires", kCoopMatrixSpec};
constexpr Rule kShape{"spirv.cooperative-matrix.shape",
                      "The cooperative matrices of an instruction must have matching scopes, rows and columns",
                      kCoopMatrixSpec};
constexpr Rule kUse{"spirv.cooperative-matrix.use",
                    "A cooperative matrix must have the use that its instruction requires", kCoopMatrixSpec};
constexpr Rule kComponents{"spirv.cooperative-matrix.components",
                           "Arithmetic and bitcasts must preserve a cooperative matrix's component width, and only "
                           "integers may be marked signed",
                           kCoopMatrixSpec, RuleTier::SpecOnly};
constexpr Rule kProductUse{"spirv.cooperative-matrix.product-use",
                           "The result of a cooperative matrix multiplication must be a MatrixAccumulatorKHR",
                           kCoopMatrixSpec, RuleTier::SpecOnly};
constexpr Rule kReduceMode{"spirv.cooperative-matrix.reduce-mode",
                           "A reduction must be over rows, columns, both, or 2x2 neighbourhoods", kSpec2};
constexpr Rule kCallback{
    "spirv.cooperative-matrix.function",
    "The function of a reduction or per-element operation must have matching parameter and return types", kSpec2};
constexpr Rule kTransposeTarget{"spirv.cooperative-matrix.transpose-target",
                                "CooperativeMatrixTransposeEXT must decorate a cooperative matrix conversion", kSpec2};

/// How the module declares its workgroup size.
struct WorkgroupSize {
  Inst last_constant;                   ///< of those that LocalSizeId names
  const EntryPoint* unsized = nullptr;  ///< one that should declare a size, and does not

  void compute(Checker& checker) {
    *this = {};
    bool is_declared = false;
    for (const Inst mode : checker.module.execution_modes) {
      const auto kind = mode[1].as<ExecutionMode>();
      is_declared |= is_one_of(kind, ExecutionMode::LocalSize, ExecutionMode::LocalSizeId);
      if (mode.is_faulty() || kind != ExecutionMode::LocalSizeId) continue;
      for (const Operand size : mode.operands(2))
        if (size.def().at() > last_constant.at()) last_constant = size.def();
    }
    for (const EntryPoint& entry : checker.module.entry_points)
      if (entry.modes().count_of(ExecutionMode::LocalSize, ExecutionMode::LocalSizeId) == 0 &&
          (!is_declared || kWorkgroupStages.contains(entry.stage)))
        unsized = &entry;
  }
};

void check_matrix_scope(Checker& checker, Inst inst) {
  const std::optional<std::uint64_t> value = inst[1].constant();
  if (!value) return;
  const auto scope = static_cast<Scope>(*value);
  if (!is_one_of(scope, Scope::Subgroup, Scope::Workgroup))
    checker.report(kCoopMatrixScope, inst[1],
                   "the scope of a cooperative matrix must be Subgroup or Workgroup, but is {}", scope);
  if (scope != Scope::Workgroup) return;
  WorkgroupSize& declared = checker.analysis<WorkgroupSize>();
  if (const EntryPoint* entry = std::exchange(declared.unsized, nullptr))
    checker
        .report(kWorkgroupSize, inst[1], "this matrix has Workgroup scope, but {} has no LocalSize or LocalSizeId",
                *entry)
        .note(*entry, "the entry point is declared here");
  else if (const Inst size = declared.last_constant; size.at() > inst.at())
    checker
        .report(kWorkgroupSize, inst[1],
                "this matrix has Workgroup scope, but is declared before the workgroup size {}", size.result())
        .note(size, "move this constant above the matrix type");
}

void check_matrix_type(Checker& checker, Inst inst) {
  if (!numbers.matches(inst[0].as_type()))
    checker.report(kCoopMatrixType, inst[0], "the components of a cooperative matrix must be numbers, but are {}",
                   inst[0].as_type());
  for (const Operand operand : inst.operands(1))
    if (expect(checker, kCoopMatrixType, inst, operand, ints.constant()))
      expect(checker, kTypeValues, inst, operand, int32);
  check_matrix_scope(checker, inst);
  if (inst[4].constant() > static_cast<Word>(MatrixAccumulatorKHR))
    checker.report(kTypeValues, inst[4], "{} is not a valid Cooperative Matrix Use", *inst[4].constant());
}

void check_length(Checker& checker, Inst inst) {
  const Op expected =
      inst.op() == Op::CooperativeMatrixLengthKHR ? Op::TypeCooperativeMatrixKHR : Op::TypeCooperativeMatrixNV;
  if (inst[0].op() != expected)
    checker.report(kCoopMatrixOperandType, inst[0], "{} is {}, but must be an {}", inst[0].role(), inst[0].as_type(),
                   expected);
}

/// One size or the scope of a matrix.
struct Dimension {
  Operand matrix;
  Operand MatrixShape::* which;

  Operand value() const { return MatrixShape(type_of(matrix)).*which; }
  friend std::string describe(Dimension dimension) {
    const std::uint64_t value = dimension.value().constant().value_or(0);
    if (dimension.which == &MatrixShape::scope) return formatv("{} scope", static_cast<Scope>(value));
    return describe(Counted{value, dimension.which == &MatrixShape::rows ? "row" : "column"});
  }
};
Dimension scope_of(Operand matrix) { return {matrix, &MatrixShape::scope}; }
Dimension rows_of(Operand matrix) { return {matrix, &MatrixShape::rows}; }
Dimension columns_of(Operand matrix) { return {matrix, &MatrixShape::columns}; }

/// Returns false after an error.
bool require_equal(Checker& checker, Dimension found, Dimension expected) {
  return !surely_differ(found.value(), expected.value()) ||
         !checker
              .report(kShape, found.matrix, "{} has {}, but {} has {}", found.matrix.role(), found,
                      expected.matrix.role(), expected)
              .note(type_of(found.matrix), "{} has type {}", found.matrix.role(), type_of(found.matrix))
              .note(type_of(expected.matrix), "{} has type {}", expected.matrix.role(), type_of(expected.matrix))
              .is_error();
}

void require_use(Checker& checker, Operand matrix, CooperativeMatrixUse expected, const Rule& rule = kUse) {
  if (const auto use = MatrixShape(type_of(matrix)).known_use(); use && use != expected)
    checker.report(rule, matrix, "{} is a {}, but must be a {}", matrix.role(), *use, expected);
}

/// Returns false after an error.
bool require_result_shape(Checker& checker, Inst inst, Operand matrix, bool is_transposed = false) {
  const Operand result_type = inst.result_type();
  return require_equal(checker, scope_of(matrix), scope_of(result_type)) &&
         require_equal(checker, rows_of(matrix), is_transposed ? columns_of(result_type) : rows_of(result_type)) &&
         require_equal(checker, columns_of(matrix), is_transposed ? rows_of(result_type) : columns_of(result_type));
}

void require_result_use(Checker& checker, Inst inst, Operand matrix) {
  if (const auto use = MatrixShape(inst.type()).known_use()) require_use(checker, matrix, *use);
}

void check_elementwise(Checker& checker, Inst inst) {
  if (inst.type().op() != Op::TypeCooperativeMatrixKHR) return;
  for (const Operand matrix : inst.operands()) {
    if (!matrix.type().is(TypeKind::CooperativeMatrix) || matrix.type() == inst.type()) continue;
    if (!expect(checker, kCoopMatrixOperandType, inst, matrix, declared_by(Op::TypeCooperativeMatrixKHR)) ||
        !require_result_shape(checker, inst, matrix))
      return;
    require_result_use(checker, inst, matrix);
    expect(checker, kComponents, inst, matrix, anything.with_width_of(result));
  }
}

void check_product_term(Checker& checker, Inst inst) {
  if (inst.type().op() == Op::TypeCooperativeMatrixNV)
    checker.report(kCoopMatrixResultType, inst.result_type(), "{} cannot multiply an OpTypeCooperativeMatrixNV", inst);
  check_elementwise(checker, inst);
}

bool is_factor(std::optional<CooperativeMatrixUse> use) { return use == MatrixAKHR || use == MatrixBKHR; }

void check_use_change(Checker& checker, Inst inst, bool is_transposed) {
  const MatrixShape from(inst[0].type());
  const MatrixShape to(inst.type());
  const auto before = from.known_use();
  const auto after = to.known_use();
  if (is_transposed && ((before && before != MatrixAccumulatorKHR) || (after && !is_factor(after)))) {
    checker.report(kUse, inst[0],
                   "a transposing {} must convert an accumulator to a MatrixAKHR or MatrixBKHR, not {} to {}", inst,
                   inst[0].type(), inst.type());
  } else if (before && after && before != after) {
    const bool goes_both_ways = checker.has(Capability::CooperativeMatrixConversionsEXT);
    const bool is_enabled = goes_both_ways || checker.has(Capability::CooperativeMatrixConversionsNV);
    if ((is_enabled && before == MatrixAccumulatorKHR) || (goes_both_ways && after == MatrixAccumulatorKHR)) return;
    const Finding finding = checker.report(kUse, inst[0], "{} cannot convert a {} to a {}", inst, *before, *after);
    if (is_factor(before) != is_factor(after)) finding.help("add OpCapability CooperativeMatrixConversionsEXT");
  } else if (inst.op() == Op::CooperativeMatrixConvertUseEXT && (from.use.id() == to.use.id() || (before && after))) {
    checker.report(kUse, inst[0], "{} must change the use, but converts {} to {}", inst, inst[0].type(), inst.type());
  }
}

void check_conversion(Checker& checker, Inst inst) {
  const Type& from = inst[0].type();
  const Type& to = inst.type();
  if (!from.is(TypeKind::CooperativeMatrix) || !to.is(TypeKind::CooperativeMatrix)) return;
  if (!expect(checker, kCoopMatrixOperandType, inst, inst[0], declared_by(to.op()))) return;
  const bool is_cast = inst.op() == Op::Bitcast;
  const bool is_transposed =
      !is_cast && checker.module.decorations(inst.id()).has(Decoration::CooperativeMatrixTransposeEXT);
  if (!require_result_shape(checker, inst, inst[0], is_transposed)) return;
  if (!is_cast) return check_use_change(checker, inst, is_transposed);
  require_result_use(checker, inst, inst[0]);
  expect(checker, kComponents, inst, inst[0], anything.with_width_of(result));
}

void check_use_conversion(Checker& checker, Inst inst) {
  const Type& from = inst[0].type().scalar();
  const Type& to = inst.type().scalar();
  const bool changes_sign_only = from.is(TypeKind::Int) && to.is_int(from.width);
  if (changes_sign_only || expect(checker, kCoopMatrixOperandType, inst, inst[0], anything.with_scalar_of(result)))
    check_conversion(checker, inst);
}

void check_transpose(Checker& checker, Inst inst) {
  if (!require_result_shape(checker, inst, inst[0], true)) return;
  require_use(checker, inst[0], MatrixAccumulatorKHR);
  require_use(checker, inst.result_type(), MatrixBKHR);
}

void check_signed_flags(Checker& checker, Inst inst) {
  using enum CooperativeMatrixOperands;
  const std::pair<CooperativeMatrixOperands, Operand> flags[] = {{MatrixASignedComponentsKHR, inst[0]},
                                                                 {MatrixBSignedComponentsKHR, inst[1]},
                                                                 {MatrixCSignedComponentsKHR, inst[2]},
                                                                 {MatrixResultSignedComponentsKHR, inst.result_type()}};
  for (const auto& [flag, matrix] : flags)
    if (has_flag(inst[3].word(), flag) && !type_of(matrix).scalar().is(TypeKind::Int))
      checker.report(kComponents, inst[3], "{} applies only to integers, but the matrix is {}", flag, type_of(matrix));
}

void check_multiply_add(Checker& checker, Inst inst) {
  const Operand a = inst[0], b = inst[1], c = inst[2], d = inst.result_type();
  require_use(checker, a, MatrixAKHR);
  require_use(checker, b, MatrixBKHR);
  require_use(checker, c, MatrixAccumulatorKHR);
  // Each pair is compared, since any one of them may be a specialisation constant.
  const std::initializer_list<Dimension> agreeing[] = {{scope_of(a), scope_of(b), scope_of(c), scope_of(d)},
                                                       {rows_of(a), rows_of(c), rows_of(d)},
                                                       {columns_of(b), columns_of(c), columns_of(d)},
                                                       {columns_of(a), rows_of(b)}};
  for (const auto& dimensions : agreeing)
    for (const Dimension* later = dimensions.begin(); later != dimensions.end(); ++later)
      for (const Dimension* earlier = dimensions.begin(); earlier != later; ++earlier)
        if (!require_equal(checker, *later, *earlier)) return;
  require_use(checker, d, MatrixAccumulatorKHR, kProductUse);
  check_signed_flags(checker, inst);
}

/// The type of the function that `operand` names, if it has `parameters` parameters and returns `component`; else none.
const Type& callback_type(Checker& checker, Operand operand, const Type& component, Word parameters) {
  const Type& type = operand.def()[1].as_type();
  if (!type.is(TypeKind::Function) || (type.count == parameters && type.element() == component)) return type;
  note_definition(checker.report(kCallback, operand, "{} takes {} and returns {}, but must take {} and return {}",
                                 operand, Counted{type.count, "parameter"}, type.element(), parameters, component),
                  operand);
  return kNoType;
}

void require_parameter(Checker& checker, Operand function, const Type& type, Word index, const Type& expected) {
  if (type.member(index) && type.member(index) != expected)
    note_definition(checker.report(kCallback, function, "parameter {} of {} is {}, but is passed {}", index + 1,
                                   function, type.member(index), expected),
                    function);
}

void check_reduced_sizes(Checker& checker, Inst inst) {
  const Operand matrix = inst[0];
  const Operand reduced = inst.result_type();
  switch (inst[1].as<CooperativeMatrixReduce>()) {
    case CooperativeMatrixReduce::Row: require_equal(checker, rows_of(reduced), rows_of(matrix)); return;
    case CooperativeMatrixReduce::Column: require_equal(checker, columns_of(reduced), columns_of(matrix)); return;
    case CooperativeMatrixReduce::N2x2:
      for (const auto dimension : {rows_of, columns_of}) {
        const auto whole = dimension(matrix).value().constant();
        const auto half = dimension(reduced).value().constant();
        if (whole && half && (*half != *whole / 2 || *whole % 2 != 0))
          checker.report(kShape, reduced, "a 2x2 reduction halves {}, but the result has {}", dimension(matrix),
                         dimension(reduced));
      }
      return;
    default:
      if (inst[1].word() == 0 || has_flag(inst[1].word(), CooperativeMatrixReduce::N2x2))
        checker.report(kReduceMode, inst[1], "the reduction is {}, but must be Row, Column, Row|Column or 2x2",
                       inst[1]);
  }
}

void check_reduce(Checker& checker, Inst inst) {
  require_use(checker, inst[0], MatrixAccumulatorKHR);
  require_use(checker, inst.result_type(), MatrixAccumulatorKHR);
  require_equal(checker, scope_of(inst[0]), scope_of(inst.result_type()));
  check_reduced_sizes(checker, inst);
  const Type& component = inst.type().scalar();
  const Type& combine = callback_type(checker, inst[2], component, 2);
  for (const Word index : {0, 1}) require_parameter(checker, inst[2], combine, index, component);
}

/// The function is passed the row, the column, the element, and then the further operands or their elements.
void check_per_element(Checker& checker, Inst inst) {
  const Operand function = inst[1];
  const Type& type = callback_type(checker, function, inst.type().scalar(), inst.size() + 1);
  if (!type) return;
  for (const Word index : {0, 1})
    if (!type.member(index).is_int(32))
      checker.report(kCallback, function, "parameter {} of {} is {}, but must be a 32-bit integer for the {}",
                     index + 1, function, type.member(index), index == 0 ? "row" : "column");
  require_parameter(checker, function, type, 2, inst.type().scalar());
  for (Word i = 2; i < inst.size(); ++i) {
    const bool is_matrix = inst[i].type().is(TypeKind::CooperativeMatrix);
    if (!is_matrix || expect(checker, kCoopMatrixOperandType, inst, inst[i], same_as(0)))
      require_parameter(checker, function, type, i + 1, is_matrix ? inst[i].type().scalar() : inst[i].type());
  }
}

void check_transposed_targets(Checker& checker) {
  const Module& module = checker.module;
  if (!module.uses_enumerant(Decoration::CooperativeMatrixTransposeEXT)) return;
  for (const Id id : module.decorated_ids) {
    const Decorated* decorated = module.decorations(id).find(Decoration::CooperativeMatrixTransposeEXT);
    const Inst target = module.def(id);
    if (!decorated || is_one_of(target.op(), Op::Nop, Op::DecorationGroup)) continue;
    const bool converts = is_one_of(target.op(), Op::ConvertFToU, Op::ConvertFToS, Op::ConvertSToF, Op::ConvertUToF,
                                    Op::UConvert, Op::SConvert, Op::FConvert, Op::CooperativeMatrixConvertUseEXT);
    if (!converts || target.type().op() != Op::TypeCooperativeMatrixKHR)
      checker
          .report(kTransposeTarget, *decorated, "{} is on {}, which is not the conversion of a cooperative matrix",
                  decorated->kind, target.result())
          .note(target, "it is defined here");
  }
}

constexpr TypePattern kCoopMatrixMatrix = declared_by(Op::TypeCooperativeMatrixKHR);
constexpr TypePattern kMatrixNv = declared_by(Op::TypeCooperativeMatrixNV);

constexpr Signature kCoopMatrixSignatures[] = {
    {{Op::CooperativeMatrixLengthKHR, Op::CooperativeMatrixLengthNV}, uint32, {}, check_length},
    {{Op::CooperativeMatrixMulAddKHR},
     kCoopMatrixMatrix,
     {kCoopMatrixMatrix, kCoopMatrixMatrix, kCoopMatrixMatrix},
     check_multiply_add},
    {{Op::CooperativeMatrixMulAddNV}, kMatrixNv, {kMatrixNv, kMatrixNv, kMatrixNv}, check_multiply_add},
    {{Op::CooperativeMatrixConvertUseEXT}, kCoopMatrixMatrix, {kCoopMatrixMatrix}, check_use_conversion},
    {{Op::CooperativeMatrixTransposeNV}, kCoopMatrixMatrix, {kCoopMatrixMatrix}, check_transpose},
    {{Op::CooperativeMatrixReduceEXT}, kCoopMatrixMatrix, {kCoopMatrixMatrix.with_scalar_of(result)}, check_reduce},
    {{Op::CooperativeMatrixPerElementOpEXT}, kCoopMatrixMatrix, {same_as_result}, check_per_element},
    {{Op::CooperativeMatrixGetCoordinateEXT}, int32.vector(2), {kCoopMatrixMatrix, int32}},
};

constexpr InstructionCheck kCoopMatrixChecks[] = {
    {{Op::TypeCooperativeMatrixKHR, Op::TypeCooperativeMatrixNV}, check_matrix_type},
    {{Op::FNegate, Op::FAdd, Op::FSub, Op::FDiv, Op::SNegate, Op::IAdd, Op::ISub, Op::SDiv, Op::UDiv},
     check_elementwise},
    {{Op::FMul, Op::IMul}, check_product_term},
    {{Op::ConvertFToU, Op::ConvertFToS, Op::ConvertSToF, Op::ConvertUToF, Op::UConvert, Op::SConvert, Op::FConvert,
      Op::Bitcast},
     check_conversion},
};

}  // namespace

extern constexpr Topic kCooperativeMatrixTopic{
    .rules = {&kCoopMatrixType, &kTypeValues, &kCoopMatrixScope, &kWorkgroupSize, &kCoopMatrixResultType,
              &kCoopMatrixOperandType, &kShape, &kUse, &kComponents, &kProductUse, &kReduceMode, &kCallback,
              &kTransposeTarget},
    .applies =
        [](const Checker& checker) {
          return checker.has(Capability::CooperativeMatrixKHR, Capability::CooperativeMatrixNV,
                             Capability::CooperativeMatrixConversionsEXT, Capability::CooperativeMatrixConversionsNV,
                             Capability::CooperativeMatrixReductionsEXT, Capability::CooperativeMatrixGetCoordinateEXT,
                             Capability::CooperativeMatrixPerElementOperationsEXT);
        },
    .signatures = kCoopMatrixSignatures,
    .signature_rules = {&kCoopMatrixResultType, &kCoopMatrixOperandType},
    .instructions = kCoopMatrixChecks,
    .whole_module = check_transposed_targets,
};

}  // namespace irvet::spirv
