#include "spirv/read/assembler.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/hash_index.h"
#include "spirv/grammar/numbers.h"
#include "spirv/grammar/opcodes.h"
#include "spirv/grammar/spelling.h"
#include "spirv/grammar/target.h"
#include "spirv/read/tokens.h"
#include "spirv/read/vocabulary.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kSyntax = "SPIR-V assembly syntax";
constexpr Rule kInstruction{"spirv.assembly.instruction", "An instruction must begin with a known opcode, or '%name ='",
                            kSyntax, RuleTier::Essential};
constexpr Rule kResult{"spirv.assembly.result",
                       "An instruction must be assigned to an id if and only if it has a result", kSyntax,
                       RuleTier::Essential};
constexpr Rule kOperandCount{"spirv.assembly.operand-count",
                             "An instruction must have as many operands as its opcode takes", kSyntax,
                             RuleTier::Essential};
constexpr Rule kId{"spirv.assembly.id", "An id must be '%' followed by letters, digits and underscores", kSyntax,
                   RuleTier::Essential};
constexpr Rule kName{"spirv.assembly.name", "Enumerants and extended instructions must have known names", kSyntax,
                     RuleTier::Essential};
constexpr Rule kNumber{"spirv.assembly.number", "A literal number must be representable in its type", kSyntax,
                       RuleTier::Essential};
constexpr Rule kAssemblyString{"spirv.assembly.string", "A literal string must be enclosed in double quotes", kSyntax,
                               RuleTier::Essential};
constexpr Rule kSize{"spirv.assembly.size",
                     "An instruction must have at most 65,535 words, and assembly text must be at most 1 GiB",
                     "SPIR-V 2.3", RuleTier::Essential};

constexpr std::size_t kMaxTextSize = std::size_t{1} << 30;
constexpr Word kMaxWordCount = 0xFFFF;
constexpr Word kGenerator = 0;  // irvet has no registered number

/// A token in a message.
struct Quoted {
  std::string_view token;
};
std::string describe(Quoted quoted) {
  constexpr std::size_t kMaxLength = 80;
  const std::string_view shown = quoted.token.substr(0, std::min(kMaxLength, quoted.token.find_first_of("\r\n")));
  return formatv("'{}{}'", shown, shown.size() < quoted.token.size() ? "..." : "");
}

/// The "1.3" of a comment `; Version: 1.3` among `comments`, if that is a known version.
std::string_view declared_version(std::string_view comments) {
  constexpr std::string_view kMark = "; Version: ";
  for (std::size_t at = comments.find(';'); at != std::string_view::npos;
       at = comments.find(';', comments.find('\n', at))) {
    if (!comments.substr(at).starts_with(kMark)) continue;
    const std::string_view rest = comments.substr(at + kMark.size());
    const std::string_view number = rest.substr(0, rest.find_first_not_of("0123456789."));
    if (number.size() == 3 && number >= "1.0" && number <= describe(kLatestVersion)) return number;
  }
  return {};
}

/// Numbers the names of ids.
class IdNumbers {
 public:
  explicit IdNumbers(std::vector<std::string_view>& names) : names_(names) { names_.assign(1, "0"); }

  Id number(std::string_view name) {
    Id& id = index_.slot(hash_text(name), [&](Id known) { return is_same_text(names_[known], name); });
    if (id == 0) {
      id = static_cast<Id>(names_.size());
      names_.push_back(name);
    }
    return id;
  }

 private:
  std::vector<std::string_view>& names_;
  HashIndex<Id> index_;
};

/// Errors that a binary can also have, such as a constant of a non-numeric type, are left to the reader.
class Assembler {
 public:
  Assembler(std::string_view text, Assembly& out, Sink& sink)
      : text_(text), tokens_(text), out_(out), sink_(sink), ids_(out.names) {}

