// Structs, functions and blocks.
#include <algorithm>

#include "tint/ir/describe.h"
#include "tint/read/log.h"
#include "tint/read/reader.h"

namespace irvet::tint {
namespace {

constexpr Rule kRedefined{"tint.text.redefined", "A value, function or struct must be defined only once in the module",
                          "Tint IR, values", RuleTier::Essential};
constexpr Rule kSkippedIr{"tint.log.skipped", "All IR in a log must be part of a struct, the root block or a function",
                          "Tint IR, dumps", RuleTier::Essential};
constexpr Rule kSizeLimit{"tint.limit.size", "The text must be at most 1 GiB long", "irvet's limits",
                          RuleTier::Essential};

std::int64_t braces_opened_by(std::string_view line) {
  line = line.substr(0, line.find('#'));
  return std::count(line.begin(), line.end(), '{') - std::count(line.begin(), line.end(), '}');
}

}  // namespace

extern constexpr RuleList kDeclarationTextRules{&kRedefined, &kSkippedIr, &kSizeLimit};

bool Reader::fits_limit(std::string_view text, Reporter& reporter) {
  if (text.size() > kMaxTextBytes)
    reporter.report(kSizeLimit, {}, "the text has {} bytes, but irvet's limit is {}", text.size(), kMaxTextBytes);
  return text.size() <= kMaxTextBytes;
}

void Reader::read(std::string_view text, Range part, Reporter& reporter) {
  start(text, part, reporter);
  advance();
  read_module(text, part.size(), Surroundings::None);
}

void Reader::read_module(std::string_view text, std::size_t text_bytes, Surroundings surroundings) {
  start_module(text, text_bytes);
  targets_.reset(1);
  if (surroundings == Surroundings::OtherOutput) skip_other_output();

  bool is_lost = false;  // so that a run of lines that are not IR is one error
  while (has_line_) {
    const bool was_lost = std::exchange(is_lost, false);
    const Assignment line(in_.line());
    is_repeated_function_ = false;
    if (line.defines_struct()) {
      read_struct();
    } else if (in_.peek() == '$' && module_[Block::Root].label.empty()) {
      read_root_block();
    } else if (in_.peek() == '%' && !line.is_spirv_assembly() && (!was_lost || line.defines_function())) {
      read_function();
    } else if (surroundings != Surroundings::None && in_.peek() != '$' && in_.peek() != '}') {
      skip_other_output();
      if (has_line_ && at_another_module()) break;
    } else {
      if (!was_lost) in_.expected(in_.peek() == '$' ? "only one root block" : "a struct, the root block or a function");
      is_lost = module_.lost_definitions = true;
      skip_declaration(0);
    }
  }
  resolve_early_uses();
  resolve_early_branches();
  release_tables();
}

void Reader::skip_other_output() {
  for (bool is_reported = false; has_line_; advance()) {
    const std::string_view line = in_.line();
    if (is_underline(in_.following_line())) continue;  // one of Tint's own diagnostics quotes this line
    if (at_struct() || at_function() || (line.starts_with('$') && line.find("# root") != std::string_view::npos))
      return;
    if (!is_part_of_module(line) || std::exchange(is_reported, true)) continue;
    module_.lost_definitions = true;
    reporter_
        ->report(kSkippedIr, token_at(in_.offset()),
                 "this line looks like IR, but is outside any function, so it was not checked")
        .help("other output may be mixed into the dump; write the log to a file of its own");
  }
}

// Tint prints the structs, then the root block, then the functions.
bool Reader::at_another_module() {
  const Assignment line(in_.line());
  if (line.defines_function()) return module_[named_value(line.name.substr(1))].kind == ValueKind::Function;
  return !module_.functions.handles().empty() || !module_[Block::Root].label.empty() ||
         (line.defines_struct() && module_[named_type(line.name)].kind == Kind::Struct);
}

void Reader::release_tables() {
  release_names();
  open_declarations_.release();
  frames_.release();
  targets_.release();
  targets_by_name_.clear();
  early_branches_.release();
}

void Reader::skip_declaration(std::int64_t depth) {
  do {
    depth += braces_opened_by(in_.line());
  } while (advance() && (depth > 0 || in_.peek() == '}') && !at_function() && !at_struct());
}

bool Reader::at_end_of_members() const {
  const std::string_view line = in_.line();
  return in_.peek() == '}' || at_struct() || at_function() || (in_.peek() == '$' && braces_opened_by(line) > 0);
}

void Reader::read_struct() {
  TypeDeclaration declaration{read_assigned_name(0)};
  std::optional<std::uint32_t> align;
  in_.expect('=');
  if (!in_.take_word("struct")) in_.expected("'struct'");
  for (; in_.peek() == '@'; in_.take(',')) {
    if (in_.take_word("@align")) {
      in_.expect('(');
      align = in_.number();
      in_.expect(')');
    } else if (in_.take_word("@block")) {
      declaration.is_block = true;
    } else if (in_.take_word("@core.explicit_layout") || in_.take_word("@spirv.explicit_layout")) {
      declaration.has_explicit_layout = true;
    } else {
      in_.expected("@align, @block or @core.explicit_layout");
    }
  }
  in_.expect('{');
  in_.expect_line_end();

  bool is_readable = !in_.failed();
  while (advance() && !at_end_of_members()) {
    const Range name = read_typed_name();
    if (name.empty()) in_.expected("the name of a member");
    in_.expect(':');
    const Type type = read_type();
    in_.take(',');
    module_.add_member(name, type, read_attributes());
    in_.expect_line_end();
    is_readable &= !in_.failed();
  }
  if (!is_readable) module_.add_member({}, simple_type(Kind::Poison), {});

  const Type type = module_.types.add_struct(declaration, align);
  const Type earlier = declare_struct(type);
  if (module_[earlier].kind == Kind::Struct) {
    reporter_->report(kRedefined, place_of(declaration.name), "struct {} is already defined", TypeName{module_, type})
        .note(place_of(module_.types.declaration(earlier).name), "the first definition is here");
  }
  if (!has_line_ || !in_.take('}')) {
    reporter_->report(kSyntax, place_of(declaration.name), "this struct has no closing '}}'");
    return;
  }
  in_.expect_line_end();
  advance();
}

void Reader::read_root_block() {
  frames_.clear();
  frames_.push_back({.upcoming = Block::Root});
  if (!read_frames()) module_.lost_definitions = module_.lost_root = true;
}

void Reader::read_function() {
  const Function function = module_.functions.add({});
  const std::uint32_t begin = in_.offset();
  FunctionData data{.name = read_assigned_name(1)};
  data.value =
      module_.values.add(ValueData{.kind = ValueKind::Function, .owner = index_of(function), .range = data.name});
  is_repeated_function_ = !declare_once(data.value);
  in_.expect('=');
  read_function_attributes(data);
  if (!in_.take_word("func"))
    in_.expected("'func'").help("outside a block, only a function definition can start with %");
  in_.expect('(');
  data.parameters = read_parameters(ValueKind::Parameter);
  in_.expect(':');
  data.return_at = in_.offset();
  data.return_type = read_type();
  data.return_attributes = read_bracketed_attributes();
  in_.expect('{');
  in_.expect_line_end();

  if (in_.failed()) {
    data.return_type = simple_type(Kind::Poison);
    skip_declaration(braces_opened_by(in_.line()) > 0 ? 0 : 1);
  } else {
    const std::size_t first_alias = module_.aliases.size();
    read_aliases();
    for (const Alias& alias : range_since(module_.aliases, first_alias).of(module_.aliases))
      if (alias.value == data.value) data.name = alias.name;
    const Block body = module_.blocks.add(BlockData{.role = Role::FunctionBody, .label = data.name});
    frames_.clear();
    frames_.push_back({.upcoming = body, .name = module_[data.value].range});
    advance();
    if (read_frames()) data.body = body;
  }
  data.extent = {begin, in_.offset()};
  module_.functions[function] = data;
}

void Reader::read_function_attributes(FunctionData& function) {
  const auto read_sizes = [&](std::uint32_t count) {
    const std::size_t first = module_.operands.size();
    in_.expect('(');
    for (std::uint32_t i = 0; i < count; ++i) {
      if (i > 0) in_.expect(',');
      add_operand();
    }
    in_.expect(')');
    return range_since(module_.operands, first);
  };
  while (in_.peek() == '@') {
    const Range word = in_.word(1);
    const std::string_view name = spelling(word).substr(1);
    if (const auto stage = spelled<Stage>(kStageNames, name); stage && function.stage == Stage::None) {
      function.stage = *stage;
    } else if (name == "workgroup_size" && function.workgroup_size.empty()) {
      function.workgroup_size = read_sizes(3);
    } else if (name == "subgroup_size" && function.subgroup_size.empty()) {
      function.subgroup_size = read_sizes(1);
    } else {
      in_.expected("a stage, @workgroup_size or @subgroup_size, each at most once", word);
    }
  }
}

Handles<Value> Reader::read_parameters(ValueKind kind) {
  if (in_.take(')')) return {};
  open_declarations_.clear();
  do {
    ValueData parameter{.kind = kind, .range = read_declared_value_name()};
    in_.expect(':');
    parameter.type = read_type();
    if (kind == ValueKind::Parameter) parameter.owner = index_of(read_bracketed_attributes());
    open_declarations_.push_back(parameter);
  } while (in_.take(','));
  in_.expect(')');
  return declare_open();
}

AttributeSet Reader::read_bracketed_attributes() {
  if (!in_.take('[')) return AttributeSet::Empty;
  const AttributeSet attributes = module_.attributes.add(read_attributes());
  in_.expect(']');
  return attributes;
}

// Reading a type can also create a value, so the list is added at once to keep its handles consecutive.
Handles<Value> Reader::declare_open() {
  const std::uint32_t first = module_.values.size();
  for (const ValueData& declared : open_declarations_) {
    const Value value = module_.values.add(declared);
    if (declared.kind != ValueKind::Missing) declare_once(value);
  }
  return module_.values.since(first);
}

void Reader::report_redefinition(Value value, Value earlier) {
  if (is_repeated_function_) return;
  reporter_
      ->report(kRedefined, token_at(module_[value].range.begin - 1), "{} is already defined", ValueName{module_, value})
      .note(token_at(module_[earlier].range.begin - 1), "the earlier definition is here")
      .help("names must be unique in the whole module; rename one of them");
}

// Tint makes a name unique with a suffix: `# %x_1: 'x'`. Any other comment is ignored.
void Reader::read_aliases() {
  if (!in_.take('#')) return;
  while (in_.peek() == '%') {
    const Range token = in_.word(1);
    const Range printed = extend_name({token.begin + 1, token.end});
    const std::size_t suffix = spelling(printed).rfind('_');
    if (suffix == std::string_view::npos) return;
    const Range name = Range::with_size(printed.begin, suffix);
    if (!in_.take(':') || !in_.take('\'') || !in_.take(spelling(name)) || !in_.take('\'')) return;
    const Value value = named_value(spelling(printed));
    if (value != Value::Undef && !is_anonymous(spelling(name))) module_.aliases.push_back({value, name});
    in_.take(',');
  }
}

bool Reader::read_frames() {
  const bool is_root = frames_[0].upcoming == Block::Root;  // whose one brace closes both the block and the frame
  for (; has_line_ && !frames_.empty(); advance()) {
    Frame& frame = frames_.back();
    const bool is_in_block = frame.block != Block::None;
    const auto open_braces = static_cast<std::int64_t>(2 * frames_.size()) - !is_in_block - is_root;
    if (is_in_block && in_.peek() != '}' && in_.peek() != '$') {
      read_instruction();
      if (!in_.failed() || braces_opened_by(in_.line()) == 0) continue;
    } else if (!is_in_block && frame.upcoming != Block::None) {
      read_block_header();
    } else {
      in_.expect('}');
      in_.expect_line_end();
      read_aliases();
      frame.block = Block::None;
      if (!is_in_block || (is_root && frames_.size() == 1)) frames_.pop_back();
    }
    if (in_.failed()) {
      at_function() ? in_.restart_line() : skip_declaration(open_braces);
      return false;
    }
  }
  if (frames_.empty()) return true;
  const Frame& open = frames_.back();
  const bool is_in_control = open.block == Block::None && open.control != Instruction::None;
  reporter_->report(kSyntax,
                    is_in_control ? token_at(module_[open.control].at)
                                  : place_of(open.block == Block::None ? open.name : module_[open.block].label),
                    "the text ends before the '}}' that closes this");
  return false;
}

void Reader::read_block_header() {
  Frame& frame = frames_.back();
  const Block block = frame.upcoming;
  const Range listed = module_[block].label;
  const Range label = in_.peek() == '$' ? in_.word(1) : Range{};
  if (frame.control != Instruction::None && spelling(label) != spelling(listed)) {
    in_.expected(formatv("block {}", Brief{spelling(listed)}), label)
        .note(place_of(listed), "the block is listed here");
  } else if (label.empty()) {
    in_.expected("a block such as '$B1: {'");
  }
  const Handles<Value> parameters = in_.take('(') ? read_parameters(ValueKind::BlockParameter) : Handles<Value>{};
  in_.expect(':');
  in_.expect('{');
  in_.expect_line_end();

  module_.blocks[block].label = label;
  if (!parameters.empty()) module_.set_parameters(block, parameters);
  frame.block = block;
  frame.upcoming = first_listed(module_[block].sibling);
}

Block Reader::first_listed(Block block) const {
  while (block != Block::None && module_[block].label.empty()) block = module_[block].sibling;
  return block;
}

}  // namespace irvet::tint
