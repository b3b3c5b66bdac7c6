#include "cli/device_flags.h"

#include <algorithm>

#include "base/format.h"
#include "cli/batch/find_inputs.h"
#include "cli/project/files.h"
#include "engine/device_flag.h"
#include "irvet/device.h"

namespace irvet::cli {
namespace {

constexpr std::size_t kMaxDeviceMebibytes = 4;

void add_device_file(Options& options, const std::string& path, std::string_view profile) {
  const std::string json = read_text_file(path, kMaxDeviceMebibytes);
  try {
    std::shared_ptr<const Device> device = parse_device(json, profile);
    // Two files may describe the same GPU with different drivers.
    const auto has_same_name = [&](const auto& other) { return device_name(*other) == device_name(*device); };
    if (std::ranges::any_of(options.devices, has_same_name))
      device = parse_device(json, profile, formatv("{} ({})", device_name(*device), path));
    if (std::ranges::none_of(options.devices, has_same_name)) options.devices.push_back(std::move(device));
  } catch (const std::invalid_argument& error) {
    throw engine::UsageError(formatv("{}: {}", path, error.what()));
  }
}

void add_devices(engine::OptionsBuilder& builder, std::string_view value) {
  if (std::ranges::find(engine::kMinimumDeviceNames, value) != std::end(engine::kMinimumDeviceNames))
    return engine::kMinimumDeviceFlag.apply(builder, value);
  const std::size_t hash = path_exists(value) ? std::string_view::npos : value.rfind('#');
  const std::string path(value.substr(0, hash));
  const std::string_view profile = hash == std::string_view::npos ? "" : value.substr(hash + 1);
  if (!is_folder(path)) return add_device_file(builder.options, path, profile);
  const std::vector<InputPath> files = find_inputs({&path, 1}, Format::Json);
  if (files.empty()) throw engine::UsageError(formatv("the folder {} contains no .json file", path));
  for (const InputPath& file : files) add_device_file(builder.options, file.path, profile);
}

constexpr engine::Flag kDeviceFlagList[] = {
    {"--device", "FILE[#PROFILE]", "A device to run on: its JSON, a folder of those, or vulkan1.N; repeatable",
     add_devices, engine::kMinimumDeviceNames},
    engine::kEntryPointFlag,
};

}  // namespace

constexpr engine::FlagGroup kDeviceFlags{"Vulkan devices", kDeviceFlagList};

}  // namespace irvet::cli
