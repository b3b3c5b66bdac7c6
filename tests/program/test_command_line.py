"""Flags, help, suggestions, and the commands that describe rules."""

import re
import shlex
import subprocess

from harness import (IRS, IRVET, IS_SANITIZED, IS_WINDOWS, ROOT, RULES, SAMPLES, SPIRV, TOSA, ProgramTest, needs,
                     posix_only, spirv_binary)

COMMANDS = ["check", "requires", "explain", "rules", "print", "spirv-val", "generate"]


class UsageTest(ProgramTest):
    def test_a_mistake_gets_a_suggestion(self):
        for args, hint in [
            ("chek a.spv", "did you mean 'check'"),
            ("check --pedantik a.spv", "did you mean --pedantic"),
            ("check --target=vulkan1.3 a.spv", "did you mean --target-env"),
            ("check --target-env vulcan1.3 a.spv", "did you mean 'vulkan1.3'"),
            ("check --extensions int4,bfl6 a.mlir", "did you mean 'bf16'"),
            ("check --profiles none,pro_fp a.mlir", "expected pro_int or pro_fp"),
            ("check --allow wgls a.tir", "did you mean 'wgsl'"),
            ("check --allow overides a.tir", "did you mean 'overrides'"),
            ("check --ignore io.file.unredable a.spv", "did you mean 'io.file.unreadable'"),
            ("check --max-errors -1 a.spv", "not an integer"),
            ("check --max-id-bound 4294967296 a.spv", "not an integer"),
            ("check --image-descriptor-layout 8 a.spv", "SIZE:ALIGN"),
            ("check --image-descriptor-layout 0:8 a.spv", "cannot be 0"),
            ("check --pedantic=no a.spv", "--pedantic does not take a value"),
            ("check -x a.spv", "unknown flag -x"),
            ("check a.spv --format", "--format requires a value"),
            ("check", "no input given"),
            ("requires --format sarif a.spv", "expected text, json or profile"),
            ("print a.spv b.spv", "one module"),
            ("explain io.file.to-large", "did you mean 'io.file.too-large'"),
            ("explain io.file", "run `irvet rules io.file`"),
            ("explain VUID-None-00000", "no rule checks"),
            ("rules inpt", "did you mean 'input'"),
            ("", "Usage:"),
        ]:
            with self.subTest(args):
                run = self.irvet(*args.split(), status=2)
                self.assertIn(hint, run.stderr)
                self.assertEqual(run.stdout, "")

    @posix_only
    def test_control_characters_in_arguments_are_escaped(self):
        self.assertNotIn("\x1b", self.irvet("check", "--target-env", "\x1b[2J", status=2).stderr)
        self.assertIn("\\x1b[2J\\xff", self.irvet("check", b"\x1b[2J\xff.spv", status=2).stdout)

    def test_a_path_may_look_like_a_flag(self):
        self.assertEqual(self.results("--", self.write("--compat.spv", ""), status=1)[0]["file"], "--compat.spv")

    def test_version(self):
        self.assertRegex(self.irvet("--version", status=0).stdout, r"^irvet \d+\.\d+\.\d+\n$")

    def test_each_help_has_examples_whose_flags_exist(self):
        for command in COMMANDS:
            self.assertIn(command, self.irvet("--help", status=0).stdout)
            text = self.irvet(command, "--help", status=0).stdout
            self.assertEqual(self.irvet("help", command, status=0).stdout, text)
            examples = re.findall(r"^  irvet (.*?) *[<>#]", text, re.MULTILINE)
            self.assertTrue(examples, command)
            for example in examples:
                runs_here = command in ("explain", "rules") and "spirv" in IRS
                self.irvet(*shlex.split(example), *([] if runs_here else ["--help"]), status=0)

    def test_the_manual_page_is_valid_roff_and_has_every_flag(self):
        page = self.irvet("generate", "man", status=0).stdout
        run = subprocess.run(["groff", "-man", "-ww", "-Tascii", "-P-cbu"], input=page, text=True, capture_output=True)
        self.assertEqual(run.stderr, "")
        for flag in re.findall(r"--[\w-]+", self.irvet("help", "check", status=0).stdout):
            self.assertIn(flag, run.stdout)

    def test_bash_completes(self):
        script = self.irvet("generate", "bash", status=0).stdout
        for line, expected in [
            ("irvet ex", "explain"),
            ("irvet check --ped", "--pedantic"),
            ("irvet check --target-env vulkan1.4", "vulkan1.4"),
            ("irvet explain io.file.unr", "io.file.unreadable"),
            ("irvet check sh", ""),
        ]:
            words = line.split()
            call = f"COMP_WORDS=({line}); COMP_CWORD={len(words) - 1}; _irvet irvet {words[-1]} {words[-2]}"
            program = f'irvet() {{ "{IRVET}" "$@"; }}\n{script}{call}; echo -n "${{COMPREPLY[*]}}"'
            self.assertEqual(subprocess.check_output(["bash", "-c", program], text=True), expected)

    def test_zsh_is_given_each_flag(self):
        self.write("_irvet", self.irvet("generate", "zsh", status=0).stdout)
        program = "_arguments() { print -rl -- $@ }; words=(irvet check -); CURRENT=3; source ./_irvet"
        specs = subprocess.check_output(["zsh", "-fc", program], cwd=self.folder, text=True)
        self.assertRegex(specs, r"(?m)^\*--level\[[^]]*module's[^]]*\]:value:\{compadd -- 8k none\}$")


