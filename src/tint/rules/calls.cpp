// Operators, conversions, built-in functions and the module's own functions.
#include <algorithm>
#include <tuple>

#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr Rule kNoOverload{"tint.overload.operands",
                           "The operands of an operator or built-in function must match one of its overloads",
                           "WGSL 8 and 17"};
constexpr Rule kOverloadResult{"tint.overload.result-type",
                               "The result type of an operator or built-in function must match its overload",
                               "WGSL 8 and 17"};
constexpr Rule kConvert{"tint.convert.types", "convert must change the scalar type of a value and keep its shape",
                        "WGSL 17.1.2"};
constexpr Rule kShortCircuit{"tint.instruction.short-circuit", "&& and || must be lowered to if",
                             "Tint IR, instructions"};
constexpr Rule kConstantArgument{"tint.builtin.constant-argument",
                                 "A texel offset, a gathered component and a broadcast lane must be constants",
                                 "WGSL 17.7, 17.12 and 17.13"};
constexpr Rule kArgumentRange{"tint.builtin.argument-range", "A constant offset or component must be in range",
                              "WGSL 17.7"};
constexpr Rule kArrayView{"tint.builtin.array-view", "bufferArrayView must return a view of a runtime-sized type",
                          "WGSL 17.14"};
constexpr Rule kVectorMinMax{
    "tint.builtin.vector-min-max-clamp",
    "Under --allow disallow-vector-min-max-clamp, the operands of min, max and clamp must be scalars",
    "Tint IR, properties"};
constexpr Rule kCallTarget{"tint.call.target", "The target of a call must be a function that is not an entry point",
                           "WGSL 11.4"};
constexpr Rule kCallArguments{"tint.call.arguments",
                              "A call must have an argument of the right type for each parameter", "WGSL 11.2"};
constexpr Rule kCallResult{"tint.call.result-type", "The result type of a call must be the function's return type",
                           "WGSL 11.2"};

/// A call, described by its types: `bitcast<u32>(f32)`.
struct CallTypes {
  const Context& context;
  const Checked& call;
};

std::string describe(CallTypes types) {
  constexpr std::size_t kMaxShown = 12;
  const Module& module = types.context.module;
  std::string text(module.name_of(types.call.data));
  const std::span<const TemplateArgument> templates = module.templates_of(types.call.data);
  for (std::size_t i = 0; i < std::min(templates.size(), kMaxShown); ++i) {
    text.append(i == 0 ? "<" : ", ").append(describe(templates[i].majorness));
    if (templates[i].majorness == Majorness::None) text += describe(TypeName{module, templates[i].type});
  }
  text += templates.empty() ? "(" : ">(";
  const std::span<const Operand> operands = types.call.operands;
  for (std::size_t i = 0; i < std::min(operands.size(), kMaxShown); ++i)
    text.append(i == 0 ? "" : ", ").append(describe(TypeName{module, types.context.type_of(operands[i])}));
  return text + (operands.size() > kMaxShown ? ", ...)" : ")");
}

IRVET_COLD void report_no_overload(Context& context, const Checked& call) {
  constexpr std::size_t kMaxCandidates = 8;
  const Finding finding =
      context.report(kNoOverload, call.place(), "no matching overload for {}", CallTypes{context, call});
  if (!finding.is_kept()) return;
  const std::string_view name = describe(call.data.intrinsic);
  std::vector<std::tuple<int, std::size_t, std::string>> candidates;  // the nearest first, then in the table's order
  for (const Overload* overload : overloads_of(call.data.intrinsic))
    for (std::string& line : Match(context.module, *overload).describe_signatures(name))
      candidates.emplace_back(-Match(context.module, *overload).similarity(call.operands), candidates.size(),
                              std::move(line));
  std::sort(candidates.begin(), candidates.end());
  for (std::size_t i = 0; i < std::min(candidates.size(), kMaxCandidates); ++i)
    finding.note({}, "candidate: {}", std::get<std::string>(candidates[i]));
  if (candidates.size() > kMaxCandidates)
    finding.note({}, "{} not shown", Counted{candidates.size() - kMaxCandidates, "more candidate"});
  for (const Operand& operand : call.operands) {
    const TypeData& type = context.module[context.type_of(operand)];
    if (!type.is_view() || !context.module[type.element].has(kLoadable) || name.starts_with("subgroupMatrix")) continue;
    finding.help("{} is a pointer; load it first", context.name(operand.value));
    break;
  }
}

