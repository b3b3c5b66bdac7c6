// Results as elements. Text from a module only ever becomes a text node.
import type { Diagnostic, Note, Report, Requirements, Rule } from "irvet";

type Child = Node | string | false | undefined;
type Reveal = (place: Note) => void;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]> = {}, ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child !== false && child !== undefined));
  return made;
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function summary({ ir, valid, diagnostics, omitted }: Report, milliseconds: number): Node[] {
  const counts = (["error", "warning"] as const).flatMap((severity) => {
    const count = diagnostics.filter((finding) => finding.severity === severity).length;
    return count ? [counted(count, severity)] : [];
  });
  if (omitted) counts.push(`${omitted.toLocaleString("en")} more not shown`);
  const name = ir ? { spirv: " SPIR-V", tosa: " TOSA", tint: " Tint IR" }[ir] : "";
  const verdict = `${valid ? "Valid" : "Invalid"}${name}${counts.length ? `: ${counts.join(", ")}` : ""}`;
  const time = `checked in ${milliseconds.toFixed(milliseconds < 10 ? 1 : 0)} ms`;
  return [element("span", { className: valid ? "valid" : "invalid" }, verdict),
    element("span", { className: "hint" }, time)];
}

/** A button if the place is in the editor. */
function placeOf(place: Note, reveal: Reveal): Child {
  const { line, column, instruction, offset } = place;
  if (line) return element("button", { className: "place", onclick: () => reveal(place) }, `${line}:${column}`);
  const where = instruction ? `instruction ${instruction}` : offset !== undefined && `byte ${offset}`;
  return where && element("span", { className: "place" }, where);
}

function noteOf(note: Note, reveal: Reveal): HTMLElement {
  return element("p", { className: "note" }, note.message, " ", placeOf(note, reveal));
}

function tableOf({ columns, rows, marked_row }: NonNullable<Diagnostic["table"]>): HTMLElement {
  const cells = (tag: "th" | "td", texts: string[]) => texts.map((text) => element(tag, {}, text));
  return element("table", {}, element("tr", {}, ...cells("th", columns)), ...rows.map((row, index) =>
    element("tr", { className: index === marked_row ? "invalid" : "" }, ...cells("td", row))));
}

export function findingOf(finding: Diagnostic, rule: Rule | undefined, reveal: Reveal): HTMLElement {
  const { severity, message, notes = [], help, table, source, vuid } = finding;
  const specification = rule?.url ? element("a", { href: rule.url, target: "_blank" }, rule.spec) : rule?.spec;
  return element("li", { className: severity },
    element("p", {}, element("b", {}, severity), " ", placeOf(finding, reveal), " ", message),
    source && element("p", { className: "note" }, `from ${[source.file, source.line].filter(Boolean).join(":")}`),
    ...notes.map((note) => noteOf(note, reveal)),
    table && tableOf(table),
    help && element("p", { className: "note" }, element("b", {}, "help"), " ", help),
    element("details", {}, element("summary", {}, finding.rule),
      element("p", {}, `${rule?.summary}. `, specification), vuid && element("p", {}, vuid)));
}

export function needsOf({ valid, needs, entry_points, flags }: Requirements, reveal: Reveal): HTMLElement[] {
  if (!valid) return [element("p", { className: "hint" }, "No target accepts this module until its errors are fixed.")];
  const row = (kind: string, ...value: Child[]) => [element("dt", {}, kind), element("dd", {}, ...value)];
  return [element("dl", {},
    ...needs.flatMap(({ kind, value, reasons = [] }) =>
      row(kind, element("code", {}, value), ...reasons.map((reason) => noteOf(reason, reveal)))),
    ...entry_points.flatMap(({ name, stage, workgroup_size: size, shared_memory_bytes: shared }) =>
      row("entry point", element("code", {}, name), ` (${stage})`, size &&
        element("p", { className: "note" },
          `workgroup ${size.join(" × ")}, ${counted(shared, "byte")} of shared memory`))),
    ...(flags.length ? row("flags", element("code", {}, flags.join(" "))) : []))];
}
