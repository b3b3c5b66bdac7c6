#!/usr/bin/env python3
"""Change valid TOSA modules at random, and compare the verdicts of `irvet check --compat` and mlir-opt.

Disagreements are grouped by kind. The smallest example of each is saved as NNN.mlir, with its flags and both answers
in comments. The exit status is 1 if the agreement is below --min-agreement.

With --bytecode nothing is changed: mlir-opt writes each module as bytecode, which must get the verdict of its text.
"""

from __future__ import annotations

import argparse
import json
import lzma
import re
import shlex
import subprocess
import sys
import tempfile
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random

from tally import Answer, Tally
from tosa_mutants import mutate, random_target

BATCH = 200
TIMEOUT_SECONDS = 300
SEPARATOR = "// -----\n"
DEFAULT_TARGET = {"--tosa-version": "1.0", "--profiles": "pro_int,pro_fp", "--extensions": "none", "--level": "8k"}


@dataclass(frozen=True)
class Case:
    name: str
    flags: tuple[str, ...]
    text: str
    valid: bool = True


def read_cases(paths: list[Path]) -> Iterator[Case]:
    for path in paths:
        if path.name.endswith(".jsonl.xz"):
            with lzma.open(path, "rt") as lines:
                for case in map(json.loads, lines):
                    flags = tuple(flag for flag in case["args"] if flag != "--compat")
                    if "text" in case:
                        yield Case(case["id"], flags, case["text"], case["valid"])
            continue
        for file in sorted(path.rglob("*.mlir")) if path.is_dir() else [path]:
            text = file.read_text()
            stated = re.search(r"^// args:(.*)", text, re.MULTILINE)
            flags = tuple(flag for flag in shlex.split(stated[1] if stated else "") if flag != "--compat")
            yield Case(str(file), flags, re.sub(r"^\s*//.*\n", "", text, flags=re.MULTILINE))


def is_seed(case: Case) -> bool:
    """irvet steps over other dialects, so a change to one of their operations would prove nothing."""
    dialects = set(re.findall(r'(?:^\s*|= )"?([a-z_]+)\.(?!constant\b)[a-z]', case.text, re.MULTILINE))
    return case.valid and dialects <= {"tosa", "func", "builtin"} and "tosa.target_env" not in case.text


def make_mutants(seeds: list[Case], count: int, random: Random) -> Iterator[Case]:
    # Each set of operators weighs the same, however many modules have it.
    families: dict[frozenset[str], list[Case]] = defaultdict(list)
    for seed in seeds:
        families[frozenset(re.findall(r"tosa\.\w+", seed.text))].append(seed)
    pool = list(families.values())
    for _ in range(count):
        seed = random.choice(random.choice(pool))
        yield Case(seed.name, random_target(random) if random.random() < 0.3 else seed.flags, mutate(seed.text, random))


def run(command: list[str], text: str = "") -> subprocess.CompletedProcess[bytes] | None:
    """None if the program crashed or hung."""
    try:
        done = subprocess.run(command, input=text.encode(), capture_output=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        return None
    return done if done.returncode in (0, 1) else None


def reference_passes(flags: tuple[str, ...]) -> list[str]:
    version, profiles, extensions, level = (
        flags[flags.index(flag) + 1] if flag in flags else default for flag, default in DEFAULT_TARGET.items())
    target = [f"specification_version={version}", f"level={level}"]
    target += [item for item in (f"profiles={profiles}", f"extensions={extensions}") if not item.endswith("=none")]
    options = [] if "--relaxed" in flags else ["strict-op-spec-alignment"]
    options += ["allow-invalid-op-datatype-combinations"] * ("--allow-invalid-type-combinations" in flags)
    return [f"--tosa-attach-target={' '.join(target)}", f"--tosa-validate={' '.join(options)}"]


def kind_of_message(message: str) -> str:
    return re.sub(r"'(?!tosa)[^' ]*'|\([^)]*\)|-?\b\d+", "_", message)[:140]


def ask_reference(program: str, cases: list[Case]) -> list[Answer]:
    """The cases have the same flags. A batch that crashes the program is halved until it tells."""
    texts = [case.text.rstrip("\n") + "\n" for case in cases]
    done = run([program, "--split-input-file", "--mlir-disable-threading", *reference_passes(cases[0].flags)],
               SEPARATOR.join(texts))
    if not done:
        middle = len(cases) // 2
        halves = (cases[:middle], cases[middle:])
        return [answer for half in halves for answer in ask_reference(program, half)] if middle else [Answer(None)]
    starts = list(accumulate((text.count("\n") + 1 for text in texts), initial=0))
    messages: dict[int, str] = {}
    for line, message in re.findall(r"<stdin>:(\d+)\D.*?error: (.*)", done.stderr.decode(errors="replace")):
        messages.setdefault(bisect_right(starts, int(line)) - 1, message)
    printed = done.stdout.decode(errors="replace").split(SEPARATOR)  # nothing for a module that fails
    if len(printed) != len(cases):
        sys.exit(f"{program} answered for {len(printed)} of {len(cases)} modules: {done.stderr[:500]!r}")
    return [Answer(True) if output.strip() else Answer(False, kind_of_message(messages.get(i, "")), messages.get(i, ""))
            for i, output in enumerate(printed)]


def ask_irvet(program: str, flags: tuple[str, ...], contents: list[bytes], suffix: str) -> list[Answer]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}{suffix}") for number in range(len(contents))]
        for path, content in zip(paths, contents):
            path.write_bytes(content)
        done = run([program, "check", "--format", "json", "-j", "1", *flags, *map(str, paths)])
    if not done:
        middle = len(contents) // 2
        if not middle:
            return [Answer(None)]
        return [*ask_irvet(program, flags, contents[:middle], suffix),
                *ask_irvet(program, flags, contents[middle:], suffix)]
    answers = []
    for report in map(json.loads, done.stdout.splitlines()):
        errors = [found for found in report["diagnostics"] if found["severity"] == "error"]
        message = "; ".join(f"[{error['rule']}] {error['message']}" for error in errors)
        answers.append(Answer(False, errors[0]["rule"], message) if errors else Answer(True))
    return answers


