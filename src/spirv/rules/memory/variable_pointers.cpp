// What a variable pointer may point to. That depends on where it came from, through calls and memory too.
#include <algorithm>

#include "spirv/check/access_check.h"
#include "spirv/check/topic.h"
#include "spirv/rules/memory/pointers.h"
#include "spirv/rules/memory/variable.h"

namespace irvet::spirv {
namespace {

constexpr Rule kVariablePointerMatrix{
    "spirv.variable-pointer.matrix",
    "A variable pointer must not point to an object that contains a matrix, or into a matrix", "SPIR-V 2.16.1"};
constexpr Rule kVariablePointerBlockArray{"spirv.variable-pointer.block-array",
                                          "A variable pointer must not point to an array of blocks", "SPIR-V 2.16.1"};
constexpr Rule kArrayLength{"spirv.variable-pointer.array-length",
                            "An array length must not be queried through a variable pointer", "SPIR-V 2.16.1"};
constexpr Rule kOneBuffer{
    "spirv.variable-pointer.one-buffer",
    "Without VariablePointers, a pointer must only be selected from pointers into the same buffer", "SPIR-V 2.16.1"};

/// How a pointer gets from one id to another. A variable represents the pointers in it, a function those it
/// returns.
enum Link : std::uint8_t {
  kCopied = 1,   ///< unchanged
  kIndexed = 2,  ///< to a part of what it pointed to
  kAnyLink = kCopied | kIndexed,
};

/// The graph of pointers. Each fact is propagated along it once, so the analysis takes linear time.
class PointerFlow {
 public:
  void compute(Checker& checker) {
    module_ = &checker.module;
    nodes_.assign(module_->ids.slot_count(), {});
    edges_.clear();
    pointers_.clear();
    accesses_.clear();
  }

  void add(Checker& checker, Inst inst);
  void add_matrix_access(Inst inst, Operand pointer) { accesses_.emplace_back(inst, pointer); }
  void check(Checker& checker);

 private:
  /// Each fact is the offset of the instruction that causes it, or 0.
  struct Node {
    Word first_edge = kNone;
    Word made_variable = 0;
    Word entered_matrix = 0;
    Word block_array = 0;
    Word buffer = 0;
    Word other_buffer = 0;
    Word reported = 0;
  };
  struct Edge {
    Id to;
    Word next;
    Link link;
  };

  Node& node(Id id) { return nodes_[module_->ids.slot_of(id)]; }
  void connect(Operand from, Id to, Link link = kCopied) {
    edges_.push_back({to, std::exchange(node(from.id()).first_edge, static_cast<Word>(edges_.size())), link});
  }
  void add_call(Inst call);

  /// Calls `mark(node)` on `start` and on what it flows to, for as long as that returns true.
  template <typename Mark>
  void spread(Id start, Link links, Mark mark) {
    for (work_.push_back(start); !work_.empty();) {
      Node& reached = node(work_.back());
      work_.pop_back();
      if (!mark(reached)) continue;
      for (Word edge = reached.first_edge; edge != kNone; edge = edges_[edge].next)
        if ((edges_[edge].link & links) != 0) work_.push_back(edges_[edge].to);
    }
  }
  void spread(Inst source, Link links, Word Node::* fact) {
    spread(source.id(), links, [&](Node& reached) { return reached.*fact == 0 && (reached.*fact = source.at()) != 0; });
  }
  void spread_buffer(Inst variable);
  void spread_facts(Inst pointer);

  Finding check_pointee(Checker& checker, Inst pointer);
  Finding explain(Finding finding, Id pointer) {
    return finding.note(module_->inst_at(node(pointer).made_variable), "this instruction makes it a variable pointer");
  }

