// A game in play: it passes commands to the core, and runs the clock, the jobs and the saving.

import { batch, computed, signal } from "@preact/signals";
import type { ActionName, Command, GameEvent, GameView, Message, Scene } from "../core/types";
import { work } from "../core/work";
import { tell } from "../shell/notices";
import { keepOffline } from "../shell/offline";
import { rename } from "../shell/route";
import { isDark } from "../shell/theme";
import { choices } from "../storage/options";
import type { Slot } from "../storage/slot";
import { keepWin, today } from "../storage/wins";
import { changeOptions, gameWithOptions } from "./options";
import { playSound } from "./sounds";

const STEERING = ["move", "extend", "cursor", "include", "toggle", "hold"];
/** A longer gap between two ticks, in milliseconds, means that the device slept. */
const LONGEST_TICK = 5000;
const CLOCK_SAVED_EVERY = 10_000;

export class Session {
  readonly game = gameWithOptions();
  /** What the game has said since the player last did something. */
  readonly messages = signal<Message[]>([]);
  /** The modes that are the page's own. Otherwise the game's tool is in hand. */
  readonly mode = signal<"tool" | "colour" | "pen">("tool");
  /** The mark that colours go to, in place of the squares. */
  readonly colouredMark = signal<number | null>(null);
  /** Whether a tap adds to the selection, as Ctrl and a click does. */
  readonly isAdding = signal(false);
  readonly zoom = signal(1);
  /** The draft that this game tries out, if it does. */
  draft: string | undefined;
  /** What may have been lost as the puzzle was read from another format. */
  warnings: string[] = [];
  startsWithRules = false;

  private readonly changes = signal(0);
  private readonly ticks = signal(0);
  private readonly jobs = new Map<number, AbortController>();
  private lastTick = 0;
  private lastSave = 0;
  private saved: string | undefined;

  readonly view = computed((): GameView => {
    void [this.changes.value, this.ticks.value];
    return JSON.parse(this.game.view());
  });
  readonly scene = computed((): Scene => {
    void this.changes.value;
    return JSON.parse(this.game.scene(isDark.value));
  });

  constructor(readonly slot: Slot) {}

  load(save: string): void {
    this.saved = this.slot.kept?.text;
    this.hear(this.game.load(save), this.saved !== save);
  }

  do(name: ActionName): void {
    if (name === "mute" || name === "defaults") this.changeOptions({ do: name });
    else this.send({ do: name });
  }

  send(...commands: Command[]): void {
    batch(() => {
      this.messages.value = [];
      for (const command of commands) {
        const isSteering = STEERING.some((name) => name in command);
        this.hear(this.game.apply(JSON.stringify(command)), !isSteering);
      }
    });
  }

  /** Writes in the selection. Givens are typed in reading order, so in edit mode the cursor then moves on. */
  write(command: Command): void {
    this.send(command);
    const { isEditing, typed, cursor, selection, labels } = this.view.peek();
    if (!isEditing || typed || selection.length > 1 || cursor + 1 >= labels.length) return;
    this.hear(this.game.apply(JSON.stringify({ cursor: cursor + 1 })), false);
  }

  changeOptions(command: Command): void {
    this.hear(changeOptions(this.game, command), false);
  }

  /** Runs the clock and the jobs, until what it returns is called. */
  run(): () => void {
    const keepClock = () => this.slot.isTakenOver || this.save();
    const tick = () => {
      const now = Math.round(performance.now());
      const elapse = now - this.lastTick;
      this.lastTick = now;
      if (document.hidden || elapse > LONGEST_TICK || !this.view.peek().isClockRunning) return;
      const events: GameEvent[] = JSON.parse(this.game.apply(JSON.stringify({ elapse })));
      for (const event of events) if ("sound" in event) playSound(event.sound);
      this.ticks.value++;
      if (now - this.lastSave > CLOCK_SAVED_EVERY) keepClock();
    };
    this.lastTick = this.lastSave = Math.round(performance.now());
    const [timer, listening] = [setInterval(tick, 500), new AbortController()];
    document.addEventListener("visibilitychange", keepClock, listening);
    this.runJobs();
    return () => {
      clearInterval(timer);
      listening.abort();
      keepClock();
      for (const job of this.jobs.values()) job.abort();
      this.game.free();
    };
  }

  private hear(events: string, mayHaveMoved: boolean): void {
    batch(() => {
      for (const event of JSON.parse(events) as GameEvent[]) {
        if ("said" in event) this.messages.value = [...this.messages.value, event];
        else if ("sound" in event) playSound(event.sound);
        else if ("changed" in event) keepOffline();
        else if ("started" in event) this.mode.value = "tool";
        else this.rank();
      }
      this.changes.value++;
      if (mayHaveMoved) this.save();
      this.runJobs();
    });
  }

  private rank(): void {
    const record = this.draft === undefined && this.game.win(today());
    if (record) keepWin(record);
  }

  private save(): void {
    const { isBlank, isTouched, isSolved, title, level, status } = this.view.peek();
    if (isBlank || choices.peek()["game.keep-game"] === "off") return;
    const text = this.game.save();
    if (text === this.saved) return;
    [this.saved, this.lastSave] = [text, performance.now()];
    const note = [status, level].filter(Boolean).join(" · ");
    if (this.slot.write({ text, title, note, isListed: isTouched && !isSolved && this.draft === undefined })) {
      rename("play", this.slot.name);
      tell("Another tab has played on in this game, so this one is now a copy. Both are kept.");
    }
  }

  private runJobs(): void {
    const wanted = [...this.game.jobs()];
    for (const [id, job] of this.jobs) {
      if (wanted.includes(id)) continue;
      job.abort();
      this.jobs.delete(id);
    }
    for (const id of wanted.filter((id) => !this.jobs.has(id))) {
      const job = new AbortController();
      this.jobs.set(id, job);
      work("runJob", [this.game.job(id)], job.signal).then(
        (done) => this.hear(this.game.finish(done), !this.slot.isTakenOver),
        (error: Error) => this.hear(this.game.fail(id, error.message), false),
      );
    }
  }
}
