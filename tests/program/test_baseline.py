"""--write-baseline and --baseline."""

import json
import re

from harness import SPIRV, ProgramTest, needs

OLD = "%a = OpFAdd %float %one %index\n%b = OpFAdd %float %one %index\n%c = OpCopyObject %float %17\n"
NEW = "%d = OpFMul %float %one %index\n"


def module(errors):
    return SPIRV.valid.replace("OpReturn", "%17 = OpCopyObject %int %index\n" + errors + "OpReturn")


@needs("spirv")
class BaselineTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("src/é.spvasm", module(OLD))
        run = self.irvet("check", "--write-baseline", "b.json", "--max-errors", "1", "src", status=0)
        self.assertIn("3 findings recorded", run.stderr)
        self.baseline = (self.folder / "b.json").read_text()

    def check(self, *args, status):
        return self.irvet("check", "--baseline", "b.json", *args, "src", status=status)

    def test_it_is_sorted_and_has_an_entry_per_line(self):
        entries = json.loads(self.baseline)["findings"]
        self.assertEqual([(entry["file"], entry["count"]) for entry in entries], [("src/é.spvasm", n) for n in (2, 1)])
        self.assertEqual(len(re.findall(r'(?m)^ *\{"file".*\},?$', self.baseline)), 2)
        self.assertCountEqual([path.name for path in self.folder.iterdir()], ["b.json", "src"])

    def test_it_survives_new_ids_and_positions(self):
        self.write("src/é.spvasm", module("OpNop\n" + OLD).replace("%17", "%905"))
        run = self.check(status=0)
        self.assertEqual(run.stdout, "")
        self.assertIn("3 findings hidden, 0 stale entries", run.stderr)

    def test_ids_in_messages_do_not_count(self):
        self.write("src/é.spvasm", module("%x = OpFNegate %float %41\n"))
        self.assertIn("%41", self.only_diagnostic("src", status=1)["message"])
        self.irvet("check", "--write-baseline", "b.json", "src", status=0)
        self.write("src/é.spvasm", module("%x = OpFNegate %float %527\n"))
        self.check(status=0)

    def test_it_works_from_any_folder(self):
        self.folder /= "src"
        (result,) = self.results("--baseline", "../b.json", self.folder / "é.spvasm", status=0)
        self.assertEqual((result["valid"], result["baselined"]), (True, 3))

    def test_new_findings_are_reported_even_past_max_errors(self):
        self.write("src/é.spvasm", module(OLD + NEW))
        found = self.only_diagnostic("--baseline", "b.json", "--max-errors", "1", "src", status=1)
        self.assertIn("OpFMul", found["message"])

    def test_one_more_of_the_same_is_new(self):
        self.write("src/é.spvasm", module(OLD + "%e = OpFAdd %float %one %index\n"))
        self.assertIn("(1 error)", self.check(status=1).stderr)

    def test_a_fixed_finding_does_not_cover_a_new_one(self):
        self.write("src/é.spvasm", module(NEW))
        self.assertIn("0 findings hidden, 2 stale entries", self.check(status=1).stderr)

    def test_only_checked_or_deleted_files_are_stale(self):
        self.write("src/other.spvasm", SPIRV.valid)
        self.assertIn(" 0 stale", self.check("--exclude", "é*", status=0).stderr)
        (self.folder / "src/é.spvasm").unlink()
        self.assertIn(" 2 stale", self.check(status=0).stderr)

    def test_another_release_may_have_other_messages(self):
        self.write("b.json", re.sub(r'"(written-by|message)": ?"', r"\g<0>other ", self.baseline))
        self.check(status=0)

    def test_a_failed_run_changes_nothing(self):
        self.irvet("check", "--write-baseline", "b.json", "src", "gone.spv", status=2)
        self.assertEqual((self.folder / "b.json").read_text(), self.baseline)
        run = self.irvet("check", "--write-baseline", "src/é.spvasm", "src", status=2)
        self.assertIn("will not overwrite", run.stderr)

    def test_a_bad_baseline_is_a_usage_error(self):
        for text, message in [
            ("{\n<<<<<<<", "b.json:2: the baseline is not valid JSON"),
            ("[]", "is not a baseline"),
            (self.baseline.replace(": 1,", ": 2,"), "needs a newer irvet"),
            (self.baseline.replace('"count":1', '"count":"1"'), "entry 2 must have"),
        ]:
            self.write("b.json", text)
            self.assertIn(message, self.check(status=2).stderr)
