// Recognises files that are commonly passed by mistake, where a reader's first error would not explain the cause.
#pragma once

#include <optional>
#include <string_view>

#include "base/rule.h"
#include "irvet/options.h"

namespace irvet::engine {

struct WrongContent {
  const Rule* rule;
  std::string_view message;
  std::string_view help;
};

/// Looks only at the start of `bytes`.
std::optional<WrongContent> recognise_wrong_content(std::string_view bytes, std::optional<Format> format);

}  // namespace irvet::engine
