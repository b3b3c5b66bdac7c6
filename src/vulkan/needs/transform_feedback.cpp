// The limits of transform feedback and of geometry streams.
#include <algorithm>
#include <map>

#include "spirv/check/reach.h"
#include "spirv/rules/interface/io.h"
#include "vulkan/needs/collector.h"

namespace irvet::vulkan {
namespace {

// clang-format off
constexpr NeedKind kBufferData{"VUID-RuntimeSpirv-Offset-06308", "{} bytes per vertex in one transform feedback buffer", {Fact::maxTransformFeedbackBufferDataSize}};
constexpr NeedKind kStreamData{"VUID-RuntimeSpirv-XfbBuffer-06309", "{} bytes per vertex in one transform feedback stream", {Fact::maxTransformFeedbackStreamDataSize}};
constexpr NeedKind kEmittedStreams{"VUID-RuntimeSpirv-OpEmitStreamVertex-06310", "{} vertex streams", {Fact::maxTransformFeedbackStreams}};
constexpr NeedKind kStreamsOfLines{"VUID-RuntimeSpirv-transformFeedbackStreamsLinesTriangles-06311", "emitting lines or triangles to several streams", {Fact::transformFeedbackStreamsLinesTriangles}};
constexpr NeedKind kDecoratedStreams{"VUID-RuntimeSpirv-Stream-06312", "{} vertex streams", {Fact::maxTransformFeedbackStreams}};
constexpr NeedKind kBufferStride{"VUID-RuntimeSpirv-XfbStride-06313", "a transform feedback stride of {} bytes", {Fact::maxTransformFeedbackBufferDataStride}};
// clang-format on

constexpr Rule kFeedbackRule =
    device_rule<kBufferData, kStreamData, kEmittedStreams, kStreamsOfLines, kDecoratedStreams, kBufferStride>(
        "spirv.device.transform-feedback", "Transform feedback and vertex streams must be within the device's limits");

/// The first stream that a geometry shader emits to, by function.
struct FirstStreams {
  void compute(Checker& checker) { of_function.assign(checker.module.functions.size(), std::nullopt); }
  std::vector<std::optional<std::uint64_t>> of_function;
};

bool outputs_lines_or_triangles(const EntryPoint& entry) {
  return entry.stage == ExecutionModel::Geometry && !entry.modes().has(ExecutionMode::OutputPoints);
}

void add_emitted_stream(NeedCollector& needs, Inst inst) {
  const std::optional<std::uint64_t> stream = inst[0].default_value();
  if (!stream || !needs.function()) return;
  needs.add(kFeedbackRule, kEmittedStreams, inst, std::max(*stream, *stream + 1));
  const EntryPoint* entry = entry_reaching(needs.checker(), *needs.function(), outputs_lines_or_triangles);
  if (!entry || inst.op() != Op::EmitStreamVertex) return;
  std::optional<std::uint64_t>& first = needs.checker().analysis<FirstStreams>().of_function[entry->function->index];
  if (first && first != stream) needs.add(kFeedbackRule, kStreamsOfLines, inst);
  first = stream;
}

void add_captures(NeedCollector& needs, const EntryPoint& entry) {
  if (!needs.checker().has(Capability::TransformFeedback, Capability::GeometryStreams)) return;
  std::map<std::pair<Word, Word>, std::uint64_t> buffer_sizes;  // by stream and buffer
  for (const IoVariable& variable : interface_of(needs.checker(), entry).inputs_and_outputs) {
    if (variable.is_input()) continue;
    variable.for_each_part([&](DecorationTarget part) {
      const auto inherited = [&](Decoration kind) {
        const Decorated* own = part.decorations().find(kind);
        return own ? own : variable.decorations.find(kind);
      };
      const Decorated* stream = inherited(Decoration::Stream);
      if (stream) needs.add(kFeedbackRule, kDecoratedStreams, entry, std::uint64_t{stream->value()} + 1, variable);
      if (const Decorated* stride = inherited(Decoration::XfbStride))
        needs.add(kFeedbackRule, kBufferStride, entry, stride->value(), variable);
      const Decorated* buffer = inherited(Decoration::XfbBuffer);
      const Decorated* offset = part.decorations().find(Decoration::Offset);
      if (!buffer || !offset) return;
      const std::uint64_t end = std::uint64_t{offset->value()} + extent_of(needs.checker(), part.type()).bytes;
      needs.add(kFeedbackRule, kBufferData, entry, end, variable);
      std::uint64_t& size = buffer_sizes[{stream ? stream->value() : 0, buffer->value()}];
      size = std::max(size, end);
    });
  }
  std::map<Word, std::uint64_t> stream_sizes;
  for (const auto& [key, size] : buffer_sizes)
    needs.add(kFeedbackRule, kStreamData, entry, stream_sizes[key.first] += size);
}

constexpr InstructionNeeds kStreamInstructions[] = {
    {{Op::EmitStreamVertex, Op::EndStreamPrimitive}, add_emitted_stream}};

}  // namespace

extern constexpr RuleList kFeedbackRules{&kFeedbackRule};
extern constexpr NeedTopic kFeedbackNeeds{.instructions = kStreamInstructions, .entry_point = add_captures};

}  // namespace irvet::vulkan
