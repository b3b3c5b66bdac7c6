// Views of an instruction and of an operand. Both fit in two registers: pass them by value.
//
// Every accessor is total. A missing operand is the number 0, and an id that refers to nothing has
// the type kNoType and a definition with no operands. So a chain such as `inst[1].def()[0].type().element()` is safe
// on any module. The inline definitions are in module.h.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/place.h"
#include "base/platform.h"
#include "spirv/grammar/grammar.h"

namespace irvet::spirv {

struct Definition;
struct Module;
struct Type;
class Inst;
class Operands;
struct Role;

/// The module of the null instruction.
extern const Module kNoModule;

/// One word of an instruction: an id, a literal or an enumerant.
class Operand {
 public:
  Operand(const Module& module, Word at, Word word) : module_(&module), at_(at), word_(word) {}

  bool exists() const;
  OperandKind kind() const;
  Word word() const { return word_; }
  Id id() const { return word_; }
  template <typename E>
  E as() const {
    return static_cast<E>(word_);
  }
  /// The literal string that starts here.
  std::string_view string() const;

  // Of an id.
  const Definition& definition() const;
  Inst def() const;
  Op op() const;                ///< of its definition
  const Type& type() const;     ///< of the value that it names
  const Type& as_type() const;  ///< the type that it names
  bool is_constant() const;     ///< specialisation constants too
  bool is_spec_constant() const;
  /// The value, zero-extended, of an integer or Boolean scalar constant. A specialisation constant has one only
  /// after the module is specialised.
  std::optional<std::uint64_t> constant() const;
  std::optional<std::int64_t> signed_constant() const;
  /// As `constant`, but the default value of a specialisation constant counts too.
  std::optional<std::uint64_t> default_value() const;
  /// As `default_value`, for a float too: the first two words of its literal.
  std::optional<std::uint64_t> default_bits() const;
  /// As `constant`, for one component of a constant vector.
  std::optional<std::uint64_t> constant_at(Word index) const;

  // For messages.
  Inst inst() const;  ///< the instruction that it is part of; searches backwards
  Role role() const;  ///< "operand 2 of OpFAdd", "the Coordinate of OpImageFetch"

  const Module& module() const { return *module_; }
  Word at() const { return at_; }  ///< in words, from the module's start
  operator Place() const { return {at_, 1}; }

 private:
  IRVET_PURE std::optional<std::uint64_t> any_constant() const;

  const Module* module_;
  Word at_;
  Word word_;
};

/// An instruction. Its operands are counted in words, from 0, after the result type and the result.
class Inst {
 public:
  /// No instruction.
  constexpr Inst() = default;
  Inst(const Module& module, Word at, Op op, Word lead)
      : module_(&module), bits_(at | std::uint64_t{static_cast<std::uint16_t>(op)} << 32 | std::uint64_t{lead} << 48) {}

  explicit operator bool() const { return at() != 0; }
  bool operator==(const Inst& other) const { return at() == other.at(); }

  Op op() const { return static_cast<Op>(bits_ >> 32 & 0xFFFF); }
  Word size() const;  ///< the number of operand words
  Operand operator[](std::size_t index) const;
  /// As `[]`, but not total: only for an operand that the grammar requires. It saves the hottest checks a comparison.
  Operand required(Word index) const;
  Operands operands(std::size_t first = 0) const;
  /// The index of the operand that follows the string at `index`.
  Word after_string(Word index) const { return index + static_cast<Word>((*this)[index].string().size()) / 4 + 1; }

  Operand result_type() const;
  Operand result() const;
  Id id() const { return result().id(); }
  const Type& type() const;  ///< the result type
  /// As `type`, but not total: only for an instruction that has a result type and is not faulty.
  const Type& required_type() const;

  // Of OpExtInst.
  ExtSet ext_set() const;
  template <typename E>
  E ext_op() const;
  /// The same instruction, with its operands counted after the set and the instruction number.
  Inst ext_operands() const { return skipping(2); }
  /// The same instruction, with its first operands left out.
  Inst skipping(Word count) const { return *this ? Inst(*module_, at(), op(), lead() + count) : *this; }

  /// Whether it is misplaced or uses an unusable id. That was already reported, and rules skip it.
  bool is_faulty() const;
  /// The instruction that follows it in the module.
  Inst next() const;

  const Module& module() const { return *module_; }
  Word at() const { return static_cast<Word>(bits_); }  ///< in words, from the module's start
  Word word_count() const;
  operator Place() const { return *this ? Place{at(), 0} : Place{}; }

 private:
  /// The words before operand 0; for no instruction, more than any has.
  Word lead() const { return static_cast<Word>(bits_ >> 48); }

  const Module* module_ = &kNoModule;
  // The lead, the opcode and the place. As three fields, GCC takes them apart and packs them again for each call.
  std::uint64_t bits_ = std::uint64_t{0xFFFF} << 48;
};

/// Consecutive operand words.
class Operands {
 public:
  struct Iterator {
    const Module* module;
    Word at;
    Operand operator*() const;
    void operator++() { ++at; }
    bool operator==(const Iterator& other) const { return at == other.at; }
  };

  Operands(const Module& module, Word begin, Word end) : module_(&module), begin_(begin), end_(end) {}
  Iterator begin() const { return {module_, begin_}; }
  Iterator end() const { return {module_, end_}; }
  Word size() const { return end_ - begin_; }
  bool empty() const { return begin_ == end_; }
  /// At most `count` of them.
  Operands first(std::size_t count) const {
    return count < size() ? Operands(*module_, begin_, begin_ + static_cast<Word>(count)) : *this;
  }

 private:
  const Module* module_;
  Word begin_;
  Word end_;
};

struct Role {
  Operand operand;
};

std::string describe(Operand operand);  ///< "%color", "Workgroup", "4"
std::string describe(Inst inst);        ///< "OpFAdd", or an extended instruction's name
std::string describe(Role role);

}  // namespace irvet::spirv
