"""The stand-in for spirv-val."""

import struct

from harness import IRVET, SPIRV, ProgramTest, needs, posix_only, spirv_binary


@needs("spirv")
class SpirvValTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("good.spv", spirv_binary())
        self.write("bad.spv", spirv_binary(valid=False))

    def errors(self, *args, status, **options):
        run = self.irvet("spirv-val", *args, status=status, **options)
        self.assertEqual(run.stdout, "")
        self.assertEqual(run.stderr == "", status == 0, run.stderr)
        return run.stderr

    def test_an_error_is_followed_by_its_instruction(self):
        self.errors("good.spv", status=0)
        self.assertRegex(self.errors("bad.spv", status=1), r"^error: line 13: \w.*\n  %\w+ = OpFAdd .*\n\n$")

    def test_flags_stand_before_or_after_the_path(self):
        name = self.write("a.spv", spirv_binary(local_size=False))
        self.errors(name, status=0)
        for args in (["--target-env", "vulkan1.1", name], [name, "--target-env", "vulkan1.1"]):
            self.assertRegex(self.errors(*args, status=1), r"^error: line \d+: \[VUID-StandaloneSpirv-[\w-]+\] ")
        self.errors("good.spv", "--max-id-bound", "3", status=1)

    def test_standard_input(self):
        for args in ([], ["-"]):
            self.errors(*args, input=spirv_binary(), status=0)
            self.assertIn("error: line 13: ", self.errors(*args, input=spirv_binary(valid=False), status=1))

    def test_a_folder_gives_only_its_binaries(self):
        self.write("tree/a.spvasm", "not a module")
        self.errors("tree", status=0)
        self.write("tree/deep/b.spv", spirv_binary(valid=False))
        self.assertRegex(self.errors("tree", status=1), r"^error: tree/deep/b\.spv:13: ")

    def test_hexadecimal_dumps(self):
        for valid in (True, False):
            binary = spirv_binary(valid=valid)
            words = ", ".join(f"0x{word:08x}" for (word,) in struct.iter_unpack("<I", binary))
            for dump in (words, binary.hex(), binary.hex(" ") + "\n"):
                self.errors(input=dump.encode(), status=0 if valid else 1)

    def test_every_failure_is_status_1(self):
        text = self.write("a.spvasm", SPIRV.valid)
        for args in (["gone.spv"], ["good.spv", "good.spv"], ["--nonsense"], ["--target-env", "x"], [text], []):
            self.errors(*args, status=1)

    @posix_only
    def test_under_its_own_name(self):
        link = self.folder / "spirv-val"
        link.symlink_to(IRVET)
        self.assertEqual(self.irvet("good.spv", program=link, status=0).stderr, "")
        self.assertIn("line 13", self.irvet(program=link, input=spirv_binary(valid=False), status=1).stderr)
        self.assertIn("vulkan1.3", self.irvet("--version", program=link, status=0).stdout)
        self.assertIn("--scalar-block-layout", self.irvet("-h", program=link, status=0).stdout)
