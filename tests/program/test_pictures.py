"""`irvet print --format dot`."""

import html
import re
import shutil
import subprocess
import unittest
from xml.etree import ElementTree

from harness import ROOT, SAMPLES, SPIRV, TINT, TOSA, ProgramTest, needs, spirv_binary

WITH_TRUE = SPIRV.valid.replace("%one = ", "%bool = OpTypeBool\n%true = OpConstantTrue %bool\n%one = ")
LOOP = WITH_TRUE.replace("OpReturn\n", """\
OpBranch %header
%header = OpLabel
OpLoopMerge %exit %next None
OpBranchConditional %true %body %exit
%body = OpLabel
OpSelectionMerge %joined None
OpSwitch %index %joined 1 %case -2 %case
%case = OpLabel
OpBranch %joined
%joined = OpLabel
OpBranch %next
%next = OpLabel
OpBranch %header
%exit = OpLabel
OpReturn
""")

TINT_LOOP = """\
%f = func(%c:bool):void {
  $B1: {
    loop [b: $B2, c: $B3] {  # loop_1
      $B2: {  # body
        if %c [t: $B4] {  # if_1
          $B4: {  # true
            exit_loop  # loop_1
          }
        }
        continue  # -> $B3
      }
      $B3: {  # continuing
        next_iteration  # -> $B2
      }
    }
    ret
  }
}
"""

MARKUP = r'<b>&lt;"]\N\\' + "\x07\uffff"


class Picture:
    """The nodes by their titles, and the edges between them."""

    def __init__(self, dot):
        self.dot, self.text, self.groups, self.marked, self.edges = dot, {}, {}, [], set()
        titles, open_groups = {}, []
        for line in dot.splitlines():
            if group := re.match(r"  graph \[label=<(.*?)>", line):
                open_groups.append(html.unescape(group[1]))
            elif line == "  }":
                open_groups.pop()
            elif node := re.match(r"  (\w+) \[(class=error)?.*?<b>(.*?) </b>", line):
                title = titles[node[1]] = html.unescape(node[3])
                self.text[title] = html.unescape(re.sub("<.*?>", " ", line.partition("<b>")[2]))
                self.groups[title] = list(open_groups)
                self.marked += [title] if node[2] else []
            elif edge := re.match(r"  (\w+) -> (\w+) \[(dir=back)?.*?(?:label=< (.*)>)?\];", line):
                ends = titles[edge[1]], titles[edge[2]]
                self.edges.add((*ends[::-1], "back") if edge[3] else (*ends, edge[4]))


