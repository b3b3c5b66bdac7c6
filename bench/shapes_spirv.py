"""SPIR-V that is dense in one thing, for measuring memory and growth. Each function makes about 100 bytes a unit."""

from __future__ import annotations

import struct
from collections.abc import Callable
from enum import IntEnum
from itertools import count

Op = IntEnum("Op", {
    "Undef": 1, "Name": 5, "MemoryModel": 14, "EntryPoint": 15, "ExecutionMode": 16, "Capability": 17, "TypeVoid": 19,
    "TypeBool": 20, "TypeInt": 21, "TypeArray": 28, "TypeStruct": 30, "TypePointer": 32, "TypeFunction": 33,
    "ConstantTrue": 41, "Constant": 43, "Function": 54, "FunctionEnd": 56, "FunctionCall": 57, "Variable": 59,
    "Load": 61, "Store": 62, "Decorate": 71, "MemberDecorate": 72, "IAdd": 128, "Phi": 245, "LoopMerge": 246,
    "SelectionMerge": 247, "Label": 248, "Branch": 249, "BranchConditional": 250, "Switch": 251, "Return": 253})
GL_COMPUTE, LOCAL_SIZE, PRIVATE, STORAGE_BUFFER = 5, 17, 6, 12
RELAXED_PRECISION, BLOCK, BINDING, DESCRIPTOR_SET, OFFSET = 0, 2, 33, 34, 35


class Module:
    """A compute shader for Vulkan 1.1, whose `main` is open."""

    def __init__(self, id_step: int) -> None:
        self.ids = count(1, id_step)
        self.entries: list[int] = []
        self.modes: list[int] = []
        self.names: list[int] = []
        self.annotations: list[int] = []
        self.globals: list[int] = []
        self.functions: list[int] = []
        self.code: list[int] = []
        self.void = self.type(Op.TypeVoid)
        self.signature = self.type(Op.TypeFunction, self.void)
        self.int = self.type(Op.TypeInt, 32, 0)
        self.true = self.value(Op.ConstantTrue, self.type(Op.TypeBool), into=self.globals)
        self.one = self.value(Op.Constant, self.int, 1, into=self.globals)
        pointer = self.type(Op.TypePointer, PRIVATE, self.int)
        self.variable = self.value(Op.Variable, pointer, PRIVATE, into=self.globals)
        self.entry_point(self.value(Op.Function, self.void, 0, self.signature), "main")
        self.block = self.label(next(self.ids))

    def add(self, op: int, *operands: int, into: list[int] | None = None) -> None:
        (self.code if into is None else into).extend([(len(operands) + 1) << 16 | op, *operands])

    def type(self, op: int, *operands: int) -> int:
        self.add(op, result := next(self.ids), *operands, into=self.globals)
        return result

    def value(self, op: int, result_type: int, *operands: int, into: list[int] | None = None) -> int:
        self.add(op, result_type, result := next(self.ids), *operands, into=into)
        return result

    def label(self, label: int) -> int:
        self.add(Op.Label, label)
        self.block = label
        return label

    def jump(self, label: int) -> None:
        self.add(Op.Branch, label)
        self.label(label)

    def function(self, *callees: int) -> int:
        result = self.value(Op.Function, self.void, 0, self.signature, into=self.functions)
        self.add(Op.Label, next(self.ids), into=self.functions)
        for callee in callees:
            self.value(Op.FunctionCall, self.void, callee, into=self.functions)
        self.add(Op.Return, into=self.functions)
        self.add(Op.FunctionEnd, into=self.functions)
        return result

    def entry_point(self, function: int, name: str) -> None:
        self.add(Op.EntryPoint, GL_COMPUTE, function, *string(name), into=self.entries)
        self.add(Op.ExecutionMode, function, LOCAL_SIZE, 1, 1, 1, into=self.modes)

    def finish(self) -> bytes:
        self.add(Op.Return)
        self.add(Op.FunctionEnd)
        words = [0x07230203, 0x10300, 0, next(self.ids), 0, 2 << 16 | Op.Capability, 1, 3 << 16 | Op.MemoryModel, 0, 1,
                 *self.entries, *self.modes, *self.names, *self.annotations, *self.globals, *self.functions, *self.code]
        return struct.pack(f"<{len(words)}I", *words)


def string(text: str) -> tuple[int, ...]:
    words = len(text) // 4 + 1
    return struct.unpack(f"<{words}I", text.encode().ljust(4 * words, b"\0"))