def save(stem: Path, case: Case, ours: Answer, theirs: Answer) -> None:
    stem.with_suffix(".mlir").write_text(f"// from: {case.name}\n// args: {shlex.join(case.flags)}\n"
                                         f"// irvet: {ours.message}\n// expected: {theirs.message}\n{case.text}")


def batches(cases: list[Case]) -> Iterator[list[Case]]:
    by_flags: dict[tuple[str, ...], list[Case]] = defaultdict(list)
    for case in cases:
        by_flags[case.flags].append(case)
    for alike in by_flags.values():
        yield from (alike[start:][:BATCH] for start in range(0, len(alike), BATCH))


def compare_mutants(irvet: str, reference: str, mutants: list[Case], tally: Tally[Case]) -> None:
    for batch in batches(mutants):
        ours = ask_irvet(irvet, ("--compat", *batch[0].flags), [case.text.encode() for case in batch], ".mlir")
        for outcome in zip(batch, ours, ask_reference(reference, batch)):
            tally.add(*outcome)


def to_bytecode(program: str, texts: list[str]) -> list[bytes]:
    """Empty for a module that the program refuses."""
    marker = "// the next module"
    done = run([program, "--split-input-file", f"--output-split-marker={marker}", "--mlir-disable-threading",
                "--emit-bytecode"], f"\n{SEPARATOR}".join(texts))
    if done:
        return done.stdout.split(f"{marker}\n".encode())
    middle = len(texts) // 2
    return to_bytecode(program, texts[:middle]) + to_bytecode(program, texts[middle:]) if middle else [b""]


def compare_bytecode(irvet: str, reference: str, cases: list[Case], tally: Tally[Case]) -> None:
    texts = sorted({case.text for case in cases})
    bytecode: dict[str, bytes] = {}
    for start in range(0, len(texts), BATCH):
        some = texts[start:][:BATCH]
        bytecode.update(zip(some, to_bytecode(reference, some), strict=True))
    tally.unanswered = sum(not bytecode[case.text] for case in cases)
    for batch in batches([case for case in cases if bytecode[case.text]]):
        for flags in (batch[0].flags, ("--compat", *batch[0].flags)):
            binary = ask_irvet(irvet, flags, [bytecode[case.text] for case in batch], ".mlirbc")
            for outcome in zip(batch, binary, ask_irvet(irvet, flags, [case.text.encode() for case in batch], ".mlir")):
                tally.add(*outcome)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("irvet")
    parser.add_argument("reference", help="mlir-opt of LLVM 22")
    parser.add_argument("seeds", nargs="+", type=Path, help="valid modules: .mlir files, folders, or .jsonl.xz corpora")
    parser.add_argument("--count", type=int, default=10000, help="how many mutants (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="of the random changes (default: %(default)s)")
    parser.add_argument("--only", default="", metavar="REGEX", help="take only the modules whose text matches")
    parser.add_argument("--max-bytes", type=int, default=8000, help="change no larger module (default: %(default)s)")
    parser.add_argument("--bytecode", action="store_true", help="compare bytecode with text, with and without --compat")
    parser.add_argument("--out", type=Path, default=Path("build/differential-tosa"), help="default: %(default)s")
    parser.add_argument("--min-agreement", type=float, default=100, metavar="PERCENT")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    cases = [case for case in read_cases(args.seeds) if re.search(args.only, case.text)]
    seeds = [case for case in cases if is_seed(case) and len(case.text) <= args.max_bytes]
    if not (cases if args.bytecode else seeds):
        sys.exit("no module matches --only and --max-bytes")
    tally = Tally[Case](lambda case: len(case.text))
    if args.bytecode:
        compare_bytecode(args.irvet, args.reference, cases, tally)
    else:
        compare_mutants(args.irvet, args.reference, list(make_mutants(seeds, args.count, Random(args.seed))), tally)
    tally.report(args.out, save)
    return 0 if tally.agreement() >= args.min_agreement else 1


if __name__ == "__main__":
    sys.exit(main())
