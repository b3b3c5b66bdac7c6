// TextReader: the file, regions, and operations in the generic form or of other dialects.
#include "tosa/read/mlir_text.h"

#include <algorithm>
#include <bit>

#include "tosa/read/mlir_lookahead.h"

namespace irvet::tosa {
namespace {

constexpr Rule kUnknownProperty{"tosa.mlir.unknown-property",
                                "An operation's properties must be attributes that it declares",
                                "MLIR Language Reference, Properties"};

bool is_isolated(OpCode code) { return code == OpCode::Module || code == OpCode::Func; }

// Whether the rest of the input can be read and checked if such an operation is dropped.
bool is_recoverable(OpCode code) {
  return code != OpCode::Foreign && code != OpCode::Variable && operator_of(code).regions == 0;
}

}  // namespace

extern constexpr RuleList kMlirTextRules{&kUnknownProperty};

TextReader::TextReader(TextFile& file, std::string_view part, Graph& graph, Sink& sink)
    : file_(file),
      text_(file.text),
      graph_(graph),
      sink_(sink),
      parser_(Cursor(part, file.text, sink), graph),
      cursor_(parser_.cursor),
      scopes_(graph, cursor_) {}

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
  while (!cursor_.at_end() && !reaches_separator()) {
    if (cursor_.peek() == '#' || cursor_.peek() == '!') {
      parser_.alias_definition();
    } else if (cursor_.take("{-#")) {
      read_resources();
    } else {
      operation(graph_.root());
      while (!open_regions_.empty()) continue_region();
    }
  }
  scopes_.close(mark);
  parser_.report_undefined_locations();
  for (const auto& [name, constant] : parser_.resource_uses) {
    if (const std::string_view* const digits = resources_.find(name)) {
      adopt_or_report(*constant, Constant::Encoding::Hex, *digits, name, cursor_.place_of(name), sink_);
    } else {
      file_.missing_data.note(name, cursor_.place_of(name));
    }
  }
}

// The cursor notices separators as it skips comments, which saves a search through the weights.
bool TextReader::reaches_separator() {
  const char* const comment = cursor_.take_dashed_comment();
  if (!comment) return false;
  const std::string_view gap{comment, cursor_.here()};
  const std::size_t separator = Cursor(gap, text_, sink_).at_end() ? find_separator(gap, sink_.options()) : gap.size();
  if (separator != gap.size()) cursor_.move_to(comment + separator);
  return separator != gap.size();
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
  PendingOp pending{block,
                    results_.size(),
                    operands_.size(),
                    parser_.types.size(),
                    parser_.attributes.size(),
                    scopes_.mention_count()};
  result_names();
  pending.is_generic = cursor_.peek() == '"';
  pending.name = cursor_.word_or_string("an operation");
  pending.code = identify(pending.name, pending.is_generic);
  if (!pending.is_skipped()) pending.op = graph_.begin_op(block, cursor_.place_of(pending.name));
  const std::size_t depth = open_regions_.size();
  try {
    if (pending.is_skipped()) {
      graph_.skip_op(block);
      skip_foreign(pending);
    } else {
      pending.is_generic ? generic_form(pending) : custom_form(pending);
    }
    if (open_regions_.size() == depth) complete(pending);
  } catch (const BadOperation&) {
    if (!is_recoverable(pending.code) || cursor_.at_end()) throw BadInput{};
    // Each costs an exception, which takes as long as reading several good operations.
    constexpr std::uint32_t kMaxAbandoned = 2000;
    if (++abandoned_count_ > kMaxAbandoned)
      reject_over_limit(sink_, cursor_.place_of(pending.name), "operations that cannot be read", kMaxAbandoned);
    skip_to_next_statement(cursor_, begin);
    define_results(pending, {});
    pop(pending);
  }
}

void TextReader::complete(PendingOp& pending) {
  if (pending.is_skipped()) {
    define_unknown_results(pending);
    scopes_.forget_mentions(pending.mentions);
  } else {
    finish(pending);
  }
  pop(pending);
}

void TextReader::pop(const PendingOp& pending) {
  results_.truncate(pending.results);
  operands_.truncate(pending.operands);
  parser_.types.truncate(pending.types);
  parser_.attributes.truncate(pending.attributes);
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
      file_.unchecked.count_one();
      return OpCode::Foreign;  // of the enclosing operation's dialect
    }
  }
  if (const std::optional<OpCode> code = op_named(dialect, member)) return *code;
  if (dialect == "tosa") {
    report_unknown_operator(member, cursor_.place_of(name), sink_);
  } else if (!report_misspelt_dialect(dialect, member, cursor_.place_of(name), sink_)) {
    file_.unchecked.note(dialect, cursor_.place_of(name));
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
    } else if (const auto unknown = parser_.dictionary(Parser::Entries::Plain, &operator_of(pending.code))) {
      pending.unknown_property = *unknown;
    }
    cursor_.expect('>');
  }
  if (!cursor_.take('(')) return generic_form_after_regions(pending);
  open_region(pending, is_isolated(pending.code) ? Scopes::Kind::Isolated : Scopes::Kind::Open);
}

