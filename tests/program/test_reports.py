"""What a finding tells the user: members, functions, source lines, layouts, and ids that `print` shows too."""

import json
import re
import struct

from harness import SAMPLES, TINT, TOSA, ProgramTest, needs, spirv_binary

VULKAN = ("--target-env", "vulkan1.1")

SHADER = """\
; Version: 1.3
OpCapability Shader
OpExtension "SPV_KHR_non_semantic_info"
%debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main" %index
OpExecutionMode %main OriginUpperLeft
%file = OpString "scene.frag"
%text = OpString "uniform Scene {
  float range;
  float weights[2];
} scene;
flat in uint index;"
%name = OpString "name"
%range_name = OpString "range"
%weights_name = OpString "weights"
;NAMES
OpDecorate %index Location 0
OpDecorate %index Flat
OpDecorate %scene DescriptorSet 0
OpDecorate %scene Binding 0
OpDecorate %Scene Block
OpDecorate %array ArrayStride 16
OpMemberDecorate %Scene 0 Offset 0
OpMemberDecorate %Scene 1 Offset 16
%void = OpTypeVoid
%signature = OpTypeFunction %void
%float = OpTypeFloat 32
%uint = OpTypeInt 32 0
%0 = OpConstant %uint 0
%1 = OpConstant %uint 1
%2 = OpConstant %uint 2
%3 = OpConstant %uint 3
%5 = OpConstant %uint 5
%32 = OpConstant %uint 32
%array = OpTypeArray %float %2
%Scene = OpTypeStruct %float %array
%to_scene = OpTypePointer Uniform %Scene
%to_index = OpTypePointer Input %uint
;LINE
%scene = OpVariable %to_scene Uniform
%index = OpVariable %to_index Input
;DEBUG
%main = OpFunction %void None %signature
%entry = OpLabel
%value = OpLoad %uint %index
OpReturn
OpFunctionEnd
"""

NAMES = 'OpMemberName %Scene 0 "range"\nOpMemberName %Scene 1 "weights"'

DEBUG = """\
%source = OpExtInst %void %debug DebugSource %file %text
%unit = OpExtInst %void %debug DebugCompilationUnit %1 %5 %source %2
%number = OpExtInst %void %debug DebugTypeBasic %name %32 %3 %0
%numbers = OpExtInst %void %debug DebugTypeArray %number %2
%range = OpExtInst %void %debug DebugTypeMember %range_name %number %source %2 %3 %0 %0 %3
%weights = OpExtInst %void %debug DebugTypeMember %weights_name %numbers %source %3 %3 %0 %0 %3
%block = OpExtInst %void %debug DebugTypeComposite %name %1 %source %1 %0 %unit %name %0 %3 %range %weights
%debug_scene = OpExtInst %void %debug DebugGlobalVariable %name %block %source %1 %0 %unit %name %scene %0
%debug_index = OpExtInst %void %debug DebugGlobalVariable %name %number %source %5 %0 %unit %name %index %0"""

BAD_OFFSET = ("1 Offset 16", "1 Offset 20")


def edited(text, *edits):
    for old, new in edits:
        assert old in text, old
        text = text.replace(old, new)
    return text


