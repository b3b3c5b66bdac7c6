#include "tosa/read/vgf.h"

#include <algorithm>

#include "tosa/read/flatbuffer_table.h"

namespace irvet::tosa {
namespace {

constexpr std::string_view kVgfSpec = "VGF File Format";

constexpr Rule kVgfDamaged{"tosa.vgf.damaged", "The file must be a complete and well-formed VGF container", kVgfSpec,
                           RuleTier::Essential};
constexpr Rule kVgfVersion{"tosa.vgf.version", "The format version of a VGF file must be at most 0.4", kVgfSpec,
                           RuleTier::Essential};
constexpr Rule kVgfIndex{"tosa.vgf.index", "Each index of a module, resource or constant must be in range", kVgfSpec};
constexpr Rule kVgfResource{"tosa.vgf.resource", "A resource must have a known category, and one stride per dimension",
                            kVgfSpec};
constexpr Rule kVgfConstant{"tosa.vgf.constant", "A constant must match the category and size of its resource",
                            kVgfSpec};
constexpr Rule kVgfSequence{"tosa.vgf.sequence",
                            "The model sequence must be consistent with its modules, bindings and names", kVgfSpec};

// The sections in the order of the header, and the fields of each table in the order of their slots.
enum class VgfSection : std::uint8_t { Modules, Sequence, Resources, Constants };
enum class ModuleField : std::uint8_t { Type, Name, EntryPoint, CodeKind, Code };
enum class ResourceField : std::uint8_t { DescriptorType, Format, Category, Description };
enum class DescriptionField : std::uint8_t { Shape, Strides };
enum class SequenceField : std::uint8_t { Segments, Inputs, Outputs, InputNames, OutputNames };
enum class SegmentField : std::uint8_t { Type, Name, Module, Sets, Inputs, Outputs, Constants, DispatchShape };
enum class BindingField : std::uint8_t { Binding, Resource };
enum class ConstantField : std::uint8_t { Resource, SparsityDimension, Data };
constexpr int kFirstField = 0;  // of a table that only wraps a list

constexpr std::string_view kSectionNames[] = {"module", "model sequence", "resource", "constant"};
constexpr std::size_t kVgfHeaderBytes = 128;
constexpr std::uint8_t kGraphModule = 1;
constexpr std::uint8_t kSpirvCode = 1;
constexpr std::uint8_t kLastCodeKind = 3;  // GLSL and HLSL source
constexpr std::uint8_t kConstantCategory = 3;

/// The size of a one-channel VkFormat, which is what a tensor has; 0 for any other.
std::uint64_t element_bytes(std::uint32_t format) {
  struct Formats {
    std::uint32_t first, last, bytes;
  };
  constexpr std::uint32_t kArmTensors = 1000460000;  // R8_BOOL_ARM, then bfloat16 and the two 8-bit floats
  constexpr Formats kFormats[] = {{9, 15, 1},
                                  {70, 76, 2},
                                  {98, 100, 4},
                                  {kArmTensors, kArmTensors, 1},
                                  {kArmTensors + 1, kArmTensors + 1, 2},
                                  {kArmTensors + 2, kArmTensors + 3, 1}};
  for (const auto& [first, last, bytes] : kFormats)
    if (format >= first && format <= last) return bytes;
  return 0;
}

class VgfReader final : public Locator {
 public:
  VgfReader(std::string_view file, Sink& sink) : file_(file), sink_(sink) {}

  void read(const std::function<void(const VgfModule&)>& visit) {
    read_header();
    flat::Buffer resources = open(VgfSection::Resources);
    resources.root().for_each_table(kFirstField, [&](const flat::Table& table) { read_resource(table); });
    read_constants();
    flat::Buffer modules = open(VgfSection::Modules);
    modules.root().for_each_table(kFirstField, [&](const flat::Table& table) {
      module_types_.push_back(table.scalar<std::uint8_t>(ModuleField::Type));
    });
    flat::Buffer sequence = open(VgfSection::Sequence);
    read_sequence(sequence);
    sink_.locate(*this);

    std::size_t visited = 0;
    modules.root().for_each_table(kFirstField, [&](const flat::Table& table) {
      const VgfModule module = read_module(table, modules);
      if (!visit || module.spirv.empty()) return unchecked_.note(module.name, module.place);
      visit(module);
      ++visited;
    });
    unchecked_.report(sink_, visit ? "modules that contain no SPIR-V are not checked"
                                   : "this irvet was built without SPIR-V, so modules are not checked");
    if (visited == 0) report_nothing_checked(sink_, "the file contains no SPIR-V module that irvet can check");
  }

