#include "spirv/module/names.h"

#include <algorithm>
#include <map>
#include <set>

#include "base/format.h"
#include "spirv/grammar/numbers.h"
#include "spirv/grammar/spelling.h"

namespace irvet::spirv {
namespace {

constexpr std::size_t kLongestName = 64;

std::string scalar_name(const NumberType& type) {
  if (type.encoding) return describe(*type.encoding);
  const bool is_float = type.kind == NumberType::Kind::Float;
  const std::string_view base = is_float ? "float" : type.kind == NumberType::Kind::Signed ? "int" : "uint";
  return type.width == 32 ? std::string(base) : fmt::format("{}{}", base, type.width);
}

class Namer {
 public:
  explicit Namer(std::vector<std::string>& names) : names_(names) {}

  /// `words` follow the opcode's, and may be too few.
  void visit(Op op, std::span<const Word> words) {
    const auto word = [&](std::size_t index) { return index < words.size() ? words[index] : 0; };
    const auto name = [&](std::size_t index) { return name_of(word(index)); };
    const auto after = [&](std::size_t count) { return words.subspan(std::min(count, words.size())); };
    const auto storage = [&] { return enumerant_name(OperandKind::StorageClass, word(1)); };
    switch (op) {
      case Op::Name: {
        // Compilers append a function's parameter types after a bracket.
        const std::string_view given = string_in(after(1)).substr(0, kLongestName);
        return offer(word(0), given.substr(0, given.find('(')));
      }
      case Op::Decorate:
        if (word(1) == static_cast<Word>(Decoration::BuiltIn)) offer(word(0), describe(static_cast<BuiltIn>(word(2))));
        return;
      case Op::ExtInstImport: return offer(word(0), string_in(after(1)));
      case Op::TypeVoid: return offer(word(0), "void");
      case Op::TypeBool: return offer(word(0), "bool");
      case Op::TypeInt:
      case Op::TypeFloat: return offer(word(0), scalar_name(number_types_[word(0)] = number_type(op, after(1))));
      case Op::TypeVector: return offer(word(0), fmt::format("v{}{}", word(2), name(1)));
      case Op::TypeMatrix: return offer(word(0), fmt::format("mat{}{}", word(2), name(1)));
      case Op::TypeArray: return offer(word(0), fmt::format("arr_{}_{}", name(1), name(2)));
      case Op::TypeRuntimeArray: return offer(word(0), "arr_" + name(1));
      case Op::TypeStruct: return offer(word(0), fmt::format("struct_{}", word(0)));
      case Op::TypePointer: return offer(word(0), fmt::format("ptr_{}_{}", storage(), name(2)));
      case Op::TypeUntypedPointerKHR: return offer(word(0), "ptr_" + storage());
      case Op::TypeFunction: return offer(word(0), "fn_" + name(1));
      case Op::TypeImage: return offer(word(0), "image_" + enumerant_name(OperandKind::Dim, word(2)));
      case Op::TypeSampler: return offer(word(0), "sampler");
      case Op::TypeSampledImage: return offer(word(0), "sampled_" + name(1));
      case Op::ConstantTrue: return offer(word(1), "true");
      case Op::ConstantFalse: return offer(word(1), "false");
      case Op::ConstantNull: return offer(word(1), name(0) + "_null");
      case Op::Constant:
        if (std::optional<std::string> value = spell_number(after(2), number_types_[word(0)])) {
          std::replace(value->begin(), value->end(), '-', 'n');
          offer(word(1), fmt::format("{}_{}", name(0), *value));
        }
        return;
      default: return;
    }
  }

 private:
  std::string name_of(Id id) const {
    return id < names_.size() && !names_[id].empty() ? names_[id] : std::to_string(id);
  }

  /// An id takes the first name that it is offered.
  void offer(Id id, std::string_view wanted) {
    if (id >= names_.size() || !names_[id].empty() || wanted.size() > kLongestName) return;
    if (wanted.find_first_not_of("0123456789") == std::string_view::npos) return;  // another id's number, or nothing
    std::string& name = names_[id] = wanted;
    std::replace_if(name.begin(), name.end(), [](char c) { return !is_name_character(c); }, '_');
    while (taken_.contains(name)) name += fmt::format("_{}", id);
    taken_.insert(name);
  }

  std::vector<std::string>& names_;
  std::set<std::string_view> taken_;
  std::map<Id, NumberType> number_types_;
};

}  // namespace

Names::Names(const Module& module) : source_names_(module.source_names) {
  if (!source_names_.empty()) return;
  const std::span<const Word> words = module.words;
  constexpr std::size_t kSparseIds = 1024;
  names_.resize(std::min<std::size_t>(module.bound, words.size() + kSparseIds));
  Namer namer(names_);
  for (std::size_t at = kHeaderWords; at < words.size();) {
    const std::size_t count = words[at] >> 16;
    const auto op = static_cast<Op>(words[at] & 0xFFFF);
    if (count == 0 || count > words.size() - at || op == Op::Function) break;
    namer.visit(op, words.subspan(at + 1, count - 1));
    at += count;
  }
}

std::string Names::of(Id id) const {
  constexpr std::size_t kLongestSourceName = 1024;  // so that many messages about one id stay small
  if (id < source_names_.size() && source_names_[id].size() <= kLongestSourceName)
    return std::string(source_names_[id]);
  if (id < source_names_.size()) return fmt::format("{}_{}", source_names_[id].substr(0, kLongestSourceName), id);
  return id < names_.size() && !names_[id].empty() ? names_[id] : std::to_string(id);
}

}  // namespace irvet::spirv
