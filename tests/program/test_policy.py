"""--ignore, --warn, --deny, --exclude, --quiet, @FILE and irvet.toml."""

import shutil

from harness import ROOT, SPIRV, TOSA, ProgramTest, needs, spirv_binary

RULE = "spirv.arithmetic.operand-type"


class PolicyTest(ProgramTest):
    def severities(self, *args, status):
        results = self.results(*args, status=status)
        return {result["file"]: [each["severity"] for each in result["diagnostics"]] for result in results}

    def files(self, *args, status=0):
        return [result["file"] for result in self.results(*args, status=status)]


@needs("spirv")
class FlagsTest(PolicyTest):
    def test_the_last_match_wins(self):
        self.write("a.spvasm", SPIRV.invalid)
        for flags, expected in [
            (f"--warn {RULE}", ["warning"]),
            (f"--ignore spirv --deny {RULE}", ["error"]),
            (f"--deny {RULE} --ignore spirv", []),
            (f"--ignore {RULE} --warn spirv.arithmetic", ["warning"]),
        ]:
            found = self.severities(*flags.split(), "a.spvasm", status=int(expected == ["error"]))
            self.assertEqual(found, {"a.spvasm": expected}, flags)

    def test_patterns_may_be_vuids(self):
        args = "--target-env", "vulkan1.0", self.write("a.spv", spirv_binary(local_size=False))
        vuid = self.only_diagnostic(*args, status=1)["vuid"]
        for pattern in (vuid, vuid.rpartition("-")[2], "VUID-StandaloneSpirv"):
            self.assertEqual(self.severities("--warn", pattern, *args, status=0), {"a.spv": ["warning"]})
            self.assertEqual(self.severities("--ignore", pattern, *args, status=0), {"a.spv": []})
            self.irvet("check", "--ignore", "spirv", "--deny", pattern, *args, status=1)
        self.assertIn("closest match", self.irvet("check", "--warn", vuid + "0", *args, status=2).stderr)

    def test_an_essential_rule_stays_an_error(self):
        self.assertIn("no effect", self.irvet("check", "--warn", "input", self.write("a.spv", ""), status=1).stderr)

    def test_exclude(self):
        names = ["a.spv", "lib/vendor/é.spv", "vendor/b.spv", "vendor/deep/c.spv"]
        for name in names:
            self.write(name, spirv_binary())
        for glob, kept in [
            ("vendor", [0]), ("vendor/", [0]), ("./vendor", [0, 1]), ("vendor/*.spv", [0, 1, 3]), ("a.spv/", range(4)),
            ("**/deep/**", [0, 1, 2]), ("lib/**/?.spv", [0, 2, 3]), (f"{self.folder}/lib", [0, 2, 3]), ("*.spv", []),
        ]:
            self.assertEqual(self.files("--exclude", glob, "."), [f"./{names[index]}" for index in kept], glob)
        self.assertIn("1 excluded", self.irvet("check", "--exclude", "a.*", "a.spv", status=0).stderr)
        self.assertIn("unsupported", self.irvet("check", "--exclude", "*.{a,b}", ".", status=2).stderr)

    def test_quiet_prints_only_findings(self):
        run = self.irvet("check", "--quiet", self.write("a.spvasm", SPIRV.valid), status=0)
        self.assertEqual(run.stdout + run.stderr, "")
        run = self.irvet("check", "-q", self.write("a.spvasm", SPIRV.invalid), status=1)
        self.assertEqual((RULE in run.stdout, run.stderr), (True, ""))

    def test_response_files(self):
        names = [self.write(name, SPIRV.invalid) for name in ("a b.spvasm", "it's.spvasm", "@c.spvasm")]
        self.write("flags", f"\ufeff# policy\r\n--warn  {RULE}\r\n\r\n@more")
        self.write("more", "\"a b.spvasm\" a\\ b.spvasm\nit's.spvasm\n")
        self.assertEqual(self.files("@flags", "@c.spvasm"), [names[0], *names])
        for content, message in [("@bad", "include itself"), ("\n'a", "bad:2: missing"), (b"a\0", "UTF-16")]:
            self.assertIn(message, self.irvet("check", "@" + self.write("bad", content), status=2).stderr)
        self.assertIn("cannot read gone", self.irvet("check", "@gone", status=2).stderr)


