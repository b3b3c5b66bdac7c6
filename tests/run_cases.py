#!/usr/bin/env python3
"""Check case files and their variants (docs/testing.md).

    tests/run_cases.py build/irvet                          every case of the IRs that are built
    tests/run_cases.py build/irvet tests/cases/spirv/cfg    some files or folders
    tests/run_cases.py build/irvet --dump FILE:VARIANT      print one variant; its flags go to standard error
    tests/run_cases.py build/irvet --coverage spirv.image   also list the rules there that no test trips
"""

from __future__ import annotations

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from case_files import Expectation, Variant, find_case_files, read_variants

ROOT = Path(__file__).resolve().parent.parent
IRS = ("spirv", "tosa", "tint")
BATCH = 500
TIMEOUT_S = 120

Diagnostic = dict[str, Any]
Outcome = list[Diagnostic] | str  # what was reported, or why nothing was


def check(irvet: str, args: tuple[str, ...], paths: list[Path]) -> list[Outcome]:
    """A batch that dies is halved until the input at fault stands alone."""
    command = [str(Path(irvet).resolve()), "check", "--format", "json", *args, *map(str, paths)]
    try:
        run = subprocess.run(command, capture_output=True, timeout=TIMEOUT_S, cwd=ROOT)
        lines = run.stdout.splitlines()
        if run.returncode in (0, 1) and len(lines) == len(paths):
            return [json.loads(line)["diagnostics"] for line in lines]
        cause = f"exit status {run.returncode}: {(run.stderr + run.stdout).decode(errors='replace')[:3000]}"
        if run.returncode == 2 and not lines:
            return [cause] * len(paths)
    except subprocess.TimeoutExpired:
        cause = f"no answer in {TIMEOUT_S} s"
    if len(paths) == 1:
        return [cause]
    half = len(paths) // 2
    return check(irvet, args, paths[:half]) + check(irvet, args, paths[half:])


def run_all(irvet: str, variants: list[Variant]) -> list[Outcome]:
    by_args: dict[tuple[str, ...], list[int]] = defaultdict(list)
    for index, variant in enumerate(variants):
        by_args[tuple(variant.args)].append(index)
    outcomes: dict[int, Outcome] = {}
    with tempfile.TemporaryDirectory() as folder:
        for args, indices in by_args.items():
            size = 1 if "--pipeline" in args else BATCH  # the inputs of one run would be one pipeline
            for start in range(0, len(indices), size):
                batch = indices[start:][:size]
                paths = [Path(folder, f"{index}{variants[index].suffix}") for index in batch]
                for index, path in zip(batch, paths):
                    path.write_bytes(variants[index].content())
                outcomes.update(zip(batch, check(irvet, args, paths)))
    return [outcomes[index] for index in range(len(variants))]


def meets(diagnostic: Diagnostic, expected: Expectation) -> bool:
    return (
        (diagnostic["severity"], diagnostic["rule"]) == (expected.severity, expected.rule)
        and expected.line in (None, diagnostic.get("line"))
        and expected.vuid in (None, diagnostic.get("vuid"))
    )


def describe_place(variant: Variant, line: int | None) -> str:
    """The place in the case file of a line of the variant."""
    if line is None or not 0 < line <= len(variant.lines):
        return ""
    source = variant.lines[line - 1]
    return f"\n      {source.number:4} | {(source.text or '').strip()}"


def differences(variant: Variant, outcome: Outcome) -> Iterator[str]:
    if isinstance(outcome, str):
        yield outcome
        return
    left = list(outcome)
    for expected in sorted(variant.expected, key=lambda e: (e.line is None, e.vuid is None)):
        if found := next((diagnostic for diagnostic in left if meets(diagnostic, expected)), None):
            left.remove(found)
        else:
            place = describe_place(variant, expected.line)
            yield f"missing    {expected.severity}: {expected.rule} {expected.vuid or ''}{place}"
    for extra in left:
        place = describe_place(variant, extra.get("line"))
        yield f"unexpected {extra['severity']}: {extra['rule']} {extra.get('vuid', '')}: {extra['message']}{place}"