  void run() {
    header();
    while (!tokens_.peek().empty())
      if (!instruction())
        while (!tokens_.at_instruction_end()) tokens_.take();
    out_.words[3] = static_cast<Word>(out_.names.size());
  }

 private:
  /// What later literals and extended instructions need to know about an id.
  struct Facts {
    NumberType number;  ///< the type that it declares, or has
    ExtSet set = ExtSet::Unknown;
  };

  // Each step returns false after an error, or when the rest of the instruction is unreadable after an earlier one.

  void header() {
    out_.words = {kMagicNumber, 0, kGenerator, 0, 0};
    out_.offsets.assign(kHeaderWords, Assembly::kNotInText);
    Version version = target_of(sink_.options().spirv.target_env).spirv_version;
    if (const std::string_view declared = declared_version(text_.substr(0, offset_of(tokens_.peek())));
        !declared.empty()) {
      version.minor = static_cast<std::uint8_t>(declared.back() - '0');
      out_.offsets[1] = offset_of(declared);
    }
    out_.words[1] = Word{version.major} << 16 | Word{version.minor} << 8;
  }

  bool instruction() {
    start_ = out_.words.size();
    result_ = {};
    takes_no_more_ = false;
    opcode_ = tokens_.take();
    if (opcode_.starts_with('!')) return raw_operand(opcode_) && raw_operands();
    if (tokens_.peek() == "=") {
      result_ = opcode_;
      tokens_.take();
      opcode_ = tokens_.take();
    }
    if (opcode_ == "OpUnknown" && result_.empty()) return unknown_instruction();
    const InstructionInfo* info = opcode_.starts_with("Op") ? instruction_named(opcode_.substr(2)) : nullptr;
    if (!info) return report_unknown_opcode();
    if (info->has_result && result_.empty())
      return fail(sink_.report(kResult, place_of(opcode_), "{} has a result, but no id is given for it", opcode_)
                      .help("write '%name = {}'", opcode_));
    if (!info->has_result && !result_.empty())
      return fail(sink_.report(kResult, place_of(result_), "{} has no result, so it cannot be assigned to {}", opcode_,
                               Quoted{result_}));

    emit(info->opcode, opcode_);
    if (!operands(info->operands)) return false;
    const std::size_t count = out_.words.size() - start_;
    if (count > kMaxWordCount)
      return fail(sink_.report(kSize, place_of(opcode_), "{} has {} words, but an instruction can have at most {}",
                               opcode_, count, kMaxWordCount));
    out_.words[start_] |= static_cast<Word>(count) << 16;
    record_facts(*info);
    return tokens_.at_instruction_end() || tokens_.peek().starts_with('!') || check_trailing_token();
  }

  bool report_unknown_opcode() {
    if (opcode_.empty())
      return fail(sink_.report(kInstruction, place_of(result_), "expected an opcode, but found the end of the file"));
    if (opcode_.starts_with('%'))
      return fail(sink_.report(kInstruction, place_of(opcode_), "expected an opcode, but found {}", Quoted{opcode_})
                      .help("write '%name = OpName', with spaces around the '='"));
    return suggest(sink_.report(kInstruction, place_of(opcode_), "{} is not a known opcode", Quoted{opcode_}), opcode_,
                   core_instructions());
  }

  /// A token follows a complete instruction. On a line of its own, it more likely starts the next instruction.
  bool check_trailing_token() {
    const std::string_view gap(tokens_.last().end(), tokens_.peek().begin());
    if (gap.find('\n') != std::string_view::npos) return true;
    return fail(sink_.report(kOperandCount, place_of(tokens_.peek()), "{} takes no more operands, but {} follows",
                             opcode_, Quoted{tokens_.peek()}));
  }