void TextReader::generic_form_after_regions(PendingOp& pending) {
  parser_.optional_dictionary();
  signature(pending);
}

void TextReader::after_region(PendingOp& pending) {
  if (pending.is_skipped()) return skip_foreign(pending);
  if (!pending.is_generic) return custom_form_after_region(pending);
  if (cursor_.take(','))
    return open_region(pending, is_isolated(pending.code) ? Scopes::Kind::Isolated : Scopes::Kind::Open);
  cursor_.expect(')');
  generic_form_after_regions(pending);
}

// mlir-opt rejects properties on an operation that has none, and else drops those that it does not know.
void TextReader::report_unknown_property(const PendingOp& pending) {
  const Operator& spec = operator_of(pending.code);
  const bool has_properties = !spec.attributes.empty() && spec.attributes[0].since <= Edition::Mlir22Draft;
  sink_.report({kUnknownProperty, has_properties ? RuleTier::Tolerated : RuleTier::Reference},
               cursor_.place_of(pending.unknown_property), "{} has no property '{}'", spec.name,
               shortened(pending.unknown_property));
}

// Regions are read, for the TOSA operators in them.
void TextReader::skip_foreign(PendingOp& pending) {
  std::size_t& brackets = pending.open_brackets;
  for (bool may_end = true;;) {
    const char* const previous_end = cursor_.position();
    const char next = cursor_.peek();
    const char* const token = cursor_.position();
    const bool is_line_start = std::any_of(previous_end, token, is_line_end);
    const bool is_closed = brackets == 0;
    if (is_closed && (cursor_.at_end() || next == '}' || (may_end && starts_statement(cursor_, is_line_start)))) return;
    if (starts_known_operation(cursor_, !may_end))
      cursor_.fail(kSyntax, pending.name, "this operation is incomplete, and runs into the next one");
    may_end = next != ',' && next != '=' && next != ':';
    if (next == '{' && starts_region(cursor_)) {
      if (!pending.op) pending.op = graph_.begin_op(pending.block, cursor_.place_of(pending.name));
      return open_region(pending, Scopes::Kind::Foreign);
    }
    if (next == '{' || next == '<') {
      cursor_.skip_group();
    } else if (next == '"') {
      cursor_.string();
    } else if (next == '%') {
      scopes_.mention(cursor_.sigil_and_name());
    } else if (next == '#' || next == '!' || next == '^' || next == '@') {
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
  if (pending.unknown_property.data()) report_unknown_property(pending);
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

void TextReader::open_region(PendingOp& pending, Scopes::Kind kind, const Arguments* arguments) {
  check_region_depth(open_regions_.size(), sink_, cursor_.place());
  const char* const opening = cursor_.here();
  cursor_.expect('{');
  const Scopes::Mark mark = scopes_.open(kind);
  const bool has_arguments = arguments && !arguments->names.empty();
  if (has_arguments && cursor_.peek() == '^') cursor_.expected("an operation, as the arguments are named above");
  Block block;
  if (has_arguments || (cursor_.peek() != '^' && cursor_.peek() != '}'))
    block = has_arguments ? add_block(pending, *arguments) : add_block(pending, {});
  foreign_depth_ += pending.code == OpCode::Foreign;
  open_regions_.push_back({pending, mark, opening, block});
}

// Reads one label, one operation up to its first region, or the end of the region and what follows it.
void TextReader::continue_region() {
  OpenRegion& region = open_regions_.back();
  if (!cursor_.take('}')) {
    if (cursor_.at_end()) cursor_.fail(kSyntax, {region.opening, 1}, "this '{{' is never closed");
    if (cursor_.peek() != '^') return operation(region.block);
    region.block = add_block(region.owner, block_label());
    return;
  }
  scopes_.close(region.mark);
  PendingOp owner = region.owner;
  open_regions_.pop_back();
  foreign_depth_ -= owner.code == OpCode::Foreign;
  graph_.set_region_count(owner.op, owner.op.region_count() + 1);
  const std::size_t depth = open_regions_.size();
  after_region(owner);
  if (open_regions_.size() == depth) complete(owner);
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
  if (count > file_.values_left) reject_over_limit(sink_, place, "unnamed results", file_.value_limit());
  file_.values_left -= count;
}

}  // namespace irvet::tosa
