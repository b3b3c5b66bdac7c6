"""Inputs that are deep, or that refer to one large thing many times: each needs little stack and memory."""

import itertools
import resource
import struct
import subprocess
import unittest

from harness import IS_SANITIZED, ProgramTest, needs, posix_only

HEAD = "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n"
TYPES = "%void = OpTypeVoid\n%fn = OpTypeFunction %void\n%int = OpTypeInt 32 0\n%one = OpConstant %int 1\n"


def limited(kind, size):
    return {"preexec_fn": lambda: resource.setrlimit(kind, (size, size))}


def lines(pattern, count):
    return "".join(pattern.format(i=i, next=i + 1) + "\n" for i in range(count))


def spirv_function(body, name="main"):
    return f"%{name} = OpFunction %void None %fn\n%{name}_entry = OpLabel\n{body}OpReturn\nOpFunctionEnd\n"


def tint_function(parameters, body="", stage=""):
    return f"%f = {stage}func({parameters}):void {{\n$B1: {{\n{body}ret\n}}\n}}\n"


def tint_array(depth):
    return "array<" * depth + "f32" + ", 1>" * depth


def binary(bound, instructions):
    words = [0x07230203, 0x10000, 0, bound, 0]
    for opcode, *operands in [(17, 1), (17, 5), (14, 0, 1), *instructions]:
        words += [(len(operands) + 1) << 16 | opcode, *operands]
    return struct.pack(f"<{len(words)}I", *words)


def string_words(text):
    data = text.encode() + bytes(4 - len(text) % 4)
    return struct.unpack(f"<{len(data) // 4}I", data)


@unittest.skipIf(IS_SANITIZED, "a sanitizer makes stack frames larger")
@posix_only
class SmallStackTest(ProgramTest):
    def run_commands(self, name, text, *, is_valid, is_readable=True):
        options = {"env": {}, "stdout": subprocess.DEVNULL, **limited(resource.RLIMIT_STACK, 128 << 10)}
        path = self.write(name, text)
        self.irvet("check", path, status=int(not is_valid), **options)
        self.irvet("requires", path, status=int(not is_valid), **options)
        self.irvet("print", path, status=int(not is_readable), **options)

    @needs("tint")
    def test_tint_types(self):
        for depth in 255, 512, 100_000:
            for text in tint_array(depth), "ptr<function, " * depth + "f32" + ", read_write>" * depth:
                with self.subTest(depth=depth, type=text[:5]):
                    self.run_commands("a.tir", tint_function("%p:" + text), is_readable=depth <= 512,
                                      is_valid=depth == 255 and text.startswith("array"))

    @needs("tint")
    def test_tint_constants(self):
        structs = "S0 = struct {\na:f32\n}\n" + lines("S{next} = struct {{\na:S{i}\n}}", 254)
        constant = "".join(f"S{i}(" for i in range(254, -1, -1)) + "1.0f" + ")" * 255
        self.run_commands("a.tir", structs + tint_function("", f"%c:S254 = let {constant}\n"), is_valid=True)
        for depth in 500, 100_000:
            body = "%c:S0 = let " + "S0(" * depth + "1.0f" + ")" * depth + "\n"
            self.run_commands("a.tir", structs + tint_function("", body), is_valid=False, is_readable=depth == 500)

    @needs("tint")
    def test_tint_interface(self):
        structs = "S0 = struct {\na:bool @interpolate(flat)\n}\n" + lines("S{next} = struct {{\na:S{i}\n}}", 254)
        self.run_commands("a.tir", structs + tint_function("%p:S254", stage="@fragment "), is_valid=False)

    @needs("spirv")
    def test_spirv_types_constants_and_calls(self):
        depth = 5000
        text = HEAD + TYPES + "%t0 = OpTypeArray %int %one\n%c0 = OpConstantComposite %t0 %one\n"
        text += lines("%t{next} = OpTypeArray %t{i} %one\n%c{next} = OpConstantComposite %t{next} %c{i}", depth)
        text += "%s0 = OpSpecConstant %int 1\n" + lines("%s{next} = OpSpecConstantOp %int IAdd %s{i} %one", depth)
        text += spirv_function("", "f0")
        text += "".join(spirv_function(f"%r{i} = OpFunctionCall %void %f{i}\n", f"f{i + 1}") for i in range(depth))
        self.run_commands("a.spvasm", text, is_valid=True)


