#include "irvet/tint/builder.h"

#include <gtest/gtest.h>

#include <limits>
#include <stdexcept>

#include "support.h"

namespace irvet::tint {
namespace {

/// A void function `f`, with new instructions going before its `ret`.
class TintBuilder : public testing::Test {
 protected:
  TintBuilder() { b.insert_before(b.ret()); }
  Rules faults() const { return rules_of(b.check()); }
  Value local() { return b.var(b.pointer(AddressSpace::Function, b.vector(Type::F32, 4))); }

  Builder b;
  Function f = b.function("f");
};

TEST(TintBuilt, PrintsAsTintDoes) {
  Builder b;
  const Value total = b.set_name(b.var(b.pointer(AddressSpace::Storage, Type::I32, Access::ReadWrite), Value::Undef,
                                       {.binding_point = BindingPoint{0, 1}}),
                                 "total");
  b.function("main", {.stage = Stage::Compute, .workgroup_size = {b.u32(8), b.u32(1), b.u32(1)}});
  const Instruction loop = b.instruction("loop", {}, {Type::I32});
  b.instruction("store", {total, b.set_name(b.results(loop)[0], "total")});
  b.ret();
  const std::vector<Block> parts = b.blocks(loop);
  const Value i = b.set_name(b.set_parameters(parts[1], {Type::I32})[0], "i");
  b.append_to(parts[0]);
  b.next_iteration(loop, {b.i32(-3)});
  b.append_to(parts[1]);
  const Instruction choice = b.instruction("switch", {i});
  b.continue_loop(loop);
  b.append_to(b.add_case(choice, {Value::Default, b.i32(2)}));
  b.exit(choice);
  b.append_to(parts[2]);
  const Value next = b.value("add", Type::I32, {i, b.i32(1)});
  b.break_if(loop, b.value("gt", Type::Bool, {next, b.i32(9)}), {next}, {i});

  EXPECT_EQ(rules_of(b.check()), Rules{});
  EXPECT_EQ(b.print(), R"($B1: {  # root
  %total:ptr<storage, i32, read_write> = var undef @binding_point(0, 1)
}

%main = @compute @workgroup_size(8u, 1u, 1u) func():void {
  $B2: {
    %total_1:i32 = loop [i: $B3, b: $B4, c: $B5] {  # loop_1
      $B3: {  # initializer
        next_iteration -3i  # -> $B4
      }
      $B4 (%i:i32): {  # body
        switch %i [c: (2i default, $B6)] {  # switch_1
          $B6: {  # case
            exit_switch  # switch_1
          }
        }
        continue  # -> $B5
      }
      $B5: {  # continuing
        %5:i32 = add %i, 1i
        %6:bool = gt %5, 9i
        break_if %6 next_iteration: [ %5 ] exit_loop: [ %i ]  # -> [t: exit_loop loop_1, f: $B4]
      }
    }  # %total_1: 'total'
    store %total, %total_1
    ret
  }
}
)");
  EXPECT_EQ(Builder::read(b.print())->print(), b.print());
}

TEST(TintBuilt, TypesAreInternedAndLaidOut) {
  Builder b;
  const Type vec3 = b.vector(Type::F32, 3);
  EXPECT_EQ(b.pointer(AddressSpace::Uniform, b.array(vec3, 2)), b.type("ptr<uniform, array<vec3<f32>, 2>, read>"));
  EXPECT_EQ(b.size_of(b.matrix(Type::F16, 4, 3)), 32U);
  const Type light =
      b.structure("Light", {{"on", Type::U32}, {"at", vec3}, {"power", Type::F32}, {"tail", Type::F32, {.align = 64}}});
  EXPECT_EQ(b.type("Light"), light);
  EXPECT_EQ(b.offset_of(light, 1), 16U);
  EXPECT_EQ(b.offset_of(light, 2), 28U);
  EXPECT_EQ(b.offset_of(light, 3), 64U);
  EXPECT_EQ(b.size_of(light), 128U);
  EXPECT_EQ(b.align_of(light), 64U);
  EXPECT_NE(b.structure("Light", {{"on", Type::U32}}), light);
}

TEST(TintBuilt, EditsTextThatItRead) {
  std::optional<Builder> b = Builder::read(in_function("%x:i32", "%twice:i32 = mul %x, 2i\n%y:i32 = let %twice"));
  ASSERT_TRUE(b);
  const Instruction product = b->instructions(b->body(b->functions()[0]))[0];
  EXPECT_EQ(b->opcode(product), "mul");
  EXPECT_EQ(b->name_of(b->results(product)[0]), "twice");
  b->insert_before(product);
  b->replace_uses(b->results(product)[0], b->value("shl", Type::I32, {b->operands(product)[0], b->u32(1)}));
  b->remove(product);
  EXPECT_TRUE(b->check().valid);
  EXPECT_NE(b->print().find("%3:i32 = shl %x, 1u\n    %y:i32 = let %3\n"), std::string::npos);

  Report faults;
  EXPECT_FALSE(Builder::read("%f = func(", &faults));
  EXPECT_EQ(rules_of(faults), Rules{"tint.text.syntax"});
}

TEST_F(TintBuilder, ErrorPointsIntoThePrintedText) {
  const Value flag = b.set_name(b.value("let", Type::Bool, {b.boolean(true)}), "flag");
  const Instruction store = b.instruction("store_vector_element", {local(), b.u32(0), b.f32(1)});
  EXPECT_EQ(faults(), Rules{});
  b.set_operand(store, 2, flag);

  const Report report = b.check();
  ASSERT_EQ(rules_of(report), Rules{"tint.memory.value-type"});
  const Diagnostic& error = report.diagnostics[0];
  const Excerpt& excerpt = error.location.excerpt;
  EXPECT_EQ(error.location.line, 5U);
  EXPECT_EQ(excerpt.text.substr(excerpt.mark_begin, excerpt.mark_length), "%flag");
  ASSERT_EQ(error.notes.size(), 2U);
  EXPECT_EQ(error.notes[0].message, "in block '$B1'");
  EXPECT_EQ(error.notes[0].location.line, 2U);
  EXPECT_EQ(error.notes[1].message, "%flag is declared here");
  EXPECT_EQ(error.notes[1].location.line, 3U);
}

// ---- Faults that Tint's own text cannot show

TEST_F(TintBuilder, RemovedValueStillInUse) {
  const Value one = b.value("let", Type::I32, {b.i32(1)});
  const Value user = b.value("negation", Type::I32, {one});
  const Instruction removed = b.definition(one);
  b.remove(removed);
  EXPECT_EQ(faults(), Rules{"tint.value.undefined"});
  EXPECT_THROW(b.insert(removed), std::invalid_argument);
  b.remove(b.definition(user));
  EXPECT_EQ(faults(), Rules{});
}

TEST_F(TintBuilder, ReplacedBlockParameterStillInUse) {
  const Instruction loop = b.instruction("loop");
  const std::vector<Block> parts = b.blocks(loop);
  const Value old_parameter = b.set_parameters(parts[1], {Type::I32})[0];
  b.append_to(parts[0]);
  b.next_iteration(loop, {Value::Undef});
  b.append_to(parts[1]);
  b.value("let", Type::I32, {old_parameter});
  b.exit(loop);
  EXPECT_EQ(faults(), Rules{});
  b.set_parameters(parts[1], {Type::I32});
  EXPECT_EQ(faults(), Rules{"tint.value.undefined"});
}

TEST_F(TintBuilder, InstructionInNoBlock) {
  const Instruction discard = b.instruction("discard");
  b.detach(discard);
  EXPECT_EQ(faults(), Rules{"tint.builder.detached"});
  b.insert(discard);
  EXPECT_EQ(faults(), Rules{});
}

TEST_F(TintBuilder, InstructionIsInOneBlockOnly) {
  const Instruction variable = b.definition(b.var(b.pointer(AddressSpace::Private, Type::I32)));
  b.append_to(Block::Root);
  b.insert(variable);
  EXPECT_EQ(b.instructions(Block::Root), std::vector{variable});
  EXPECT_EQ(b.instructions(b.body(f)).size(), 1U);
  EXPECT_EQ(faults(), Rules{});
}

TEST_F(TintBuilder, WrongNumberOfResults) {
  const Value pointer = local();
  const Value zero = b.composite(b.vector(Type::F32, 4), {b.f32(0)});
  b.instruction("store", {pointer, zero}, {Type::I32});
  b.instruction("store_vector_element", {pointer, b.u32(0), b.f32(0)}, {Type::I32});
  b.instruction("discard", {}, {Type::I32});
  b.instruction("load", {pointer});
  b.instruction("abs", {b.i32(1)}, {Type::I32, Type::I32});
  for (const char* terminator : {"ret", "unreachable", "terminate_invocation"}) {
    b.function("g");
    b.instruction(terminator, {}, {Type::I32});
  }
  EXPECT_EQ(faults(), Rules(8, "tint.instruction.result-count"));
}

TEST_F(TintBuilder, WrongNumberOfOperands) {
  b.instruction("discard", {b.i32(1)});
  const Instruction loop = b.instruction("loop", {b.i32(1)});
  b.append_to(b.blocks(loop)[1]);
  b.instruction("unreachable", {b.i32(1)});
  EXPECT_EQ(faults(), Rules(3, "tint.instruction.operand-count"));
}

TEST_F(TintBuilder, ReturnIsAlwaysFromTheFunctionThatHoldsIt) {
  b.function("g", {.return_type = Type::I32});
  const Instruction ret = b.ret(b.i32(1));
  b.instruction("unreachable");
  b.remove(b.instructions(b.body(f))[0]);
  b.append_to(b.body(f));
  b.insert(ret);
  EXPECT_EQ(faults(), Rules{"tint.branch.return"});
}

TEST_F(TintBuilder, SwizzleBeyondItsVector) {
  b.swizzle(b.vector(Type::F32, 2), b.composite(b.vector(Type::F32, 4), {b.f32(0)}), "xq");
  EXPECT_EQ(faults(), Rules{"tint.swizzle.components"});
}

TEST_F(TintBuilder, OnlyLoopBlocksTakeParameters) {
  const Instruction branch = b.instruction("if", {b.boolean(true)});
  for (const Block block : {b.blocks(branch)[0], b.blocks(branch)[1], b.body(f), Block::Root})
    EXPECT_THROW(b.set_parameters(block, {Type::I32}), std::invalid_argument);
}

TEST_F(TintBuilder, ContinueOfAnOuterLoopWhoseContinuingBlockIsEmpty) {
  const Instruction outer = b.instruction("loop");
  b.append_to(b.blocks(outer)[1]);
  const Instruction inner = b.instruction("loop");
  b.exit(outer);
  b.append_to(b.blocks(inner)[1]);
  b.continue_loop(outer);
  EXPECT_EQ(faults(), Rules{"tint.branch.continue-jump"});
}

TEST_F(TintBuilder, ResultStructOfABuiltinIsKnownByNameAndMembers) {
  const auto faults_with = [&](const char* opcode, Type result, const Builder::Values& operands) {
    const Instruction call = b.instruction(opcode, operands, {result});
    const Rules found = faults();
    b.remove(call);
    return found;
  };
  const std::vector<Field> members{{"fract", Type::F32}, {"exp", Type::I32}};
  const Rules wrong{"tint.overload.result-type"};
  EXPECT_EQ(faults_with("frexp", b.structure("__frexp_result_f32", members), {b.f32(1)}), Rules{});
  EXPECT_EQ(faults_with("frexp", b.structure("__frexp_result_f32", members), {b.f32(1)}), wrong);
  EXPECT_EQ(faults_with("modf", b.structure("__modf_result_f32", members), {b.f32(1)}), wrong);
  const Function g = b.function("g", {.parameters = {{"p", b.pointer(AddressSpace::Workgroup, b.atomic(Type::I32))}}});
  b.insert_before(b.ret());
  EXPECT_EQ(faults_with("atomicCompareExchangeWeak", b.structure("__atomic_compare_exchange_result_i32", members),
                        {b.parameters(g)[0], b.i32(0), b.i32(1)}),
            wrong);
}

TEST_F(TintBuilder, ConstantSubgroupMatrix) {
  const Type matrix = b.type("subgroup_matrix_left<f32, 8, 8>");
  b.value("let", matrix, {b.composite(matrix, {b.f32(0)})});
  EXPECT_EQ(faults(), Rules{"tint.value.constant-type"});
}

Rules faults_of_member(std::string_view type, const Attributes& attributes) {
  Builder b;
  b.var(b.pointer(AddressSpace::Private, b.structure("S", {{"m", b.type(type), attributes}})));
  return rules_of(b.check());
}

TEST(TintBuilt, MemberLayout) {
  EXPECT_EQ(faults_of_member("u32", {.align = 8}), Rules{});
  EXPECT_EQ(faults_of_member("u32", {.align = 0}), Rules{"tint.struct.layout"});
  EXPECT_EQ(faults_of_member("u32", {.align = 12}), Rules{"tint.struct.layout"});
  EXPECT_EQ(faults_of_member("string", {.align = 4}), Rules{"tint.struct.member-type"});  // a type with no alignment
  EXPECT_EQ(faults_of_member("u32", {.align = 1U << 31, .offset = 1U << 31}), Rules{"tint.value.size"});
}

TEST(TintBuilt, BindingArrayOfABackEndsHandles) {
  Builder b;
  b.var(b.type("ptr<handle, binding_array<spirv.image<f32, 2d>, 4>, read>"), Value::Undef,
        {.binding_point = BindingPoint{}});
  EXPECT_EQ(rules_of(b.check({.tint = {{TintFeature::NonCoreTypes}}})), Rules{});
}

Rules faults_of_signature(const Signature& signature) {
  Builder b;
  b.function("main", signature);
  b.instruction("unreachable");
  return rules_of(b.check());
}

Rules faults_of_variable(Stage stage, AddressSpace space, const Attributes& attributes) {
  Builder b;
  const Value variable = b.var(b.pointer(space, Type::F32, Access::ReadWrite), Value::Undef, attributes);
  b.function("main", {.stage = stage, .workgroup_size = Builder::Values(stage == Stage::Compute ? 3 : 0, b.u32(1))});
  b.value("load", Type::F32, {variable});
  b.ret();
  return rules_of(b.check());
}

TEST(TintBuilt, AttributesThatTintDoesNotPrint) {
  const Rules site{"tint.attribute.site"};
  const Rules stage{"tint.io.stage"};
  EXPECT_EQ(faults_of_signature({.parameters = {{"p", Type::F32, {.input_attachment_index = 0}}}}), site);
  EXPECT_EQ(faults_of_signature({.return_type = Type::F32,
                                 .return_attributes = {.location = 0, .input_attachment_index = 0},
                                 .stage = Stage::Fragment}),
            site);
  EXPECT_EQ(
      faults_of_signature({.return_type = Type::F32, .return_attributes = {.color = 0}, .stage = Stage::Fragment}),
      stage);
  EXPECT_EQ(faults_of_variable(Stage::Fragment, AddressSpace::In, {.color = 0}), Rules{});
  EXPECT_EQ(faults_of_variable(Stage::Compute, AddressSpace::In, {.color = 0}), stage);
  EXPECT_EQ(faults_of_variable(Stage::Fragment, AddressSpace::Out, {.color = 0}), stage);
}

TEST(TintBuilt, InterpolationOfAWholeStruct) {
  Builder b;
  const Type inputs = b.structure("Inputs", {{"a", Type::F32, {.location = 0}}});
  b.function("main",
             {.parameters = {{"in", inputs, {.interpolation = Interpolation::Linear}}}, .stage = Stage::Fragment});
  b.ret();
  EXPECT_EQ(rules_of(b.check()), Rules{"tint.io.interpolation"});
  EXPECT_EQ(rules_of(b.check({.tint = {{TintFeature::LocationForNumericComposites}}})), Rules{});
}

TEST(TintBuilt, SubgroupSizeWithoutAType) {
  Builder b;
  b.function(
      "main",
      {.stage = Stage::Compute, .workgroup_size = {b.u32(1), b.u32(1), b.u32(1)}, .subgroup_size = Value::Undef});
  b.ret();
  EXPECT_EQ(rules_of(b.check()), Rules{"tint.entry.subgroup-size"});
}

TEST_F(TintBuilder, RefusesWhatMakesNoModuleAndChangesNothing) {
  const Instruction branch = b.instruction("if", {b.boolean(true)});
  b.append_to(b.blocks(branch)[0]);
  b.exit(branch);
  const std::string before = b.print();
  EXPECT_THROW(b.insert(branch), std::invalid_argument);
  EXPECT_THROW(b.continue_loop(branch), std::invalid_argument);
  EXPECT_THROW(b.add_case(branch, {Value::Default}), std::invalid_argument);
  EXPECT_THROW(b.set_operand(branch, 1, b.i32(0)), std::invalid_argument);
  EXPECT_THROW(b.instruction("exit_if"), std::invalid_argument);
  EXPECT_THROW(b.instruction("frobnicate"), std::invalid_argument);
  EXPECT_THROW(b.value("let", Type::None, {b.i32(0)}), std::invalid_argument);
  EXPECT_THROW(b.value("let", Type::I32, {Value{999}}), std::invalid_argument);
  EXPECT_THROW(b.function("g", {.parameters = {{"p", Type::None}}}), std::invalid_argument);
  EXPECT_THROW(b.function("two words"), std::invalid_argument);
  EXPECT_THROW(b.vector(Type::F32, 5), std::invalid_argument);
  EXPECT_THROW(b.type("vec3<f32"), std::invalid_argument);
  EXPECT_THROW(b.integer(Type::U8, 256), std::invalid_argument);
  EXPECT_THROW(b.f32(std::numeric_limits<float>::infinity()), std::invalid_argument);
  EXPECT_EQ(b.print(), before);
  EXPECT_EQ(faults(), Rules{});
}

TEST_F(TintBuilder, DeepNestingNeedsNoStack) {
  for (int depth = 0; depth < 20'000; ++depth) {
    const Instruction branch = b.instruction("if", {b.boolean(true)});
    b.append_to(b.blocks(branch)[0]);
    b.insert_before(b.exit(branch));
  }
  EXPECT_EQ(faults(), Rules{});
  b.value("let", Type::I32, {b.u32(1)});
  EXPECT_EQ(faults(), Rules{"tint.let.type"});
}

}  // namespace
}  // namespace irvet::tint