void require_within(Context& context, Operand argument, Label label, std::int64_t min, std::int64_t max) {
  const Module& module = context.module;
  const bool is_composite = module[argument.value].kind == ValueKind::Composite;
  for (const Operand& scalar : is_composite ? module.elements_of(argument.value) : std::span(&argument, 1)) {
    if (module[scalar.value].kind != ValueKind::Scalar) continue;
    if (const std::int64_t number = module.integer_of(scalar.value); number < min || number > max) {
      context.report(kArgumentRange, place_of(scalar), "the {} is {}, but must be from {} to {}", label, number, min,
                     max);
      return;
    }
  }
}

void check_labelled_argument(Context& context, const Checked& call, Label label, Operand argument) {
  const Module& module = context.module;
  const bool is_constant = module[argument.value].is_constant();
  if (label == Label::Offset && is_constant) {
    const TypeData& memory = module[module[context.type_of(call.operands[0])].element];
    if (memory.kind == Kind::Array && memory.extent == Extent::Fixed)
      require_within(context, argument, label, 0, memory.count - 1);
  }
  if (label != Label::Component && label != Label::TexelOffset && label != Label::Lane) return;
  if (!is_constant) {
    context.note_declaration(context.report(kConstantArgument, place_of(argument), "the {} of {} must be a constant",
                                            label, call.data.intrinsic),
                             argument.value);
  } else if (label == Label::Component) {
    require_within(context, argument, label, 0, 3);
  } else if (label == Label::TexelOffset) {
    require_within(context, argument, label, -8, 7);
  }
}

void check_resolved_call(Context& context, const Checked& call, const Overload& overload) {
  const std::span<const Pattern> parameters = overload.parameters.all();
  for (std::size_t i = 0; i < call.operands.size(); ++i)
    if (parameters[i].label != Label::None)
      check_labelled_argument(context, call, parameters[i].label, call.operands[i]);

  const TypeData& result = context.module[call.result_type];
  if (overload.result.form == Form::BufferView && describe(call.data.intrinsic) == "bufferArrayView" &&
      context.module[result.element].has(kFixedSize)) {
    context
        .report(kArrayView, call.place(), "bufferArrayView needs a runtime-sized type, but {} has a fixed size",
                context.name(result.element))
        .help("use bufferView");
  }
  if (context.allows(TintFeature::DisallowVectorMinMaxClamp) && result.kind == Kind::Vector) {
    if (const std::string_view name = describe(call.data.intrinsic); name == "min" || name == "max" || name == "clamp")
      context.report(kVectorMinMax, call.place(), "{} of vectors is forbidden by disallow-vector-min-max-clamp", name)
          .help("call it on each component");
  }
}

/// The SPIR-V back end has its own add, sub and mul for subgroup matrices, which print as the core's do.
bool is_spirv_matrix_arithmetic(Context& context, const Checked& call) {
  const std::string_view name = describe(call.data.intrinsic);
  return (name == "add" || name == "sub" || name == "mul") && context.module[call.result_type].is_subgroup_matrix() &&
         call.operands.size() == 2 && context.type_of(call.operands[0]) == call.result_type &&
         context.uses(TintFeature::NonCoreTypes, call.place());
}

/// A pointer to a buffer can be passed as a pointer to a smaller buffer, or to an unsized one.
bool is_buffer_narrowing(const Module& module, Type argument, Type parameter) {
  const TypeData& from = module[argument];
  const TypeData& to = module[parameter];
  const TypeData& given = module[from.element];
  const TypeData& expected = module[to.element];
  return from.kind == Kind::Pointer && to.kind == Kind::Pointer && from.space == to.space && from.access == to.access &&
         given.kind == Kind::Buffer && expected.kind == Kind::Buffer &&
         (expected.extent == Extent::Runtime || (expected.extent == Extent::Fixed && expected.size < given.size));
}

}  // namespace

