// Reports as JSON, one line each. docs/json.md describes the keys.
#pragma once

#include <string>
#include <string_view>

#include "base/text_writer.h"
#include "irvet/report.h"
#include "irvet/requirements.h"

namespace irvet::report {

void write_json(std::string& out, std::string_view file, const Report& report, const TextWriter& drain = {});
void write_json(std::string& out, std::string_view file, const Report& report, const Requirements& requirements);

}  // namespace irvet::report
