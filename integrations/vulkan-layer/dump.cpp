#include "dump.h"

#include <cstdio>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <stdexcept>

namespace irvet::layer {
namespace {

std::string in_hexadecimal(std::span<const std::uint8_t> bytes) {
  std::string text;
  for (const std::uint8_t byte : bytes) text += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  return text;
}

/// For a POSIX shell. A control character could not be shown safely, so it is replaced.
std::string shell_word(std::string_view word) {
  std::string text = " '";
  for (const char byte : word)
    text += byte == '\'' ? "'\\''" : std::string(1, static_cast<unsigned char>(byte) < ' ' ? '?' : byte);
  return text + '\'';
}

/// The name depends on the content, so saving it again adds no file.
std::string save(const std::filesystem::path& folder, std::string_view content, std::string_view suffix) {
  const std::size_t hash = std::hash<std::string_view>()(content);
  const std::string name = in_hexadecimal({reinterpret_cast<const std::uint8_t*>(&hash), sizeof hash});
  const std::filesystem::path path = folder / (name + std::string(suffix));
  std::ofstream file(path, std::ios::binary);
  if (!file.write(content.data(), static_cast<std::streamsize>(content.size())).flush())
    throw std::runtime_error("cannot write " + path.string());
  return path.string();
}

}  // namespace

std::string dump(const Settings& settings, const Device& device, std::span<const Stage* const> stages) try {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const std::filesystem::path folder = std::filesystem::absolute(settings.dump_folder);
  std::filesystem::create_directories(folder);
  std::string command = "irvet check --no-config --device" + shell_word(save(folder, device_profile(device), ".json"));
  for (const std::string& flag : settings.flags) command += shell_word(flag);
  if (stages.size() > 1) command += " --pipeline";
  std::string files;
  for (const Stage* stage : stages) {
    if (!stage->entry_point.empty()) command += " --entry-point" + shell_word(stage->entry_point);
    for (const SpecValue& constant : stage->spec_values) {
      command += " --spec " + std::to_string(constant.id) +
                 "=bytes:" + in_hexadecimal(std::get<SpecValue::Bytes>(constant.value));
    }
    const std::string file = shell_word(save(folder, *stage->shader.code, ".spv"));
    if (files.find(file) == std::string::npos) files += file;
  }
  save(folder, command + files + '\n', ".sh");
  return "to reproduce: " + command + files;
} catch (const std::runtime_error& error) {
  return std::string("the module was not saved: ") + error.what();
}

}  // namespace irvet::layer
