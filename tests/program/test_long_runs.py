"""Reports in CI: relative paths, GitHub's limits on SARIF, repeated findings, and the pre-commit hook."""

import json
import re

from harness import ROOT, SPIRV, ProgramTest, needs, spirv_binary


def with_errors(count):
    errors = "".join(f"%s{i} = OpFAdd %float %one %index\n" for i in range(count))
    return SPIRV.valid.replace("OpReturn", errors + "OpReturn")


@needs("spirv")
class LocationsTest(ProgramTest):
    def sarif(self, *args):
        return json.loads(self.irvet("check", "--format", "sarif", *args, status=1).stdout)["runs"][0]

    def location(self, *args):
        location = self.sarif(*args)["results"][0]["locations"][0]["physicalLocation"]
        return location["artifactLocation"]["uri"], location["region"]["startLine"]

    def test_a_binary_has_a_line_and_a_relative_path(self):
        path = self.folder / self.write("repo/a.spv", spirv_binary(valid=False))
        self.assertEqual(self.location(path), ("repo/a.spv", 1))
        self.assertEqual(self.location("--source-root", "repo", "repo/a.spv"), ("a.spv", 1))
        self.write("elsewhere/x", "")
        self.assertEqual(self.location("--source-root", "elsewhere", path), (path.as_uri(), 1))
        self.irvet("check", "--source-root", "gone", path, status=2)

    def test_source_paths_become_relative(self):
        name = f"{self.folder}/src/a.comp".encode()
        name += bytes(4 - len(name) % 4)
        string = bytes([7, 0, 2 + len(name) // 4, 0, 10, 0, 0, 0]) + name
        void, add, line = b"\x13\0\2\0", b"\x81\0\5\0", bytes([8, 0, 4, 0, 10, 0, 0, 0, 41, 0, 0, 0, 0, 0, 0, 0])
        module = bytearray(spirv_binary(valid=False).replace(add, line + add).replace(void, string + void))
        module[12] += 1  # the id bound
        self.write("a.spv", module)
        self.assertEqual(self.location("a.spv"), ("src/a.comp", 41))
        self.assertIn("file=src/a.comp,line=41", self.irvet("check", "--format", "github", "a.spv", status=1).stdout)

    def test_truncation_is_recorded(self):
        run = self.sarif(*[self.write("a.spvasm", with_errors(1001))] * 26)
        self.assertEqual(len(run["results"]), 25000)
        self.assertEqual(run["invocations"][0]["toolExecutionNotifications"][0]["properties"], {"omitted": 1026})

    def test_the_pre_commit_hook(self):
        hook = dict(re.findall(r"(?m)^  (\w+): (.*)", (ROOT / ".pre-commit-hooks.yaml").read_text()))
        self.assertRegex(self.write("a.spvasm", SPIRV.invalid), hook["files"])
        self.irvet(*hook["entry"].split()[1:], "a.spvasm", status=1)
        self.write("irvet.toml", 'exclude = "a.*"')
        self.irvet(*hook["entry"].split()[1:], "a.spvasm", status=0)


@needs("spirv")
class RepeatsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        for name in "abcdef":
            self.write(f"{name}.spvasm", with_errors(3))

    def test_text_shows_the_first_few_and_counts_the_rest(self):
        run = self.irvet("check", ".", status=1)
        self.assertEqual(run.stdout.count("operand 2 of OpFAdd"), 5)
        self.assertIn("]: 13 more in ./b.spvasm, ./c.spvasm, ./d.spvasm and 2 other files\n", run.stdout)
        self.assertRegex(run.stderr, r"\n +18 +6  error +spirv.arithmetic.operand-type\n\n6 files: 6 invalid")

    def test_a_short_run_has_no_table(self):
        self.assertTrue(self.irvet("check", "a.spvasm", status=1).stderr.startswith("1 file:"))

    def test_everything_can_be_shown(self):
        for flag in ("--max-repeats=0", "--max-errors=0", "--format=json", "--format=sarif", "--format=github"):
            self.assertEqual(self.irvet("check", flag, ".", status=1).stdout.count("operand 2 of OpFAdd"), 18, flag)

    def test_every_unreadable_file_is_named(self):
        self.assertIn("gone9.spv", self.irvet("check", *(f"gone{i}.spv" for i in range(10)), status=2).stdout)
