// Asks the solver about a draft, the quickest question first, and forgets all that it knew at each change.

import { signal } from "@preact/signals";
import type { Blame, Rating, Verdict } from "../core/types";
import { work } from "../core/work";
import { reasonOf } from "../shell/notices";

export interface Findings {
  verdict?: Verdict;
  rating?: Rating | null;
  blame?: Blame;
  /** As the core wrote them. */
  candidates?: string;
  /** Why a question got no answer. */
  failure?: string;
}

/** A change within this many milliseconds of the last verdict is one of a run, as when a setter types. */
const RUN = 500;
/** In a run the slow questions wait this long. Else each would start, hold up the next verdict, and be cancelled. */
const LULL = 200;

export class Checker {
  readonly findings = signal<Findings>({});
  private asked = new AbortController();
  private toml: string | undefined;
  private lastVerdict = Number.NEGATIVE_INFINITY;

  check(toml: string | undefined): void {
    if (toml === this.toml) return;
    this.toml = toml;
    this.asked.abort();
    this.asked = new AbortController();
    this.findings.value = {};
    if (toml) this.ask(toml, this.asked.signal).catch((error) => this.note({ failure: reasonOf(error) }));
  }

  private note(more: Findings): void {
    this.findings.value = { ...this.findings.value, ...more };
  }

  private async ask(toml: string, signal: AbortSignal): Promise<void> {
    const isInRun = performance.now() - this.lastVerdict <= RUN;
    const verdict: Verdict = JSON.parse(await work("verdict", [toml], signal));
    this.lastVerdict = performance.now();
    this.note({ verdict });
    if (isInRun) await new Promise((resolve) => setTimeout(resolve, LULL));
    if (verdict.count === "many") return this.note({ candidates: await work("trueCandidates", [toml], signal) });
    if (verdict.count === "one") this.note({ rating: JSON.parse(await work("rate", [toml], signal)) });
    this.note({ blame: JSON.parse(await work("blame", [toml], signal)) });
  }
}
