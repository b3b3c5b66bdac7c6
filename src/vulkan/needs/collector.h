// The one pass that turns a module and its entry points into needs. Each file of this folder is a NeedTopic.
#pragma once

#include <optional>

#include "spirv/check/checker.h"
#include "spirv/rules/layout/size.h"
#include "vulkan/device/need.h"

namespace irvet::vulkan {

using namespace spirv;  // NOLINT(google-build-using-namespace): everything here is about SPIR-V

using EntryPoints = std::span<const EntryPoint* const>;

inline constexpr std::string_view kRuntimeSection = "Vulkan, Runtime SPIR-V Validation";

class NeedCollector {
 public:
  void compute(Checker& checker);
  /// The result lasts until the next call.
  std::span<const Need> collect(EntryPoints entries);

  Checker& checker() const { return *checker_; }
  const Module& module() const { return checker_->module; }
  const WorkgroupSizes& sizes();
  /// The stages of the selected entry points that reach the current instruction, or that of the current entry point.
  StageSet stages() const { return stages_; }
  const Function* function() const { return function_; }

  /// Of each kind, an entry point keeps only its first need or the one with the largest amount, and so does the module.
  void add(const Rule& rule, const NeedKind& kind, Place place) { add({&rule, &kind, kind.any_of, place}); }
  void add(const Rule& rule, const NeedKind& kind, Place place, std::uint64_t amount, Place related = {});
  void add(const Need& need);
  /// For a kind whose fact is a mask of stages: it must include the current ones.
  void add_stages(const Rule& rule, const NeedKind& kind, Place place);

 private:
  void find_stages(EntryPoints entries);
  void collect_variables(EntryPoints entries);
  void collect_instructions();

  Checker* checker_ = nullptr;
  std::optional<WorkgroupSizes> sizes_;
  std::vector<Need> needs_;
  std::size_t scope_begin_ = 0;  // the first need that a new one may repeat
  bool is_whole_module_ = true;  // unless only some of its entry points are selected
  std::vector<StageSet> stages_of_function_;
  StageSet stages_;
  const Function* function_ = nullptr;
};

struct InstructionNeeds {
  std::initializer_list<Op> ops;
  void (*add)(NeedCollector&, Inst);
  bool (*also_for)(const InstructionInfo&) = nullptr;  ///< selects more opcodes, such as a whole class
  bool (*applies)(const Module&) = nullptr;            ///< to skip common opcodes in most modules
};

/// Every field is optional.
struct NeedTopic {
  void (*whole_module)(NeedCollector&) = nullptr;
  void (*global_variable)(NeedCollector&, Inst) = nullptr;
  std::span<const InstructionNeeds> instructions;
  void (*entry_point)(NeedCollector&, const EntryPoint&) = nullptr;
};

inline void append_vuids(std::vector<std::string>& vuids, const NeedKind& kind) { vuids.emplace_back(kind.vuid); }
template <typename Row>
void append_vuids(std::vector<std::string>& vuids, const Row& row) {
  if constexpr (std::is_array_v<Row>)
    for (const auto& element : row) append_vuids(vuids, element);
  else
    append_vuids(vuids, row.need);
}

/// A rule with the VUIDs of `kKinds`: each is a NeedKind, a row with one as its `need`, or an array of either.
template <const auto&... kKinds>
constexpr Rule device_rule(std::string_view id, std::string_view summary, std::string_view spec = kRuntimeSection) {
  return {id, summary, spec, RuleTier::Reference, {}, [] {
            std::vector<std::string> vuids;
            (append_vuids(vuids, kKinds), ...);
            return vuids;
          }};
}

/// 0, 1 or 2 for a width of 16, 32 or 64 bits.
inline std::optional<std::size_t> width_index(Word width) {
  return is_one_of(width, 16U, 32U, 64U) ? std::optional<std::size_t>(width / 32) : std::nullopt;
}

inline bool is_scope(Operand operand, Scope scope) { return operand.default_value() == static_cast<Word>(scope); }

}  // namespace irvet::vulkan
