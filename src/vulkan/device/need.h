// A need: one thing that a module requires of a device. `requires` prints needs, and `--device` compares them.
#pragma once

#include <array>
#include <optional>

#include "base/place.h"
#include "base/rule.h"
#include "vulkan/device/device.h"

namespace irvet::vulkan {

struct Need;

/// What all needs of one VUID have in common.
struct NeedKind {
  std::string_view vuid;
  /// For a limit, the amount that is needed: "{} bytes of shared memory". Otherwise the subject that needs something,
  /// where {} is the instruction or operand at the need's place: "{} with the Device scope".
  std::string_view text;
  std::initializer_list<Test> any_of;
  Test only_if;  ///< devices that fail this test are exempt
  /// For an amount that also depends on the device.
  std::int64_t (*amount_on)(const Need&, const Device&) = nullptr;
  /// For a limit that is not a bound: whether the device's `value` will do.
  bool (*accepts)(std::int64_t amount, std::int64_t value) = nullptr;
};

struct Need {
  const Rule* rule;
  const NeedKind* kind;
  std::span<const Test> any_of;  ///< empty if no device can meet it
  Place place;
  Place related;                         ///< a declaration that contributes to it, if any
  std::optional<std::int64_t> amount;    ///< for a limit or a stage mask: replaces the value of the test
  std::array<std::int64_t, 4> inputs{};  ///< for NeedKind::amount_on

  /// The value that the fact of `test` must reach on `device`.
  std::int64_t value_for(Test test, const Device& device) const {
    return kind->amount_on ? kind->amount_on(*this, device) : amount.value_or(test.value);
  }

  bool is_met_by(const Device& device) const {
    if (!device.has(kind->only_if)) return true;
    for (const Test test : any_of) {
      const std::int64_t needed = value_for(test, device);
      const std::int64_t value = device[test.fact];
      if (kind->accepts ? kind->accepts(needed, value) : satisfies(info_of(test.fact).kind, value, needed)) return true;
    }
    return false;
  }
};

/// The needs outlive their module: only their places refer to it.
struct ModuleNeeds {
  std::int32_t minor_version = 0;
  std::vector<Need> needs;
};

}  // namespace irvet::vulkan
