"""Tint IR that is dense in one thing, for measuring memory and growth.

Each function makes about 100 bytes for each of its `n` units. The text has no indentation, comments or optional blanks,
so that it holds as much as its size allows.
"""
from collections.abc import Callable, Iterable

UNIT = 100


def module(*parts: str) -> bytes:
    return "".join(parts).encode()


def each(template: str, n: int, separator: str = "") -> str:
    """Fills `n` units with copies of the template, in which `?` counts from 1 and `^` is the number after it."""
    return numbered(template, copies(template + separator, n), separator)


def copies(template: str, n: int) -> int:
    # Numbers are taken to have six digits, which keeps the count proportional to n.
    return max(2, n * UNIT // (len(template) + 5 * (template.count("?") + template.count("^"))))


def numbered(template: str, count: int, separator: str = "") -> str:
    if "?" not in template:
        return separator.join([template] * count)
    pattern = template.replace("%", "%%").replace("?", "%(this)d").replace("^", "%(next)d")
    return separator.join(pattern % {"this": i, "next": i + 1} for i in range(1, count + 1))


def function(body: str, parameters: str = "", name: str = "main", stage: str = "") -> str:
    return f"%{name}={stage}func({parameters}):void{{\n$B0:{{\n{body}ret\n}}\n}}\n"


def root(body: str) -> str:
    return f"$B:{{\n{body}}}\n"


def in_function(template: str, parameters: str = "", stage: str = "") -> Callable[[int], bytes]:
    return lambda n: module(function(each(template, n), parameters, stage=stage))


def in_root(template: str) -> Callable[[int], bytes]:
    return lambda n: module(root(each(template, n)))


def at_top(template: str) -> Callable[[int], bytes]:
    return lambda n: module(each(template, n))


def as_parameters(template: str, stage: str = "") -> Callable[[int], bytes]:
    return lambda n: module(function("", each(template, n, ","), stage=stage))


def nested(opening: str, closing: str) -> Callable[[int], bytes]:
    def make(n: int) -> bytes:
        depth = copies(opening + closing, n)
        return module(function(numbered(opening, depth) + closing * depth))
    return make


def call_chain(n: int, last_body: str = "discard\n") -> bytes:
    link = function("%?:void=call %f^\n", name="f?")
    count = copies(link, n)
    return module(function(f"%{count + 1}:void=call %f1\n", stage="@fragment "), numbered(link, count),
                  function(last_body, name=f"f{count + 1}"))


def switch_cases(n: int) -> bytes:
    case, block = "c:(?u,$B?),", "$B?:{\nexit_switch\n}\n"
    count = copies(case + block, n)
    return module(function(f"switch 0u[{numbered(case, count)}c:(default,$B)]{{\n{numbered(block, count)}"
                           "$B:{\nexit_switch\n}\n}\n"))


def selectors(n: int) -> bytes:
    return module(function(f"switch 0u[c:({each('?u ', n)}default,$B)]{{\n$B:{{\nexit_switch\n}}\n}}\n"))


def members(template: str, stage: str = "") -> Callable[[int], bytes]:
    return lambda n: module("S=struct{\n", each(template, n), "}\n", function("", "%s:S", stage=stage))


def arrays(opening: str, elements: Iterable[str], closing: str = "") -> Callable[[int], bytes]:
    return in_function(f"%?:array<u32,2000>={opening}{','.join(elements)}{closing}\n")


def one_constant(n: int) -> bytes:
    count = copies("1u,", n)
    kind = f"array<u32,{count}>"
    return module(f"%main=func():{kind}{{\n$B:{{\nret {kind}({numbered('1u', count, ',')})\n}}\n}}\n")


def used_variables(n: int) -> bytes:
    variable, use = "%v?:ptr<uniform,u32,read>=var @binding_point(0,?)\n", "%?:u32=load %v?\n"
    count = copies(variable + use, n)
    return module(root(numbered(variable, count)), function(numbered(use, count), stage="@fragment "))


SHAPES: dict[str, Callable[[int], bytes]] = {
    "functions": at_top(function("", name="f?")),
    "entry-points": at_top(function("", name="f?", stage="@fragment ")),
    "call-chain": call_chain,
    "discards": in_function("discard\n", stage="@fragment "),
    "lets": in_function("%v?:u32=let 1u\n"),
    "swizzles": in_function("%?:f32=swizzle %v,x\n", "%v:vec2<f32>"),
    "ifs": in_function("if true[t:$B?]{\n$B?:{\nexit_if\n}\n}\n"),
    "nested-ifs": nested("if true[t:$B?]{\n$B?:{\n", "ret\n}\n}\n"),
    "loops": in_function("loop[b:$B?]{\n$B?:{\nexit_loop\n}\n}\n"),
    "nested-loops": nested("loop[b:$B?]{\n$B?:{\n", "exit_loop\n}\n}\n"),
    "switch-cases": switch_cases,
    "selectors": selectors,
    "parameters": as_parameters("%p?:u32"),
    "located-parameters": as_parameters("%p?:f32[@location(?)]", "@fragment "),
    "array-types": as_parameters("%?:array<u32,?>"),
    "structs": at_top("S?=struct{\na:u32\n}\n"),
    "members": members("m?:u32\n"),
    "located-members": members("m?:f32@location(?)\n", "@fragment "),
    "constants": arrays("let array<u32,2000>(", (f"{1000 + i}u" for i in range(2000)), ")"),
    "one-constant": one_constant,
    "operands": arrays("construct ", ["1u"] * 2000),
    "overrides": in_root("%o?:u32=override 1u\n"),
    "variables": in_root("%v?:ptr<private,u32,read_write>=var\n"),
    "bound-variables": used_variables,
    "dumps": at_top("== IR dump after pass ?:\n" + function("")),
}

INVALID_SHAPES: dict[str, Callable[[int], bytes]] = {
    "rets": in_function("ret\n"),
    "returned-values": in_function("ret 1u\n"),
    "stray-exits": in_function("exit_if\n"),
    "unknown-instructions": in_function("x\n"),
    "unfinished-loops": in_function("loop\n"),
    "wrong-types": in_function("%?:f32=add 1u,1i\n"),
    "undefined-values": in_function("store %u?,%w?\n"),
    "redefinitions": in_function("%a:u32=let 1u\n"),
    "unknown-types": as_parameters("%?:T?"),
    "unconnected-inputs": as_parameters("%p?:u32", "@fragment "),
    "repeated-ids": in_root("%o?:u32=override@id(1)\n"),
    "recursion": lambda n: call_chain(n, "%999999999:void=call %f1\n"),
    "unclosed-ifs": lambda n: module("%main=func():void{\n$B0:{\n", each("if true[t:$B?]{\n$B?:{\n", n)),
}
