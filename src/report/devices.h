// What the text report does with several devices.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "irvet/report.h"

namespace irvet::report {

/// Merges the findings at one place whose messages are equal up to their device's name.
void merge_devices(Report& report);

/// How many shaders each device can run, and its most frequent obstacle.
class DeviceTable {
 public:
  void add(std::string_view device, const Report& report);
  /// Empty unless there are several devices.
  std::string describe() const;

 private:
  struct Row {
    std::string device;
    std::size_t shaders = 0;
    std::size_t runnable = 0;
    std::map<std::string, std::size_t> obstacles;  // the shaders that each one stops
  };

  std::vector<Row> rows_;
};

}  // namespace irvet::report
