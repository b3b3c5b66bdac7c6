// Transform feedback: the captured outputs, with their buffers and offsets.
#include <algorithm>
#include <tuple>

#include "spirv/check/topic.h"
#include "spirv/rules/interface/io.h"

namespace irvet::spirv {
namespace {

constexpr std::string_view kBufferVuid = "VUID-StandaloneSpirv-Offset-04716";
constexpr std::string_view kInputVuid = "VUID-StandaloneSpirv-Offset-12509";
constexpr std::string_view kWideVuid = "VUID-StandaloneSpirv-Offset-04687";
constexpr std::string_view kBlockSizeVuid = "VUID-StandaloneSpirv-Offset-04689";
constexpr std::string_view kBlockStartVuid = "VUID-StandaloneSpirv-Offset-04690";
constexpr std::string_view kNarrowVuid = "VUID-StandaloneSpirv-Offset-04691";

constexpr Rule kUncaptured{
    "spirv.xfb.uncaptured-offset",
    "The members of an input, or of an output without transform feedback, must not have an Offset",
    kStandalone,
    RuleTier::Reference,
    {},
    vuid_list<kBufferVuid, kInputVuid>};
constexpr Rule kNoBuffer{"spirv.xfb.missing-buffer", "An output with an Offset must have an XfbBuffer and an XfbStride",
                         kStandalone, RuleTier::SpecOnly, kBufferVuid};
constexpr Rule kWidth{"spirv.xfb.width", "A captured output must consist of 32-bit and 64-bit components", kStandalone,
                      RuleTier::SpecOnly, "VUID-StandaloneSpirv-Offset-04692"};
constexpr Rule kAlignment{"spirv.xfb.alignment",
                          "The offset and stride of a captured output must be multiples of its widest component's size",
                          "Vulkan, Standalone SPIR-V Validation; SPIR-V 3.2.19",
                          RuleTier::SpecOnly,
                          {},
                          vuid_list<kWideVuid, kBlockSizeVuid, kBlockStartVuid, kNarrowVuid>};
constexpr Rule kOverflow{"spirv.xfb.overflow", "A captured output must fit within its buffer's stride", "SPIR-V 3.2.19",
                         RuleTier::SpecOnly};
constexpr Rule kXfbOverlap{"spirv.xfb.overlap", "Outputs captured in the same buffer must not overlap", kStandalone,
                           RuleTier::SpecOnly, "VUID-StandaloneSpirv-XfbBuffer-04696"};
constexpr Rule kOneStride{"spirv.xfb.stride", "Outputs captured in the same buffer must have the same XfbStride",
                          "SPIR-V 2.16.1", RuleTier::SpecOnly, "VUID-StandaloneSpirv-XfbBuffer-04693"};
constexpr Rule kOneStream{"spirv.xfb.stream", "Outputs captured in the same buffer must have the same Stream",
                          "SPIR-V 2.16.1", RuleTier::SpecOnly, "VUID-StandaloneSpirv-Stream-04694"};
constexpr Rule kOneBuffer{"spirv.xfb.block-buffer", "All members of a block must be captured in the same buffer",
                          kStandalone, RuleTier::SpecOnly, "VUID-StandaloneSpirv-XfbBuffer-04697"};

/// An output or a member of one, with the decorations that it has or inherits.
struct Capture {
  const IoVariable* variable;
  DecorationTarget part;
  const Decorated* offset;
  const Decorated* buffer;
  const Decorated* stride;
  const Decorated* stream;

