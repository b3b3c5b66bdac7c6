"""VK_LAYER_IRVET_validation, with the real loader, on lavapipe."""

import os
import re
import unittest
from pathlib import Path

from harness import IRVET, IS_SANITIZED, ROOT, spirv_binary
from installed import BUILD, InstalledTest

VULKAN = ROOT / "build-conda/vulkan"
IRVET_LAYER, KHRONOS_LAYER = "VK_LAYER_IRVET_validation", "VK_LAYER_KHRONOS_validation"
VALIDATION_FAILED = -1000011001
CAPABILITY, WORKGROUP, MISMATCH = ("VUID-VkShaderModuleCreateInfo-pCode-08740", "VUID-RuntimeSpirv-x-06429",
                                   "VUID-RuntimeSpirv-OpEntryPoint-08743")
SOURCES = {
    "wide.comp": "#extension GL_ARB_gpu_shader_int64 : require\nshared int64_t sum; void main() { sum += 1; }",
    "sized.comp": "layout(local_size_x_id = 0) in; void main() {}",
    "fog.vert": "layout(location = 0) out float fog; void main() { fog = 1; gl_Position = vec4(0); }",
    "fog.frag": "layout(location = 0) in float fog; void main() { gl_FragDepth = fog; }",
    "other.frag": "layout(location = 1) in float fog; void main() { gl_FragDepth = fog; }",
}
PAIRS = "graphics", "libraries", "objects"
VALID = ["compute sized.comp.spv 64", "inline sized.comp.spv", *(f"{how} fog.vert.spv fog.frag.spv" for how in PAIRS)]


