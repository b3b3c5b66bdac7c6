// Reports as JSON, one line each. docs/json.md describes the keys.
#pragma once

#include <string>
#include <string_view>

#include "irvet/report.h"
#include "irvet/requirements.h"

namespace irvet::report {

void write_json(std::string& out, std::string_view file, const Report& report);
void write_json(std::string& out, std::string_view file, const Report& report, const Requirements& requirements);

}  // namespace irvet::report
