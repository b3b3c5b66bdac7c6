#!/usr/bin/env python3
"""Measure how time and peak memory grow, on modules that are dense in one thing.

    bench/scale.py build/irvet [--units N] [--only TEXT]

Each shape is checked at N and at 10 N units of about 100 bytes. A time is the least CPU time of five runs.
"Memory" is the peak beyond 8 MB, in multiples of the larger input. SPIR-V is measured as assembly too.
"""

from __future__ import annotations

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import shapes_spirv
import shapes_tint
import shapes_tosa
from compare import cpu_seconds

ROUNDS = 5
BASE_BYTES = 8e6


class Shape(NamedTuple):
    name: str
    make: Callable[[int], bytes]
    status: int


def all_shapes(irvet: str) -> Iterator[Shape]:
    for suffix, source in (("spv", shapes_spirv), ("mlir", shapes_tosa), ("tir", shapes_tint)):
        for status, shapes in enumerate((source.SHAPES, source.INVALID_SHAPES)):
            yield from (Shape(f"{name}.{suffix}", make, status) for name, make in shapes.items())

    def as_assembly(make: Callable[[int], bytes]) -> Callable[[int], bytes]:
        return lambda n: subprocess.check_output([irvet, "print", "-"], input=make(n // 2))
    yield from (Shape(f"{name}.spvasm", as_assembly(make), 0) for name, make in shapes_spirv.SHAPES.items())


def peak_bytes(command: list[str]) -> int:
    # A child of this process would inherit its peak; that of GNU time is small.
    run = subprocess.run(["/usr/bin/time", "--format=%M", *command], capture_output=True)
    return 1024 * int(run.stderr.splitlines()[-1])


def row(irvet: str, shape: Shape, units: int, path: Path) -> str:
    command = [irvet, "check", "-j1", "--target-env", "vulkan1.1", str(path)]
    times = []
    for size in (units, 10 * units):
        written = path.write_bytes(shape.make(size))
        times.append(min(cpu_seconds(command, shape.status) for _ in range(ROUNDS)))
    memory = (peak_bytes(command) - BASE_BYTES) / written
    path.unlink()
    return f"{shape.name:32}{written / 1e6:8.1f}{times[1] * 1e3:10.1f}{times[1] / times[0]:8.1f}{memory:8.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("irvet")
    parser.add_argument("--units", type=int, default=10_000, metavar="N")
    parser.add_argument("--only", default="", metavar="TEXT", help="the shapes whose names hold this")
    options = parser.parse_args()
    shapes = [shape for shape in all_shapes(options.irvet) if options.only in shape.name]
    if not shapes:
        sys.exit(f"scale: no shape's name holds '{options.only}'")
    print(f"{'shape':32}{'MB':>8}{'ms':>10}{'growth':>8}{'memory':>8}")
    with tempfile.TemporaryDirectory() as folder:
        for shape in shapes:
            print(row(options.irvet, shape, options.units, Path(folder, shape.name)), flush=True)


if __name__ == "__main__":
    main()
