// An MLIR text as a whole: one model, several with `// -----` between them, or a log of the IR around each pass.
#pragma once

#include <functional>

#include "tosa/read/reading.h"

namespace irvet::tosa {

using PartVisitor = std::function<void(const Graph& graph, Reader& reader, bool is_dump)>;

/// Reads each part alone, calls `visit` if it can be read, and locates the findings.
void for_each_text_part(std::string_view text, Sink& sink, const PartVisitor& visit);

}  // namespace irvet::tosa
