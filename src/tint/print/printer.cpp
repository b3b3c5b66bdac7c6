#include "tint/print/printer.h"

#include <algorithm>
#include <unordered_map>
#include <utility>
#include <vector>

#include "tint/ir/term_printer.h"

namespace irvet::tint {
namespace {

/// Lines are indented no further, or the text of a deep nest would grow with the square of its depth.
constexpr std::size_t kMaxIndentation = 520;  // enough for the 127 levels that WGSL allows

class ModulePrinter : TermPrinter {
 public:
  ModulePrinter(const Module& module, const TextWriter& write) : TermPrinter(module), write_(write) {
    names_.reset(module.values.size());
    block_numbers_.reset(module.blocks.size());
    control_numbers_.reset(module.instructions.size());
    for (const Alias& alias : module.aliases) names_[alias.value].wanted = alias.name;
  }

  void run() {
    for (const Type type : module_.types.handles())
      if (module_[type].kind == Kind::Struct) print_struct(type);
    if (!module_[Block::Root].empty()) {
      print_tree(Block::Root);
      print("\n");
    }
    for (const Function function : module_.functions.handles()) print_function(module_[function]);
    write_(out_);
  }

 private:
  using TermPrinter::print;

  struct Name {
    Range wanted;
    std::uint32_t number = 0;  ///< 0 until its first appearance
    std::uint32_t suffix = 0;  ///< that makes it unique; 0 for none
  };

  /// A block that is being printed.
  struct Frame {
    Instruction control;
    Block block;
    Instruction next;
  };

  void print_name(Value value) override {
    Name& name = names_[value];
    if (name.wanted.empty()) name.wanted = module_[value].range;
    const std::string_view wanted = module_.spelling(name.wanted);
    const bool is_new = name.number == 0;
    if (is_new) name.number = ++value_count_;
    if (is_anonymous(wanted)) return print(name.number);
    if (is_new) name.suffix = claim(std::string(wanted));
    print(wanted);
    if (name.suffix != 0) print("_", name.suffix);
  }

  /// The suffix that makes `name` unique.
  std::uint32_t claim(const std::string& name) {
    const auto [entry, is_free] = last_suffixes_.try_emplace(name, 0);
    std::uint32_t& suffix = entry->second;
    if (!is_free)
      while (!last_suffixes_.try_emplace(name + "_" + std::to_string(++suffix), 0).second) continue;
    return suffix;
  }

  /// Prints the original names of the values that were renamed.
  void print_aliases(Value first, Handles<Value> others) {
    std::string_view lead = "  # ";
    const auto print_alias = [&](Value value) {
      if (names_[value].suffix != 0)
        print(std::exchange(lead, ", "), value, ": '", module_.spelling(names_[value].wanted), "'");
    };
    print_alias(first);
    for (const Value value : others) print_alias(value);
  }

  void print_label(Block block) {
    if (block_numbers_[block] == 0) block_numbers_[block] = ++block_count_;
    print("$B", block_numbers_[block]);
  }

  void print_control_name(Instruction control) {
    if (control == Instruction::None) return print("undef");
    const Op op = module_[control].op;
    if (control_numbers_[control] == 0)
      control_numbers_[control] = ++control_counts_[is_if(op) ? 0 : op == Op::Loop ? 1 : 2];
    print(describe(op), "_", control_numbers_[control]);
  }

  void start_line() {
    flush_if_large(out_, write_);
    out_.append(std::min(2 * depth_, kMaxIndentation), ' ');
  }

  void print_declarations(Handles<Value> values) {
    for (const Value value : values) {
      print(value == values[0] ? "" : ", ", value);
      if (module_[value].kind != ValueKind::Missing) print(":", module_[value].type);
      if (module_[value].kind == ValueKind::Parameter)
        print_bracketed(AttributeSet{module_[value].owner}, kOnParameter);
    }
  }

