// Reports in the forms that the program prints. The results are valid UTF-8, and safe to show in a terminal.
#pragma once

#include <string>
#include <string_view>

#include "irvet/export.h"
#include "irvet/validator.h"

namespace irvet {

/// `file` names the input. The text is empty if there are no findings.
IRVET_API std::string render_text(const Report& report, std::string_view file, bool colored = false);
IRVET_API std::string render_text(const RequirementsResult& result, std::string_view file, bool colored = false);

/// One line, with the keys of docs/json.md.
IRVET_API std::string render_json(const Report& report, std::string_view file);
IRVET_API std::string render_json(const RequirementsResult& result, std::string_view file);

}  // namespace irvet
