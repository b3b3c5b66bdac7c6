// The attributes that operators have.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace irvet::tosa {

/// In the order of their names, which is the order of an operation's properties in MLIR bytecode.
// clang-format off
enum class Key : std::uint8_t {
  AccType, AllowBroadcast, ArgAttrs, Axis, BlockSize, Callee, Dilation, DomainName, FunctionType, ImplementationAttrs,
  InitialValue, InputUnsigned, Inverse, Kernel, LocalBound, MaxVal, MinVal, Mode, Name, NanMode, NoInline, OperatorName,
  OutPad, OutputUnsigned, Pad, PerChannel, Perms, ResAttrs, Round, RoundingMode, Scale32, Stride, SymName,
  SymVisibility, TargetEnv, Type, Value, Values, VarShape,
  Legacy,  ///< any attribute that only the dialect before TOSA 1.0 had
  Unknown,
};

enum class AttributeForm : std::uint8_t {
  Any, Bool, Int32, Int32Array, Int64Array, Number, Keyword, String, Symbol, Type, Accumulator, Elements,
};
// clang-format on

std::string_view describe(Key key);
Key key_named(std::string_view name);
AttributeForm form_of(Key key);

/// The values of an attribute of the form Keyword. Binary formats number them from 1, except for the block size.
std::span<const std::string_view> keywords_of(Key key);

inline constexpr std::int64_t kBlockSize = 32;

}  // namespace irvet::tosa
