// BytecodeTables: the header and the sections.
#include "tosa/read/bytecode_tables.h"

#include <charconv>

namespace irvet::tosa {

constexpr Rule kBytecodeDamaged{"tosa.bytecode.damaged", "The file must be complete and well-formed MLIR bytecode",
                                "MLIR Bytecode Format", RuleTier::Essential};

namespace {

constexpr Rule kBytecodeVersion{"tosa.bytecode.version", "The bytecode version must be 0 to 6",
                                "MLIR Bytecode Format, Top Level Structure", RuleTier::Essential};

constexpr std::string_view kMagic = "ML\xEFR";

// clang-format off
enum SectionId : std::uint8_t {
  kStrings, kDialects, kEntries, kEntrySizes, kOperations, kResources, kResourceSizes, kDialectVersions, kPropertiesSection,
  kSectionCount,
};
// clang-format on

}  // namespace

extern constexpr RuleList kBytecodeRules{&kBytecodeDamaged, &kBytecodeVersion};

BytecodeTables::BytecodeTables(std::string_view input, Graph& graph, Sink& sink)
    : input_(input), graph_(graph), sink_(sink), file_(input, input, sink), parser_(Cursor({}, input, sink), graph) {}

Stream BytecodeTables::read() {
  read_header();
  std::array<std::optional<Stream>, kSectionCount> sections;
  while (!file_.empty()) {
    const Stream start = file_;
    const auto [id, data] = file_.section();
    if (id >= kSectionCount || sections[id]) start.fail("section {} is unknown or repeated", id);
    sections[id] = file_.over(data);
  }
  const auto required = [&](SectionId id) {
    if (!sections[id]) file_.fail("required section {} is missing", static_cast<int>(id));
    return *sections[id];
  };
  read_strings(required(kStrings));
  read_dialects(required(kDialects));
  read_entries(required(kEntrySizes), required(kEntries));
  if (sections[kResourceSizes]) read_resources(*sections[kResourceSizes], required(kResources));
  if (sections[kPropertiesSection]) {
    Stream& properties = *sections[kPropertiesSection];
    properties_.resize(properties.count());
    for (std::uint32_t& start : properties_) {
      start = static_cast<std::uint32_t>(properties.place().offset);
      properties.blob();
    }
  }
  return required(kOperations);
}

void BytecodeTables::read_header() {
  if (!input_.starts_with(kMagic)) {
    sink_.report(kBytecodeDamaged, file_.place(), "not MLIR bytecode: the file does not start with 4D 4C EF 52");
    throw BadInput{};
  }
  file_.bytes(kMagic.size());
  const Place place = file_.place();
  version_ = file_.number();
  if (constexpr unsigned kNewest = kNewestBytecode; version_ > kNewest) {
    sink_
        .report(kBytecodeVersion, place, "this bytecode has version {}, but irvet reads only up to {}", version_,
                kNewest)
        .help("write it again with mlir-opt --emit-bytecode --emit-bytecode-version={}", kNewest);
    throw BadInput{};
  }
  const std::string_view producer = file_.bytes(std::min(file_.rest().find('\0'), file_.rest().size()) + 1);
  constexpr std::string_view kUpstream = "MLIR";  // as in "MLIR19.1.7"
  constexpr unsigned kFirstLlvmWithTosa1 = 21;
  unsigned major = 0;
  if (producer.starts_with(kUpstream))
    std::from_chars(producer.data() + kUpstream.size(), producer.data() + producer.size(), major);
  may_predate_1_0_ = major < kFirstLlvmWithTosa1;
}

// The sizes are in reverse order, and include a terminating zero.
void BytecodeTables::read_strings(Stream section) {
  std::string_view text = section.rest();
  const auto end_of_text = [&] { return static_cast<std::uint32_t>(text.data() + text.size() - input_.data()); };
  const std::size_t count = section.count();
  string_bounds_.resize(count + 1, end_of_text());
  for (std::size_t i = count; i-- > 0;) {
    const std::uint64_t size = section.number();
    if (size == 0 || size > text.size()) section.fail("string {} does not fit in its section", i);
    text.remove_suffix(size);
    string_bounds_[i] = end_of_text();
  }
}

std::string_view BytecodeTables::string(const Stream& from, std::uint64_t index) const {
  const std::span<const std::uint32_t> starts = std::span(string_bounds_).first(string_bounds_.size() - 1);
  const std::uint32_t start = from.item(starts, index, "string");
  return input_.substr(start, string_bounds_[index + 1] - start - 1);
}

void BytecodeTables::read_dialects(Stream section) {
  dialects_.resize(section.count());
  for (std::string_view& dialect : dialects_) {
    const auto [name, has_version] = flagged_since(kWithDialectVersions, section, false);
    dialect = string(section, name);
    if (has_version) section.section();
  }
  if (is_at_least(kWithOptionalArgumentLocations)) op_names_.reserve(section.count());
  while (!section.empty()) {
    const std::string_view dialect = section.item(dialects_, section.number(), "dialect");
    for (std::size_t left = section.count(); left > 0; --left) {
      const auto [name, was_registered] = flagged_since(kWithProperties, section, false);
      op_names_.push_back({dialect, string(section, name), was_registered});
    }
  }
}

void BytecodeTables::read_entries(Stream offsets, Stream data) {
  attributes_.forms.resize(offsets.count());
  types_.forms.resize(offsets.count());
  const auto read_groups = [&](Entries& entries) {
    entries.data = data.rest().data();
    entries.bounds.resize(entries.forms.size() + 1);
    entries.decoded.resize(entries.forms.size(), kNoId);
    for (std::size_t next = 0; next < entries.forms.size();) {
      const std::string_view dialect = offsets.item(dialects_, offsets.number(), "dialect");
      const Form binary = dialect == "builtin" ? Form::Builtin : dialect == "quant" ? Form::Quantized : Form::Other;
      for (std::size_t left = offsets.count(); left > 0; --left) {
        const auto [size, is_binary] = offsets.flagged();
        data.bytes(size);
        offsets.item(entries.forms, next++, "entry") = is_binary ? binary : Form::Text;
        entries.bounds[next] = static_cast<std::uint32_t>(data.rest().data() - entries.data);
      }
    }
  };
  read_groups(attributes_);
  read_groups(types_);
}

void BytecodeTables::read_resources(Stream offsets, Stream data) {
  constexpr std::uint8_t kBlob = 0;
  // The groups of dialects follow those of other owners, and only their resources can be referred to.
  for (std::uint64_t others = offsets.number(); !offsets.empty(); others -= others > 0) {
    offsets.number();
    for (std::size_t left = offsets.count(); left > 0; --left) {
      Resource resource{string(offsets)};
      Stream value = data.over(data.bytes(offsets.number()));
      if (offsets.byte() == kBlob && !value.empty()) {
        const std::uint64_t alignment = value.number();
        const std::uint64_t size = value.number();
        value.align(alignment);
        resource.data = value.bytes(size);
      }
      if (others == 0) resources_.push_back(resource);
    }
  }
}

Stream BytecodeTables::properties(const Stream& from, std::uint64_t index) const {
  return from.over(from.over(input_.substr(from.item(properties_, index, "set of properties"))).blob());
}

}  // namespace irvet::tosa
