"""--spec: its values, and every operation that specialisation folds."""

import re

from harness import ProgramTest, needs

TYPES = """\
%bool = OpTypeBool
%u8 = OpTypeInt 8 0
%u32 = OpTypeInt 32 0
%u64 = OpTypeInt 64 0
%f16 = OpTypeFloat 16
%f32 = OpTypeFloat 32
%v2 = OpTypeVector %u32 2
%bool2 = OpTypeVector %bool 2
%pair = OpTypeStruct %u32 %v2
%zero = OpConstant %u32 0
%one = OpConstant %u32 1
"""
MASK = 0xFFFFFFFF
MINIMUM = -0x80000000


def module(declarations, kind="u32"):
    """With the constants %a and %b. The array has the length 0, which is an error, if %result equals SpecId 2."""
    capabilities = "Kernel Shader Addresses Linkage Int8 Int64 Float16".split()
    return "".join(f"OpCapability {name}\n" for name in capabilities) + f"""\
OpMemoryModel Physical32 OpenCL
OpDecorate %a SpecId 0
OpDecorate %b SpecId 1
OpDecorate %expected SpecId 2
{TYPES}
%a = OpSpecConstant %{kind} 1
%b = OpSpecConstant %{kind} 1
%expected = OpSpecConstant %u32 0
{declarations}
%length = OpSpecConstantOp %u32 BitwiseXor %result %expected
%array = OpTypeArray %u32 %length
"""


def operations(*steps):
    """Each step is "NAME TYPE OPCODE OPERANDS"."""
    return "\n".join(re.sub(r"(\w+) (\w+)", r"%\1 = OpSpecConstantOp %\2", step, count=1) for step in steps)


