// BytecodeTables: types, attributes and locations. The builtin dialect has binary forms; the others are text.
#include <algorithm>

#include "tosa/read/bytecode_tables.h"

namespace irvet::tosa {
namespace {

// clang-format off
enum TypeCode : std::uint8_t {
  kIntegerType = 0, kIndexType, kFunctionType, kBf16Type, kF16Type, kF32Type, kF64Type, kF80Type, kF128Type,
  kTensorType = 13, kEncodedTensorType, kUnrankedTensorType = 18, kVectorType,
};

enum AttributeCode : std::uint8_t {
  kDictionary = 1, kString, kTypedString, kSymbol, kTypeAttribute = 6, kInteger = 8, kFloat,
  kCallSiteLocation, kFileLocation, kFusedLocation, kAnnotatedFusedLocation, kNameLocation,
  kResourceElements = 16, kArray, kDenseElements, kStringElements, kSparseElements, kRangeLocation = 22,
};
// clang-format on

constexpr std::string_view kFloatNames[] = {"bf16", "f16", "f32", "f64", "f80", "f128"};
constexpr TypeParts kOtherType{.is_inexact = true, .element = {"(a type of another kind)"}};
constexpr TypeParts kQuantizedType{.is_inexact = true, .element = {"!quant<...>"}};

}  // namespace

Parser& BytecodeTables::parser_of(std::string_view text) {
  parser_.cursor = Cursor(text.substr(0, text.find('\0')), input_, sink_);
  return parser_;
}

const Type* BytecodeTables::type(const Stream& from, std::uint64_t index) {
  const Form form = from.item(types_.forms, index, "type");
  if (types_.decoded[index] != kNoId) return graph_.type(types_.decoded[index]);
  const Nested nested(depth_, sink_, from.place());
  const Type* const decoded = form == Form::Text ? parser_of(types_.bytes(index)).type()
                              : form == Form::Builtin
                                  ? decode_type(from.over(types_.bytes(index)))
                                  : graph_.intern(form == Form::Quantized ? kQuantizedType : kOtherType);
  types_.decoded[index] = decoded->id();
  return decoded;
}

const Type* BytecodeTables::decode_type(Stream stream) {
  const auto scalar = [&](Element element) { return graph_.intern({.kind = Type::Kind::Scalar, .element = element}); };
  switch (const std::uint64_t code = stream.number()) {
    case kIntegerType: {
      constexpr std::string_view kPrefixes[] = {"i", "si", "ui"};
      const std::uint64_t both = stream.number();
      const std::uint64_t sign = both & 3;
      const std::optional<Element> element =
          sign == 3 ? std::nullopt : element_named(graph_.keep_text(formatv("{}{}", kPrefixes[sign], both >> 2)));
      if (!element) stream.fail("an integer type has an invalid width or signedness");
      return scalar(*element);
    }
    case kIndexType: return graph_.scalar_type(Scalar::Index);
    case kFunctionType: {
      FlatVector<const Type*> members;
      const auto read_list = [&] {
        for (std::size_t left = stream.count(); left > 0; --left) members.push_back(type(stream, stream.number()));
        return members.size();
      };
      const std::size_t inputs = read_list();
      read_list();
      return graph_.function_type(members, inputs);
    }
    case kTensorType: return decode_shaped_type(stream, Type::Kind::Tensor, false);
    case kEncodedTensorType: stream.number(); return decode_shaped_type(stream, Type::Kind::Tensor, true);
    case kUnrankedTensorType: return decode_shaped_type(stream, Type::Kind::UnrankedTensor, false);
    case kVectorType: return decode_shaped_type(stream, Type::Kind::Vector, false);
    default:
      if (code >= kBf16Type && code <= kF128Type) return scalar(*element_named(kFloatNames[code - kBf16Type]));
      return graph_.intern(kOtherType);
  }
}

const Type* BytecodeTables::decode_shaped_type(Stream& stream, Type::Kind kind, bool is_inexact) {
  const std::size_t rank = kind == Type::Kind::UnrankedTensor ? 0 : stream.count();
  if (rank > kMaxRank) reject_over_limit(sink_, stream.place(), "dimensions", kMaxRank);
  std::vector<std::int64_t> dims(rank);
  for (std::int64_t& size : dims) {
    size = stream.signed_number();
    if (size < 0 && is_known(size)) stream.fail("a dimension has size {}", size);
  }
  const Type& element = *type(stream, stream.number());
  const bool is_plain = element.kind == Type::Kind::Scalar || element.kind == Type::Kind::Opaque;
  return graph_.intern({.kind = kind,
                        .is_inexact = is_inexact || element.kind != Type::Kind::Scalar,
                        .element = is_plain ? element.element() : kOtherType.element,
                        .dims = dims});
}

// The attribute is cached under the first `key` that it is requested for, which is usually its only one.
Id BytecodeTables::decoded_attribute(const Stream& from, std::uint64_t index, Key key) {
  const Form form = from.item(attributes_.forms, index, "attribute");
  if (form == Form::Dictionary) return graph_.add_attribute(Attribute{}.named(key));
  Id& decoded = attributes_.decoded[index];
  if (decoded != kNoId) return decoded;
  const Nested nested(depth_, sink_, from.place());
  const Attribute value = form == Form::Text      ? parser_of(attributes_.bytes(index)).attribute()
                          : form == Form::Builtin ? decode_attribute(from.over(attributes_.bytes(index)))
                                                  : Attribute{};
  return decoded = graph_.add_attribute(value.named(key));
}

Id BytecodeTables::attribute(const Stream& from, std::uint64_t index, Key key) {
  const Id row = decoded_attribute(from, index, key);
  return graph_.attribute(row).key == key ? row : graph_.add_attribute(graph_.attribute(row).named(key));
}

Attribute BytecodeTables::decode_attribute(Stream stream) {
  switch (const std::uint64_t code = stream.number()) {
    case kString:
    case kTypedString: return Attribute::of_text(Attribute::Kind::String, string(stream));
    case kSymbol: {
      const Attribute name = next_attribute(stream);
      if (name.kind != Attribute::Kind::String) stream.fail("the name of a symbol is not a string");
      return Attribute::of_text(Attribute::Kind::Symbol, name.text());
    }
    case kTypeAttribute: return Attribute::of_type(type(stream, stream.number()));
    case kInteger:
    case kFloat: return decode_number(stream);
    case kArray: return decode_array(stream);
    case kResourceElements:
    case kDenseElements:
    case kStringElements:
    case kSparseElements: return decode_elements(stream, code);
    default: return {};
  }
}

Attribute BytecodeTables::decode_number(Stream& stream) {
  const Type* const stated = type(stream, stream.number());
  const Element& element = stated->element();
  if (stated->kind != Type::Kind::Scalar || element.family == Family::Opaque)
    stream.fail("a number has type {}", *stated);
  const auto bits = element.bits <= 8 ? stream.byte() : static_cast<std::uint64_t>(stream.signed_number());
  return Attribute::of_number(stated, number_from_bits(element, bits));
}

Attribute BytecodeTables::decode_array(Stream& stream) {
  const Type* const entry = type(stream, stream.number());
  const std::size_t count = stream.count();
  const Constant values{entry, stream.blob(), Constant::Encoding::Bytes,
                        static_cast<std::uint8_t>(entry->element().bits)};
  if (entry->element().scalar != Scalar::I32 && entry->element().scalar != Scalar::I64)
    return Attribute::of_integers(entry, {});
  if (values.data.size() * 8 != count * values.stored_bits) stream.fail("an array's data does not match its length");
  std::vector<std::int64_t> integers(std::min(count, kMaxRank + 1));
  Numbers numbers(values);
  for (std::int64_t& integer : integers) integer = numbers.next().integer;
  return Attribute::of_integers(entry, graph_.keep<std::int64_t>(integers));
}

Attribute BytecodeTables::decode_elements(Stream& stream, std::uint64_t code) {
  Constant& constant = graph_.keep_one(Constant{type(stream, stream.number())});
  constant.is_dense = code == kDenseElements;
  if (code == kResourceElements) {
    const auto& [name, data] = stream.item(resources_, stream.number(), "resource");
    if (data) {
      adopt_or_report(constant, Constant::Encoding::Bytes, *data, name, stream.place(), sink_);
    } else {
      missing_data_.note(name, stream.place());
    }
  } else if (code == kDenseElements && constant.type->is_static()) {
    const Stream start = stream;
    const std::string_view data = stream.blob();
    if (!adopt_dense(constant, Constant::Encoding::Bytes, data, data.size()))
      start.fail("a {} has {} of data", *constant.type, Counted{data.size(), "byte"});
  }
  return Attribute::of_elements(&constant);
}

std::span<const Id> BytecodeTables::dictionary(const Stream& from, std::uint64_t index) {
  Form& form = from.item(attributes_.forms, index, "attribute");
  if (form != Form::Dictionary) {
    Stream stream = from.over(attributes_.bytes(index));
    if (form != Form::Builtin || stream.number() != kDictionary)
      from.fail("the attributes of an operation are not a dictionary");
    const Id start = dictionaries_.add(0);
    std::uint64_t seen = 0;
    for (std::size_t left = stream.count(); left > 0; --left) {
      const Attribute name = next_attribute(stream);
      if (name.kind != Attribute::Kind::String) stream.fail("the name of an attribute is not a string");
      const Key key = key_named(name.text());
      const std::uint64_t value = stream.number();
      const std::uint64_t bit = std::uint64_t{1} << static_cast<unsigned>(key);
      if (key == Key::Unknown || (std::exchange(seen, seen | bit) & bit)) continue;
      dictionaries_.push_back(attribute(stream, value, key));
      ++dictionaries_[start];
    }
    form = Form::Dictionary;
    attributes_.decoded[index] = start;
  }
  const Id start = attributes_.decoded[index];
  return std::span(dictionaries_).subspan(start + 1, dictionaries_[start]);
}

// The first name and the first file that the location has: the innermost callee's, or the first of those fused.
Provenance BytecodeTables::provenance(std::uint64_t location) const {
  constexpr std::size_t kMaxSteps = 64;
  constexpr std::size_t kMaxNameLength = 4096;
  const Options options;
  Sink discarded(options);
  const auto open = [&](std::uint64_t index) {
    const Stream nothing({}, input_, discarded);
    const Form form = nothing.item(attributes_.forms, index, "attribute");
    return form == Form::Builtin || form == Form::Dictionary ? nothing.over(attributes_.bytes(index)) : nothing;
  };
  const auto text = [&](Stream& stream) {
    Stream name = open(stream.number());
    return name.number() == kString ? std::string(string(name).substr(0, kMaxNameLength)) : std::string();
  };
  Provenance found;
  std::vector<std::uint64_t> waiting{location};
  try {
    for (std::size_t step = 0; step < kMaxSteps && !waiting.empty() && !found.file; ++step) {
      Stream stream = open(waiting.back());
      waiting.pop_back();
      const std::uint64_t code = stream.number();
      std::size_t children = code == kCallSiteLocation ? 2 : code == kNameLocation;
      if (code == kFileLocation || code == kRangeLocation) {
        SourcePlace& file = found.file.emplace(SourcePlace{text(stream)});
        const std::size_t numbers = code == kRangeLocation ? stream.count() : 2;
        if (numbers > 0) file.line = static_cast<std::uint32_t>(stream.number());
        if (numbers > 1) file.column = static_cast<std::uint32_t>(stream.number());
      } else if (code == kNameLocation) {
        if (std::string name = text(stream); found.name.empty()) found.name = std::move(name);
      } else if (code == kFusedLocation || code == kAnnotatedFusedLocation) {
        children = std::min(stream.count(), kMaxSteps);
      }
      const auto first_child = static_cast<std::ptrdiff_t>(waiting.size());
      for (; children > 0; --children) waiting.insert(waiting.begin() + first_child, stream.number());
    }
  } catch (const BadInput&) {
    return found;
  }
  return found;
}

}  // namespace irvet::tosa
