"""Small random changes to a SPIR-V module that keep it decodable, so that they reach the validators' rules."""

from __future__ import annotations

import json
import re
import struct
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

Json = dict[str, Any]

HEADER_WORDS = 5
ID_USES = {"IdRef", "IdResultType", "IdScope", "IdMemorySemantics"}
NUMBERS = {"LiteralInteger", "LiteralContextDependentNumber", "LiteralFloat"}
EDGE_NUMBERS = [0, 1, 2, 3, 4, 5, 8, 16, 32, 64, 0x100, 0x7FFFFFFF, 0xFFFFFFFF]
BEFORE_ANNOTATIONS = ("OpCapability", "OpExtension", "OpExtInstImport", "OpMemoryModel", "OpEntryPoint",
                      "OpExecutionMode", "OpString", "OpSource", "OpName", "OpMemberName", "OpModuleProcessed")


def letters(name: str) -> str:
    return re.sub("[^a-z]", "", name.lower())


def shape(instruction: Json) -> tuple[str, ...]:
    return tuple(operand["kind"] + operand.get("quantifier", "") for operand in instruction.get("operands", []))


class InstructionSet:
    def __init__(self, grammar: Json) -> None:
        self.by_number: dict[int, Json] = {row["opcode"]: row for row in grammar["instructions"]}
        self.by_shape: dict[tuple[str, ...], list[Json]] = defaultdict(list)
        for row in grammar["instructions"]:
            self.by_shape[shape(row)].append(row)
        self.kinds: dict[str, Json] = {kind["kind"]: kind for kind in grammar.get("operand_kinds", [])}
        for kind in self.kinds.values():
            kind["values"] = {int(str(row["value"]), 0): row for row in kind.get("enumerants", [])}


class Grammar:
    def __init__(self, folder: Path) -> None:
        self.core = InstructionSet(json.loads((folder / "spirv.core.grammar.json").read_text()))
        self.opcodes: dict[str, int] = {row["opname"]: number for number, row in self.core.by_number.items()}
        # An import's name and its grammar's file name have the same letters.
        self.sets = {letters(path.name.removeprefix("extinst").removesuffix("grammar.json")):
                     InstructionSet(json.loads(path.read_text())) for path in sorted(folder.glob("extinst.*.json"))}


class Operand(NamedTuple):
    kind: str
    start: int  # in the instruction's words
    end: int  # after an enumerant's parameters


