"""Files as people save them, files passed by mistake, and a system that gets in the way."""

import os
import re
import resource
import subprocess
import threading
import unittest

from harness import IS_SANITIZED, SAMPLES, SPIRV, ProgramTest, needs, posix_only, spirv_binary

GLSL = "// Lighting\n/* two\n   lines */\n#version 450\nvoid main() {}\n"
LFS_POINTER = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n"


@needs()
class SavedFormsTest(ProgramTest):
    def test_each_form_gives_the_clean_result(self):
        forms = {
            "crlf": lambda text: text.replace("\n", "\r\n"),
            "bom": lambda text: "\ufeff" + text,
            "tabs": lambda text: text.replace("  ", "\t"),
            "no-last-newline": str.rstrip,
            "colours": lambda text: re.sub(r"%\w+|\"", "\x1b[1;34m\\g<0>\x1b(B\x1b[m\x1b[K", text),
            "one-late-colour": lambda text: text + "\n" * 100_000 + "\x1b[0m",
            "名前 größe": str,
            "read-twice": lambda text: text + "\n" * 200_000,
            "mapped": lambda text: text.ljust(2 << 20, "\n"),
        }
        for each in SAMPLES:
            clean = self.only_diagnostic(self.write("clean" + each.suffix, each.invalid), status=1)
            for name, change in forms.items():
                with self.subTest(ir=each.ir, form=name):
                    self.irvet("check", self.write(name + each.suffix, change(each.valid)), status=0)
                    found = self.only_diagnostic(self.write(name + each.suffix, change(each.invalid)), status=1)
                    self.assertEqual((found["message"], found["line"]), (clean["message"], each.faulty_line))
                    if name != "tabs":
                        self.assertEqual(found["column"], clean["column"])

    def test_text_on_standard_input_needs_its_format(self):
        for each in SAMPLES:
            text = each.valid.encode() + b"\n" * 500_000
            self.assertEqual(self.only_diagnostic("-", input=text, status=2)["rule"], "io.format.unknown")
            (result,) = self.results("--input-format", each.suffix[1:], "-", input=text, status=0)
            self.assertEqual(result.pop("operators", None) is not None, each.ir == "tosa")
            self.assertEqual(result, {"file": "-", "ir": each.ir, "valid": True, "diagnostics": []})

    @needs("spirv")
    def test_a_magic_number_outranks_the_suffix(self):
        self.irvet("check", self.write("a.mlir", spirv_binary()), self.write("a.bin", spirv_binary()), status=0)
        self.irvet("check", "-", input=spirv_binary(), status=0)
        self.irvet("check", self.write("a.spvasm", "; A TOSA graph will follow\n" + SPIRV.valid), status=0)

    @needs("tosa")
    def test_tosa_is_not_printed(self):
        self.assertIn("io.format.unsupported", self.irvet("print", self.write("a.mlir", "module {}"), status=2).stderr)


class WrongContentTest(ProgramTest):
    def test_the_cause_is_named(self):
        for name, content, rule in [
            ("a.spv", "", "input.content.empty"),
            ("a.tosa", "", "input.content.empty"),
            ("a.mlirbc", "", "input.content.empty"),
            ("a.spvasm", SPIRV.valid.encode("utf-16"), "input.content.utf16"),
            ("a.mlir", "module {}".encode("utf-16-be"), "input.content.utf16"),
            ("a.tir", "%f = func".encode("utf-16-le"), "input.content.utf16"),
            ("a.spvasm", ("; one\n" + SPIRV.valid).replace("\n", "\r"), "input.content.line-ends"),
            ("A.TIR", "# one\r# two\r", "input.content.line-ends"),
            ("a.spv", LFS_POINTER, "input.content.lfs-pointer"),
            ("a.mlir", LFS_POINTER, "input.content.lfs-pointer"),
            ("a.spv", GLSL, "input.content.glsl"),
            ("a.spvasm", "\ufeff" + GLSL, "input.content.glsl"),
            ("a.spv", "; SPIR-V\n" + SPIRV.valid, "input.content.assembly"),
        ]:
            with self.subTest(name=name, rule=rule):
                self.assertEqual(self.only_diagnostic(self.write(name, content), status=1)["rule"], rule)

    def test_with_no_format_it_is_wrong_usage(self):
        found = self.only_diagnostic(self.write("light.frag", GLSL), status=2)
        self.assertEqual((found["rule"], found["message"]), ("io.format.unknown", "the input is GLSL source"))

    @needs("spirv")
    def test_source_inside_a_module_is_no_mistake(self):
        text = SPIRV.valid.replace("%void =", f'%file = OpString "a"\nOpSource GLSL 450 %file "{GLSL}"\n%void =')
        self.irvet("check", self.write("a.spvasm", text), status=0)


