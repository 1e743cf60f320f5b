// News that lies over a screen.

import { signal } from "@preact/signals";

export interface Notice {
  text: string;
  isWarning: boolean;
  /** Whether it stays when the screen changes. */
  isLasting?: boolean;
}

const SHOWN_FOR = 4000;

export const notices = signal<Notice[]>([]);

export function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

function show(notice: Notice): Notice {
  notices.value = [...notices.peek().filter((other) => other.text !== notice.text), notice].slice(-3);
  return notice;
}

export function tell(text: string): void {
  setTimeout(dismiss, SHOWN_FOR, show({ text, isWarning: false }));
}

/** It stays until it is dismissed, or its screen is left. */
export function warn(text: string, { isLasting = false } = {}): void {
  show({ text, isWarning: true, isLasting });
}

export function dismissPassing(): void {
  notices.value = notices.value.filter(({ isLasting }) => isLasting);
}

/** For the screen that is about to be shown. */
export function warnOnArrival(text: string): void {
  addEventListener("hashchange", () => warn(text), { once: true });
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The core's messages are clauses. One that starts with a file's name keeps its case. */
export function sentence(clause: string): string {
  return (/^\S+[.:]\S/.test(clause) ? clause : capitalised(clause)) + (/[.?!]$/.test(clause) ? "" : ".");
}

export function reasonOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}
