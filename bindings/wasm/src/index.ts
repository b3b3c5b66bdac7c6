// Checks SPIR-V, TOSA and Tint IR, in Node and in browsers.
import { instantiate, Scope, succeeded, type Exports, type Pointer, type WasmSource } from "./core.js";
import type { Device, Format, Input, Listing, Options, Report, Requirements, Rule } from "./types.js";

export type * from "./types.js";
export type { WasmSource };

/** In the order of IRVET_FORMAT_SPV and the following values. */
const formats: readonly Format[] = ["spv", "spvasm", "mlir", "mlirbc", "tosa", "tir", "vgf", "json"];
const renderText = 0;
const renderJson = 2;
const unnamed = "<module>";

function valuesOf(key: string, value: unknown): unknown[] {
  if (value === undefined || value === false) return [];
  if (Array.isArray(value)) return value.length === 0 && /^(profiles|extensions|allow)$/.test(key) ? ["none"] : value;
  if (key !== "spec" || typeof value !== "object" || value === null) return [value];
  return Object.entries(value).map(([id, each]) => `${id}=${each}`);
}

/** Its calls are synchronous, and throw a TypeError for a bad option. It keeps its tables from call to call. */
class Irvet {
  readonly version: string;
  readonly #api: Exports;
  readonly #validator: Pointer;
  readonly #devices = new WeakMap<object, Pointer>();
  readonly #unusedDevices = new FinalizationRegistry<Pointer>((device) => this.#api.irvet_device_destroy(device));

  constructor(api: Exports) {
    this.#api = api;
    this.#validator = succeeded(api.irvet_validator_create(0));
    this.version = Scope.run(api, (scope) => scope.read(api.irvet_version()));
  }

  check(input: Input, options: Options = {}): Report {
    return this.#run(this.#api.irvet_check, input, options).result;
  }

  /** The minimum target that the module needs. */
  requires(input: Input, options: Options = {}): Requirements {
    return this.#run(this.#api.irvet_requires, input, options).result as Requirements;
  }

  /** SPIR-V or Tint IR as text. */
  print(input: Input, options: Options = {}): Listing {
    const { result, output } = this.#run(this.#api.irvet_print, input, options);
    return { ...result, output };
  }

  /** The control flow or the operators, for Graphviz, with the findings marked. */
  draw(input: Input, options: Options = {}): Listing {
    const { result, output } = this.#run(this.#api.irvet_draw, input, options);
    return { ...result, output };
  }

  /** Checks SPIR-V modules, by their names, as the stages of one Vulkan pipeline. */
  checkPipeline(stages: Readonly<Record<string, Input>>, options: Options = {}): Report[] {
    const api = this.#api;
    return Scope.run(api, (scope) => {
      this.#configure(scope, options);
      const pipeline = scope.own(api.irvet_pipeline_create(), api.irvet_pipeline_destroy);
      const names = Object.keys(stages);
      for (const name of names) {
        const { pointer, size, format } = this.#load(scope, stages[name], { ...options, name });
        succeeded(api.irvet_pipeline_add(pipeline, pointer, size, format, scope.string(name), 0, 0));
      }
      const reports = scope.write(new Uint32Array(names.length)).pointer;
      succeeded(api.irvet_check_pipeline(this.#validator, pipeline, reports));
      return Array.from(new Uint32Array(api.memory.buffer, reports, names.length))
        .map((report) => scope.report(report))
        .map((report, index) => this.#describe(scope, report, names[index]));
    });
  }

  /** Reads the output of `vulkaninfo --json`, an export of vulkan.gpuinfo.org, or a Vulkan profile. */
  parseDevice(json: Input, profile = ""): Device {
    const api = this.#api;
    return Scope.run(api, (scope) => {
      const { pointer, size } = scope.write(json);
      const handle = succeeded(api.irvet_device_parse(pointer, size, scope.string(profile)));
      const device = { name: scope.read(api.irvet_device_name(handle)) };
      this.#unusedDevices.register(device, handle);
      const error = scope.read(api.irvet_device_error(handle));
      if (error) throw new TypeError(error);
      this.#devices.set(device, handle);
      return device;
    });
  }

  /** By the magic number, or else the suffix of `name`, or else the first words of a text. */
  detectFormat(input: Input, name = ""): Format | undefined {
    return Scope.run(this.#api, (scope) => formats[this.#load(scope, input, { name }).format - 1]);
  }

  /** The rules whose id is `prefix` or starts with it. */
  rules(prefix = ""): Rule[] {
    const api = this.#api;
    const lines = Scope.run(api, (scope) => scope.textOf(scope.report(api.irvet_list_rules(scope.string(prefix)))));
    return lines.split("\n").slice(0, -1).map((line) => JSON.parse(line) as Rule);
  }

  #run(action: Exports["irvet_check"], input: Input, options: Options): { result: Report; output: string } {
    return Scope.run(this.#api, (scope) => {
      this.#configure(scope, options);
      const { pointer, size, format } = this.#load(scope, input, options);
      const report = scope.report(action(this.#validator, pointer, size, format));
      return { result: this.#describe(scope, report, options.name ?? unnamed), output: scope.textOf(report) };
    });
  }

  #load(scope: Scope, input: Input, { name = "", inputFormat }: Options) {
    if (inputFormat && !formats.includes(inputFormat)) throw new TypeError(`unknown inputFormat '${inputFormat}'`);
    const { pointer, size } = scope.write(input);
    const format = inputFormat
      ? formats.indexOf(inputFormat) + 1
      : this.#api.irvet_detect_format(pointer, size, scope.string(name));
    return { pointer, size, format };
  }

  #configure(scope: Scope, options: Options): void {
    const api = this.#api;
    const handle = scope.own(api.irvet_options_create(), api.irvet_options_destroy);
    for (const [key, given] of Object.entries(options)) {
      if (key === "name" || key === "inputFormat") continue;
      const flag = scope.string(`--${key.replace(/[A-Z]|\d+/g, (start) => `-${start.toLowerCase()}`)}`);
      for (const value of valuesOf(key, given)) {
        const device = this.#devices.get(value as object);
        if (device) succeeded(api.irvet_options_add_device(handle, device));
        else if (!api.irvet_options_set(handle, flag, value === true ? 0 : scope.string(String(value))))
          throw new TypeError(`${key}: ${scope.read(api.irvet_options_error(handle))}`);
      }
    }
    succeeded(api.irvet_validator_set_options(this.#validator, handle));
  }

  #describe(scope: Scope, report: Pointer, name: string): Report {
    const file = scope.string(name);
    const render = (rendering: number) => scope.textOf(scope.report(this.#api.irvet_render(report, file, rendering)));
    return { ...(JSON.parse(render(renderJson)) as Report), text: render(renderText) };
  }
}

export type { Irvet };

/** By default, it loads the irvet.wasm beside this file. */
export async function load(wasm: WasmSource = new URL("irvet.wasm", import.meta.url)): Promise<Irvet> {
  return new Irvet(await instantiate(wasm));
}