class SystemTest(ProgramTest):
    def test_a_closed_pipe_ends_quietly(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        for jobs in ("-j1", "-j4"):
            run = self.irvet("check", jobs, *[self.write("a.spv", "")] * 2000, stdout=writer, status=2)
            self.assertEqual(run.stderr, "")

    def test_a_full_disk_is_named(self):
        with open("/dev/full", "wb") as full:
            for args in (["check", self.write("a.spv", "")], ["rules"], ["--help"]):
                self.assertIn("No space left", self.irvet(*args, stdout=full, status=2).stderr)

    @posix_only
    def test_link_loops(self):
        self.write("tree/a.spv", "")
        (self.folder / "tree/again").symlink_to(".")
        (self.folder / "tree/link.spv").symlink_to("a.spv")
        (self.folder / "tree/loop.spv").symlink_to("loop.spv")
        found = [(result["file"], result["diagnostics"][0]["rule"]) for result in self.results("tree", status=2)]
        empty, unreadable = "input.content.empty", "io.file.unreadable"
        self.assertEqual(found, [("tree/a.spv", empty), ("tree/link.spv", empty), ("tree/loop.spv", unreadable)])

    @posix_only
    def test_a_fifo_is_read_when_named_and_skipped_in_a_folder(self):
        fifo = self.folder / "pipe.spv"
        os.mkfifo(fifo)
        self.assertIn("no input found", self.irvet("check", ".", status=2).stderr)
        self.assertIn("no process writes", self.only_diagnostic("pipe.spv", status=2)["message"])
        writer = threading.Timer(0.2, fifo.write_text, [GLSL])
        writer.start()
        self.assertEqual(self.only_diagnostic("pipe.spv", status=1)["rule"], "input.content.glsl")
        writer.join()

    def test_an_endless_input_of_no_format_is_not_read(self):
        with open("/dev/zero", "rb") as zeros:
            self.assertEqual(self.only_diagnostic("-", stdin=zeros, status=2)["rule"], "io.format.unknown")


@unittest.skipIf(IS_SANITIZED, "a sanitizer changes what memory costs")
class LimitsTest(ProgramTest):
    def test_size_of_a_file(self):
        os.truncate(self.folder / self.write("a.mlir", ""), 1 << 32)
        found = self.only_diagnostic("a.mlir", status=2)
        self.assertEqual(found["rule"], "io.file.too-large")
        self.assertIn("4 GiB", found["message"])

    def test_size_of_a_stream(self):
        with subprocess.Popen(["head", "-c", "2G", "/dev/zero"], stdout=subprocess.PIPE) as source:
            found = self.only_diagnostic("--input-format", "spv", "-", stdin=source.stdout, status=2)
        self.assertEqual(found["rule"], "io.file.too-large")

    @posix_only
    def test_running_out_of_memory_spares_the_next_input(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (100 << 20, 100 << 20))

        with open("/dev/zero", "rb") as zeros:
            args = "--input-format", "spv", "-j1", "-", self.write("a.spv", "")
            results = self.results(*args, stdin=zeros, preexec_fn=limit, status=2)
        rules = [result["diagnostics"][0]["rule"] for result in results]
        self.assertEqual(rules, ["io.memory.exhausted", "input.content.empty"])
