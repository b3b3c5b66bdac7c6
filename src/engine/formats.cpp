#include "engine/formats.h"

#include <algorithm>
#include <cctype>

#include "irvet/validator.h"

namespace irvet {

std::optional<Format> engine::format_by_magic(std::string_view bytes) {
  if (bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03")) return Format::Spv;
  if (bytes.starts_with("ML\xEFR")) return Format::Mlirbc;
  if (bytes.starts_with("VGF1") || bytes.starts_with("\xC3\xD2\xE1\xF0")) return Format::Vgf;
  // The offset of a flatbuffer's root comes first. Its top byte distinguishes it from text such as "; A TOSA graph".
  if (bytes.size() >= 8 && bytes.substr(4, 4) == "TOSA" && bytes[3] == '\0') return Format::Tosa;
  return std::nullopt;
}

std::optional<Format> engine::format_by_suffix(std::string_view file_name) {
  const std::size_t dot = file_name.rfind('.');
  if (dot == std::string_view::npos) return std::nullopt;
  const std::string_view suffix = file_name.substr(dot + 1);
  const auto name = std::find_if(kFormatNames.begin(), kFormatNames.end(), [&](std::string_view known) {
    return std::equal(known.begin(), known.end(), suffix.begin(), suffix.end(),
                      [](char lower, unsigned char given) { return lower == std::tolower(given); });
  });
  if (name == kFormatNames.end()) return std::nullopt;
  return static_cast<Format>(name - kFormatNames.begin());
}

std::optional<Format> detect_format(std::string_view bytes, std::string_view file_name) {
  const std::optional<Format> format = engine::format_by_magic(bytes);
  return format ? format : engine::format_by_suffix(file_name);
}

std::optional<Format> guess_text_format(std::string_view text) {
  constexpr std::size_t kHeadBytes = 1 << 16;
  constexpr std::pair<std::string_view, Format> kMarkers[] = {
      {"OpCapability", Format::Spvasm}, {"OpMemoryModel", Format::Spvasm}, {"$B", Format::Tir},
      {" func(", Format::Tir},          {"= struct @", Format::Tir},       {"func.func", Format::Mlir},
      {"tosa.", Format::Mlir},          {"module {", Format::Mlir},        {"regions\":", Format::Json},
  };
  std::optional<Format> earliest;
  std::size_t end = kHeadBytes;
  for (const auto& [marker, format] : kMarkers) {
    if (const std::size_t at = text.substr(0, end).find(marker); at != std::string_view::npos) {
      earliest = format;
      end = at;
    }
  }
  return earliest;
}

}  // namespace irvet