  Location locate(Place place) override { return {.offset = place.offset}; }

 private:
  struct Resource {
    std::uint64_t bytes;  ///< 0 if unknown
    std::uint32_t rank;
    std::uint8_t category;
  };

  template <typename... Args>
  [[noreturn]] void fail(std::uint64_t offset, FormatString<Args...> format, const Args&... args) const {
    sink_.report(kVgfDamaged, {offset, 1}, "the VGF file is damaged: {}", formatv(format, args...));
    throw BadInput{};
  }

  template <typename Word>
  static Word word_at(std::string_view bytes, std::size_t offset) {
    return load_word<Word>(bytes.data() + offset);
  }
  std::string_view section(VgfSection which) const { return sections_[static_cast<std::size_t>(which)]; }
  std::uint64_t offset_of(std::string_view part) const {
    return static_cast<std::uint64_t>(part.data() - file_.data());
  }
  flat::Buffer open(VgfSection which) const { return {section(which), kVgfDamaged, sink_, offset_of(section(which))}; }

  void read_header() {
    constexpr std::size_t kVersionAt = 8;
    constexpr std::size_t kSectionsAt = 16;
    if (!file_.starts_with("VGF1") && !file_.starts_with("\xC3\xD2\xE1\xF0"))
      fail(0, "it does not start with \"VGF1\"");
    if (file_.size() < kVgfHeaderBytes) fail(0, "it is shorter than the header of {} bytes", kVgfHeaderBytes);
    const auto [major, minor, patch] = word_at<std::array<std::uint8_t, 3>>(file_, kVersionAt);
    if (major != 0 || minor > 4) {
      sink_.report(kVgfVersion, {kVersionAt, 1}, "this file has version {}.{}.{}, but irvet reads only up to 0.4",
                   major, minor, patch);
      throw BadInput{};
    }
    for (std::size_t i = 0; i < sections_.size(); ++i) {
      const std::size_t at = kSectionsAt + 16 * i;
      const auto [offset, size] = word_at<std::array<std::uint64_t, 2>>(file_, at);
      if (offset < kVgfHeaderBytes || offset > file_.size() || size > file_.size() - offset) {
        fail(at, "the {} section ({} at offset {}) is out of bounds in a file of {}", kSectionNames[i],
             Counted{size, "byte"}, offset, Counted{file_.size(), "byte"});
      }
      if (minor == 4 && patch >= 3 && offset % 8 != 0)
        fail(at, "the {} section is not 8-byte aligned", kSectionNames[i]);
      sections_[i] = file_.substr(offset, size);
      for (std::size_t other = 0; other < i; ++other) {
        const std::uint64_t start = offset_of(sections_[other]);
        if (offset < start + sections_[other].size() && start < offset + size)
          fail(at, "the {} section overlaps the {} section", kSectionNames[i], kSectionNames[other]);
      }
    }
  }

  bool require_index(std::uint64_t index, std::uint64_t count, std::string_view what, Place place) const {
    if (index < count) return true;
    sink_.report(kVgfIndex, place, "{} index {} is out of range: the file has {}", what, index, Counted{count, what});
    return false;
  }

