// Reports as workflow commands, which GitHub Actions turns into annotations.
#pragma once

#include <string>
#include <string_view>

#include "base/text_writer.h"
#include "irvet/report.h"

namespace irvet::report {

void write_github(std::string& out, std::string_view file, const Report& report, const TextWriter& drain = {});

}  // namespace irvet::report
