// A draft on the workbench: its text, what is in hand, and what is chosen on the board.

import { batch, computed, signal } from "@preact/signals";
import type { Draft } from "../../pkg/anydoku_tools";
import type { ClueTool, DraftView, Edit, Field, Scene, Square } from "../core/types";
import { reasonOf, tell } from "../shell/notices";
import { rename } from "../shell/route";
import { isDark } from "../shell/theme";
import type { Slot } from "../storage/slot";
import { Checker } from "./checker";
import { type History, historyOf } from "./history";

export type Hand = "digit" | "region" | "fog" | ClueTool;
export type Showing = "givens" | "answers" | "spare";

/** A clue starts with its example's value where it could not do without one. */
export function startingSettings(tool: ClueTool): Record<string, string> {
  const start = ({ is_required, is_numeric, choices, example }: Field) =>
    is_required || !(is_numeric || choices.length > 0) ? example : "";
  return Object.fromEntries(tool.fields.map((field) => [field.name, start(field)]));
}

export class Studio {
  readonly history: History;
  readonly checker = new Checker();
  readonly text = signal("");
  readonly tools = signal<ClueTool[]>([]);
  readonly hand = signal<Hand>("digit");
  /** Those of the next clue to be drawn. */
  readonly settings = signal<Record<string, string>>({});
  /** In the order that they were chosen, with the cursor's square last. */
  readonly selection = signal<Square[]>([0]);
  /** The earlier strokes of a clue that takes several. */
  readonly strokes = signal<Square[][]>([]);
  /** The clue that was drawn last, until another change. */
  readonly drawn = signal<number | undefined>(undefined);
  readonly showing = signal<Showing>("answers");
  readonly message = signal("");
  /** The part of the text that the tools came from. */
  private kinds: string | undefined;

  readonly view = computed((): DraftView => {
    void [this.text.value, this.tools.value];
    return JSON.parse(this.draft.view());
  });
  readonly picture = computed((): { scene: Scene; labels: string[] } => {
    void this.text.value;
    const { verdict, candidates, blame } = this.checker.findings.value;
    const blamed = blame?.parts.flatMap(({ squares }) => squares) ?? [];
    const showsSpare = this.showing.value === "spare" && verdict?.count === "one";
    const showsAnswers = this.showing.value !== "givens" && !showsSpare;
    const notes = {
      solution: showsAnswers && verdict?.count === "one" ? verdict.solution : null,
      candidates: showsAnswers ? candidates : null,
      selected: this.selection.value,
      faults: verdict?.count === "none" ? blamed : [],
      noted: [...this.strokes.value.flat(), ...(showsSpare ? blamed : [])],
    };
    return JSON.parse(this.draft.scene(JSON.stringify(notes), isDark.value));
  });
  readonly scene = computed(() => this.picture.value.scene);

  constructor(
    private readonly slot: Slot,
    readonly draft: Draft,
  ) {
    this.history = historyOf(slot.name);
    this.changed();
  }

  get name(): string {
    return this.slot.name;
  }

  take(hand: Hand): void {
    batch(() => {
      this.hand.value = hand;
      this.settings.value = typeof hand === "string" ? {} : startingSettings(hand);
      [this.strokes.value, this.drawn.value, this.message.value] = [[], undefined, ""];
      this.selection.value = this.selection.value.slice(-1);
    });
  }

  /** Gives the reason if the edit is refused. `source` names the field that is being typed in, if one is. */
  attempt(edit: Edit, source?: string): string | undefined {
    if (this.view.value.fault) return "The TOML has a mistake. Mend it before you change the board.";
    try {
      const note = this.draft.edit(JSON.stringify(edit));
      if (note) tell(`${note} Undo brings it all back.`);
    } catch (error) {
      if (error instanceof WebAssembly.RuntimeError) throw error;
      return reasonOf(error);
    }
    if (!("set" in edit)) this.drawn.value = undefined;
    if (this.draft.text() !== this.text.value) this.history.record(this.text.value, source);
    this.changed();
    return undefined;
  }

  /** Whether the edit was made. */
  edit(edit: Edit): boolean {
    this.message.value = this.attempt(edit) ?? "";
    return !this.message.value;
  }

  type(text: string): void {
    this.history.record(this.text.value, "editor");
    this.rewrite(text);
  }

  travel(way: "undo" | "redo"): void {
    const text = this.history.travel(way, this.text.value);
    if (text !== undefined) this.rewrite(text);
  }

  /** Uses what is in hand on the selection. */
  finishStroke(): void {
    const [hand, squares] = [this.hand.value, this.selection.value];
    if (hand === "digit") return;
    batch(() => {
      this.selection.value = squares.slice(-1);
      if (typeof hand === "string") return void this.edit(hand === "fog" ? { fog: squares } : { region: squares });
      const strokes = [...this.strokes.value, squares];
      const isWhole = strokes.length >= hand.strokes.length;
      this.strokes.value = isWhole ? [] : strokes;
      if (isWhole && this.edit({ draw: [hand.key, strokes, Object.entries(this.settings.value)] })) {
        this.drawn.value = this.view.value.clues.findLastIndex(({ key }) => key === hand.key);
      }
    });
  }

  /** Gives the selection a symbol, or takes it away if all have it. */
  give(symbol: number | null): void {
    const squares = this.selection.value;
    const isThere = squares.every((square) => this.view.value.givens[square] === symbol);
    this.edit({ give: [squares, isThere ? null : symbol] });
  }

  close(): void {
    this.checker.check(undefined);
  }

  private rewrite(text: string): void {
    batch(() => {
      this.draft.write(text);
      [this.drawn.value, this.message.value] = [undefined, ""];
      this.changed();
    });
  }

  private changed(): void {
    batch(() => {
      const toml = this.draft.toml();
      this.text.value = this.draft.text();
      this.checker.check(toml);
      const kinds = toml ? (/^\[(?:layers|define)\..*(?=^\[rules\])/ms.exec(toml)?.[0] ?? "") : (this.kinds ?? "");
      if (kinds !== this.kinds) this.findTools();
      this.kinds = kinds;
      if (this.selection.value.some((square) => square >= this.view.value.labels.length)) this.selection.value = [0];
      this.save();
    });
  }

  private findTools(): void {
    const hand = this.hand.value;
    this.tools.value = JSON.parse(this.draft.tools());
    if (typeof hand !== "string") this.take(this.tools.value.find(({ key }) => key === hand.key) ?? "digit");
  }

  private save(): void {
    const [{ name, size, fault }, before] = [this.view.value, this.slot.kept];
    // A draft that is opened with a mistake in it has no puzzle to take these from.
    const { title, note } = fault && before ? before : { title: name ?? "Untitled", note: size.join("×") };
    const kept = { text: this.text.value, title, note, isListed: true };
    if ((before?.text !== kept.text || before.note !== kept.note) && this.slot.write(kept)) {
      rename("set", this.slot.name);
      tell("Another tab has changed this draft, so this one is now a copy. Both are kept.");
    }
  }
}
