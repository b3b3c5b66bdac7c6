#include "scan_target.h"

#include <cstdlib>
#include <string>
#include <vector>

#include "engine/formats.h"
#include "engine/scan/scan.h"

namespace irvet::fuzz {

void scan(std::string_view input) {
  // In a block of its own, so that AddressSanitizer guards both of its ends.
  const std::vector<char> copy(input.begin(), input.end());
  std::size_t total = 0;
  engine::scan_for_modules({copy.data(), copy.size()}, [&](const engine::EmbeddedModule& module) {
    const std::string bytes(module.bytes);
    total += bytes.size();
    // A character of source code is at most one word, and may also be a part of a binary module.
    const bool is_in_file = module.offset <= input.size() && total <= 5 * input.size();
    const bool is_module = engine::format_by_magic(bytes) == Format::Spv && bytes.size() > 20;
    if (!is_in_file || !is_module || (module.line == 0 && !input.substr(module.offset).starts_with(bytes)))
      std::abort();
  });
}

}  // namespace irvet::fuzz
