"""Keywords, and the flags of `irvet check` that they stand for."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from . import _native

Names = str | Sequence[str]


class Device:
    """A Vulkan device, from the output of `vulkaninfo --json`, an export of vulkan.gpuinfo.org or a Vulkan profile.

    `source` is a path, or the JSON itself as bytes. Threads can share a device.
    """

    def __init__(self, source: str | os.PathLike[str] | bytes, profile: str = "") -> None:
        self._device = _native.Device(source if isinstance(source, bytes) else Path(source).read_bytes(), profile)
        self.name = self._device.name().decode(errors="replace")

    def __repr__(self) -> str:
        return f"<Device {self.name!r}>"


DeviceLike = Device | str | os.PathLike[str]


class Options(TypedDict, total=False):
    """Each is a flag of `irvet check`. Of ignore, warn and deny, the last keyword that matches wins."""

    pedantic: bool
    compat: bool
    ignore: Names
    warn: Names
    deny: Names
    max_errors: int

    device: DeviceLike | Sequence[DeviceLike]
    entry_point: Names
    spec: Mapping[Any, bool | int | float]

    target_env: str
    relax_block_layout: bool
    uniform_buffer_standard_layout: bool
    scalar_block_layout: bool
    workgroup_scalar_block_layout: bool
    skip_block_layout: bool
    relax_logical_pointer: bool
    relax_struct_store: bool
    allow_localsizeid: bool
    allow_offset_texture_operand: bool
    allow_vulkan_32_bit_bitwise: bool
    before_hlsl_legalization: bool
    buffer_descriptor_layout: str
    image_descriptor_layout: str
    sampler_descriptor_layout: str
    tensor_descriptor_layout: str
    max_struct_members: int
    max_struct_depth: int
    max_local_variables: int
    max_global_variables: int
    max_switch_branches: int
    max_function_args: int
    max_control_flow_nesting_depth: int
    max_access_chain_indexes: int
    max_id_bound: int

    tosa_version: str
    profiles: Names
    extensions: Names
    level: str
    relaxed: bool
    allow_invalid_type_combinations: bool

    allow: Names
    instruction_numbers: bool


def _read_devices(given: str | os.PathLike[str]) -> list[Device]:
    """As --device: FILE, FILE#PROFILE or FOLDER."""
    path, profile = os.fspath(given), ""
    if "#" in path and not os.path.exists(path):
        path, _, profile = path.rpartition("#")
    files = sorted(Path(path).rglob("*.json")) if os.path.isdir(path) else [Path(path)]
    if not files:
        raise ValueError(f"the folder {path} contains no .json file")
    try:
        return [Device(file, profile) for file in files]
    except (OSError, ValueError) as error:
        raise ValueError(f"device {path}: {error}") from error


def _values(keyword: str, value: object) -> Iterator[object]:
    if isinstance(value, Mapping):
        yield from (f"{name}={str(each).lower()}" for name, each in value.items())
    elif isinstance(value, (list, tuple, set, frozenset)):
        yield from value or (["none"] if keyword in ("profiles", "extensions", "allow") else [])
    elif value is not None and value is not False:
        yield value


def make_validator(options: Options) -> _native.Validator:
    flags: list[str] = []
    devices: list[Device] = []
    for keyword, given in options.items():
        flag = "--" + keyword.replace("_", "-")
        if keyword not in Options.__annotations__:
            flags.append(flag)  # the library's error suggests the nearest option
        for value in _values(keyword, given):
            if keyword != "device" or re.fullmatch(r"vulkan1\.\d", str(value)):
                flags.append(flag if value is True else f"{flag}={value}")
            elif isinstance(value, (str, os.PathLike)):
                devices += _read_devices(value)
            elif isinstance(value, Device):
                devices.append(value)
            else:
                raise ValueError(f"a device must be a Device, a path or a version, not {type(value).__name__}")
    return _native.Validator(flags, [each._device for each in devices])