def repeated(step: Callable[[Module], object], id_step: int = 1) -> Callable[[int], bytes]:
    def make(n: int) -> bytes:
        module = Module(id_step)
        sections = [part for part in vars(module).values() if isinstance(part, list)]
        while sum(map(len, sections)) < 25 * n:
            step(module)
        return module.finish()
    return make


def selection(m: Module) -> None:
    arm, merge = next(m.ids), next(m.ids)
    m.add(Op.SelectionMerge, merge, 0)
    m.add(Op.BranchConditional, m.true, arm, merge)
    m.label(arm)
    m.jump(merge)


def loop(m: Module) -> None:
    before, header, latch, merge, stepped = m.block, next(m.ids), next(m.ids), next(m.ids), next(m.ids)
    m.jump(header)
    counter = m.value(Op.Phi, m.int, m.one, before, stepped, latch)
    m.add(Op.LoopMerge, merge, latch, 0)
    m.add(Op.BranchConditional, m.true, latch, merge)
    m.label(latch)
    m.add(Op.IAdd, m.int, stepped, counter, m.one)
    m.add(Op.Branch, header)
    m.label(merge)


def switch(m: Module) -> None:
    merge, *cases = (next(m.ids) for _ in range(101))
    m.add(Op.SelectionMerge, merge, 0)
    m.add(Op.Switch, m.one, merge, *(word for pair in enumerate(cases) for word in pair))
    for case in cases:
        m.label(case)
        m.add(Op.Store, m.variable, m.one)
        m.add(Op.Branch, merge)
    m.label(merge)


def calls(m: Module) -> None:
    callee = m.function()
    for _ in range(100):
        callee = m.function(callee)
    m.value(Op.FunctionCall, m.void, callee)


def buffer(m: Module) -> None:
    block = m.type(Op.TypeStruct, *[m.int] * 50)
    variable = m.value(Op.Variable, m.type(Op.TypePointer, STORAGE_BUFFER, block), STORAGE_BUFFER, into=m.globals)
    for member in range(50):
        m.add(Op.MemberDecorate, block, member, OFFSET, 4 * member, into=m.annotations)
    for operands in ((block, BLOCK), (variable, DESCRIPTOR_SET, 0), (variable, BINDING, variable)):
        m.add(Op.Decorate, *operands, into=m.annotations)


def annotated(m: Module) -> None:
    loaded = m.value(Op.Load, m.int, m.variable)
    m.add(Op.Name, loaded, *string("x"), into=m.names)
    m.add(Op.Decorate, loaded, RELAXED_PRECISION, into=m.annotations)


STEPS: dict[str, Callable[[Module], object]] = {
    "additions": lambda m: m.value(Op.IAdd, m.int, m.one, m.one),
    "undefs": lambda m: m.value(Op.Undef, m.int),
    "loads": lambda m: m.value(Op.Load, m.int, m.variable),
    "constants": lambda m: m.value(Op.Constant, m.int, len(m.globals), into=m.globals),
    "pointer-types": lambda m: m.type(Op.TypePointer, PRIVATE, m.int),
    "array-types": lambda m: m.type(Op.TypeArray, m.int, m.one),
    "structs": lambda m: m.type(Op.TypeStruct, *[m.int] * 4),
    "empty-structs": lambda m: m.type(Op.TypeStruct),
    "buffers": buffer,
    "annotations": annotated,
    "empty-blocks": lambda m: m.jump(next(m.ids)),
    "selections": selection,
    "loops": loop,
    "switches": switch,
    "functions": lambda m: m.function(),
    "calls": calls,
    "entry-points": lambda m: m.entry_point(m.function(), str(len(m.entries))),
}
INVALID_STEPS: dict[str, Callable[[Module], object]] = {
    "wrong-types": lambda m: m.value(Op.IAdd, m.int, m.one, m.true),
    "undefined-ids": lambda m: m.value(Op.IAdd, m.int, next(m.ids), m.one),
    "redefinitions": lambda m: m.add(Op.Undef, m.int, m.one),
    "unterminated-blocks": lambda m: m.label(next(m.ids)),
    "repeated-types": lambda m: m.type(Op.TypeInt, 32, 0),
}

SHAPES = {name: repeated(step) for name, step in STEPS.items()}
SHAPES["sparse-loops"] = repeated(loop, id_step=8)
INVALID_SHAPES = {name: repeated(step) for name, step in INVALID_STEPS.items()}