def count_failures(variants: list[Variant], outcomes: list[Outcome]) -> int:
    """Prints them too, but not the variants of a module that fails itself."""
    failures = 0
    broken_files = set()
    for variant, outcome in zip(variants, outcomes):
        if found := list(differences(variant, outcome)):
            failures += 1
            if variant.path not in broken_files:
                print(f"FAIL {variant.label}  {shlex.join(variant.args)}", *found, sep="\n  ")
            if variant.name == "base":
                broken_files.add(variant.path)
    return failures


def rule_ids_in(folder: Path, pattern: str) -> set[str]:
    files = [file for file in folder.rglob("*") if file.suffix in (".h", ".cpp", ".inc", ".py")]
    return {rule for file in files for rule in re.findall(pattern, file.read_text(errors="replace"))}


def coverage_gaps(listed: list[str], variants: list[Variant], outcomes: list[Outcome]) -> Iterator[tuple[str, str]]:
    families = "|".join(sorted({rule.split(".")[0] for rule in listed}))
    rule_id = rf"(?:{families})(?:\.[a-z0-9-]+){{2,}}"
    tested = {expected.rule for variant in variants for expected in variant.expected}
    tested |= rule_ids_in(ROOT / "tests/unit", rule_id) | rule_ids_in(ROOT / "tests/program", rule_id)
    reported = {diagnostic["rule"] for found in outcomes if not isinstance(found, str) for diagnostic in found}
    defined = rule_ids_in(ROOT / "src", rf'"({rule_id})",')
    if "spirv" not in families.split("|"):
        defined = {rule for rule in defined if not rule.startswith("tosa.spirv.")}  # these need both IRs
    yield from ((rule, "no test trips it") for rule in listed if rule not in tested)
    yield from ((rule, "`irvet rules` lacks it") for rule in sorted((reported | defined) - set(listed)))
    yield from ((rule, "two rules have this id") for rule, after in zip(listed, listed[1:]) if rule == after)


def dump(label: str) -> None:
    file, _, name = label.partition(":")
    variants = {variant.name: variant for variant in read_variants(Path(file))}
    if not (variant := variants.get(name or "base")):
        sys.exit(f"{file} has these variants: {' '.join(variants)}")
    print(shlex.join(variant.args), file=sys.stderr)
    sys.stdout.buffer.write(variant.content())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("irvet")
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--dump", metavar="FILE:VARIANT")
    parser.add_argument("--coverage", nargs="?", const="", metavar="PREFIX")
    options = parser.parse_intermixed_args()
    if options.dump:
        dump(options.dump)
        return 0

    listed = [row.split()[0] for row in subprocess.check_output([options.irvet, "rules"], text=True).splitlines()]
    built = [ROOT / "tests/cases" / ir for ir in IRS if any(rule.startswith(f"{ir}.") for rule in listed)]
    if any(rule.startswith("tosa.spirv.") for rule in listed):
        built.append(ROOT / "tests/cases/graphs")  # these need both IRs
    files = find_case_files(options.paths or built)
    if options.paths and not files:
        sys.exit("no case file found")
    variants = [variant for file in files for variant in read_variants(file)]
    outcomes = run_all(options.irvet, variants)
    failures = count_failures(variants, outcomes)
    summary = f"{len(variants) - failures} of {len(variants)} variants pass, in {len(files)} files"
    if options.coverage is not None:
        gaps = [gap for gap in coverage_gaps(listed, variants, outcomes) if gap[0].startswith(options.coverage)]
        for rule, why in gaps:
            print(f"GAP {rule}: {why}")
        summary += f"; {len(gaps)} gaps in {sum(rule.startswith(options.coverage) for rule in listed)} rules"
        failures += len(gaps)
    print(summary)
    return int(failures > 0)


if __name__ == "__main__":
    sys.exit(main())
