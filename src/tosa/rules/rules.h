// The entry points of each rule file, and the rules that several files report.
#pragma once

#include "tosa/rules/site.h"

namespace irvet::tosa {

// signature.cpp
bool check_signature(const Site& site);
bool check_attributes(const Site& site);

// types.cpp
bool check_element_types(const Site& site);
/// False if the combination is not one that the operator's own rules can rely on.
bool check_type_combination(const Site& site);

// target.cpp
void check_target(Model& model, Place place);
void check_type_support(const Site& site, Features need, std::span<const Scalar> types);
void check_constant_operands(const Site& site);
void check_rounding_support(const Site& site);
void check_shift_rounding_support(const Site& site);

// levels.cpp
extern const Rule kLevelKernel;
extern const Rule kLevelStride;
extern const Rule kLevelScale;
inline constexpr Bound kMaxKernel{&Level::kernel, "MAX_KERNEL"};
inline constexpr Bound kMaxStride{&Level::stride, "MAX_STRIDE"};
inline constexpr Bound kMaxScale{&Level::scale, "MAX_SCALE"};
void check_level(const Site& site);
void check_tensor_level(const Site& site, const Type& type, std::string_view name);

// dimensions.cpp
extern const Rule kSameShape;
extern const Rule kPreservedShape;
extern const Rule kSameRank;
/// Dimensions with the same name in the operator table must have the same size.
bool require_named_dimensions(const Site& site, const Rule& rule);
bool require_same_shape(const Site& site, const Rule& rule, const Argument& a, const Argument& b);
bool require_same_rank(const Site& site, const Argument& a, const Argument& b);
/// Checks that the attribute `axis` is in range for `argument`, and returns it if that is certain.
std::optional<std::size_t> checked_axis(const Site& site, const Argument& argument);

// windows.cpp
void check_pool(const Site& site);
void check_convolution(const Site& site);
void check_transpose_convolution(const Site& site);

// tensor_operators.cpp
void check_argmax(const Site& site);
void check_reduce(const Site& site);
void check_fourier(const Site& site);
void check_matmul(const Site& site);
void check_block_scaled(const Site& site);

// elementwise.cpp
void check_unary(const Site& site);
void check_broadcast(const Site& site);
void check_clamp(const Site& site);
void check_table(const Site& site);

// arithmetic.cpp
void check_constant_arithmetic(const Site& site);

// layout.cpp
void check_concat(const Site& site);
void check_pad(Site& site);
void check_reshape(Site& site);
void check_reverse(const Site& site);
void check_slice(Site& site);
void check_tile(Site& site);
void check_transpose(const Site& site);

// gather.cpp
void check_gather(const Site& site);

// resize.cpp
void check_resize(Site& site);

// quantization.cpp
void check_zero_points(const Site& site);
void check_rescale(const Site& site);
void check_apply_scale(const Site& site);

// shape_operators.cpp
extern const Rule kComputedShape;
void check_shape_operator(Site& site);

// control_flow.cpp
void check_control_flow(const Site& site);
void check_isolation(const Site& site);

// variables.cpp
void check_const(const Site& site);
void check_variable(const Site& site);

// structure.cpp
void collect_symbols(Model& model);
void check_order(const Site& site);
void check_structure(const Site& site);
/// Checks that each block of the operation ends with a terminator. False if an error was reported.
bool require_terminators(const Site& site);

}  // namespace irvet::tosa
