#include "spirv/module/inst.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <deque>

#include "base/brief.h"
#include "base/format.h"
#include "spirv/module/constant_values.h"
#include "spirv/module/names.h"

namespace irvet::spirv {
namespace {

static_assert(std::endian::native == std::endian::little, "strings are read in place");

std::optional<std::uint64_t> scalar_value(Operand operand, bool specialisable_too) {
  const Type& type = operand.type();
  const bool is_number = type.is(TypeKind::Int) && type.width <= 64;
  if (!is_number && !type.is(TypeKind::Bool)) return std::nullopt;
  if (operand.is_spec_constant() && !specialisable_too && !operand.module().specialized) return std::nullopt;
  const std::optional<std::uint64_t> bits = operand.default_bits();
  return bits ? std::optional(truncate(*bits, type.width)) : bits;
}

const InstructionInfo* ext_info(Inst inst) { return find_ext_instruction(inst.ext_set(), inst.ext_op<Word>()); }

/// The name that the grammar gives to an operand, or to the enumerant that it is a parameter of; empty in a list.
std::string_view grammar_name(Inst inst, Word wanted) {
  std::deque<OperandInfo> expected(info_of(inst.op()).operands.begin(), info_of(inst.op()).operands.end());
  if (const InstructionInfo* extended = ext_info(inst)) {
    expected.pop_back();
    expected.insert(expected.end(), extended->operands.begin(), extended->operands.end());
  }
  for (Word at = inst.at() + 1; !expected.empty() && expected.front().quantifier != Quantifier::Any; ++at) {
    const Operand operand = inst.module().operand_at(at);
    if (operand.kind() == OperandKind::Continuation && at != wanted) continue;
    const OperandInfo info = expected.front();
    if (at == wanted) return info.name.empty() ? describe(info.kind) : info.name.view();
    expected.pop_front();
    const auto expect_parameters = [&](Word value) {
      const EnumerantInfo* enumerant = find_enumerant(info.kind, value);
      for (std::size_t i = enumerant ? enumerant->operands.size() : 0; i-- > 0;) {
        expected.push_front(enumerant->operands[i]);
        if (expected.front().name.empty()) expected.front().name = enumerant->name;
      }
    };
    if (info_of(info.kind).category == Category::ValueEnum) expect_parameters(operand.word());
    if (info_of(info.kind).category == Category::BitEnum)
      for (Word rest = operand.word(); rest != 0; rest ^= std::bit_floor(rest)) expect_parameters(std::bit_floor(rest));
  }
  return {};
}

/// Enough of a literal string for a message. A long string is not scanned to its end.
std::string_view string_start(Operand literal) {
  const auto* text = reinterpret_cast<const char*>(literal.module().words.data() + literal.at());
  return {text, strnlen(text, Brief::kMaxBytes + 1)};
}

}  // namespace

std::string_view Operand::string() const {
  if (kind() != OperandKind::LiteralString) return {};
  return reinterpret_cast<const char*>(module_->words.data() + at_);  // the decoder has seen its terminator
}

std::optional<std::uint64_t> Operand::default_bits() const {
  if (module_->specialized && is_spec_constant()) {
    const ConstantValue value = value_of(*this);
    return value.is_scalar() ? std::optional(value.data) : std::nullopt;
  }
  switch (op()) {
    case Op::ConstantNull:
    case Op::ConstantFalse:
    case Op::SpecConstantFalse: return 0;
    case Op::ConstantTrue:
    case Op::SpecConstantTrue: return 1;
    case Op::Constant:
    case Op::SpecConstant: return def()[0].word() | std::uint64_t{def()[1].word()} << 32;
    default: return std::nullopt;
  }
}

std::optional<std::uint64_t> Operand::any_constant() const { return scalar_value(*this, false); }

std::optional<std::uint64_t> Operand::default_value() const { return scalar_value(*this, true); }

std::optional<std::int64_t> Operand::signed_constant() const {
  const std::optional<std::uint64_t> bits = constant();
  return bits ? std::optional(sign_extend(*bits, type().width)) : std::nullopt;
}

Inst Operand::inst() const {
  constexpr Word kMaxInstructionWords = 0xFFFF;
  const char* kinds = reinterpret_cast<const char*>(module_->kinds.data());
  Word start = at_ - std::min(at_, kMaxInstructionWords);
  for (const OperandKind opcode : {OperandKind::Opcode, OperandKind::RepeatedOpcode, OperandKind::FaultyOpcode}) {
    const std::size_t found = find_last({kinds + start, at_ - start + 1}, static_cast<char>(opcode));
    if (found != std::string_view::npos) start += static_cast<Word>(found);
  }
  return start < kHeaderWords ? Inst() : module_->inst_at(start);
}

std::string describe(Operand operand) {
  const OperandKind kind = operand.kind();
  if (!operand.exists()) return "nothing";
  if (is_id_use(kind) || kind == OperandKind::IdResult) return "%" + operand.module().names().of(operand.id());
  if (kind == OperandKind::LiteralString) return formatv("'{}'", Brief{string_start(operand)});
  if (kind == OperandKind::Continuation) return std::to_string(operand.word());
  return enumerant_name(kind, operand.word());
}

std::string describe(Inst inst) {
  const InstructionInfo* extended = inst ? ext_info(inst) : nullptr;
  return std::string(extended ? extended->name.view() : describe(inst.op()));
}

std::string describe(Role role) {
  const Operand operand = role.operand;
  const Inst whole = operand.inst();
  if (!operand.exists()) return formatv("a missing operand of {}", whole);
  if (operand.kind() == OperandKind::IdResultType) return formatv("the result type of {}", whole);
  if (operand.kind() == OperandKind::IdResult) return formatv("the result of {}", whole);
  if (whole.op() == Op::SpecConstantOp && operand.at() > whole[0].at())
    return formatv("operand {} of {}", operand.at() - whole[0].at(), whole[0].as<Op>());
  const std::string_view name = grammar_name(whole, operand.at());
  if (name.size() == 1) return formatv("operand {} of {}", name, whole);
  if (!name.empty() && !name.starts_with("Operand") && !name.starts_with("IdRef"))
    return formatv("{}{} of {}", name.ends_with(" 1") || name.ends_with(" 2") ? "" : "the ", name, whole);
  const Inst inst = is_ext_inst(whole.op()) && operand.at() > whole[1].at() ? whole.ext_operands() : whole;
  return formatv("operand {} of {}", operand.at() - inst[0].at() + 1, whole);
}

}  // namespace irvet::spirv