class LayerTest(InstalledTest):
    def setUp(self):
        super().setUp()
        for name, source in SOURCES.items():
            self.compile(name, source)

    def application(self, *lines, layers=(IRVET_LAYER,), **environment):
        """The ids and object names of the messages, the results, and the whole run."""
        manifests = (str(prefix / "share/vulkan/explicit_layer.d") for prefix in (self.prefix, VULKAN))
        run = self.run_in_folder(
            BUILD / "tests/vulkan_app", text="\n".join(lines), LD_LIBRARY_PATH=VULKAN / "lib",
            VK_DRIVER_FILES=next(VULKAN.glob("share/vulkan/icd.d/lvp*.json")), VK_LAYER_PATH=":".join(manifests),
            VK_INSTANCE_LAYERS=":".join(layers), XDG_CACHE_HOME=self.folder, MESA_SHADER_CACHE_DISABLE="true",
            VK_LOADER_DISABLE_DYNAMIC_LIBRARY_UNLOADING=int(IS_SANITIZED), **environment)
        self.assertEqual(run.returncode, 0, run.stdout[-2000:] + run.stderr[-6000:])
        return (re.findall(r"^message (\S+) (.*)", run.stdout, re.MULTILINE),
                [int(result) for result in re.findall(r"^result (\S+)", run.stdout, re.MULTILINE)], run)

    def test_valid_shaders_are_silent(self):
        messages, results, run = self.application("failing-messenger", *VALID)
        self.assertEqual((messages, results, run.stderr), ([], [0] * len(VALID), ""))

    def test_a_feature_that_is_supported_but_not_enabled(self):
        messages, results, run = self.application("messenger", "compute wide.comp.spv")
        self.assertEqual((messages, results), ([(CAPABILITY, "-")], [0]))
        self.assertRegex(run.stdout, r"vkCreateShaderModule\(\): error.*shaderInt64.*llvmpipe")
        self.assertEqual(self.application("messenger", "all-features", "compute wide.comp.spv")[:2], ([], [0]))

    def test_a_workgroup_that_is_too_large_only_after_specialisation(self):
        messages, results, _ = self.application("failing-messenger", "module sized.comp.spv",
                                                "compute sized.comp.spv 1024", "compute sized.comp.spv 1025")
        self.assertIn((WORKGROUP, "sized.comp.spv"), messages)
        self.assertEqual(results, [0, 0, VALIDATION_FAILED])

    def test_a_mismatch_between_stages(self):
        for how in PAIRS:
            with self.subTest(how):
                messages, results, _ = self.application("failing-messenger", f"{how} fog.vert.spv other.frag.spv")
                self.assertEqual(messages, [(MISMATCH, "-" if how == "objects" else "other.frag.spv")])
                self.assertEqual(results, [VALIDATION_FAILED])

    def test_a_bad_module_fails_its_call(self):
        self.write("bad.spv", spirv_binary(valid=False)), self.write("cut.spv", spirv_binary()[:50])
        messages, results, _ = self.application("failing-messenger",
                                                "module bad.spv", "inline bad.spv", "module cut.spv")
        self.assertEqual(messages[:2], [("spirv.arithmetic.operand-type", "-")] * 2)
        self.assertEqual(results, [VALIDATION_FAILED] * 3)

    def test_without_a_messenger_it_writes_to_standard_error(self):
        _, results, run = self.application("module wide.comp.spv")
        self.assertEqual(results, [0])
        self.assertRegex(run.stderr, rf"(?s)^{IRVET_LAYER}: vkCreateShaderModule.*{CAPABILITY}")

    def test_rules_can_be_ignored(self):
        script = "messenger", "module wide.comp.spv"
        self.assertEqual(self.application("ignore spirv.device", *script)[0], [])
        messages, _, run = self.application(*script, VK_IRVET_IGNORE=f"spirv.devise,{CAPABILITY}")
        self.assertEqual(messages, [])
        self.assertIn("did you mean 'spirv.device'", run.stderr)

    def test_a_saved_command_reproduces_each_finding(self):
        folder = self.folder / "it's saved"
        messages, _, run = self.application(
            "failing-messenger", "module wide.comp.spv", "compute sized.comp.spv 1025",
            "libraries fog.vert.spv other.frag.spv", VK_IRVET_DUMP_FOLDER=folder)
        commands = re.findall(r"to reproduce: (.*)", run.stdout)
        self.assertEqual({path.read_text().strip() for path in folder.glob("*.sh")}, set(commands))
        for (vuid, _), command in zip(messages, commands, strict=True):
            again = self.run_in_folder("sh", "-c", command, PATH=f"{Path(IRVET).parent}:{os.environ['PATH']}")
            self.assertIn(vuid, again.stdout, command + again.stderr)
            self.assertLessEqual(set(re.findall(r"VUID-\S+", again.stdout)), {vuid for vuid, _ in messages})

    def test_a_folder_that_cannot_be_written_changes_no_result(self):
        _, results, run = self.application("messenger", "module wide.comp.spv", VK_IRVET_DUMP_FOLDER="fog.vert/saved")
        self.assertEqual(results, [0])
        self.assertIn("was not saved", run.stdout)

    def test_many_threads_devices_and_instances(self):
        script = [*VALID, "graphics fog.vert.spv other.frag.spv"] * 5
        messages, results, _ = self.application("threads 6", "failing-messenger", *script)
        self.assertEqual((len(messages), results.count(VALIDATION_FAILED), results.count(0)), (30, 30, 30 * len(VALID)))

    @unittest.skipIf(IS_SANITIZED, "Khronos's layer is not built with the sanitizers")
    def test_beside_khronos_layer(self):
        script = "messenger", *VALID, "module wide.comp.spv"
        for layers in (IRVET_LAYER, KHRONOS_LAYER), (KHRONOS_LAYER, IRVET_LAYER):
            self.assertEqual([vuid for vuid, _ in self.application(*script, layers=layers)[0]], [CAPABILITY] * 2)
            messages, _, run = self.application(*script, layers=layers, VK_KHRONOS_VALIDATION_CHECK_SHADERS=0)
            self.assertEqual(len(messages), 1)
            self.assertIn("[spirv.device.capability]", run.stdout)

    @unittest.skipIf(IS_SANITIZED, "vkcube is not built with the sanitizers")
    def test_vkcube_is_silent(self):
        """With Debian's loader and driver, which are older."""
        run = self.run_in_folder("xvfb-run", "-a", "vkcube", "--c", "5", VK_INSTANCE_LAYERS=IRVET_LAYER,
                                 VK_LAYER_PATH=self.prefix / "share/vulkan/explicit_layer.d", VK_LOADER_DEBUG="layer",
                                 VK_ICD_FILENAMES=next(Path("/usr/share/vulkan/icd.d").glob("lvp*.json")))
        self.assertEqual(run.returncode, 0, run.stderr)
        self.assertRegex(run.stderr, f"Inserted device layer.*{IRVET_LAYER}")
        self.assertNotIn(f"{IRVET_LAYER}: ", run.stderr)