@needs("spirv")
class SpecializationTest(ProgramTest):
    def diagnostics(self, text, *values, status):
        flags = [f"--spec={index}={value}" for index, value in enumerate(values)]
        (result,) = self.results(*flags, self.write("a.spvasm", text), status=status)
        return [each for each in result["diagnostics"] if each["rule"] != "spirv.specialization.value"]

    def assert_folds(self, declarations, a, b, expected, kind="u32"):
        with self.subTest(declarations, a=a, b=b):
            found = self.diagnostics(module(declarations, kind), a, b, expected & MASK, status=1)
            self.assertEqual([each["rule"] for each in found], ["spirv.type.array-length"])

    def test_another_result_is_valid(self):
        self.assertEqual(self.diagnostics(module(operations("result u32 IAdd %a %b")), 2, 3, 6, status=0), [])

    def test_a_value_may_be_bytes(self):
        text = module(operations("result u32 IAdd %a %b"))
        self.assertEqual(self.diagnostics(text, "bytes:02010000", 3, 5, status=0), [])
        self.assert_folds(operations("result u32 IAdd %a %b"), "bytes:02010000", 3, 0x105)

    def test_integer_operations(self):
        for opcode, a, b, expected in [
            ("IAdd", -1, 3, 2), ("ISub", 2, 3, -1), ("IMul", 0x10001, 0x10000, 0x10000), ("UDiv", -8, 2, 0x7FFFFFFC),
            ("SDiv", -7, 2, -3), ("UMod", -1, 10, 5), ("SRem", -7, 3, -1), ("SMod", -7, 3, 2), ("SMod", 7, -3, -2),
            ("ShiftLeftLogical", 3, 31, MINIMUM), ("ShiftRightLogical", -8, 28, 15),
            ("ShiftRightArithmetic", -8, 2, -2), ("BitwiseOr", 5, 3, 7), ("BitwiseXor", 5, 3, 6),
            ("BitwiseAnd", 5, 3, 1),
        ]:
            self.assert_folds(operations(f"result u32 {opcode} %a %b"), a, b, expected)
        self.assert_folds(operations("result u32 SNegate %a"), 5, 0, -5)
        self.assert_folds(operations("result u32 Not %a"), 5, 0, -6)
        self.assert_folds(operations("result u32 SConvert %a"), 0xFE, 0, -2, "u8")
        self.assert_folds(operations("result u32 UConvert %a"), 0x100000007, 0, 7, "u64")

    def test_comparisons_and_logic(self):
        truths = {"IEqual": "010", "INotEqual": "101", "SLessThan": "100", "SLessThanEqual": "110",
                  "SGreaterThan": "001", "SGreaterThanEqual": "011", "ULessThan": "000", "ULessThanEqual": "010",
                  "UGreaterThan": "101", "UGreaterThanEqual": "111"}
        choose = "result u32 Select %c %one %zero"
        for opcode, row in truths.items():
            for a, truth in zip((-1, 1, 2), row):
                self.assert_folds(operations(f"c bool {opcode} %a %b", choose), a, 1, int(truth))
        inputs = "p bool INotEqual %a %zero", "q bool INotEqual %b %zero"
        for step, expected in [("LogicalOr %p %q", 1), ("LogicalAnd %p %q", 0), ("LogicalEqual %p %q", 0),
                               ("LogicalNotEqual %p %q", 1), ("LogicalNot %p", 0)]:
            self.assert_folds(operations(*inputs, f"c bool {step}", choose), 1, 0, expected)

    def test_floating_point_operations(self):
        for step, expected in [("FAdd %a %b", -5), ("FSub %a %b", -9), ("FMul %a %b", -15), ("FDiv %a %b", -3),
                               ("FRem %a %b", -1), ("FMod %a %b", 0), ("FNegate %a", 7)]:
            self.assert_folds(operations(f"x f32 {step}", "result u32 ConvertFToS %x"), -7.5, 2, expected, "f32")
        self.assert_folds(operations("x f32 QuantizeToF16 %a", "result u32 ConvertFToU %x"), 2051, 0, 2052, "f32")
        self.assert_folds(operations("x f32 FConvert %a", "result u32 Bitcast %x"), 1.5, 0, 0x3FC00000, "f16")
        self.assert_folds(operations("x f32 ConvertSToF %a", "result u32 Bitcast %x"), -2, 0, 0xC0000000)

    def test_vectors_and_structs(self):
        vector = "%v = OpSpecConstantComposite %v2 %a %b\n%null = OpConstantNull %pair\n"
        for steps, expected in [
            (["w v2 IMul %v %v"], 25),
            (["w v2 VectorShuffle %v %v 3 0"], 3),
            (["w v2 CompositeInsert %one %v 0"], 5),
            (["s v2 VectorShuffle %v %v 1 0", "c bool2 ULessThan %v %s", "w v2 Select %c %v %s"], 3),
            (["p pair CompositeInsert %b %null 1 1", "w v2 CompositeExtract %p 1"], 5),
            (["x u64 Bitcast %v", "y u64 IAdd %x %x", "w v2 Bitcast %y"], 10),
        ]:
            self.assert_folds(vector + operations(*steps, "result u32 CompositeExtract %w 1"), 3, 5, expected)

    def test_undefined_results(self):
        for opcode, a, b in [("UDiv", 1, 0), ("UMod", 1, 0), ("SRem", 1, 0), ("SDiv", MINIMUM, -1),
                             ("SMod", MINIMUM, -1), ("ShiftLeftLogical", 1, 32), ("ShiftRightArithmetic", 1, -1)]:
            with self.subTest(opcode):
                (found,) = self.diagnostics(module(operations(f"result u32 {opcode} %a %b")), a, b, status=1)
                self.assertEqual(found["rule"], "spirv.specialization.undefined")

    def test_a_guarded_division_is_only_a_warning(self):
        text = module(operations("q u32 UDiv %a %b", "c bool IEqual %b %zero", "result u32 Select %c %one %q"))
        self.assertEqual([each["severity"] for each in self.diagnostics(text, 8, 0, status=0)], ["warning"])

    def test_a_finding_names_the_values_and_is_not_repeated(self):
        text = module(operations("result u32 IAdd %a %b") + "\n%empty = OpTypeArray %u32 %zero")
        always, specialised = self.diagnostics(text, 0, 0, status=1)
        self.assertNotIn("specialisation", str(always["notes"]))
        self.assertEqual(specialised["notes"][-1]["message"], "after specialisation with %a = 0 and %b = 0")

    def test_folding_is_limited(self):
        huge = "%n = OpConstant %u32 2000000\n%huge = OpTypeArray %u32 %n\n%null = OpConstantNull %huge\n"
        text = module(huge + operations("h huge CompositeInsert %a %null 7", "result u32 CompositeExtract %h 7"))
        self.assertEqual([each["rule"] for each in self.diagnostics(text, 1, status=1)], ["spirv.limit.specialization"])

    def test_a_constant_that_no_input_has_is_a_warning(self):
        first = self.write("a.spvasm", module(operations("result u32 IAdd %a %b")))
        second = self.write("b.spvasm", module(operations("result u32 IAdd %a %b")).replace("SpecId 1", "SpecId 5"))
        run = self.irvet("check", "--spec=5=1", "--spec=a=1", "--spec=6=1", "--spec=c=1", first, second, status=0)
        self.assertEqual(re.findall(r"no input has a specialisation constant (.*)", run.stderr),
                         ["with SpecId 6", "named 'c'"])

    def test_malformed_values_are_usage_errors(self):
        for value in ("7", "=1", "0=", "0=yes", "0=1.5x", "-1=0", "4294967296=0", "0=bytes:1", "0=bytes:xy"):
            with self.subTest(value):
                self.assertIn("--spec", self.irvet("check", f"--spec={value}", "a.spv", status=2).stderr)