  Word stream_number() const { return stream ? stream->value() : 0; }
};

struct Captures {
  void compute(Checker& /*checker*/) {}
  std::vector<Capture> all;
};

bool is_wide(const Type& type) { return type.contains(Contains::Float64) || type.contains(Contains::Int64); }

Capture capture_of(const IoVariable& variable, DecorationTarget part) {
  const Decorations own = part.decorations();
  const auto inherited = [&](Decoration kind) {
    return own.has(kind) ? own.find(kind) : variable.decorations.find(kind);
  };
  return {&variable,
          part,
          own.find(Decoration::Offset),
          inherited(Decoration::XfbBuffer),
          inherited(Decoration::XfbStride),
          inherited(Decoration::Stream)};
}

std::uint64_t end_of(Checker& checker, const Capture& capture) {
  return std::uint64_t{capture.offset->value()} + extent_of(checker, capture.part.type()).bytes;
}

void check_capture(Checker& checker, const EntryPoint& entry, const Capture& capture) {
  const IoVariable& variable = *capture.variable;
  const DecorationTarget part = capture.part;
  const Type& type = part.type();
  const Word offset = capture.offset->value();
  const Word alignment = is_wide(type) ? 8 : 4;
  const bool is_narrow =
      type.contains(Contains::Int8) || type.contains(Contains::Int16) || type.contains(Contains::Float16);
  Finding finding;
  if (checker.vulkan() && (!capture.buffer || !capture.stride))
    finding = report_io(checker, kNoBuffer, variable, entry, "{} has an Offset, but no {}", part,
                        capture.buffer ? Decoration::XfbStride : Decoration::XfbBuffer);
  else if (checker.vulkan() && is_narrow)
    finding = report_io(checker, kWidth, variable, entry, "{} is captured, but {} has components narrower than 32 bits",
                        part, type);
  else if (is_narrow || !capture.stride)
    return;
  else if (offset % alignment != 0)
    finding = report_io(checker, {kAlignment, is_wide(type) ? kWideVuid : kNarrowVuid}, variable, entry,
                        "{} is {}, so its Offset of {} must be a multiple of {}", part, type, offset, alignment);
  else if (capture.stride->value() % alignment != 0)
    finding = report_io(checker, {kAlignment, is_wide(type) && part.is_member() ? kBlockSizeVuid : ""}, variable, entry,
                        "{} is {}, so its XfbStride of {} must be a multiple of {}", part, type,
                        capture.stride->value(), alignment);
  else if (end_of(checker, capture) > capture.stride->value())
    finding = report_io(checker, kOverflow, variable, entry, "{} ends at byte {}, past its XfbStride of {}", part,
                        end_of(checker, capture), capture.stride->value());
  finding.note(*capture.offset, "the Offset is specified here");
}

/// `parts` are those of one variable that have an Offset or a buffer.
void check_block(Checker& checker, const EntryPoint& entry, std::span<const Capture> parts) {
  const Capture* first_placed = nullptr;
  const Capture* first_buffered = nullptr;
  bool has_wide_member = false;
  for (const Capture& capture : parts) {
    if (!capture.part.is_member()) continue;
    if (capture.offset && !first_placed) first_placed = &capture;
    has_wide_member |= capture.offset && is_wide(capture.part.type());
    if (capture.buffer && !first_buffered) first_buffered = &capture;
    if (capture.buffer && capture.buffer->value() != first_buffered->buffer->value())
      report_io(checker, kOneBuffer, *capture.variable, entry, "{} is captured in buffer {}, but {} in buffer {}",
                capture.part, capture.buffer->value(), first_buffered->part, first_buffered->buffer->value());
  }
  if (has_wide_member && !is_wide(first_placed->part.type()) && first_placed->offset->value() % 8 == 4)
    report_io(checker, {kAlignment, kBlockStartVuid}, *first_placed->variable, entry,
              "{} captures 64-bit members, so its first Offset, {}, must be a multiple of 8", *first_placed->variable,
              first_placed->offset->value());
}

/// `captures` are those of one buffer, by offset.
void check_buffer(Checker& checker, const EntryPoint& entry, std::span<const Capture> captures) {
  const Capture* strided = nullptr;
  const Capture* furthest = nullptr;
  bool has_two_strides = false;
  bool has_two_streams = false;
  for (const Capture& capture : captures) {
    const auto report = [&](const Rule& rule, const Capture& other, std::string_view fault) {
      report_io(checker, rule, *capture.variable, entry, "{} and {} are both captured in buffer {}, but {}", other.part,
                capture.part, capture.buffer->value(), fault)
          .note(other.part, "{} is declared here", other.part);
    };
    if (capture.stride && strided && capture.stride->value() != strided->stride->value() &&
        !std::exchange(has_two_strides, true))
      report(kOneStride, *strided, "have different XfbStride values");
    if (capture.stride) strided = &capture;
    if (!capture.offset) continue;
    if (furthest && capture.stream_number() != furthest->stream_number() && !std::exchange(has_two_streams, true))
      report(kOneStream, *furthest, "have different Stream values");
    if (furthest && capture.offset->value() < end_of(checker, *furthest))
      report(kXfbOverlap, *furthest, "their bytes overlap");
    if (!furthest || end_of(checker, capture) > end_of(checker, *furthest)) furthest = &capture;
  }
}

void check_buffers(Checker& checker, const EntryPoint& entry, std::vector<Capture>& captures) {
  std::erase_if(captures, [](const Capture& capture) { return !capture.buffer; });
  const auto key = [](const Capture& capture) {
    return std::tuple(capture.buffer->value(), capture.offset ? capture.offset->value() : kNone, capture.variable,
                      capture.part.member);
  };
  std::sort(captures.begin(), captures.end(), [&](const Capture& a, const Capture& b) { return key(a) < key(b); });
  for (auto first = captures.begin(); first != captures.end();) {
    const auto last = std::find_if(first, captures.end(), [&](const Capture& capture) {
      return capture.buffer->value() != first->buffer->value();
    });
    check_buffer(checker, entry, {first, last});
    first = last;
  }
}

void check_uncaptured(Checker& checker, const EntryPoint& entry, const IoVariable& variable) {
  const Decorated* offset = extent_of(checker, *variable.type).member_offset;
  // NVIDIA's task memory is an explicitly laid out input or output.
  if (!offset || variable.has_anywhere(Decoration::PerTaskNV)) return;
  // The reference looks neither into arrays nor into inner structs, and rust-gpu leaves offsets there.
  const bool is_top_level = find_on_members(checker.module, *variable.type, Decoration::Offset) != nullptr;
  report_io(checker,
            {kUncaptured, is_top_level ? RuleTier::Reference : RuleTier::Tolerated,
             variable.is_input() ? kInputVuid : kBufferVuid},
            variable, entry, "{} is not captured by transform feedback, so its members cannot have an Offset", variable)
      .note(*offset, "{} has an Offset here", DecoratedMember{*offset})
      .help("declare a separate struct for the interface");
}

void check_transform_feedback(Checker& checker, const EntryPoint& entry) {
  const bool can_capture = checker.has(Capability::TransformFeedback);
  std::vector<Capture>& captures = checker.analysis<Captures>().all;
  captures.clear();
  for (const IoVariable& variable : interface_of(checker, entry).inputs_and_outputs) {
    if (variable.is_input() || !can_capture) {
      if (variable.is_new && *variable.structure) check_uncaptured(checker, entry, variable);
      continue;
    }
    if (!kClassicStages.contains(entry.stage)) continue;
    const std::size_t first = captures.size();
    variable.for_each_part([&](DecorationTarget part) {
      const Capture capture = capture_of(variable, part);
      if (capture.offset && variable.is_new) check_capture(checker, entry, capture);
      if (capture.offset || capture.buffer) captures.push_back(capture);
    });
    if (variable.is_new && checker.vulkan()) check_block(checker, entry, std::span(captures).subspan(first));
  }
  if (!captures.empty()) check_buffers(checker, entry, captures);
}

}  // namespace

extern constexpr Topic kTransformFeedbackTopic{.rules = {&kUncaptured, &kNoBuffer, &kWidth, &kAlignment, &kOverflow,
                                                         &kXfbOverlap, &kOneStride, &kOneStream, &kOneBuffer},
                                               .entry_point = check_transform_feedback};

}  // namespace irvet::spirv
