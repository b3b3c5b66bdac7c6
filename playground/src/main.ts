// Connects the controls, the editor and the workers.
import type { Checker } from "./checker.worker";
import { Editor } from "./editor";
import { examples } from "./examples";
import type { Graphviz } from "./graphviz.worker";
import { element, findingOf, needsOf, summary } from "./results";
import { Remote } from "./rpc";
import { fromFragment, toFragment, type DeviceFile, type State } from "./state";

/** A larger binary is disassembled only on request, and a larger module is not drawn. */
const maxShownBytes = 1 << 20;
const typingPauseMs = 150;
const tabs = ["graph", "needs"] as const;
const versions = (api: string, ...numbers: string[]) => numbers.map((number) => api + number);
const choices: Record<string, string[]> = {
  targetEnv: [
    ...versions("vulkan1.", "0", "1", "2", "3", "4"), ...versions("spv1.", "0", "1", "2", "3", "4", "5", "6"),
    ...versions("opencl", "1.2", "2.0", "2.1", "2.2", "3.0"), "opengl4.5",
  ],
  tosaVersion: ["1.0", "1.1.draft"],
  profiles: ["pro_int", "pro_fp", "pro_int, pro_fp"],
  level: ["8k", "none"],
};

const byId = <Kind extends HTMLElement>(id: string) => document.getElementById(id) as Kind;
const form = byId<HTMLFormElement>("target");
const checker = new Remote<Checker>("checker.worker.js");
const graphviz = new Remote<Graphviz>("graphviz.worker.js");
const editor = new Editor(byId("editor"), (isReplaced) => {
  if (isReplaced) byId("name").textContent = state.name = "untitled"; // its suffix would fix the format
  schedule(typingPauseMs);
});
const reveal = editor.reveal.bind(editor);

let state: State;
/** Counts changes, so that the result of an older check is dropped. */
let revision = 0;
let timer: number | undefined;
let isDrawing = false;
let isNewModule = false;

function notify(message: unknown = ""): void {
  byId("notice").textContent = message instanceof Error ? message.message : String(message);
  byId("notice").hidden = !message;
}

function schedule(delay = 0): void {
  const own = ++revision;
  clearTimeout(timer);
  byId("results").ariaBusy = "true";
  timer = setTimeout(async () => {
    const isCurrent = () => own === revision;
    await refresh(isCurrent).catch((error) => {
      if (!isCurrent()) return;
      byId("status").replaceChildren(element("span", { className: "invalid" }, `Not checked: ${error.message}`));
      byId("findings").replaceChildren();
    });
    if (isCurrent()) byId("results").ariaBusy = "false";
  }, delay);
}

async function refresh(isCurrent: () => boolean): Promise<void> {
  if (typeof state.module === "string") state.module = editor.text;
  const { report, rules, milliseconds } = await checker.call("check", state);
  if (!isCurrent()) return;
  byId("status").replaceChildren(...summary(report, milliseconds));
  byId("findings").replaceChildren(...report.diagnostics.map((each) => findingOf(each, rules.get(each.rule), reveal)));
  editor.underline(report.diagnostics);
  if (isNewModule && report.diagnostics.length) editor.scrollTo(report.diagnostics[0]);
  isNewModule = false;
  if (report.ir) form.dataset.ir = report.ir;
  const fragment = await toFragment(state);
  if (!isCurrent()) return;
  history.replaceState(null, "", fragment ?? location.pathname);
  const tab = state.tab;
  const content = tab === "needs" ? needsOf(await checker.call("requires", state), reveal) : [await picture()];
  if (isCurrent()) byId(tab).replaceChildren(...content);
}

async function picture(): Promise<HTMLElement> {
  const dot = state.module.length > maxShownBytes ? null : await checker.call("draw", state);
  const reason = dot === null ? "This module is too large to draw here." : "There is nothing to draw.";
  if (!dot) return element("p", { className: "hint" }, reason);
  if (isDrawing) graphviz.abandon();
  isDrawing = true;
  const svg = await graphviz.call("toSvg", dot).finally(() => (isDrawing = false));
  // As an image, the picture cannot run a script or follow a link.
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const image = element("img", { src, alt: "The module's control flow or operators, with its findings marked" });
  return element("button", { title: "Zoom", onclick: () => byId("graph").classList.toggle("zoomed") }, image);
}

function show(next: State): void {
  state = structuredClone(next);
  isNewModule = true;
  const isBinary = typeof state.module !== "string";
  byId("name").textContent = state.name;
  editor.text = typeof state.module === "string" ? state.module : "";
  byId("editor").hidden = isBinary;
  byId("binary").hidden = !isBinary;
  byId("binary").children[0].textContent = `A binary of ${state.module.length.toLocaleString("en")} bytes.`;
  for (const control of form.querySelectorAll<HTMLInputElement>("[name]")) {
    if (control.type === "checkbox") control.checked = Boolean(state.target[control.name]);
    else control.value = state.target[control.name] ?? "";
  }
  showDevices();
  selectTab(state.tab);
}

