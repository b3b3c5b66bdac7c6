"""What the tests of the integrations share. `.ci/run integrations` installs the tools that they need."""

import os
import subprocess
import tempfile
from pathlib import Path

from harness import IRVET, ROOT, TIMEOUT_S, ProgramTest

BUILD = Path(IRVET).parent
TOOLS = ROOT / "build-conda/spirv-tools"


class InstalledTest(ProgramTest):
    """`prefix` is an installation that has been moved."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        subprocess.run(["cmake", "--install", BUILD, "--component", "integrations",
                        "--prefix", f"{scratch.name}/first"], check=True, stdout=subprocess.DEVNULL)
        cls.prefix = Path(scratch.name, "first").rename(Path(scratch.name, "moved"))

    def run_in_folder(self, *command, text="", **environment):
        return subprocess.run(command, cwd=self.folder, input=text, capture_output=True, text=True, timeout=TIMEOUT_S,
                              env={**os.environ, **{name: str(value) for name, value in environment.items()}})

    def compile(self, name, source):
        """From GLSL, to NAME.spv."""
        run = self.run_in_folder(TOOLS / "bin/glslang", "-V", self.write(name, "#version 460\n" + source), "-o",
                                 f"{name}.spv")
        self.assertEqual(run.returncode, 0, run.stdout)
        return f"{name}.spv"