def with_names(binary, names):
    """Adds an OpName for each id after the execution mode of `spirv_binary`."""
    added = b""
    for target, name in names.items():
        text = name.encode().ljust(len(name) // 4 * 4 + 4, b"\0")
        added += struct.pack("<2I", (2 + len(text) // 4) << 16 | 5, target) + text
    at = binary.index(struct.pack("<I", 2 << 16 | 19))
    return binary[:at] + added + binary[at:]


@needs("spirv")
class DeclarationsTest(ProgramTest):
    def finding(self, *edits):
        return self.only_diagnostic(*VULKAN, self.write("a.spvasm", edited(SHADER, *edits)), status=1)

    def test_the_twin_is_valid(self):
        name = self.write("a.spvasm", edited(SHADER, (";NAMES", NAMES), (";DEBUG", DEBUG)))
        self.assertEqual(self.irvet("check", *VULKAN, name, status=0).stdout, "")

    def test_a_member_is_named_by_its_name_or_debug_information_or_index(self):
        for edits, expected in [([(";NAMES", NAMES)], "'weights'"), ([(";DEBUG", DEBUG)], "'weights'"), ([], "1")]:
            with self.subTest(edits):
                self.assertIn(f"member {expected} of struct %Scene has", self.finding(BAD_OFFSET, *edits)["message"])

    def test_rules_of_other_topics_name_members(self):
        for edit in [("OpDecorate %Scene Block", "OpDecorate %Scene Block\nOpMemberDecorate %Scene 1 Block"),
                     ("%value = OpLoad %uint %index", "%x = OpUndef %float\n%y = OpCompositeConstruct %Scene %x %x")]:
            with self.subTest(edit):
                self.assertIn("member 'weights' of struct %Scene", self.finding((";NAMES", NAMES), edit)["message"])

    def test_a_debug_type_of_another_struct_is_not_used(self):
        found = self.finding(BAD_OFFSET, (";DEBUG", DEBUG), (";NAMES", 'OpMemberName %Scene 0 "wrapper"'))
        self.assertIn("member 1 of", found["message"])
        self.assertEqual(found["source"]["line"], 1)

    def test_a_layout_error_points_at_the_member(self):
        for edit in [BAD_OFFSET, ("ArrayStride 16", "ArrayStride 4"), ("OpMemberDecorate %Scene 1 Offset 16", "")]:
            with self.subTest(edit):
                found = self.finding(edit, (";DEBUG", DEBUG))
                self.assertEqual(found["source"], {"file": "scene.frag", "line": 3, "column": 3})
                self.assertIn("   :  float weights[2];\n", self.irvet("check", *VULKAN, "a.spvasm", status=1).stdout)

    def test_or_else_at_the_variable(self):
        self.assertEqual(self.finding(BAD_OFFSET, (";LINE", "OpLine %file 4 0"))["source"]["line"], 4)
        self.assertNotIn("source", self.finding(BAD_OFFSET))

    def test_an_interface_error_points_at_the_variable(self):
        for edit in [("OpDecorate %index Flat", ""), ("OpDecorate %index Location 0", ""), ('"main" %index', '"main"')]:
            for record in [(";DEBUG", DEBUG), (";LINE", "OpLine %file 5 0")]:
                with self.subTest(edit=edit, record=record[0]):
                    found = self.finding(edit, record, ("%main = ", "OpNoLine\n%main = "))
                    self.assertEqual(found["source"], {"file": "scene.frag", "line": 5})

    def test_a_layout_error_has_a_table(self):
        self.assertEqual(self.finding(BAD_OFFSET, (";NAMES", NAMES))["table"], {
            "columns": ["member", "name", "type", "offset", "size", "stride", "required alignment"],
            "rows": [["0", "range", "f32", "0", "4", "", "4"],
                     ["1", "weights", "array<f32, 2>", "20", "20", "16", "16"]],
            "marked_row": 1})
        table = ["  member  name     type           offset  size  stride  required alignment",
                 "       0  range    f32                 0     4                           4",
                 ">      1  weights  array<f32, 2>      20    20      16                  16"]
        text = self.irvet("check", *VULKAN, "a.spvasm", status=1).stdout
        self.assertIn("".join(f"   = {line}\n" for line in table), text)
        log = json.loads(self.irvet("check", *VULKAN, "--format", "sarif", "a.spvasm", status=1).stdout)
        self.assertIn("\n".join(table), log["runs"][0]["results"][0]["message"]["text"])

    def test_the_table_of_a_large_struct_shows_the_neighbours(self):
        offsets = "\n".join(f"OpMemberDecorate %Scene {i} Offset {8 * i + (i == 50)}" for i in range(1, 100))
        table = self.finding(("OpMemberDecorate %Scene 1 Offset 16", offsets),
                             ("%float %array\n", "%float " * 100))["table"]
        self.assertEqual([row[0] for row in table["rows"]], ["...", *map(str, range(47, 54)), "..."])
        self.assertEqual(table["rows"][table["marked_row"]][0], "50")

    def test_a_members_name_cannot_control_the_terminal(self):
        self.finding(BAD_OFFSET, (";NAMES", 'OpMemberName %Scene 1 "a\x07\nb"'))
        text = self.irvet("check", *VULKAN, "a.spvasm", status=1).stdout
        self.assertEqual(text.count(r"a\x07\nb"), 2, text)


@needs()
class FunctionsTest(ProgramTest):
    def functions(self, name, content):
        (result,) = self.results(self.write(name, content), status=1)
        return [found.get("function") for found in result["diagnostics"] if found["severity"] == "error"]

    def test_each_ir_names_the_function(self):
        for sample in SAMPLES:
            with self.subTest(sample.ir):
                name = "a" + sample.suffix
                expected = {"spirv": "%main", "tosa": "@main", "tint": "%twice"}[sample.ir]
                self.assertEqual(self.functions(name, sample.invalid), [expected])
                self.assertIn(f" in function {expected}\n", self.irvet("check", name, status=1).stdout)
                self.assertIn(f"in function {expected}".replace("%", "%25"),
                              self.irvet("check", "--format", "github", name, status=1).stdout)

    @needs("spirv")
    def test_a_binary_without_names_uses_its_entry_point(self):
        self.assertEqual(self.functions("a.spv", spirv_binary(valid=False)), ["%main"])
        self.assertEqual(self.functions("cut.spv", spirv_binary()[:-12]), ["%main"])

    @needs("tint")
    def test_tint_functions_end_and_each_dump_has_its_own(self):
        other = TINT.invalid.replace("twice", "other").replace("B1", "B2").replace("%a", "%b").replace("%sum", "%t")
        self.assertEqual(self.functions("a.tir", TINT.invalid + other + "S = struct {\n"), ["%twice", "%other", None])
        rule = "=" * 57
        log = "".join(f"{rule}\n== IR dump after pass:\n{rule}\n{dump}" for dump in (TINT.invalid, other))
        self.assertEqual(self.functions("log.tir", log), ["%twice", "%other"])

    @needs("tosa")
    def test_an_error_in_reading_tosa_names_the_function(self):
        other = TOSA.valid.replace("@main", "@other").replace("return %sum", "return %missing")
        self.assertEqual(self.functions("a.mlir", TOSA.valid + other), ["@other"])
        self.assertEqual(self.functions("b.mlir", TOSA.valid + "\n#alias = }\n"), [None])


@needs("spirv")
class IdsTest(ProgramTest):
    def test_a_report_quotes_the_listing(self):
        one, index, total = 6, 7, 9
        self.write("a.spv", with_names(spirv_binary(valid=False), {one: "x", index: "x", total: f"x_id{one}"}))
        report = self.irvet("check", "a.spv", status=1).stdout
        self.assertIn("%x_id6 = OpFAdd %float %x_id6_id6 %x_id7\n", report)

        listing = self.irvet("print", "--instruction-numbers", "a.spv", status=0).stdout
        lines = {number: line.strip() for line, number in re.findall(r"^(.*); instruction (\d+)$", listing, re.M)}
        quoted = re.findall(r"\(instruction (\d+)\).*\n   \|  (.*)", report)
        self.assertEqual(len(quoted), 2)
        for number, line in quoted:
            self.assertEqual(lines[number], line)

    def test_a_numbered_listing_reads_back(self):
        self.write("a.spv", spirv_binary())
        self.write("a.spvasm", self.irvet("print", "--instruction-numbers", "a.spv", status=0).stdout)
        self.irvet("check", "a.spvasm", status=0)
        self.assertNotIn("instruction", self.irvet("print", "a.spv", status=0).stdout)
