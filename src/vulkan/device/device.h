// A Vulkan device: a value for each fact.
#pragma once

#include <array>
#include <bitset>
#include <string>
#include <utility>
#include <vector>

#include "irvet/device.h"
#include "vulkan/device/registry.h"

namespace irvet {
namespace vulkan {

/// A combination of types that cooperative matrices or vectors support.
struct Combination {
  enum class List : std::uint8_t { Matrix, MatrixNv, FlexibleMatrix, Matrix2, Vector };
  /// A vector's input, its interpretation, and those of the matrix and the bias are A, B, C and Bias.
  enum Field : std::uint8_t { M, N, K, A, B, C, Bias, Result, Saturates, Transposes, Scope, Invocations, kFieldCount };

  List list;
  std::array<std::int64_t, kFieldCount> fields{};
};

inline constexpr std::pair<std::string_view, Combination::List> kCombinationLists[] = {
    {"VkCooperativeMatrixPropertiesKHR", Combination::List::Matrix},
    {"VkCooperativeMatrixPropertiesNV", Combination::List::MatrixNv},
    {"VkCooperativeMatrixFlexibleDimensionsPropertiesNV", Combination::List::FlexibleMatrix},
    {"VkCooperativeMatrixProperties2EXT", Combination::List::Matrix2},
    {"VkCooperativeVectorPropertiesNV", Combination::List::Vector},
};

// clang-format off
inline constexpr std::pair<std::string_view, Combination::Field> kCombinationFields[] = {
    {"MSize", Combination::M}, {"MGranularity", Combination::M},
    {"NSize", Combination::N}, {"NGranularity", Combination::N},
    {"KSize", Combination::K}, {"KGranularity", Combination::K},
    {"AType", Combination::A}, {"inputType", Combination::A},
    {"BType", Combination::B}, {"inputInterpretation", Combination::B},
    {"CType", Combination::C}, {"matrixInterpretation", Combination::C},
    {"biasInterpretation", Combination::Bias},
    {"ResultType", Combination::Result}, {"DType", Combination::Result}, {"resultType", Combination::Result},
    {"saturatingAccumulation", Combination::Saturates}, {"transpose", Combination::Transposes},
    {"scope", Combination::Scope},
    {"workgroupInvocations", Combination::Invocations}, {"invocations", Combination::Invocations},
};
// clang-format on

/// Whether `value` is at least as good as `needed`.
inline bool satisfies(FactKind kind, std::int64_t value, std::int64_t needed) {
  if (is_mask(kind)) return (value & needed) == needed;
  return kind == FactKind::Minimum ? value <= needed : value >= needed;
}

}  // namespace vulkan

/// It is first filled with what its description states. `complete` then adds what follows from that.
class Device {
 public:
  using Fact = vulkan::Fact;
  static constexpr std::size_t kMaxCombinations = 1024;

  std::string name;
  DeviceFeatures features = DeviceFeatures::Supported;
  bool is_from_file = false;
  std::vector<vulkan::Combination> combinations;

  std::int64_t operator[](Fact fact) const { return values_[index_of(fact)]; }
  bool has(vulkan::Test test) const {
    return vulkan::satisfies(info_of(test.fact).kind, (*this)[test.fact], test.value);
  }
  bool states(Fact fact) const { return stated_[index_of(fact)]; }
  /// Whether it has a version or an extension that defines a feature or property.
  bool defines(Fact fact) const { return defined_[index_of(fact)]; }

  /// If the fact is stated already, the better value counts.
  void state(Fact fact, std::int64_t value);
  /// As in DeviceBuilder.
  bool add_extension(std::string_view extension);
  bool set(std::string_view structure, std::string_view member, std::int64_t value);
  bool add_combination(std::string_view structure);

  /// Adds what `other` states.
  void unite(const Device& other);
  /// Keeps only what `other` states too.
  void intersect(const Device& other);
  /// Adds mandatory features and guaranteed limits, and drops the features that nothing defines.
  void complete();

 private:
  static std::size_t index_of(Fact fact) { return static_cast<std::size_t>(fact); }
  void add_mandatory_features();

  std::array<std::int64_t, vulkan::kFactCount> values_{};
  std::bitset<vulkan::kFactCount> stated_;
  std::bitset<vulkan::kFactCount> defined_;
};

}  // namespace irvet
