// The interface between the engine and each IR.
#pragma once

#include <string>
#include <string_view>

#include "base/sink.h"
#include "base/text_writer.h"
#include "irvet/options.h"
#include "irvet/requirements.h"

namespace irvet {

class Drawing;

/// A module in memory. A byte order mark has been stripped from text. The bytes are not null-terminated.
struct Input {
  std::string_view bytes;
  Format format;
};

/// Reads and checks the modules of one IR, one at a time, reusing its tables. Options come from the sink.
/// Each call locates its findings (`Sink::locate`) before it returns.
///
/// `src/IR/IR.h` declares `std::unique_ptr<Backend> make_backend()` and `std::vector<const Rule*> all_rules()`.
class Backend {
 public:
  virtual ~Backend() = default;

  virtual void check(Input input, Sink& sink) = 0;
  /// The minimum target that the module needs. Errors that apply to every target go to the sink.
  virtual Requirements requirements(Input input, Sink& sink) = 0;
  /// The module as text. Only errors that prevent reading it go to the sink.
  virtual void print(Input input, Sink& sink, const TextWriter& write) = 0;
  /// Checks the module, and draws as much of it as can be read, with its findings marked.
  virtual void draw(Input input, Sink& sink, Drawing& drawing) = 0;
};

}  // namespace irvet
