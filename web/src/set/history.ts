import { computed, signal } from "@preact/signals";

/** Changes from one source that follow each other within so many milliseconds are one step. */
const PAUSE = 1000;

/** The texts that a draft has had. The board and the editor share it, so one Undo serves both. */
export class History {
  private readonly past = signal<string[]>([]);
  private readonly future = signal<string[]>([]);
  private last = { source: "", time: 0 };

  readonly canUndo = computed(() => this.past.value.length > 0);
  readonly canRedo = computed(() => this.future.value.length > 0);

  /** `source` names what is being typed in, if anything is. */
  record(before: string, source = ""): void {
    const time = performance.now();
    if (!source || source !== this.last.source || time - this.last.time > PAUSE) {
      this.past.value = [...this.past.value, before];
    }
    this.last = { source, time };
    this.future.value = [];
  }

  travel(way: "undo" | "redo", present: string): string | undefined {
    const [from, to] = way === "undo" ? [this.past, this.future] : [this.future, this.past];
    const text = from.value.at(-1);
    if (text === undefined) return undefined;
    [from.value, to.value] = [from.value.slice(0, -1), [...to.value, present]];
    this.last.source = "";
    return text;
  }
}

const histories = new Map<string, History>();

/** A draft's history outlasts its screen, so that a test of it does not end Undo. */
export function historyOf(draft: string): History {
  const history = histories.get(draft) ?? new History();
  histories.set(draft, history);
  return history;
}
