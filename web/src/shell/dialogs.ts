// The one dialog that is open, if any.

import { signal } from "@preact/signals";
import type { VNode } from "preact";

export const dialog = signal<VNode | null>(null);

export function showDialog(shown: VNode): void {
  dialog.value = shown;
}

export function closeDialog(): void {
  dialog.value = null;
}
