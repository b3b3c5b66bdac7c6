// Every signature of core Tint IR: WGSL's operators (section 8) and built-in functions (section 17), and its
// extensions.
#include <algorithm>

#include "tint/ir/keywords.h"
#include "tint/ir/overloads.h"

namespace irvet::tint {
namespace {

using enum Kind;
constexpr Dimension D1 = Dimension::D1, D2 = Dimension::D2, D2Array = Dimension::D2Array, D3 = Dimension::D3;
constexpr Dimension Cube = Dimension::Cube, CubeArray = Dimension::CubeArray;
using enum Size;

// ---- The patterns that the rows use

constexpr Pattern one_of(SetOf<Kind> scalars, TypeVariable variable = TypeVariable::None) {
  return {.form = Form::ScalarOrVector, .scalars = scalars, .variable = variable, .columns = One};
}
constexpr Pattern T(SetOf<Kind> scalars) { return one_of(scalars, TypeVariable::T); }
constexpr Pattern U(SetOf<Kind> scalars) { return one_of(scalars, TypeVariable::U); }

constexpr Pattern shaped(Form form, Pattern scalar, Size columns = Any, Size rows = Any, Kind kind = Kind::None) {
  scalar.form = form;
  scalar.columns = columns;
  scalar.rows = rows;
  scalar.kind = kind;
  return scalar;
}
/// The scalar, or a vector of it: the same choice and width throughout the signature.
constexpr Pattern any(Pattern scalar) { return shaped(Form::ScalarOrVector, scalar, N); }
constexpr Pattern vec(Pattern scalar, Size width = N) { return shaped(Form::Vector, scalar, width); }
constexpr Pattern vec2(Pattern scalar) { return vec(scalar, Two); }
constexpr Pattern vec3(Pattern scalar) { return vec(scalar, Three); }
constexpr Pattern vec4(Pattern scalar) { return vec(scalar, Four); }
constexpr Pattern mat(Pattern scalar, Size columns = C, Size rows = R) {
  return shaped(Form::Matrix, scalar, columns, rows);
}
constexpr Pattern tile(Pattern scalar, Kind kind = Kind::None, Size columns = C, Size rows = R) {
  return shaped(Form::SubgroupMatrix, scalar, columns, rows, kind);
}
constexpr Pattern exactly(Kind kind) { return {.form = Form::Exactly, .kind = kind}; }

constexpr Pattern texture(Dimension dimension, Pattern scalar, Kind kind = SampledTexture) {
  Pattern pattern = shaped(Form::Texture, scalar, Any, Any, kind);
  pattern.dimension = dimension;
  return pattern;
}
constexpr Pattern depth(Dimension dimension) { return texture(dimension, {}, DepthTexture); }

constexpr SetOf<Access> kAnyAccess{Access::Read, Access::Write, Access::ReadWrite};
constexpr SetOf<Access> kReadable{Access::Read, Access::ReadWrite};
constexpr SetOf<Access> kWritable{Access::Write, Access::ReadWrite};
constexpr SetOf<AddressSpace> kShared{AddressSpace::Workgroup, AddressSpace::Storage};
constexpr SetOf<AddressSpace> kBuffers{AddressSpace::Workgroup, AddressSpace::Uniform, AddressSpace::Storage};

constexpr Pattern pointer(Form form, Pattern scalar, SetOf<AddressSpace> spaces, SetOf<Access> accesses) {
  Pattern pattern = shaped(form, scalar);
  pattern.spaces = spaces;
  pattern.accesses = accesses;
  return pattern;
}

constexpr Pattern named(Label label, Pattern pattern) {
  pattern.label = label;
  return pattern;
}
constexpr Pattern optional(Pattern pattern) {
  pattern.is_optional = true;
  return pattern;
}

constexpr Pattern boolean = one_of({Bool}), i32 = one_of({I32}), u32 = one_of({U32}), u64 = one_of({U64});
constexpr Pattern f32 = one_of({F32}), f16 = one_of({F16}), u16 = one_of({U16}), index = one_of({I32, U32});
constexpr Pattern nothing = exactly(Void);

constexpr Pattern floats = T({F16, F32});
constexpr Pattern ints = T({I32, U32});
constexpr Pattern bitwise = T({Bool, I32, U32});
constexpr Pattern signs = T({I32, F16, F32});
constexpr Pattern numbers = T({I32, U32, F16, F32});
constexpr Pattern scalars = T({Bool, U16, I32, U32, F16, F32});
constexpr Pattern words32 = T({I32, U32, F32}), to_words32 = U({I32, U32, F32});
constexpr Pattern words16 = T({U16, F16}), to_words16 = U({U16, F16});

constexpr Pattern texel = words32;
constexpr Pattern multisampled = texture(D2, texel, MultisampledTexture);
constexpr Pattern depth_multisampled = texture(D2, {}, DepthMultisampledTexture);
constexpr Pattern external = exactly(ExternalTexture);
constexpr Pattern sampler = exactly(Sampler), comparison = exactly(ComparisonSampler);
constexpr Pattern storage(Dimension dimension, SetOf<Access> accesses = kAnyAccess, Kind kind = StorageTexture) {
  Pattern pattern = texture(dimension, texel, kind);
  pattern.form = Form::StorageTexture;
  pattern.accesses = accesses;
  return pattern;
}
constexpr Pattern texel_buffer(SetOf<Access> accesses) { return storage(Dimension::None, accesses, TexelBuffer); }

constexpr Pattern uv1 = named(Label::Coords, f32), uv2 = vec2(uv1), uv3 = vec3(uv1);
constexpr Pattern xy1 = named(Label::Coords, index), xy2 = vec2(xy1), xy3 = vec3(xy1);
constexpr Pattern layer = named(Label::ArrayIndex, index), sample = named(Label::SampleIndex, index);
constexpr Pattern mip = named(Label::Level, index), lod = named(Label::Level, f32), bias = named(Label::Bias, f32);
constexpr Pattern reference = named(Label::DepthRef, f32), component = named(Label::Component, index);
constexpr Pattern slope2 = named(Label::Gradient, vec2(f32)), slope3 = vec3(slope2);
constexpr Pattern offset2 = optional(named(Label::TexelOffset, vec2(i32))), offset3 = vec3(offset2);
constexpr Pattern color = vec4(f32);

constexpr Pattern atomic = pointer(Form::AtomicPointer, ints, kShared, {Access::ReadWrite});
constexpr Pattern atomic64 = pointer(Form::AtomicPointer, u64, {AddressSpace::Storage}, {Access::ReadWrite});
constexpr Pattern buffer = pointer(Form::BufferPointer, {}, kBuffers, kReadable);
constexpr Pattern offset = named(Label::Offset, index), stride = named(Label::Stride, index);
constexpr Pattern length = optional(named(Label::Length, index));
constexpr Pattern tile_elements = T({I8, U8, I32, U32, F16, F32});
constexpr Pattern tile_memory(SetOf<Access> accesses) {
  return pointer(Form::ArrayPointer, one_of({U16, I32, U32, F16, F32}), kShared, accesses);
}
constexpr Pattern any_type{Form::AnyType}, majorness{Form::Majorness}, resource{Form::Resource};

constexpr Stages kFragment{Stage::Fragment}, kCompute{Stage::Compute};

constexpr Overload bitcast(Pattern from, Pattern to) { return {"bitcast", {from}, to, kAllStages, {to}}; }
constexpr Overload tile_product(Pattern in, Pattern out) {
  return {"subgroupMatrixMultiply",
          {tile(in, LeftMatrix, N, R), tile(in, RightMatrix, C, N)},
          tile(out, ResultMatrix),
          kCompute,
          {out}};
}
constexpr Overload tile_accumulate(Pattern in, Pattern out) {
  return {"subgroupMatrixMultiplyAccumulate",
          {tile(in, LeftMatrix, N, R), tile(in, RightMatrix, C, N), tile(out, ResultMatrix)},
          tile(out, ResultMatrix),
          kCompute};
}
constexpr std::string_view kTileScalarOps =
    "subgroupMatrixScalarAdd subgroupMatrixScalarSubtract subgroupMatrixScalarMultiply";

// clang-format off
constexpr Overload kOverloads[] = {
    // Operators
    {"add sub mul div mod", {any(numbers), any(numbers)},            any(numbers)},
    {"add sub mul div mod", {vec(numbers), numbers},                 vec(numbers)},
    {"add sub mul div mod", {numbers, vec(numbers)},                 vec(numbers)},
    {"add sub",             {mat(floats), mat(floats)},              mat(floats)},
    {"mul",                 {mat(floats), vec(floats, C)},           vec(floats, R)},
    {"mul",                 {vec(floats, R), mat(floats)},           vec(floats, C)},
    {"mul",                 {mat(floats, N, R), mat(floats, C, N)},  mat(floats)},
    {"mul",                 {mat(floats), floats},                   mat(floats)},
    {"mul",                 {floats, mat(floats)},                   mat(floats)},
    {"and or",              {any(bitwise), any(bitwise)},                  any(bitwise)},
    {"xor",                 {any(ints), any(ints)},                  any(ints)},
    {"shl shr",             {any(ints), any(u32)},                   any(ints)},
    {"or shl",              {u64, u64},                              u64},
    {"eq neq",              {any(scalars), any(scalars)},            any(boolean)},
    {"lt gt lte gte",       {any(numbers), any(numbers)},            any(boolean)},
    {"not",                 {any(boolean)},                          any(boolean)},
    {"complement",          {any(ints)},                             any(ints)},
    {"negation",            {any(signs)},                            any(signs)},

    // Conversions
    {"convert", {any(one_of({Bool, U16, I32, U32, F16}))}, any(f32)},
    {"convert", {any(one_of({Bool, U16, I32, U32, F32}))}, any(f16)},
    {"convert", {any(one_of({Bool, U16, U32, F16, F32}))}, any(i32)},
    {"convert", {any(one_of({Bool, U16, I32, F16, F32}))}, any(u32)},
    {"convert", {vec(one_of({Bool, I32, U32, F16, F32}))}, vec(u16)},
    {"convert", {any(one_of({I32, U32, F16, F32}))},       any(boolean)},
    {"convert", {u32},                                     u64},
    {"convert", {mat(f16)},                                mat(f32)},
    {"convert", {mat(f32)},                                mat(f16)},
    bitcast(any(words32),  any(to_words32)),
    bitcast(any(f16),      any(to_words16)),
    bitcast(any(u16),      any(f16)),
    bitcast(vec(u16),      vec(u16)),
    bitcast(vec2(words16), to_words32),
    bitcast(vec4(words16), vec2(to_words32)),
    bitcast(words32,       vec2(to_words16)),
    bitcast(vec2(words32), vec4(to_words16)),
    bitcast(vec2(u32),     u64),

    // Logical and numeric functions
    {"all any",             {any(boolean)},                                 boolean},
    {"select",              {any(scalars), any(scalars), boolean},          any(scalars)},
    {"select",              {vec(scalars), vec(scalars), vec(boolean)},     vec(scalars)},
    {"acos acosh asin asinh atan atanh ceil cos cosh degrees exp exp2 floor fract inverseSqrt log log2 radians "
     "round saturate sin sinh sqrt tan tanh trunc",
                            {any(floats)},                                  any(floats)},
    {"atan2 pow step",      {any(floats), any(floats)},                     any(floats)},
    {"fma mix smoothstep",  {any(floats), any(floats), any(floats)},        any(floats)},
    {"mix refract",         {vec(floats), vec(floats), floats},             vec(floats)},
    {"abs",                 {any(numbers)},                                 any(numbers)},
    {"max min",             {any(numbers), any(numbers)},                   any(numbers)},
    {"clamp",               {any(numbers), any(numbers), any(numbers)},     any(numbers)},
    {"sign",                {any(signs)},                                   any(signs)},
    {"length",              {any(floats)},                                  floats},
    {"distance",            {any(floats), any(floats)},                     floats},
    {"dot",                 {vec(numbers), vec(numbers)},                   numbers},
    {"cross",               {vec3(floats), vec3(floats)},                   vec3(floats)},
    {"normalize",           {vec(floats)},                                  vec(floats)},
    {"reflect",             {vec(floats), vec(floats)},                     vec(floats)},
    {"faceForward",         {vec(floats), vec(floats), vec(floats)},        vec(floats)},
    {"determinant",         {mat(floats, N, N)},                            floats},
    {"transpose",           {mat(floats)},                                  mat(floats, R, C)},
    {"ldexp",               {any(floats), any(i32)},                        any(floats)},
    {"frexp",               {any(floats)},                                  shaped(Form::FrexpResult, floats, N)},
    {"modf",                {any(floats)},                                  shaped(Form::ModfResult, floats, N)},
    {"quantizeToF16",       {any(f32)},                                     any(f32)},
    {"countLeadingZeros countOneBits countTrailingZeros firstLeadingBit firstTrailingBit reverseBits",
                            {any(ints)},                                    any(ints)},
    {"extractBits",         {any(ints), u32, u32},                          any(ints)},
    {"insertBits",          {any(ints), any(ints), u32, u32},               any(ints)},
    {"addSat",              {any(u32), any(u32)},                           any(u32)},
    {"dot4I8Packed",        {u32, u32},                                     i32},
    {"dot4U8Packed",        {u32, u32},                                     u32},
    {"print",               {any(scalars)},                                 nothing},
    {"dpdx dpdxCoarse dpdxFine dpdy dpdyCoarse dpdyFine fwidth fwidthCoarse fwidthFine",
                            {any(f32)},                                     any(f32), kFragment},

    // Packing
    {"pack2x16float pack2x16snorm pack2x16unorm",       {vec2(f32)}, u32},
    {"pack4x8snorm pack4x8unorm",                       {vec4(f32)}, u32},
    {"pack4xI8 pack4xI8Clamp",                          {vec4(i32)}, u32},
    {"pack4xU8 pack4xU8Clamp",                          {vec4(u32)}, u32},
    {"unpack2x16float unpack2x16snorm unpack2x16unorm", {u32},       vec2(f32)},
    {"unpack4x8snorm unpack4x8unorm",                   {u32},       vec4(f32)},
    {"unpack4xI8",                                      {u32},       vec4(i32)},
    {"unpack4xU8",                                      {u32},       vec4(u32)},

    // Memory
    {"arrayLength",     {pointer(Form::RuntimeArrayPointer, {}, kBuffers, kAnyAccess)}, u32},
    {"bufferLength",    {buffer, length},                                     u32},
    {"bufferView",      {buffer, offset, length},                             {Form::BufferView}, kAllStages, {any_type}},
    {"bufferArrayView", {buffer, offset, named(Label::Bytes, index), length}, {Form::BufferView}, kAllStages, {any_type}},
    {"hasResource",     {index},                                              boolean,            kAllStages, {resource}},
    {"getResource",     {index},                                            {Form::TemplateType}, kAllStages, {resource}},
    {"storageBarrier textureBarrier workgroupBarrier", {},  nothing,                            kCompute},
    {"atomicLoad",                    {atomic},             ints,                               kNotVertex},
    {"atomicStore",                   {atomic, ints},       nothing,                            kNotVertex},
    {"atomicAdd atomicAnd atomicExchange atomicMax atomicMin atomicOr atomicSub atomicXor",
                                      {atomic, ints},       ints,                               kNotVertex},
    {"atomicCompareExchangeWeak",     {atomic, ints, ints}, shaped(Form::ExchangeResult, ints), kNotVertex},
    {"atomicStoreMax atomicStoreMin", {atomic64, u64},      nothing,                            kNotVertex},

    // Texture queries
    {"textureDimensions", {texture(D1, texel), optional(mip)},        u32},
    {"textureDimensions", {texture(D2, texel), optional(mip)},        vec2(u32)},
    {"textureDimensions", {texture(D2Array, texel), optional(mip)},   vec2(u32)},
    {"textureDimensions", {texture(D3, texel), optional(mip)},        vec3(u32)},
    {"textureDimensions", {texture(Cube, texel), optional(mip)},      vec2(u32)},
    {"textureDimensions", {texture(CubeArray, texel), optional(mip)}, vec2(u32)},
    {"textureDimensions", {depth(D2), optional(mip)},                 vec2(u32)},
    {"textureDimensions", {depth(D2Array), optional(mip)},            vec2(u32)},
    {"textureDimensions", {depth(Cube), optional(mip)},               vec2(u32)},
    {"textureDimensions", {depth(CubeArray), optional(mip)},          vec2(u32)},
    {"textureDimensions", {multisampled},                             vec2(u32)},
    {"textureDimensions", {depth_multisampled},                       vec2(u32)},
    {"textureDimensions", {external},                                 vec2(u32)},
    {"textureDimensions", {storage(D1)},                              u32},
    {"textureDimensions", {storage(D2)},                              vec2(u32)},
    {"textureDimensions", {storage(D2Array)},                         vec2(u32)},
    {"textureDimensions", {storage(D3)},                              vec3(u32)},
    {"textureDimensions", {texel_buffer(kAnyAccess)},                 u32},
    {"textureNumLevels",                  {texture(D1, texel)},        u32},
    {"textureNumLevels",                  {texture(D2, texel)},        u32},
    {"textureNumLevels",                  {texture(D3, texel)},        u32},
    {"textureNumLevels",                  {texture(Cube, texel)},      u32},
    {"textureNumLevels",                  {depth(D2)},                 u32},
    {"textureNumLevels",                  {depth(Cube)},               u32},
    {"textureNumLevels textureNumLayers", {texture(D2Array, texel)},   u32},
    {"textureNumLevels textureNumLayers", {texture(CubeArray, texel)}, u32},
    {"textureNumLevels textureNumLayers", {depth(D2Array)},            u32},
    {"textureNumLevels textureNumLayers", {depth(CubeArray)},          u32},
    {"textureNumLayers",                  {storage(D2Array)},          u32},
    {"textureNumSamples",                 {multisampled},              u32},
    {"textureNumSamples",                 {depth_multisampled},        u32},

    // Texel access
    {"textureLoad",  {texture(D1, texel), xy1, mip},                         vec4(texel)},
    {"textureLoad",  {texture(D2, texel), xy2, mip},                         vec4(texel)},
    {"textureLoad",  {texture(D2Array, texel), xy2, layer, mip},             vec4(texel)},
    {"textureLoad",  {texture(D3, texel), xy3, mip},                         vec4(texel)},
    {"textureLoad",  {multisampled, xy2, sample},                            vec4(texel)},
    {"textureLoad",  {depth(D2), xy2, mip},                                  f32},
    {"textureLoad",  {depth(D2Array), xy2, layer, mip},                      f32},
    {"textureLoad",  {depth_multisampled, xy2, sample},                      f32},
    {"textureLoad",  {external, xy2},                                        color},
    {"textureLoad",  {storage(D1, kReadable), xy1},                          vec4(texel)},
    {"textureLoad",  {storage(D2, kReadable), xy2},                          vec4(texel)},
    {"textureLoad",  {storage(D2Array, kReadable), xy2, layer},              vec4(texel)},
    {"textureLoad",  {storage(D3, kReadable), xy3},                          vec4(texel)},
    {"textureLoad",  {texel_buffer(kReadable), xy1},                         vec4(texel)},
    {"textureStore", {storage(D1, kWritable), xy1, vec4(texel)},             nothing},
    {"textureStore", {storage(D2, kWritable), xy2, vec4(texel)},             nothing},
    {"textureStore", {storage(D2Array, kWritable), xy2, layer, vec4(texel)}, nothing},
    {"textureStore", {storage(D3, kWritable), xy3, vec4(texel)},             nothing},
    {"textureStore", {texel_buffer({Access::ReadWrite}), xy1, vec4(texel)},  nothing},
    {"inputAttachmentLoad", {texture(Dimension::None, texel, InputAttachment)}, vec4(texel), kFragment},

    // Sampling
    {"textureGather", {component, texture(D2, texel), sampler, uv2, offset2},             vec4(texel)},
    {"textureGather", {component, texture(D2Array, texel), sampler, uv2, layer, offset2}, vec4(texel)},
    {"textureGather", {component, texture(Cube, texel), sampler, uv3},                    vec4(texel)},
    {"textureGather", {component, texture(CubeArray, texel), sampler, uv3, layer},        vec4(texel)},
    {"textureGather", {depth(D2), sampler, uv2, offset2},                                 color},
    {"textureGather", {depth(D2Array), sampler, uv2, layer, offset2},                     color},
    {"textureGather", {depth(Cube), sampler, uv3},                                        color},
    {"textureGather", {depth(CubeArray), sampler, uv3, layer},                            color},
    {"textureGatherCompare", {depth(D2), comparison, uv2, reference, offset2},             color},
    {"textureGatherCompare", {depth(D2Array), comparison, uv2, layer, reference, offset2}, color},
    {"textureGatherCompare", {depth(Cube), comparison, uv3, reference},                    color},
    {"textureGatherCompare", {depth(CubeArray), comparison, uv3, layer, reference},        color},
    {"textureSample", {texture(D1, f32), sampler, uv1},                      color, kFragment},
    {"textureSample", {texture(D2, f32), sampler, uv2, offset2},             color, kFragment},
    {"textureSample", {texture(D2Array, f32), sampler, uv2, layer, offset2}, color, kFragment},
    {"textureSample", {texture(D3, f32), sampler, uv3, offset3},             color, kFragment},
    {"textureSample", {texture(Cube, f32), sampler, uv3},                    color, kFragment},
    {"textureSample", {texture(CubeArray, f32), sampler, uv3, layer},        color, kFragment},
    {"textureSample", {depth(D2), sampler, uv2, offset2},                    f32,   kFragment},
    {"textureSample", {depth(D2Array), sampler, uv2, layer, offset2},        f32,   kFragment},
    {"textureSample", {depth(Cube), sampler, uv3},                           f32,   kFragment},
    {"textureSample", {depth(CubeArray), sampler, uv3, layer},               f32,   kFragment},
    {"textureSampleBias", {texture(D2, f32), sampler, uv2, bias, offset2},             color, kFragment},
    {"textureSampleBias", {texture(D2Array, f32), sampler, uv2, layer, bias, offset2}, color, kFragment},
    {"textureSampleBias", {texture(D3, f32), sampler, uv3, bias, offset3},             color, kFragment},
    {"textureSampleBias", {texture(Cube, f32), sampler, uv3, bias},                    color, kFragment},
    {"textureSampleBias", {texture(CubeArray, f32), sampler, uv3, layer, bias},        color, kFragment},
    {"textureSampleCompare", {depth(D2), comparison, uv2, reference, offset2},             f32, kFragment},
    {"textureSampleCompare", {depth(D2Array), comparison, uv2, layer, reference, offset2}, f32, kFragment},
    {"textureSampleCompare", {depth(Cube), comparison, uv3, reference},                    f32, kFragment},
    {"textureSampleCompare", {depth(CubeArray), comparison, uv3, layer, reference},        f32, kFragment},
    {"textureSampleCompareLevel", {depth(D2), comparison, uv2, reference, offset2},             f32},
    {"textureSampleCompareLevel", {depth(D2Array), comparison, uv2, layer, reference, offset2}, f32},
    {"textureSampleCompareLevel", {depth(Cube), comparison, uv3, reference},                    f32},
    {"textureSampleCompareLevel", {depth(CubeArray), comparison, uv3, layer, reference},        f32},
    {"textureSampleGrad", {texture(D2, f32), sampler, uv2, slope2, slope2, offset2},             color},
    {"textureSampleGrad", {texture(D2Array, f32), sampler, uv2, layer, slope2, slope2, offset2}, color},
    {"textureSampleGrad", {texture(D3, f32), sampler, uv3, slope3, slope3, offset3},             color},
    {"textureSampleGrad", {texture(Cube, f32), sampler, uv3, slope3, slope3},                    color},
    {"textureSampleGrad", {texture(CubeArray, f32), sampler, uv3, layer, slope3, slope3},        color},
    {"textureSampleLevel", {texture(D1, f32), sampler, uv1, lod},                      color},
    {"textureSampleLevel", {texture(D2, f32), sampler, uv2, lod, offset2},             color},
    {"textureSampleLevel", {texture(D2Array, f32), sampler, uv2, layer, lod, offset2}, color},
    {"textureSampleLevel", {texture(D3, f32), sampler, uv3, lod, offset3},             color},
    {"textureSampleLevel", {texture(Cube, f32), sampler, uv3, lod},                    color},
    {"textureSampleLevel", {texture(CubeArray, f32), sampler, uv3, layer, lod},        color},
    {"textureSampleLevel", {depth(D2), sampler, uv2, mip, offset2},                    f32},
    {"textureSampleLevel", {depth(D2Array), sampler, uv2, layer, mip, offset2},        f32},
    {"textureSampleLevel", {depth(Cube), sampler, uv3, mip},                           f32},
    {"textureSampleLevel", {depth(CubeArray), sampler, uv3, layer, mip},               f32},
    {"textureSampleBaseClampToEdge", {texture(D2, f32), sampler, uv2}, color},
    {"textureSampleBaseClampToEdge", {external, sampler, uv2},         color},

    // Subgroups and quads
    {"subgroupElect",                      {},                                        boolean,      kNotVertex},
    {"subgroupAll subgroupAny",            {boolean},                                 boolean,      kNotVertex},
    {"subgroupBallot",                     {boolean},                                 vec4(u32),    kNotVertex},
    {"subgroupAnd subgroupOr subgroupXor", {any(ints)},                               any(ints),    kNotVertex},
    {"subgroupAdd subgroupExclusiveAdd subgroupInclusiveAdd subgroupMul subgroupExclusiveMul subgroupInclusiveMul "
     "subgroupMax subgroupMin subgroupBroadcastFirst quadSwapDiagonal quadSwapX quadSwapY",
                                           {any(numbers)},                            any(numbers), kNotVertex},
    {"subgroupBroadcast quadBroadcast",    {any(numbers), named(Label::Lane, index)}, any(numbers), kNotVertex},
    {"subgroupShuffle",                    {any(numbers), index},                     any(numbers), kNotVertex},
    {"subgroupShuffleDown subgroupShuffleUp subgroupShuffleXor", {any(numbers), u32}, any(numbers), kNotVertex},

    // Subgroup matrices
    {"subgroupMatrixLoad",  {tile_memory(kReadable), offset, stride},
                            tile(tile_elements), kCompute, {tile(tile_elements), majorness}},
    {"subgroupMatrixStore", {tile_memory(kWritable), offset, tile(tile_elements), stride},
                            nothing, kCompute, {majorness}},
    tile_product(f16,            U({F16, F32})),
    tile_product(f32,            f32),
    tile_product(T({I8, U8}),    U({I8, U8, I32, U32})),
    tile_product(ints,           U({I32, U32})),
    tile_accumulate(f16,         U({F16, F32})),
    tile_accumulate(f32,         f32),
    tile_accumulate(T({I8, U8}), U({I8, U8, I32, U32})),
    tile_accumulate(ints,        U({I32, U32})),
    {kTileScalarOps, {tile(numbers), numbers},  tile(numbers),      kCompute},
    {kTileScalarOps, {tile(one_of({I8})), i32}, tile(one_of({I8})), kCompute},
    {kTileScalarOps, {tile(one_of({U8})), u32}, tile(one_of({U8})), kCompute},
};
// clang-format on

// ---- The index by name, made at compile time

template <typename Visit>
constexpr void for_each_entry(Visit visit) {
  for (const Overload& overload : kOverloads) {
    for (std::string_view rest = overload.names; !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find(' '));
      visit(name, overload);
      rest.remove_prefix(std::min(rest.size(), name.size() + 1));
    }
  }
}

constexpr std::size_t kEntryCount = [] {
  std::size_t count = 0;
  for_each_entry([&](std::string_view, const Overload&) { ++count; });
  return count;
}();

struct Names {
  std::array<std::string_view, kEntryCount> words{};
  std::size_t count = 1;  // Intrinsic::None comes first
};

constexpr Names kDistinctNames = [] {
  Names names;
  for_each_entry([&](std::string_view name, const Overload&) {
    const auto end = names.words.begin() + names.count;
    if (std::find(names.words.begin(), end, name) == end) names.words[names.count++] = name;
  });
  return names;
}();

constexpr Keywords<kDistinctNames.count> kNames(kDistinctNames.words, [](std::string_view name) { return name; });

struct ByName {
  std::array<const Overload*, kEntryCount> overloads{};
  std::array<std::uint16_t, kDistinctNames.count + 1> first{};
};

constexpr ByName kByName = [] {
  ByName sorted;
  for_each_entry([&](std::string_view name, const Overload&) { ++sorted.first[*kNames.find(name) + 1]; });
  for (std::size_t at = 1; at < sorted.first.size(); ++at) sorted.first[at] += sorted.first[at - 1];
  auto next = sorted.first;
  for_each_entry([&](std::string_view name, const Overload& overload) {
    sorted.overloads[next[*kNames.find(name)]++] = &overload;
  });
  return sorted;
}();

}  // namespace

Intrinsic find_intrinsic(std::string_view name) { return static_cast<Intrinsic>(kNames.find(name).value_or(0)); }

std::string_view describe(Intrinsic intrinsic) { return kNames.words()[index_of(intrinsic)]; }

std::span<const std::string_view> intrinsic_names() { return kNames.words(); }

std::span<const Overload* const> overloads_of(Intrinsic intrinsic) {
  const std::size_t first = kByName.first[index_of(intrinsic)];
  return {kByName.overloads.data() + first, kByName.first[index_of(intrinsic) + 1] - first};
}

}  // namespace irvet::tint
