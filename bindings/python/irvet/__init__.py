"""Checks SPIR-V, TOSA and Tint IR.

    report = irvet.check("shader.spv", target_env="vulkan1.3")
    assert report.valid, str(report)
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from . import _native
from ._options import Device, Options, make_validator
from ._report import (Diagnostic, EntryPoint, Need, Note, OperatorCounts, Report, Requirements, Rule, SourcePlace,
                      Table, from_json, wrap)

if TYPE_CHECKING:
    from typing_extensions import Buffer, Unpack

    Module = Buffer | str | os.PathLike[str]

__all__ = ["Device", "Diagnostic", "EntryPoint", "Need", "Note", "OperatorCounts", "Options", "Report", "Requirements",
           "Rule", "SourcePlace", "Table", "Validator", "check", "check_pipeline", "requires", "rules",
           "vulkan_profile"]
__version__ = _native.version

Format = Literal["spv", "spvasm", "mlir", "mlirbc", "tosa", "tir", "vgf", "json"]


def _load(module: Module, input_format: Format | None, name: str | None) -> tuple[object, str, int | None]:
    formats = get_args(Format)
    if input_format is not None and input_format not in formats:
        raise ValueError(f"unknown input_format {input_format!r}; expected one of {', '.join(formats)}")
    content: object = module
    if isinstance(module, str) and ("\n" in module or not os.path.exists(module) and _is_module_text(module)):
        content = module.encode(errors="surrogateescape")
    elif isinstance(module, (str, os.PathLike)):
        content, name = Path(module).read_bytes(), name or os.fspath(module)
    shown = (name or "<module>").encode(errors="replace").decode()
    return content, shown, formats.index(input_format) if input_format else None


def _is_module_text(line: str) -> bool:
    return " " in line and line.isprintable() and _native.is_text(line)


class Validator:
    """Keeps its options and its tables from one module to the next. Raises ValueError for a bad option.

    A module is a path, text, or any contiguous buffer, which is not copied and must not change during the call.
    A str is a path unless it has several lines or reads as a module. The format is detected from the magic number,
    the suffix of the name, or the text. Other threads run during a check, but one validator checks one module at a
    time.
    """

    def __init__(self, **options: Unpack[Options]) -> None:
        self._validator = make_validator(options)

    def check(self, module: Module, *, input_format: Format | None = None, name: str | None = None) -> Report:
        return wrap(Report, self._validator.check(_load(module, input_format, name)))

    def check_pipeline(self, stages: Iterable[Module]) -> list[Report]:
        """Checks SPIR-V modules as the stages of one Vulkan pipeline, and returns a report for each."""
        modules = [_load(stage, None, None) for stage in stages]
        return [wrap(Report, result) for result in self._validator.check_pipeline(modules)]

    def requires(self, module: Module, *, input_format: Format | None = None, name: str | None = None) -> Requirements:
        """The minimum target that the module needs."""
        return wrap(Requirements, self._validator.requirements(_load(module, input_format, name)))

    def print(self, module: Module, *, input_format: Format | None = None) -> str:
        """SPIR-V or Tint IR as text. Raises ValueError if the module cannot be read."""
        return self._show(module, input_format, draws=False)

    def draw(self, module: Module, *, input_format: Format | None = None) -> str:
        """The control flow or the operators, for Graphviz. Raises ValueError if the module cannot be read."""
        return self._show(module, input_format, draws=True)

    def _show(self, module: Module, input_format: Format | None, *, draws: bool) -> str:
        result, text = self._validator.print(_load(module, input_format, None), draws)
        if not text and not (report := wrap(Report, result)):
            raise ValueError(str(report))
        return text.decode(errors="surrogateescape")


def check(module: Module, *, input_format: Format | None = None, name: str | None = None,
          **options: Unpack[Options]) -> Report:
    """Checks one module. See Validator, which is faster for many."""
    return Validator(**options).check(module, input_format=input_format, name=name)


def check_pipeline(stages: Iterable[Module], **options: Unpack[Options]) -> list[Report]:
    """Checks SPIR-V modules as the stages of one Vulkan pipeline, and returns a report for each."""
    return Validator(**options).check_pipeline(stages)


def requires(module: Module, *, input_format: Format | None = None, name: str | None = None,
             **options: Unpack[Options]) -> Requirements:
    """The minimum target that the module needs."""
    return Validator(**options).requires(module, input_format=input_format, name=name)


def vulkan_profile(shaders: Iterable[Requirements]) -> str:
    """A Vulkan profile, as JSON, for the minimum device that runs all the shaders."""
    return _native.profile([each._result for each in shaders])


def rules(prefix: str = "") -> list[Rule]:
    """The rules whose id is `prefix` or starts with it."""
    return [from_json(Rule, json.loads(line)) for line in _native.rules(prefix)]