  void read_resource(const flat::Table& table) {
    constexpr std::size_t kItem = sizeof(std::int64_t);
    const std::optional<flat::Table> description = table.table(ResourceField::Description);
    const std::string_view shape = description ? description->bytes(DescriptionField::Shape, kItem) : "";
    const std::size_t strides = description ? description->bytes(DescriptionField::Strides, kItem).size() / kItem : 0;
    if (shape.size() / kItem > kMaxRank) reject_over_limit(sink_, table.place(), "dimensions", kMaxRank);
    Resource resource{element_bytes(table.scalar<std::uint32_t>(ResourceField::Format)),
                      static_cast<std::uint32_t>(shape.size() / kItem),
                      table.scalar<std::uint8_t>(ResourceField::Category)};
    for (std::size_t at = 0; at < shape.size(); at += kItem) {
      const Wide size = std::max<std::int64_t>(word_at<std::int64_t>(shape, at), 0);
      resource.bytes = static_cast<std::uint64_t>(std::min<Wide>(resource.bytes * size, kInt64Max));
    }
    if (resource.category > kConstantCategory)
      sink_.report(kVgfResource, table.place(), "resource {} has unknown category {}", resources_.size(),
                   resource.category);
    if (strides != 0 && strides != resource.rank) {
      sink_.report(kVgfResource, table.place(), "resource {} has rank {}, but {}", resources_.size(), resource.rank,
                   Counted{strides, "stride"});
    }
    resources_.push_back(resource);
  }

  void read_constants() {
    constexpr std::string_view kTag{"CONST00\0", 8};
    constexpr std::size_t kHead = 16;
    constexpr std::size_t kRecord = 24;
    const std::string_view bytes = section(VgfSection::Constants);
    if (!bytes.starts_with(kTag)) {
      // Older files have a flatbuffer here.
      flat::Buffer buffer = open(VgfSection::Constants);
      return buffer.root().for_each_table(kFirstField, [&](const flat::Table& table) {
        add_constant(table.scalar<std::uint32_t>(ConstantField::Resource),
                     table.scalar<std::int64_t>(ConstantField::SparsityDimension),
                     table.bytes(ConstantField::Data).size(), table.place());
      });
    }
    if (bytes.size() < kHead || word_at<std::uint64_t>(bytes, kTag.size()) > (bytes.size() - kHead) / kRecord)
      fail(offset_of(bytes), "the constant section is too short for its records");
    const std::size_t payload = kHead + kRecord * word_at<std::uint64_t>(bytes, kTag.size());
    for (std::size_t at = kHead; at < payload; at += kRecord) {
      const auto [size, offset] = word_at<std::array<std::uint64_t, 2>>(bytes, at + 8);
      if (Wide{offset} + size > bytes.size() - payload)
        fail(offset_of(bytes) + at, "the data of constant {} is out of bounds", constant_count_);
      add_constant(word_at<std::uint32_t>(bytes, at), word_at<std::int32_t>(bytes, at + 4), size,
                   {offset_of(bytes) + at, 1});
    }
  }

  void add_constant(std::uint32_t index, std::int64_t sparsity_dimension, std::uint64_t size, Place place) {
    const std::size_t number = constant_count_++;
    if (!require_index(index, resources_.size(), "resource", place)) return;
    const Resource& resource = resources_[index];
    if (resource.category != kConstantCategory) {
      sink_.report(kVgfConstant, place, "constant {} refers to resource {}, which is not a constant", number, index);
    } else if (size < resource.bytes) {
      sink_.report(kVgfConstant, place, "constant {} has {} of data, but resource {} requires {}", number,
                   Counted{size, "byte"}, index, resource.bytes);
    } else if (sparsity_dimension < -1 || sparsity_dimension >= std::max<std::int64_t>(resource.rank, 1)) {
      sink_.report(kVgfConstant, place, "constant {} has sparsity dimension {}, but resource {} has rank {}", number,
                   sparsity_dimension, index, resource.rank);
    }
  }

  /// Returns the binding numbers.
  std::vector<std::uint32_t> read_bindings(const flat::Table& owner, auto field) const {
    std::vector<std::uint32_t> bindings;
    owner.for_each_table(field, [&](const flat::Table& binding) {
      require_index(binding.scalar<std::uint32_t>(BindingField::Resource), resources_.size(), "resource",
                    binding.place());
      bindings.push_back(binding.scalar<std::uint32_t>(BindingField::Binding));
    });
    return bindings;
  }