  void print_bracketed(AttributeSet attributes, Site site) {
    const std::size_t before = out_.size();
    print_attributes(module_[attributes], site, " [", ", ");
    if (out_.size() != before) print("]");
  }

  void print_struct(Type type) {
    const TypeDeclaration& declaration = module_.types.declaration(type);
    print(type, " = struct @align(", module_[type].align, ")", declaration.is_block ? ", @block" : "",
          declaration.has_explicit_layout ? ", @core.explicit_layout" : "", " {\n");
    for (const MemberData& member : module_.types.members(type)) {
      start_line();
      print("  ", module_.spelling(member.name), ":", member.type, " @offset(", member.offset, ")");
      if (member.size != module_[member.type].size) print(" @size(", member.size, ")");
      print_attributes(module_[member.attributes], kOnMember, ", ", ", ");
      print("\n");
    }
    print("}\n\n");
  }

  void print_function(const FunctionData& function) {
    print(function.value, " =");
    if (function.stage != Stage::None) print(" @", describe(function.stage));
    if (!function.workgroup_size.empty()) print(" @workgroup_size(", module_.operands_in(function.workgroup_size), ")");
    if (!function.subgroup_size.empty()) print(" @subgroup_size(", module_.operands_in(function.subgroup_size), ")");
    print(" func(");
    print_declarations(function.parameters);
    print("):", function.return_type);
    print_bracketed(function.return_attributes, kOnReturn);
    print(" {");
    print_aliases(function.value, function.parameters);
    print("\n");
    ++depth_;
    print_tree(function.body);
    --depth_;
    print("}\n");
  }

  /// Prints a block and all that is nested in it.
  void print_tree(Block top) {
    open_block(Instruction::None, top);
    while (!frames_.empty()) {
      const Frame frame = frames_.back();
      if (frame.next != Instruction::None) {
        frames_.back().next = module_[frame.next].next;
        print_instruction(frame.next);
        continue;
      }
      frames_.pop_back();
      --depth_;
      start_line();
      print("}\n");
      if (frame.control != Instruction::None) continue_control(frame.control, module_[frame.block].sibling);
    }
  }

  void open_block(Instruction control, Block block) {
    const BlockData& data = module_[block];
    start_line();
    print_label(block);
    if (const Handles<Value> parameters = module_.parameters_of(data); !parameters.empty()) {
      print(" (");
      print_declarations(parameters);
      print(")");
    }
    print(": {");
    if (data.role != Role::FunctionBody) print("  # ", describe(data.role));
    print("\n");
    ++depth_;
    frames_.push_back({control, block, data.first});
  }

  /// Opens the first block from `block` on that is shown, or else closes the control instruction.
  void continue_control(Instruction control, Block block) {
    while (block != Block::None && module_[block].is_omitted()) block = module_[block].sibling;
    if (block != Block::None) return open_block(control, block);
    const InstructionData data = module_[control];
    if (is_if(data.op) && !data.results.empty() && module_[data.block(kFalseBlock)].is_omitted()) {
      start_line();
      print("# implicit false block: exit_if undef");
      for (std::uint32_t i = 1; i < data.results.size(); ++i) print(", undef");
      print("\n");
    }
    --depth_;
    start_line();
    print("}");
    print_aliases(Value::Undef, data.results);
    print("\n");
  }

  void print_instruction(Instruction instruction) {
    const InstructionData data = module_[instruction];
    start_line();
    print_declarations(data.results);
    if (data.results.empty() && data.op == Op::Phony) print("undef");
    if (!data.results.empty() || data.op == Op::Phony) print(" = ");
    print_operation(data);
    print_attributes(module_.attributes_of(data), kOnOtherInstruction, " ", " ");
    if (is_control(data.op)) {
      print_block_list(data);
      print(" {  # ");
      print_control_name(instruction);
      print("\n");
      ++depth_;
      return continue_control(instruction, data.block());
    }
    if (is_branch(data.op)) print_target(data);
    print_aliases(Value::Undef, data.results);
    print("\n");
  }

