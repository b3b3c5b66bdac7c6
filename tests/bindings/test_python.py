"""The installed Python package."""

import array
import json
import mmap
import re
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import irvet

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/program"))

from harness import SAMPLES, SPIRV, TOSA, spirv_binary  # noqa: E402

COMMAND = Path(sys.executable).with_name("irvet")
BLUR = ROOT / "docs/samples/blur.comp.spvasm"
PHONE = ROOT / "examples/devices/phone.json"


def run(*arguments):
    return subprocess.run([COMMAND, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.ir)
def test_text_needs_no_format(sample):
    assert irvet.check(sample.valid).ir == sample.ir and irvet.check(sample.valid)
    report = irvet.check(sample.invalid)
    assert not report and not report.valid
    (found,) = report.diagnostics
    assert found.line == sample.faulty_line and found.end_column > found.column


def test_one_line_of_text_is_not_a_path():
    assert irvet.check(SPIRV.valid.replace("\n", " ")).valid
    with pytest.raises(FileNotFoundError):
        irvet.check("my tosa-model.mlir")


def test_any_buffer_will_do():
    module = spirv_binary(valid=False)
    with mmap.mmap(-1, len(module)) as mapped:
        mapped.write(module)
        for each in module, bytearray(module), memoryview(b"x" + module)[1:], array.array("I", module), mapped:
            assert [found.instruction for found in irvet.check(each).diagnostics] == [13]
    with pytest.raises(TypeError):
        irvet.check(7)


def test_reports_are_those_of_the_installed_command(tmp_path):
    path = tmp_path / "größe.spvasm"
    path.write_text(SPIRV.invalid)
    report = irvet.check(path, target_env="vulkan1.3")
    assert str(report) == run("check", "--target-env", "vulkan1.3", path).stdout
    assert report.json() == run("check", "--target-env", "vulkan1.3", "--format", "json", path).stdout
    assert run("--version").stdout.split() == ["irvet", irvet.__version__]


@pytest.mark.parametrize("options, cause", [
    ({"target_env": "vulcan1.3"}, "vulkan1.3"), ({"pedantik": False}, "pedantic"), ({"pedantic": "yes"}, "value"),
    ({"ignore": ["spirv.nothing"]}, "spirv.nothing"), ({"max_errors": -1}, "-1"), ({"input_format": "glsl"}, "glsl"),
    ({"device": "missing.json"}, "missing.json"), ({"device": 3}, "int"), ({"spec": {0: "many"}}, "many"),
])
def test_a_bad_option_is_a_value_error(options, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        irvet.check(SPIRV.valid, **options)


def test_every_option_is_a_keyword():
    text = run("check", "--help").stdout
    flags = re.findall(r"^  --([\w-]+)", text[text.index("\nRules:"):], re.MULTILINE)
    assert {flag.replace("-", "_") for flag in flags} | {"instruction_numbers"} == set(irvet.Options.__annotations__)


def test_an_empty_list_of_profiles_means_none():
    assert irvet.check(TOSA.valid, profiles=["pro_fp"]) and not irvet.check(TOSA.valid, profiles=[])


def test_devices_and_specialisation():
    for device in PHONE, str(PHONE.parent), irvet.Device(PHONE.read_bytes()), [f"{PHONE}#VP_EXAMPLE_phone"]:
        assert [found.device for found in irvet.check(BLUR, device=device).diagnostics] == ["Example phone"]
    assert irvet.check(BLUR, device=[PHONE, "vulkan1.4"], spec={0: 16})


def test_a_pipeline():
    stages = [ROOT / f"docs/samples/fog.{stage}.spvasm" for stage in ("vert", "frag")]
    vertex, fragment = irvet.check_pipeline(stages, target_env="vulkan1.3")
    assert vertex.valid and fragment.diagnostics[0].notes[0].file == str(stages[0])


def test_requires():
    needs = irvet.requires(BLUR)
    assert needs.flags == ("--target-env", "vulkan1.1") and needs.entry_points[0].workgroup_size == (16, 16, 1)
    assert "maxComputeSharedMemorySize >= 51200" in str(needs)
    profile = irvet.vulkan_profile([needs])
    assert "profiles" in json.loads(profile) and irvet.check(BLUR, device=irvet.Device(profile.encode()))
    with pytest.raises(ValueError):
        irvet.vulkan_profile([irvet.requires(TOSA.valid)])


def test_print_draw_and_rules():
    validator = irvet.Validator()
    assert "OpFAdd" in validator.print(spirv_binary()) and validator.draw(TOSA.invalid).startswith("digraph")
    with pytest.raises(ValueError, match="error"):
        validator.print(spirv_binary()[:30])
    assert {rule.id.split(".")[0] for rule in irvet.rules("tint")} == {"tint"}


def test_threads_can_share_a_validator():
    validator = irvet.Validator()
    with ThreadPoolExecutor(4) as pool:
        assert [each.valid for each in pool.map(validator.check, [SPIRV.valid, SPIRV.invalid] * 200)] == [1, 0] * 200


def test_other_threads_run_during_a_check():
    additions = "".join(f"%v{number} = OpFAdd %float %one %one\n" for number in range(300_000))
    module, validator = SPIRV.valid.replace("OpReturn", additions + "OpReturn").encode(), irvet.Validator()
    reports = []
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)  # so the worker keeps the GIL until it ends, unless it releases it
    try:
        worker = threading.Thread(target=lambda: reports.extend(validator.check(module) for _ in range(5)))
        worker.start()
        assert len(reports) < 5
        worker.join()
    finally:
        sys.setswitchinterval(interval)
    assert all(reports)


def test_the_example_of_the_manual(monkeypatch, tmp_path):
    (example,) = re.findall(r"```python\n(def test_.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    (tmp_path / "model.mlir").write_bytes((ROOT / "examples/tosa/quantized_convolution.mlir").read_bytes())
    monkeypatch.chdir(tmp_path)
    names = {"irvet": irvet}
    exec(example, names)
    names["test_the_model_fits_the_npu"]()
    (tmp_path / "model.mlir").write_text(TOSA.valid)
    with pytest.raises(AssertionError, match="pro_fp"):
        names["test_the_model_fits_the_npu"]()
