// The sections of MLIR bytecode that operations refer to. Attributes and types are decoded when they are first used.
#pragma once

#include <vector>

#include "tosa/read/bytecode_stream.h"
#include "tosa/read/mlir_parser.h"

namespace irvet::tosa {

/// The first version of the format that has each feature.
enum BytecodeVersion : std::uint8_t {
  kWithDialectVersions = 1,
  kWithRegionSections = 2,
  kWithUseOrders = 3,
  kWithOptionalArgumentLocations = 4,
  kWithProperties = 5,
  kNewestBytecode = 6,
};

class BytecodeTables {
 public:
  struct OpName {
    std::string_view dialect;
    std::string_view name;
    bool was_registered;
  };

  BytecodeTables(std::string_view input, Graph& graph, Sink& sink);

  /// Reads every section except the operations, and returns that section.
  Stream read();

  bool is_at_least(BytecodeVersion version) const { return version_ >= version; }
  /// A number that has a flag from `version` on; before that, the flag is `before`.
  Stream::Flagged flagged_since(BytecodeVersion version, Stream& stream, bool before) const {
    return is_at_least(version) ? stream.flagged() : Stream::Flagged{stream.number(), before};
  }

  /// False if the producer's name shows that it knew TOSA 1.0.
  bool may_predate_1_0() const { return may_predate_1_0_; }
  const MissingData& missing_data() const { return missing_data_; }
  const std::vector<OpName>& op_names() const { return op_names_; }
  /// `from` is where the index was read.
  const Type* type(const Stream& from, std::uint64_t index);
  /// The graph's row for that attribute under the name `key`.
  Id attribute(const Stream& from, std::uint64_t index, Key key);
  /// The same, for the entries whose names have a Key. Valid until the next call.
  std::span<const Id> dictionary(const Stream& from, std::uint64_t index);
  Stream properties(const Stream& from, std::uint64_t index) const;
  void require_attribute(const Stream& from, std::uint64_t index) const {
    from.item(attributes_.forms, index, "attribute");
  }

  /// Decodes a location. It reports nothing: a damaged location gives a partial result.
  Provenance provenance(std::uint64_t location) const;

 private:
  enum class Form : std::uint8_t { Text, Builtin, Quantized, Other, Dictionary };  // the last: builtin, and decoded
  /// Attributes or types. There can be one for each few bytes of input.
  struct Entries {
    const char* data = nullptr;
    FlatVector<std::uint32_t> bounds;  // in `data`; each ends where the next starts
    FlatVector<Form> forms;
    FlatVector<Id> decoded;  // the graph's row, or where a dictionary starts in dictionaries_; kNoId at first

    std::string_view bytes(std::size_t index) const { return {data + bounds[index], data + bounds[index + 1]}; }
  };
  struct Resource {
    std::string_view name;
    std::optional<std::string_view> data;
  };

  void read_header();
  void read_strings(Stream section);
  void read_dialects(Stream section);
  void read_entries(Stream offsets, Stream data);
  void read_resources(Stream offsets, Stream data);
  std::string_view string(const Stream& from, std::uint64_t index) const;
  std::string_view string(Stream& stream) const { return string(stream, stream.number()); }
  Parser& parser_of(std::string_view text);

  const Type* decode_type(Stream stream);
  const Type* decode_shaped_type(Stream& stream, Type::Kind kind, bool is_inexact);
  Attribute next_attribute(Stream& stream) {
    return graph_.attribute(decoded_attribute(stream, stream.number(), Key::Unknown));
  }
  Id decoded_attribute(const Stream& from, std::uint64_t index, Key key);
  Attribute decode_attribute(Stream stream);
  Attribute decode_number(Stream& stream);
  Attribute decode_array(Stream& stream);
  Attribute decode_elements(Stream& stream, std::uint64_t code);

  std::string_view input_;
  Graph& graph_;
  Sink& sink_;
  Stream file_;
  Parser parser_;
  FlatVector<std::uint32_t> string_bounds_;  // in the input; each string ends with a zero before the next
  std::vector<std::string_view> dialects_;
  std::vector<OpName> op_names_;
  Entries attributes_;
  Entries types_;
  FlatVector<std::uint32_t> properties_;  // where each starts in the input, with its size
  FlatVector<Resource> resources_;
  FlatVector<Id> dictionaries_;  // each is its size, then its entries
  std::uint64_t version_ = 0;
  std::uint32_t depth_ = 0;
  bool may_predate_1_0_ = true;
  MissingData missing_data_;
};

}  // namespace irvet::tosa