  void print_operation(const InstructionData& data) {
    std::span<const Operand> operands = module_.operands_in(data.operands);
    const Extras& extras = module_.extras[data.extras];
    if (data.op == Op::MemberCall && !operands.empty()) {
      print(operands[0].value, ".");
      operands = operands.subspan(1);
    }
    print(module_.name_of(data));
    std::string_view lead = "<";
    for (const TemplateArgument& argument : module_.templates_of(data)) {
      print(std::exchange(lead, ", "), describe(argument.majorness));
      if (argument.majorness == Majorness::None) print(argument.type);
    }
    if (!extras.templates.empty()) print(">");

    if (data.op == Op::BreakIf) {
      print(" ", operands[0].value);
      const std::span<const Operand> to_body = operands.subspan(1, extras.next_iteration);
      const std::span<const Operand> to_exit = operands.subspan(1 + extras.next_iteration);
      if (!to_body.empty()) print(" next_iteration: [ ", to_body, " ]");
      if (!to_exit.empty()) print(" exit_loop: [ ", to_exit, " ]");
    } else if (!operands.empty()) {
      print(" ", operands);
    }
    if (data.op == Op::Swizzle && !operands.empty())
      print(extras.word.empty() ? "," : ", ", module_.spelling(extras.word));
  }

  void print_block_list(const InstructionData& control) {
    print(" [");
    std::string_view lead;
    for (Block block = control.block(); block != Block::None; block = module_[block].sibling) {
      const BlockData& data = module_[block];
      if (data.is_omitted()) continue;
      print(std::exchange(lead, ", "), describe(data.role).substr(0, 1), ": ");
      if (data.role == Role::Case) print_selectors(data);
      print_label(block);
      if (data.role == Role::Case) print(")");
    }
    print("]");
  }

  /// Sorted as strings, which puts `default` after the numbers.
  void print_selectors(const BlockData& block) {
    const std::size_t start = out_.size();
    FlatVector<Range> selectors;
    for (const Operand& selector : module_.selectors_of(block)) {
      const std::size_t first = out_.size();
      print(selector.value);
      selectors.push_back(Range::with_size(static_cast<std::uint32_t>(first - start), out_.size() - first));
    }
    const std::string all = out_.substr(start);
    out_.resize(start);
    const auto text_of = [&](Range selector) { return std::string_view(all).substr(selector.begin, selector.size()); };
    std::sort(selectors.begin(), selectors.end(), [&](Range a, Range b) { return text_of(a) < text_of(b); });
    print("(");
    for (const Range& selector : selectors) print(&selector == selectors.data() ? "" : " ", text_of(selector));
    print(", ");
  }

  void print_target(const InstructionData& branch) {
    const auto print_block = [&](std::uint32_t index) {
      if (module_[branch.target()].op != Op::Loop) return print("undef");
      print_label(module_[branch.target()].block(index));
    };
    print("  # ");
    if (branch.op == Op::BreakIf) {
      print("-> [t: exit_loop ");
      print_control_name(branch.target());
      print(", f: ");
      print_block(kLoopBody);
      print("]");
    } else if (branch.op == Op::Continue || branch.op == Op::NextIteration) {
      print("-> ");
      print_block(branch.op == Op::Continue ? kLoopContinuing : kLoopBody);
    } else {
      print_control_name(branch.target());
    }
  }

  const TextWriter& write_;
  Table<Value, Name> names_;
  std::unordered_map<std::string, std::uint32_t> last_suffixes_;
  Table<Block, std::uint32_t> block_numbers_;
  Table<Instruction, std::uint32_t> control_numbers_;
  std::uint32_t value_count_ = 0;
  std::uint32_t block_count_ = 0;
  std::array<std::uint32_t, 3> control_counts_{};
  std::vector<Frame> frames_;
  std::size_t depth_ = 0;
};

}  // namespace

void print_module(const Module& module, const TextWriter& write) { ModulePrinter(module, write).run(); }

}  // namespace irvet::tint
