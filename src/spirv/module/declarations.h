// What a module records about the declarations in the user's source: OpMemberName and debug information.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "spirv/module/module.h"

namespace irvet::spirv {

/// For diagnostics only; see `Module::declarations`.
class Declarations {
 public:
  explicit Declarations(const Module& module);

  /// The DebugGlobalVariable, DebugLocalVariable, DebugFunction or DebugTypeComposite of `id`, or the DebugTypeMember
  /// of one of its members; or no instruction. In all of them, extended operands 2 to 4 are a source, line and column.
  Inst debug_declaration(Id id, Word member = kNone) const { return find(debug_, id, member); }
  /// Empty if the module does not name it. A long name is shortened.
  std::string member_name(const Type& structure, Word member) const;

 private:
  struct Entry {
    Id id;
    Word member;
    Inst inst;

    bool operator<(const Entry& other) const { return id != other.id ? id < other.id : member < other.member; }
  };

  static Inst find(const std::vector<Entry>& entries, Id id, Word member);
  void add_variable(Operand variable, Inst debug);
  void add_struct(const Type& structure, Inst composite);

  std::vector<Entry> names_;                            // each OpMemberName, sorted
  std::vector<Entry> debug_;                            // sorted
  std::vector<std::pair<const Type*, Inst>> to_match_;  // types, each with the debug type that may describe it
};

/// In a message: "member 'color'", or "member 2" if it has no name.
struct MemberName {
  const Type& structure;
  Word index;
};
std::string describe(MemberName member);

/// In a message: "member 'color' of struct %Light".
struct MemberOf {
  const Type& structure;
  Word index;
};
std::string describe(MemberOf member);

/// The same, for the member that a decoration is on.
struct DecoratedMember {
  const Decorated& decoration;
};
std::string describe(DecoratedMember member);

}  // namespace irvet::spirv
