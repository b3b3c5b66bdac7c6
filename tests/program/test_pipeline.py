"""--pipeline with a file for each stage. The case files cover most rules, with all stages in one module."""

import json

from harness import ProgramTest, needs


def shader(model, storage, declarations="%data = OpTypeVector %float 4", modes="", decoration="Location 0", body=""):
    return f"""\
; Version: 1.3
OpCapability Geometry
{"OpCapability GeometryPointSize" if "PointSize" in decoration else ""}
OpMemoryModel Logical GLSL450
OpEntryPoint {model} %main "main" %v
{"OpExecutionMode %main OriginUpperLeft" if model == "Fragment" else modes}
OpDecorate %v {decoration}
%void = OpTypeVoid
%fn = OpTypeFunction %void
%float = OpTypeFloat 32
%uint = OpTypeInt 32 0
{declarations}
%pointer = OpTypePointer {storage} %data
%v = OpVariable %pointer {storage}
%main = OpFunction %void None %fn
%entry = OpLabel
{body}
OpReturn
OpFunctionEnd
"""


@needs("spirv")
class PipelineTest(ProgramTest):
    def stages(self, written, read):
        return (self.write("f.spvasm", shader("Fragment", "Input", read)),
                self.write("v.spvasm", shader("Vertex", "Output", written)))

    def rules(self, *args, status):
        return [[each["rule"] for each in result["diagnostics"]]
                for result in self.results("--pipeline", *args, status=status)]

    def test_a_mismatch_is_in_the_later_stage_and_shows_both_declarations(self):
        paths = self.stages("%data = OpTypeVector %float 2", "%data = OpTypeVector %float 3")
        fragment, vertex = self.results("--pipeline", *paths, status=1)
        self.assertEqual((fragment["file"], vertex["valid"]), ("f.spvasm", True))
        (note,) = fragment["diagnostics"][0]["notes"]
        self.assertEqual((note["file"], note["line"]), ("v.spvasm", 14))
        for form in ("text", "github"):
            self.assertIn("v.spvasm:14", self.irvet("check", "--pipeline", "--format", form, *paths, status=1).stdout)
        log = json.loads(self.irvet("check", "--pipeline", "--format", "sarif", *paths, status=1).stdout)
        (related,) = log["runs"][0]["results"][0]["relatedLocations"]
        self.assertEqual(related["physicalLocation"]["artifactLocation"]["uri"], "v.spvasm")
        self.assertEqual(self.rules("--compat", *paths, status=1), [["spirv.pipeline.missing-output"], []])

    def test_types_must_be_declared_alike(self):
        vectors = "%v2 = OpTypeVector %float 2\n%v3 = OpTypeVector %float 3\n%two = OpConstant %uint 2\n%data = "
        for written, read, matches in [
            ("OpTypeStruct %v2 %v2", "OpTypeStruct %v2 %v2", True),
            ("OpTypeStruct %v3 %v2", "OpTypeStruct %v2 %v2", True),
            ("OpTypeStruct %v2 %v2", "OpTypeStruct %v2", False),
            ("OpTypeMatrix %v2 2", "OpTypeArray %v2 %two", False),
            ("OpTypeArray %v3 %two", "OpTypeArray %v2 %two", False),
        ]:
            with self.subTest(written=written, read=read):
                found = self.rules(*self.stages(vectors + written, vectors + read), status=0 if matches else 1)
                self.assertEqual(found, [[] if matches else ["spirv.pipeline.type"], []])

    def test_an_unreadable_stage_causes_no_further_errors(self):
        fragment = self.write("f.spvasm", shader("Fragment", "Input"))
        self.assertEqual(self.rules(fragment, self.write("v.spvasm", "OpNonsense"), status=1),
                         [[], ["spirv.assembly.instruction"]])
        self.assertEqual(self.rules(fragment, "missing.spv", status=2)[0], [])
        self.assertEqual(self.rules(fragment, self.write("a.tir", ""), status=2), [[], ["io.format.unsupported"]])

    def test_point_size_depends_on_the_device(self):
        modes = "".join(f"OpExecutionMode %main {mode}\n"
                        for mode in ("InputPoints", "OutputPoints", "OutputVertices 1", "Invocations 1"))
        vertex = self.write("v.spvasm", shader("Vertex", "Output"))
        for writes, has_feature, vuid in [(True, True, None), (False, False, None), (True, False, "07726"),
                                          (False, True, "08776")]:
            features = {"geometryShader": True, "shaderTessellationAndGeometryPointSize": has_feature}
            device = {"capabilities": {"all": {"features": {"VkPhysicalDeviceFeatures": features}}},
                      "profiles": {"VP_TEST": {"api-version": "1.3.0", "capabilities": ["all"]}}}
            geometry = shader("Geometry", "Output", "%data = OpTypeVector %float 2\n%one = OpConstant %float 1", modes,
                              "BuiltIn PointSize", "OpStore %v %one" if writes else "")
            self.write("g.spvasm", geometry.replace("Output %data", "Output %float"))
            with self.subTest(writes=writes, has_feature=has_feature):
                results = self.results("--pipeline", "--device", self.write("d.json", json.dumps(device)),
                                       "--ignore", "spirv.device", vertex, "g.spvasm", status=1 if vuid else 0)
                self.assertEqual([(each["rule"], each["vuid"][-5:]) for each in results[1]["diagnostics"]],
                                 [("spirv.pipeline.point-size", vuid)] if vuid else [])

    def test_huge_and_deep_types_are_refused(self):
        huge = "%n = OpConstant %uint 4000000000\n%data = OpTypeArray %float %n"
        deep = "%n = OpConstant %uint 1\n%t0 = OpTypeArray %float %n\n"
        deep += "".join(f"%t{i + 1} = OpTypeArray %t{i} %n\n" for i in range(600)) + "%data = OpTypeStruct %t600"
        for declarations in (huge, deep):
            self.assertEqual(self.rules(*self.stages(declarations, declarations), status=1),
                             [[], ["spirv.limit.pipeline"]])
