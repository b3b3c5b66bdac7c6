#include "spirv/module/names.h"

#include <algorithm>

#include "base/format.h"
#include "spirv/grammar/numbers.h"
#include "spirv/grammar/spelling.h"

namespace irvet::spirv {
namespace {

constexpr std::size_t kMaxNameLength = 64;
constexpr Word kNumbered = kNone;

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

/// A name is unusable if it is empty, too long, or could be another id's number.
bool is_usable(std::string_view name) {
  return name.size() <= kMaxNameLength && name.find_first_not_of("0123456789") != std::string_view::npos;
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
  naming_.resize(std::min<std::size_t>(module.bound, words_.size() + kSparseIds));
  given_.resize(naming_.size());
  pool_.push_back('\0');

  for (Word at = kHeaderWords; at < words_.size(); at += words_[at] >> 16) {
    const Word count = words_[at] >> 16;
    const auto op = static_cast<Op>(words_[at] & 0xFFFF);
    if (count == 0 || count > words_.size() - at || op == Op::Function) break;
    const Id id = id_named_by(op, operands_at(at));
    if (id == 0 || id >= naming_.size()) continue;
    if (naming_[id] == 0) naming_[id] = at;
    if (is_one_of(op, Op::TypeInt, Op::TypeFloat)) number_types_.push_back({id, at});
  }
  std::sort(number_types_.begin(), number_types_.end());
}

/// The instruction may lack operands.
std::string Names::preferred_name(Word at, int depth) const {
  const auto op = static_cast<Op>(words_[at] & 0xFFFF);
  const std::span<const Word> words = operands_at(at);
  const auto word = [&](std::size_t index) { return index < words.size() ? words[index] : 0; };
  const auto name = [&](std::size_t index) {
    return depth > 0 ? name_of(word(index), depth - 1) : std::to_string(word(index));
  };
  const auto storage = [&] { return enumerant_name(OperandKind::StorageClass, word(1)); };
  const auto number_type_at = [&](Word type) {
    return number_type(static_cast<Op>(words_[type] & 0xFFFF), operands_at(type).subspan(1));
  };
  switch (op) {
    case Op::Name: return std::string(given_name(words));
    case Op::Decorate: return describe(static_cast<BuiltIn>(word(2)));
    case Op::ExtInstImport: return std::string(string_in(words.subspan(1)));
    case Op::TypeVoid: return "void";
    case Op::TypeBool: return "bool";
    case Op::TypeInt:
    case Op::TypeFloat: return number_type_name(number_type_at(at));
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
    case Op::Constant: {
      const auto* type = std::lower_bound(number_types_.begin(), number_types_.end(), std::pair(word(0), Word{0}));
      if (type == number_types_.end() || type->first != word(0)) return {};
      std::optional<std::string> value = spell_number(words.subspan(2), number_type_at(type->second));
      if (!value) return {};
      std::replace(value->begin(), value->end(), '-', 'n');
      return formatv("{}_{}", name(0), *value);
    }
    default: return {};
  }
}

std::string_view Names::text_of(Word start) const { return pool_.data() + start; }

Word& Names::slot_of(std::string_view name) const {
  return taken_.slot(hash_text(name), [&](Word start) { return text_of(start) == name; });
}

std::string Names::name_of(Id id, int depth) const {
  if (id >= naming_.size() || naming_[id] == 0 || given_[id] == kNumbered) return std::to_string(id);
  if (given_[id] != 0) return std::string(text_of(given_[id]));
  given_[id] = kNumbered;  // until the name is built, in case a pointer type refers to itself
  std::string name = preferred_name(naming_[id], depth);
  if (!is_usable(name)) return std::to_string(id);
  std::replace_if(name.begin(), name.end(), [](char c) { return !is_name_character(c); }, '_');
  while (slot_of(name) != 0) name += formatv("_{}", id);
  slot_of(name) = given_[id] = pool_.size();
  for (const char character : name) pool_.push_back(character);
  pool_.push_back('\0');
  return name;
}

std::string Names::of(Id id) const {
  constexpr std::size_t kMaxSourceNameLength = 1024;  // so that many messages about one id stay small
  if (id < source_names_.size() && source_names_[id].size() <= kMaxSourceNameLength)
    return std::string(source_names_[id]);
  if (id < source_names_.size()) return formatv("{}_{}", source_names_[id].substr(0, kMaxSourceNameLength), id);
  constexpr int kMaxTypeDepth = 16;
  return name_of(id, kMaxTypeDepth);
}

}  // namespace irvet::spirv
