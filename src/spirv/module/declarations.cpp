#include "spirv/module/declarations.h"

#include <algorithm>

#include "base/brief.h"
#include "base/format.h"
#include "spirv/grammar/ext_enums.h"
#include "spirv/grammar/spelling.h"

namespace irvet::spirv {
namespace {

/// The two sets number the instructions that are used here alike, and put the same operands first.
ShaderDebugInfoOp debug_op_of(Inst inst) {
  const bool is_debug = is_one_of(inst.ext_set(), ExtSet::ShaderDebugInfo, ExtSet::OpenClDebugInfo);
  return is_debug ? inst.ext_op<ShaderDebugInfoOp>() : ShaderDebugInfoOp::DebugInfoNone;
}

/// The type under arrays, pointers, qualifiers, typedefs and templates.
Inst innermost_debug_type(Inst type) {
  using enum ShaderDebugInfoOp;
  constexpr int kMaxWrappers = 32;
  for (int i = 0; i < kMaxWrappers; ++i) {
    const ShaderDebugInfoOp op = debug_op_of(type);
    if (!is_one_of(op, DebugTypeArray, DebugTypePointer, DebugTypeQualifier, DebugTypedef, DebugTypeTemplate)) break;
    type = type.ext_operands()[op == DebugTypedef ? 1 : 0].def();
  }
  return type;
}

/// The last operand of `inst`, which is an OpString or an OpMemberName. Reads no more of it than is shown.
std::string short_string(Inst inst, Word index) {
  if (inst[index].kind() != OperandKind::LiteralString) return {};
  const std::size_t count = std::min<std::size_t>(inst.size() - index, Brief::kMaxBytes / sizeof(Word) + 1);
  return describe(Brief{string_in(inst.module().words.subspan(inst[index].at(), count))});
}

std::string debug_name_of(Inst debug) { return short_string(debug.ext_operands()[0].def(), 0); }

}  // namespace

Declarations::Declarations(const Module& module) {
  using enum ShaderDebugInfoOp;
  const bool has_debug_info = module.imports(ExtSet::ShaderDebugInfo) || module.imports(ExtSet::OpenClDebugInfo);
  for (Inst inst = module.first_inst(); inst && (has_debug_info || inst.op() != Op::Function); inst = inst.next()) {
    if (inst.op() == Op::MemberName) names_.push_back({inst[0].id(), inst[1].word(), inst});
    if (!is_ext_inst(inst.op())) continue;
    const ShaderDebugInfoOp op = debug_op_of(inst);
    const Inst operands = inst.ext_operands();
    if (op == DebugGlobalVariable) add_variable(operands[7], inst);
    if (op == DebugDeclare && debug_op_of(operands[0].def()) == DebugLocalVariable)
      add_variable(operands[1], operands[0].def());
    if (op == DebugFunctionDefinition && debug_op_of(operands[0].def()) == DebugFunction)
      debug_.push_back({operands[1].id(), kNone, operands[0].def()});
  }
  std::stable_sort(names_.begin(), names_.end());

  // Nothing links a struct to its debug type, so the two types of each variable are walked side by side.
  std::vector<bool> is_matched(module.types.size() + 1);
  while (!to_match_.empty()) {
    const auto [type, debug] = to_match_.back();
    to_match_.pop_back();
    if (is_matched[type->index]) continue;
    is_matched[type->index] = true;
    if (type->is(TypeKind::Struct)) add_struct(*type, innermost_debug_type(debug));
    if (type->is_any_array() || type->is(TypeKind::Pointer)) to_match_.emplace_back(&type->element(), debug);
  }
  std::stable_sort(debug_.begin(), debug_.end());
}

void Declarations::add_variable(Operand variable, Inst debug) {
  if (!is_variable(variable.op())) return;
  debug_.push_back({variable.id(), kNone, debug});
  const Type& type = variable.op() == Op::Variable ? variable.type() : variable.def()[1].as_type();
  to_match_.emplace_back(&type, debug.ext_operands()[1].def());
}

void Declarations::add_struct(const Type& structure, Inst composite) {
  constexpr Word kFirstMember = 9;
  constexpr Word kMaxMethods = 64;
  if (debug_op_of(composite) != ShaderDebugInfoOp::DebugTypeComposite) return;
  std::vector<Inst> members;
  for (const Operand member : composite.ext_operands().operands(kFirstMember).first(structure.count + kMaxMethods))
    if (debug_op_of(member.def()) == ShaderDebugInfoOp::DebugTypeMember) members.push_back(member.def());
  // A compiler may wrap the user's struct in a block of its own, which the debug type does not describe.
  if (members.empty() || members.size() != structure.count) return;
  if (const Inst name = find(names_, structure.id(), 0); name && short_string(name, 2) != debug_name_of(members[0]))
    return;

  debug_.push_back({structure.id(), kNone, composite});
  for (Word i = 0; i < members.size(); ++i) {
    debug_.push_back({structure.id(), i, members[i]});
    to_match_.emplace_back(&structure.member(i), members[i].ext_operands()[1].def());
  }
}

Inst Declarations::find(const std::vector<Entry>& entries, Id id, Word member) {
  const auto found = std::lower_bound(entries.begin(), entries.end(), Entry{id, member, {}});
  return found != entries.end() && found->id == id && found->member == member ? found->inst : Inst();
}

std::string Declarations::member_name(const Type& structure, Word member) const {
  const std::string name = short_string(find(names_, structure.id(), member), 2);
  return name.empty() ? debug_name_of(debug_declaration(structure.id(), member)) : name;
}

std::string describe(MemberName member) {
  const Type& structure = member.structure;
  const std::string name = structure ? structure.module->declarations().member_name(structure, member.index) : "";
  return name.empty() ? formatv("member {}", member.index) : formatv("member '{}'", name);
}

std::string describe(MemberOf member) {
  return formatv("{} of {}", MemberName{member.structure, member.index}, member.structure);
}

std::string describe(DecoratedMember member) {
  const Inst inst = member.decoration.inst;
  const Type& structure = inst.module().operand_at(inst.at() + 1).as_type();  // none if it comes through a group
  return structure ? describe(MemberOf{structure, member.decoration.member}) : "a member";
}

}  // namespace irvet::spirv