  /// `OpUnknown(opcode, word count)`, and then raw operands.
  bool unknown_instruction() {
    const auto field = [&](std::string_view before) {
      return tokens_.take() == before ? parse_number(tokens_.take(), {NumberType::Kind::Unsigned, 16}) : std::nullopt;
    };
    const std::optional<std::uint64_t> opcode = field("(");
    const std::optional<std::uint64_t> count = opcode ? field(",") : std::nullopt;
    if (!opcode || !count || *count == 0 || tokens_.take() != ")")
      return fail(sink_.report(kInstruction, place_of(opcode_), "expected 'OpUnknown(opcode, word count)'"));
    emit(static_cast<Word>(*count << 16 | *opcode), opcode_);
    for (std::uint64_t operand = 1; operand < *count; ++operand) {
      if (tokens_.at_instruction_end()) return missing(OperandKind::LiteralInteger);
      if (!raw_operand(tokens_.take())) return false;
    }
    return true;
  }

  void record_facts(const InstructionInfo& info) {
    const std::span<const Word> words = std::span(out_.words).subspan(start_);
    const auto op = static_cast<Op>(info.opcode);
    facts_.resize(out_.names.size());
    if (info.has_result_type)
      facts_[words[2]].number = facts_of(words[1]).number;
    else if (is_one_of(op, Op::TypeInt, Op::TypeFloat))
      facts_[words[1]].number = number_type(op, words.subspan(2));
    else if (op == Op::ExtInstImport)
      facts_[words[1]].set = ext_set_named(string_in(words.subspan(2)));
  }

  bool operands(std::span<const OperandInfo> expected) {
    for (const OperandInfo& info : expected) {
      if (info.kind == OperandKind::IdResult) {
        if (!takes_no_more_ && !id(result_)) return false;
      } else if (info.quantifier == Quantifier::One) {
        if (!operand(info.kind)) return false;
      } else {
        for (bool more = true; more && !takes_no_more_ && !tokens_.at_instruction_end();) {
          if (!operand(info.kind)) return false;
          more = info.quantifier == Quantifier::Any;
        }
      }
    }
    return true;
  }

  bool operand(OperandKind kind) {
    if (takes_no_more_) return true;
    if (tokens_.at_instruction_end()) return missing(kind);
    if (tokens_.peek().starts_with('!')) return immediate(kind);
    switch (kind) {
      case OperandKind::IdResultType:
      case OperandKind::IdMemorySemantics:
      case OperandKind::IdScope:
      case OperandKind::IdRef: return id(tokens_.take());
      case OperandKind::LiteralInteger: return number(tokens_.take(), kLiteralInteger);
      case OperandKind::LiteralFloat: return number(tokens_.take(), kLiteralFloat);
      case OperandKind::LiteralString: return string(tokens_.take());
      // The first operand is a constant's type, and a switch's selector.
      case OperandKind::LiteralContextDependentNumber:
        return number(tokens_.take(), facts_of(out_.words[start_ + 1]).number);
      case OperandKind::LiteralExtInstInteger: return extended_instruction(tokens_.take());
      case OperandKind::LiteralSpecConstantOpInteger: return spec_constant_operation(tokens_.take());
      case OperandKind::PairLiteralIntegerIdRef:
        return operand(OperandKind::LiteralContextDependentNumber) && operand(OperandKind::IdRef);
      case OperandKind::PairIdRefLiteralInteger:
        return operand(OperandKind::IdRef) && operand(OperandKind::LiteralInteger);
      case OperandKind::PairIdRefIdRef:
        // An odd OpPhi has a rule of its own.
        return operand(OperandKind::IdRef) && (tokens_.at_instruction_end() || operand(OperandKind::IdRef));
      default: return enumerants(tokens_.take(), kind);
    }
  }

  /// After a `!word`, the grammar no longer says what the operands are.
  bool immediate(OperandKind replaced) {
    takes_no_more_ = true;
    // The result comes between its type and the other operands.
    if (replaced != OperandKind::IdResultType) return raw_operands();
    return raw_operand(tokens_.take()) && id(result_) && raw_operands();
  }

  bool raw_operands() {
    while (!tokens_.at_instruction_end())
      if (!raw_operand(tokens_.take())) return false;
    return true;
  }

