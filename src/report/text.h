// Human-readable reports.
#pragma once

#include <string>
#include <string_view>

#include "irvet/report.h"
#include "irvet/requirements.h"

namespace irvet::report {

void write_text(std::string& out, std::string_view file, const Report& report, bool colored);
void write_text(std::string& out, std::string_view file, const Requirements& requirements, bool colored);

}  // namespace irvet::report
