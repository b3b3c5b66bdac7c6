// Bytes to a Module, in one pass.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/sink.h"
#include "spirv/module/module.h"
#include "spirv/read/id_resolver.h"
#include "spirv/read/runs.h"
#include "spirv/read/shape.h"

namespace irvet::spirv {

class Reader {
 public:
  /// The words of a binary, in the host's byte order: `bytes` itself if possible, or else a copy that is valid until
  /// the next call. Reports an error and returns nothing if it is not SPIR-V.
  std::optional<std::span<const Word>> words_of(std::string_view bytes, Sink& sink);

  /// Fills `module`, which was reset with its words. Returns false if it is damaged; then its words end where the
  /// damage begins, and no rule may look at it.
  bool read(Module& module, Sink& sink);

 private:
  Shapes shapes_;
  std::vector<Word> copy_;
  FlatVector<ForwardUse> forward_uses_;
  RunReader runs_{shapes_, forward_uses_};
};

}  // namespace irvet::spirv
