"""The manual is true: its commands run, its reports are real, and its links resolve."""

import re
import shlex
import subprocess
import sys

from harness import IRVET, ROOT, SPIRV, ProgramTest, needs

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROGRAM_NAMES = ("irvet", "build/irvet", "scripts/run")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


class ProjectDocsTest(ProgramTest):
    @needs("spirv")
    def test_the_readme_adopts_irvet(self):
        (script,) = (block for block in blocks(PAGES[0], "sh") if "irvet.toml" in block)
        self.write("shaders/a.spvasm", SPIRV.invalid)
        run = self.irvet("-ec", f'git init -q; irvet() {{ "{IRVET}" "$@"; }}\n{script}', program="sh", status=0)
        self.assertIn("1 finding hidden", run.stderr)

    @needs("spirv")
    def test_the_sample_configuration_is_valid(self):
        self.write("irvet.toml", blocks(ROOT / "docs/projects.md", "toml")[0])
        self.write("irvet-baseline.json", blocks(ROOT / "docs/projects.md", "json")[0])
        self.irvet("check", self.write("a.spvasm", SPIRV.valid), status=0)


class DocsTest(ProgramTest):
    def setUp(self):
        self.folder = ROOT

    @needs("spirv", "tosa", "tint")
    def test_the_commands_of_the_readme_succeed(self):
        commands = [shlex.split(line, comments=True) for block in blocks(PAGES[0], "sh") for line in block.splitlines()
                    if "irvet.toml" not in block]
        runs = [args for program, *args in commands if program in PROGRAM_NAMES]
        self.assertIn(["check", "examples/"], runs)
        for args in runs:
            with self.subTest(args):
                self.irvet(*args, status=0)

    @needs("spirv")
    def test_reports_on_the_samples_are_real(self):
        shown = [block for page in PAGES for block in blocks(page, "console") if "docs/samples/" in block]
        self.assertTrue(shown)
        for block in shown:
            command, _, output = block.partition("\n")
            with self.subTest(command):
                run = self.irvet(*command.split()[2:], stderr=subprocess.STDOUT, status=1)
                self.assertEqual(run.stdout, output)

    @needs("spirv", "tosa", "tint")
    def test_the_rule_reference_is_current(self):
        page = subprocess.check_output([sys.executable, ROOT / "scripts/write_rule_reference.py", IRVET], text=True)
        self.assertTrue(page == (ROOT / "docs/rules.md").read_text(),
                        "run: scripts/write_rule_reference.py build/irvet > docs/rules.md")

    def test_the_examples_of_explain_are_current(self):
        data = subprocess.check_output([sys.executable, ROOT / "scripts/generate_examples.py"], text=True)
        self.assertTrue(data == (ROOT / "src/cli/examples.inc").read_text(),
                        "run: scripts/generate_examples.py > src/cli/examples.inc")

    @needs("spirv")
    def test_the_vuid_page_is_current(self):
        run = subprocess.run([sys.executable, ROOT / "scripts/write_vuid_page.py", IRVET, "--check"],
                             capture_output=True, text=True)
        self.assertEqual((run.returncode, run.stderr), (0, ""))

    def test_links_resolve(self):
        broken = []
        for page in PAGES:
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
            for path, anchor in re.findall(r"\]\(([^):#]*)(?:#([^)]*))?\)", prose):
                target = page.parent / path if path else page
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.name}: {path}#{anchor}")
        self.assertEqual(broken, [])