function showDevices(): void {
  byId("devices").replaceChildren(...state.devices.map((device) => {
    const chip = element("button", { type: "button", className: "chip", title: "Remove this device" }, "device");
    checker.call("deviceName", device).then((name) => (chip.textContent = name), notify);
    chip.onclick = () => setDevices(state.devices.filter((other) => other !== device));
    return chip;
  }));
}

function setDevices(devices: DeviceFile[]): void {
  state.devices = devices;
  showDevices();
  schedule();
}

function selectTab(selected: State["tab"]): void {
  state.tab = selected;
  for (const tab of tabs) {
    Object.assign(byId(`${tab}-tab`), { ariaSelected: String(tab === selected), tabIndex: tab === selected ? 0 : -1 });
    byId(tab).hidden = tab !== selected;
  }
  schedule();
}

/** The profiles of a device file, or nothing if the text is something else. */
function devicesIn(json: string): DeviceFile[] {
  try {
    return Object.keys(JSON.parse(json).profiles).map((profile) => ({ json, profile }));
  } catch {
    return [];
  }
}

async function disassemble(binary: State): Promise<boolean> {
  const module = await checker.call("print", binary);
  if (module) show({ ...binary, module, name: `${binary.name}.spvasm`.replace(/\.spv\.spvasm$/, ".spvasm") });
  return Boolean(module);
}

async function open(file: File): Promise<void> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const next = { ...state, name: file.name, module: bytes };
  const format = await checker.call("detectFormat", next);
  if (format && ["spvasm", "mlir", "tir", "json"].includes(format) && !bytes.includes(0)) {
    const text = new TextDecoder().decode(bytes);
    const devices = format === "json" ? devicesIn(text) : [];
    await Promise.all(devices.map((device) => checker.call("deviceName", device)));
    return devices.length ? setDevices([...state.devices, ...devices]) : show({ ...next, module: text });
  }
  byId("binary").querySelector("button")?.toggleAttribute("hidden", format !== "spv");
  // The text of a damaged binary could hide its fault, so such a binary is checked as it is.
  const isReadable = format === "spv" && bytes.length <= maxShownBytes &&
    !(await checker.call("check", next)).report.diagnostics.some(({ rule }) => /^spirv\.(binary|id\.bound)/.test(rule));
  if (!isReadable || !(await disassemble(next))) show(next);
}

async function openAll(files: Iterable<File>): Promise<void> {
  notify();
  for (const file of [...files]) await open(file).catch((error) => notify(`${file.name}: ${error.message}`));
}

async function openLink(): Promise<void> {
  const first = Object.values(examples["SPIR-V"])[0];
  show(!location.hash ? first : await fromFragment(location.hash).catch(() => {
    notify("This link is damaged or cut short, so here is an example.");
    return first;
  }));
}

for (const [name, values] of Object.entries(choices))
  form[name].append(new Option("default", ""), ...values.map((value) => new Option(value)));
for (const [label, titles] of Object.entries(examples))
  byId("examples").append(element("optgroup", { label }, ...Object.keys(titles).map((title) => new Option(title))));

byId("examples").onchange = () => {
  const chosen = Object.assign({}, ...Object.values(examples))[byId<HTMLSelectElement>("examples").value];
  notify();
  if (chosen) show(chosen);
};
form.onsubmit = (event) => event.preventDefault();
form.oninput = () => {
  state.target = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  schedule(typingPauseMs);
};
const picker = byId<HTMLInputElement>("files");
byId("open").onclick = byId("add-device").onclick = () => picker.click();
picker.onchange = () => openAll(picker.files ?? []).then(() => (picker.value = ""));
document.ondragover = (event) => event.preventDefault();
document.ondrop = document.onpaste = (event: DragEvent | ClipboardEvent) => {
  const files = (event instanceof DragEvent ? event.dataTransfer : event.clipboardData)?.files;
  if (!files?.length) return;
  event.preventDefault();
  openAll(files);
};
byId("binary").querySelector("button")?.addEventListener("click", async () => {
  if (!(await disassemble(state))) notify("This binary cannot be disassembled.");
});
byId("share").onclick = async () => {
  if (!location.hash) return notify("This module is too large for a link.");
  await navigator.clipboard.writeText(location.href).then(() => notify("The link is copied."), notify);
};
tabs.forEach((tab, index) => {
  const other = tabs[1 - index];
  byId(`${tab}-tab`).onclick = () => selectTab(tab);
  byId(`${tab}-tab`).onkeydown = ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    selectTab(other);
    byId(`${other}-tab`).focus();
  };
});
onhashchange = openLink;
openLink();
