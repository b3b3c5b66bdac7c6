#include "cli/device_flags.h"

#include <algorithm>

#include "base/format.h"
#include "cli/batch/input_file.h"
#include "engine/device_flag.h"
#include "irvet/device.h"

namespace irvet::cli {
namespace {

void add_device_file(Options& options, const InputPath& file, std::string_view profile) {
  try {
    ReadingTools tools;
    const InputFile text(file, Format::Json, tools);
    std::shared_ptr<const Device> device = parse_device(text.bytes(), profile);
    // Two files may describe the same GPU with different drivers.
    const auto has_same_name = [&](const auto& other) { return device_name(*other) == device_name(*device); };
    if (std::ranges::any_of(options.devices, has_same_name))
      device = parse_device(text.bytes(), profile, formatv("{} ({})", device_name(*device), file.path));
    if (std::ranges::none_of(options.devices, has_same_name)) options.devices.push_back(std::move(device));
  } catch (const ReadError& error) {
    throw engine::UsageError(formatv("{}: {}", file.path, error.message));
  } catch (const std::invalid_argument& error) {
    throw engine::UsageError(formatv("{}: {}", file.path, error.what()));
  }
}

void add_devices(engine::OptionsBuilder& builder, std::string_view value) {
  if (std::ranges::find(engine::kMinimumDeviceNames, value) != std::end(engine::kMinimumDeviceNames))
    return engine::kMinimumDeviceFlag.apply(builder, value);
  // A '#' that a file name or folder follows is part of the path.
  const std::size_t hash = value.rfind('#');
  const bool has_profile =
      hash != std::string_view::npos && !value.ends_with(".json") && value.find('/', hash) == std::string_view::npos;
  const std::string path(has_profile ? value.substr(0, hash) : value);
  std::vector<InputPath> files = find_inputs({&path, 1});
  std::erase_if(files, [&](const InputPath& file) { return file.path != path && !file.path.ends_with(".json"); });
  if (files.empty()) throw engine::UsageError(formatv("{} contains no .json file", path));
  for (const InputPath& file : files) add_device_file(builder.options, file, has_profile ? value.substr(hash + 1) : "");
  builder.target_env_given = true;
}

constexpr engine::Flag kDeviceFlagList[] = {
    {"--device", "FILE[#PROFILE]", "A device to run on: its JSON, a folder of those, or vulkan1.N; repeatable",
     add_devices, engine::kMinimumDeviceNames},
    engine::kEntryPointFlag,
};

}  // namespace

constexpr engine::FlagGroup kDeviceFlags{"Vulkan devices", kDeviceFlagList};

}  // namespace irvet::cli
