#include "tosa/graph/function_locator.h"

#include "base/brief.h"
#include "base/format.h"

namespace irvet::tosa {

std::string symbol_name(Op op, Key key) {
  const Attribute* const name = op.attribute(key);
  const bool is_text = name && (name->kind == Attribute::Kind::String || name->kind == Attribute::Kind::Symbol);
  return is_text ? formatv("@{}", Brief{name->text()}) : "";
}

/// For a place in a text that is not an operation's name, such as an operand. Operations are in the text's order.
Op FunctionLocator::op_before(Place place, const Location& location) {
  Id low = 0;
  for (Id high = graph_.op_count(); high - low > 1;) {
    const Id middle = low + (high - low) / 2;
    (graph_.op(middle).place().offset <= place.offset ? low : high) = middle;
  }
  // What follows the line of a return, or of a declaration, is outside the function.
  const Op op = graph_.op(low);
  const bool is_last = op.code() == OpCode::Return || (op.code() == OpCode::Func && !op.first_block());
  return is_last && reader_.locate(op.place()).line != location.line ? Op{} : op;
}

Location FunctionLocator::locate(Place place) {
  Location location = reader_.locate(place);
  Op op = finder_.find(graph_, place);
  if (!op && location.line != 0) op = op_before(place, location);
  while (op && op.code() != OpCode::Func) op = op.parent();
  if (op) location.function = symbol_name(op);
  return location;
}

}  // namespace irvet::tosa
