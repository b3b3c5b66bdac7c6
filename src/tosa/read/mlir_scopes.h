// The names of values in MLIR text.
#pragma once

#include <vector>

#include "tosa/graph/graph.h"
#include "tosa/read/mlir_cursor.h"

namespace irvet::tosa {

extern const RuleList kMlirScopeRules;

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
    Foreign,   ///< of an operation that is stepped over, which may have defined any name
  };
  struct Mark {
    std::size_t names;
    std::size_t hidden;
    std::size_t waiting;
    std::size_t unshadowable;
    Kind kind;
  };

  Scopes(Graph& graph, const Cursor& cursor) : graph_(graph), cursor_(cursor), poison_(graph.keep_one(Value{})) {}

  Mark open(Kind kind);
  /// Settles the uses that came before their definitions.
  void close(const Mark& mark);

  /// With no values, the name stands for any number of them that nothing is known of.
  void define(std::string_view name, std::span<Value> values);
  /// Sets `operand`, now or when its definition has been read.
  void use(ValueName name, const Type* type, const Value*& operand);

 private:
  struct Definition {
    std::span<Value> values;
    std::string_view spelled;
  };
  struct Use {
    ValueName name;
    const Type* type;
    const Value** operand;
  };

  void bind(const Use& use, const Definition& definition);

  Graph& graph_;
  const Cursor& cursor_;
  const Value& poison_;
  NameMap<Definition> names_;
  std::vector<Use> waiting_;
  std::size_t hidden_ = 0;        // the names that lie outside the innermost isolated scope
  std::size_t unshadowable_ = 0;  // the first name that may not be defined again
};

}  // namespace irvet::tosa
