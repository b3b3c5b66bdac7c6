// The WebAssembly module and its memory. include/irvet/irvet.h describes the functions.

export type Pointer = number;

/** Where to get irvet.wasm: its URL, its bytes, or the compiled module. */
export type WasmSource = URL | string | BufferSource | WebAssembly.Module;

export interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): Pointer;
  free(pointer: Pointer): void;
  irvet_version(): Pointer;
  irvet_list_rules(prefix: Pointer): Pointer;
  irvet_detect_format(bytes: Pointer, size: number, name: Pointer): number;
  irvet_options_create(): Pointer;
  irvet_options_destroy(options: Pointer): void;
  irvet_options_set(options: Pointer, flag: Pointer, value: Pointer): number;
  irvet_options_error(options: Pointer): Pointer;
  irvet_options_add_device(options: Pointer, device: Pointer): number;
  irvet_device_parse(json: Pointer, size: number, profile: Pointer): Pointer;
  irvet_device_error(device: Pointer): Pointer;
  irvet_device_name(device: Pointer): Pointer;
  irvet_device_destroy(device: Pointer): void;
  irvet_validator_create(options: Pointer): Pointer;
  irvet_validator_set_options(validator: Pointer, options: Pointer): number;
  irvet_check(validator: Pointer, bytes: Pointer, size: number, format: number): Pointer;
  irvet_requires(validator: Pointer, bytes: Pointer, size: number, format: number): Pointer;
  irvet_print(validator: Pointer, bytes: Pointer, size: number, format: number): Pointer;
  irvet_draw(validator: Pointer, bytes: Pointer, size: number, format: number): Pointer;
  irvet_pipeline_create(): Pointer;
  irvet_pipeline_destroy(pipeline: Pointer): void;
  irvet_pipeline_add(pipeline: Pointer, bytes: Pointer, size: number, format: number, name: Pointer,
                     entryPoint: Pointer, stage: number): number;
  irvet_check_pipeline(validator: Pointer, pipeline: Pointer, reports: Pointer): number;
  irvet_render(report: Pointer, file: Pointer, rendering: number): Pointer;
  irvet_report_text(report: Pointer): Pointer;
  irvet_report_destroy(report: Pointer): void;
}

async function compile(source: WasmSource): Promise<WebAssembly.Module> {
  if (source instanceof WebAssembly.Module) return source;
  if (typeof source !== "string" && !(source instanceof URL)) return WebAssembly.compile(source);
  const url = new URL(source, import.meta.url);
  // Node cannot fetch a file.
  if (url.protocol === "file:") return WebAssembly.compile(process.getBuiltinModule("fs").readFileSync(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url.href}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export async function instantiate(source: WasmSource): Promise<Exports> {
  const module = await compile(source);
  // The C library imports a few system calls. irvet needs only a clock, to seed its hash tables.
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) (imports[from] ??= {})[name] = () => 0;
  imports.wasi_snapshot_preview1.clock_time_get = (_clock: number, _precision: bigint, result: Pointer) => {
    new DataView(api.memory.buffer).setBigUint64(result, BigInt(Math.floor(Math.random() * 2 ** 53)), true);
    return 0;
  };
  const api = (await WebAssembly.instantiate(module, imports)).exports as unknown as Exports;
  api._initialize();
  return api;
}

/** The result of a function that returns NULL or false when memory runs out. */
export function succeeded(result: number): number {
  if (result === 0) throw new RangeError("irvet ran out of memory");
  return result;
}

/** Owns what one call allocates. */
export class Scope {
  readonly #cleanups: (() => void)[] = [];

  private constructor(readonly api: Exports) {}

  static run<Result>(api: Exports, action: (scope: Scope) => Result): Result {
    const scope = new Scope(api);
    try {
      return action(scope);
    } finally {
      for (const cleanup of scope.#cleanups) cleanup();
    }
  }

  own(handle: Pointer, destroy: (handle: Pointer) => void): Pointer {
    succeeded(handle);
    this.#cleanups.push(() => destroy(handle));
    return handle;
  }

  /** Copies data into the module's memory, with a null byte after it. */
  write(data: string | ArrayBuffer | ArrayBufferView): { pointer: Pointer; size: number } {
    if (typeof data === "string") data = new TextEncoder().encode(data);
    if (!ArrayBuffer.isView(data) && !(data instanceof ArrayBuffer)) throw new TypeError("expected text or bytes");
    const size = data.byteLength;
    const pointer = this.own(size < 2 ** 31 ? this.api.malloc(size + 1) : 0, this.api.free);
    const memory = new Uint8Array(this.api.memory.buffer, pointer, size + 1);
    memory.set(ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, size) : new Uint8Array(data));
    memory[size] = 0;
    return { pointer, size };
  }

  string(text: string): Pointer {
    return this.write(text).pointer;
  }

  read(text: Pointer): string {
    const memory = new Uint8Array(this.api.memory.buffer);
    return new TextDecoder().decode(memory.subarray(text, memory.indexOf(0, text)));
  }

  report(handle: Pointer): Pointer {
    return this.own(handle, this.api.irvet_report_destroy);
  }

  textOf(report: Pointer): string {
    return this.read(this.api.irvet_report_text(report));
  }
}