  bool raw_operand(std::string_view token) {
    if (token.starts_with('%')) return id(token);
    if (token.starts_with('"')) return string(token);
    return token.starts_with('!') ? number(token, kLiteralInteger, 1) : number(token, {});
  }

  bool id(std::string_view token) {
    if (token.size() < 2 || token[0] != '%')
      return fail(sink_.report(kId, place_of(token), "{} expects an id such as %name here, but found {}", opcode_,
                               Quoted{token}));
    if (!std::all_of(token.begin() + 1, token.end(), is_name_character))
      return fail(sink_.report(kId, place_of(token), "the id {} may contain only letters, digits and underscores",
                               Quoted{token}));
    emit(ids_.number(token.substr(1)), token);
    return true;
  }

  bool number(std::string_view token, const NumberType& type, std::size_t prefix = 0) {
    const std::optional<std::uint64_t> bits = parse_number(token.substr(prefix), type);
    if (!bits && !has_literals(type))
      return fail(sink_.report(kNumber, place_of(token), "assembly has no syntax for {}", type)
                      .help("write each of its words as !number"));
    if (!bits) return fail(sink_.report(kNumber, place_of(token), "{} is not {}", Quoted{token}, type));
    for (Word word = 0; word < type.words(); ++word) emit(static_cast<Word>(*bits >> 32 * word), token);
    return true;
  }

  bool string(std::string_view token) {
    if (!token.starts_with('"'))
      return fail(sink_.report(kAssemblyString, place_of(token),
                               "{} expects a string in double quotes here, but found {}", opcode_, Quoted{token}));
    characters_.clear();
    std::size_t at = 1;
    for (; at < token.size() && token[at] != '"'; ++at) {
      if (token[at] == '\\' && at + 1 < token.size()) ++at;
      characters_ += token[at];
    }
    if (at == token.size())
      return fail(sink_.report(kAssemblyString, place_of(token), "this string has no closing quote"));
    if (at + 1 < token.size())
      return fail(sink_.report(kAssemblyString, place_of(token), "{} follows the closing quote of this string",
                               Quoted{token.substr(at + 1)}));
    if (characters_.find('\0') != std::string::npos)
      return fail(sink_.report(kAssemblyString, place_of(token), "this string contains a null byte"));
    const std::size_t first = out_.words.size();
    for (std::size_t i = 0; i <= characters_.size(); i += sizeof(Word)) emit(0, token);
    std::memcpy(&out_.words[first], characters_.data(), characters_.size());
    return true;
  }

  /// One enumerant, or a mask's joined by '|', and their parameters.
  bool enumerants(std::string_view token, OperandKind kind) {
    const bool is_mask = info_of(kind).category == Category::BitEnum;
    Word value = 0;
    for (std::size_t at = 0; at <= token.size();) {
      const std::string_view name = is_mask ? token.substr(at, token.find('|', at) - at) : token;
      const EnumerantInfo* info = enumerant_named(kind, name);
      if (!info) return report_unknown_enumerant(name, kind);
      value |= info->value;
      at += name.size() + 1;
    }
    emit(value, token);
    const auto parameters = [&](Word one) {
      const EnumerantInfo* info = find_enumerant(kind, one);
      return !info || operands(info->operands);
    };
    if (!is_mask) return parameters(value);
    for (Word rest = value; rest != 0; rest &= rest - 1)
      if (!parameters(rest & -rest)) return false;
    return true;
  }

  bool report_unknown_enumerant(std::string_view name, OperandKind kind) {
    const Finding finding = sink_.report(kName, place_of(name), "{} is not a known {}", Quoted{name}, kind);
    if (parse_number(name, kLiteralInteger)) return fail(finding.help("give its name, or write !{}", name));
    return suggest(finding, name, info_of(kind).enumerants);
  }

