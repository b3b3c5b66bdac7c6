// TextReader: the custom forms of the operations that irvet knows.
#include "tosa/read/mlir_text.h"

namespace irvet::tosa {

using Entries = Parser::Entries;
using Kind = Attribute::Kind;

void TextReader::custom_form(PendingOp& pending) {
  switch (pending.code) {
    case OpCode::Module: return module_form(pending);
    case OpCode::Func: return function_form(pending);
    case OpCode::Return:
    case OpCode::Yield: return terminator_form(pending);
    case OpCode::Variable: return variable_form();
    case OpCode::CondIf: return cond_if_form(pending);
    case OpCode::WhileLoop: return while_loop_form(pending);
    case OpCode::Call:
      push_text(Key::Callee, Kind::Symbol, cursor_.symbol());
      cursor_.expect('(');
      cursor_.list_until(')', [&] { operand(); });
      parser_.optional_dictionary();
      return signature(pending);
    case OpCode::ArithConstant: {
      parser_.optional_dictionary();
      const bool is_foreign = cursor_.peek() == '#';
      const Attribute value = parser_.attribute();
      parser_.attributes.push_back(value.named(Key::Value));
      // The type of another dialect's attribute is not known. Any other value without a type is an error.
      parser_.types.push_back(value.type || is_foreign ? value.type : graph_.scalar_type(Scalar::None));
      return;
    }
    case OpCode::VariableRead:
    case OpCode::VariableWrite:
      push_text(Key::Name, Kind::String, cursor_.symbol());
      parser_.optional_dictionary();
      if (pending.code == OpCode::VariableWrite) {
        cursor_.expect(',');
        operand();
        pending.input_count = 1;
      }
      cursor_.expect(':');
      return push_type();
    default:
      if (pending.code == OpCode::Const && cursor_.peek_word() != "values")
        cursor_.fail(kSyntax, pending.name, "expected 'tosa.const values(...)', or the generic form \"tosa.const\"()");
      operand_list();
      parser_.inline_attributes(operator_of(pending.code));
      parser_.optional_dictionary(Entries::BareKeywords);
      return signature(pending);
  }
}

void TextReader::custom_form_after_region(PendingOp& pending) {
  const bool is_first = pending.op.region_count() == 1;
  if (pending.code == OpCode::Func && !pending.last_block) {
    graph_.add_block(pending.op, pending.code, {}, 0, {});  // an empty body differs from no body
  } else if (pending.code == OpCode::CondIf) {
    if (is_first && cursor_.take_word("else")) return open_region(pending, Scopes::Kind::Open);
    graph_.set_region_count(pending.op, 2);
    parser_.optional_dictionary();
  } else if (pending.code == OpCode::WhileLoop && is_first) {
    cursor_.expect_word("do");
    open_region(pending, Scopes::Kind::Open);
  } else if (pending.code == OpCode::WhileLoop && cursor_.take_word("attributes")) {
    parser_.dictionary();
  }
}

void TextReader::module_form(PendingOp& pending) {
  if (cursor_.peek() == '@') push_text(Key::SymName, Kind::String, cursor_.symbol());
  if (cursor_.take_word("attributes")) parser_.dictionary(Entries::OfDialects);
  open_region(pending, Scopes::Kind::Isolated);
}

void TextReader::function_form(PendingOp& pending) {
  if (const std::string_view word = cursor_.peek_word(); word == "private" || word == "public" || word == "nested")
    push_text(Key::SymVisibility, Kind::String, cursor_.word("a visibility"));
  push_text(Key::SymName, Kind::String, cursor_.symbol());

  Arguments arguments;
  FlatVector<const Type*>& members = arguments.types;
  const auto annotated_type = [&] {
    members.push_back(parser_.type());
    const std::size_t own_attributes = parser_.attributes.size();
    parser_.optional_dictionary(Entries::OfDialects);
    parser_.attributes.resize(own_attributes);
  };
  cursor_.expect('(');
  const bool are_named = cursor_.peek() == '%';
  cursor_.list_until(')', [&] {
    if (are_named) {
      arguments.names.push_back(cursor_.name('%', "the name of an argument"));
      cursor_.expect(':');
    }
    annotated_type();
    parser_.optional_location();
  });
  const std::size_t input_count = members.size();
  if (cursor_.take("->")) {
    if (cursor_.take('(')) {
      cursor_.list_until(')', annotated_type);
    } else {
      members.push_back(parser_.type());
    }
  }
  const Type* const type = graph_.function_type(members, input_count);
  parser_.attributes.push_back(Attribute::of_type(type).named(Key::FunctionType));
  if (cursor_.take_word("attributes")) parser_.dictionary();

  if (cursor_.peek() != '{' || cursor_.rest().starts_with("{-#")) {
    graph_.set_region_count(pending.op, 1);
    return;
  }
  open_region(pending, Scopes::Kind::Isolated, &arguments);
}

void TextReader::terminator_form(PendingOp& pending) {
  if (pending.code == OpCode::Return) parser_.optional_dictionary();
  operand_list();
  parser_.optional_dictionary();
  if (operands_.size() == pending.operands) {
    if (pending.code == OpCode::Yield) cursor_.take(':');
    return;
  }
  cursor_.expect(':');
  do push_type();
  while (cursor_.take(','));
  pending.input_count = parser_.types.size() - pending.types;
}

void TextReader::variable_form() {
  const std::string_view name = cursor_.symbol();
  push_text(Key::SymName, Kind::String, name);
  parser_.optional_dictionary();
  const Type* type = nullptr;
  if (cursor_.take('=')) {
    const Attribute value = parser_.attribute();
    parser_.attributes.push_back(value.named(Key::InitialValue));
    if (value.kind == Kind::Elements) type = value.type;
  } else {
    cursor_.expect(':');
    type = parser_.type();
  }
  if (!type || !type->is_ranked())
    cursor_.fail(kSyntax, name, "the variable '{}' must have a ranked tensor type", name);
  for (const Attribute& attribute : graph_.variable_attributes(*type)) parser_.attributes.push_back(attribute);
}

void TextReader::cond_if_form(PendingOp& pending) {
  operand();
  const bool has_inputs = cursor_.peek() == '(';
  assignments();  // the regions name their own arguments
  cursor_.expect(':');
  push_type();
  pending.input_count = 1;
  if (has_inputs) {
    pending.input_count += parser_.signature();
  } else if (cursor_.take("->")) {
    parser_.result_types();
  }
  open_region(pending, Scopes::Kind::Open);
}

void TextReader::while_loop_form(PendingOp& pending) {
  Arguments arguments{assignments()};
  cursor_.expect(':');
  pending.input_count = parser_.signature();
  if (pending.input_count != arguments.names.size()) {
    cursor_.fail(kSyntax, pending.name, "this loop has {}, but its type lists {}",
                 Counted{arguments.names.size(), "operand"}, pending.input_count);
  }
  for (const Type* input : std::span(parser_.types).subspan(pending.types, pending.input_count))
    arguments.types.push_back(input);
  open_region(pending, Scopes::Kind::Open, &arguments);
}

// Takes "(%argument = %operand, ...)" if that is next, and returns the arguments.
FlatVector<std::string_view> TextReader::assignments() {
  FlatVector<std::string_view> names;
  if (!cursor_.take('(')) return names;
  cursor_.list_until(')', [&] {
    names.push_back(cursor_.name('%', "the name of an argument"));
    cursor_.expect('=');
    operand();
  });
  return names;
}

void TextReader::push_text(Key key, Kind kind, std::string_view text) {
  parser_.attributes.push_back(Attribute::of_text(kind, text).named(key));
}

void TextReader::push_type() {
  const Type* const type = parser_.type();
  parser_.types.push_back(type);
}

// An alias is not copied: many operations can name a long one, and fail.
void TextReader::signature(PendingOp& pending) {
  cursor_.expect(':');
  if (cursor_.peek() == '!') pending.alias = &parser_.aliased_signature();
  pending.input_count = pending.alias ? pending.alias->length() : parser_.signature();
}

}  // namespace irvet::tosa
