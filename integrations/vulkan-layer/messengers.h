// Delivers findings to the application's VK_EXT_debug_utils callbacks.
#pragma once

#include <irvet/report.h>

#include <map>
#include <mutex>
#include <string>

#include "vulkan.h"

namespace irvet::layer {

/// The object that a finding is about.
struct Subject {
  VkObjectType type = VK_OBJECT_TYPE_UNKNOWN;
  std::uint64_t handle = 0;  ///< 0 if it does not exist yet
  std::string name;          ///< the application's, or empty
};

/// The loader could call the callbacks too, but would not say what they return.
class Messengers {
 public:
  void add(VkDebugUtilsMessengerEXT handle, const VkDebugUtilsMessengerCreateInfoEXT& info);
  void remove(VkDebugUtilsMessengerEXT handle);

  /// With no messenger, it writes to standard error. Returns whether a callback asks for the call to fail.
  bool send(const Diagnostic& finding, const std::string& text, const Subject& subject);

 private:
  std::mutex mutex_;
  std::map<VkDebugUtilsMessengerEXT, VkDebugUtilsMessengerCreateInfoEXT> messengers_;
};

}  // namespace irvet::layer
