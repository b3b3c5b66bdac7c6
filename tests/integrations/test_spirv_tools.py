"""libirvet-spirv-tools.so, preloaded into conda-forge's unchanged programs."""

import sys

from harness import ROOT, SPIRV, spirv_binary
from installed import TOOLS, InstalledTest

RULE = "[spirv.arithmetic.operand-type]"
PACKED = """#extension GL_EXT_scalar_block_layout : require
layout(scalar, binding = 0) buffer B { vec3 a; vec3 b; }; void main() { a = b; }"""
# glslang compiles this, and it is invalid in Vulkan.
NESTED_ARRAYS = """layout(binding = 0) uniform sampler2D s[2][2];
void main() { gl_Position = texture(s[1][1], vec2(0)); }"""

CALLER = """
import ctypes, sys
library = ctypes.CDLL(None)
library.spvContextCreate.restype = ctypes.c_void_p
context, module = ctypes.c_void_p(library.spvContextCreate(1)), open(sys.argv[1], "rb").read()
binary, diagnostic = (ctypes.c_void_p * 2)(ctypes.cast(module, ctypes.c_void_p), len(module) // 4), ctypes.c_void_p()
print(library.spvValidateBinary(context, module, ctypes.c_size_t(len(module) // 4), None),
      library.spvValidate(context, binary, ctypes.byref(diagnostic)), flush=True)
library.spvDiagnosticPrint(diagnostic)
library.spvDiagnosticDestroy(diagnostic)
"""

THROUGH_THE_CONSUMER = """
#include <iostream>
#include <spirv-tools/libspirv.hpp>
int main() {
  spvtools::SpirvTools tools(SPV_ENV_UNIVERSAL_1_6);
  tools.SetMessageConsumer([](auto, auto, auto, const char* message) { std::cout << message; });
  std::vector<uint32_t> words;
  tools.Assemble(std::string(std::istreambuf_iterator<char>(std::cin), {}), &words);
  return tools.Validate(words.data(), words.size()) ? 0 : 1;
}
"""

# Its context does not hold the target environment as a number.
STRANGE_LIBRARY = """
#include <stdlib.h>
int spvParseTargetEnv(const char* name, int* env) { *env = 0; return 1; }
void* spvContextCreate(int env) { return calloc(1, 8); }
void spvContextDestroy(void* context) { free(context); }
int spvValidateBinary() { return 42; }
void spvDiagnosticPrint() {}
void spvDiagnosticDestroy() {}
"""