@needs("spirv")
class ConfigTest(PolicyTest):
    def test_the_stored_samples_still_work(self):
        shutil.copytree(ROOT / "tests/stored", self.folder, dirs_exist_ok=True)
        self.write("shaders/old.spvasm", SPIRV.invalid)
        self.write("shaders/new.spv", spirv_binary(valid=False))
        self.write("src/shaders.h", f"char kBlur[] = {{{str(list(spirv_binary(valid=False)))[1:-1]}}};")
        for name in ("generated/a.spvasm", "vendor/a.spvasm", "a.legacy.spvasm"):
            self.write(name, SPIRV.invalid)
        self.assertEqual(self.severities("--scan", ".", status=0), {
            "./a.legacy.spvasm": [], "./shaders/new.spv": ["warning"], "./shaders/old.spvasm": [],
            "./src/shaders.h#kBlur": [], "./vendor/a.spvasm": [],
        })

    def test_paths_are_relative_to_the_nearest_file(self):
        self.write("irvet.toml", 'baseline = "b.json"\n[[override]]\nfiles = "sub/v"\nwarn = "spirv"')
        self.write("b.json", '{"irvet-baseline": 1, "findings": []}')
        self.write("sub/v/a.spvasm", SPIRV.invalid)
        self.folder /= "sub"
        self.assertEqual(self.severities("v", status=0), {"v/a.spvasm": ["warning"]})
        self.irvet("check", "--no-config", "v", status=1)
        self.irvet("check", "--config", self.write("other.toml", ""), "v", status=1)
        self.irvet("check", "--config", "gone.toml", "v", status=2)

    def test_keys_apply_in_order_and_flags_win(self):
        self.write("a.spvasm", SPIRV.invalid)
        self.write("irvet.toml", f'\ufeffwarn = "spirv"\r\ndeny = "{RULE}"\r\n[[override]]\r\nfiles = "b*"')
        self.irvet("check", "a.spvasm", status=1)
        self.write("irvet.toml", f'[[override]]\nfiles = "*"\ndeny = "{RULE}"')
        self.irvet("check", "--warn", "spirv", "a.spvasm", status=0)

    @needs("tosa")
    def test_a_flag_replaces_a_list(self):
        self.write("irvet.toml", 'profiles = ["pro_fp"]')
        self.irvet("check", self.write("a.mlir", TOSA.valid), status=0)
        self.irvet("check", "--profiles", "pro_int", "a.mlir", status=1)

    def test_other_commands(self):
        self.write("irvet.toml", 'format = "sarif"\nignore = "spirv"')
        self.assertIn("needs", self.irvet("requires", self.write("a.spv", spirv_binary(valid=False)), status=0).stdout)
        self.irvet("spirv-val", "a.spv", status=1)
        self.write("irvet.toml", 'exclude = "*.spv"\nscan = true')
        self.assertIn("OpFAdd", self.irvet("print", "--input-format", "spv", "a.spv", status=0).stdout)

    def test_a_mistake_has_a_line_and_a_suggestion(self):
        for text, message in [
            ('target_env = "vulkan1.3"', "2: unknown key 'target_env'; did you mean 'target-env'"),
            ('target-env = "vulcan1.3"', "2: target-env: unknown value 'vulcan1.3'; did you mean 'vulkan1.3'"),
            ('ignore = [\n"spirv.imag"]', "3: ignore: unknown rule 'spirv.imag'; did you mean 'spirv.image'"),
            ('pedantic = "yes"', "2: pedantic: expected true or false"),
            ("max-errors = true", "2: max-errors: expected N"),
            ("max-errors = -1", "2: max-errors: '-1' is not an integer"),
            ('write-baseline = "x"', "2: unknown key"),
            ("[[overrides]]", "2: unknown key 'overrides'; did you mean 'override'"),
            ("[override]", "2: each override must start with [[override]]"),
            ("[[override]]\npedantic = true", "2: this override has no files"),
            ('[[override]]\nfiles = "x"\nformat = "json"', "4: 'format' applies to the whole run"),
            ('[[override]]\nfiles = "x"\nlevel = "9k"', "4: level: unknown value"),
            ("[[=", "2: "),
            ("a." * 100_000 + "a = 1", " the file is too complex"),
        ]:
            self.write("irvet.toml", "# first\n" + text)
            self.assertIn("irvet.toml:" + message, self.irvet("check", "a.spv", status=2).stderr)
