// What only a binary can get wrong, and limits that no small module reaches.
#include <gtest/gtest.h>

#include <algorithm>
#include <string>
#include <vector>

#include "irvet/validator.h"
#include "spirv/grammar/grammar.h"

namespace irvet::spirv {
namespace {

using Rules = std::vector<std::string_view>;

class Binary {
 public:
  explicit Binary(Word bound) : words_{kMagicNumber, 0x10000, 0, bound, 0} {
    add(Op::Capability, {static_cast<Word>(Capability::Shader)});
    add(Op::Capability, {static_cast<Word>(Capability::Linkage)});
    add(Op::MemoryModel, {0, 1});
  }

  void add(Op op, const std::vector<Word>& operands) {
    words_.push_back(static_cast<Word>(operands.size() + 1) << 16 | static_cast<Word>(op));
    words_.insert(words_.end(), operands.begin(), operands.end());
  }

  /// A function that doubles its parameter again and again, with 13 ids from `first` on.
  void add_function(Id first, Id step) {
    Id last = first;
    const auto next = [&] { return last += step; };
    const Id signature = next();
    add(Op::TypeInt, {first, 32, 0});
    add(Op::TypeFunction, {signature, first, first});
    add(Op::Function, {first, next(), 0, signature});
    Id value = next();
    add(Op::FunctionParameter, {first, value});
    add(Op::Label, {next()});
    for (int i = 0; i < 8; ++i) {
      add(Op::IAdd, {first, next(), value, value});
      value = last;
    }
    add(Op::ReturnValue, {value});
    add(Op::FunctionEnd, {});
  }

  void swap_bytes() {
    for (Word& word : words_) word = __builtin_bswap32(word);
  }
  std::string bytes() const { return {reinterpret_cast<const char*>(words_.data()), words_.size() * sizeof(Word)}; }