  bool extended_instruction(std::string_view name) {
    const ExtSet set = facts_of(out_.words.back()).set;
    const InstructionInfo* info = ext_instruction_named(set, name);
    const std::optional<std::uint64_t> numbered = info ? std::nullopt : parse_number(name, kLiteralInteger);
    if (info) {
      emit(info->opcode, name);
      if (!operands(info->operands)) return false;
      // A later revision of this set may add operands, which the grammar of OpExtInst then accepts.
      takes_no_more_ |= set != ExtSet::ShaderDebugInfo;
      return true;
    }
    if (set == ExtSet::Unknown) {  // the reader reports the unknown set
      emit(0, name);
      while (!tokens_.at_instruction_end()) tokens_.take();
      return true;
    }
    if (numbered && is_non_semantic(set)) return number(name, kLiteralInteger);
    if (set == ExtSet::OtherNonSemantic)
      return fail(sink_.report(kName, place_of(name), "irvet does not know the names of this set's instructions")
                      .help("give the instruction's number"));
    const ExtSetInfo& known = kExtSets[static_cast<Word>(set)];
    return suggest(sink_.report(kName, place_of(name), "{} is not an instruction of this set", Quoted{name}), name,
                   known.instructions);
  }

  bool spec_constant_operation(std::string_view name) {
    const InstructionInfo* info = instruction_named(name);
    if (!info || !info->has_result_type || info->opcode == static_cast<Word>(Op::SpecConstantOp))
      return fail(sink_.report(kName, place_of(name), "{} is not an operation of OpSpecConstantOp", Quoted{name})
                      .help("name an opcode without its 'Op', such as IAdd"));
    emit(info->opcode, name);
    const bool ok = operands(std::span(info->operands).subspan(2));
    takes_no_more_ = true;
    return ok;
  }

  bool missing(OperandKind kind) {
    return fail(
        sink_.report(kOperandCount, place_of(tokens_.last()), "{} is missing an operand of kind {}", opcode_, kind));
  }

  template <typename Rows>
  bool suggest(Finding finding, std::string_view typed, const Rows& known) const {
    constexpr std::size_t kMaxSuggestions = 8;  // each compares a token with up to a thousand names
    const bool is_wanted = finding.is_kept() && sink_.error_count() <= kMaxSuggestions;
    const std::string_view nearest = is_wanted ? nearest_token(typed, known) : "";
    return fail(nearest.empty() ? finding : finding.help("did you mean {}?", nearest));
  }
  static bool fail(Finding /*reported*/) { return false; }

  void emit(Word word, std::string_view token) {
    out_.words.push_back(word);
    out_.offsets.push_back(offset_of(token));
  }
  Facts facts_of(Id id) const { return id < facts_.size() ? facts_[id] : Facts{}; }
  std::uint32_t offset_of(std::string_view token) const {
    return static_cast<std::uint32_t>(token.data() - text_.data());
  }
  Place place_of(std::string_view token) const { return {offset_of(token), static_cast<std::uint32_t>(token.size())}; }

  std::string_view text_;
  Tokens tokens_;
  Assembly& out_;
  Sink& sink_;
  IdNumbers ids_;
  FlatVector<Facts> facts_;
  std::string characters_;

  // Of the current instruction.
  std::size_t start_ = 0;
  std::string_view result_;
  std::string_view opcode_;
  bool takes_no_more_ = false;
};

}  // namespace

bool assemble(std::string_view text, Assembly& out, Sink& sink) {
  const std::size_t errors_before = sink.error_count();
  if (text.size() > kMaxTextSize)
    sink.report(kSize, Place{}, "the text is larger than irvet's limit of 1 GiB");
  else
    Assembler(text, out, sink).run();
  return sink.error_count() == errors_before;
}

extern constexpr RuleList kAssemblyRules{&kInstruction, &kResult, &kOperandCount,   &kId,
                                         &kName,        &kNumber, &kAssemblyString, &kSize};

}  // namespace irvet::spirv
