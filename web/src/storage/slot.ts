// Games and drafts, each in a record of its own.

import { namesIn, newName, parsed, read, remove, write } from "./store";

export type Folder = "game" | "draft";

export interface Kept {
  /** A saved game, as the terminal writes it, or a draft's TOML. */
  text: string;
  title: string;
  /** A few words for a list. */
  note: string;
  /** Whether it is offered to go on with. A game that is solved, or was never touched, is kept only for a reload. */
  isListed: boolean;
  /** When it was written, in milliseconds since 1970. */
  time: number;
}

function keptIn(stored: string | undefined): Kept | undefined {
  const { text, title = "", note = "", isListed = true, time = 0 } = parsed<Kept>(stored) ?? {};
  return typeof text === "string" ? { text, title: `${title}`, note: `${note}`, isListed, time } : undefined;
}

/** One tab's hold on a record. It never writes over what another tab has written since it last looked. */
export class Slot {
  private seen: string | undefined;

  constructor(
    private readonly folder: Folder,
    public name: string = newName(),
  ) {
    this.seen = read(this.key);
  }

  private get key(): string {
    return `${this.folder}/${this.name}`;
  }

  get kept(): Kept | undefined {
    return keptIn(this.seen);
  }

  get isDamaged(): boolean {
    return this.seen !== undefined && !this.kept;
  }

  get isTakenOver(): boolean {
    return ![undefined, this.seen].includes(read(this.key));
  }

  /** Whether it had to take a new name. */
  write(kept: Omit<Kept, "time">): boolean {
    const isRenamed = this.isTakenOver || this.isDamaged;
    if (isRenamed) this.name = newName();
    this.seen = JSON.stringify({ ...kept, time: Date.now() });
    write(this.key, this.seen);
    return isRenamed;
  }
}

/** The latest first. */
export function allIn(folder: Folder): (Kept & { name: string })[] {
  const all = namesIn(folder).flatMap((name) => {
    const kept = keptIn(read(`${folder}/${name}`));
    return kept ? [{ ...kept, name }] : [];
  });
  return all.sort((one, other) => other.time - one.time);
}

export function forget(folder: Folder, name: string): void {
  remove(`${folder}/${name}`);
}

/** Clears out the records that no list offers, but for a few that other tabs may be showing. */
export function tidy(folder: Folder): void {
  const unlisted = allIn(folder).filter((kept) => !kept.isListed);
  for (const { name } of unlisted.slice(5)) forget(folder, name);
}
