#!/usr/bin/env -S python3 -B
"""Compares text reports with tests/snapshots. To rewrite the snapshots: tests/program/test_snapshots.py --update

A snapshot is a line `=== ARGUMENTS... FILE`, that file's content, a line `---`, and the output. The content of a
binary is written as hexadecimal bytes.
"""

import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from harness import IRS, IRVET, ROOT

SNAPSHOT = re.compile(r"^=== (.*?)\n(.*?)^---\n(.*?)(?=^=== |\Z)", re.MULTILINE | re.DOTALL)
FILES = [ROOT / f"tests/snapshots/{ir}.txt" for ir in sorted(IRS)]


def output_of(command, content):
    *args, name = command.split()
    is_binary = name.endswith((".spv", ".mlirbc", ".tosa"))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, name).write_bytes(bytes.fromhex(re.sub("#.*", "", content)) if is_binary else content.encode())
        run = subprocess.run([IRVET, *args, name], cwd=folder, capture_output=True)
    return run.stdout.decode()


class SnapshotTest(unittest.TestCase):
    maxDiff = None

    def test_reports_match_their_snapshots(self):
        for path in FILES:
            snapshots = SNAPSHOT.findall(path.read_text())
            self.assertTrue(snapshots)
            for command, content, expected in snapshots:
                with self.subTest(command):
                    self.assertTrue(expected)
                    self.assertEqual(output_of(command, content), expected, __doc__.splitlines()[0])


def update(path):
    path.write_text(SNAPSHOT.sub(lambda m: f"=== {m[1]}\n{m[2]}---\n{output_of(m[1], m[2])}", path.read_text()))


if __name__ == "__main__":
    if sys.argv[1:] == ["--update"]:
        for file in FILES:
            update(file)
    else:
        unittest.main()
