// Flatbuffers are written here from MLIR text, by a writer that knows the schema apart from the reader.
#include <flatbuffers/flatbuffers.h>
#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "helpers.h"
#include "tosa/read/reading.h"

namespace irvet::tosa {
namespace {

using Offset = flatbuffers::Offset<void>;
using Strings = std::vector<std::string>;

// The schema counts each of these lists from 1.
constexpr std::string_view kOperatorNames =
    " argmax avg_pool2d conv2d conv3d depthwise_conv2d fft2d matmul max_pool2d rfft2d transpose_conv2d clamp erf"
    " sigmoid tanh add arithmetic_right_shift bitwise_and bitwise_or bitwise_xor intdiv logical_and logical_left_shift"
    " logical_right_shift logical_or logical_xor maximum minimum mul pow sub table abs bitwise_not ceil clz cos exp"
    " floor log logical_not negate reciprocal rsqrt sin select equal greater greater_equal reduce_all reduce_any"
    " reduce_max reduce_min reduce_product reduce_sum concat pad reshape reverse slice tile transpose gather scatter"
    " resize cast rescale const identity custom cond_if while_loop variable variable_write variable_read const_shape"
    " matmul_t_block_scaled cast_from_block_scaled cast_to_block_scaled dim concat_shape add_shape sub_shape mul_shape"
    " slice_shape exp2_shape log2_ceil_shape log2_floor_shape max_shape min_shape mod_shape div_ceil_shape"
    " div_floor_shape assert_equal_shape conv2d_block_scaled max_pool2d_adaptive avg_pool2d_adaptive"
    " reshape_block_scaled row_gather_block_scaled row_gather matmul_t ";
constexpr std::string_view kTypeNames =
    " i1 i4 i8 i16 i32 i48 f32 f16 bf16 index f8E4M3FN f8E5M2 f6E2M3FN f6E3M2FN f4E2M1FN f8E8M0FNU i64 ";

std::uint32_t code_in(std::string_view list, std::string_view name) {
  const std::size_t at = list.find(formatv(" {} ", name));
  return at == std::string_view::npos ? 0 : std::ranges::count(list.substr(0, at + 1), ' ');
}

// The fields of every attribute table come in this order, but for those of transpose_conv2d and the pools.
constexpr Key kFieldOrder[] = {Key::Axis,
                               Key::Kernel,
                               Key::OutPad,
                               Key::Pad,
                               Key::Stride,
                               Key::Dilation,
                               Key::Inverse,
                               Key::LocalBound,
                               Key::AccType,
                               Key::MinVal,
                               Key::MaxVal,
                               Key::NanMode,
                               Key::Round,
                               Key::Perms,
                               Key::Mode,
                               Key::Scale32,
                               Key::RoundingMode,
                               Key::PerChannel,
                               Key::InputUnsigned,
                               Key::OutputUnsigned,
                               Key::OperatorName,
                               Key::DomainName,
                               Key::ImplementationAttrs,
                               Key::BlockSize,
                               Key::AllowBroadcast};

/// A field of a table: a scalar of some bytes, or an offset.
struct Field {
  Field(Offset to) : offset(to) {}
  Field(std::uint64_t scalar, int bytes) : value(scalar), size(bytes) {}
  Offset offset;
  std::uint64_t value = 0;
  int size = 0;
};

class Writer {
 public:
  explicit Writer(std::string text) : text_(std::move(text)) { EXPECT_TRUE(read_graph(text_, Format::Mlir, graph_)); }

  std::string write() {
    write_region(graph_.root().last().first_block(), "main");
    const Offset version = table({{1, 4}, {1, 4}});
    builder_.Finish(table({version, builder_.CreateVector(regions_).Union()}), "TOSA");
    return {reinterpret_cast<const char*>(builder_.GetBufferPointer()), builder_.GetSize()};
  }

