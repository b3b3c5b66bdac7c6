// The names of values in MLIR text.
#pragma once

#include "tosa/graph/graph.h"
#include "tosa/read/mlir_cursor.h"

namespace irvet::tosa {

/// `%name` or `%name#number` as an operand; `%name` or `%name:number` where it is defined.
struct ValueName {
  std::string_view name;
  std::size_t number = 0;
};

class Scopes {
 public:
  enum class Kind : std::uint8_t {
    Open,
    Isolated,  ///< sees no name from outside
    Foreign,   ///< of a skipped operation, which may have defined any name that it mentions
  };
  struct Mark {
    std::size_t names;
    std::size_t hidden;
    std::size_t waiting;
    std::size_t unshadowable;
    Kind kind;
  };

  Scopes(Graph& graph, const Cursor& cursor) : graph_(graph), cursor_(cursor) {}

  Mark open(Kind kind);
  /// Resolves the uses that came before their definitions.
  void close(const Mark& mark);

  /// Names `count` values from `first` on. With a count of 0, the name refers to any number of unknown values.
  void define(std::string_view name, Id first, std::size_t count);
  /// Records that a skipped operation spells `name`, and so may define it for its regions.
  void mention(std::string_view name) { mentions_.add(name, true); }
  std::size_t mention_count() const { return mentions_.size(); }
  void forget_mentions(std::size_t count) { mentions_.truncate(count); }
  /// Sets an operand of `user`, now or when its definition has been read.
  void use(ValueName name, const Type* type, Op user, Id operand);

 private:
  struct Values {
    Id first = 0;
    Id count = 0;
  };
  using Definition = NameMap<Values>::Entry;
  struct Use {
    ValueName name;
    const Type* type;
    Id user;
    Id operand;
  };

  void bind(const Use& use, const Definition& definition);

  Graph& graph_;
  const Cursor& cursor_;
  NameMap<Values> names_;
  NameMap<bool> mentions_;
  FlatVector<Use> waiting_;
  std::size_t hidden_ = 0;        // the names that are outside the innermost isolated scope
  std::size_t unshadowable_ = 0;  // the first name that may not be defined again
};

}  // namespace irvet::tosa