class Instruction:
    def __init__(self, words: list[int], grammar: Grammar, imports: dict[int, InstructionSet]) -> None:
        self.words = words
        self.set = grammar.core
        self.row = self.set.by_number[words[0] & 0xFFFF]
        self.kinds = grammar.core.kinds
        self.operands: list[Operand] = []
        layout = self.row.get("operands", [])
        if self.name.startswith("OpExtInst") and len(words) > 4 and words[3] in imports and self.has_result_type:
            if row := imports[words[3]].by_number.get(words[4]):
                self.set, self.row, layout = imports[words[3]], row, layout[:4] + row.get("operands", [])
                self.kinds = self.kinds | self.set.kinds
        self.read(layout, 1)
        self.result = next((words[o.start] for o in self.operands if o.kind == "IdResult"), 0)

    @property
    def name(self) -> str:
        return str(self.row["opname"])

    @property
    def has_result_type(self) -> bool:
        return shape(self.row)[:1] == ("IdResultType",)

    def string(self, at: int) -> bytes:
        return struct.pack(f"<{len(self.words) - at}I", *self.words[at:]).partition(b"\0")[0]

    def read(self, layout: list[Json], at: int) -> int:
        for expected in layout:
            while at < len(self.words):
                at = self.read_operand(expected["kind"], at)
                if expected.get("quantifier") != "*":
                    break
        return at

    def read_operand(self, kind: str, at: int) -> int:
        if bases := self.kinds[kind].get("bases"):
            return self.read([{"kind": base} for base in bases], at)
        end = at + 1 + (len(self.string(at)) // 4 if kind == "LiteralString" else 0)
        for enumerant in enumerants_in(self.kinds[kind], self.words[at]):
            end = self.read(enumerant.get("parameters", []), end)
        self.operands.append(Operand(kind, at, end))
        return end


def enumerants_in(kind: Json, word: int) -> Iterator[Json]:
    values = [1 << bit for bit in range(word.bit_length()) if word >> bit & 1]
    yield from (kind["values"][v] for v in (values if kind["category"] == "BitEnum" else [word]) if v in kind["values"])


class Module:
    """A little-endian module whose opcodes the grammar knows."""

    def __init__(self, content: bytes, grammar: Grammar) -> None:
        words = list(struct.unpack(f"<{len(content) // 4}I", content))
        self.header = words[:HEADER_WORDS]
        self.instructions: list[Instruction] = []
        imports: dict[int, InstructionSet] = {}
        at = HEADER_WORDS
        while at < len(words):
            instruction = Instruction(words[at:at + max(words[at] >> 16, 1)], grammar, imports)
            if instruction.name == "OpExtInstImport":
                if known := grammar.sets.get(letters(instruction.string(2).decode(errors="replace"))):
                    imports[instruction.result] = known
            self.instructions.append(instruction)
            at += len(instruction.words)
        self.position = {i.result: index for index, i in enumerate(self.instructions) if i.result}


class Mutant:
    """A copy of a module's words, and the changes that can be made to it. Each returns what it did, or None."""

    def __init__(self, module: Module, grammar: Grammar, random: Random) -> None:
        self.module, self.grammar, self.random = module, grammar, random
        self.header = list(module.header)
        # What stands in the place of each instruction of the module: it, nothing, or several.
        self.slots: list[list[list[int]]] = [[instruction.words] for instruction in module.instructions]

    def content(self) -> bytes:
        words = list(self.header)
        for slot in self.slots:
            for instruction in slot:
                words += [len(instruction) << 16 | instruction[0] & 0xFFFF, *instruction[1:]]
        return struct.pack(f"<{len(words)}I", *words)

    def change(self, candidates: Sequence[int]) -> str:
        """Changes one of the instructions at these positions."""
        changes: dict[Callable[[int], str | None], int] = {
            self.swap_id: 12, self.swap_opcode: 4, self.swap_enumerant: 8, self.swap_number: 6, self.resize: 2,
            self.drop: 2, self.duplicate: 1, self.move: 1, self.decorate: 1, self.change_version: 1,
        }
        while True:
            index = self.random.choice(candidates)
            if what := self.random.choices(list(changes), list(changes.values()))[0](index):
                return f"instruction {index + 1}, {self.module.instructions[index].name}: {what}"

    def operand_at(self, index: int, wanted: Callable[[str], bool]) -> Operand | None:
        found = [operand for operand in self.module.instructions[index].operands if wanted(operand.kind)]
        return self.random.choice(found) if found else None

    def splice(self, index: int, start: int, end: int, new: list[int]) -> None:
        words = self.module.instructions[index].words
        self.slots[index] = [words[:start] + new + words[end:]]

    def id_like(self, old: int, index: int) -> int:
        """Mostly an id of the same family as `old`, and defined as early."""
        def family(instruction: Instruction) -> str:
            kinds = "OpType|OpLabel|OpFunction$|OpString|OpExtInstImport|Debug"
            return found[0] if (found := re.match(kinds, instruction.name)) else "value"

        position, instructions = self.module.position, self.module.instructions
        ids = [other for other in position if other != old]
        if old in position and self.random.random() < 0.9:
            model = instructions[position[old]]
            ids = [other for other in ids if position[other] < index or position[old] >= index]
            alike = (lambda i: i.name) if self.random.random() < 0.3 else family
            ids = [other for other in ids if alike(instructions[position[other]]) == alike(model)]
        return self.random.choice(ids) if ids else old

    def invent(self, kind: str, index: int) -> list[int]:
        """The words of some operand of this kind."""
        info = self.module.instructions[index].kinds[kind]
        if kind in ID_USES:
            earlier = [i.result for i in self.module.instructions[:index] if i.result and "Constant" in i.name]
            return [self.random.choice(earlier) if earlier and self.random.random() < 0.7 else self.id_like(0, index)]
        if "bases" in info:
            return [word for base in info["bases"] for word in self.invent(base, index)]
        if not info["values"]:
            return [ord("a") if kind == "LiteralString" else self.random.choice(EDGE_NUMBERS)]
        values = list(info["values"])
        core_values = [value for value in values if value < 4096] or values  # the rest seldom have their capability
        return self.with_parameters(info, self.random.choice(self.random.choice([values, core_values])), index)

    def with_parameters(self, kind: Json, word: int, index: int) -> list[int]:
        parameters = [p["kind"] for enumerant in enumerants_in(kind, word) for p in enumerant.get("parameters", [])]
        return [word, *(new for parameter in parameters for new in self.invent(parameter, index))]

    def swap_id(self, index: int) -> str | None:
        if not (operand := self.operand_at(index, ID_USES.__contains__)):
            return None
        old = self.module.instructions[index].words[operand.start]
        if (new := self.id_like(old, index)) == old:
            return None
        self.splice(index, operand.start, operand.end, [new])
        return f"word {operand.start}, id {old}, becomes id {new}"

    def swap_opcode(self, index: int) -> str | None:
        instruction = self.module.instructions[index]
        siblings = [row for row in instruction.set.by_shape[shape(instruction.row)] if row is not instruction.row]
        if self.random.random() < 0.8:
            siblings = [row for row in siblings if row.get("class") == instruction.row.get("class")]
        if not siblings:
            return None
        sibling = self.random.choice(siblings)
        at = 0 if instruction.set is self.grammar.core else 4
        self.splice(index, at, at + 1, [sibling["opcode"]])
        return f"becomes {sibling['opname']}"

    def swap_enumerant(self, index: int) -> str | None:
        instruction = self.module.instructions[index]
        if not (operand := self.operand_at(index, lambda kind: bool(instruction.kinds[kind]["values"]))):
            return None
        kind, old = instruction.kinds[operand.kind], instruction.words[operand.start]
        new = self.invent(operand.kind, index)
        if kind["category"] == "BitEnum":
            new = self.with_parameters(kind, old ^ new[0], index)
        if new[0] == old:
            return None
        self.splice(index, operand.start, operand.end, new)
        return f"{operand.kind} becomes {'|'.join(row['enumerant'] for row in enumerants_in(kind, new[0])) or 'None'}"

    def swap_number(self, index: int) -> str | None:
        if not (operand := self.operand_at(index, NUMBERS.__contains__)):
            return None
        old = self.module.instructions[index].words[operand.start]
        nearby = [old + 1, old - 1, old + 4, old * 2, old ^ 1 << self.random.randrange(16)]
        if (new := self.random.choice(self.random.choice([nearby, EDGE_NUMBERS])) % 2**32) == old:
            return None
        self.splice(index, operand.start, operand.end, [new])
        return f"word {operand.start}, {old}, becomes {new}"

    def resize(self, index: int) -> str | None:
        instruction = self.module.instructions[index]
        optional = [operand["kind"] for operand in instruction.row.get("operands", []) if "quantifier" in operand]
        if not optional or not instruction.operands:
            return None
        end = len(instruction.words)
        if self.random.random() < 0.5:
            self.splice(index, end, end, self.invent(self.random.choice(optional), index))
            return "gains an operand"
        self.splice(index, instruction.operands[-1].start, end, [])
        return "loses its last operand"

    def drop(self, index: int) -> str | None:
        self.slots[index] = []
        return "dropped"

    def duplicate(self, index: int) -> str | None:
        instruction = self.module.instructions[index]
        copy = list(instruction.words)
        for operand in instruction.operands:
            if operand.kind == "IdResult":
                copy[operand.start] = self.header[3]
                self.header[3] += 1
        self.slots[index].append(copy)
        return "duplicated"

    def move(self, index: int) -> str | None:
        goal = index + self.random.choice([-1, 1]) * self.random.choice([1, 1, 2, 3, 5, 8, 20, 50])
        if not 0 <= goal < len(self.slots):
            return None
        moved, self.slots[index] = self.slots[index], []
        self.slots[goal] = moved + self.slots[goal] if goal < index else self.slots[goal] + moved
        return f"moved {'before' if goal < index else 'after'} instruction {goal + 1}"

    def decorate(self, index: int) -> str | None:
        instructions = self.module.instructions
        if not (target := instructions[index]).result:
            return None
        decoration = self.invent("Decoration", index)
        words = [self.grammar.opcodes["OpDecorate"], target.result, *decoration]
        if target.name == "OpTypeStruct" and self.random.random() < 0.5:
            words[:2] = [self.grammar.opcodes["OpMemberDecorate"], target.result, 0]
        last = max((at for at, i in enumerate(instructions) if i.name.startswith(BEFORE_ANNOTATIONS)), default=0)
        self.slots[last].append(words)
        return f"decorated {self.grammar.core.kinds['Decoration']['values'][decoration[0]]['enumerant']}"

    def change_version(self, _index: int) -> str | None:
        version = 0x10000 | self.random.randrange(7) << 8
        if version >= self.header[1]:
            return None
        self.header[1] = version
        return f"stays, but the version becomes 1.{version >> 8 & 0xFF}"
