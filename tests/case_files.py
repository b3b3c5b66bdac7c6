"""Reads case files: a valid module, and the variants that its comments describe. See docs/testing.md."""

from __future__ import annotations

import re
import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

LEADERS = {".spvasm": ";", ".mlir": "//", ".json": "//", ".tir": "#", ".hex": "#"}
EXPECTATION = re.compile(r"\b(error|warning)( anywhere)?: *([a-z]+(?:\.[\w-]+)+)(?: +(VUID-[\w-]+))?")


@dataclass(frozen=True)
class Expectation:
    severity: str
    rule: str
    vuid: str | None
    line: int | None  # None: on any line, or on none


@dataclass(frozen=True)
class Line:
    """A line of a case file, taken apart."""

    number: int
    text: str | None  # without its expectations; None if the module has no such line
    args: tuple[str, ...] = ()
    expected: tuple[Expectation, ...] = ()


@dataclass
class Variant:
    path: Path
    name: str  # "base" for the module itself; the line's number for an edit with no name
    lines: list[Line] = field(default_factory=list)
    args: list[str] = field(default_factory=list)
    expected: list[Expectation] = field(default_factory=list)

    @property
    def label(self) -> str:
        return f"{self.path}:{self.name}"

    @property
    def is_binary(self) -> bool:
        return self.path.suffix == ".hex"

    @property
    def suffix(self) -> str:
        return self.path.with_suffix("").suffix if self.is_binary else self.path.suffix

    def text(self) -> str:
        return "".join(f"{line.text}\n" for line in self.lines)

    def content(self) -> bytes:
        if self.is_binary:
            return bytes.fromhex(re.sub("#.*", "", self.text()))
        return self.text().encode(errors="surrogateescape")

    def append(self, line: Line) -> None:
        self.args += line.args
        if line.text is not None:
            self.lines.append(line)
        for expectation in line.expected:
            is_placed = expectation.line is not None and not self.is_binary
            self.expected.append(replace(expectation, line=len(self.lines) if is_placed else None))


@dataclass(frozen=True)
class Edit:
    kind: str  # "~", "+" or "!"
    line: Line


def parse_line(number: int, text: str, leader: str) -> Line:
    expected: tuple[Expectation, ...] = ()
    if comment := re.search(rf"{leader} *(error|warning)( anywhere)?: ", text):
        expected = tuple(
            Expectation(severity, rule, vuid or None, None if anywhere else number)
            for severity, anywhere, rule, vuid in EXPECTATION.findall(text, comment.start())
        )
    if comment and expected:
        text = text[: comment.start()].rstrip()
    if args := re.match(rf"\s*(?:{leader} *)?args:(.*)", text):
        return Line(number, None, tuple(shlex.split(args[1])), expected)
    is_only_comment = not text and expected and all(expectation.line is None for expectation in expected)
    return Line(number, None if is_only_comment else text, (), expected)


def apply_edits(line: Line, edits: list[Edit]) -> list[Line]:
    lines = [edit.line for edit in edits if edit.kind == "~"] or [line]
    reported = tuple(expectation for edit in edits if edit.kind == "!" for expectation in edit.line.expected)
    lines[0] = replace(lines[0], expected=lines[0].expected + reported)
    return lines + [edit.line for edit in edits if edit.kind == "+"]


def read_variants(path: Path) -> Iterator[Variant]:
    """The module itself comes first."""
    leader = LEADERS[path.suffix]
    lines = [Line(0, None)]  # for edits above the first line
    edits: dict[str, dict[int, list[Edit]]] = defaultdict(lambda: defaultdict(list))
    edits["base"] = defaultdict(list)
    source = path.read_bytes().decode(errors="surrogateescape").removesuffix("\n")
    for number, text in enumerate(source.split("\n"), 1):
        comment = re.fullmatch(rf"\s*{leader}([~+!])([\w.,-]*)(?:\s(.*))?", text)
        if not comment:
            lines.append(parse_line(number, text, leader))
            continue
        kind, names, rest = comment.groups("")
        line = parse_line(number, f"{leader} {rest}" if kind == "!" else rest, leader) if rest else Line(number, None)
        for name in names.split(","):
            edits[name or str(number)][len(lines) - 1].append(Edit(kind, line))

    for name, edits_by_line in edits.items():
        variant = Variant(path, name)
        for index, line in enumerate(lines):
            for edited in apply_edits(line, edits_by_line[index]) if index in edits_by_line else (line,):
                variant.append(edited)
        expects_warning = any(expectation.severity == "warning" for expectation in variant.expected)
        if not expects_warning and not {"--compat", "--pedantic"} & set(variant.args):
            variant.args.append("--pedantic")
        yield variant


def find_case_files(paths: Iterable[Path]) -> list[Path]:
    found = [file for path in paths for file in (sorted(path.rglob("*")) if path.is_dir() else [path])]
    return [file for file in found if file.suffix in LEADERS]
