// What the engine asks of each IR.
#pragma once

#include <string>
#include <string_view>

#include "base/sink.h"
#include "irvet/options.h"
#include "irvet/requirements.h"

namespace irvet {

/// A module in memory. Text has lost its byte order mark; nothing else was changed, and no terminator follows it.
struct Input {
  std::string_view bytes;
  Format format;
};

/// Reads and checks the modules of one IR, one at a time, reusing its tables. The options are the sink's.
/// Each call locates its findings (`Sink::locate`) before it returns.
///
/// `src/IR/IR.h` declares `std::unique_ptr<Backend> make_backend()` and `std::vector<const Rule*> all_rules()`.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual void check(Input input, Sink& sink) = 0;
  /// The least target that the module needs. Faults that no target would allow go to the sink.
  virtual Requirements requirements(Input input, Sink& sink) = 0;
  /// The module as text. Only faults that keep it from being read go to the sink.
  virtual std::string print(Input input, Sink& sink) = 0;
};

}  // namespace irvet
