// CodeMirror, kept in step with a draft.

import { autocompletion, type CompletionContext, closeBrackets } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { toml } from "@codemirror/legacy-modes/mode/toml";
import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import { Annotation, type ChangeSpec } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { effect } from "@preact/signals";
import type { Completions, Fault } from "../core/types";
import { sentence } from "../shell/notices";
import type { Studio } from "./studio";

const fromBoard = Annotation.define<true>();

const colours = HighlightStyle.define([
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.atom], color: "var(--caution)" },
  { tag: tags.propertyName, color: "var(--accent)" },
]);

const look = EditorView.theme({
  "&": { height: "100%", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.55" },
  ".cm-content": { padding: "10px 0", caretColor: "var(--text)" },
  ".cm-gutters": { background: "transparent", border: "none", color: "var(--muted)" },
  ".cm-tooltip": { background: "var(--surface)", border: "1px solid var(--edge)", borderRadius: "6px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxWidth: "min(440px, 92vw)", fontFamily: "var(--mono)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "4px 8px" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]": {
    color: "var(--on-accent)",
    background: "var(--accent)",
  },
  ".cm-completionDetail": { fontFamily: "var(--sans)", fontStyle: "normal" },
  ".cm-lintRange-error": { textDecoration: "wavy underline var(--bad)", backgroundImage: "none" },
});

/** The smallest change from one text to another, so that the caret and the scrolling stay where they are. */
function difference(before: string, after: string): ChangeSpec {
  let [from, tail] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (from < shorter && before[from] === after[from]) from++;
  while (tail < shorter - from && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from, to: before.length - tail, insert: after.slice(from, after.length - tail) };
}

function diagnostic({ from, to, message, help }: Fault, length: number): Diagnostic {
  const words = [message, help].flatMap((clause) => (clause ? [sentence(clause)] : []));
  return { from: Math.min(from, length), to: Math.min(to, length), severity: "error", message: words.join(" ") };
}

/** Gives what takes the editor down. */
export function mountEditor(studio: Studio, root: ShadowRoot): () => void {
  const complete = ({ state, pos, explicit }: CompletionContext) => {
    const { typed, choices }: Completions = JSON.parse(studio.draft.completions(state.sliceDoc(0, pos)));
    const options = choices.map(({ label, about, insert }) => ({ label, detail: about, apply: insert }));
    return typed || explicit ? { from: pos - typed.length, options, validFor: /^[\w-]*$/ } : null;
  };
  const travel = (key: string, way: "undo" | "redo") => ({
    key,
    run: () => {
      studio.travel(way);
      return true;
    },
  });
  const view = new EditorView({
    parent: root,
    doc: studio.text.value,
    extensions: [
      [look, lineNumbers(), EditorView.lineWrapping, bracketMatching(), closeBrackets()],
      [
        StreamLanguage.define(toml),
        syntaxHighlighting(colours),
        autocompletion({ override: [complete], icons: false }),
      ],
      keymap.of([travel("Mod-z", "undo"), travel("Mod-y", "redo"), travel("Mod-Shift-z", "redo"), ...defaultKeymap]),
      EditorView.contentAttributes.of({ "aria-label": "The puzzle as TOML", tabindex: "0" }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        if (docChanged && !transactions.some((change) => change.annotation(fromBoard))) studio.type(state.sliceDoc());
      }),
    ],
  });
  const stop = effect(() => {
    const [text, { fault }] = [studio.text.value, studio.view.value];
    const shown = view.state.sliceDoc();
    if (text !== shown) view.dispatch({ changes: difference(shown, text), annotations: fromBoard.of(true) });
    view.dispatch(setDiagnostics(view.state, fault ? [diagnostic(fault, view.state.doc.length)] : []));
  });
  return () => {
    stop();
    view.destroy();
  };
}
