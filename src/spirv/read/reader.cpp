#include "spirv/read/reader.h"

#include <cstring>

#include "spirv/grammar/target.h"
#include "spirv/read/decoder.h"
#include "spirv/read/definitions.h"
#include "spirv/read/layout.h"

namespace irvet::spirv {
namespace {

constexpr Rule kHeader{"spirv.binary.header",
                       "A module must be a whole number of words, and begin with a five-word header", "SPIR-V 2.3",
                       RuleTier::Essential};
constexpr Rule kKnownVersion{"spirv.binary.version", "The header must name a SPIR-V version from 1.0 to 1.6",
                             "SPIR-V 2.3", RuleTier::Essential};
constexpr Rule kSchema{"spirv.binary.schema", "The header's last word must be 0", "SPIR-V 2.3", RuleTier::SpecOnly};
constexpr Rule kTargetVersion{"spirv.version.target", "The target environment must support the module's version",
                              "The client API's SPIR-V environment"};
constexpr Rule kIdBound{"spirv.limit.id-bound", "The id bound must be at most 4,194,303, or --max-id-bound",
                        "SPIR-V 2.17"};
constexpr Rule kGroupLimit{"spirv.limit.group-decorations",
                           "Decoration groups must apply at most a million decorations", "A limit of irvet",
                           RuleTier::Essential};

constexpr std::size_t kMaxWords = std::size_t{1}
                                  << 30;  // so that a place and a word count add up without overflowing a Word

Place header_word(Word index) { return {index, 1}; }

bool check_header(const Module& module, Sink& sink) {
  const SpirvOptions& options = sink.options().spirv;
  if ((module.words[1] & 0xFF0000FF) != 0 || module.version < Version{1, 0} || module.version > kLatestVersion) {
    sink.report(kKnownVersion, header_word(1), "the version word {:#010x} is not a SPIR-V version from 1.0 to {}",
                module.words[1], kLatestVersion);
    return false;
  }
  if (const Target& target = target_of(options.target_env); module.version > target.spirv_version)
    sink.report(kTargetVersion, header_word(1), "the module is SPIR-V {}, but {} supports versions up to {}",
                module.version, target, target.spirv_version)
        .help("compile for {}, or pass a later --target-env", target);
  if (module.bound > options.limits.max_id_bound)
    sink.report(kIdBound, header_word(3), "the id bound {} exceeds the limit of {}", module.bound,
                options.limits.max_id_bound)
        .help("compact the ids, or raise --max-id-bound");
  if (module.words[4] != 0)
    sink.report(kSchema, header_word(4), "the reserved header word is {}, but must be 0", module.words[4]);
  return true;
}

/// Phases 1 and 2 for one instruction. Returns false if it is damaged.
bool read_instruction(Module& module, Decoder& decoder, LayoutTracker& layout, IdResolver& ids, RunReader& runs,
                      Word at, const OpcodeShape& shape) {
  const Word end = at + (module.words[at] >> 16);
  const Decoded decoded = decoder.decode(at, end - at, shape);
  if (decoded == Decoded::Damaged) [[unlikely]]
    return false;

  const Word head = shape.head;
  const Inst inst(module, at, static_cast<Op>(module.words[at] & 0xFFFF), head);
  const bool is_placed = layout.admit(inst, shape.section);
  const Type* type = is_placed && head == 3 ? ids.check_result_type(inst) : &kNoType;
  // The text can be long, and comes after the instruction's few ids.
  const bool ends_in_text = shape.section == Section::Sources;
  const Word ids_end = ends_in_text ? std::min(end, at + Word{Module::kKindsSlack}) : end;
  const bool is_indirect = is_one_of(inst.op(), Op::ExtInst, Op::SpecConstantOp);
  const ExpectRow& expected = is_indirect ? expected_by(inst, shape.expected) : shape.expected;
  const bool is_valid =
      is_placed && ids.check_operands(inst, at + head, ids_end, expected) && type && decoded == Decoded::Valid;
  if (!is_valid) [[unlikely]]
    module.mark_faulty(at);

  if (head == 1) {
    if (is_placed && (shape.section <= Section::Declarations || !is_valid)) record(module, inst);
  } else if (!ids.check_result(module.operand_at(at + head - 1))) [[unlikely]] {
    module.mark_faulty(at);
    runs.forget(module.words[at + head - 1]);
  } else if (!is_valid) [[unlikely]] {
    define_faulty(module, inst, is_placed ? layout.block() : kNone);
  } else {
    define(module, inst, *type, layout);
  }
  return true;
}

}  // namespace

std::optional<std::span<const Word>> Reader::words_of(std::string_view bytes, Sink& sink) {
  const std::size_t count = bytes.size() / sizeof(Word);
  Word magic = 0;
  if (count > 0) std::memcpy(&magic, bytes.data(), sizeof magic);
  const bool is_swapped = magic == swap_bytes(kMagicNumber);
  if (count > 0 && magic != kMagicNumber && !is_swapped)
    sink.report(kHeader, header_word(0), "the first word is {:#010x}, not SPIR-V's magic number {:#010x}", magic,
                kMagicNumber);
  else if (count < kHeaderWords)
    sink.report(kHeader, {count, 1}, "the module ends after {}, inside its header", Counted{bytes.size(), "byte"});
  else if (count > kMaxWords)
    sink.report(kHeader, header_word(0), "the module is larger than irvet's limit of 4 GiB");
  else if (bytes.size() % sizeof(Word) != 0)
    sink.report(kHeader, {count, 1}, "the module ends after {} bytes, in the middle of a word", bytes.size());
  else if (!is_swapped && reinterpret_cast<std::uintptr_t>(bytes.data()) % alignof(Word) == 0)
    return std::span(reinterpret_cast<const Word*>(bytes.data()), count);
  else {
    copy_.resize(count);
    std::memcpy(copy_.data(), bytes.data(), bytes.size());
    if (is_swapped)
      for (Word& word : copy_) word = swap_bytes(word);
    return copy_;
  }
  return std::nullopt;
}

bool Reader::read(Module& module, Sink& sink) {
  const auto give_up_at = [&](Word at) {
    module.words = module.words.first(at);
    return false;
  };
  if (!check_header(module, sink)) return give_up_at(kHeaderWords);

  Decoder decoder(module, sink, shapes_);
  LayoutTracker layout(module, sink);
  IdResolver ids(module, sink, layout, forward_uses_);
  runs_.begin(module, layout, ids);
  for (Word at = kHeaderWords; at < module.words.size(); at += module.words[at] >> 16) {
    at = runs_.read(at);
    const OpcodeShape* shape = decoder.identify(at);
    if (!shape || !read_instruction(module, decoder, layout, ids, runs_, at, *shape)) return give_up_at(at);
  }
  runs_.finish();
  layout.finish();
  ids.finish();
  link_functions(module);

  if (const Inst excess = index_decorations(module, sink.options().strictness == Strictness::Compat)) {
    sink.report(kGroupLimit, excess, "decoration groups apply more than {} decorations", kMaxGroupDecorations);
    return false;
  }
  return true;
}

extern constexpr RuleList kReaderRules{&kHeader, &kKnownVersion, &kSchema, &kTargetVersion, &kIdBound, &kGroupLimit};

}  // namespace irvet::spirv
