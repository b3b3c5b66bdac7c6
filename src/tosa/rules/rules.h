// The entry points of each rule file, and the rules that several files report.
#pragma once

#include "base/brief.h"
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
void check_target(Model& model, Features target, Place place);
/// False if the operator does not exist in any edition that the options allow.
bool check_operator_edition(const Site& site);
/// `what` exists only in the current draft.
void check_draft_support(const Site& site, std::string_view what);
/// Records what `types` need under version 1.0, and under the draft.
void collect_type_support(const Site& site, Features released, Features draft, std::span<const Scalar> types);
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
/// With `value`, it does nothing if that was reported already.
void check_tensor_level(const Site& site, const Type& type, const Deferred& name, Value value = {});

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
/// The batch of `b` must be 1, or that of the first input and the output.
void check_batch_broadcast(const Site& site, const Rule& rule, const Argument& b, std::int64_t a_batch,
                           std::int64_t b_batch);

// block_scaled.cpp
/// For the operators that take data and scales as separate tensors.
void check_block_scaled(Site& site);
/// For any operator that has an argument of a block-scaled type.
void check_block_scaled_types(const Site& site);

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
void check_row_gather(const Site& site);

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
/// The innermost operation that may skip the region of this one; none if this one always runs.
Op find_guard(const Site& site);

// interface.cpp
bool wants_interfaces(const Model& model);
/// For a function or a return. It runs last, and reports only the values that no operator did.
void check_interface(const Site& site);

// variables.cpp
void check_const(const Site& site);
void check_int4_range(const Site& site, const Constant& constant);
void check_variable(const Site& site);

// structure.cpp
void collect_symbols(Model& model);
void check_order(const Site& site);
void check_structure(const Site& site);
/// Checks that each block of the operation ends with a terminator. False if an error was reported.
bool require_terminators(const Site& site);

}  // namespace irvet::tosa
