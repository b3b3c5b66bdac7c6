// Rules on the operands and results of any instruction.
#include "tint/rules/rules.h"

namespace irvet::tint {
namespace {

constexpr std::string_view kValues = "Tint IR, values";
constexpr Rule kUndefined{"tint.value.undefined", "Every value that is used must be defined", kValues,
                          RuleTier::Essential};
constexpr Rule kScope{"tint.value.scope",
                      "A value must be used after its definition, in the same block or a nested one", kValues,
                      RuleTier::Essential};
constexpr Rule kSkipped{"tint.value.skipped-by-continue",
                        "A continuing block must not use a value whose definition a continue can skip", "WGSL 9.4.8"};
constexpr Rule kRootOnly{"tint.value.root-only", "An override expression may only be used in the root block",
                         "Tint IR, root block"};
constexpr Rule kRootOperand{"tint.root.operand",
                            "Operands in the root block must be known when the pipeline is created",
                            "Tint IR, root block"};
constexpr Rule kMissingOperand{
    "tint.value.missing",
    "'undef' may only be an initializer or a branch argument, and 'unused' only an argument of construct", kValues,
    RuleTier::Essential};
constexpr Rule kFunctionOperand{"tint.value.function", "A function may only be used as the target of a call", kValues,
                                RuleTier::Essential};
constexpr Rule kConstant{"tint.value.constant",
                         "A composite constant must have one element or all of them, each of the right type",
                         "Tint IR, constants", RuleTier::SpecOnly};
constexpr Rule kConstantType{"tint.value.constant-type",
                             "A composite constant must be a vector, a matrix, an array or a struct",
                             "Tint IR, constants"};
constexpr Rule kOperandCount{"tint.instruction.operand-count",
                             "An instruction must have the number of operands that its opcode requires",
                             "Tint IR, instructions", RuleTier::Essential};
constexpr Rule kResultCount{"tint.instruction.result-count",
                            "An instruction must have the number of results that its opcode requires",
                            "Tint IR, instructions", RuleTier::Essential};
constexpr Rule kVoidResult{"tint.instruction.void-result", "Only a call may have a void result, which must be unnamed",
                           "Tint IR, instructions"};
constexpr Rule kSize{"tint.value.size", "A value, or a function or private variable, must take at most 10 MiB",
                     "Tint IR, limits"};
constexpr Rule kElementCount{"tint.value.element-count", "An initialized value must have at most 32767 scalars",
                             "Tint IR, limits"};

/// Checks the type of a constant on its first use. The elements of a composite are left pending.
bool start_constant(Context& context, Operand constant) {
  ValueState& state = context.values[constant.value];
  if (state.visibility == Visibility::Hidden) {
    const bool is_usable = check_type(context, context.type_of(constant), place_of(constant));
    state.visibility = is_usable ? Visibility::Visible : Visibility::Poison;
    if (is_usable && context.module[constant.value].kind == ValueKind::Composite)
      context.pending_constants.push_back(constant);
  }
  return state.visibility == Visibility::Visible;
}

bool check_elements(Context& context, Operand composite) {
  const Module& module = context.module;
  const Type type = context.type_of(composite);
  const TypeData& data = module[type];
  const std::span<const Operand> elements = module.elements_of(composite.value);
  const bool is_struct = data.kind == Kind::Struct;
  if (!is_struct && data.kind != Kind::Vector && data.kind != Kind::Matrix && data.kind != Kind::Array)
    return !context
                .report(kConstantType, place_of(composite), "a composite constant cannot have type {}",
                        context.name(type))
                .is_error();
  if (elements.size() != data.count &&
      (elements.size() != 1 || (is_struct && (!data.has(kUniformMembers) || data.count == 0)))) {
    return !context
                .report(kConstant, place_of(composite), "this constant has {}, but {} has {}",
                        Counted{elements.size(), "element"}, context.name(type), data.count)
                .is_error();
  }
  for (std::size_t i = 0; i < elements.size(); ++i) {
    if (!start_constant(context, elements[i])) return false;
    const Type expected = is_struct ? module.types.members(type)[i].type : data.element;
    if (context.type_of(elements[i]) != expected &&
        require_type(context, kConstant, elements[i], expected, "this element").is_error())
      return false;
  }
  return true;
}

bool check_constant(Context& context, Operand constant) {
  context.pending_constants.clear();
  bool is_usable = start_constant(context, constant);
  for (std::size_t next = 0; is_usable && next < context.pending_constants.size(); ++next)
    is_usable = check_elements(context, context.pending_constants[next]);
  if (!is_usable) context.values[constant.value].visibility = Visibility::Poison;
  return is_usable;
}

bool check_marker(Context& context, Op op, Operand operand, bool is_first) {
  const bool may_be_undef = op == Op::Var || op == Op::Override || (is_branch(op) && (op != Op::BreakIf || !is_first));
  const bool may_be_unused = op == Op::Construct || op == Op::Dialect || (op == Op::MemberCall && !is_first);
  if (operand.value == Value::Undef ? may_be_undef : operand.value == Value::Unused && may_be_unused) return true;
  context.report(kMissingOperand, place_of(operand), "this operand is '{}', but a value is needed here",
                 context.name(operand.value));
  return false;
}

bool check_hidden(Context& context, Op op, Operand operand, bool is_first) {
  const ValueData& value = context.module[operand.value];
  const ValueName name = context.name(operand.value);
  if (value.is_constant()) return check_constant(context, operand);
  if (value.kind == ValueKind::Marker) return check_marker(context, op, operand, is_first);
  if (value.kind == ValueKind::Function) {
    if (op == Op::Call && is_first) return true;
    context.note_declaration(
        context.report(kFunctionOperand, place_of(operand), "{} is a function, which can only be called", name),
        operand.value);
    return false;
  }
  context.values[operand.value].visibility = Visibility::Poison;
  if (context.module.lost_definitions) return false;
  if (value.kind == ValueKind::Undefined) {
    context.report(kUndefined, place_of(operand), "{} is not defined in this module", name)
        .help("if its definition was removed, its uses must be replaced or removed too");
  } else if (value.range.begin > operand.at) {
    context.note_declaration(context.report(kScope, place_of(operand), "{} is used before it is defined", name),
                             operand.value);
  } else {
    context.note_declaration(context.report(kScope, place_of(operand), "{} is not in scope here", name), operand.value)
        .help(
            "a value lives from its instruction to the end of its block; pass it out as a result, or through a "
            "variable");
  }
  return false;
}

void use_global(Context& context, Operand operand, std::uint32_t index) {
  if (context.is_in_root_block) {
    context.note_declaration(
        context.report(
            kRootOperand, place_of(operand),
            "{} is a variable, but the root block can use only constants, overrides and expressions over them",
            context.name(operand.value)),
        operand.value);
  } else if (std::exchange(context.globals[index].last_user, context.function) != context.function) {
    context.global_uses.push_back({index, operand.at});
  }
}

bool is_call(Op op) { return op <= Op::MemberCall || op == Op::Call || op == Op::Construct || op == Op::Convert; }

}  // namespace

extern constexpr RuleList kValueRules{&kUndefined,      &kScope,           &kSkipped,  &kRootOnly,     &kRootOperand,
                                      &kMissingOperand, &kFunctionOperand, &kConstant, &kConstantType, &kOperandCount,
                                      &kResultCount,    &kVoidResult,      &kSize,     &kElementCount};

bool check_unusual_operand(Context& context, Op op, Operand operand, bool is_first) {
  const ValueState state = context.values[operand.value];
  const ValueName name = context.name(operand.value);
  switch (state.visibility) {
    case Visibility::Hidden: return check_hidden(context, op, operand, is_first);
    case Visibility::Poison: return false;
    case Visibility::RootVariable: use_global(context, operand, state.detail); break;
    case Visibility::RootOnly:
      if (context.is_in_root_block) break;
      context
          .note_declaration(
              context.report(kRootOnly, place_of(operand),
                             "{} is an override expression, and cannot be used outside the root block", name),
              operand.value)
          .help("make it the initializer of an override, and use that");
      break;
    case Visibility::Skipped:
      context
          .note_declaration(context.report(kSkipped, place_of(operand),
                                           "{} may not be defined yet when the continuing block runs", name),
                            operand.value)
          .note(token_at(context.module[Instruction{state.detail}].at), "this continue jumps over its definition")
          .help("define it before the first continue, or pass it as a parameter of the continuing block");
      break;
    default: break;
  }
  return true;
}

void report_counts(Context& context, const InstructionData& instruction) {
  const OpShape& shape = shape_of(instruction.op);
  const std::uint32_t operands = instruction.operands.size();
  const Brief name{context.module.name_of(instruction)};
  if (!shape.accepts_results(instruction.results.size())) {
    context.report(kResultCount, token_at(instruction.at), "{} has {}, but must have {}", name,
                   Counted{instruction.results.size(), "result"}, shape.results == 0 ? "none" : "exactly one");
  }
  if (!shape.accepts_operands(operands)) {
    const bool is_short = operands < shape.min_operands;
    const std::string_view bound = shape.min_operands == shape.max_operands ? "exactly"
                                   : is_short                               ? "at least"
                                                                            : "at most";
    context.report(kOperandCount, token_at(instruction.at), "{} has {}, but must have {} {}", name,
                   Counted{operands, "operand"}, bound, unsigned{is_short ? shape.min_operands : shape.max_operands});
  }
}

bool check_unusual_result(Context& context, const InstructionData& instruction, Value result) {
  constexpr std::uint32_t kMaxBytes = 10 * 1024 * 1024;
  const Module& module = context.module;
  const ValueData& value = module[result];
  if (value.kind == ValueKind::Missing) {
    if (shape_of(instruction.op).results != 0 && instruction.op != Op::Unreadable)
      context.report(kResultCount, context.place(result), "a result of {} is 'undef', but needs a name and a type",
                     Brief{module.name_of(instruction)});
    return false;
  }
  if (!check_type(context, value.type, context.type_place(result))) return false;

  if (value.type == Type::Void) {
    if (!is_call(instruction.op))
      return !context
                  .report(kVoidResult, context.type_place(result), "{} cannot have a void result; only a call can",
                          instruction.op)
                  .is_error();
    if (!is_anonymous(module.spelling(value.range)))
      context.report(kVoidResult, context.place(result), "{} is void, so it must have a number instead of a name",
                     context.name(result));
  }
  const TypeData& type = module[value.type];
  const Type kept = type.is_view() && type.space <= AddressSpace::Private ? type.element : value.type;
  if (module[kept].size <= kMaxBytes) {
    context.types[value.type].is_valid_result = value.type != Type::Void;
    return true;
  }
  return !context
              .report(kSize, context.type_place(result),
                      "{} takes more than {} bytes, the maximum for a value or a function or private variable",
                      context.name(kept), kMaxBytes)
              .is_error();
}

Finding require_type(Context& context, const Rule& rule, Operand operand, Type expected, std::string_view what) {
  const Type found = context.type_of(operand);
  if (context.fits(found, expected)) return {};
  const TypeData& from = context.module[found];
  const TypeData& to = context.module[expected];
  const Finding finding =
      context.note_declaration(context.report(rule, place_of(operand), "{} has type {}, but must have type {}", what,
                                              context.name(found), context.name(expected)),
                               operand.value);
  if (from.is_view() && from.element == expected) {
    finding.help("load it first");
  } else if (from.is_scalar_or_vector() && to.is_scalar_or_vector() && from.width() == to.width()) {
    finding.help("{}",
                 context.module[operand.value].is_constant() ? "use a constant of that type" : "convert it first");
  }
  return finding;
}

void require_result(Context& context, const Rule& rule, const Checked& instruction, Type expected,
                    std::string_view why) {
  if (instruction.result_type == expected) return;
  context.note_declaration(
      context.report(rule, context.type_place(instruction.result), "the result has type {}, but {} {}",
                     context.name(instruction.result_type), why, context.name(expected)),
      instruction.operands[0].value);
}

bool check_element_count(Context& context, Type type, Place place) {
  constexpr std::uint32_t kMaxScalars = 32767;
  return context.module[type].leaves <= kMaxScalars ||
         !context
              .report(kElementCount, place, "{} has more than {} scalars, too many to initialize", context.name(type),
                      kMaxScalars)
              .is_error();
}

}  // namespace irvet::tint
