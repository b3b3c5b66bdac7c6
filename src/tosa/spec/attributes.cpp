#include "tosa/spec/attributes.h"

#include <algorithm>

#include "base/bytes.h"

namespace irvet::tosa {
namespace {

using enum AttributeForm;

struct Row {
  std::string_view name;
  AttributeForm form;
};

// Indexed by Key.
constexpr Row kAttributes[] = {
    {"acc_type", Accumulator},
    {"allow_broadcast", Bool},
    {"arg_attrs", Any},
    {"axis", Int32},
    {"block_size", Keyword},
    {"callee", Symbol},
    {"dilation", Int64Array},
    {"domain_name", String},
    {"function_type", Type},
    {"implementation_attrs", String},
    {"initial_value", Any},
    {"input_unsigned", Bool},
    {"inverse", Bool},
    {"kernel", Int64Array},
    {"local_bound", Bool},
    {"max_val", Number},
    {"min_val", Number},
    {"mode", Keyword},
    {"name", String},
    {"nan_mode", Keyword},
    {"no_inline", Any},
    {"operator_name", String},
    {"out_pad", Int64Array},
    {"output_unsigned", Bool},
    {"pad", Int64Array},
    {"per_channel", Bool},
    {"perms", Int32Array},
    {"res_attrs", Any},
    {"round", Bool},
    {"rounding_mode", Keyword},
    {"scale32", Bool},
    {"stride", Int64Array},
    {"sym_name", String},
    {"sym_visibility", String},
    {"tosa.target_env", Any},
    {"type", Type},
    {"value", Any},
    {"values", Elements},
    {"var_shape", Elements},
};
static_assert(std::size(kAttributes) == static_cast<std::size_t>(Key::Legacy));
static_assert(std::ranges::is_sorted(kAttributes, {}, &Row::name));

constexpr std::string_view kLegacyNames[] = {
    "border",    "double_round", "identifier", "input_zp",          "max_fp", "max_int", "multiples", "multiplier",
    "new_shape", "out_shape",    "scale",      "quantization_info", "shift",  "size",    "start",
};

constexpr std::string_view kNanModes[] = {"PROPAGATE", "IGNORE"};
constexpr std::string_view kResizeModes[] = {"NEAREST_NEIGHBOR", "BILINEAR"};
constexpr std::string_view kRoundingModes[] = {"SINGLE_ROUND", "INEXACT_ROUND", "DOUBLE_ROUND"};
constexpr std::string_view kBlockSizes[] = {"BLOCK_SIZE_1", "BLOCK_SIZE_32"};

}  // namespace

std::string_view describe(Key key) { return kAttributes[static_cast<std::size_t>(key)].name; }

Key key_named(std::string_view name) {
  for (const Row& row : kAttributes)
    if (is_same_text(row.name, name)) return static_cast<Key>(&row - kAttributes);
  return std::ranges::count(kLegacyNames, name) != 0 ? Key::Legacy : Key::Unknown;
}

AttributeForm form_of(Key key) { return key < Key::Legacy ? kAttributes[static_cast<std::size_t>(key)].form : Any; }

std::span<const std::string_view> keywords_of(Key key) {
  switch (key) {
    case Key::NanMode: return kNanModes;
    case Key::Mode: return kResizeModes;
    case Key::RoundingMode: return kRoundingModes;
    case Key::BlockSize: return kBlockSizes;
    default: return {};
  }
}

}  // namespace irvet::tosa
