// A finding's table as text.
#pragma once

#include <string>
#include <vector>

#include "irvet/report.h"

namespace irvet::report {

/// The heading and the rows, aligned and printable. The marked row starts with '>'. An empty table has no lines.
std::vector<std::string> lines_of(const Table& table);

}  // namespace irvet::report
