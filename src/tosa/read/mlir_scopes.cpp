#include "tosa/read/mlir_scopes.h"

namespace irvet::tosa {
namespace {

constexpr Rule kUseType{"tosa.mlir.use-type", "A value must be used with the type that it was defined with",
                        "MLIR Language Reference, Operations", RuleTier::Essential};

}  // namespace

extern constexpr RuleList kMlirScopeRules{&kUseType};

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
    if (const Definition* const definition = names_.find_entry(name, mark.names)) {
      bind(use, *definition);
    } else if (mark.kind == Kind::Foreign && mentions_.find(name)) {
      graph_.set_operand(graph_.op(use.user), use.operand, graph_.add_value(use.type));
    } else if (mark.kind != Kind::Isolated) {
      waiting_[still_waiting++] = use;
    } else {
      const Finding finding =
          cursor_.sink().report(kUndefinedName, cursor_.place_of(name), "the value '{}' is not defined", name);
      if (const Definition* const outside = names_.find_entry(name))
        finding.note(cursor_.place_of(outside->name),
                     "this definition is outside the function, and is not visible in it");
      names_.add(name, {});
    }
  }
  waiting_.resize(still_waiting);
  names_.truncate(mark.names);
  hidden_ = mark.hidden;
  unshadowable_ = mark.unshadowable;
}

void Scopes::define(std::string_view name, Id first, std::size_t count) {
  if (Definition* const earlier = names_.find_entry(name, unshadowable_)) {
    cursor_.sink()
        .report(kRedefinedName, cursor_.place_of(name), "the value '{}' is defined twice", name)
        .note(cursor_.place_of(earlier->name), "the previous definition is here");
    earlier->value = {};
    return;
  }
  names_.add(name, {first, static_cast<Id>(count)});
}

void Scopes::use(ValueName name, const Type* type, Op user, Id operand) {
  if (const Definition* const definition = names_.find_entry(name.name, hidden_)) {
    bind({name, type, user.id(), operand}, *definition);
  } else {
    waiting_.push_back({name, type, user.id(), operand});
  }
}

void Scopes::bind(const Use& use, const Definition& definition) {
  const auto [name, number] = use.name;
  const auto [first, count] = definition.value;
  if (count == 0) return;
  const Value value = number < count ? graph_.value(first + static_cast<Id>(number)) : Value{};
  if (value && !value.type()) graph_.set_type(value.id(), use.type);  // the result of a skipped operation
  if (value && may_be_same(value.type(), use.type))
    return graph_.set_operand(graph_.op(use.user), use.operand, value.id());
  Sink& sink = cursor_.sink();
  const Place place = cursor_.place_of(name);
  const Finding finding =
      value ? sink.report(kUseType, place, "'{}' is used as {}, but has type {}", name, *use.type, *value.type())
            : sink.report(kUndefinedName, place, "'{}' has no result #{}: it names only {}", name, number,
                          Counted{count, "value"});
  finding.note(cursor_.place_of(definition.name), "'{}' is defined here", name);
}

}  // namespace irvet::tosa
