#include "spirv/read/reader.h"

#include <cstring>

#include "spirv/grammar/target.h"
#include "spirv/read/decoder.h"
#include "spirv/read/layout.h"
#include "spirv/read/quick_path.h"

namespace irvet::spirv {
namespace {

constexpr Rule kHeader{"spirv.binary.header", "A module is whole words, and begins with the five of the header",
                       "SPIR-V 2.3", Standing::Essential};
constexpr Rule kKnownVersion{"spirv.binary.version", "The header names a SPIR-V version from 1.0 to 1.6", "SPIR-V 2.3",
                             Standing::Essential};
constexpr Rule kSchema{"spirv.binary.schema", "The header's last word is 0", "SPIR-V 2.3", Standing::Beyond};
constexpr Rule kTargetVersion{"spirv.version.target", "The module's version is one that the target takes",
                              "The client API's SPIR-V environment"};
constexpr Rule kIdBound{"spirv.limit.id-bound", "The id bound is at most 4,194,303, or --max-id-bound", "SPIR-V 2.17"};
constexpr Rule kGroupLimit{"spirv.limit.group-decorations", "Decoration groups hand out at most a million decorations",
                           "A limit of irvet", Standing::Essential};

constexpr const Rule* kRules[] = {&kHeader, &kKnownVersion, &kSchema, &kTargetVersion, &kIdBound, &kGroupLimit};

constexpr std::size_t kMaxWords = std::size_t{1} << 30;  // so that a place and a word count add up within a Word

Place header_word(Word index) { return {index, 1}; }

bool check_header(const Module& module, Sink& sink) {
  const SpirvOptions& options = sink.options().spirv;
  if ((module.words[1] & 0xFF0000FF) != 0 || module.version < Version{1, 0} || module.version > kLatestVersion) {
    sink.report(kKnownVersion, header_word(1), "the version word {:#010x} names no SPIR-V version from 1.0 to {}",
                module.words[1], kLatestVersion);
    return false;
  }
  if (const Target& target = target_of(options.target_env); module.version > target.spirv_version)
    sink.report(kTargetVersion, header_word(1), "the module is SPIR-V {}, but {} takes versions up to {}",
                module.version, target, target.spirv_version)
        .help("compile for {}, or name a later --target-env", target);
  if (module.bound > options.limits.max_id_bound)
    sink.report(kIdBound, header_word(3), "the id bound is {}, over the limit of {}", module.bound,
                options.limits.max_id_bound)
        .help("compact the ids, or raise --max-id-bound");
  if (module.words[4] != 0)
    sink.report(kSchema, header_word(4), "the reserved header word is {}, not 0", module.words[4]);
  return true;
}

void declare(Module& module, Capability capability) {
  if (module.has(capability)) return;
  module.capabilities.set(static_cast<Word>(capability));
  for (const Capability implied : find_enumerant(OperandKind::Capability, static_cast<Word>(capability))->capabilities)
    declare(module, implied);
}

Type& new_type(Module& module, Id id) {
  Type& type = module.types.emplace_back();
  type.id = id;
  type.index = static_cast<Word>(module.types.size());
  return type;
}

/// The pointer can be a member from here on; its OpTypePointer completes the same Type.
void declare_forward_pointer(Module& module, Inst inst) {
  const Id id = inst[0].id();
  if (id == 0 || module.ids[id].kind != IdKind::Undefined) return;
  Type& type = new_type(module, id);
  work_out_type(type, inst);
  module.ids.edit(id).type = &type;
  module.ids.edit(id).kind = IdKind::Type;
}

void define_type(Module& module, Inst inst, Definition& definition) {
  const bool completes_pointer =
      definition.kind == IdKind::Type && is_one_of(inst.op(), Op::TypePointer, Op::TypeUntypedPointerKHR);
  Type& type = completes_pointer ? module.types[definition.type->index - 1] : new_type(module, inst.id());
  work_out_type(type, inst);
  definition.type = &type;
  definition.kind = IdKind::Type;
  definition.is_tracked = type.is(TypeKind::Function);
}

/// A non-semantic result is tracked, as semantic instructions must not use it. Of those, only OpenCL's debug
/// information could take one that is void.
bool is_tracked_result(const Module& module, Inst inst, const Type& type) {
  if (!is_ext_inst(inst.op())) return inst.op() == Op::SampledImage;
  return inst.ext_set() > ExtSet::OpenClStd && (!type.is(TypeKind::Void) || module.imports(ExtSet::OpenClDebugInfo)) &&
         is_non_semantic(inst.ext_set());
}

/// The result of an instruction in a block is usable even if the instruction is faulty, as long as its type is sound.
void define_in_block(Module& module, Inst inst, const LayoutTracker& layout) {
  const Type& type = module.operand_at(inst.at() + 1).as_type();
  module.ids.edit(module.words[inst.at() + 2]) = {.type = &type,
                                                  .at = inst.at(),
                                                  .home = layout.block(),
                                                  .op = inst.op(),
                                                  .kind = type ? IdKind::Value : IdKind::Poison,
                                                  .has_result_type = true,
                                                  .is_local = true,
                                                  .is_tracked = is_tracked_result(module, inst, type)};
  if (inst.op() == Op::FunctionCall) module.calls.push_back({inst.at()});
}

void define_value(Module& module, Inst inst, Definition& definition, const LayoutTracker& layout) {
  const bool is_function = inst.op() == Op::Function;
  const bool is_global_variable = is_variable(inst.op());
  definition.type = &inst.type();
  definition.kind = is_function ? IdKind::Function : IdKind::Value;
  definition.is_local = layout.function() != kNone && !is_function;
  definition.home = is_function ? layout.function() : layout.entry_block();
  definition.is_tracked = is_function || is_global_variable || is_tracked_result(module, inst, *definition.type);
  if (is_global_variable) module.global_variables.push_back(inst);
}

void define_other(Module& module, Inst inst, Definition& definition, const LayoutTracker& layout) {
  definition.type = &kNoType;
  definition.kind = is_constant(inst.op()) ? IdKind::Value : IdKind::Other;
  definition.is_tracked = inst.op() == Op::DecorationGroup;
  if (inst.op() == Op::Label) {
    definition.kind = IdKind::Label;
    definition.is_local = true;
    definition.home = layout.block();
  } else if (inst.op() == Op::ExtInstImport) {
    definition.home = static_cast<Word>(ext_set_named(inst[0].string()));
    module.imported_sets |= Word{1} << definition.home;
  }
}

void define(Module& module, Inst inst, const LayoutTracker& layout, bool is_sound) {
  Definition& definition = module.ids.edit(inst.id());
  const bool has_result_type = head_words(inst.op()) == 3;
  if (!is_sound) {
    definition.type = &kNoType;
    definition.kind = IdKind::Poison;
    definition.at = inst.at();
    definition.has_result_type = has_result_type;
    return;
  }
  if (has_result_type)
    define_value(module, inst, definition, layout);
  else if (declares_type(inst.op()))
    define_type(module, inst, definition);
  else
    define_other(module, inst, definition, layout);
  definition.at = inst.at();
  definition.op = inst.op();
  definition.has_result_type = has_result_type;
}

/// Records what an instruction without a result says of the module.
void record(Module& module, Inst inst) {
  switch (inst.op()) {
    case Op::Capability:
    case Op::ConditionalCapabilityINTEL: return declare(module, inst[inst.size() - 1].as<Capability>());
    case Op::Extension:
    case Op::ConditionalExtensionINTEL:
      if (const auto extension = find_extension(inst[inst.op() == Op::Extension ? 0 : 1].string()))
        module.extensions.set(static_cast<Word>(*extension));
      return;
    case Op::MemoryModel:
      module.addressing_model = inst[0].as<AddressingModel>();
      module.memory_model = inst[1].as<MemoryModel>();
      return;
    case Op::EntryPoint:
    case Op::ConditionalEntryPointINTEL: return module.entry_point_insts.push_back(inst);
    case Op::ExecutionMode:
    case Op::ExecutionModeId: return module.execution_modes.push_back(inst);
    case Op::TypeForwardPointer: return declare_forward_pointer(module, inst);
    case Op::Switch:
      if (inst.is_faulty()) module.functions.back().is_well_formed = false;
      return;
    case Op::Decorate:
    case Op::DecorateId:
    case Op::DecorateString:
    case Op::MemberDecorate:
    case Op::MemberDecorateIdEXT:
    case Op::MemberDecorateString:
    case Op::GroupDecorate:
    case Op::GroupMemberDecorate: return module.annotations.push_back(inst);
    default: return;
  }
}

/// A string annotation that carries no string is an error of its own. spirv-val takes it, but as if it were absent.
bool lacks_its_string(Inst annotation) {
  const bool on_member = annotation.op() == Op::MemberDecorateString;
  return (on_member || annotation.op() == Op::DecorateString) && !annotation.is_faulty() &&
         annotation[on_member ? 3 : 2].kind() != OperandKind::LiteralString;
}

}  // namespace

std::optional<std::span<const Word>> Reader::words_of(std::string_view bytes, Sink& sink) {
  const std::size_t count = bytes.size() / sizeof(Word);
  Word magic = 0;
  if (count > 0) std::memcpy(&magic, bytes.data(), sizeof magic);
  const bool is_swapped = magic == __builtin_bswap32(kMagicNumber);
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
      for (Word& word : copy_) word = __builtin_bswap32(word);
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

  Decoder decoder(module, sink);
  LayoutTracker layout(module, sink);
  IdResolver ids(module, sink, layout, forward_uses_);
  for (Word at = kHeaderWords; at < module.words.size();
       at = read_usual_run(module, layout, forward_uses_, at + (module.words[at] >> 16))) {
    const Decoded decoded = decoder.decode(at);
    if (decoded == Decoded::Damaged) return give_up_at(at);
    const Inst inst = module.inst_at(at);
    const bool is_placed = layout.admit(inst);
    const bool is_sound = is_placed && ids.check_uses(inst) && decoded == Decoded::Sound;
    if (!is_sound) module.kinds[at] = OperandKind::FaultyOpcode;

    const Word head = head_words(inst.op());
    if (head == 1) {
      if (is_placed) record(module, inst);
    } else if (!ids.check_result(module.operand_at(at + head - 1))) {
      module.kinds[at] = OperandKind::FaultyOpcode;
    } else if (head == 3 && layout.block() != kNone &&
               (is_sound || (is_placed && !is_variable(inst.op()) && !is_constant(inst.op())))) {
      define_in_block(module, inst, layout);
    } else {
      define(module, inst, layout, is_sound);
    }
  }
  layout.finish();
  ids.finish();
  link_functions(module);
  if (sink.options().strictness == Strictness::Compat) std::erase_if(module.annotations, lacks_its_string);
  if (const Inst excess = index_decorations(module)) {
    sink.report(kGroupLimit, excess, "decoration groups hand out more than {} decorations", kMaxGroupDecorations);
    return false;
  }
  return true;
}

RuleList reader_rules() { return kRules; }

}  // namespace irvet::spirv
