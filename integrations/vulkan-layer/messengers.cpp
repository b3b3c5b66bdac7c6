#include "messengers.h"

#include <cstdio>

#include "settings.h"

namespace irvet::layer {
namespace {

/// FNV-1a, so that a message's number is the same in every run.
std::int32_t number_of(std::string_view id) {
  std::uint32_t hash = 2166136261;
  for (const unsigned char byte : id) hash = (hash ^ byte) * 16777619;
  return static_cast<std::int32_t>(hash);
}

}  // namespace

void Messengers::add(VkDebugUtilsMessengerEXT handle, const VkDebugUtilsMessengerCreateInfoEXT& info) {
  const std::lock_guard lock(mutex_);
  messengers_[handle] = info;
}

void Messengers::remove(VkDebugUtilsMessengerEXT handle) {
  const std::lock_guard lock(mutex_);
  messengers_.erase(handle);
}

bool Messengers::send(const Diagnostic& finding, const std::string& text, const Subject& subject) {
  const auto severity = finding.severity == Severity::Error ? VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT
                                                            : VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT;
  constexpr VkDebugUtilsMessageTypeFlagsEXT kType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
  const std::string id = finding.vuid.empty() ? std::string(finding.rule) : finding.vuid;
  const VkDebugUtilsObjectNameInfoEXT object{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                             .objectType = subject.type,
                                             .objectHandle = subject.handle,
                                             .pObjectName = subject.name.empty() ? nullptr : subject.name.c_str()};
  const VkDebugUtilsMessengerCallbackDataEXT data{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CALLBACK_DATA_EXT,
                                                  .pMessageIdName = id.c_str(),
                                                  .messageIdNumber = number_of(id),
                                                  .pMessage = text.c_str(),
                                                  .objectCount = 1,
                                                  .pObjects = &object};
  // A callback must not call Vulkan, so the lock can be held.
  const std::lock_guard lock(mutex_);
  if (messengers_.empty()) std::fprintf(stderr, "%s: %s\n\n", kLayerName, text.c_str());
  bool fails = false;
  for (const auto& [handle, messenger] : messengers_)
    if ((messenger.messageSeverity & severity) != 0 && (messenger.messageType & kType) != 0)
      fails |= messenger.pfnUserCallback(severity, kType, &data, messenger.pUserData) != VK_FALSE;
  return fails;
}

}  // namespace irvet::layer
