"""What only Windows does differently. `.ci/run windows` runs these through Wine."""

import os
import pty
import shutil
import struct
import subprocess
import unittest
import zipfile
from pathlib import Path

from harness import IRVET, IS_WINDOWS, ROOT, SPIRV, ProgramTest, spirv_binary

BUILD = Path(IRVET).parent


@unittest.skipUnless(IS_WINDOWS, "not the Windows build")
class WindowsTest(ProgramTest):
    def files(self, *args, status=0):
        return [result["file"] for result in self.results(*args, status=status)]

    def test_names_outside_ascii(self):
        name = self.write("größe/着色器 😀.spv", spirv_binary())
        self.assertEqual(self.files(name, "größe"), [name, name])

    def test_a_path_longer_than_max_path(self):
        folder = "/".join(["a-rather-long-name-for-a-folder"] * 12)
        name = self.write(f"{folder}/a.spvasm", SPIRV.invalid)
        self.assertEqual(self.files(name, folder, status=1), [name, name])
        self.irvet("check", "--write-baseline", f"{folder}/known.json", name, status=0)
        self.irvet("check", "--baseline", f"{folder}/known.json", name, status=0)

    def test_backslashes(self):
        self.write("shaders/vendor/a.spvasm", SPIRV.invalid), self.write("shaders/b.spvasm", SPIRV.valid)
        self.assertEqual(self.files(".\\shaders", status=1), [".\\shaders\\b.spvasm", ".\\shaders\\vendor\\a.spvasm"])
        self.assertEqual(self.files("--exclude", "shaders/vendor/", "shaders\\"), ["shaders\\b.spvasm"])
        absolute = "Z:" + str(self.folder / "shaders").replace("/", "\\")
        outside = f"file:///Z:{self.folder}/shaders/vendor/a."
        for root, uri in (".", "shaders/vendor/a.spvasm"), ("C:\\windows", outside):
            sarif = self.irvet("check", "--format", "sarif", "--source-root", root, absolute, status=1).stdout
            self.assertIn(f'"uri":"{uri}', sarif)

    def test_wildcards(self):
        for name in "one/a.spv", "one/B.SPV", "two/c.spv":
            self.write(name, spirv_binary())
        self.write("one/d.spvasm", SPIRV.invalid)
        self.assertEqual(self.files("one\\*.spv"), ["one\\B.SPV", "one\\a.spv"])
        self.assertEqual(self.files("*/?.spv"), ["one/B.SPV", "one/a.spv", "two/c.spv"])
        self.assertEqual(self.only_diagnostic("*.none", status=2)["rule"], "io.file.unreadable")

    def test_standard_streams_are_binary(self):
        module = spirv_binary()
        module = module[:8] + struct.pack("4s", b"\r\n\x1a\n") + module[12:]  # the generator's number
        self.assertIn("0x0a1a0a0d\n", self.irvet("print", "-", input=module, status=0).stdout)

    def test_a_console_gets_colour_and_unicode(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.irvet("check", self.write("größe.spv", ""), stdout=terminal, status=1)
        self.assertRegex(os.read(screen, 4096).decode(), "(?s)\x1b\\[[0-9;]*31m.*error.*größe")

    def test_the_zip_works_by_itself(self):
        (archive,) = BUILD.glob("irvet-*.zip")
        zipfile.ZipFile(archive).extractall(self.folder)
        (prefix,) = self.folder.glob("irvet-*")
        self.write("good.spv", spirv_binary()), self.write("bad.spv", spirv_binary(valid=False))
        shutil.copy(prefix / "bin/irvet.exe", self.folder / "SPIRV-Val.EXE")
        for program in prefix / "bin/spirv-val.exe", self.folder / "SPIRV-Val.EXE":
            self.irvet(program, "good.spv", program="wine64", status=0)
            self.assertIn("error: line 13: ", self.irvet(program, "bad.spv", program="wine64", status=1).stderr)
        example = prefix / "bin/check.exe"
        subprocess.run(["x86_64-w64-mingw32-gcc-posix", ROOT / "examples/library/check.c", f"-I{prefix}/include",
                        *prefix.glob("lib/*.dll.a"), "-o", example], check=True)
        self.assertIn("instruction 13", self.irvet(example, "bad.spv", program="wine64", status=1).stdout)