  std::set<std::uint32_t> codes;
  /// If set, the data of constants lies outside the flatbuffer, from there on.
  std::uint64_t outside_data = 0;
  std::uint64_t outside_step = 0;  ///< from the data of one to that of the next
  bool then_is_main = false;

 private:
  Offset table(const std::vector<Field>& fields) {
    const flatbuffers::uoffset_t start = builder_.StartTable();
    flatbuffers::voffset_t slot = 4;
    for (const Field& field : fields) {
      if (field.size == 0) builder_.AddOffset(slot, field.offset);
      if (field.size == 1) builder_.AddElement<std::uint8_t>(slot, field.value, 0);
      if (field.size == 4) builder_.AddElement<std::uint32_t>(slot, field.value, 0);
      if (field.size == 8) builder_.AddElement<std::uint64_t>(slot, field.value, 0);
      slot += 2;
    }
    return builder_.EndTable(start);
  }
  Offset string(std::string_view text) { return builder_.CreateString(text.data(), text.size()).Union(); }
  Offset strings(const Strings& texts) { return builder_.CreateVectorOfStrings(texts).Union(); }
  Offset integers(std::span<const std::int64_t> values) {
    return builder_.CreateVector(std::vector<std::int32_t>(values.begin(), values.end())).Union();
  }
  static std::string bytes_of(const Element& element, Number number) {
    const std::uint64_t bits =
        element.is_float() ? std::bit_cast<std::uint32_t>(static_cast<float>(number.real)) : number.integer;
    return {reinterpret_cast<const char*>(&bits), element.bits / 8};
  }
  std::string name_of(Value value) { return formatv("t{}", names_.emplace(value.id(), names_.size()).first->second); }

  Offset declaration(const std::string& name, const Type& type, const Constant* constant, bool is_variable) {
    std::string data;
    if (constant && !outside_data) {
      Numbers numbers(*constant);
      for (Wide i = 0; i < constant->type->count(); ++i) data += bytes_of(type.element(), numbers.next());
    }
    if (type.kind == Type::Kind::Shape) return table({string(name), {type.length(), 4}, string(data)});
    return table({string(name),
                  integers(type.dims()),
                  {code_in(kTypeNames, type.element().name), 4},
                  string(data),
                  {is_variable, 1},
                  {0, 1},
                  Offset(),
                  {constant ? std::exchange(outside_data, outside_data + outside_step) : 0, 8},
                  {static_cast<std::uint64_t>(type.count() * type.element().bits / 8), 8}});
  }

  Field field_of(const Attribute* attribute) {
    if (!attribute) return {0, 4};
    switch (form_of(attribute->key)) {
      case AttributeForm::Bool: return {static_cast<std::uint64_t>(attribute->number().integer), 1};
      case AttributeForm::Int32: return {static_cast<std::uint64_t>(attribute->number().integer), 4};
      case AttributeForm::Number: return string(bytes_of(attribute->type->element(), attribute->number()));
      case AttributeForm::Accumulator: return {code_in(kTypeNames, attribute->type->element().name), 4};
      case AttributeForm::String: return string(attribute->text());
      case AttributeForm::Keyword: {
        const std::map<std::string_view, unsigned> values{
            {"IGNORE", 2}, {"BILINEAR", 2}, {"DOUBLE_ROUND", 3}, {"BLOCK_SIZE_1", 1}, {"BLOCK_SIZE_32", 32}};
        return {values.at(attribute->text()), 4};
      }
      default: return integers(attribute->integers());
    }
  }

  Offset attributes_of(Op op) {
    std::vector<Field> fields;
    for (const Key key : kFieldOrder)
      if (std::ranges::count(operator_of(op.code()).attributes, key, &AttributeParameter::key))
        fields.push_back(field_of(op.attribute(key)));
    if (op.attribute(Key::Kernel)) std::swap(fields[1], fields[2]);
    for (Block block = op.first_block(); block; block = block.next()) {
      const std::string name = formatv("region {} of {}", block.region(), op.id());
      write_region(block, name);
      fields.emplace_back(string(then_is_main ? "main" : name));
    }
    return table(fields);
  }

