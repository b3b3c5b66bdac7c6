// Human-readable reports.
#pragma once

#include <string>
#include <string_view>

#include "base/text_writer.h"
#include "irvet/report.h"
#include "irvet/requirements.h"

namespace irvet::report {

/// Appends to `out`. If there is a `drain`, `out` is emptied into it whenever it grows large.
void write_text(std::string& out, std::string_view file, const Report& report, bool colored,
                const TextWriter& drain = {});
void write_text(std::string& out, std::string_view file, const Requirements& requirements, bool colored);

}  // namespace irvet::report
