"""--device: device files, reports on several devices, and the profiles that `requires` writes."""

import copy
import json
import sys
import unittest

from harness import IS_WINDOWS, ROOT, SPIRV, ProgramTest, needs

sys.path.insert(0, str(ROOT / "tests"))

from case_files import find_case_files, read_variants  # noqa: E402

PHONE, DESKTOP = (str(ROOT / f"examples/devices/{name}.json") for name in ("phone", "desktop"))
BLUR = str(ROOT / "docs/samples/blur.comp.spvasm")
PLAIN = "; Version: 1.0\n" + SPIRV.valid
INT64 = PLAIN.replace("OpMemoryModel", "OpCapability Int64\nOpMemoryModel")


def profile(block, version="1.1.0"):
    return json.dumps({"capabilities": {"block": block},
                       "profiles": {"made_up": {"api-version": version, "capabilities": ["block"]}}})


def features(**members):
    return {"features": {"VkPhysicalDeviceFeatures": members}}


@needs("spirv")
class DeviceFileTest(ProgramTest):
    def test_a_finding_names_the_device_and_what_it_lacks(self):
        found = self.only_diagnostic("--device", PHONE, "--device", DESKTOP, BLUR, status=1)
        self.assertEqual((found["device"], found["obstacle"]), ("Example phone", "maxComputeSharedMemorySize"))
        self.assertIn("needs 51,200 bytes of shared memory, but Example phone has 32,768", found["message"])

    def test_specialisation_decides(self):
        self.irvet("check", "--device", PHONE, "--spec", "0=2048", BLUR, status=0)
        self.irvet("check", "--device", PHONE, "--spec", "0=2049", BLUR, status=1)

    def test_a_message_says_when_the_file_is_silent(self):
        self.write("a.spvasm", INT64)
        for block, is_silent in ({}, True), (features(shaderInt64=False), False):
            found = self.only_diagnostic("--device", self.write("d.json", profile(block)), "a.spvasm", status=1)
            self.assertEqual("does not state" in found["message"], is_silent, found)

    def test_a_file_as_people_save_it(self):
        text = json.dumps(json.loads(profile(features(shaderInt64=True))), indent="\t").replace("\n", "\r\n")
        self.irvet("check", "--device", self.write("gerät.json", "\ufeff" + text), self.write("a.spvasm", INT64),
                   status=0)

    def test_alternatives_give_only_what_they_share(self):
        blocks = {"one": features(shaderInt64=True), "two": features(shaderInt64=True), "three": features()}
        profiles = {name: {"api-version": "1.1.0", "capabilities": [["one", name]]} for name in ("two", "three")}
        self.write("d.json", json.dumps({"capabilities": blocks, "profiles": profiles}))
        self.irvet("check", "--device", "d.json#two", self.write("a.spvasm", INT64), status=0)
        self.irvet("check", "--device", "d.json#three", "a.spvasm", status=1)

    def test_a_bad_file_is_a_usage_error_that_names_the_cause(self):
        several = (ROOT / "tests/devices/limited.json").read_text()
        for content, selector, cause in [
            ('{"profiles":\n[', "", "line 2"),
            ('{"name": "a package"}', "", "profile"),
            ("[" * 100_000, "", "JSON"),
            (" " * (5 << 20), "", "4 MiB"),
            (profile({}).encode("utf-16"), "", "UTF-16"),
            (profile(features(shaderInt64="perhaps")), "", "shaderInt64 must be true or false"),
            (several, "", "limited or unlisted"),
            (several, "#other", "no profile 'other'"),
        ]:
            with self.subTest(cause):
                run = self.irvet("check", "--device", self.write("d.json", content) + selector, BLUR, status=2)
                self.assertIn(cause, run.stderr)


@needs("spirv")
class SeveralDevicesTest(ProgramTest):
    def test_text_merges_a_shared_finding_and_json_does_not(self):
        args = "--device", PHONE, "--device", "vulkan1.4", BLUR
        text = self.irvet("check", *args, status=1).stdout
        self.assertEqual(text.count("error["), 1)
        self.assertIn("Example phone has 32,768 and vulkan1.4 has 16,384", text)
        (result,) = self.results(*args, status=1)
        self.assertEqual([found["device"] for found in result["diagnostics"]], ["Example phone", "vulkan1.4"])

    def test_a_table_counts_what_each_device_can_run(self):
        self.write("a.spvasm", INT64), self.write("b.spvasm", INT64), self.write("c.spvasm", PLAIN)
        text = self.irvet("check", "--device", str(ROOT / "examples/devices"), ".", BLUR, status=1).stdout
        self.assertRegex(text, r"\nExample desktop +4 of 4\nExample phone +1 of 4 +shaderInt64 \(2 shaders\)\n")


def leaves(tree, path=()):
    for key, value in tree.items():
        yield from leaves(value, (*path, key)) if isinstance(value, dict) else [(*path, key)]


def without(document, path):
    document = parent = copy.deepcopy(document)
    for key in path[:-1]:
        parent = parent[key]
    if parent[path[-1]] is True:
        parent[path[-1]] = False  # if it were only absent, the version or an extension could imply it
    else:
        del parent[path[-1]]
    return document


@needs("spirv")
@unittest.skipIf(IS_WINDOWS, "its hundreds of runs take minutes under Wine")
class OwnProfileTest(ProgramTest):
    def shaders(self):
        for path in find_case_files([ROOT / "tests/cases/spirv"]):
            variant = next(iter(read_variants(path)))
            if path.suffix == ".spvasm" and any("vulkan" in arg or arg == "--device" for arg in variant.args):
                yield path.name, variant.content()

    def test_a_shader_passes_on_its_own_profile_and_on_nothing_less(self):
        removed = 0
        for name, content in self.shaders():
            run = self.irvet("requires", "--format", "profile", self.write(name, content), status=None)
            if run.returncode != 0:  # no Vulkan device can run it
                continue
            with self.subTest(name):
                document = json.loads(run.stdout)
                self.irvet("check", "--device", self.write("own.json", run.stdout), name, status=0)
                for path in leaves(document["capabilities"], ("capabilities",)):
                    less = self.write("less.json", json.dumps(without(document, path)))
                    (result,) = self.results("--pedantic", "--device", less, name, status=None)
                    self.assertTrue(any("obstacle" in found for found in result["diagnostics"]), path)
                    removed += 1
        self.assertGreater(removed, 100)
