// The primitive instructions of geometry shaders.
#include "spirv/check/reach.h"
#include "spirv/check/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kGeometryStage{"spirv.primitive.stage",
                              "Instructions that emit vertices or end primitives must only be used in geometry shaders",
                              "SPIR-V 3.3.19"};
constexpr Rule kStream{"spirv.primitive.stream", "A stream must be a constant integer scalar", "SPIR-V 3.3.19"};

void check_primitive(Checker& checker, Inst inst) {
  limit_stages(checker, kGeometryStage, inst, {ExecutionModel::Geometry});
  expect(checker, kStream, inst, inst[0], pattern::ints.constant());
}

constexpr InstructionCheck kGeometryChecks[] = {
    {{Op::EmitVertex, Op::EndPrimitive, Op::EmitStreamVertex, Op::EndStreamPrimitive}, check_primitive},
};

}  // namespace

extern constexpr Topic kPrimitiveTopic{.rules = {&kGeometryStage, &kStream}, .instructions = kGeometryChecks};

}  // namespace irvet::spirv
