#!/usr/bin/env python3
"""Makes seeds for one format and fuzzes it. See docs/testing.md."""

from __future__ import annotations

import argparse
import base64
import json
import lzma
import os
import random
import shutil
import signal
import struct
import subprocess
import sys
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "tests"))

from case_files import find_case_files, read_variants  # noqa: E402

CORPUS = ROOT.parent / "shared/corpus"
IR_OF_FORMAT = {"spv": "spirv", "spvasm": "spirv", "mlir": "tosa", "mlirbc": "tosa", "tosa": "tosa", "json": "tosa",
                "vgf": "tosa", "tir": "tint"}
MAX_INPUT_BYTES = 256 * 1024
MAX_CORPUS_SEEDS = 6000
# driver.cpp saves its input on an abort.
SANITIZER_OPTIONS = {"ASAN_OPTIONS": "abort_on_error=1", "UBSAN_OPTIONS": "abort_on_error=1:print_stacktrace=1"}


def seed(args: Iterable[str], module: bytes) -> bytes:
    """The layout is that of input.h."""
    flags = "".join(f" {arg}" if arg.startswith("--") else f"={arg}" for arg in args)
    return flags.strip().encode() + b"\n" + module


def own_seeds(name: str) -> Iterator[bytes]:
    if name == "scan":
        yield from (seed([], content) for content in scan_seeds())
    if name == "device":  # in place of flags, the first line names a profile
        for path in sorted([*ROOT.glob("tests/devices/*.json"), *ROOT.glob("examples/devices/*.json")]):
            yield from (f"{profile}\n".encode() + path.read_bytes()
                        for profile in json.loads(path.read_bytes())["profiles"])
    for path in find_case_files([ROOT / "tests/cases"]):
        if f".{name}" in path.suffixes:
            yield from (seed(variant.args, variant.content()) for variant in read_variants(path))
    yield from (seed([], path.read_bytes()) for path in sorted(ROOT.glob(f"examples/*/*.{name}")))


def scan_seeds() -> Iterator[bytes]:
    """One small module, in each form that --scan reads."""
    words = [0x07230203, 0x10000, 0, 5, 0, 0x20011, 1, 0x3000E, 0, 1, 0x50036, 1, 2, 0, 3, 0x200F8, 4, 0x100FD, 0x10038]
    little, big = (struct.pack(f"{order}{len(words)}I", *words) for order in "<>")
    yield b"VSH\0#" + little + b"\0\1" + big + little
    yield f"/* a */ static const uint32_t name[] = {{\n{', '.join(f'{word:#x}u' for word in words)} // b\n}};".encode()
    yield f"pub const NAME: &'static [u8; 76] = &{list(little)};".encode()
    yield ('char name[] = "' + "".join(f"\\x{byte:02x}" for byte in little) + '\\\n\\0";').encode()
    yield ("{" + ", ".join(f"(char)'\\{byte:o}'" for byte in big) + ", -1}").encode()


def corpus_seeds(name: str) -> list[bytes]:
    if name not in IR_OF_FORMAT:
        return []
    folder = CORPUS / IR_OF_FORMAT[name]
    seeds = [seed([], path.read_bytes()) for path in sorted(folder.glob(f"files/*.{name}"))]
    for path in sorted(folder.glob("*.jsonl.xz")):
        with lzma.open(path) as lines:
            for case in map(json.loads, lines):
                if case["suffix"].lstrip(".") == name:
                    module = case["text"].encode() if "text" in case else base64.b64decode(case["bytes"])
                    seeds.append(seed(case["args"], module))
    seeds = [each for each in seeds if len(each) <= MAX_INPUT_BYTES]
    return random.Random(0).sample(seeds, min(len(seeds), MAX_CORPUS_SEEDS))


def write_seeds(folder: Path, seeds: Iterable[bytes]) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for index, content in enumerate(seeds):
        (folder / str(index)).write_bytes(content)


def make_seeds(programs: Path, work: Path, name: str, more: list[bytes]) -> Path:
    write_seeds(work / "seeds", [*own_seeds(name), *more])
    if name == "spv":
        write_seeds(work / "text", own_seeds("spvasm"))
        subprocess.run([programs / "fuzz_assemble", work / "text", work / "seeds"], check=True)
    return work / "seeds"


def run_seeded(programs: Path, name: str, runs: int) -> int:
    work = programs / "seeded" / name
    seeds = make_seeds(programs, work, name, [])
    finding = work / "finding"
    finding.unlink(missing_ok=True)
    status = subprocess.call([programs / "fuzz_seeded", f"--format={name}", seeds, str(runs), finding])
    if finding.exists():
        print(f"The input is in {finding}", file=sys.stderr)
    return status


def cpu_seconds(process: int) -> float:
    user, system = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def run_guided(programs: Path, name: str, seconds: int) -> int:
    work = programs / "guided" / name
    kept = work / "kept"
    command = [str(programs / "fuzz_guided"), f"--format={name}", "--limit-cpu-time", "-timeout=30",
               "-rss_limit_mb=2048", "-malloc_limit_mb=512", "-entropic_scale_per_exec_time=1",
               f"-max_len={MAX_INPUT_BYTES}", f"-artifact_prefix={work}/"]
    if not kept.exists():
        seeds = make_seeds(programs, work, name, corpus_seeds(name))
        kept.mkdir()
        subprocess.run([*command, "-merge=1", kept, seeds], check=True)
    with subprocess.Popen([*command, "-print_final_stats=1", str(kept)]) as fuzzer:
        while fuzzer.poll() is None and cpu_seconds(fuzzer.pid) < seconds:
            time.sleep(1)
        fuzzer.send_signal(signal.SIGUSR1)  # libFuzzer finishes its input, and exits with 0
    return fuzzer.returncode


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder")
    parser.add_argument("format", choices=[*IR_OF_FORMAT, "scan", "device"])
    length = parser.add_mutually_exclusive_group(required=True)
    length.add_argument("--seconds", type=int, help="run libFuzzer for this much CPU time; needs -DIRVET_FUZZ=ON")
    length.add_argument("--runs", type=int, help="run this many mutants, the same each time; needs -DIRVET_TESTS=ON")
    args = parser.parse_args()
    for variable, value in SANITIZER_OPTIONS.items():
        os.environ.setdefault(variable, value)
    programs = args.build.resolve() / "fuzz"
    if args.runs is not None:
        return int(run_seeded(programs, args.format, args.runs) != 0)
    return int(run_guided(programs, args.format, args.seconds) != 0)


if __name__ == "__main__":
    sys.exit(main())
