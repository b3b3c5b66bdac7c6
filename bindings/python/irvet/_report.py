"""The results of a check. Their fields are the keys of irvet's JSON format."""

from __future__ import annotations

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from . import _native

Severity = Literal["error", "warning"]
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class SourcePlace:
    """A place in the source that the module was compiled from."""

    file: str
    line: int | None = None
    column: int | None = None


@dataclass(frozen=True, kw_only=True)
class Note:
    """A message and its place in the module. Each part of the place is set only where it applies."""

    message: str
    file: str | None = None
    instruction: int | None = None
    offset: int | None = None
    line: int | None = None
    column: int | None = None
    end_column: int | None = None
    function: str | None = None
    source: SourcePlace | None = None


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[list[str], ...]
    marked_row: int | None = None


@dataclass(frozen=True, kw_only=True)
class Diagnostic(Note):
    rule: str
    severity: Severity
    vuid: str | None = None
    help: str | None = None
    device: str | None = None
    obstacle: str | None = None
    notes: tuple[Note, ...] = ()
    table: Table | None = None


@dataclass(frozen=True)
class OperatorCounts:
    checked: int
    skipped: int


@dataclass(frozen=True)
class Need:
    kind: str
    value: str
    reasons: tuple[Note, ...] = ()


@dataclass(frozen=True)
class EntryPoint:
    name: str
    stage: str
    workgroup_size: tuple[int, int, int] | None = None
    shared_memory_bytes: int = 0
    push_constant_bytes: int = 0


@dataclass(frozen=True)
class Rule:
    id: str
    summary: str
    spec: str
    severity: Severity | Literal["off"]
    pedantic: Severity | Literal["off"]
    compat: Severity | Literal["off"]
    ignorable: bool
    vuids: tuple[str, ...]
    url: str | None = None


_CLASS_OF_KEY: dict[str, type[Any]] = {
    "diagnostics": Diagnostic, "notes": Note, "reasons": Note, "source": SourcePlace, "table": Table,
    "operators": OperatorCounts, "needs": Need, "entry_points": EntryPoint,
}


def _convert(key: str, value: Any) -> Any:
    if isinstance(value, dict):
        return from_json(_CLASS_OF_KEY[key], value)
    if isinstance(value, list):
        return tuple(_convert(key, item) if isinstance(item, dict) else item for item in value)
    return value


def from_json(make: Callable[..., _Result], members: dict[str, Any], **more: Any) -> _Result:
    return make(**{key: _convert(key, value) for key, value in members.items()}, **more)


@dataclass(frozen=True, kw_only=True, eq=False)
class Report:
    """True if the module is valid. `str` gives the text that `irvet check` prints."""

    file: str
    valid: bool
    diagnostics: tuple[Diagnostic, ...]
    ir: Literal["spirv", "tosa", "tint"] | None = None
    omitted: int = 0
    operators: OperatorCounts | None = None
    _result: _native.Checked | _native.Required = field(repr=False)

    def text(self, *, color: bool = False) -> str:
        return self._result.text(color)

    def json(self) -> str:
        return self._result.json()

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self.text()


@dataclass(frozen=True, kw_only=True, eq=False)
class Requirements(Report):
    """The minimum target of a module, and the errors that apply to every target."""

    needs: tuple[Need, ...]
    entry_points: tuple[EntryPoint, ...]
    flags: tuple[str, ...]
    _result: _native.Required = field(repr=False)


def wrap(make: Callable[..., _Result], result: _native.Checked | _native.Required) -> _Result:
    return from_json(make, json.loads(result.json()), _result=result)
