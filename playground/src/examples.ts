import blur from "../../docs/samples/blur.comp.spvasm";
import light from "../../docs/samples/light.spvasm";
import desktop from "../../examples/devices/desktop.json";
import phone from "../../examples/devices/phone.json";
import collatz from "../../examples/spirv/collatz.comp.spvasm";
import prefixSum from "../../examples/tint/prefix_sum.tir";
import convolution from "../../examples/tosa/quantized_convolution.mlir";
import softmax from "../../examples/tosa/softmax_bf16.mlir";
import type { State } from "./state";

function example(name: string, module: string, target: State["target"] = {}, devices: string[] = []): State {
  return { name, module, target, devices: devices.map((json) => ({ json, profile: "" })), tab: "graph" };
}

const vulkan = { targetEnv: "vulkan1.3" };

/** By IR, and then by title. */
export const examples: Record<string, Record<string, State>> = {
  "SPIR-V": {
    "A compute shader": example("collatz.comp.spvasm", collatz, vulkan),
    "Two type errors": example("light.spvasm", light, vulkan),
    "A value used before its definition": example(
      "collatz.comp.spvasm", collatz.replace("OpStore %slot %steps", "OpStore %slot %counted"), vulkan),
    "Too large for a phone": { ...example("blur.comp.spvasm", blur, {}, [phone, desktop]), tab: "needs" },
  },
  TOSA: {
    "A quantised convolution": example("convolution.mlir", convolution),
    "A wrong stride": example(
      "convolution.mlir", convolution.replace("stride = array<i64: 1,", "stride = array<i64: 7,")),
    "A model that needs an extension": {
      ...example("softmax.mlir", softmax, { extensions: "none" }),
      tab: "needs",
    },
  },
  "Tint IR": {
    "A prefix sum": example("prefix_sum.tir", prefixSum),
    "A branch with the wrong type": example("prefix_sum.tir", prefixSum.replace("exit_if 0u", "exit_if 0.0f")),
  },
};
