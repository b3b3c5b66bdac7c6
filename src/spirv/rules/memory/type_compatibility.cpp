#include "spirv/rules/memory/type_compatibility.h"

#include <algorithm>
#include <vector>

#include "base/hash_index.h"
#include "spirv/check/topic.h"
#include "spirv/check/type_facts.h"

namespace irvet::spirv {
namespace {

constexpr Rule kComparisonLimit{"spirv.limit.type-comparison",
                                "Comparing distinct types under a relaxation must take at most 8 million steps",
                                "A limit of irvet", RuleTier::Essential};

using Test = bool (*)(const Module&, const Type&, const Type&);

Word part_count(const Type& type) {
  return type.is(TypeKind::Struct) ? static_cast<Word>(type.count) : type.is(TypeKind::Array) ? 1 : 0;
}

const Type& part_of(const Type& type, Word index) {
  return type.is(TypeKind::Struct) ? type.member(index) : type.element();
}

/// Maps types that differ only in their ids to one of them, so that copies of a type are not compared pairwise.
template <bool kMergesArrays>
class CanonicalTypes {
 public:
  void reset(const Module& module) {
    canonical_.reset(module);
    by_content_.clear();
  }

  const Type& of(const Type& type) {
    canonical_.of(type, [&](const Type& each) { return intern(each); });
    return known(type);
  }

 private:
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): types belong to the module
  const Type& known(const Type& type) const { return canonical_[type] ? *canonical_[type] : type; }

  std::vector<Word> content_of(const Type& type) const {
    std::vector<Word> content{type.is(TypeKind::Array) ? type.declaration()[1].id() : 0, part_count(type)};
    for (Word i = 0; i < part_count(type); ++i) content.push_back(known(part_of(type, i)).index);
    for (const Decorated& decoration : type.module->all_decorations(type.id()))
      content.insert(content.end(), {decoration.member, static_cast<Word>(decoration.kind), decoration.value()});
    return content;
  }

  const Type* intern(const Type& type) {
    if (!type.is(TypeKind::Struct) && !(kMergesArrays && type.is(TypeKind::Array))) return &type;
    const std::vector<Word> content = content_of(type);
    const Type*& first =
        by_content_.slot(hash_text({reinterpret_cast<const char*>(content.data()), content.size() * sizeof(Word)}),
                         [&](const Type* other) { return content_of(*other) == content; });
    if (!first) first = &type;
    return first;
  }

  TypeFacts<const Type*> canonical_;
  HashIndex<const Type*> by_content_;
};

/// Whether two types, and all their parts that differ, pass `kTest`. No pair is compared twice. The tests are not
/// transitive, so the number of pairs can grow with the square of the module, and needs a limit.
template <Test kTest, bool kMergesArrays>
class Compatibility {
 public:
  void compute(Checker& checker) {
    canonical_.reset(checker.module);
    pairs_.reset(1);
    index_.clear();
    steps_ = 0;
  }

  /// True once the limit is exceeded, which is an error of its own.
  bool are_compatible(Checker& checker, const Type& a, const Type& b) {
    if (a == b || steps_ > kMaxSteps) return true;
    path_.clear();
    bool compatible = enter(checker.module, a, b);
    while (compatible && !path_.empty() && steps_ <= kMaxSteps) {
      Step& step = path_.back();
      if (const Word part = step.next_part++; part < part_count(*step.a))
        compatible = enter(checker.module, part_of(*step.a, part), part_of(*step.b, part));
      else
        path_.pop_back();
    }
    for (const Step& step : path_) pairs_[step.pair].is_compatible = false;
    if (steps_ <= kMaxSteps) return compatible;
    checker
        .report_independent(kComparisonLimit, a, "comparing {} with {} exceeds irvet's limit of {} steps", a, b,
                            kMaxSteps)
        .help("use the same type on both sides");
    return true;
  }

 private:
  static constexpr std::uint64_t kMaxSteps = 8'000'000;
  static constexpr std::uint64_t kStepsPerPair = 32;

  struct Pair {
    Word a = 0;
    Word b = 0;
    bool is_compatible = false;
  };
  struct Step {
    const Type* a;
    const Type* b;
    Word pair;
    Word next_part = 0;
  };

  bool enter(const Module& module, const Type& first, const Type& second) {
    const Type& a = canonical_.of(first);
    const Type& b = canonical_.of(second);
    if (a == b) return true;
    if (a.kind != b.kind || a.count != b.count) return false;
    Word& pair = index_.slot(static_cast<Word>(mix(mix(a.index, b.index), 0)),
                             [&](Word known) { return pairs_[known].a == a.index && pairs_[known].b == b.index; });
    if (pair != 0) return pairs_[pair].is_compatible;
    steps_ +=
        kStepsPerPair + part_count(a) + module.all_decorations(a.id()).size() + module.all_decorations(b.id()).size();
    pair = pairs_.add({a.index, b.index, kTest(module, a, b)});
    if (pairs_[pair].is_compatible) path_.push_back({&a, &b, pair});
    return pairs_[pair].is_compatible;
  }

  CanonicalTypes<kMergesArrays> canonical_;
  FlatVector<Pair> pairs_;
  HashIndex<Word> index_;
  std::vector<Step> path_;
  std::uint64_t steps_ = 0;
};

const Decorated* counterpart(const Module& module, const Decorated& decoration, const Type& other) {
  return module.member_decorations(other.id(), decoration.member).find(decoration.kind);
}

bool offsets_agree(const Module& module, const Type& a, const Type& b) {
  const Decorations own = module.all_decorations(a.id());
  return a.is(TypeKind::Struct) && std::none_of(own.begin(), own.end(), [&](const Decorated& decoration) {
           const Decorated* other = counterpart(module, decoration, b);
           return decoration.kind == Decoration::Offset && other && other->value() != decoration.value();
         });
}

bool has_decorations_of(const Module& module, const Type& a, const Type& b) {
  const Decorations expected = module.all_decorations(b.id());
  return std::all_of(expected.begin(), expected.end(), [&](const Decorated& decoration) {
    const Decorated* other = counterpart(module, decoration, a);
    return other && other->value() == decoration.value();
  });
}

bool shapes_agree(const Module& module, const Type& a, const Type& b) {
  return (a.is(TypeKind::Struct) || (a.is(TypeKind::Array) && a.declaration()[1].id() == b.declaration()[1].id())) &&
         has_decorations_of(module, a, b);
}

}  // namespace

extern constexpr Topic kTypeCompatibilityTopic{.rules = {&kComparisonLimit}};

bool have_same_layout(Checker& checker, const Type& a, const Type& b) {
  return checker.analysis<Compatibility<offsets_agree, false>>().are_compatible(checker, a, b);
}

bool have_same_shape(Checker& checker, const Type& a, const Type& b) {
  return checker.analysis<Compatibility<has_decorations_of, false>>().are_compatible(checker, a, b) &&
         checker.analysis<Compatibility<shapes_agree, true>>().are_compatible(checker, a.element(), b.element());
}

}  // namespace irvet::spirv
