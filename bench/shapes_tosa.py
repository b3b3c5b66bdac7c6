"""MLIR text that is dense in one kind of thing, to measure how memory and time grow.

Each function takes a count of about 100-byte units. SHAPES are valid with no target flags.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

T = "tensor<4xf32>"
BOOL = "tensor<i1>"
IMAGE = "tensor<1x8x8x4xf32>"


def _text(lines: Iterable[str]) -> bytes:
    return "\n".join([*lines, ""]).encode()


def _chain(count: int, line: Callable[[int], str], tensor: str = T, more_arguments: str = "") -> bytes:
    """One function, whose line `i` makes `%i` from `%{i - 1}`."""
    return _text([f"func.func @main(%0: {tensor}{more_arguments}) -> {tensor} {{", *map(line, range(1, count + 1)),
                  f"return %{count} : {tensor}", "}"])


def custom_chain(n: int) -> bytes:
    return _chain(2 * n, lambda i: f"%{i} = tosa.abs %{i - 1} : ({T}) -> {T}")


def generic_chain(n: int) -> bytes:
    return _chain(n, lambda i: f'%{i} = "tosa.add"(%{i - 1}, %{i // 2}) : ({T}, {T}) -> {T}')


def aliased_chain(n: int) -> bytes:
    """About the fewest bytes that an operator can take."""
    return f"!t = {T}\n".encode() + _chain(3 * n, lambda i: f"%{i}=tosa.abs %{i - 1}:(!t)->!t", "!t")


def attributes(n: int) -> bytes:
    """Pools that share their attributes, and clamps that do not."""
    pool = "kernel = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>"

    def line(i: int) -> str:
        name, given = ("max_pool2d", pool) if i % 2 else ("clamp", f"max_val = {i}.0 : f32, min_val = 0.0 : f32")
        return f"%{i} = tosa.{name} %{i - 1} {{{given}}} : ({IMAGE}) -> {IMAGE}"

    return _chain(2 * n // 3, line, IMAGE)


def tiny_functions(n: int) -> bytes:
    return _text(f"func.func @f{i}() {{ return }}" for i in range(3 * n))


def distinct_types(n: int) -> bytes:
    """Tiny functions, each with a tensor type and so a function type of its own."""
    types = (f"tensor<{i % 1000 + 1}x{i // 1000 + 1}xi8>" for i in range(n))
    return _text(f"func.func @f{i}(%a: {t}) -> {t} {{ return %a : {t} }}" for i, t in enumerate(types))


def distinct_arguments(n: int) -> bytes:
    """As `distinct_types`, but each type is spelled only once."""
    return _text(f"func.func @f{i}(%a: tensor<{i + 1}xi8>) {{ return }}" for i in range(2 * n))


def many_arguments(n: int) -> bytes:
    return _text(["func.func @main(", ",\n".join(f"%{i}: {BOOL}" for i in range(5 * n)), ") { return }"])


def small_constants(n: int) -> bytes:
    """Each is a shift, so a rule reads its value."""
    tensor, shift = "tensor<4xi32>", "tensor<1xi8>"
    return _chain(2 * n // 3, lambda i: (
        f'%c{i} = "tosa.const"() <{{values = dense<{i % 32}> : {shift}}}> : () -> {shift}\n'
        f"%{i} = tosa.mul %{i - 1}, %0, %c{i} : ({tensor}, {tensor}, {shift}) -> {tensor}"), tensor)


def decimal_lists(n: int) -> bytes:
    """Each is a divisor, so a rule reads its values."""
    tensor = "tensor<500xi32>"

    def line(i: int) -> str:
        values = ",".join(["1", "2", "3", "4"] * 124 + ["5", "6", "7", str(i)])
        return (f'%c{i} = "tosa.const"() <{{values = dense<[{values}]> : {tensor}}}> : () -> {tensor}\n'
                f"%{i} = tosa.intdiv %{i - 1}, %c{i} : ({tensor}, {tensor}) -> {tensor}")

    return _chain(n // 12, line, tensor)


def control_flow(n: int) -> bytes:
    target = 'specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [controlflow]'
    region = f"{{ ^b(%a: {T}): tosa.yield %a : {T} }}"
    function = _chain(n // 2, lambda i: f"%{i} = tosa.cond_if %c (%a = %{i - 1}) : {BOOL} ({T}) -> {T} "
                                        f"{region} else {region}", T, f", %c: {BOOL}")
    return f"module attributes {{tosa.target_env = #tosa.target_env<{target}>}} {{\n".encode() + function + b"}\n"


def locations(n: int) -> bytes:
    """Each operator has an alias of a location, defined below as mlir-opt prints it."""
    function = _chain(n, lambda i: f"%{i} = tosa.abs %{i - 1} : (!t) -> !t loc(#loc{i})", "!t")
    return f"!t = {T}\n".encode() + function + _text(f'#loc{i} = loc("a.py":{i}:1)' for i in range(1, n + 1))


def shared_constant(n: int) -> bytes:
    """Many divisors that have one long list of values."""
    head = f"!t = tensor<{10 * n}xi32>\n#values = dense<[{', '.join(['7'] * 10 * n)}]> : !t\n"
    return head.encode() + _chain(n // 2, lambda i: (f'%c{i} = "tosa.const"() <{{values = #values}}> : () -> !t\n'
                                                     f"%{i} = tosa.intdiv %{i - 1}, %c{i} : (!t, !t) -> !t"), "!t")


def shared_name(n: int) -> bytes:
    """Many calls of a function that has a long name."""
    name = "f" * 25 * n
    return _text([f"#callee = @{name}", f"func.func @{name}() {{",
                  *['"func.call"() <{callee = #callee}> : () -> ()'] * n, "return }"])


def wrong_shapes(n: int) -> bytes:
    return _chain(n, lambda i: f"%{i} = tosa.add %{i - 1}, %b : ({T}, tensor<3xf32>) -> {T}", T, ", %b: tensor<3xf32>")


def empty_tensors(n: int) -> bytes:
    """An error that is reported once for each value."""
    return _chain(2 * n, lambda i: f"%{i} = tosa.abs %{i - 1} : (tensor<0xf32>) -> tensor<0xf32>", "tensor<0xf32>")


def undefined_values(n: int) -> bytes:
    return _chain(2 * n, lambda i: f"%{i} = tosa.abs %u{i} : ({T}) -> {T}")


def unknown_operators(n: int) -> bytes:
    return _chain(2 * n, lambda i: f"%{i} = tosa.abz %{i - 1} : ({T}) -> {T}")


def syntax_errors(n: int) -> bytes:
    return _chain(2 * n, lambda i: f"%{i} = tosa.abs %{i - 1} : ({T}) {T}")


def repeated_functions(n: int) -> bytes:
    return _text("func.func @f() { return }" for _ in range(4 * n))


def wrong_signatures(n: int) -> bytes:
    """Many operators that name one long function type."""
    head = f"!f = ({', '.join(['i8'] * 10 * n)}) -> i8\n"
    return head.encode() + _chain(2 * n, lambda i: f"%{i} = tosa.abs %{i - 1} : !f")


SHAPES: dict[str, Callable[[int], bytes]] = {shape.__name__: shape for shape in (
    custom_chain, generic_chain, aliased_chain, attributes, tiny_functions, distinct_types, distinct_arguments,
    many_arguments, small_constants, decimal_lists, control_flow, locations, shared_constant, shared_name)}

INVALID_SHAPES: dict[str, Callable[[int], bytes]] = {shape.__name__: shape for shape in (
    wrong_shapes, empty_tensors, undefined_values, unknown_operators, syntax_errors, wrong_signatures,
    repeated_functions)}
