// Checks the inputs of a batch as the stages of one pipeline.
#pragma once

#include "cli/batch/batch.h"

namespace irvet::cli {

/// As `run_batch`, on the calling thread.
void run_pipeline(const Batch& batch, const Deliver& deliver);

}  // namespace irvet::cli
