#!/usr/bin/env python3
"""Change valid SPIR-V modules at random, and compare the verdicts of `irvet check --compat` and spirv-val.

Disagreements are grouped by kind. The smallest example of each is saved as NNN.spv, beside NNN.txt, which has its
flags, the change that was made and both answers. The exit status is 1 if the agreement is below --min-agreement.
"""

from __future__ import annotations

import argparse
import base64
import json
import lzma
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from random import Random

from spirv_mutants import Grammar, Module, Mutant
from tally import Answer, Tally

BATCH = 5000
TIMEOUT_SECONDS = 600
TARGET_FLAG = "--target-env"
MISHANDLED_FLAGS = {"--max-struct-depth", "--max-switch-branches"}  # by spirv-val's command line
# Each target, with the minor number of the latest SPIR-V that it takes.
TARGETS = {
    **{f"spv1.{minor}": minor for minor in range(7)},
    "vulkan1.0": 0, "vulkan1.1": 3, "vulkan1.1spv1.4": 4, "vulkan1.2": 5, "vulkan1.3": 6, "vulkan1.4": 6,
    **{f"opencl{v}{profile}": 2 * (v == "2.2") for v in ("1.2", "2.0", "2.1", "2.2") for profile in ("", "embedded")},
    **{f"opengl4.{minor}": 0 for minor in (0, 1, 2, 3, 5)},
}


@dataclass(frozen=True)
class Case:
    name: str
    flags: tuple[str, ...]
    content: bytes
    change: str = ""


Ask = Callable[[tuple[str, ...], Path], dict[str, Answer] | None]


def read_seeds(paths: list[Path], flags: tuple[str, ...]) -> Iterator[Case]:
    for path in paths:
        if path.name.endswith(".jsonl.xz"):
            with lzma.open(path, "rt") as lines:
                for case in map(json.loads, lines):
                    if case["valid"] and "bytes" in case and MISHANDLED_FLAGS.isdisjoint(case["args"]):
                        target = tuple(flag for flag in case["args"] if flag != "--compat")
                        yield Case(case["id"], target, base64.b64decode(case["bytes"]))
        else:
            for file in sorted(path.rglob("*.spv")) if path.is_dir() else [path]:
                yield Case(str(file), flags, file.read_bytes())


def retargeted(flags: tuple[str, ...], target: str) -> tuple[str, ...]:
    at = flags.index(TARGET_FLAG) if TARGET_FLAG in flags else len(flags)
    return (*flags[:at], TARGET_FLAG, target, *flags[at + 2:])


def make_mutants(seeds: list[Case], grammar: Grammar, focus: re.Pattern[str], random: Random) -> Iterator[Case]:
    """Endless, unless no seed has an instruction in focus."""
    @lru_cache(maxsize=2000)
    def parse(content: bytes) -> tuple[Module, list[int]]:
        module = Module(content, grammar)
        return module, [at for at, instruction in enumerate(module.instructions) if focus.search(instruction.name)]

    # The cases of one parameterised test are much alike, so together they weigh as much as any other.
    families: dict[str, list[Case]] = defaultdict(list)
    for seed in seeds:
        families[re.sub(r"[/#]\d+(#\d+)?$", "", seed.name)].append(seed)
    pool = list(families.values())
    while pool:
        family = random.choice(pool)
        seed = random.choice(family)
        module, candidates = parse(seed.content)
        if not candidates:
            family.remove(seed)
            pool = [other for other in pool if other] if not family else pool
            continue
        for _ in range(8):  # parsing costs more than changing
            mutant, flags, changes = Mutant(module, grammar, random), seed.flags, []
            if random.random() < 0.08:
                target = random.choice([name for name, minor in TARGETS.items() if minor >= seed.content[5]])
                flags, changes = retargeted(flags, target), [f"the target becomes {target}"]
            while not changes or random.random() < 0.1:
                changes.append(mutant.change(candidates))
            yield Case(seed.name, flags, mutant.content(), "; ".join(changes))


def run(command: list[str]) -> subprocess.CompletedProcess[str] | None:
    """None if the program crashed or hung."""
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        return None
    return done if done.returncode in (0, 1) else None


def kind_of_message(message: str) -> str:
    """The message without its ids and numbers."""
    without_ids = re.sub(r"'?\d+\[%[^\]]*\]'?|%\w+", "ID", message)
    return re.sub(r"(?<![\w-])\d+", "N", without_ids)[:160]


