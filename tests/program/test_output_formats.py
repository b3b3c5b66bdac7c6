"""The reports of `check`, from end to end. tests/unit/report has their details."""

import json
import os
import pty

from harness import SAMPLES, ProgramTest, needs, posix_only


@needs()
class OutputFormatsTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.sample = SAMPLES[0]
        self.name = self.write("a, b" + self.sample.suffix, self.sample.invalid)
        self.found = self.only_diagnostic(self.name, status=1)

    def test_text(self):
        lines = self.irvet("check", self.name, status=1).stdout.splitlines()
        self.assertEqual(lines[0], f"error[{self.found['rule']}]: {self.found['message']}")
        place = f"{self.name}:{self.sample.faulty_line}:{self.found['column']}"
        self.assertEqual(lines[1], f"  --> {place} in function {self.found['function']}")
        self.assertRegex(lines[3], r"^   \| +\^+$")

    @posix_only
    def test_colour(self):
        def on_terminal(*flags, **environment):
            screen, terminal = pty.openpty()
            self.addCleanup(os.close, screen)
            self.addCleanup(os.close, terminal)
            self.irvet("check", *flags, self.name, stdout=terminal, env=environment, status=1)
            return os.read(screen, 100)

        self.assertIn(b"\x1b[1;31merror", on_terminal())
        self.assertNotIn(b"\x1b", on_terminal("--color", "never"))
        self.assertNotIn(b"\x1b", on_terminal(NO_COLOR="1"))
        self.assertNotIn(b"\x1b", on_terminal(TERM="dumb"))
        self.assertIn("\x1b[1;31merror", self.irvet("check", "--color", "always", self.name, status=1).stdout)

    def test_github(self):
        (line,) = self.irvet("check", "--format", "github", self.name, status=1).stdout.splitlines()
        place = f"file=a%2C b{self.sample.suffix},line={self.found['line']},col={self.found['column']}"
        self.assertTrue(line.startswith(f"::error {place},title={self.found['rule']}::"), line)

    def test_sarif(self):
        log = json.loads(self.irvet("check", "--format", "sarif", self.name, "gone.spv", status=2).stdout)
        self.assertEqual(log["version"], "2.1.0")
        (run,) = log["runs"]
        rules = [self.found["rule"], "io.file.unreadable"]
        self.assertEqual([result["ruleId"] for result in run["results"]], rules)
        self.assertCountEqual([rule["id"] for rule in run["tool"]["driver"]["rules"]], rules)
        self.assertEqual(run["results"][0]["locations"][0]["physicalLocation"], {
            "artifactLocation": {"uri": "a%2C%20b" + self.sample.suffix},
            "region": {"startLine": self.found["line"], "startColumn": self.found["column"]},
        })
        self.assertFalse(run["invocations"][0]["executionSuccessful"])

    def test_sarif_with_no_finding(self):
        self.write(self.name, self.sample.valid)
        (run,) = json.loads(self.irvet("check", "--format", "sarif", self.name, status=0).stdout)["runs"]
        self.assertEqual((run["results"], run["invocations"]), ([], [{"executionSuccessful": True}]))
