// The playground, in Chromium. SCREENSHOTS=FOLDER also saves pictures of it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, afterEach, before, beforeEach, test } from "node:test";
import { chromium } from "playwright-core";
import { build } from "../build.js";
import { spirvBinary } from "../../tests/bindings/samples.js";

const sample = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
let server, browser, page, problems;

before(async () => {
  server = await build(0);
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
});
after(async () => {
  await browser?.close();
  await server?.stop();
});
beforeEach(async () => {
  problems = [];
  page = await visit(server.address);
});
afterEach(async () => {
  await page.context().close();
  assert.deepEqual(problems, []);
});

async function visit(address, options = {}) {
  const opened = await browser.newPage({ viewport: { width: 1360, height: 800 }, ...options });
  opened.on("pageerror", (error) => problems.push(error.message));
  opened.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  opened.on("dialog", (dialog) => problems.push(dialog.message()));
  opened.on("request", (request) => {
    const isLocal = request.url().startsWith(server.address) || request.url().startsWith("data:");
    if (!isLocal || request.method() !== "GET") problems.push(request.url());
  });
  await opened.goto(address);
  await status(/./, opened);
  return opened;
}

async function status(pattern, of = page) {
  await of.locator('#results[aria-busy="false"] #status', { hasText: pattern }).waitFor();
}

