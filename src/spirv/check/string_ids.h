// Interned literal strings, so that a string that is referenced many times is scanned only once.
#pragma once

#include "base/hash_index.h"
#include "spirv/check/checker.h"

namespace irvet::spirv {

class StringIds {
 public:
  void compute(Checker& /*checker*/) {
    by_text_.clear();
    by_offset_.clear();
    literals_.reset(1);
  }

  /// Equal for equal strings: the word offset of the first one that was asked for. 0 if `literal` is not a string.
  Word of(Operand literal) {
    if (literal.kind() != OperandKind::LiteralString) return 0;
    Word& row = by_offset_.slot(static_cast<Word>(mix(literal.at(), 0)),
                                [&](Word known) { return literals_[known].at == literal.at(); });
    if (row == 0) row = literals_.add({literal.at(), intern(literal)});
    return literals_[row].id;
  }

 private:
  struct Literal {
    Word at = 0;
    Word id = 0;
  };

  Word intern(Operand literal) {
    const std::string_view text = literal.string();
    Word& first =
        by_text_.slot(hash_text(text), [&](Word at) { return literal.module().operand_at(at).string() == text; });
    if (first == 0) first = literal.at();
    return first;
  }

  HashIndex<Word> by_text_;
  HashIndex<Word> by_offset_;  // rows of `literals_`
  FlatVector<Literal> literals_;
};

inline Word string_id(Checker& checker, Operand literal) { return checker.analysis<StringIds>().of(literal); }

}  // namespace irvet::spirv
