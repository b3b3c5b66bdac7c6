"""Valid modules of each IR whose size grows with a count, in about the mix of real ones."""

from __future__ import annotations

import struct
from itertools import count


def spirv(functions: int) -> bytes:
    """A Vulkan 1.1 compute shader. Each function loads, does arithmetic, branches, calls and stores."""
    new_id = count(1)
    void, signature, boolean, f32, vec4, pointer, half, data = (next(new_id) for _ in range(8))
    names = [next(new_id) for _ in range(functions)]
    instructions = [
        (17, 1), (14, 0, 1),  # OpCapability Shader, OpMemoryModel Logical GLSL450
        (15, 5, names[-1], int.from_bytes(b"main", "little"), 0), (16, names[-1], 17, 64, 1, 1),
        (19, void), (33, signature, void), (20, boolean), (22, f32, 32), (23, vec4, f32, 4),
        (32, pointer, 6, vec4), (43, f32, half, 0x3F000000), (59, pointer, data, 6),
    ]
    for index, name in enumerate(names):
        entry, then, merge, loaded, swapped, total, dot, is_large, called, scaled = (next(new_id) for _ in range(10))
        instructions += [
            (54, void, name, 0, signature), (248, entry),
            (61, vec4, loaded, data), (79, vec4, swapped, loaded, loaded, 3, 2, 1, 0),  # OpLoad, OpVectorShuffle
            (129, vec4, total, loaded, swapped), (148, f32, dot, total, loaded),  # OpFAdd, OpDot
            (186, boolean, is_large, dot, half), (247, merge, 0), (250, is_large, then, merge), (248, then),
            *([(57, void, called, names[index - 1])] if index else []),
            (142, vec4, scaled, total, half), (62, data, scaled), (249, merge),  # OpVectorTimesScalar, OpStore
            (248, merge), (253,), (56,),
        ]
    words = [0x07230203, 0x10300, 0, next(new_id), 0]
    for opcode, *operands in instructions:
        words += [(len(operands) + 1) << 16 | opcode, *operands]
    return struct.pack(f"<{len(words)}I", *words)


def tosa(layers: int) -> bytes:
    """Layers of matrix multiplication, addition and activation, with their weights in hexadecimal."""
    matrix, scalar = "tensor<1x8x8xf32>", "tensor<1xf32>"
    lines = [f"func.func @main(%x0: {matrix}) -> {matrix} {{",
             f'  %zero = "tosa.const"() <{{values = dense<0.0> : {scalar}}}> : () -> {scalar}']
    for i in range(layers):
        digits = struct.pack("<64f", *(i + k / 64 for k in range(64))).hex().upper()
        lines += [
            f'  %w{i} = "tosa.const"() <{{values = dense<"0x{digits}"> : {matrix}}}> : () -> {matrix}',
            f"  %p{i} = tosa.matmul %x{i}, %w{i}, %zero, %zero : ({matrix}, {matrix}, {scalar}, {scalar}) -> {matrix}",
            f"  %s{i} = tosa.add %p{i}, %x{i} : ({matrix}, {matrix}) -> {matrix}",
            f"  %x{i + 1} = tosa.tanh %s{i} : ({matrix}) -> {matrix}",
        ]
    return "\n".join([*lines, f"  return %x{layers} : {matrix}", "}", ""]).encode()


def tint(functions: int) -> bytes:
    """Each function loads, does arithmetic, branches, calls and stores."""
    parts = ["$B1: {  # root\n  %data:ptr<storage, array<vec4<f32>>, read_write> = var undef @binding_point(0, 0)\n}\n"]
    for f in range(functions):
        v = [f"%{10 * f + index}" for index in range(8)]
        parts.append(f"""\
%step{f} = func(%index{f}:u32):f32 {{
  $B{2 * f + 2}: {{
    {v[1]}:ptr<storage, vec4<f32>, read_write> = access %data, %index{f}
    {v[2]}:vec4<f32> = load {v[1]}
    {v[3]}:vec3<f32> = swizzle {v[2]}, xyz
    {v[4]}:f32 = dot {v[3]}, vec3<f32>(0.25f, 0.625f, 0.125f)
    {v[5]}:bool = gt {v[4]}, 0.5f
    if {v[5]} [t: $B{2 * f + 3}] {{  # if_{f + 1}
      $B{2 * f + 3}: {{  # true
        {v[6]}:f32 = {f"call %step{f // 2}," if f else "convert"} 1u
        {v[7]}:vec4<f32> = mul {v[2]}, {v[6]}
        store {v[1]}, {v[7]}
        exit_if  # if_{f + 1}
      }}
    }}
    ret {v[4]}
  }}
}}""")
    return "\n".join([*parts, ""]).encode()
