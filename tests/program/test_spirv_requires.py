"""`irvet requires` on SPIR-V names a target under which the module passes, and nothing that it does not need."""

from harness import SPIRV, ProgramTest, needs

SHADER = """\
; Version: {version}
OpCapability Shader
{declarations}
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" {interface}
OpExecutionMode %main LocalSize 16 16 2
OpDecorate %block Block
OpMemberDecorate %block 0 Offset 0
OpMemberDecorate %block 1 Offset {offset}
OpDecorate %uniforms DescriptorSet 0
OpDecorate %uniforms Binding 0
%void = OpTypeVoid
%signature = OpTypeFunction %void
%uint = OpTypeInt 32 0
%uvec3 = OpTypeVector %uint 3
%length = OpConstant %uint {length}
%block = OpTypeStruct %uint %uvec3
%block_pointer = OpTypePointer Uniform %block
%uniforms = OpVariable %block_pointer Uniform
%tile = OpTypeArray %uvec3 %length
%tile_pointer = OpTypePointer Workgroup %tile
%shared = OpVariable %tile_pointer Workgroup
%unused = OpVariable %tile_pointer Workgroup
%main = OpFunction %void None %signature
%entry = OpLabel
%copy = OpLoad %tile %shared
OpReturn
OpFunctionEnd
"""

KERNEL = """\
; Version: 1.0
OpCapability Kernel
OpCapability Addresses
OpCapability Linkage
OpCapability GenericPointer
OpMemoryModel Physical64 OpenCL
"""


def shader(version="1.0", declarations="", offset=16, length=4):
    interface = "%shared" if version >= "1.4" else ""
    return SHADER.format(version=version, declarations=declarations, offset=offset, length=length, interface=interface)


@needs("spirv")
class RequiresTest(ProgramTest):
    def required(self, module):
        """The result, with its needs by kind. The module must pass under its flags, and under no fewer."""
        name = self.write("module.spvasm", module)
        (result,) = self.results(name, command="requires", status=0)
        flags = result["flags"]
        self.irvet("check", *flags, name, status=0)
        for flag in flags[2:]:
            self.irvet("check", *(other for other in flags if other != flag), name, status=1)
        by_kind = {}
        for need in result["needs"]:
            by_kind.setdefault(need["kind"], []).append(need["value"])
        return result, by_kind

    def test_the_vulkan_version_follows_the_spirv_version(self):
        for version, env in {"1.0": "1.0", "1.3": "1.1", "1.4": "1.1spv1.4", "1.5": "1.2", "1.6": "1.3"}.items():
            with self.subTest(version):
                result, found = self.required(shader(version))
                self.assertEqual(result["flags"], ["--target-env", f"vulkan{env}"])
                self.assertEqual(found["spirv-version"], [version])
                self.assertEqual(found.get("extension"), ["VK_KHR_spirv_1_4"] if version == "1.4" else None)

    def test_a_capability_needs_its_feature_and_before_promotion_its_extension(self):
        result, found = self.required(shader("1.0", "OpCapability Int8"))
        self.assertEqual((found["feature"], found["extension"]), (["shaderInt8"], ["VK_KHR_shader_float16_int8"]))
        (need,) = [need for need in result["needs"] if need["kind"] == "feature"]
        self.assertEqual([reason["line"] for reason in need["reasons"]], [3])
        _, found = self.required(shader("1.5", "OpCapability Int8"))
        self.assertEqual((found["feature"], found.get("extension")), (["shaderInt8"], None))

    def test_a_device_extension_brings_the_version_that_it_needs(self):
        _, found = self.required(shader("1.0", 'OpCapability RayQueryKHR\nOpExtension "SPV_KHR_ray_query"'))
        self.assertEqual((found["vulkan-version"], found["extension"]), (["1.1"], ["VK_KHR_ray_query"]))

    def test_a_layout_needs_the_least_relaxation(self):
        for offset, flags in {16: [], 4: ["--relax-block-layout"], 8: ["--scalar-block-layout"]}.items():
            with self.subTest(offset):
                result, found = self.required(shader(offset=offset))
                self.assertEqual(result["flags"][2:], flags)
                self.assertEqual("scalarBlockLayout" in found.get("feature", []), offset == 8)

    def test_an_entry_point_has_its_size_and_the_shared_memory_that_it_uses(self):
        result, found = self.required(shader(length=262144))
        (entry,) = result["entry_points"]
        self.assertEqual((entry["workgroup_size"], entry["shared_memory_bytes"]), ([16, 16, 2], 4 << 20))
        self.assertEqual(found["limit"],
                         ["maxComputeWorkGroupInvocations >= 512", "maxComputeSharedMemorySize >= 4194304"])

    def test_a_kernel_gets_an_opencl_version(self):
        result, found = self.required(KERNEL)
        self.assertEqual((result["flags"], found["opencl-version"]), (["--target-env", "opencl2.0"], ["2.0"]))

    def test_a_shader_that_no_vulkan_takes_says_why(self):
        result, found = self.required(shader("1.3", "OpCapability Linkage"))
        self.assertEqual((result["flags"], found["vulkan-version"]), (["--target-env", "spv1.3"], ["none"]))
        self.assertIn("Linkage", result["needs"][1]["reasons"][0]["message"])

    def test_a_module_that_no_target_takes_is_invalid(self):
        fault = self.only_diagnostic(self.write("bad.spvasm", SPIRV.invalid), command="requires", status=1)
        self.assertEqual(fault["line"], SPIRV.faulty_line)
