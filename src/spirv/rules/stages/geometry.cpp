// The primitive instructions of geometry shaders.
#include "spirv/rules/reach.h"
#include "spirv/rules/topic.h"

namespace irvet::spirv {
namespace {

constexpr Rule kStage{"spirv.primitive.stage", "Only a geometry shader emits vertices and ends primitives",
                      "SPIR-V 3.3.19"};
constexpr Rule kStream{"spirv.primitive.stream", "A stream is named by a constant integer scalar", "SPIR-V 3.3.19"};

constexpr const Rule* kRules[] = {&kStage, &kStream};

void check_primitive(Checker& checker, Inst inst) {
  limit_stages(checker, kStage, inst, {ExecutionModel::Geometry});
  expect(checker, kStream, inst, inst[0], pattern::ints.constant());
}

constexpr InstructionCheck kChecks[] = {
    {{Op::EmitVertex, Op::EndPrimitive, Op::EmitStreamVertex, Op::EndStreamPrimitive}, check_primitive},
};

}  // namespace

extern constexpr Topic kPrimitiveTopic{.rules = kRules, .instructions = kChecks};

}  // namespace irvet::spirv
