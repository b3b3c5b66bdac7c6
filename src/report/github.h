// Reports as workflow commands, which GitHub Actions turns into annotations.
#pragma once

#include <string>
#include <string_view>

#include "irvet/report.h"

namespace irvet::report {

void write_github(std::string& out, std::string_view file, const Report& report);

}  // namespace irvet::report
