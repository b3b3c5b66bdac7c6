// The npm package, packed and then installed elsewhere.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { spirvBinary } from "./samples.js";

const root = join(import.meta.dirname, "../..");
const project = mkdtempSync(join(tmpdir(), "irvet-"));
after(() => rmSync(project, { recursive: true }));
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
const text = (path) => readFileSync(join(root, path), "utf8");

writeFileSync(join(project, "package.json"), '{"type": "module"}');
writeFileSync(join(project, "entry.js"), 'export * from "irvet";');
const archive = run("npm", "pack", "--silent", join(root, "bindings/wasm")).trim();
run("npm", "install", "--silent", "--offline", `./${archive}`);
const { load } = await import(join(project, "entry.js"));
const irvet = await load();

test("all case files pass", () => {
  cpSync(join(import.meta.dirname, "check.js"), join(project, "check.js"));
  const runner = join(root, "tests/run_cases.py");
  const { status, stdout } = spawnSync(runner, [join(project, "check.js")], { encoding: "utf8" });
  assert.equal(status, 0, stdout);
  console.log(stdout.trim());
});

test("every manifest has the library's version", () => {
  for (const path of ["bindings/wasm/package.json", "vcpkg.json"])
    assert.equal(JSON.parse(text(path)).version, irvet.version);
});

test("a module is text or any kind of bytes", () => {
  const bytes = new Uint8Array(spirvBinary({ valid: false }));
  const shifted = new Uint8Array([0, ...bytes]).subarray(1);
  for (const module of [bytes, bytes.buffer, shifted, new Uint32Array(bytes.buffer)])
    assert.deepEqual(irvet.check(module).diagnostics.map(({ instruction }) => instruction), [13]);
  const report = irvet.check(text("docs/samples/light.spvasm"), { name: "größe" });
  assert.match(report.text, /^error\[spirv\.arithmetic\.operand-type].*\n {2}--> größe:19:40/);
  assert.equal(irvet.check(text("examples/tint/sprite.tir")).ir, "tint");
  assert.equal(irvet.check("").valid, false);
  assert.throws(() => irvet.check(7), TypeError);
});

test("a bad option or device is a TypeError", () => {
  for (const [options, cause] of [[{ targetEnv: "vulcan1.3" }, /vulkan1.3/], [{ pedantik: true }, /pedantic/],
                                  [{ inputFormat: "glsl" }, /glsl/]])
    assert.throws(() => irvet.check("", options), (error) => error instanceof TypeError && cause.test(error.message));
  assert.throws(() => irvet.parseDevice("{"), /JSON/);
});

test("each typed option is a flag, as in Python", () => {
  const options = text("bindings/wasm/src/types.ts").match(/interface Options {(.*?)\n}/s)[1];
  const keys = [...options.matchAll(/^ {2}(\w+)\?:/gm)].map(([, key]) => key.toLowerCase()).slice(2);
  const [python] = text("bindings/python/irvet/_options.py").match(/class Options.*?\n\n\n/s);
  const keywords = python.match(/(?<=^ {4})\w+(?=:)/gm);
  assert.deepEqual(keys, keywords.map((keyword) => keyword.replaceAll("_", "")));
  assert.ok(irvet.check(spirvBinary(), { allowVulkan32BitBitwise: true }).valid);
});

test("devices, pipelines, needs and pictures", () => {
  const blur = text("docs/samples/blur.comp.spvasm");
  const device = irvet.parseDevice(text("examples/devices/phone.json"));
  assert.equal(irvet.check(blur, { device }).diagnostics[0].device, device.name);
  assert.ok(irvet.check(blur, { device: [device, "vulkan1.4"], spec: { 0: 16 } }).valid);
  assert.deepEqual(irvet.requires(blur).entry_points[0].workgroup_size, [16, 16, 1]);
  const stages = { a: text("docs/samples/fog.vert.spvasm"), b: text("docs/samples/fog.frag.spvasm") };
  assert.equal(irvet.checkPipeline(stages)[1].diagnostics[0].notes[0].file, "a");
  assert.match(irvet.print(spirvBinary()).output, /OpFAdd/);
  assert.match(irvet.draw(blur).output, /^digraph/);
});

test("its memory does not grow from call to call", async () => {
  const instantiate = WebAssembly.instantiate;
  let memory;
  WebAssembly.instantiate = async (...parts) => {
    const instance = await instantiate(...parts);
    memory = instance.exports.memory;
    return instance;
  };
  const own = await load(readFileSync(join(project, "node_modules/irvet/dist/irvet.wasm")));
  WebAssembly.instantiate = instantiate;
  const module = spirvBinary({ valid: false, additions: 5000 });
  const sizeAfter = (count) => {
    while (count--) own.check(module, { ignore: "tint" });
    return memory.buffer.byteLength;
  };
  assert.equal(sizeAfter(10), sizeAfter(1000));
});

test("the manual's example compiles and runs", () => {
  const [, example] = text("docs/javascript.md").match(/```js\n(.*?)```/s);
  writeFileSync(join(project, "example.ts"), `declare const bytes: Uint8Array;\n${example}`);
  run(join(root, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "example.ts");
  const setUp = `globalThis.bytes = new Uint8Array(${JSON.stringify([...spirvBinary({ valid: false })])});`;
  writeFileSync(join(project, "set-up.js"), setUp);
  assert.match(run(process.execPath, "--import", "./set-up.js", "example.js"), /spirv\.arithmetic\.operand-type/);
});