def ask_reference(program: str, flags: tuple[str, ...], folder: Path) -> dict[str, Answer] | None:
    if not (done := run([program, *flags, str(folder)])):
        return None
    errors = re.findall(rf"error: {re.escape(str(folder))}/(\d+\.spv):\d+: (.*)((?:\n  .*)?)", done.stderr)
    if done.returncode != 0 and not errors:
        sys.exit(f"{program} {shlex.join(flags)} failed: {done.stderr}")
    return {name: Answer(False, kind_of_message(message), message + shown) for name, message, shown in errors}


def ask_irvet(program: str, flags: tuple[str, ...], folder: Path) -> dict[str, Answer] | None:
    if not (done := run([program, "check", "--compat", "--format", "json", "-j", "1", *flags, str(folder)])):
        return None
    answers = {}
    for report in map(json.loads, done.stdout.split("\n")[:-1]):
        if errors := [found for found in report["diagnostics"] if found["severity"] == "error"]:
            message = "\n  ".join(f"[{e['rule']}] instruction {e.get('instruction')}: {e['message']}" for e in errors)
            answers[Path(report["file"]).name] = Answer(False, errors[0]["rule"], message)
    return answers


def answer_all(programs: list[Ask], cases: list[Case]) -> list[list[Answer]]:
    """Each program's answers to cases that have the same flags. A batch that crashes one is halved until it tells."""
    with tempfile.TemporaryDirectory() as folder:
        for number, case in enumerate(cases):
            Path(folder, f"{number}.spv").write_bytes(case.content)
        refusals = [ask(cases[0].flags, Path(folder)) for ask in programs]

    def answers(ask: Ask, refused: dict[str, Answer] | None) -> list[Answer]:
        if refused is not None:
            return [refused.get(f"{number}.spv", Answer(True, message="valid")) for number in range(len(cases))]
        if len(cases) == 1:
            return [Answer(None, message="crashed or hung")]
        middle = len(cases) // 2
        return answer_all([ask], cases[:middle])[0] + answer_all([ask], cases[middle:])[0]

    return [answers(ask, refused) for ask, refused in zip(programs, refusals)]


def save(stem: Path, case: Case, ours: Answer, theirs: Answer) -> None:
    stem.with_suffix(".spv").write_bytes(case.content)
    stem.with_suffix(".txt").write_text(f"from: {case.name}\nflags: {shlex.join(case.flags)}\nchange: {case.change}\n"
                                        f"irvet: {ours.message}\nspirv-val: {theirs.message}\n")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("irvet")
    parser.add_argument("reference", help="spirv-val, 2026.4 or later")
    parser.add_argument("seeds", nargs="+", type=Path, help="valid modules: .spv files, folders, or .jsonl.xz corpora")
    parser.add_argument("--grammar", type=Path, required=True, help="SPIRV-Headers' include/spirv/unified1")
    parser.add_argument("--count", type=int, default=5000, help="how many mutants (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=1, help="of the random changes (default: %(default)s)")
    parser.add_argument("--only", default="", metavar="REGEX", help="take only the modules whose name matches")
    parser.add_argument("--opcodes", default="", metavar="REGEX",
                        help="change only instructions, extended ones too, whose name matches")
    parser.add_argument("--max-bytes", type=int, default=12000, help="skip larger modules (default: %(default)s)")
    parser.add_argument("--flags", default="", help="the target of modules from files: --flags='--target-env spv1.3'")
    parser.add_argument("--out", type=Path, default=Path("build/differential"), help="default: %(default)s")
    parser.add_argument("--min-agreement", type=float, default=100, metavar="PERCENT")
    return parser.parse_args()


def main() -> int:
    args = parse_arguments()
    seeds = [seed for seed in read_seeds(args.seeds, tuple(shlex.split(args.flags)))
             if re.search(args.only, seed.name) and len(seed.content) <= args.max_bytes
             and seed.content.startswith(b"\x03\x02\x23\x07")]
    mutants = make_mutants(seeds, Grammar(args.grammar), re.compile(args.opcodes), Random(args.seed))
    programs: list[Ask] = [lambda flags, folder: ask_irvet(args.irvet, flags, folder),
                           lambda flags, folder: ask_reference(args.reference, flags, folder)]
    tally = Tally[Case](lambda case: len(case.content))
    for done in range(0, args.count, BATCH):
        by_flags: dict[tuple[str, ...], list[Case]] = defaultdict(list)
        for _, case in zip(range(min(BATCH, args.count - done)), mutants):
            by_flags[case.flags].append(case)
        if not by_flags:
            sys.exit("no module matches --only, --opcodes and --max-bytes")
        for cases in by_flags.values():
            for case, ours, theirs in zip(cases, *answer_all(programs, cases)):
                tally.add(case, ours, theirs)
    tally.report(args.out, save)
    return 0 if tally.agreement() >= args.min_agreement else 1


if __name__ == "__main__":
    sys.exit(main())
