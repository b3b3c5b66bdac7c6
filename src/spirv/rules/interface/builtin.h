// A built-in as one entry point sees it.
#pragma once

#include "base/platform.h"
#include "spirv/rules/interface/builtin_table.h"
#include "spirv/rules/interface/io.h"

namespace irvet::spirv {

inline constexpr std::string_view kBuiltInChapter = "Vulkan, Built-In Variables";

inline bool is_built_in(Decorations decorations, BuiltIn wanted) {
  const Decorated* found = decorations.find(Decoration::BuiltIn);
  return found && found->parameter().as<BuiltIn>() == wanted;
}

struct BuiltInUse {
  const EntryPoint& entry;
  const IoVariable& variable;
  DecorationTarget part;  ///< the variable, or a member of its struct
  const Decorated& decoration;
  const BuiltInRow& row;

  BuiltIn built_in() const { return row.built_in; }
  /// Whether the built-in itself, or the variable that contains it, has the decoration.
  bool has(Decoration kind) const { return part.decorations().has(kind) || variable.decorations.has(kind); }

  /// Reports under `rule`, or under its substitute in the cases that the reference does not check.
  template <typename... Args>
  IRVET_COLD Finding report(Checker& checker, const Rule& rule, std::string_view vuid, FormatString<Args...> format,
                            const Args&... args) const {
    return report_io(checker, cite(rule, vuid), variable, entry, format, args...)
        .note(decoration, "{} is decorated {} here", part, built_in());
  }
  std::string vuid(Word number) const { return built_in_vuid(built_in(), number); }
  std::string type_vuid() const;

 private:
  Citation cite(const Rule& rule, std::string_view cited) const;
};

/// Checks the extra requirements of some built-ins: modes, capabilities, decorations and array lengths.
void check_built_in_needs(Checker& checker, const BuiltInUse& use);

}  // namespace irvet::spirv
