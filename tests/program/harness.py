"""What the tests of the program share: a way to run it, a scratch folder, and a small module of each IR."""

import json
import os
import struct
import subprocess
import tempfile
import unittest
from collections import namedtuple
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
IRVET = str(Path(os.environ.get("IRVET", ROOT / "build/irvet")).resolve())
TIMEOUT_S = 120

RULES = [json.loads(line) for line in subprocess.check_output([IRVET, "rules", "--format", "json"]).splitlines()]
IRS = {rule["id"].split(".")[0] for rule in RULES} & {"spirv", "tosa", "tint"}
IS_SANITIZED = any(marker in Path(IRVET).read_bytes() for marker in (b"__asan_init", b"__tsan_init"))
IS_WINDOWS = Path(IRVET).with_suffix(".exe").exists()  # then IRVET is a script that runs it under Wine

Sample = namedtuple("Sample", "ir suffix valid invalid faulty_line")


def sample(ir, suffix, valid, good, bad):
    return Sample(ir, suffix, valid, valid.replace(good, bad), valid[: valid.index(good)].count("\n") + 1)


SPIRV = sample("spirv", ".spvasm", """\
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 8 4 1
%void = OpTypeVoid
%signature = OpTypeFunction %void
%float = OpTypeFloat 32
%int = OpTypeInt 32 1
%one = OpConstant %float 1
%index = OpConstant %int 1
%main = OpFunction %void None %signature
%entry = OpLabel
  %sum = OpFAdd %float %one %one
OpReturn
OpFunctionEnd
""", "%one %one", "%one %index")

TOSA = sample("tosa", ".mlir", """\
func.func @main(%a: tensor<4xf32>) -> tensor<4xf32> {
  %sum = tosa.add %a, %a : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %unused = tosa.abs %a : (tensor<4xf32>) -> tensor<4xf32>
  return %sum : tensor<4xf32>
}
""", "(tensor<4xf32>) -> tensor<4xf32>", "(tensor<4xf32>) -> tensor<5xf32>")

TINT = sample("tint", ".tir", """\
%twice = func(%a:f32):f32 {
  $B1: {
    %sum:f32 = add %a, %a
    ret %sum
  }
}
""", "add %a, %a", "add %a, true")

SAMPLES = [each for each in (SPIRV, TOSA, TINT) if each.ir in IRS]


def spirv_binary(*, valid=True, local_size=True):
    """SPIRV's module, as SPIR-V 1.0. With the execution mode, the faulty instruction is the thirteenth."""
    main, void, signature, f32, i32, one, index, entry, total, bound = range(1, 11)
    instructions = [
        (17, 1), (14, 0, 1), (15, 5, main, int.from_bytes(b"main", "little"), 0),
        *([(16, main, 17, 8, 4, 1)] if local_size else []),
        (19, void), (33, signature, void), (22, f32, 32), (21, i32, 32, 1),
        (43, f32, one, 0x3F800000), (43, i32, index, 1), (54, void, main, 0, signature), (248, entry),
        (129, f32, total, one, one if valid else index), (253,), (56,),
    ]
    words = [0x07230203, 0x10000, 0, bound, 0]
    for opcode, *operands in instructions:
        words += [(len(operands) + 1) << 16 | opcode, *operands]
    return struct.pack(f"<{len(words)}I", *words)


def needs(*irs):
    """With no argument, any IR will do."""
    return unittest.skipUnless(IRS and IRS >= set(irs), "built without that IR")


posix_only = unittest.skipIf(IS_WINDOWS, "needs a POSIX system")


class ProgramTest(unittest.TestCase):
    """Runs the program in a scratch folder."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def irvet(self, *args, status, program=IRVET, **options):
        """Asserts the exit status; None is either verdict. What is captured must be UTF-8."""
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        if "stdin" not in options:
            options.setdefault("input", b"")
        run = subprocess.run([program, *args], cwd=self.folder, timeout=TIMEOUT_S, **options)
        run.stdout, run.stderr = (run.stdout or b"").decode(), (run.stderr or b"").decode()
        self.assertIn(run.returncode, (0, 1) if status is None else (status,), run.stdout[-2000:] + run.stderr[-4000:])
        return run

    def results(self, *args, status, command="check", **options):
        run = self.irvet(command, "--format", "json", *args, status=status, **options)
        return [json.loads(line) for line in run.stdout.splitlines()]

    def only_diagnostic(self, *args, status, **options):
        (result,) = self.results(*args, status=status, **options)
        self.assertEqual(len(result["diagnostics"]), 1, result)
        return result["diagnostics"][0]