async function screenshot(name, of = page) {
  if (process.env.SCREENSHOTS) await of.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png`, fullPage: true });
}

const open = (name, buffer) => page.setInputFiles("#files", { name, buffer, mimeType: "application/octet-stream" });
const picture = async () => decodeURIComponent(await page.getAttribute("#graph img", "src"));
const selection = () => page.evaluate(() => getSelection().toString());

async function replaceText(text) {
  await page.click(".cm-content");
  await page.keyboard.press("ControlOrMeta+A");
  await page.keyboard.insertText(text);
}

test("it opens on a valid module, with its graph", async () => {
  await status(/Valid SPIR-V/);
  assert.match(await picture(), /<svg.*%continue/s);
  await screenshot("first");
});

test("each example has the verdict that its title promises", async () => {
  const titles = await page.locator("#examples optgroup option").allTextContents();
  assert.equal(titles.length, 9);
  for (const [index, title] of titles.entries()) {
    await page.selectOption("#examples", title);
    await status(/^A (compute|quantised|prefix)/.test(title) ? /Valid/ : /Invalid/);
    await screenshot(`example-${index}`);
  }
});

test("typing underlines a fault, and its finding leads to it and explains its rule", async () => {
  const clean = await picture();
  await replaceText(sample("examples/spirv/collatz.comp.spvasm").toString()
    .replace("%counted = OpIAdd %uint %steps %one", "%counted = OpIAdd %uint %steps %go_on"));
  await status(/Invalid SPIR-V: 1 error/);
  assert.notEqual(await picture(), clean);
  await page.locator("#findings button.place").first().click();
  assert.equal(await selection(), "%go_on");
  assert.equal(await page.textContent(".cm-lintRange-error"), "%go_on");
  await page.click("#findings summary");
  assert.match(await page.getAttribute("#findings details a", "href"), /^https:.*khronos/);
});

test("pasted text of another IR is recognised, and columns count characters", async () => {
  await replaceText('func.func @f(%a: tensor<f32>) {\n  "x.y"() {s = "😀😀"} : () -> () %b = tosa.abs %a : ' +
                    "(tensor<f32>) -> tensor<2xf32>\n  return\n}\n");
  await status(/Invalid TOSA/);
  assert.equal(await page.textContent(".cm-lintRange-error"), "tosa.abs");
});

test("a binary is disassembled, and a damaged one is reported", async () => {
  await open("bad.spv", spirvBinary({ valid: false }));
  await status(/Invalid SPIR-V: 1 error/);
  assert.match(await page.textContent(".cm-line:has(.cm-lintRange-error)"), /OpFAdd/);
  await open("cut.spv", spirvBinary().subarray(0, 50));
  await page.locator("#findings summary", { hasText: "spirv.binary" }).waitFor();
});

test("a dropped device file, the target and the needs", async () => {
  await open("blur.spvasm", sample("docs/samples/blur.comp.spvasm"));
  await page.locator("#name", { hasText: "blur" }).waitFor();
  const dataTransfer = await page.evaluateHandle((json) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([json], "phone.json"));
    return transfer;
  }, sample("examples/devices/phone.json").toString());
  await page.dispatchEvent(".cm-content", "drop", { dataTransfer });
  await page.locator("#findings", { hasText: "Example phone has 32,768" }).waitFor();
  await page.fill("[name=spec]", "0=16");
  await status(/Valid/);
  await page.fill("[name=spec]", "0=many");
  await status(/Not checked.*many/);
  await page.fill("[name=spec]", "");
  await page.click(".chip");
  await status(/Valid/);
  await page.selectOption("[name=targetEnv]", "vulkan1.0");
  await status(/Invalid/);
  await page.click("#needs-tab");
  await page.locator("#needs", { hasText: "maxComputeSharedMemorySize >= 51200" }).waitFor();
  await open("odd.json", Buffer.from('{"profiles": {"a": {}}}'));
  await page.locator("#notice", { hasText: "odd.json: " }).waitFor();
});

test("a link reproduces the state, and a damaged one says so", async () => {
  await page.selectOption("#examples", "Too large for a phone");
  await page.check("[name=pedantic]");
  await status(/Invalid/);
  const other = await visit(page.url());
  for (const part of ["#findings", "#needs", "#devices", ".cm-content"])
    assert.equal(await other.textContent(part), await page.textContent(part));
  assert.ok(await other.isChecked("[name=pedantic]"));
  await other.goto(page.url().slice(0, -40));
  await other.locator("#notice", { hasText: "damaged" }).waitFor();
  await other.context().close();
});

test("text from a module stays text", async () => {
  const markup = "<img src=x onerror=alert(1)></svg><script>alert(2)</script>";
  await open(`${markup}.spvasm`, Buffer.from(sample("docs/samples/light.spvasm").toString()
    .replace('"main"', `"${markup}"`).replace(/OpExecutionMode.*/, "")));
  await page.locator("#findings", { hasText: markup }).waitFor();
  await status(/Invalid/);
  assert.equal(await page.locator("main script, #findings img, h2 img").count(), 0);
  assert.doesNotMatch(await picture(), /<script|<img/);
});

test("a module of 10 MB is checked in a worker", async () => {
  await open("large.spv", spirvBinary({ valid: false, additions: 500_000 }));
  await status(/Invalid SPIR-V: 1 error/);
  assert.match(await page.textContent("#findings"), /instruction 500013/);
  assert.match(await page.textContent("#binary"), /10,000,\d+ bytes/);
  assert.ok(page.workers().some((worker) => worker.url().includes("checker")));
  await page.click("#share");
  assert.match(await page.textContent("#notice"), /too large/);
});

test("the keyboard reaches the findings and the tabs", async () => {
  await page.selectOption("#examples", "Two type errors");
  await status(/2 errors/);
  await page.focus(".cm-content");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.equal(await selection(), "%index");
  await page.focus("#graph-tab");
  await page.keyboard.press("ArrowRight");
  assert.ok(await page.isVisible("#needs"));
});

test("it fits a narrow, dark screen", async () => {
  await page.selectOption("#examples", "A value used before its definition");
  await status(/Invalid/);
  for (const [name, width] of [["dark", 1360], ["narrow", 380]]) {
    const other = await visit(page.url(), { viewport: { width, height: 800 }, colorScheme: "dark" });
    assert.equal(await other.evaluate(() => document.documentElement.scrollWidth), width);
    assert.equal(await other.evaluate(() => getComputedStyle(document.body).backgroundColor), "rgb(15, 20, 25)");
    await screenshot(name, other);
    await other.context().close();
  }
});