  void write_region(Block block, const std::string& name) {
    std::vector<Offset> operators;
    std::vector<Offset> tensors;
    std::vector<Offset> shapes;
    const auto declare = [&](const ValueList& values) {
      Strings names;
      for (const Value value : values) {
        names.push_back(name_of(value));
        (value.type()->is_tensor() ? tensors : shapes)
            .push_back(declaration(names.back(), *value.type(), constant_of(value), false));
      }
      return names;
    };
    const auto used_by = [&](Op op) {
      Strings names;
      for (const Value value : op.operands()) names.push_back(name_of(value));
      return names;
    };
    for (Id id = 0; id < graph_.op_count(); ++id) {
      const Op op = graph_.op(id);
      const std::uint32_t code = code_in(kOperatorNames, operator_of(op.code()).name);
      if (code == 0 || (op.block() != block && (op.code() != OpCode::Variable || name != "main"))) continue;
      Strings inputs = used_by(op);
      Strings outputs = declare(op.results());
      if (op.code() == OpCode::Variable) {
        const Attribute& value = *op.attribute(Key::InitialValue);
        tensors.push_back(
            declaration(std::string(op.attribute(Key::SymName)->text()), *value.type, value.constant(), true));
      } else if (const Attribute* const variable = op.attribute(Key::Name)) {
        (inputs.empty() ? inputs : outputs).emplace_back(variable->text());
      }
      codes.insert(code);
      const Offset location = table({string(formatv("loc(\"layer {}\")", op.id()))});
      operators.push_back(
          table({{code, 4}, {code, 1}, attributes_of(op), strings(inputs), strings(outputs), location}));
    }
    std::ranges::reverse(operators);  // their order must not matter
    const Offset inputs = strings(declare(block.arguments()));
    const Offset whole =
        table({string(name), builder_.CreateVector(operators).Union(), builder_.CreateVector(tensors).Union(), inputs,
               strings(used_by(block.last())), builder_.CreateVector(shapes).Union()});
    regions_.push_back(table({string(name), builder_.CreateVector(&whole, 1).Union()}));
  }

