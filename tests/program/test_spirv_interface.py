"""Interfaces that are too large for a case file."""

from harness import ProgramTest, needs

MEMBERS = 10_000


def module_listing(variables):
    """A vertex shader with that many outputs of one large struct."""
    names = [f"%out{index}" for index in range(variables)]
    return "\n".join([
        "OpCapability Shader",
        "OpMemoryModel Logical GLSL450",
        f'OpEntryPoint Vertex %main "main" {" ".join(names)}',
        "%float = OpTypeFloat 32",
        "%Large = OpTypeStruct" + " %float" * MEMBERS,
        "%output = OpTypePointer Output %Large",
        *(f"{name} = OpVariable %output Output" for name in names),
        "%void = OpTypeVoid",
        "%signature = OpTypeFunction %void",
        "%main = OpFunction %void None %signature",
        "%entry = OpLabel",
        "OpReturn",
        "OpFunctionEnd",
    ])


@needs("spirv")
class InterfaceLimitTest(ProgramTest):
    def test_two_million_members_pass(self):
        self.irvet("check", self.write("module.spvasm", module_listing(200)), status=0)

    def test_more_are_refused_once(self):
        diagnostic = self.only_diagnostic(self.write("module.spvasm", module_listing(300)), status=1)
        self.assertEqual(diagnostic["rule"], "spirv.limit.interface-members")