  void read_sequence(flat::Buffer& buffer) const {
    const flat::Table sequence = buffer.root();
    const auto read_interface = [&](SequenceField slots, SequenceField names, std::string_view noun) {
      const std::size_t count = read_bindings(sequence, slots).size();
      std::size_t named = 0;
      sequence.for_each_string(names, [&](std::string_view /*name*/) { ++named; });
      if (named != 0 && named != count)
        sink_.report(kVgfSequence, sequence.place(), "the model has {}, but names {}", Counted{count, noun}, named);
    };
    read_interface(SequenceField::Inputs, SequenceField::InputNames, "input");
    read_interface(SequenceField::Outputs, SequenceField::OutputNames, "output");
    sequence.for_each_table(SequenceField::Segments,
                            [&](const flat::Table& segment) { read_segment(segment, buffer); });
  }

  void read_segment(const flat::Table& segment, flat::Buffer& buffer) const {
    constexpr std::size_t kItem = sizeof(std::uint32_t);
    const Place place = segment.place();
    const std::string_view name = shortened(segment.string(SegmentField::Name));
    const auto module = segment.scalar<std::uint32_t>(SegmentField::Module);
    if (require_index(module, module_types_.size(), "module", place) &&
        module_types_[module] != segment.scalar<std::uint8_t>(SegmentField::Type))
      sink_.report(kVgfSequence, place, "segment '{}' and its module {} must both be graphs or both be shaders", name,
                   module);
    read_bindings(segment, SegmentField::Inputs);
    read_bindings(segment, SegmentField::Outputs);
    segment.for_each_table(SegmentField::Sets, [&](const flat::Table& set) {
      std::vector<std::uint32_t> bindings = read_bindings(set, kFirstField);
      std::ranges::sort(bindings);
      if (const auto repeated = std::ranges::adjacent_find(bindings); repeated != bindings.end())
        sink_.report(kVgfSequence, set.place(), "a descriptor set of segment '{}' has binding {} twice", name,
                     *repeated);
    });
    const std::string_view constants = segment.bytes(SegmentField::Constants, kItem);
    buffer.spend(constants.size());
    for (std::size_t at = 0; at < constants.size(); at += kItem)
      if (!require_index(word_at<std::uint32_t>(constants, at), constant_count_, "constant", place)) break;
    if (const std::size_t rank = segment.bytes(SegmentField::DispatchShape, kItem).size() / kItem;
        rank != 0 && rank != 3)
      sink_.report(kVgfSequence, place, "the dispatch shape of segment '{}' has {}, but must have 3", name,
                   Counted{rank, "dimension"});
  }

  VgfModule read_module(const flat::Table& table, flat::Buffer& buffer) const {
    const auto type = table.scalar<std::uint8_t>(ModuleField::Type);
    const auto kind = table.scalar<std::uint8_t>(ModuleField::CodeKind);
    VgfModule module{shortened(table.string(ModuleField::Name)), table.string(ModuleField::EntryPoint),
                     type == kGraphModule, table.place()};
    if (type > kGraphModule || kind > kLastCodeKind)
      fail(module.place.offset, "module '{}' has an unknown type or kind of code", module.name);
    if (const std::optional<flat::Table> code = kind == kSpirvCode ? table.table(ModuleField::Code) : std::nullopt)
      module.spirv = code->bytes(kFirstField, sizeof(std::uint32_t));
    if (!module.spirv.empty()) module.spirv_offset = buffer.place_of(module.spirv.data()).offset;
    constexpr std::size_t kCostOfModule = 256;
    buffer.spend(kCostOfModule + 2 * module.spirv.size());
    return module;
  }

  std::string_view file_;
  Sink& sink_;
  std::array<std::string_view, std::size(kSectionNames)> sections_;
  FlatVector<Resource> resources_;
  FlatVector<std::uint8_t> module_types_;
  std::size_t constant_count_ = 0;
  Unchecked unchecked_;
};

}  // namespace

extern constexpr RuleList kVgfRules{&kVgfDamaged,  &kVgfVersion,  &kVgfIndex,
                                    &kVgfResource, &kVgfConstant, &kVgfSequence};

void read_vgf(std::string_view bytes, Sink& sink, const std::function<void(const VgfModule&)>& visit) {
  VgfReader reader(bytes, sink);
  try {
    reader.read(visit);
  } catch (const BadInput&) {  // NOLINT(bugprone-empty-catch): the fault is in the sink
  }
  sink.locate(reader);
}

}  // namespace irvet::tosa
