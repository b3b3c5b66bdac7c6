#include "tosa/spec/operators.h"

#include <algorithm>

#include "tosa/spec/type_support.h"

namespace irvet::tosa {
namespace {

using namespace support;
using Form = Parameter::Form;

// The type variables: columns of a row of type_support.h. An accumulator uses the first free column.
enum Variable : std::uint8_t { T, U, V, kFree = Parameter::kNoVariable };

constexpr Parameter tensor(std::string_view name, Variable variable, std::string_view dimensions = "") {
  Parameter parameter{.name = name, .variable = variable};
  while (!dimensions.empty()) {
    const std::string_view word = dimensions.substr(0, dimensions.find(','));
    parameter.dimensions.push_back({{word[0], word.size() > 1 ? word[1] : '\0'}});
    dimensions.remove_prefix(std::min(word.size() + 1, dimensions.size()));
  }
  return parameter;
}
constexpr Parameter with_axes(std::string_view name, Variable variable) {
  return {.name = name, .variable = variable, .min_rank = 1};
}
constexpr Parameter single_constant(std::string_view name, Variable variable) {
  return {.name = name, .form = Form::Single, .variable = variable, .is_constant = true};
}
constexpr Parameter shape(std::string_view name, std::uint8_t length = 0) {
  return {.name = name, .form = Form::Shape, .length = length};
}
constexpr Parameter of(ScalarSet scalars, Parameter parameter) {
  parameter.scalars = scalars;
  return parameter;
}
constexpr Parameter integers(std::string_view name, ScalarSet scalars = ScalarSet::range(Bool, I64)) {
  return {.name = name, .scalars = scalars, .form = Form::Integers};
}
constexpr Parameter marked(bool Parameter::* mark, Parameter parameter) {
  parameter.*mark = true;
  return parameter;
}
constexpr Parameter list(Parameter parameter) { return marked(&Parameter::is_list, parameter); }
constexpr Parameter constant(Parameter parameter) { return marked(&Parameter::is_constant, parameter); }
constexpr Parameter loose(Parameter parameter) { return marked(&Parameter::is_loose, parameter); }
constexpr Parameter ranked(Parameter parameter) { return marked(&Parameter::is_ranked, parameter); }
constexpr Parameter zero_point(std::string_view name, Variable variable) {
  return marked(&Parameter::is_zero_point, of(kIntegerScalars | kFloatScalars, single_constant(name, variable)));
}

constexpr AttributeParameter optional(Key key) { return {.key = key, .is_optional = true}; }
constexpr AttributeParameter kAxis{Key::Axis};
constexpr AttributeParameter kAccType{Key::AccType};
constexpr AttributeParameter kNanMode = optional(Key::NanMode);
constexpr AttributeParameter kLocalBound = optional(Key::LocalBound);

constexpr ScalarSet kBool{Bool};
constexpr ScalarSet kIndices{I32, I64};
constexpr ScalarSet kBlockData{Fp8E4M3, Fp8E5M2, Fp6E2M3, Fp6E3M2, Fp4E2M1, MxInt8};
constexpr ScalarSet kBlockScale{Fp8E8M0};

constexpr Parameter kRowCount = marked(&Parameter::is_always_constant, of({I32}, single_constant("row_count", kFree)));

using Attributes = StaticVector<AttributeParameter, 6>;
using Supported = std::span<const Support>;

// clang-format off

constexpr Operator convolution(std::string_view name, Topic topic, std::string_view input, std::string_view weight,
                               std::string_view output, Attributes attributes, Supported supported = kConvolution) {
  return {name, topic,
          {tensor("input", T, input), tensor("weight", U, weight), loose(tensor("bias", V, "BC")),
           zero_point("input_zp", T), zero_point("weight_zp", U)},
          attributes, {tensor("output", V, output)}, supported};
}
constexpr Operator unary(std::string_view name, Supported supported, ScalarSet scalars = kEveryScalar) {
  return {name, Topic::Unary, {of(scalars, tensor("input", T))}, {}, {tensor("output", T)}, supported};
}
constexpr Operator binary(std::string_view name, Supported supported, Attributes attributes = {},
                          ScalarSet scalars = kEveryScalar) {
  return {name, Topic::Broadcast, {of(scalars, tensor("input1", T)), tensor("input2", T)}, attributes,
          {tensor("output", T)}, supported};
}
constexpr Operator comparison(std::string_view name) {
  return {name, Topic::Broadcast, {tensor("input1", T), tensor("input2", T)}, {},
          {of(kBool, tensor("output", kFree))}, kWide};
}
constexpr Operator reduction(std::string_view name, Supported supported, Attributes attributes = {kAxis}) {
  return {name, Topic::Reduce, {with_axes("input", T)}, attributes, {with_axes("output", T)}, supported};
}
constexpr Operator on_shapes(std::string_view name, StaticVector<Parameter, 8> operands = {shape("input1"), shape("input2")}) {
  return {name, Topic::Shape, operands, {}, {shape("output")}, kShapeOnly};
}
constexpr Operator in_draft(Operator row) {
  row.since = Edition::V1_1Draft;
  return row;
}

// Indexed by OpCode.
constexpr Operator kOperators[] = {
    {"argmax", Topic::ArgMax, {with_axes("input", T)}, {kAxis, kNanMode},
     {of(kIntegerScalars, tensor("output", U))}, kArgMax},
    {"avg_pool2d", Topic::Pool,
     {tensor("input", T, "N,IH,IW,C"), zero_point("input_zp", T), loose(zero_point("output_zp", T))},
     {{Key::Kernel, 2}, {Key::Stride, 2}, {Key::Pad, 4}, kAccType},
     {loose(tensor("output", T, "N,OH,OW,C"))}, kAvgPool},
    convolution("conv2d", Topic::Convolution, "N,IH,IW,IC", "OC,KH,KW,IC", "N,OH,OW,OC",
                {{Key::Pad, 4}, {Key::Stride, 2}, {Key::Dilation, 2}, kAccType, kLocalBound}),
    convolution("conv3d", Topic::Convolution, "N,ID,IH,IW,IC", "OC,KD,KH,KW,IC", "N,OD,OH,OW,OC",
                {{Key::Pad, 6}, {Key::Stride, 3}, {Key::Dilation, 3}, kAccType, kLocalBound}),
    convolution("depthwise_conv2d", Topic::Convolution, "N,IH,IW,C", "KH,KW,C,M", "N,OH,OW,CM",
                {{Key::Pad, 4}, {Key::Stride, 2}, {Key::Dilation, 2}, kAccType, kLocalBound}, kDepthwiseConvolution),
    {"fft2d", Topic::Fourier,
     {of(kFloatScalars, tensor("input_real", T, "N,H,W")), tensor("input_imag", T, "N,H,W")},
     {{Key::Inverse}, kLocalBound},
     {tensor("output_real", T, "N,H,W"), tensor("output_imag", T, "N,H,W")}, kFourier},
    {"matmul", Topic::MatMul,
     {tensor("a", T, "N,H,C"), tensor("b", U, "N,C,W"), zero_point("a_zp", T), zero_point("b_zp", U)}, {},
     {tensor("output", V, "N,H,W")}, kMatMul},
    {"max_pool2d", Topic::Pool, {tensor("input", T, "N,IH,IW,C")},
     {{Key::Kernel, 2}, {Key::Stride, 2}, {Key::Pad, 4}, kNanMode}, {tensor("output", T, "N,OH,OW,C")}, kMaxPool},
    {"rfft2d", Topic::Fourier, {of(kFloatScalars, tensor("input_real", T, "N,H,W"))}, {kLocalBound},
     {tensor("output_real", T, "N,H,OW"), tensor("output_imag", T, "N,H,OW")}, kFourier},
    convolution("transpose_conv2d", Topic::TransposeConvolution, "N,IH,IW,IC", "OC,KH,KW,IC", "N,OH,OW,OC",
                {{Key::OutPad, 4}, {Key::Stride, 2}, kAccType, kLocalBound}),

    {"clamp", Topic::Clamp, {tensor("input", T)}, {{Key::MinVal}, {Key::MaxVal}, kNanMode}, {tensor("output", T)},
     kClamp},
    unary("erf", kFloating),
    unary("sigmoid", kFloating),
    unary("tanh", kFloating),

    binary("add", kAdditive),
    binary("arithmetic_right_shift", kBitwise, {{Key::Round}}),
    binary("bitwise_and", kBitwise),
    binary("bitwise_or", kBitwise),
    binary("bitwise_xor", kBitwise),
    binary("intdiv", kIntDiv, {}, kIndices),
    binary("logical_and", kBoolean, {}, kBool),
    binary("logical_left_shift", kLogicalShift),
    binary("logical_right_shift", kLogicalShift),
    binary("logical_or", kBoolean, {}, kBool),
    binary("logical_xor", kBoolean, {}, kBool),
    binary("maximum", kWide, {kNanMode}),
    binary("minimum", kWide, {kNanMode}),
    {"mul", Topic::Broadcast, {tensor("input1", T), tensor("input2", T), of({I8}, single_constant("shift", kFree))}, {},
     {tensor("output", U)}, kMul},
    binary("pow", kFloating),
    binary("sub", kAdditive),
    {"table", Topic::Table, {tensor("input", T), constant(tensor("table", U, "S"))}, {}, {tensor("output", V)}, kTable},

    unary("abs", kWide),
    unary("bitwise_not", kBitwise),
    unary("ceil", kFloating),
    unary("clz", kClz),
    unary("cos", kFloating, kFloatScalars),
    unary("exp", kFloating),
    unary("floor", kFloating),
    unary("log", kFloating),
    unary("logical_not", kBoolean, kBool),
    {"negate", Topic::Unary, {tensor("input", T), zero_point("input_zp", T), zero_point("output_zp", T)}, {},
     {tensor("output", T)}, kNumeric},
    unary("reciprocal", kFloating),
    unary("rsqrt", kFloating),
    unary("sin", kFloating, kFloatScalars),

    {"select", Topic::Broadcast, {of(kBool, tensor("input1", kFree)), tensor("input2", T), tensor("input3", T)}, {},
     {tensor("output", T)}, kSelect},
    comparison("equal"),
    comparison("greater"),
    comparison("greater_equal"),

    reduction("reduce_all", kBoolean),
    reduction("reduce_any", kBoolean),
    reduction("reduce_max", kNumeric, {kAxis, kNanMode}),
    reduction("reduce_min", kNumeric, {kAxis, kNanMode}),
    reduction("reduce_product", kFloating),
    reduction("reduce_sum", kWide),

    {"concat", Topic::Concat, {list(with_axes("input", T))}, {kAxis}, {with_axes("output", T)}, kConcat},
    {"pad", Topic::Pad, {with_axes("input", T), shape("padding"), single_constant("pad_const", T)}, {},
     {with_axes("output", T)}, kLayout},
    {"reshape", Topic::Reshape, {tensor("input", T), shape("shape")}, {}, {tensor("output", T)}, kBlockLayout},
    {"reverse", Topic::Reverse, {with_axes("input", T)}, {kAxis}, {with_axes("output", T)}, kBlockLayout},
    {"slice", Topic::Slice, {with_axes("input", T), shape("start"), shape("size")}, {}, {with_axes("output", T)},
     kBlockLayout},
    {"tile", Topic::Tile, {with_axes("input", T), shape("multiples")}, {}, {with_axes("output", T)}, kBlockLayout},
    {"transpose", Topic::Transpose, {with_axes("input", T)}, {{Key::Perms}}, {with_axes("output", T)}, kBlockLayout},

    {"gather", Topic::Gather, {tensor("values", T, "N,K,C"), of(kIndices, tensor("indices", U, "N,W"))}, {},
     {tensor("output", T, "N,W,C")}, kGather},
    {"scatter", Topic::Gather,
     {tensor("values_in", T, "N,K,C"), of(kIndices, tensor("indices", U, "N,W")), tensor("input", T, "N,W,C")}, {},
     {tensor("values_out", T, "N,K,C")}, kGather},
    {"resize", Topic::Resize,
     {tensor("input", T, "N,IH,IW,C"), shape("scale", 4), shape("offset", 2), shape("border", 2)}, {{Key::Mode}},
     {tensor("output", U, "N,OH,OW,C")}, kResize},
    {"cast", Topic::Unary, {tensor("input", T)}, {{Key::InputUnsigned, 0, true, Edition::V1_1Draft}},
     {tensor("output", U)}, kCast},
    {"rescale", Topic::Rescale,
     {of(kIntegerScalars, tensor("input", T)), of({I16, I32}, ranked(constant(tensor("multiplier", kFree, "NC")))),
      of({I8}, ranked(constant(tensor("shift", kFree, "NC")))), zero_point("input_zp", T), zero_point("output_zp", U)},
     {{Key::Scale32}, {Key::RoundingMode}, {Key::PerChannel}, {Key::InputUnsigned}, {Key::OutputUnsigned}},
     {of(kIntegerScalars, tensor("output", U))}, kRescale},

    {"const", Topic::Const, {}, {{Key::Values}}, {tensor("output", T)}, kConst},
    {"identity", Topic::Identity, {tensor("input", T)}, {}, {loose(tensor("output", T))}, kIdentity},
    {"custom", Topic::None, {list(tensor("input", kFree))},
     {{Key::OperatorName}, {Key::DomainName}, {Key::ImplementationAttrs}}, {list(tensor("output", kFree))},
     kAnyProfile},
    {"cond_if", Topic::ControlFlow, {of(kBool, tensor("condition", kFree)), list(tensor("input", kFree))}, {},
     {list(tensor("output", kFree))}, kControlFlowOnly, 2},
    {"while_loop", Topic::ControlFlow, {list(tensor("input", kFree))}, {}, {list(tensor("output", kFree))},
     kControlFlowOnly, 2},
    {"variable", Topic::Variable, {}, {{Key::SymName}, {Key::VarShape}, {Key::Type}, optional(Key::InitialValue)}, {},
     kVariables},
    {"variable_write", Topic::Variable, {tensor("input", T)}, {{Key::Name}}, {}, kVariables},
    {"variable_read", Topic::Variable, {}, {{Key::Name}}, {tensor("output", T)}, kVariables},
    {"const_shape", Topic::Shape, {}, {{Key::Values}}, {shape("output")}, kAnyProfile},

    {"matmul_t_block_scaled", Topic::BlockScaled,
     {of(kBlockData, tensor("a_data", T, "N,H,C")), of(kBlockScale, tensor("a_scale", kFree, "N,H,CB")),
      tensor("b_data", T, "D,W,C"), of(kBlockScale, tensor("b_scale", kFree, "D,W,CB"))},
     {{Key::BlockSize}}, {tensor("output", U, "N,H,W")}, kMatMulBlockScaled},
    {"cast_from_block_scaled", Topic::BlockScaled,
     {of(kBlockData, with_axes("input_data", T)), of(kBlockScale, with_axes("input_scale", kFree))},
     {{Key::BlockSize}}, {with_axes("output_data", U)}, kCastFromBlockScaled},
    {"cast_to_block_scaled", Topic::BlockScaled, {with_axes("input_data", U)}, {{Key::BlockSize}},
     {of(kBlockData, with_axes("output_data", T)), of(kBlockScale, with_axes("output_scale", kFree))},
     kCastToBlockScaled},

    {"dim", Topic::Shape, {with_axes("input", T)}, {kAxis}, {shape("output", 1)}, kDim},
    on_shapes("concat_shape", {list(shape("input"))}),
    on_shapes("add_shape"),
    on_shapes("sub_shape"),
    on_shapes("mul_shape"),
    on_shapes("slice_shape",
              {shape("input"), of({I32}, single_constant("start", kFree)), of({I32}, single_constant("size", kFree))}),
    on_shapes("exp2_shape", {shape("input")}),
    on_shapes("log2_ceil_shape", {shape("input")}),
    on_shapes("log2_floor_shape", {shape("input")}),
    on_shapes("max_shape"),
    on_shapes("min_shape"),
    on_shapes("mod_shape"),
    on_shapes("div_ceil_shape"),
    on_shapes("div_floor_shape"),

    in_draft({"assert_equal_shape", Topic::Shape, {shape("input1"), shape("input2")}, {{Key::AllowBroadcast}}, {},
              kShapeOnly}),
    in_draft({"conv2d_block_scaled", Topic::BlockScaled,
              {of(kBlockData, tensor("input_data", T, "N,IH,IW,IC")),
               of(kBlockScale, tensor("input_scale", kFree, "N,IH,IW,CB")), tensor("weight_data", T, "OC,KH,KW,IC"),
               of(kBlockScale, tensor("weight_scale", kFree, "OC,KH,KW,CB")), tensor("bias", U, "BC"), shape("pad", 4),
               shape("stride", 2), shape("dilation", 2)},
              {{Key::BlockSize}}, {tensor("output", U, "N,OH,OW,OC")}, kConvolutionBlockScaled}),
    in_draft({"max_pool2d_adaptive", Topic::Pool,
              {tensor("input", T, "N,IH,IW,C"), shape("kernel", 2), shape("stride", 2), shape("pad", 4)}, {kNanMode},
              {tensor("output", T, "N,OH,OW,C")}, kMaxPool}),
    in_draft({"avg_pool2d_adaptive", Topic::Pool,
              {tensor("input", T, "N,IH,IW,C"), zero_point("input_zp", T), loose(zero_point("output_zp", T)),
               shape("kernel", 2), shape("stride", 2), shape("pad", 4)},
              {kAccType}, {loose(tensor("output", T, "N,OH,OW,C"))}, kAvgPool}),
    in_draft({"reshape_block_scaled", Topic::BlockScaled, {tensor("input", T), shape("new_value_shape")},
              {{Key::BlockSize}}, {tensor("output", T)}, kLayout}),
    in_draft({"row_gather_block_scaled", Topic::BlockScaled,
              {tensor("values", T, "N,K,C"), of(kIndices, tensor("indices", U, "N,W")), kRowCount}, {{Key::BlockSize}},
              {tensor("output", T, "N,R,C")}, kGather}),
    in_draft({"row_gather", Topic::Gather,
              {tensor("values", T, "N,K,C"), of(kIndices, tensor("indices", U, "N,W")), kRowCount}, {},
              {tensor("output", T, "N,R,C")}, kRowGather}),
    in_draft({"matmul_t", Topic::MatMul,
              {tensor("a", T, "N,H,C"), tensor("b", U, "D,W,C"), zero_point("a_zp", T), zero_point("b_zp", U)}, {},
              {tensor("output", V, "N,H,W")}, kMatMulT}),
    in_draft({"reshape_block_scaled", Topic::BlockScaled,
              {of(kBlockData, with_axes("input", T)), of(kBlockScale, with_axes("input_scale", kFree)),
               shape("new_value_shape")},
              {{Key::BlockSize}}, {with_axes("output", T), of(kBlockScale, with_axes("output_scale", kFree))},
              kReshapeWithScales}),
    in_draft({"row_gather_block_scaled", Topic::BlockScaled,
              {of(kBlockData, tensor("values", T, "N,K,C")), of(kBlockScale, tensor("values_scale", kFree, "N,K,CB")),
               of(kIndices, tensor("indices", U, "N,W")), kRowCount},
              {{Key::BlockSize}},
              {tensor("output", T, "N,R,C"), of(kBlockScale, tensor("output_scale", kFree, "N,R,CB"))},
              kRowGatherWithScales}),

    {"yield", Topic::Structure, {list(tensor("input", kFree))}, {}, {}, kControlFlowOnly},
    {"apply_scale", Topic::ApplyScale, {integers("value"), integers("multiplier"), integers("shift", {I8})},
     {{Key::RoundingMode}}, {integers("output")}},

    {"builtin.module", Topic::Structure, {}, {optional(Key::SymName), optional(Key::SymVisibility)}, {}, {}, 1},
    {"func.func", Topic::Structure, {},
     {{Key::SymName}, {Key::FunctionType}, optional(Key::SymVisibility), optional(Key::ArgAttrs),
      optional(Key::ResAttrs), optional(Key::NoInline)}, {}, {}, 1},
    {"func.return", Topic::Structure, {list(tensor("operand", kFree))}, {}, {}},
    {"func.call", Topic::Structure, {list(tensor("operand", kFree))},
     {{Key::Callee}, optional(Key::ArgAttrs), optional(Key::ResAttrs), optional(Key::NoInline)},
     {list(tensor("result", kFree))}},
    {"arith.constant", Topic::Structure, {}, {{Key::Value}}, {tensor("result", kFree)}},
    {"operation", Topic::None, {list(tensor("operand", kFree))}, {}, {list(tensor("result", kFree))}},
};

// clang-format on

static_assert(std::size(kOperators) == static_cast<std::size_t>(OpCode::Foreign) + 1);

constexpr std::size_t kTosaCount = static_cast<std::size_t>(OpCode::Module);

constexpr std::size_t slot_of(std::string_view name) {
  return (name.size() * 31 + static_cast<unsigned char>(name.front()) * 7 + static_cast<unsigned char>(name.back())) %
         256;
}

// An open-addressed index of the TOSA operators by name; Foreign marks a free slot.
constexpr auto kByName = [] {
  std::array<OpCode, 256> slots{};
  slots.fill(OpCode::Foreign);
  for (std::size_t code = 0; code < kTosaCount; ++code) {
    std::size_t slot = slot_of(kOperators[code].name);
    while (slots[slot] != OpCode::Foreign) slot = (slot + 1) % slots.size();
    slots[slot] = static_cast<OpCode>(code);
  }
  return slots;
}();

}  // namespace

const Operator& operator_of(OpCode code) { return kOperators[static_cast<std::size_t>(code)]; }

std::optional<OpCode> op_named(std::string_view dialect, std::string_view name) {
  if (name.empty()) return std::nullopt;
  if (dialect == "tosa") {
    for (std::size_t slot = slot_of(name); kByName[slot] != OpCode::Foreign; slot = (slot + 1) % kByName.size())
      if (operator_of(kByName[slot]).name == name) return kByName[slot];
    return std::nullopt;
  }
  for (const OpCode code : {OpCode::Return, OpCode::Func, OpCode::ArithConstant, OpCode::Call, OpCode::Module}) {
    const std::string_view full = operator_of(code).name;
    const std::size_t dot = full.find('.');
    if (full.substr(0, dot) == dialect && full.substr(dot + 1) == name) return code;
  }
  return std::nullopt;
}

}  // namespace irvet::tosa
