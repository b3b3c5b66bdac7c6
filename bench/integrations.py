#!/usr/bin/env python3
"""Time the Vulkan layer beside Khronos's on lavapipe, and spirv-opt with and without libirvet-spirv-tools.so.

    bench/integrations.py build FOLDER [--optimise FILE...]

`.ci/run integrations` builds and installs what it needs. Each .spv file in FOLDER becomes a shader module,
NAME.comp.spv also a compute pipeline, and NAME.vert.spv with NAME.frag.spv a graphics pipeline. Those that irvet's
layer reports are left out. The driver compiles nothing. A time is the least CPU time of three runs.
"""

from __future__ import annotations

import argparse
import os
import subprocess
from pathlib import Path

from compare import cpu_seconds

ROUNDS = 3
CONDA = Path(__file__).resolve().parent.parent / "build-conda"
IRVET, KHRONOS = "VK_LAYER_IRVET_validation", "VK_LAYER_KHRONOS_validation"


def actions_for(folder: Path) -> list[str]:
    actions = []
    for path in sorted(folder.rglob("*.spv")):
        fragment = path.with_name(path.name.replace(".vert.", ".frag."))
        actions.append(f"module {path}")
        if ".comp." in path.name:
            actions.append(f"compute {path}")
        elif fragment != path and fragment.exists():
            actions.append(f"graphics {path} {fragment}")
    return actions


def create(build: Path, actions: list[str], layer: str, khronos_checks_shaders: bool = True) -> str:
    vulkan = CONDA / "vulkan"
    environment = {
        "LD_LIBRARY_PATH": str(vulkan / "lib"),
        "VK_DRIVER_FILES": str(next(vulkan.glob("share/vulkan/icd.d/lvp*.json"))),
        "VK_LAYER_PATH": f"{build}:{vulkan}/share/vulkan/explicit_layer.d",
        "VK_INSTANCE_LAYERS": layer,
        "VK_KHRONOS_VALIDATION_CHECK_SHADERS": str(int(khronos_checks_shaders)),
        "VK_KHRONOS_VALIDATION_CHECK_SHADERS_CACHING": "0",
        "MESA_SHADER_CACHE_DISABLE": "true",
    }
    script = "\n".join(["messenger", "all-features", "no-compile", *actions])
    return subprocess.run([build / "tests/vulkan_app"], input=script, env=environment, stdout=subprocess.PIPE,
                          text=True, errors="replace", check=True).stdout


def time_layers(build: Path, folder: Path) -> None:
    actions = actions_for(folder)
    outputs = ("\n" + create(build, actions, IRVET)).split("\nresult ")
    actions = [action for action, output in zip(actions, outputs) if "\nmessage " not in output]
    modules = sum(action.startswith("module") for action in actions)
    print(f"{modules} modules and {len(actions) - modules} pipelines")
    for name, layer, checks in (("no layer", "", True), ("irvet", IRVET, True), ("Khronos", KHRONOS, True),
                                ("Khronos without shader checks", KHRONOS, False)):
        seconds = min(float(create(build, actions, layer, checks).split()[-1]) for _ in range(ROUNDS))
        print(f"{name:44}{seconds * 1e3:10.0f} ms", flush=True)


def time_optimiser(build: Path, path: Path) -> None:
    command = [str(CONDA / "spirv-tools/bin/spirv-opt"), "-O", str(path), "-o", os.devnull]
    validating, preload = [*command, "--validate-after-all"], ["env", f"LD_PRELOAD={build}/libirvet-spirv-tools.so"]
    for name, run in (("not validating", [*command, "--skip-validation"]), ("SPIRV-Tools", validating),
                      ("irvet", preload + validating)):
        print(f"{f'{path.name}, {name}':64}{min(cpu_seconds(run) for _ in range(ROUNDS)) * 1e3:10.0f} ms", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("build", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--optimise", nargs="+", type=Path, default=[], metavar="FILE")
    options = parser.parse_args()
    time_layers(options.build.resolve(), options.folder)
    for path in options.optimise:
        time_optimiser(options.build.resolve(), path)


if __name__ == "__main__":
    main()
