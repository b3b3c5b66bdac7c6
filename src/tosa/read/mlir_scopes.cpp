#include "tosa/read/mlir_scopes.h"

namespace irvet::tosa {
namespace {

constexpr Rule kUseType{"tosa.mlir.use-type", "A value is used with the type that it was defined with",
                        "MLIR Language Reference, Operations", Standing::Essential};
constexpr const Rule* kRules[] = {&kUseType};

}  // namespace

constexpr RuleList kMlirScopeRules = kRules;

Scopes::Mark Scopes::open(Kind kind) {
  const Mark mark{names_.size(), hidden_, waiting_.size(), unshadowable_, kind};
  if (kind == Kind::Isolated) hidden_ = names_.size();
  if (kind != Kind::Open) unshadowable_ = names_.size();
  return mark;
}

void Scopes::close(const Mark& mark) {
  std::size_t still_waiting = mark.waiting;
  for (const Use use : std::span(waiting_).subspan(mark.waiting)) {
    const std::string_view name = use.name.name;
    if (const Definition* const definition = names_.find(name, mark.names)) {
      bind(use, *definition);
    } else if (mark.kind == Kind::Open) {
      waiting_[still_waiting++] = use;
    } else if (mark.kind == Kind::Foreign) {
      *use.operand = &graph_.keep_one(Value{use.type});
    } else {
      const Finding finding =
          cursor_.sink().report(kUndefinedName, cursor_.place_of(name), "the value '{}' is not defined", name);
      if (const Definition* const outside = names_.find(name))
        finding.note(cursor_.place_of(outside->spelled), "a function cannot use this one from outside");
      names_.add(name, {{}, name});
    }
  }
  waiting_.resize(still_waiting);
  names_.truncate(mark.names);
  hidden_ = mark.hidden;
  unshadowable_ = mark.unshadowable;
}

void Scopes::define(std::string_view name, std::span<Value> values) {
  if (Definition* const earlier = names_.find(name, unshadowable_)) {
    cursor_.sink()
        .report(kRedefinedName, cursor_.place_of(name), "the value '{}' is defined twice", name)
        .note(cursor_.place_of(earlier->spelled), "it is first defined here");
    earlier->values = {};
    return;
  }
  names_.add(name, {values, name});
}

void Scopes::use(ValueName name, const Type* type, const Value*& operand) {
  operand = &poison_;
  if (const Definition* const definition = names_.find(name.name, hidden_)) {
    bind({name, type, &operand}, *definition);
  } else {
    waiting_.push_back({name, type, &operand});
  }
}

void Scopes::bind(const Use& use, const Definition& definition) {
  const auto [name, number] = use.name;
  if (definition.values.empty()) return;
  Value* const value = number < definition.values.size() ? &definition.values[number] : nullptr;
  if (value && !value->type) value->type = use.type;  // the result of an operation that was stepped over
  if (value && may_be_same(value->type, use.type)) {
    *use.operand = value;
    return;
  }
  Sink& sink = cursor_.sink();
  const Place place = cursor_.place_of(name);
  const Finding finding =
      value ? sink.report(kUseType, place, "'{}' is used as a {}, but is a {}", name, *use.type, *value->type)
            : sink.report(kUndefinedName, place, "'{}' has no result #{}: it stands for {}", name, number,
                          Counted{definition.values.size(), "value"});
  finding.note(cursor_.place_of(definition.spelled), "'{}' is defined here", name);
}

}  // namespace irvet::tosa
