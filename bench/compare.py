#!/usr/bin/env python3
"""Time irvet beside spirv-val and mlir-opt, as whole processes on one core.

    bench/compare.py build/irvet --spirv-val spirv-val --mlir-opt mlir-opt-22 [FILE...]

Without files, it generates modules of three sizes for each IR, and leaves them in build/bench/modules for irvet_bench.
A file named NAME.ENV.spv is checked for that environment. A time is the least CPU time of five runs.
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
from pathlib import Path

import modules

ROUNDS = 5
TOSA_PASSES = ["--tosa-attach-target=profiles=pro_int,pro_fp level=8k", "--tosa-validate=strict-op-spec-alignment",
               "--mlir-elide-elementsattrs-if-larger=1", "--mlir-disable-threading", "-o", os.devnull]


def generate(folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for make, suffix in ((modules.spirv, "vulkan1.1.spv"), (modules.tosa, "mlir"), (modules.tint, "tir")):
        for size in (100, 1_000, 10_000):
            paths.append(folder / f"generated-{size}.{suffix}")
            paths[-1].write_bytes(make(size))
    return paths


def cpu_seconds(command: list[str], expected_status: int = 0) -> float:
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) != expected_status:
        sys.exit(f"this did not end with status {expected_status}: {' '.join(command)}")
    return float(usage.ru_utime + usage.ru_stime)


def row(path: Path, options: argparse.Namespace) -> str:
    env = path.stem.partition(".")[2]
    flags = ["--target-env", env] if env and path.suffix == ".spv" else []
    reference, more = {".spv": (options.spirv_val, flags), ".mlir": (options.mlir_opt, TOSA_PASSES),
                       ".mlirbc": (options.mlir_opt, TOSA_PASSES)}.get(path.suffix, (None, []))
    ours = min(cpu_seconds([options.irvet, "check", "-j1", *flags, str(path)]) for _ in range(ROUNDS))
    text = f"{path.name:44}{path.stat().st_size / 1e3:10.0f}{ours * 1e3:12.2f}"
    if not reference:
        return text
    theirs = min(cpu_seconds([reference, str(path), *more]) for _ in range(ROUNDS))
    return f"{text}{theirs * 1e3:15.2f}{theirs / ours:8.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("irvet")
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--spirv-val", metavar="PROGRAM")
    parser.add_argument("--mlir-opt", metavar="PROGRAM")
    options = parser.parse_intermixed_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print(f"{'module':44}{'KB':>10}{'irvet, ms':>12}{'reference, ms':>15}{'ratio':>8}")
    for path in options.files or generate(Path(options.irvet).parent / "bench/modules"):
        print(row(path, options), flush=True)


if __name__ == "__main__":
    main()