class PreloadTest(InstalledTest):
    def preloaded(self, program, *args, behind="", **options):
        (library,) = self.prefix.rglob("libirvet-spirv-tools.so")
        return self.run_in_folder(TOOLS / "bin" / program, *args, LD_PRELOAD=f"{library} {behind}", **options)

    def test_spirv_val_and_spirv_opt(self):
        self.write("good.spv", spirv_binary()), self.write("bad.spv", spirv_binary(valid=False))
        for command in ["spirv-val"], ["spirv-opt", "-O", "--validate-after-all", "-o", "out.spv"]:
            run = self.preloaded(*command, "good.spv")
            self.assertEqual((run.returncode, run.stderr), (0, ""))
            run = self.preloaded(*command, "bad.spv")
            self.assertEqual(run.returncode, 1)
            self.assertRegex(run.stderr, r"error: line 13: .* \[spirv\.arithmetic\.operand-type\]\n .*OpFAdd")

    def test_the_environment_and_the_options_arrive(self):
        packed = self.compile("packed.comp", PACKED)
        self.write("sizeless.spv", spirv_binary(local_size=False))
        for program, args, fixing in [
            ("spirv-val", ["--target-env", "vulkan1.0", packed], ["--scalar-block-layout"]),
            ("spirv-val", ["--target-env", "vulkan1.0", packed], ["--skip-block-layout"]),
            ("spirv-opt", ["--target-env=vulkan1.0", packed, "-o", "out.spv"], ["--scalar-block-layout"]),
            ("spirv-val", ["--target-env", "vulkan1.1", "sizeless.spv"], ["--target-env", "spv1.3"]),
            ("spirv-val", ["--max-id-bound", "5", "sizeless.spv"], ["--max-id-bound", "10"]),
        ]:
            with self.subTest(args + fixing):
                self.assertIn("[spirv.", self.preloaded(program, *args).stderr)
                run = self.preloaded(program, *args, *fixing)
                self.assertEqual((run.returncode, run.stderr), (0, ""))

    def test_glslang_and_glslc(self):
        self.write("good.comp", "#version 460\n" + PACKED.replace("scalar,", "std430,"))
        self.write("bad.vert", "#version 460\n" + NESTED_ARRAYS)
        for command in ["glslang", "-V", "--spirv-val"], ["glslc", "-O"]:
            with self.subTest(command):
                run = self.preloaded(*command, "good.comp", "-o", "out.spv")
                self.assertEqual((run.returncode, "irvet" in run.stderr, "error" in run.stdout), (0, False, False))
                run = self.preloaded(*command, "bad.vert", "-o", "out.spv")
                self.assertIn("[spirv.resource.", run.stdout + run.stderr)

    def test_results_and_diagnostics_are_the_real_ones(self):
        real = TOOLS / "lib/libSPIRV-Tools.so"
        good = spirv_binary()
        without_capability, misplaced = good[:20] + good[28:], good[:40] + good[20:28] + good[40:]
        undefined = good.replace(b"\5\0\0\0\5\0\0\0", b"\5\0\0\0\2\0\0\0")
        results = set()
        for module in good, spirv_binary(valid=False), good[:48], without_capability, misplaced, undefined:
            command = sys.executable, "-c", CALLER, self.write("a.spv", module)
            ours = self.preloaded(*command, behind=real)
            self.assertEqual(ours.stdout, self.run_in_folder(*command, LD_PRELOAD=real).stdout, ours.stderr)
            self.assertEqual((ours.returncode, "[spirv." in ours.stderr), (0, module != good))
            results.add(ours.stdout)
        self.assertGreaterEqual(len(results), 5)

    def test_without_a_diagnostic_the_consumer_gets_the_message(self):
        built = self.run_in_folder("c++", self.write("main.cpp", THROUGH_THE_CONSUMER), f"-I{TOOLS}/include",
                                   f"-L{TOOLS}/lib", f"-Wl,-rpath,{TOOLS}/lib,--allow-shlib-undefined", "-lSPIRV-Tools")
        self.assertEqual(built.stderr, "")
        run = self.preloaded(self.folder / "a.out", text=SPIRV.invalid)
        self.assertEqual((run.returncode, RULE in run.stdout), (1, True), run.stderr)

    def test_an_unexpected_library_gets_its_calls_back(self):
        self.run_in_folder("cc", "-shared", "-fPIC", self.write("strange.c", STRANGE_LIBRARY), "-o", "strange.so")
        run = self.preloaded(sys.executable, "-c", CALLER, self.write("a.spv", spirv_binary()),
                             behind=self.folder / "strange.so")
        self.assertEqual(run.stdout, "42 42\n")
        self.assertEqual(run.stderr.count("own validator is used"), 1)

    def test_each_environment_has_its_own_verdict(self):
        module = ROOT / "examples/spirv/collatz.comp.spvasm"
        self.run_in_folder(TOOLS / "bin/spirv-as", "--target-env", "spv1.3", module, "-o", "a.spv")
        for environment, status in ("vulkan1.0", 1), ("vulkan1.1", 0), ("opencl2.2", 1), ("spv1.2", 1), ("spv1.6", 0):
            run = self.preloaded("spirv-val", "--target-env", environment, "a.spv")
            self.assertEqual((run.returncode, "[spirv." in run.stderr), (status, status == 1), environment)