  const Module* module_ = nullptr;
  std::vector<Node> nodes_;  // by slot
  std::vector<Edge> edges_;
  std::vector<Inst> pointers_;  // instructions that produce a pointer into StorageBuffer or Workgroup
  std::vector<std::pair<Inst, Operand>> accesses_;  // array lengths, and accesses to matrices through untyped pointers
  std::vector<Id> work_;
};

bool contains_pointer(const Type& type) {
  return type.contains(Contains::LogicalPointer) && (variable_pointer_capability(type.storage) || !type.is_pointer() ||
                                                     type.element().contains(Contains::LogicalPointer));
}

void PointerFlow::add_call(Inst call) {
  if (contains_pointer(call.type())) connect(call[0], call.id());
  Inst parameter = call[0].def();
  for (const Operand argument : call.operands(1)) {
    parameter = parameter.next();
    if (parameter.op() != Op::FunctionParameter) return;
    if (contains_pointer(argument.type())) connect(argument, parameter.id());
  }
}

void PointerFlow::add(Checker& checker, Inst inst) {
  const Op op = inst.op();
  if (op == Op::FunctionCall) add_call(inst);
  if (is_one_of(op, Op::ArrayLength, Op::UntypedArrayLengthKHR)) {
    accesses_.emplace_back(inst, inst[op == Op::ArrayLength ? 0 : 1]);
    return;
  }

  const Type& type = op == Op::Store ? inst[1].type() : op == Op::ReturnValue ? inst[0].type() : inst.type();

  if (!contains_pointer(type)) return;
  if (op == Op::Store) return connect(inst[1], origin_of(checker, inst[0]).id());
  if (op == Op::ReturnValue) return connect(inst[0], checker.function()->inst.id());

  if (variable_pointer_capability(type.storage)) pointers_.push_back(inst);
  if (is_access_chain(op)) {
    connect(Chain(inst).base(), inst.id(), Chain(inst).indexes().empty() ? kCopied : kIndexed);
  } else if (is_one_of(op, Op::Load, Op::CopyObject)) {
    connect(inst[0], inst.id());
  } else if (is_one_of(op, Op::Select, Op::Phi)) {
    for (const Operand choice : inst.operands())
      if (choice.type() == type) connect(choice, inst.id());
  } else if (is_variable(op) && Variable(inst).initializer().exists()) {
    connect(Variable(inst).initializer(), inst.id());
  }
}

bool indexes_matrix(Chain chain) {
  const Type* type = &chain.base_type();
  for (const Operand index : chain.indexes()) {
    if (type->is(TypeKind::Matrix)) return true;
    type = &indexed_type(*type, index);
  }
  return false;
}

/// What a pointer is declared, or indexed, to point to.
const Type& pointee_of(Inst pointer) {
  if (is_variable(pointer.op())) return Variable(pointer).type;
  if (!is_untyped_access_chain(pointer.op())) return pointer.type().element();
  const Type* type = &Chain(pointer).base_type();
  for (const Operand index : Chain(pointer).indexes()) type = &indexed_type(*type, index);
  return *type;
}

void PointerFlow::spread_buffer(Inst variable) {
  spread(variable.id(), kAnyLink, [&](Node& reached) {
    if (reached.buffer == variable.at() || reached.other_buffer != 0) return false;
    (reached.buffer == 0 ? reached.buffer : reached.other_buffer) = variable.at();
    return true;
  });
}

void PointerFlow::spread_facts(Inst pointer) {
  const Op op = pointer.op();
  if (returns_variable_pointer(op)) spread(pointer, kAnyLink, &Node::made_variable);
  if (is_access_chain(op) && indexes_matrix(Chain(pointer))) spread(pointer, kAnyLink, &Node::entered_matrix);
  if (is_block_array(pointee_of(pointer))) spread(pointer, kCopied, &Node::block_array);
  if (is_variable(op) && !module_->has(Capability::VariablePointers)) spread_buffer(pointer);
}

Finding PointerFlow::check_pointee(Checker& checker, Inst pointer) {
  const Node& facts = node(pointer.id());
  const Operand name = pointer.result();
  if (facts.block_array != 0)
    return checker.report(kVariablePointerBlockArray, pointer, "variable pointer {} points to an array of blocks",
                          name);
  if (pointee_of(pointer).contains(TypeKind::Matrix))
    return checker.report(kVariablePointerMatrix, pointer,
                          "variable pointer {} points to {}, which is or contains a matrix", name, pointee_of(pointer));
  if (facts.entered_matrix != 0)
    return checker.report(kVariablePointerMatrix, pointer, "variable pointer {} points into a matrix", name)
        .note(module_->inst_at(facts.entered_matrix), "the matrix is indexed here");
  if (facts.other_buffer != 0 && is_one_of(pointer.op(), Op::Select, Op::Phi))
    return checker.report(kOneBuffer, pointer, "{} may point into two buffers", name)
        .note(module_->inst_at(facts.buffer), "the first buffer is declared here")
        .note(module_->inst_at(facts.other_buffer), "the second buffer is declared here")
        .help("declare the capability VariablePointers");
  return {};
}

void PointerFlow::check(Checker& checker) {
  const auto is_suspect = [&](Id id) { return node(id).made_variable != 0 && node(id).reported == 0; };
  for (const Inst pointer : pointers_) spread_facts(pointer);
  for (const Inst pointer : pointers_) {
    if (!is_suspect(pointer.id()) || !allows_variable_pointers(*module_, pointer.type().storage)) continue;
    const Finding finding = check_pointee(checker, pointer);
    if (node(pointer.id()).made_variable != pointer.at()) explain(finding, pointer.id());
    if (finding.is_error()) spread(pointer, kAnyLink, &Node::reported);
  }
  for (const auto& [inst, pointer] : accesses_) {
    if (!is_suspect(pointer.id())) continue;
    const RuleTier tier = is_one_of(inst.op(), Op::Load, Op::Store) ? RuleTier::Reference : RuleTier::SpecOnly;
    explain(is_one_of(inst.op(), Op::ArrayLength, Op::UntypedArrayLengthKHR)
                ? checker.report(kArrayLength, pointer, "{} cannot take {}, a variable pointer", inst, pointer)
                : checker.report({kVariablePointerMatrix, tier}, pointer,
                                 "{} accesses a matrix through variable pointer {}", inst, pointer),
            pointer.id());
  }
}

void note_untyped_access(Checker& checker, Inst inst, const PointerAccess& access) {
  if (access.data.contains(TypeKind::Matrix) && access.pointer.type().is(TypeKind::UntypedPointer))
    checker.analysis<PointerFlow>().add_matrix_access(inst, access.pointer);
}

constexpr InstructionCheck kVariablePointerChecks[] = {
    {{Op::Variable, Op::UntypedVariableKHR, Op::FunctionParameter, Op::ConstantNull, Op::Load, Op::Store,
      Op::CopyObject, Op::Select, Op::Phi, Op::FunctionCall, Op::ReturnValue, Op::AccessChain, Op::InBoundsAccessChain,
      Op::PtrAccessChain, Op::UntypedAccessChainKHR, Op::UntypedInBoundsAccessChainKHR, Op::UntypedPtrAccessChainKHR,
      Op::ArrayLength, Op::UntypedArrayLengthKHR},
     [](Checker& checker, Inst inst) { checker.analysis<PointerFlow>().add(checker, inst); }},
};

}  // namespace

extern constexpr Topic kVariablePointerTopic{
    .rules = {&kVariablePointerMatrix, &kVariablePointerBlockArray, &kArrayLength, &kOneBuffer},
    .applies =
        [](const Checker& checker) {
          return checker.has(Capability::VariablePointersStorageBuffer) && has_logical_pointers(checker.module) &&
                 !relaxes_pointers(checker);
        },
    .instructions = kVariablePointerChecks,
    .accesses = on_access<note_untyped_access, when::type_contains(0, {TypeKind::UntypedPointer})>,
    .whole_module = [](Checker& checker) { checker.analysis<PointerFlow>().check(checker); },
};

}  // namespace irvet::spirv
