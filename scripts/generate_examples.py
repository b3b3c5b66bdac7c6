#!/usr/bin/env python3
"""Print the examples of `irvet explain`: the smallest variant of each rule in the case files.

    scripts/generate_examples.py > src/cli/examples.inc

src/cli/examples.cpp describes the format.
"""

from __future__ import annotations

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))
sys.dont_write_bytecode = True

from case_files import Variant, find_case_files, read_variants  # noqa: E402

C_ESCAPES = [chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?' else f"\\{byte:03o}" for byte in range(256)]


def pick_examples() -> dict[str, Variant]:
    """The best variant for each rule, and for each rule and VUID: text, with one error, few flags and few lines."""
    best: dict[str, tuple[tuple[int, ...], Variant]] = {}
    for path in find_case_files([ROOT / "tests/cases"]):
        for variant in read_variants(path):
            if any(".json" in arg for arg in variant.args):  # users do not have our device files
                continue
            rank = (variant.is_binary, len(variant.expected), len(variant.args), len(variant.lines))
            for expected in variant.expected:
                for key in (expected.rule, f"{expected.rule} {expected.vuid or ''}".strip()):
                    if key not in best or rank < best[key][0]:
                        best[key] = (rank, variant)
    # A VUID falls back to its rule's example.
    return {
        key: variant
        for key, (_, variant) in sorted(best.items())
        if " " not in key or variant is not best[key.split()[0]][1]
    }


def ranges(numbers: list[int]) -> Iterator[str]:
    """The start and the length of each run of consecutive numbers."""
    for _, group in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [number for _, number in group]
        yield f"{run[0]},{len(run)}"


def section(examples: dict[str, Variant]) -> Iterator[str]:
    """The examples of one case file, followed by the lines that they share."""
    lines = dict(sorted({line.number: line.text for variant in examples.values() for line in variant.lines}.items()))
    positions = {number: position for position, number in enumerate(lines)}
    for key, variant in examples.items():
        suffix = variant.suffix + (".hex" if variant.is_binary else "")
        # Without --pedantic, the report is what a user would see. `explain` puts it back if the rule needs it.
        flags = " ".join(flag for flag in variant.args if flag != "--pedantic")
        yield ";".join([f"@{key}", suffix, flags, *ranges([positions[line.number] for line in variant.lines])])
    yield from (f"|{text}" for text in lines.values())


def main() -> None:
    by_file: dict[Path, dict[str, Variant]] = defaultdict(dict)
    for key, variant in pick_examples().items():
        by_file[variant.path][key] = variant
    print("// Generated from tests/cases by scripts/generate_examples.py. Do not edit.")
    for path in sorted(by_file):
        for line in section(by_file[path]):
            print('"\\n' + "".join(C_ESCAPES[byte] for byte in line.encode(errors="surrogateescape")) + '"')


if __name__ == "__main__":
    main()
