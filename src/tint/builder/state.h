// A module plus the state for editing it: its own text, and links to parent blocks and previous instructions.
#pragma once

#include <stdexcept>
#include <string>
#include <unordered_map>

#include "base/platform.h"
#include "irvet/tint/builder.h"
#include "tint/read/reader.h"

namespace irvet::tint {

struct IRVET_HIDDEN Builder::State {
  struct Links {
    Block block{};  ///< None while it is detached
    Instruction previous{};
    bool is_removed = false;
  };

  State() { index(); }
  /// Rebuilds the links from the module.
  void index();

  template <typename... Args>
  static void require(bool condition, FormatString<Args...> format, const Args&... args) {
    if (!condition)
      throw std::invalid_argument("irvet::tint::Builder: " + vformatv(format_text(format), {format_arg(args)...}));
  }
  // Each returns its argument, or throws if it is not a handle of this module.
  Type known(Type type) const;
  Value known(Value value) const;
  Block known(Block block) const;
  Function known(Function function) const;
  Instruction known(Instruction instruction) const;
  template <typename Handle>
  void know_all(const std::vector<Handle>& handles) const {
    for (const Handle handle : handles) known(handle);
  }

  /// Adds to the text that the module's names point into.
  Range keep(std::string_view bytes);
  Range keep_name(std::string_view name);
  Range add_operands(const Values& values);
  Handles<Value> add_values(ValueKind kind, std::uint32_t owner, const Types& types);
  Type intern(const TypeKey& key);
  Instruction add(Opcode opcode, const Values& operands, const Types& results);
  Instruction add_branch(Op op, Instruction control, const Values& operands);
  void link(Instruction instruction);
  void unlink(Instruction instruction);

  std::string text;
  Module module;
  Reader reader{module};  // maps names to structs
  Table<Instruction, Links> links;
  Table<Block, Instruction> owners;
  std::unordered_map<Instruction, Block> last_cases;
  Block block = Block::Root;
  Instruction before{};  ///< None at the end of `block`
};

}  // namespace irvet::tint
