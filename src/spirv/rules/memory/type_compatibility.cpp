#include "spirv/rules/memory/type_compatibility.h"

#include <algorithm>
#include <map>

namespace irvet::spirv {
namespace {

using Test = bool (*)(const Module&, const Type&, const Type&);

/// Whether two types, and all their parts that differ, pass `kTest`. No pair is compared twice.
template <Test kTest>
class Compatibility {
 public:
  void compute(Checker& /*checker*/) { answers_.clear(); }

  bool are_compatible(const Module& module, const Type& a, const Type& b) {
    path_.clear();
    bool compatible = enter(module, a, b);
    while (compatible && !path_.empty()) {
      Step& step = path_.back();
      const Word part = step.next_part++;
      if (step.a->is(TypeKind::Struct) && part < step.a->count)
        compatible = enter(module, step.a->member(part), step.b->member(part));
      else if (step.a->is(TypeKind::Array) && part == 0)
        compatible = enter(module, step.a->element(), step.b->element());
      else
        path_.pop_back();
    }
    for (const Step& step : path_) answers_[{step.a->index, step.b->index}] = false;
    return compatible;
  }

 private:
  struct Step {
    const Type* a;
    const Type* b;
    Word next_part = 0;
  };

  bool enter(const Module& module, const Type& a, const Type& b) {
    if (a == b) return true;
    const auto [answer, is_new] = answers_.try_emplace({a.index, b.index});
    if (is_new) answer->second = a.kind == b.kind && a.count == b.count && kTest(module, a, b);
    if (is_new && answer->second) path_.push_back({&a, &b});
    return answer->second;
  }

  std::map<std::pair<Word, Word>, bool> answers_;
  std::vector<Step> path_;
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

bool have_same_layout(Checker& checker, const Type& a, const Type& b) {
  return checker.analysis<Compatibility<offsets_agree>>().are_compatible(checker.module, a, b);
}

bool have_same_shape(Checker& checker, const Type& a, const Type& b) {
  return has_decorations_of(checker.module, a, b) &&
         checker.analysis<Compatibility<shapes_agree>>().are_compatible(checker.module, a.element(), b.element());
}

}  // namespace irvet::spirv
