#!/usr/bin/env python3
"""Compare `irvet spirv-val` with spirv-val on every variant of the SPIR-V case files.

    tests/compare_cases.py build/irvet SPIRV_TOOLS/bin [PATH...]

irvet must never be the stricter one. It may accept what spirv-val rejects only in the variants that
tests/spirv-val-differences.tsv lists, and those must still differ.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from case_files import Variant, find_case_files, read_variants

TESTS = Path(__file__).resolve().parent
DIFFERENCES = TESTS / "spirv-val-differences.tsv"


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=120)


def write_binary(tools: Path, variant: Variant, flags: list[str], binary: Path) -> bool:
    """Returns False if spirv-as rejects the text."""
    if variant.is_binary:
        binary.write_bytes(variant.content())
        return True
    source = binary.with_suffix(".spvasm")
    source.write_bytes(variant.content())
    target = flags[flags.index("--target-env") + 1] if "--target-env" in flags else "spv1.6"
    if version := re.search(r"^; Version: (1\.\d)", variant.text(), re.MULTILINE):
        target = f"spv{version[1]}"
    return run(tools / "spirv-as", "--target-env", target, source, "-o", binary).returncode == 0


def compare(irvet: str, tools: Path, variant: Variant) -> str | None:
    """Says how the verdicts differ. Returns "" if they agree, and None if spirv-val cannot check this variant."""
    flags = [flag for flag in variant.args if flag not in ("--pedantic", "--compat")]
    with tempfile.TemporaryDirectory() as folder:
        binary = Path(folder, "module.spv")
        if not write_binary(tools, variant, flags, binary):
            return None
        theirs = run(tools / "spirv-val", *flags, binary)
        ours = run(irvet, "spirv-val", *flags, binary)
    if theirs.returncode not in (0, 1) or "USAGE" in theirs.stdout or "Unrecognized" in theirs.stderr:
        return None
    if ours.returncode == theirs.returncode:
        return ""
    program, answer = ("irvet", ours) if ours.returncode else ("spirv-val", theirs)
    return f"only {program} rejects it: {answer.stderr.strip()[:300]}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("irvet")
    parser.add_argument("tools", type=Path, help="the folder of spirv-val and spirv-as 2026.4")
    parser.add_argument("paths", nargs="*", type=Path, default=[TESTS / "cases/spirv"])
    options = parser.parse_args()
    rows = (row.split("\t") for row in DIFFERENCES.read_text().splitlines() if not row.startswith("#"))
    listed = {name for names, _reason in rows for name in names.split()}
    variants = [variant for file in find_case_files(options.paths) for variant in read_variants(file)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda variant: compare(options.irvet, options.tools, variant), variants))

    failures = 0
    for variant, difference in zip(variants, results):
        name = f"{variant.path.name.partition('.')[0]}:{variant.name}"
        if difference and (name not in listed or difference.startswith("only irvet")):
            print(f"FAIL {name}: {difference}")
            failures += 1
        elif not difference and name in listed:
            print(f"FAIL {name}: it is in {DIFFERENCES.name}, but the verdicts do not differ")
            failures += 1
    compared = sum(result is not None for result in results)
    print(f"{results.count('')} of {compared} verdicts agree; the tools cannot take {len(results) - compared} variants")
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