@needs()
class PicturesTest(ProgramTest):
    def draw(self, name, content, *flags):
        return Picture(self.irvet("print", "--format", "dot", *flags, self.write(name, content), status=0).stdout)

    def test_only_the_faulty_node_is_marked(self):
        for sample in SAMPLES:
            with self.subTest(sample.ir):
                name = "a" + sample.suffix
                self.assertEqual(self.draw(name, sample.valid).marked, [])
                picture = self.draw(name, sample.invalid)
                self.assertEqual(picture.marked, [{"spirv": "%entry", "tosa": "abs", "tint": "$B1"}[sample.ir]])
                self.assertIn(self.only_diagnostic(name, status=1)["message"], picture.text[picture.marked[0]])

    @needs("spirv")
    def test_spirv_constructs_and_edges(self):
        picture = self.draw("a.spvasm", LOOP)
        self.assertEqual(picture.marked, [])
        self.assertEqual(picture.groups["%case"], ["function %main", "loop", "switch", "case"])
        self.assertEqual(picture.groups["%next"], ["function %main", "continue construct"])
        self.assertEqual(picture.groups["%exit"], ["function %main"])
        self.assertEqual(picture.edges, {
            ("%entry", "%header", None), ("%header", "%exit", "merge"), ("%header", "%next", "continue"),
            ("%header", "%body", "true"), ("%header", "%exit", "false"), ("%body", "%joined", "merge"),
            ("%body", "%joined", "default"), ("%body", "%case", "1, -2"), ("%case", "%joined", None),
            ("%joined", "%next", None), ("%next", "%header", "back")})

    @needs("spirv")
    def test_broken_control_flow_is_drawn(self):
        picture = self.draw("a.spvasm", LOOP.replace("OpBranch %joined", "OpBranch %nowhere"))
        self.assertEqual(picture.marked, ["%case"])
        self.assertIn(("%case", "%nowhere", None), picture.edges)
        picture = self.draw("a.spvasm", LOOP.replace("OpBranch %next\n", ""))
        self.assertTrue(picture.marked)
        self.assertIn(("%header", "%exit", "merge"), picture.edges)

    @needs("spirv")
    def test_the_other_blocks_of_an_error_have_its_notes(self):
        picture = self.draw("a.spvasm", LOOP.replace("OpBranch %joined", "OpBranch %header"))
        self.assertTrue(picture.marked)
        for block in ("%case", "%next"):
            self.assertRegex(picture.text[block], "error: |note: ")

    @needs("spirv")
    def test_the_target_applies_and_other_findings_are_listed(self):
        binary = spirv_binary(local_size=False)
        self.assertEqual(self.draw("a.spv", binary, "--compat").marked, [])
        self.assertEqual(self.draw("a.spv", binary, "--target-env", "vulkan1.3").marked, ["Other findings"])

    @needs("spirv")
    def test_an_unreadable_module_has_no_picture(self):
        run = self.irvet("print", "--format", "dot", self.write("a.spv", spirv_binary()[:-12]), status=1)
        self.assertEqual(run.stdout, "")
        self.assertIn("error[spirv.binary", run.stderr)

    @needs("tint")
    def test_tint_constructs_and_edges(self):
        picture = self.draw("a.tir", TINT_LOOP)
        self.assertEqual(picture.groups["$B4"], ["function %f", "loop", "if"])
        self.assertEqual(picture.edges, {
            ("$B1", "$B2", None), ("$B1", "$B3", "continue"), ("$B1", "$B1, continued", "merge"),
            ("$B2", "$B4", "true"), ("$B2", "$B2, continued", "false"), ("$B2", "$B2, continued", "merge"),
            ("$B4", "$B1, continued", None), ("$B2, continued", "$B3", None), ("$B3", "$B2", "back")})

    @needs("tint")
    def test_a_log_shows_its_first_invalid_dump(self):
        rule = "=" * 57
        dumps = {"one": TINT.valid, "two": TINT.invalid, "three": TINT_LOOP}
        picture = self.draw("a.tir", "".join(f"{rule}\n== IR dump after {k}:\n{rule}\n{v}" for k, v in dumps.items()))
        self.assertIn("label=<IR dump after two>", picture.dot)
        self.assertEqual((list(picture.text), picture.marked), (["$B1"], ["$B1"]))

    @needs("tosa")
    def test_tosa_operators_and_shapes(self):
        constant = '%c = "tosa.const"() {values = dense<1.0> : tensor<4xf32>} : () -> tensor<4xf32>\n'
        text = TOSA.invalid.replace("%sum = tosa.add %a, %a", constant + "%sum = tosa.add %a, %c")
        picture = self.draw("a.mlir", text)
        self.assertEqual(picture.edges,
                         {("input 1", "add", None), ("input 1", "abs", None), ("add", "func.return", None)})
        self.assertIn("input2: const tensor<4xf32>", picture.text["add"])
        self.assertIn("-> tensor<5xf32>", picture.text["abs"])

    @needs("tosa")
    def test_a_huge_model_is_truncated(self):
        line = "  tosa.abs %a : (tensor<4xf32>) -> tensor<4xf32>\n"
        self.write("a.mlir", TOSA.valid.replace("  return", line * 60_000 + "  return"))
        self.assertIn("truncated", self.irvet("print", "--format", "dot", "a.mlir", status=0).stdout[:1000])

    @needs("spirv", "tosa", "tint")
    @unittest.skipUnless(shutil.which("dot"), "Graphviz is not installed")
    def test_graphviz_shows_the_text_of_an_input_as_text(self):
        def rendered(dot):
            run = subprocess.run(["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True)
            self.assertNotRegex(run.stderr.decode(), "Error|label")
            return "".join(ElementTree.fromstring(run.stdout).itertext())

        for path in sorted((ROOT / "examples").glob("[st]*/*")):
            with self.subTest(path.name):
                self.assertIn("function", rendered(self.draw(path.name, path.read_bytes()).dot))
        picture = self.draw("a.tir", TINT.invalid.replace("ret %sum", f"ret %sum  # {MARKUP}"))
        self.assertIn(MARKUP[:-2] + r"\x07", rendered(picture.dot))
