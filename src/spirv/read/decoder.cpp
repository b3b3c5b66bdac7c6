#include "spirv/read/decoder.h"

#include <algorithm>

namespace irvet::spirv {
namespace {

constexpr Rule kWordCount{"spirv.binary.word-count", "An instruction's word count must match its operands",
                          "SPIR-V 2.3", RuleTier::Essential};
constexpr Rule kTruncated{"spirv.binary.truncated", "The last instruction must not extend past the end of the module",
                          "SPIR-V 2.3", RuleTier::Essential};
constexpr Rule kOpcode{"spirv.binary.opcode", "Opcodes and extended instructions must be known", "SPIR-V 3.3",
                       RuleTier::Essential};
constexpr Rule kEnumerant{"spirv.binary.enumerant", "Enumerants and mask bits must be known", "SPIR-V 3.2",
                          RuleTier::Essential};
constexpr Rule kDecoderString{"spirv.binary.string", "A literal string must be null-terminated within its instruction",
                              "SPIR-V 2.2.1", RuleTier::Essential};
constexpr Rule kImport{"spirv.binary.import", "An imported instruction set must be known or non-semantic",
                       "SPIR-V OpExtInstImport", RuleTier::Essential};
constexpr Rule kLiteralType{"spirv.binary.literal-type",
                            "A literal number must have a numeric scalar type, and as many words as that type needs",
                            "SPIR-V 2.2.1", RuleTier::Essential};
constexpr Rule kSelector{"spirv.flow.switch-selector", "The selector of OpSwitch must be an integer scalar",
                         "SPIR-V OpSwitch", RuleTier::Essential};

Word words_of(const Type& type) { return static_cast<Word>(std::max<std::uint64_t>(1, (type.width + 31ULL) / 32)); }

}  // namespace

Decoder::Decoder(Module& module, Sink& sink, Shapes& shapes)
    : module_(module),
      sink_(sink),
      words_(module.words.data()),
      kinds_(module.kinds.data()),
      shapes_(shapes),
      size_(static_cast<Word>(module.words.size())) {}

void Decoder::report_bad_opcode_word(Word at) {
  const Word word_count = words_[at] >> 16;
  const InstructionInfo* info = find_instruction(words_[at] & 0xFFFF);
  if (!info)
    sink_.report(kOpcode, {at, 0}, "{} is not a known opcode", words_[at] & 0xFFFF);
  else if (word_count == 0)
    sink_.report(kWordCount, {at, 0}, "{} has a word count of 0", info->name);
  else
    sink_.report(kTruncated, {at, 0}, "{} has {}, but the module ends after {} of them", info->name,
                 Counted{word_count, "word"}, size_ - at);
}

/// Fast path for common last operands: an enumerant with at most one plain parameter, or a string.
Decoded Decoder::decode_complex(Word at, Word word_count, const OpcodeShape& shape) {
  if (!module_.uses_fast_paths || word_count <= shape.complex_at || word_count < shape.min_words)
    return walk_grammar(at);
  const Word operand_at = at + shape.complex_at;
  const Word end = at + word_count;
  const bool may_end_there = shape.min_words <= shape.complex_at + 1;
  switch (shape.complex) {
    case OpcodeShape::FirstComplexOperand::Mask:
      if (words_[operand_at] == 0 && word_count <= shape.known_words) return Decoded::Valid;
      [[fallthrough]];
    case OpcodeShape::FirstComplexOperand::Enumerant: {
      const EnumerantInfo* info = find_enumerant(shape.kinds[shape.complex_at], words_[operand_at]);
      if (!info) break;
      if (info->operands.size() == 1 && is_plain(info->operands[0].kind) && may_end_there && end == operand_at + 2)
        kinds_[operand_at + 1] = info->operands[0].kind;
      else if (!info->operands.empty() || word_count > shape.known_words)
        break;
      module_.enumerants_used.note(EnumerantUses::row_of(*info), operand_at);
      return Decoded::Valid;
    }
    case OpcodeShape::FirstComplexOperand::String:
      if (!may_end_there || after_string(words_, operand_at, end) != end) break;
      if (word_count > shape.kinds.size()) std::fill(kinds_ + operand_at + 1, kinds_ + end, OperandKind::Continuation);
      return Decoded::Valid;
    default: break;
  }
  return walk_grammar(at);
}

/// The kinds of the instruction's head are written already.
Decoded Decoder::walk_grammar(Word at) {
  const InstructionInfo& info = info_of(static_cast<Op>(words_[at] & 0xFFFF));
  const Word word_count = words_[at] >> 16;
  const Word head = std::min(word_count, head_words(static_cast<Op>(info.opcode)));
  info_ = &info;
  start_ = at;
  next_ = at + head;
  end_ = at + word_count;
  faulty_ = false;
  if (!operands(std::span(info.operands).subspan(head - 1))) return Decoded::Damaged;
  if (next_ != end_) [[unlikely]] {
    sink_.report(kWordCount, here(), "{} has a word count of {}, but its operands end after {}", info_->name,
                 word_count, Counted{next_ - at, "word"});
    return Decoded::Damaged;
  }
  if (info_->opcode == static_cast<Word>(Op::ExtInstImport)) {
    if (const Operand name = module_.operand_at(at + 2); ext_set_named(name.string()) == ExtSet::Unknown) {
      sink_.report(kImport, name, "{} is not a known extended instruction set", name);
      faulty_ = true;
    }
  }
  if (info_->opcode == static_cast<Word>(Op::Switch) && !switch_targets()) return Decoded::Damaged;
  return faulty_ ? Decoded::Faulty : Decoded::Valid;
}

bool Decoder::operands(std::span<const OperandInfo> expected) {
  for (const OperandInfo& info : expected) {
    if (next_ == end_) return info.quantifier != Quantifier::One || missing(info.kind);
    if (info.quantifier != Quantifier::Any) {
      if (!operand(info.kind)) return false;
    } else if (is_plain(info.kind)) {
      take_rest_as(info.kind);
    } else {
      while (next_ != end_)
        if (!operand(info.kind)) return false;
    }
    // These consume the remaining words, whatever the grammar lists after them.
    if (is_one_of(info.kind, OperandKind::LiteralExtInstInteger, OperandKind::LiteralSpecConstantOpInteger)) break;
  }
  return true;
}

inline bool Decoder::operand(OperandKind kind) {
  kinds_[next_++] = kind;
  if (is_plain(kind)) return true;
  return info_of(kind).category == Category::ValueEnum ? enumerant(kind, next_ - 1, words_[next_ - 1])
                                                       : other_operand(kind);
}

/// The operand's first word is already consumed.
bool Decoder::other_operand(OperandKind kind) {
  const Word at = next_ - 1;
  const auto pair = [&](OperandKind second) {
    kinds_[at] = OperandKind::IdRef;
    return next_ == end_ ? missing(second) : operand(second);
  };
  switch (kind) {
    case OperandKind::LiteralFloat: return true;
    case OperandKind::LiteralString: return string();
    case OperandKind::LiteralContextDependentNumber: return number(module_.operand_at(start_ + 1).as_type());
    case OperandKind::LiteralExtInstInteger: return extended_operands();
    case OperandKind::LiteralSpecConstantOpInteger: return spec_constant_operands();
    case OperandKind::PairIdRefLiteralInteger: return pair(OperandKind::LiteralInteger);
    case OperandKind::PairLiteralIntegerIdRef:
      --next_;
      return take_rest_as(OperandKind::LiteralInteger);  // see switch_targets
    case OperandKind::PairIdRefIdRef:
      // An odd OpPhi does not stop decoding, and has its own rule.
      kinds_[at] = OperandKind::IdRef;
      return info_->opcode == static_cast<Word>(Op::Phi) || pair(OperandKind::IdRef);
    default: break;
  }

  for (Word rest = words_[at]; rest != 0; rest &= rest - 1)
    if (!enumerant(kind, at, rest & -rest)) return false;
  return true;
}

bool Decoder::enumerant(OperandKind kind, Word at, Word value) {
  const EnumerantInfo* info = find_enumerant(kind, value);
  if (!info) {
    const bool is_mask = info_of(kind).category == Category::BitEnum;
    if (is_mask) sink_.report(kEnumerant, {at, 1}, "{:#x} is not a known {} bit in {}", value, kind, info_->name);
    if (!is_mask) sink_.report(kEnumerant, {at, 1}, "{} is not a known {} in {}", value, kind, info_->name);
    return false;
  }
  module_.enumerants_used.note(EnumerantUses::row_of(*info), at);
  return info->operands.empty() || operands(info->operands);
}

bool Decoder::string() {
  const Word end = after_string(words_, next_ - 1, end_);
  if (end == 0) {
    sink_.report(kDecoderString, here(), "a string in {} is not null-terminated", info_->name);
    return false;
  }
  std::fill(kinds_ + next_, kinds_ + end, OperandKind::Continuation);
  next_ = end;
  return true;
}

bool Decoder::number(const Type& type) {
  const Word found = end_ - next_ + 1;
  take_rest_as(OperandKind::Continuation);
  const bool is_numeric = type.is(TypeKind::Int) || type.is(TypeKind::Float);
  faulty_ = !is_numeric || found != words_of(type);
  if (type && !is_numeric)
    sink_.report(kLiteralType, {start_ + 1, 1}, "{} needs an integer or floating-point scalar type, but has {}",
                 info_->name, type);
  else if (type && faulty_)
    sink_.report(kLiteralType, {end_ - found, 1}, "a literal of type {} takes {}, but this one has {}", type,
                 Counted{words_of(type), "word"}, found);
  return true;
}

bool Decoder::extended_operands() {
  const Inst inst = module_.inst_at(start_);
  const ExtSet set = inst.ext_set();
  const InstructionInfo* info = find_ext_instruction(set, inst.ext_op<Word>());
  if (info) {
    module_.instructions_used.note(InstructionUses::row_of(*info), start_);
    if (ExtendedShape* shape = shapes_.find(inst[0].definition(), inst[1].word()); shape && shape->row == 0)
      *shape = shape_of(set, *info);
    info_ = info;
    const bool ok = operands(info->operands);
    info_ = &info_of(inst.op());
    // A later revision of this set may add operands.
    return ok && (set != ExtSet::ShaderDebugInfo || take_rest_as(OperandKind::IdRef));
  }
  if (is_non_semantic(set)) return take_rest_as(OperandKind::IdRef);
  if (set != ExtSet::Unknown)
    sink_.report(kOpcode, inst[1], "{} has no instruction number {}", inst[0].def()[0], inst[1].word());
  faulty_ = true;
  return take_rest_as(OperandKind::LiteralInteger);
}

bool Decoder::spec_constant_operands() {
  const InstructionInfo* operation = find_instruction(words_[next_ - 1]);
  const auto takes_one_word = [](const OperandInfo& info) { return is_plain(info.kind); };
  if (!operation || !operation->has_result_type ||
      !std::all_of(operation->operands.begin(), operation->operands.end(), takes_one_word)) {
    sink_.report(kOpcode, {next_ - 1, 1}, "{} is not an opcode that OpSpecConstantOp can compute", words_[next_ - 1]);
    faulty_ = true;
    return take_rest_as(OperandKind::LiteralInteger);
  }
  return operands(std::span(operation->operands).subspan(2));
}

/// The width of the literals is the selector's, so they can be told from the labels only if its type is valid.
bool Decoder::switch_targets() {
  const Operand selector = module_.operand_at(start_ + 1);
  const Type& type = selector.type();
  if (!type.is(TypeKind::Int)) {
    if (selector.definition().kind == IdKind::Value)
      sink_.report(kSelector, selector, "the selector of OpSwitch is {}, but must be an integer scalar", type);
    faulty_ = true;
    return true;
  }
  const Word literal_words = words_of(type);
  for (next_ = start_ + 3; next_ != end_;) {
    if (end_ - next_ <= literal_words) return missing(OperandKind::IdRef);
    kinds_[next_++] = OperandKind::LiteralContextDependentNumber;
    for (Word i = 1; i < literal_words; ++i) kinds_[next_++] = OperandKind::Continuation;
    kinds_[next_++] = OperandKind::IdRef;
  }
  return true;
}

bool Decoder::take_rest_as(OperandKind kind) {
  std::fill(kinds_ + next_, kinds_ + end_, kind);
  next_ = end_;
  return true;
}

bool Decoder::missing(OperandKind kind) {
  sink_.report(kWordCount, here(), "{} ends after {}, but is missing an operand of kind {}", info_->name,
               Counted{end_ - start_, "word"}, kind);
  return false;
}

extern constexpr RuleList kDecoderRules{&kWordCount,     &kTruncated, &kOpcode,      &kEnumerant,
                                        &kDecoderString, &kImport,    &kLiteralType, &kSelector};

}  // namespace irvet::spirv
