import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, lintKeymap, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { Diagnostic, Note } from "irvet";

/** One set of tokens serves the three IRs well enough. */
const tokens: [RegExp, string | null][] = [
  [/^(\/\/|;|#\s).*/, "comment"],
  [/^(Op[A-Z]\w*|"?(tosa|func)\.\w+"?|(func|loop|if|switch|ret|return|var|let)\b)/, "keyword"],
  [/^"([^"\\]|\\.)*"?/, "string"],
  [/^[%$^@][\w.]+/, "variableName"],
  [/^-?\d[\w.]*/, "number"],
  [/^\w+|^./, null],
];
const language = StreamLanguage.define({
  token: (stream) => tokens.find(([pattern]) => stream.match(pattern))?.[1] ?? null,
});

export class Editor {
  readonly #view: EditorView;
  readonly #extensions;

  /** `onEdit` is told whether the edit replaced the whole text. */
  constructor(parent: HTMLElement, onEdit: (isReplaced: boolean) => void) {
    this.#extensions = [
      lineNumbers(), lintGutter(), history(), highlightActiveLine(), highlightSelectionMatches(),
      language, syntaxHighlighting(classHighlighter),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "The module's text" }),
      // The page opens a dropped file.
      EditorView.domEventHandlers({ drop: (event) => Boolean(event.dataTransfer?.files.length) }),
      EditorView.updateListener.of(({ docChanged, changes, startState }) => {
        let isReplaced = false;
        changes.iterChangedRanges((from, to) => (isReplaced ||= from === 0 && to === startState.doc.length));
        if (docChanged) onEdit(isReplaced);
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  set text(doc: string) {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
  }

  underline(findings: Diagnostic[]): void {
    const marks = findings.filter(({ line }) => line).map((finding) => {
      const { severity, message, rule } = finding;
      return { ...this.#rangeOf(finding), severity, message, source: rule };
    });
    this.#view.dispatch(setDiagnostics(this.#view.state, marks));
  }

  scrollTo(place: Note): void {
    this.#view.dispatch({ effects: EditorView.scrollIntoView(this.#rangeOf(place).from, { yMargin: 80 }) });
  }

  reveal(place: Note): void {
    const { from, to } = this.#rangeOf(place);
    const effects = EditorView.scrollIntoView(from, { y: "center" });
    this.#view.dispatch({ selection: { anchor: from, head: to }, effects });
    this.#view.focus();
  }

  /** irvet counts code points, and the editor UTF-16 units. */
  #rangeOf({ line = 1, column = 1, end_column = column }: Note) {
    const { doc } = this.#view.state;
    const { from, text } = doc.line(Math.min(line, doc.lines));
    const offsetOf = (at: number) => from + [...text.slice(0, 2 * at)].slice(0, at - 1).join("").length;
    return { from: offsetOf(column), to: offsetOf(end_column) };
  }
}