class RulesTest(ProgramTest):
    def test_each_rule_is_described(self):
        rows = [row.split(None, 2) for row in self.irvet("rules", status=0).stdout.splitlines()]
        self.assertEqual(rows, [[rule["id"], rule["severity"], rule["summary"]] for rule in RULES])
        faulty = [rule["id"] for rule in RULES if not re.fullmatch(r"[a-z]+(\.[a-z0-9]+(-[a-z0-9]+)*){2,}", rule["id"])]
        faulty += [rule["id"] for rule in RULES if not rule["spec"] or rule["summary"][-1:] in ("", ".")]
        self.assertEqual(faulty, [])

    @needs()
    def test_rules_link_to_their_specifications(self):
        linked = [rule for rule in RULES if "url" in rule]
        self.assertGreater(len(linked), 0.8 * len(RULES))
        self.assertIn(f"link:      {linked[0]['url']}\n", self.irvet("explain", linked[0]["id"], status=0).stdout)

    def test_every_example_has_flags_that_work_anywhere(self):
        self.assertNotRegex((ROOT / "src/cli/examples.inc").read_text(), r'(?m)^"\\n@.*tests/')

    @needs()
    def test_an_example_breaks_its_rule(self):
        shown = 0
        step = 25 if IS_SANITIZED or IS_WINDOWS else 1  # each run is slow there
        for rule in RULES[::step]:
            text = self.irvet("explain", rule["id"], status=0).stdout
            self.assertIn(rule["spec"], text)
            if example := re.search(r"^(example\.\w+) breaks this rule(?: with (.*))?:$", text, re.MULTILINE):
                self.write(example[1], "\n".join(re.findall(r"^[ \d]{3}\d  (.*)$", text, re.MULTILINE)))
                run = subprocess.run([IRVET, "check", *(example[2] or "").split(), example[1]], cwd=self.folder,
                                     capture_output=True, text=True)
                self.assertIn(f"[{rule['id']}]", run.stdout, text)
                shown += 1
        self.assertGreater(shown, 0)

    @needs("spirv")
    def test_explain_takes_a_vuid_or_its_number(self):
        rule = next(rule for rule in RULES if rule["vuids"])
        for name in (rule["vuids"][-1], rule["vuids"][-1].split("-")[-1]):
            self.assertIn(f"{rule['id']}\n", self.irvet("explain", name, status=0).stdout)


@needs()
class OptionsTest(ProgramTest):
    def test_ignore_takes_a_rule_or_a_prefix(self):
        for each in SAMPLES:
            name = self.write("a" + each.suffix, each.invalid)
            rule = self.only_diagnostic(name, status=1)["rule"]
            for pattern in (rule, rule.rpartition(".")[0], each.ir):
                self.irvet("check", name, "--ignore", pattern, status=0)

    def test_an_essential_rule_stays_on(self):
        run = self.irvet("check", "--ignore", "input.content.empty", self.write("a.spv", ""), status=1)
        self.assertIn("has no effect", run.stderr)

    def test_flags_of_one_ir_leave_the_others_alone(self):
        names = [self.write("a" + each.suffix, each.valid) for each in SAMPLES]
        self.irvet("check", "--target-env=vulkan1.1", "--profiles", "pro_fp", "--allow", "none", *names, status=0)

    @needs("spirv")
    def test_max_errors(self):
        faults = "".join(f"%sum{i} = OpFAdd %float %one %index\n" for i in range(5))
        name = self.write("a.spvasm", SPIRV.valid.replace("OpReturn", faults + "OpReturn"))
        (result,) = self.results("--max-errors", "2", name, status=1)
        self.assertEqual((len(result["diagnostics"]), result["omitted"]), (2, 3))
        self.assertIn("3 more findings not shown", self.irvet("check", "--max-errors=2", name, status=1).stdout)

    @needs("spirv")
    def test_what_is_printed_can_be_checked(self):
        text = self.irvet("print", self.write("a.spv", spirv_binary(valid=False)), status=0).stdout
        self.assertEqual(self.only_diagnostic(self.write("a.spvasm", text), status=1)["rule"],
                         self.only_diagnostic("a.spv", status=1)["rule"])

    @needs("tosa")
    def test_requires_gives_flags_that_pass(self):
        name = self.write("a.mlir", TOSA.valid)
        (result,) = self.results(name, command="requires", status=0)
        self.assertIn("pro_fp", [need["value"] for need in result["needs"]])
        self.assertIn(" ".join(result["flags"]), self.irvet("requires", name, status=0).stdout)
        self.irvet("check", *result["flags"], name, status=0)
        self.irvet("check", "--profiles", "pro_int", name, status=1)
