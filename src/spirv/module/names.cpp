#include "spirv/module/names.h"

#include <algorithm>
#include <array>

#include "base/format.h"
#include "spirv/grammar/spelling.h"

namespace irvet::spirv {
namespace {

constexpr std::size_t kMaxNameLength = 64;
constexpr char kShared = 1;

std::string number_type_name(const NumberType& type) {
  if (type.encoding) return describe(*type.encoding);
  const bool is_float = type.kind == NumberType::Kind::Float;
  const std::string_view base = is_float ? "float" : type.kind == NumberType::Kind::Signed ? "int" : "uint";
  return type.width == 32 ? std::string(base) : formatv("{}{}", base, type.width);
}

/// Compilers append a function's parameter types after a bracket.
std::string_view given_name(std::span<const Word> operands) {
  const std::string_view given = string_in(operands.subspan(1)).substr(0, kMaxNameLength);
  return given.substr(0, given.find('('));
}

char as_name_character(char character) {
  static constexpr auto kTable = [] {
    std::array<char, 256> table{};
    for (std::size_t code = 0; code < table.size(); ++code)
      table[code] = is_name_character(static_cast<char>(code)) ? static_cast<char>(code) : '_';
    return table;
  }();
  return kTable[static_cast<unsigned char>(character)];
}

/// A name is unusable if it is empty, too long, or could be another id's number.
bool is_usable(std::string_view name) {
  return name.size() <= kMaxNameLength && std::ranges::any_of(name, [](char c) { return c < '0' || c > '9'; });
}

/// The id that an instruction can supply a name for, or 0.
Id id_named_by(Op op, std::span<const Word> operands) {
  if (operands.empty()) return 0;
  const Word second = operands.size() > 1 ? operands[1] : 0;
  if (op == Op::Name) return (second & 0xFF) != 0 ? operands[0] : 0;
  if (op == Op::Decorate) return second == static_cast<Word>(Decoration::BuiltIn) ? operands[0] : 0;
  if (is_one_of(op, Op::ConstantTrue, Op::ConstantFalse, Op::ConstantNull, Op::Constant)) return second;
  const bool is_type = (op >= Op::TypeVoid && op <= Op::TypeFunction) || op == Op::TypeUntypedPointerKHR;
  return is_type || op == Op::ExtInstImport ? operands[0] : 0;
}

}  // namespace

Names::Names(const Module& module) : source_names_(module.source_names), words_(module.words) {
  if (!source_names_.empty()) return;
  constexpr std::size_t kSparseIds = 1024;
  starts_.resize(std::min<std::size_t>(module.bound, words_.size() + kSparseIds));
  pool_.push_back('\0');

  std::vector<Word> entry_points;  // they precede OpName, but yield to it
  const auto name_after = [&](Id id, Word at) {
    if (id == 0 || id >= starts_.size() || starts_[id] != 0) return;
    const auto op = static_cast<Op>(words_[at] & 0xFFFF);
    if (op == Op::Constant) return add_constant(id, at);
    op == Op::Name ? prefer(id, given_name(operands_at(at))) : prefer(id, preferred_name(at));
  };
  for (Word at = kHeaderWords; at < words_.size(); at += words_[at] >> 16) {
    const Word count = words_[at] >> 16;
    const auto op = static_cast<Op>(words_[at] & 0xFFFF);
    if (count == 0 || count > words_.size() - at || op == Op::Function) break;
    const std::span<const Word> operands = operands_at(at);
    const Id id = id_named_by(op, operands);
    if (id != 0 && is_one_of(op, Op::TypeInt, Op::TypeFloat)) add_number_type(id, at);
    if (op == Op::EntryPoint && operands.size() > 2) entry_points.push_back(at);
    name_after(id, at);
  }
  for (const Word at : entry_points) name_after(operands_at(at)[1], at);
}

/// The instruction may lack operands.
std::string Names::preferred_name(Word at) const {
  const auto op = static_cast<Op>(words_[at] & 0xFFFF);
  const std::span<const Word> words = operands_at(at);
  const auto word = [&](std::size_t index) { return index < words.size() ? words[index] : 0; };
  const auto name = [&](std::size_t index) {
    const std::string plain = plain_name(word(index));
    return plain.empty() ? std::to_string(word(index)) : plain;
  };
  const auto storage = [&] { return enumerant_name(OperandKind::StorageClass, word(1)); };
  switch (op) {
    case Op::EntryPoint: return std::string(given_name(words.subspan(1)));
    case Op::Decorate: return describe(static_cast<BuiltIn>(word(2)));
    case Op::ExtInstImport: return std::string(string_in(words.subspan(1)));
    case Op::TypeVoid: return "void";
    case Op::TypeBool: return "bool";
    case Op::TypeInt:
    case Op::TypeFloat: return number_type_name(number_type(op, words.subspan(1)));
    case Op::TypeVector: return formatv("v{}{}", word(2), name(1));
    case Op::TypeMatrix: return formatv("mat{}{}", word(2), name(1));
    case Op::TypeArray: return formatv("arr_{}_{}", name(1), name(2));
    case Op::TypeRuntimeArray: return "arr_" + name(1);
    case Op::TypeStruct: return formatv("struct_{}", word(0));
    case Op::TypePointer: return formatv("ptr_{}_{}", storage(), name(2));
    case Op::TypeUntypedPointerKHR: return "ptr_" + storage();
    case Op::TypeFunction: return "fn_" + name(1);
    case Op::TypeImage: return "image_" + enumerant_name(OperandKind::Dim, word(2));
    case Op::TypeSampler: return "sampler";
    case Op::TypeSampledImage: return "sampled_" + name(1);
    case Op::ConstantTrue: return "true";
    case Op::ConstantFalse: return "false";
    case Op::ConstantNull: return name(0) + "_null";
    default: return {};
  }
}

void Names::prefer(Id id, std::string_view name) {
  if (!is_usable(name)) return;
  const Word start = pool_.size();
  pool_.resize_for_overwrite(start + name.size() + 2);
  pool_[start] = pool_.back() = '\0';
  std::transform(name.begin(), name.end(), &pool_[start + 1], as_name_character);
  name = {&pool_[start + 1], name.size()};
  Word& first = by_text_.slot(hash_text(name), [&](Word known) { return text_of(known) == name; });
  if (first == 0) first = start;
  if (first != start) pool_[first] = kShared;
  starts_[id] = first;
}

void Names::add_number_type(Id id, Word at) {
  Word& first = number_types_.slot(hash_id(id), [&](Word place) { return words_[place + 1] == id; });
  if (first == 0) first = at;
}

std::optional<NumberType> Names::number_type_of(Id id) const {
  const Word at = number_types_.find(hash_id(id), [&](Word place) { return words_[place + 1] == id; });
  if (at == 0) return std::nullopt;
  return number_type(static_cast<Op>(words_[at] & 0xFFFF), operands_at(at).subspan(1));
}

void Names::add_constant(Id id, Word at) {
  const std::optional<NumberType> type = number_type_of(operands_at(at)[0]);
  if (!type) return;
  const auto value_at = [&](Word place) {
    const std::span<const Word> value = operands_at(place).subspan(2);
    return std::string_view(reinterpret_cast<const char*>(value.data()), value.size_bytes());
  };
  const auto is_same = [&](Id other) {
    const Word place = starts_[other] & (kRepeated - 1);
    return value_at(place) == value_at(at) && number_type_of(operands_at(place)[0]) == type;
  };
  const std::uint64_t type_key =
      std::uint64_t{type->width} << 32 | static_cast<Word>(type->encoding.value_or(FPEncoding{}));
  Id& first = by_value_.slot(static_cast<std::uint32_t>(hash_bytes(value_at(at), type_key)), is_same);
  starts_[id] = at | kConstant | (first != 0 ? kRepeated : 0);
  if (first != 0) starts_[first] |= kRepeated;
  if (first == 0) first = id;
}

std::string Names::plain_name(Id id) const {
  const Word start = start_of(id);
  if ((start & kConstant) == 0) return start != 0 ? std::string(text_of(start)) : "";
  const std::span<const Word> words = operands_at(start & (kRepeated - 1));
  const NumberType type = number_type_of(words[0]).value_or(NumberType{});
  const std::optional<std::string> value = spell_number(words.subspan(2), type);
  std::string name = value ? formatv("{}_{}", number_type_name(type), *value) : "";
  for (char& character : name) character = character == '-' ? 'n' : as_name_character(character);
  return name;
}

Word Names::find(std::string_view name) const {
  return by_text_.find(hash_text(name), [&](Word known) { return text_of(known) == name; });
}

std::string Names::of(Id id) const {
  constexpr std::size_t kMaxSourceNameLength = 1024;  // so that many messages about one id stay small
  if (id < source_names_.size() && source_names_[id].size() <= kMaxSourceNameLength)
    return std::string(source_names_[id]);
  if (id < source_names_.size()) return formatv("{}_{}", source_names_[id].substr(0, kMaxSourceNameLength), id);
  std::string name = plain_name(id);
  if (name.empty()) return std::to_string(id);
  const Word start = start_of(id);
  const bool is_shared =
      (start & kConstant) == 0 ? pool_[start] == kShared : (start & kRepeated) != 0 || find(name) != 0;
  if (!is_shared) return name;
  do name += formatv("_id{}", id);
  while (find(name) != 0);
  return name;
}

}  // namespace irvet::spirv
