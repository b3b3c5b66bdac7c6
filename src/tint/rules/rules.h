// The functions that each rule file exports to the walk and to the other rule files.
#pragma once

#include <vector>

#include "base/platform.h"
#include "irvet/requirements.h"
#include "tint/rules/context.h"

namespace irvet::tint {

// types.cpp
bool check_new_type(Context& context, Type type, Place use);
/// Checks a type on its first use. Returns false if values of this type cannot be checked further.
inline bool check_type(Context& context, Type type, Place use) {
  return context.types[type].verdict == Verdict::Usable || check_new_type(context, type, use);
}

// values.cpp
/// Checks a use of a value that is not Visible. False if the instruction cannot be checked further.
bool check_unusual_operand(Context& context, Op op, Operand operand, bool is_first);
IRVET_COLD void report_counts(Context& context, const InstructionData& instruction);
bool check_unusual_result(Context& context, const InstructionData& instruction, Value result);
inline bool check_result(Context& context, const InstructionData& instruction, Value result) {
  return context.types[context.module[result].type].is_valid_result ||
         check_unusual_result(context, instruction, result);
}
/// Reports an operand whose type is not `expected`. `what` names the operand in the message.
Finding require_type(Context& context, const Rule& rule, Operand operand, Type expected, std::string_view what);
/// The same for a result, where `why` explains how the operands determine its type.
void require_result(Context& context, const Rule& rule, const Checked& instruction, Type expected,
                    std::string_view why);
bool check_element_count(Context& context, Type type, Place place);

// declarations.cpp
/// Checks that the root block may contain the instruction, and returns how its results may be used.
Visibility check_root_instruction(Context& context, const InstructionData& instruction);
void check_var(Context& context, const Checked& var);
void check_override(Context& context, const Checked& override);
void check_override_ids(Context& context);
void check_let(Context& context, const Checked& let);
void check_phony(Context& context, const Checked& phony);
void check_binding_point(Context& context, Type type, const Attributes& attributes, Place place);

// memory.cpp
void check_load(Context& context, const Checked& load);
void check_store(Context& context, const Checked& store);
void check_vector_element(Context& context, const Checked& load_or_store);
void check_view_cast(Context& context, const Checked& cast);
void check_alignment(Context& context, const Checked& instruction, std::uint32_t align);

// composites.cpp
void check_access(Context& context, const Checked& access);
void check_swizzle(Context& context, const Checked& swizzle);
void check_construct(Context& context, const Checked& construct);

// calls.cpp
void check_intrinsic(Context& context, const Checked& call);
void check_convert(Context& context, const Checked& convert);
void check_short_circuit(Context& context, const Checked& instruction);
void check_user_call(Context& context, const Checked& call);

// functions.cpp
/// Checks a function's first line, and brings its parameters into scope.
void check_signature(Context& context, const FunctionData& function);
void check_entry_point_names(Context& context);

// attributes.cpp
/// Something that may be an input or an output of a shader: a parameter, a return value, a variable or a member.
struct IoItem {
  Site site;
  Type type;  ///< for a variable, its store type
  Attributes attributes;
  Place place;
  Place reached_from;  ///< the declaration whose type holds a member, or the entry point that uses a variable

  IoItem member(const Module& module, const MemberData& data) const {
    return {kOnMember, data.type, module[data.attributes], place_of(data.name),
            site == kOnMember ? reached_from : place};
  }
};
/// Where an item is within an input or an output.
struct IoNesting {
  int depth = 0;
  bool is_inside_location = false;
};

/// Calls `visit(item, nesting)` on `root`. If that returns a struct, visits its members in the same way, one level
/// deeper than `visit` left `nesting`. It does not recurse, as 255 levels would overflow a small stack.
template <typename Visit>
void visit_with_members(const Module& module, const IoItem& root, Visit visit) {
  struct Level {
    std::span<const MemberData> members;
    IoNesting nesting;
  };
  FlatVector<Level> levels;
  const auto enter = [&](const IoItem& item, IoNesting nesting) {
    const Type inner = visit(item, nesting);
    ++nesting.depth;
    if (inner != Type::None) levels.push_back({module.types.members(inner), nesting});
  };
  for (enter(root, {}); !levels.empty();) {
    const Level level = levels.back();
    if (level.members.empty()) {
      levels.pop_back();
      continue;
    }
    levels.back().members = level.members.subspan(1);
    enter(root.member(module, level.members[0]), level.nesting);
  }
}

Finding vreport_item(Context& context, const Rule& rule, const IoItem& item, fmt::string_view format, FormatArgs args);
/// Reports a finding on an item, unless it already has an error.
template <typename... Args>
IRVET_COLD Finding report_item(Context& context, const Rule& rule, const IoItem& item, FormatString<Args...> format,
                               const Args&... args) {
  return vreport_item(context, rule, item, format_text(format), {format_arg(args)...});
}
void check_attribute_site(Context& context, const Attributes& attributes, Site site, Place place);
/// Checks the rules on an item's own attributes that apply in every stage.
void check_attributes(Context& context, const IoItem& item);
/// Checks the interpolation of an item and of all its members.
void check_interpolation(Context& context, const IoItem& item);
/// Checks that an input or output, or each of its members, has exactly one IO attribute.
void check_annotations(Context& context, const IoItem& item);
enum class Direction : std::uint8_t { Input, Output };
constexpr std::string_view describe(Direction direction) { return direction == Direction::Input ? "input" : "output"; }
void check_builtin_stage(Context& context, const IoItem& item, Stage stage, Direction direction, bool is_in_variable);
void report_bool(Context& context, const IoItem& item);

// interface.cpp
/// Checks each entry point's inputs, outputs and resources. If `usage` is given, describes them there.
void check_interfaces(Context& context, std::vector<EntryPointUsage>* usage);
/// Marks the globals that `check_interfaces` needs to find from each entry point.
void mark_tracked_globals(Context& context, bool wants_usage);

// call_graph.cpp
/// Reports recursion, and completes the summaries.
void check_recursion(Context& context);
void check_stage_limits(Context& context);

}  // namespace irvet::tint
