"""Usage: embed_examples.py OUTPUT.cpp FOLDER...

Picks the smallest variant of each rule from the case files, for `irvet explain`. src/cli/examples.h has the layout.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from pathlib import Path

from case_files import Variant, find_case_files, read_variants

C_ESCAPES = [chr(byte) if 32 <= byte < 127 and chr(byte) not in '"\\?' else f"\\{byte:03o}" for byte in range(256)]


def pick_examples(folders: list[Path]) -> dict[str, Variant]:
    """By rule, and by rule and VUID. Text with one fault and few flags is the best."""
    best: dict[str, tuple[tuple[int, ...], Variant]] = {}
    for path in find_case_files(folder for folder in folders if folder.is_dir()):
        for variant in read_variants(path):
            rank = (variant.is_binary, len(variant.expected), len(variant.args), len(variant.lines))
            for expected in variant.expected:
                for key in (expected.rule, f"{expected.rule} {expected.vuid or ''}".strip()):
                    if key not in best or rank < best[key][0]:
                        best[key] = (rank, variant)
    # A VUID falls back on its rule's example.
    return {
        key: variant
        for key, (_, variant) in sorted(best.items())
        if " " not in key or variant is not best[key.split()[0]][1]
    }


class TextPool:
    """Holds each line of a case file once, however many examples have it."""

    def __init__(self) -> None:
        self.text = bytearray()
        self.offsets: dict[tuple[Path, int], int] = {}

    def add(self, variant: Variant) -> Iterator[int]:
        """Yields the offset and the length of each piece of the variant's text."""
        start = end = 0
        for line in variant.lines:
            content = f"{line.text}\n".encode(errors="surrogateescape")
            offset = self.offsets.setdefault((variant.path, line.number), len(self.text))
            if offset == len(self.text):
                self.text += content
            if offset != end:
                yield from (start, end - start) if end else ()
                start = offset
            end = offset + len(content)
        yield from (start, end - start)


def c_constant(name: str, content: bytes) -> str:
    literals = "\n".join('"' + "".join(C_ESCAPES[byte] for byte in line) + '"' for line in content.splitlines(True))
    return f'extern constexpr std::string_view {name}{{""\n{literals}, {len(content)}}};\n'


def main() -> None:
    output, *folders = map(Path, sys.argv[1:])
    pool = TextPool()
    index = "\n"
    for key, variant in pick_examples(folders).items():
        suffix = variant.suffix + (".hex" if variant.is_binary else "")
        # Without --pedantic, the report is what a user would see.
        flags = " ".join(flag for flag in variant.args if flag != "--pedantic")
        index += "\t".join([key, suffix, flags, *map(str, pool.add(variant))]) + "\n"
    constants = c_constant("kExampleIndex", index.encode()) + c_constant("kExampleText", bytes(pool.text))
    source = f"#include <string_view>\nnamespace irvet::cli {{\n{constants}}}\n"
    if not output.exists() or output.read_text() != source:
        output.write_text(source)


if __name__ == "__main__":
    main()
