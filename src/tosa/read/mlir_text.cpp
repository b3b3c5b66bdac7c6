// TextReader: the file, regions, and operations in the generic form or of other dialects.
#include "tosa/read/mlir_text.h"

#include <algorithm>
#include <bit>

#include "tosa/read/mlir_lookahead.h"

namespace irvet::tosa {
namespace {

// "%r:1000000" and aliases of function types make values that the text does not spell.
constexpr std::size_t value_limit(std::size_t bytes) { return 65536 + bytes / 8; }

bool is_isolated(OpCode code) { return code == OpCode::Module || code == OpCode::Func; }

// Whether the rest of the input can be read and checked if such an operation is dropped.
bool is_recoverable(OpCode code) {
  return code != OpCode::Foreign && code != OpCode::Variable && operator_of(code).regions == 0;
}

}  // namespace

std::unique_ptr<Reader> make_text_reader(std::string_view text, Graph& graph, Sink& sink) {
  return std::make_unique<TextReader>(text, graph, sink);
}

TextReader::TextReader(std::string_view text, Graph& graph, Sink& sink)
    : text_(text),
      graph_(graph),
      sink_(sink),
      parser_(Cursor(text, text, sink), graph),
      cursor_(parser_.cursor),
      scopes_(graph, cursor_),
      values_left_(value_limit(text.size())),
      locator_(text) {}

bool TextReader::read() {
  try {
    read_file();
    return true;
  } catch (const BadOperation&) {
    return false;
  } catch (const BadInput&) {
    return false;
  }
}

void TextReader::read_file() {
  const Scopes::Mark mark = scopes_.open(Scopes::Kind::Isolated);
  while (!cursor_.at_end()) {
    if (cursor_.peek() == '#' || cursor_.peek() == '!') {
      parser_.alias_definition();
    } else if (cursor_.take("{-#")) {
      read_resources();
    } else {
      operation(graph_.root());
    }
  }
  scopes_.close(mark);
  parser_.report_undefined_locations();
  for (const auto& [name, constant] : parser_.resource_uses) {
    if (const std::string_view* const digits = resources_.find(name))
      adopt_or_report(*constant, Constant::Encoding::Hex, *digits, name, cursor_.place_of(name), sink_);
  }
  unchecked_.report(sink_, "operations of other dialects are not checked");
}

void TextReader::read_resources() {
  const auto entries = [&](auto value) {
    cursor_.expect('{');
    cursor_.list_until('}', [&] {
      const std::string_view key = cursor_.word_or_string("a name");
      cursor_.expect(':');
      value(key);
    });
  };
  const auto blob = [&](std::string_view name) {
    constexpr std::size_t kHead = 10;  // "0x", and four bytes of alignment
    bool is_hex = false;
    const std::string_view text = cursor_.string(&is_hex);
    Constant alignment{graph_.scalar_type(Scalar::U32), text.substr(std::min<std::size_t>(2, text.size())),
                       Constant::Encoding::Hex, 32};
    if (!is_hex || text.size() < kHead ||
        std::popcount(static_cast<std::uint64_t>(Numbers(alignment).next().integer)) > 1)
      cursor_.fail(kLiteral, name,
                   "a resource must be a hexadecimal string: \"0x\", a 4-byte power-of-two alignment, then the data");
    resources_.add(name, text.substr(kHead));
  };
  if (cursor_.take("#-}")) return;
  do {
    const bool of_dialects = cursor_.word("'dialect_resources' or 'external_resources'") == "dialect_resources";
    cursor_.expect(':');
    entries([&](std::string_view owner) {
      if (of_dialects && owner == "builtin") return entries(blob);
      entries([&](std::string_view /*name*/) { cursor_.word_or_string("a string, true or false"); });
    });
  } while (cursor_.take(','));
  cursor_.expect("#-}");
}

void TextReader::operation(Block block) {
  const char* const begin = cursor_.here();
  PendingOp pending{block, results_.size(), operands_.size(), parser_.types.size(), parser_.attributes.size()};
  result_names();
  const bool is_generic = cursor_.peek() == '"';
  pending.name = cursor_.word_or_string("an operation");
  pending.code = identify(pending.name, is_generic);
  if (is_generic || pending.code != OpCode::Foreign)
    pending.op = graph_.begin_op(block, cursor_.place_of(pending.name));
  try {
    if (pending.op) {
      is_generic ? generic_form(pending) : custom_form(pending);
      finish(pending);
    } else {
      skip_foreign(pending);
      define_unknown_results(pending);
    }
  } catch (const BadOperation&) {
    if (!is_recoverable(pending.code) || pending.op.region_count() != 0 || cursor_.at_end()) throw BadInput{};
    skip_to_next_statement(cursor_, begin);
    define_results(pending, {});
  }
  results_.resize(pending.results);
  operands_.resize(pending.operands);
  parser_.types.resize(pending.types);
  parser_.attributes.resize(pending.attributes);
}

void TextReader::result_names() {
  if (cursor_.peek() != '%') return;
  do {
    const std::string_view name = cursor_.name('%', "the name of a result");
    const auto count = static_cast<std::size_t>(cursor_.take(':') ? cursor_.count("the number of results") : 1);
    if (count == 0) cursor_.fail(kSyntax, name, "'{}' must name at least one result", name);
    spend_values(count - 1, cursor_.place_of(name));
    results_.push_back({name, count});
  } while (cursor_.take(','));
  cursor_.expect('=');
}

OpCode TextReader::identify(std::string_view name, bool is_generic) {
  const std::size_t dot = name.find('.');
  std::string_view dialect = name.substr(0, dot);
  std::string_view member = name.substr(dot + 1);
  if (dot == std::string_view::npos) {
    if (is_generic) cursor_.fail(kSyntax, name, "the name of an operation must start with its dialect and a dot");
    if (name == "module" || name == "unrealized_conversion_cast") {
      dialect = "builtin";
    } else if (name == "return" || name == "call" || name == "call_indirect" || name == "constant") {
      dialect = "func";
    } else if (foreign_depth_ == 0) {
      cursor_.fail(kSyntax, name, "expected an operation, but found '{}'", name.substr(0, 40));
    } else {
      return OpCode::Foreign;  // of the enclosing operation's dialect
    }
  }
  if (const std::optional<OpCode> code = op_named(dialect, member)) return *code;
  if (dialect == "tosa") {
    report_unknown_operator(member, cursor_.place_of(name), sink_);
  } else {
    unchecked_.note(dialect, cursor_.place_of(name));
  }
  return OpCode::Foreign;
}

void TextReader::generic_form(PendingOp& pending) {
  cursor_.expect('(');
  cursor_.list_until(')', [&] { operand(); });
  if (cursor_.take('[')) cursor_.list_until(']', [&] { cursor_.name('^', "a block"); });
  if (cursor_.take('<')) {
    if (pending.code == OpCode::Foreign) {
      parser_.attribute();
    } else {
      parser_.dictionary();
    }
    cursor_.expect('>');
  }
  if (cursor_.take('(')) {
    const bool is_foreign = pending.code == OpCode::Foreign;
    foreign_depth_ += is_foreign;
    do region(pending, is_isolated(pending.code) ? Scopes::Kind::Isolated : Scopes::Kind::Open);
    while (cursor_.take(','));
    foreign_depth_ -= is_foreign;
    cursor_.expect(')');
  }
  parser_.optional_dictionary();
  signature(pending);
}

// Regions are read, for the TOSA operators in them.
void TextReader::skip_foreign(PendingOp& pending) {
  graph_.skip_op(pending.block);
  std::size_t brackets = 0;
  for (bool may_end = true;;) {
    const char* const previous_end = cursor_.position();
    const char next = cursor_.peek();
    const char* const token = cursor_.position();
    const bool is_line_start = std::find(previous_end, token, '\n') != token;
    const bool is_closed = brackets == 0;
    if (is_closed && (cursor_.at_end() || next == '}' || (may_end && starts_statement(cursor_, is_line_start)))) return;
    may_end = next != ',' && next != '=' && next != ':';
    if (next == '{' && starts_region(cursor_)) {
      if (!pending.op) pending.op = graph_.begin_op(pending.block, cursor_.place_of(pending.name));
      ++foreign_depth_;
      region(pending, Scopes::Kind::Foreign);
      --foreign_depth_;
    } else if (next == '{' || next == '<') {
      cursor_.skip_group();
    } else if (next == '"') {
      cursor_.string();
    } else if (next == '%' || next == '#' || next == '!' || next == '^' || next == '@') {
      cursor_.sigil_and_name();
    } else if (starts_word(next)) {
      cursor_.word("a word");
    } else if (next < ' ' || next == '}' || (is_closed && (next == ')' || next == ']'))) {
      cursor_.expected(is_closed ? "the rest of the operation" : "a closing bracket");
    } else {
      brackets += (next == '(' || next == '[') - (next == ')' || next == ']');
      cursor_.move_to(token + 1);
    }
  }
}

void TextReader::finish(PendingOp& pending) {
  const char* const location = parser_.optional_location();
  const std::span<const ValueName> operands = std::span(operands_).subspan(pending.operands);
  const std::span<const Type* const> types =
      pending.alias ? pending.alias->members() : std::span(std::as_const(parser_.types)).subspan(pending.types);
  const std::span<const Type* const> result_types = types.subspan(pending.input_count);
  if (operands.size() != pending.input_count) {
    cursor_.fail(kSyntax, pending.name, "this operation has {}, but its type lists {}",
                 Counted{operands.size(), "operand"}, pending.input_count);
  }
  std::size_t named = 0;
  for (const ValueName& result : std::span(results_).subspan(pending.results)) named += result.number;
  if (named != 0 && named != result_types.size()) {
    cursor_.fail(kSyntax, pending.name, "this operation names {}, but its type lists {}", Counted{named, "result"},
                 result_types.size());
  }
  const Op op = pending.op;
  if (named == 0) spend_values(result_types.size(), op.place());
  if (location) {
    if (op.id() >= locations_.size()) locations_.resize(op.id() + 1);
    locations_[op.id()] = static_cast<std::uint32_t>(location - text_.data());
  }
  unbound_.resize(operands.size(), kPoison);
  graph_.finish(op, pending.code, unbound_, std::span(parser_.attributes).subspan(pending.attributes), result_types);
  for (Id i = 0; i < operands.size(); ++i) scopes_.use(operands[i], types[i], op, i);
  reject_old_dialect(op, sink_);
  define_results(pending, op.results());
}

void TextReader::define_results(const PendingOp& pending, const ValueList& values) {
  std::size_t next = 0;
  for (const auto& [name, count] : std::span(results_).subspan(pending.results)) {
    const std::size_t taken = std::min(count, values.size() - next);
    scopes_.define(name, values[next].id(), taken);
    next += taken;
  }
}

void TextReader::define_unknown_results(const PendingOp& pending) {
  for (const auto& [name, count] : std::span(results_).subspan(pending.results))
    scopes_.define(name, graph_.reserve_values(count, pending.op, pending.block), count);
}

void TextReader::region(PendingOp& pending, Scopes::Kind kind, const Arguments* arguments) {
  const Nested nested(depth_, sink_, cursor_.place());
  const std::string_view opening{cursor_.here(), 1};
  cursor_.expect('{');
  const Scopes::Mark mark = scopes_.open(kind);
  const bool has_arguments = arguments && !arguments->names.empty();
  if (has_arguments && cursor_.peek() == '^') cursor_.expected("an operation, as the arguments are named above");
  Block block;
  if (has_arguments || (cursor_.peek() != '^' && cursor_.peek() != '}'))
    block = has_arguments ? add_block(pending, *arguments) : add_block(pending, {});
  while (!cursor_.take('}')) {
    if (cursor_.at_end()) cursor_.fail(kSyntax, opening, "this '{{' is never closed");
    if (cursor_.peek() == '^') {
      block = add_block(pending, block_label());
    } else {
      operation(block);
    }
  }
  scopes_.close(mark);
  graph_.set_region_count(pending.op, pending.op.region_count() + 1);
}

Block TextReader::add_block(PendingOp& pending, const Arguments& arguments) {
  const Block block = graph_.add_block(pending.op, pending.code, pending.last_block, pending.op.region_count(),
                                       std::span(arguments.types).first(arguments.names.size()));
  pending.last_block = block;
  for (std::size_t i = 0; i < arguments.names.size(); ++i)
    scopes_.define(arguments.names[i], block.arguments()[i].id(), 1);
  return block;
}

TextReader::Arguments TextReader::block_label() {
  Arguments arguments;
  cursor_.name('^', "a block");
  if (cursor_.take('(')) {
    cursor_.list_until(')', [&] {
      arguments.names.push_back(cursor_.name('%', "the name of an argument"));
      cursor_.expect(':');
      arguments.types.push_back(parser_.type());
      parser_.optional_location();
    });
  }
  cursor_.expect(':');
  return arguments;
}

void TextReader::operand() {
  ValueName value{cursor_.name('%', "an operand")};
  if (cursor_.take('#')) value.number = static_cast<std::size_t>(cursor_.count("the number of a result"));
  operands_.push_back(value);
}

void TextReader::operand_list() {
  if (cursor_.peek() != '%') return;
  do operand();
  while (cursor_.take(','));
}

void TextReader::spend_values(std::size_t count, Place place) {
  if (count > values_left_) reject_over_limit(sink_, place, "unnamed results", value_limit(text_.size()));
  values_left_ -= count;
}

}  // namespace irvet::tosa