extern constexpr RuleList kCallRules{&kNoOverload,       &kOverloadResult, &kConvert,   &kShortCircuit,
                                     &kConstantArgument, &kArgumentRange,  &kArrayView, &kVectorMinMax,
                                     &kCallTarget,       &kCallArguments,  &kCallResult};

void check_intrinsic(Context& context, const Checked& call) {
  const std::span<const TemplateArgument> templates = context.module.templates_of(call.data);
  for (const TemplateArgument& argument : templates) {
    // A template argument needs no feature of its own; only one that cannot be matched is checked.
    if (argument.majorness == Majorness::None && argument.type != Type::None && !context.is_valid(argument.type) &&
        !check_type(context, argument.type, call.place()))
      return;
  }
  for (const Overload* overload : overloads_of(call.data.intrinsic)) {
    Match match(context.module, *overload);
    if (!match.accepts(templates, call.operands)) continue;
    if (match.stages() != kAllStages) context.stage_limits.push_back({call.handle, match.stages()});
    if (!match.returns(call.result_type)) {
      context.report(kOverloadResult, context.type_place(call.result), "the result has type {}, but {} returns {}",
                     context.name(call.result_type), CallTypes{context, call}, match.describe_result());
    }
    return check_resolved_call(context, call, *overload);
  }
  if (!is_spirv_matrix_arithmetic(context, call)) report_no_overload(context, call);
}

void check_convert(Context& context, const Checked& convert) {
  for (const Overload* overload : overloads_of(find_intrinsic("convert")))
    if (Match match(context.module, *overload);
        match.accepts({}, convert.operands) && match.returns(convert.result_type))
      return;
  const Type from = context.type_of(convert.operands[0]);
  context
      .note_declaration(context.report(kConvert, convert.place(), "cannot convert {} to {}", context.name(from),
                                       context.name(convert.result_type)),
                        convert.operands[0].value)
      .help("{}", from == convert.result_type
                      ? "the types are the same, so use the value itself"
                      : "convert changes the scalar type of a scalar, a vector or a matrix, and keeps its shape");
}

void check_short_circuit(Context& context, const Checked& instruction) {
  context.report(kShortCircuit, instruction.place(), "{} is not allowed in the IR", instruction.data.op)
      .help("use an if with a result, or '{}' if both sides may be evaluated",
            instruction.data.op == Op::LogicalAnd ? "and" : "or");
}

void check_user_call(Context& context, const Checked& call) {
  const Module& module = context.module;
  const Operand target = call.operands[0];
  const ValueName name = context.name(target.value);
  if (module[target.value].kind != ValueKind::Function) {
    context.note_declaration(context.report(kCallTarget, place_of(target), "{} is not a function", name), target.value);
    return;
  }
  const FunctionData& callee = module[Function{module[target.value].owner}];
  if (callee.stage != Stage::None)
    context
        .note_declaration(
            context.report(kCallTarget, place_of(target), "{} is an entry point, which cannot be called", name),
            target.value)
        .help("move its body to a function that both can call");
  if (callee.return_type == simple_type(Kind::Poison)) return;
  if (!context.fits(call.result_type, callee.return_type))
    require_result(context, kCallResult, call, callee.return_type, "the function returns");

  const std::span<const Operand> arguments = call.operands.subspan(1);
  if (arguments.size() != callee.parameters.size()) {
    context.note_declaration(context.report(kCallArguments, place_of(target), "{} takes {}, but is given {}", name,
                                            Counted{callee.parameters.size(), "argument"}, arguments.size()),
                             target.value);
    return;
  }
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Value parameter = callee.parameters[i];
    const Type found = context.type_of(arguments[i]);
    if (found != module[parameter].type && !is_buffer_narrowing(module, found, module[parameter].type))
      context.note_declaration(
          require_type(context, kCallArguments, arguments[i], module[parameter].type, "this argument"), parameter);
  }
}

}  // namespace irvet::tint