@unittest.skipIf(IS_SANITIZED, "a sanitizer changes what memory costs")
class SmallMemoryTest(ProgramTest):
    LIMIT = limited(resource.RLIMIT_DATA, 48 << 20)

    @needs("spirv")
    def test_a_long_name_is_not_copied_into_each_message(self):
        text = HEAD + f'OpEntryPoint Vertex %main "{"e" * 200_000}"\n' + TYPES + "%in = OpTypePointer Input %int\n"
        text += lines("%v{i} = OpVariable %in Input", 500) + spirv_function(lines("%x{i} = OpLoad %int %v{i}", 500))
        (result,) = self.results("--max-errors", "0", self.write("a.spvasm", text), status=1, **self.LIMIT)
        self.assertEqual(len(result["diagnostics"]), 500)
        self.assertIn("eee...", result["diagnostics"][0]["message"])

    @needs("spirv")
    @posix_only
    def test_source_of_many_lines(self):
        source = "x\n" * 100_000
        instructions = [(7, 1, *string_words("a.comp")), (3, 2, 450, 1, *string_words(source)),
                        *[(2, *string_words(source))] * 9, (2, *string_words("last\n")),
                        (8, 1, 1_000_001, 1), (21, 2, 7, 0)]
        run = self.irvet("check", self.write("a.spv", binary(3, instructions)), status=1, **self.LIMIT)
        self.assertIn(":  last\n", run.stdout)

    @needs("spirv")
    def test_print_of_a_name_that_is_used_often(self):
        instructions = [(5, 1, *string_words("n" * 64)), (21, 1, 32, 0)]
        instructions += [(30, 2 + i, *[1] * 16_000) for i in range(40)]
        with open(self.folder / "text", "wb") as text:
            self.irvet("print", self.write("a.spv", binary(42, instructions)), status=0, stdout=text, **self.LIMIT)
        self.assertGreater((self.folder / "text").stat().st_size, 40 * 16_000 * 65)

    def store_between_struct_families(self, width, offset_of, tag_of=None):
        """Stores one struct into another. Comparing the two reaches every pair of `width` structs on each level."""
        decorations, types = "", ""
        for family, stride in ("a", 2), ("b", 3):
            types += lines(f"%{family}0_{{i}} = OpTypeStruct %int %int", width)
            for level in range(1, 40):
                for i in range(width):
                    members = [(stride * i + step) % width for step in (0, 1 if family == "a" else level * level + 1)]
                    types += f"%{family}{level}_{i} = OpTypeStruct"
                    types += "".join(f" %{family}{level - 1}_{member}" for member in members) + "\n"
                    if tag_of:  # makes each struct distinct, but is not compared
                        decorations += f'OpMemberDecorateString %{family}{level}_{i} 0 UserSemantic "{tag_of():x}"\n'
                    if (offset := offset_of(family)) is not None:
                        decorations += f"OpMemberDecorate %{family}{level}_{i} 1 Offset {offset}\n"
        text = HEAD + decorations + TYPES + types + "%pointer = OpTypePointer Function %a39_0\n"
        text += spirv_function("%v = OpVariable %pointer Function\n%x = OpUndef %b39_0\nOpStore %v %x\n")
        return "--relax-struct-store", self.write("a.spvasm", text)

    @needs("spirv")
    def test_copies_of_a_struct_are_not_compared_pairwise(self):
        self.irvet("check", *self.store_between_struct_families(151, {"a": 8}.get), status=0, **self.LIMIT)
        args = self.store_between_struct_families(151, {"a": 8, "b": 16}.get)
        self.assertNotIn("limit", self.only_diagnostic(*args, status=1, **self.LIMIT)["rule"])

    @needs("spirv")
    def test_limit_on_comparing_distinct_structs(self):
        tags = itertools.count()
        args = self.store_between_struct_families(151, lambda _: None, lambda: next(tags))
        self.assertEqual(self.only_diagnostic(*args, status=1, **self.LIMIT)["rule"], "spirv.limit.type-comparison")
