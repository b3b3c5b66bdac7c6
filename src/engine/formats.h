// The input formats and their names.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "irvet/options.h"
#include "irvet/report.h"

namespace irvet::engine {

/// Indexed by Format. Each name is also the format's suffix.
inline constexpr std::array<std::string_view, 8> kFormatNames{"spv",  "spvasm", "mlir", "mlirbc",
                                                              "tosa", "tir",    "vgf",  "json"};

constexpr std::string_view name_of(Format format) { return kFormatNames[static_cast<std::size_t>(format)]; }

constexpr Ir ir_of(Format format) {
  if (format == Format::Spv || format == Format::Spvasm) return Ir::Spirv;
  return format == Format::Tir ? Ir::Tint : Ir::Tosa;
}

constexpr bool is_text(Format format) {
  return format == Format::Spvasm || format == Format::Mlir || format == Format::Tir || format == Format::Json;
}

std::optional<Format> format_by_magic(std::string_view bytes);
std::optional<Format> format_by_suffix(std::string_view file_name);

}  // namespace irvet::engine
