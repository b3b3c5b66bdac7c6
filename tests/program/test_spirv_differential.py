"""The differential tester, against references whose verdicts are known."""

import json
import subprocess
import sys

from harness import IRVET, ROOT, TIMEOUT_S, ProgramTest, needs, posix_only, spirv_binary

# Enough of a grammar for the sample module; operands that it does not list are never changed.
VALUE = ["IdResultType", "IdResult"]
INSTRUCTIONS = {
    "Capability": (17, []), "MemoryModel": (14, []), "EntryPoint": (15, []), "ExecutionMode": (16, ["IdRef"]),
    "TypeVoid": (19, ["IdResult"]), "TypeFunction": (33, ["IdResult", "IdRef"]), "Label": (248, ["IdResult"]),
    "TypeFloat": (22, ["IdResult", "LiteralInteger"]), "TypeInt": (21, ["IdResult", "LiteralInteger"]),
    "Constant": (43, [*VALUE, "LiteralInteger"]), "Function": (54, VALUE), "Return": (253, []), "FunctionEnd": (56, []),
    "FAdd": (129, [*VALUE, "IdRef", "IdRef"]), "IAdd": (128, [*VALUE, "IdRef", "IdRef"]), "Decorate": (71, []),
}
GRAMMAR = {
    "instructions": [{"opname": f"Op{name}", "opcode": opcode, "operands": [{"kind": kind} for kind in kinds]}
                     for name, (opcode, kinds) in INSTRUCTIONS.items()],
    "operand_kinds": [
        *({"kind": kind, "category": "Id"} for kind in [*VALUE, "IdRef"]),
        {"kind": "LiteralInteger", "category": "Literal"},
        {"kind": "Decoration", "category": "ValueEnum", "enumerants": [{"enumerant": "RelaxedPrecision", "value": 0}]},
    ],
}


@needs("spirv")
class Differential(ProgramTest):
    def compare(self, reference, status):
        self.write("spirv.core.grammar.json", json.dumps(GRAMMAR))
        self.write("seeds/sum.spv", spirv_binary())
        script = ROOT / "scripts/differential/spirv.py"
        options = ["--grammar", ".", "--count", "80", "--out", "found"]
        run = subprocess.run([sys.executable, "-B", script, IRVET, reference, "seeds", *options],
                             cwd=self.folder, capture_output=True, text=True, timeout=TIMEOUT_S)
        self.assertEqual(run.returncode, status, run.stdout + run.stderr)
        return run.stdout

    @posix_only
    def test_irvet_agrees_with_itself(self):
        (self.folder / "spirv-val").symlink_to(IRVET)
        self.assertIn("100.00% agree on 80 mutants", self.compare("./spirv-val", status=0))

    def test_disagreements_are_grouped_saved_and_repeatable(self):
        report = self.compare("true", status=1)
        self.assertEqual(report, self.compare("true", status=1))
        rule = report.split()[3]
        self.assertEqual(report.count(f"REFUSED {rule}\n"), 1)
        self.assertIn(f"irvet: [{rule}]", (self.folder / "found/000.txt").read_text())
        self.assertIn(rule, self.irvet("check", "found/000.spv", status=1).stdout)