 private:
  std::vector<Word> words_;
};

Rules errors_of(std::string_view bytes) {
  Rules rules;
  for (const Diagnostic& diagnostic : Validator().check(bytes, Format::Spv).diagnostics)
    rules.push_back(diagnostic.rule);
  return rules;
}

Binary function_under(Word bound, Id first = 1, Id step = 1) {
  Binary binary(bound);
  binary.add_function(first, step);
  return binary;
}

TEST(Reader, AResultIdLiesUnderTheBound) {
  EXPECT_EQ(errors_of(function_under(14).bytes()), Rules{});
  EXPECT_EQ(errors_of(function_under(13).bytes()), Rules{"spirv.id.bound"});
  Binary zero(2);
  zero.add(Op::TypeVoid, {0});
  EXPECT_EQ(errors_of(zero.bytes()), Rules{"spirv.id.bound"});
}

TEST(Reader, IdsMayLieFarApart) { EXPECT_EQ(errors_of(function_under(4'000'000, 7, 300'000).bytes()), Rules{}); }

TEST(Reader, ManyScatteredIdsAreToldApartAndThenForgotten) {
  constexpr Id kInt = 1;
  const auto scattered = [](Id count, Id used) {
    Binary binary(4'000'000);
    binary.add(Op::Name, {used, 0});
    binary.add(Op::TypeInt, {kInt, 32, 0});
    for (Id i = 1; i <= count; ++i) binary.add(Op::Undef, {kInt, i * 1024});
    return binary.bytes();
  };
  Validator validator;
  EXPECT_TRUE(validator.check(scattered(3000, 2999 * 1024)).valid);
  EXPECT_FALSE(validator.check(scattered(3000, 2999 * 1024 + 1)).valid);
  EXPECT_FALSE(validator.check(scattered(2000, 2999 * 1024)).valid);
}

TEST(Reader, ByteOrderAndAlignmentChangeNothing) {
  for (const Word bound : {13, 14}) {
    Binary binary = function_under(bound);
    const Rules expected = errors_of(binary.bytes());
    EXPECT_EQ(errors_of(std::string_view(" " + binary.bytes()).substr(1)), expected);
    binary.swap_bytes();
    EXPECT_EQ(errors_of(binary.bytes()), expected);
  }
}

TEST(Reader, AFileThatIsCutInsideAnInstructionGetsOneErrorWithItsOffset) {
  const std::string bytes = function_under(14).bytes();
  const std::size_t last_addition = bytes.size() - 8 * sizeof(Word);
  for (std::size_t kept = 1; kept < 5 * sizeof(Word); ++kept) {
    const Report report = Validator().check(bytes.substr(0, last_addition + kept), Format::Spv);
    ASSERT_EQ(report.diagnostics.size(), 1) << kept;
    const std::size_t fault = kept % sizeof(Word) == 0 ? 0 : kept - kept % sizeof(Word);
    EXPECT_EQ(report.diagnostics[0].location.offset, last_addition + fault) << kept;
  }
}

/// A group of `count` strings, on `count` structs.
Binary square_of_decorations(Word count) {
  Binary binary(count + 2);
  std::vector<Word> group_and_targets{1};
  for (Word i = 0; i < count; ++i) {
    const Word two_letters = ('0' + i % 64) | ('0' + i / 64) << 8;
    binary.add(Op::DecorateString, {1, static_cast<Word>(Decoration::UserTypeGOOGLE), two_letters});
    group_and_targets.push_back(i + 2);
  }
  binary.add(Op::DecorationGroup, {1});
  binary.add(Op::GroupDecorate, group_and_targets);
  for (Word i = 0; i < count; ++i) binary.add(Op::TypeStruct, {i + 2});
  return binary;
}

TEST(Reader, GroupsHandOutAtMostAMillionDecorations) {
  constexpr std::string_view kLimit = "spirv.limit.group-decorations";
  EXPECT_EQ(errors_of(square_of_decorations(1001).bytes()), Rules{kLimit});
  const Rules few = errors_of(square_of_decorations(10).bytes());
  EXPECT_EQ(std::count(few.begin(), few.end(), kLimit), 0);
}

/// `count` entry points that all call one function, which reads `count` variables.
Binary square_of_uses(Word count) {
  enum : Id { kVoid = 1, kSignature, kInt, kPointer, kShared, kFirstFree };
  const Id variables = kFirstFree + count;
  Id next = variables + count;
  Binary binary(next + 4 * count);
  for (Word i = 0; i < count; ++i)
    binary.add(Op::EntryPoint, {0, kFirstFree + i, ('0' + i % 64) | ('0' + i / 64) << 8});
  binary.add(Op::TypeVoid, {kVoid});
  binary.add(Op::TypeFunction, {kSignature, kVoid});
  binary.add(Op::TypeInt, {kInt, 32, 0});
  binary.add(Op::TypePointer, {kPointer, static_cast<Word>(StorageClass::Private), kInt});
  for (Word i = 0; i < count; ++i)
    binary.add(Op::Variable, {kPointer, variables + i, static_cast<Word>(StorageClass::Private)});
  for (Id function = kShared; function < variables; ++function) {
    binary.add(Op::Function, {kVoid, function, 0, kSignature});
    binary.add(Op::Label, {next++});
    if (function != kShared) binary.add(Op::FunctionCall, {kVoid, next++, kShared});
    for (Word i = 0; function == kShared && i < count; ++i) binary.add(Op::Load, {kInt, next++, variables + i});
    binary.add(Op::Return, {});
    binary.add(Op::FunctionEnd, {});
  }
  return binary;
}

/// A struct of two integers is indexed by the last two of `count` constants, which are 0 and `last`.
Binary chains_after_constants(Word count, Word last) {
  enum : Id {
    kVoid = 1,
    kSignature,
    kInt,
    kPair,
    kToInt,
    kToPair,
    kFunction,
    kLabel,
    kVariable,
    kChain,
    kConstant = 12
  };
  constexpr auto kLocal = static_cast<Word>(StorageClass::Function);
  Binary binary(kConstant + count);
  binary.add(Op::TypeVoid, {kVoid});
  binary.add(Op::TypeFunction, {kSignature, kVoid});
  binary.add(Op::TypeInt, {kInt, 32, 0});
  binary.add(Op::TypeStruct, {kPair, kInt, kInt});
  binary.add(Op::TypePointer, {kToInt, kLocal, kInt});
  binary.add(Op::TypePointer, {kToPair, kLocal, kPair});
  for (Word i = 0; i < count; ++i) binary.add(Op::Constant, {kInt, kConstant + i, i + 1 == count ? last : 0});
  binary.add(Op::Function, {kVoid, kFunction, 0, kSignature});
  binary.add(Op::Label, {kLabel});
  binary.add(Op::Variable, {kToPair, kVariable, kLocal});
  for (Word i = 0; i < 2; ++i) binary.add(Op::AccessChain, {kToInt, kChain + i, kVariable, kConstant + count - 2 + i});
  binary.add(Op::Return, {});
  binary.add(Op::FunctionEnd, {});
  return binary;
}

TEST(Reader, ConstantsDifferInAFormHoweverManyThereAre) {
  for (const Word count : {2, 70'000}) {
    EXPECT_EQ(errors_of(chains_after_constants(count, 1).bytes()), Rules{});
    EXPECT_EQ(errors_of(chains_after_constants(count, 2).bytes()), Rules{"spirv.chain.member"});
  }
}

TEST(Reader, EntryPointsTogetherReachOnlySoMuch) {
  EXPECT_EQ(errors_of(square_of_uses(300).bytes()), Rules{});
  EXPECT_EQ(errors_of(square_of_uses(4000).bytes()), Rules{"spirv.limit.entry-point-reach"});
}

}  // namespace
}  // namespace irvet::spirv