  std::string text_;  // the graph refers to it
  Graph graph_;
  flatbuffers::FlatBufferBuilder builder_;
  std::map<Id, std::size_t> names_;
  std::vector<Offset> regions_;
};

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(Flatbuffer, HoldsEveryOperator) {
  Writer writer(read_case("every_operator.mlir"));
  EXPECT_EQ(rules_of(check(writer.write(), Format::Tosa)), Names{});
  EXPECT_EQ(writer.codes.size(), 92U);
}

TEST(Flatbuffer, HoldsTheOperatorsOfTheCurrentDraft) {
  const std::string text = read_case("draft_operators.mlir");
  Writer writer(text);
  EXPECT_EQ(rules_of(check(writer.write(), Format::Tosa)), Names{});
  EXPECT_EQ(std::ranges::count_if(writer.codes, [](std::uint32_t code) { return code > 92; }), 8);
  EXPECT_EQ(
      rules_of(check(Writer(replaced(text, "allow_broadcast(true)", "allow_broadcast(false)")).write(), Format::Tosa)),
      Names{"tosa.shape.assertion"});
}

TEST(Flatbuffer, GetsTheFindingsOfItsText) {
  const std::pair<std::string_view, std::string_view> changes[] = {
      {"kernel = array<i64: 3, 2>", "kernel = array<i64: 2, 3>"},
      {"acc_type = f32, dilation", "acc_type = f16, dilation"},
      {"out_pad = array<i64: 0, 0, 0, 1>", "out_pad = array<i64: 0, 0, 1, 1>"},
      {"max_val = 6.0", "max_val = -2.0"},
      {"perms = array<i32: 1, 0>", "perms = array<i32: 0, 0>"},
      {"output_unsigned = false", "output_unsigned = true"},
      {"scale32 = true", "scale32 = false"},
      {"axis = 1", "axis = 2"},
      {"dense<0.0>", "dense<1.0>"},
      {"dense<[0, 1, 2, 0]>", "dense<[0, 1, 2, 1]>"},
      {"tosa.yield %x : !f", "tosa.yield %f : !f"},
  };
  for (const auto& [from, to] : changes) {
    const std::string text = replaced(read_case("every_operator.mlir"), from, to);
    const Names expected = rules_of(check(text));
    const Names found = rules_of(check(Writer(text).write(), Format::Tosa));
    EXPECT_FALSE(expected.empty()) << to;
    EXPECT_EQ(std::multiset(found.begin(), found.end()), std::multiset(expected.begin(), expected.end())) << to;
  }
}

TEST(Flatbuffer, NamesTheOperatorItsPositionAndItsTensors) {
  const std::string text = "func.func @f(%a: tensor<2xi32>) { tosa.abs %a : (tensor<2xi32>) -> tensor<3xi32>\nreturn }";
  const Report report = check(Writer(text).write(), Format::Tosa);
  ASSERT_EQ(rules_of(report), Names{"tosa.shape.same"});
  EXPECT_TRUE(report.diagnostics[0].message.starts_with("abs: "));
  EXPECT_EQ(report.diagnostics[0].notes.at(0).message, "operator 1 of block 'main' reads 't0', and writes 't1'");
  EXPECT_EQ(report.diagnostics[0].location.source.value().file, "layer 2");
}

TEST(Flatbuffer, AGraphCannotContainItself) {
  Writer writer(read_case("while_loop.mlir"));
  writer.then_is_main = true;
  EXPECT_EQ(rules_of(check(writer.write(), Format::Tosa)), Names{"tosa.flatbuffer.cycle"});
}

TEST(Flatbuffer, DataMayBeSharedButCannotOverlapWithoutEnd) {
  constexpr std::size_t kTables = 1 << 16;
  const std::string constant =
      R"("tosa.const"() <{values = dense_resource<w> : tensor<1048576xi8>}> : () -> tensor<1048576xi8> )";
  const auto check_with_step = [&](std::uint64_t step) {
    Writer writer("func.func @f() {" + repeated(constant, 100) + "return }");
    writer.outside_data = kTables;
    writer.outside_step = step;
    std::string file = writer.write();
    file.resize(2 * kTables + (1 << 20));
    return rules_of(check(file, Format::Tosa));
  };
  EXPECT_EQ(check_with_step(0), Names{});
  EXPECT_EQ(check_with_step(1), Names{"tosa.read.limit"});
}

TEST(Flatbuffer, WeightsAreNotTouched) {
  constexpr std::size_t kTables = 1 << 16;
  constexpr std::size_t kSize = kTables + (1 << 30);
  Writer writer(R"(func.func @f(%a: tensor<268435456xf32>) {
    %w = "tosa.const"() <{values = dense_resource<w> : tensor<268435456xf32>}> : () -> tensor<268435456xf32>
    %b = tosa.add %a, %w : (tensor<268435456xf32>, tensor<268435456xf32>) -> tensor<268435456xf32>
    return })");
  writer.outside_data = kTables;
  const std::string tables = writer.write();
  auto* const file = static_cast<char*>(mmap(nullptr, kSize, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(file, kTables, PROT_READ | PROT_WRITE), 0);
  std::ranges::copy(tables, file);
  EXPECT_EQ(rules_of(check({file, kSize}, Format::Tosa)), Names{});
  EXPECT_EQ(rules_of(check({file, kSize - 1}, Format::Tosa)), Names{"tosa.flatbuffer.damaged"});
  munmap(file, kSize);
}

}  // namespace
}  // namespace irvet::tosa
