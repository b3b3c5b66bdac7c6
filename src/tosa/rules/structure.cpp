// The structure of an MLIR model: modules, functions, calls, terminators, symbols and the order of values.
#include "tosa/rules/rules.h"

namespace irvet::tosa {
namespace {

constexpr Rule kOrder{"tosa.structure.order", "A value must be defined before it is used",
                      "MLIR Language Reference, Control Flow and SSACFG Regions"};
constexpr Rule kTerminator{"tosa.structure.terminator",
                           "A block must end with return or yield, and must not contain them elsewhere",
                           "MLIR Language Reference, Blocks"};
constexpr Rule kSymbol{"tosa.structure.symbol",
                       "Functions and variables must be directly inside a module, and have unique names",
                       "MLIR Symbols and Symbol Tables"};
constexpr Rule kModule{"tosa.structure.module", "A module must have one block with no arguments",
                       "MLIR Builtin Dialect, module"};
constexpr Rule kFunction{"tosa.structure.function",
                         "A function's arguments must match its type, and a function with no body must not be public",
                         "MLIR Func Dialect, func.func"};
constexpr Rule kReturn{"tosa.structure.return",
                       "A return must be directly inside a function, and match its result types",
                       "MLIR Func Dialect, func.return"};
constexpr Rule kCall{"tosa.structure.call",
                     "A call must refer to a function in its module, and match that function's type",
                     "MLIR Func Dialect, func.call"};
constexpr Rule kArithConstant{"tosa.structure.arith-constant",
                              "An arith.constant must be a signless integer, a float or elements, of its result's type",
                              "MLIR Arith Dialect, arith.constant"};

const Type* function_type_of(Op function) {
  const Attribute* const type = function.attribute(Key::FunctionType);
  const bool is_valid = type && type->kind == Attribute::Kind::Type && type->type->kind == Type::Kind::Function;
  return function.code() == OpCode::Func && is_valid ? type->type : nullptr;
}

bool require_types(const Site& site, const Rule& rule, std::string_view noun, const ValueList& values,
                   std::span<const Type* const> types) {
  if (values.size() != types.size()) {
    return !site.fail(rule, "the function type has {}, but found {}", Counted{types.size(), noun}, values.size())
                .is_error();
  }
  for (std::size_t i = 0; i < types.size(); ++i) {
    if (may_be_same(values[i].type(), types[i])) continue;
    return !site.fail(rule, "{} {} has type {}, but the function type requires {}", noun, i + 1, *values[i].type(),
                      *types[i])
                .is_error();
  }
  return true;
}

void check_module(const Site& site) {
  const Block body = site.op.first_block();
  site.require(!body || (!body.next() && body.arguments().empty()), kModule,
               "the body must be one block with no arguments");
}

void check_function(const Site& site) {
  const Attribute* const stated = site.op.attribute(Key::SymVisibility);
  const std::string_view visibility = stated ? stated->text() : "public";
  site.require(visibility == "public" || visibility == "private" || visibility == "nested", kFunction,
               "the visibility must be public, private or nested");
  if (const Block body = site.op.first_block()) {
    require_types(site, kFunction, "argument", body.arguments(), function_type_of(site.op)->inputs());
    require_terminators(site);
  } else {
    site.require(visibility != "public", kFunction, "'{}' has no body, so it must be private",
                 Brief{site.text(Key::SymName)});
  }
}

void check_return(const Site& site) {
  const Op function = site.op.parent();
  if (!site.require(function.code() == OpCode::Func, kReturn, "must be directly inside a function")) return;
  if (const Type* const type = function_type_of(function))
    require_types(site, kReturn, "result", site.operands, type->results());
}

void check_call(const Site& site) {
  const std::string_view name = site.text(Key::Callee);
  const Op function = site.model.symbols.find(site.op.block().module(), name);
  if (!function && site.model.is_fragment) return;
  if (!function || function.code() != OpCode::Func) {
    site.fail(kCall, "the module has no function '{}'", Brief{name});
  } else if (const Type* const type = function_type_of(function)) {
    if (require_types(site, kCall, "operand", site.operands, type->inputs()))
      require_types(site, kCall, "result", site.results, type->results());
  }
}

void check_arith_constant(const Site& site) {
  using Kind = Attribute::Kind;
  const Attribute& value = *site.op.attribute(Key::Value);
  const Type* const type = value.type;
  const Element& element = site.output().type.element();
  // Another dialect may define elements of its own.
  const bool is_foreign = value.kind == Kind::Other && element.scalar != Scalar::None;
  const bool is_signless = element.family == Family::Signless || element.scalar == Scalar::Index;
  if (!site.require(is_foreign || value.kind == Kind::Float || value.kind == Kind::Elements ||
                        (value.kind == Kind::Integer && is_signless),
                    kArithConstant, "the value must be a signless integer, a float or elements"))
    return;
  if (value.kind == Kind::Elements) check_int4_range(site, *value.constant());
  site.require(may_be_same(type, &site.output().type), kArithConstant, "the value must have the same type as {}",
               site.output());
}

}  // namespace

extern constexpr RuleList kStructureRules{&kOrder,    &kTerminator, &kSymbol, &kModule,
                                          &kFunction, &kReturn,     &kCall,   &kArithConstant};

void collect_symbols(Model& model) {
  for (Id id = 1; id < model.graph.op_count(); ++id) {
    const Op op = model.graph.op(id);
    const Attribute* const name = Symbols::name_of(op);
    if (!name) continue;
    const Site site(model, op);
    const OpCode parent = op.parent().code();
    site.require(parent == OpCode::Module || parent == OpCode::Foreign, kSymbol,
                 "'{}' must be directly inside a module", Brief{name->text()});
    const Op earlier = model.symbols.add(op, name->text());
    if (earlier && earlier.block() == op.block())
      site.fail(kSymbol, "redefinition of symbol '{}'", Brief{name->text()})
          .note(earlier.place(), "the previous definition is here");
  }
}

void check_order(const Site& site) {
  for (const Value value : site.operands) {
    const Op producer = value.producer();
    if (!producer || (producer.block() == site.op.block() && producer.id() < site.op.id())) continue;
    Op user = site.op;
    while (user.block().depth() > producer.block().depth()) user = user.parent();
    // Modules, and perhaps other dialects' regions, are graphs with no order.
    const OpCode owner = producer.parent().code();
    if (user.block() != producer.block() || user.id() > producer.id() || owner == OpCode::Module ||
        owner == OpCode::Foreign)
      continue;
    site.fail(kOrder, "an operand is used before it is defined").note(producer.place(), "the value is defined here");
    return;
  }
}

bool require_terminators(const Site& site) {
  for (Block block = site.op.first_block(); block; block = block.next()) {
    const OpCode last = block.last() ? block.last().code() : OpCode::Foreign;
    if (!block.is_empty() && (last == OpCode::Return || last == OpCode::Yield || last == OpCode::Foreign)) continue;
    const Finding finding = site.fail(kTerminator, "a block does not end with {}",
                                      site.op.code() == OpCode::Func ? "return" : "tosa.yield");
    if (block.last()) finding.note(block.last().place(), "the block ends here");
    return !finding.is_error();
  }
  return true;
}

void check_structure(const Site& site) {
  const Op op = site.op;
  if ((op.code() == OpCode::Return || op.code() == OpCode::Yield) &&
      !site.require(op.block().last() == op, kTerminator, "must be the last operation in its block"))
    return;
  switch (op.code()) {
    case OpCode::Module: return check_module(site);
    case OpCode::Func: return check_function(site);
    case OpCode::Return: return check_return(site);
    case OpCode::Call: return check_call(site);
    case OpCode::ArithConstant: return check_arith_constant(site);
    default: return;
  }
}

}  // namespace irvet::tosa
