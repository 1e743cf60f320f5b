// Which screen is shown. It is all in the fragment, which no server sees, so the site works from any folder.

import { signal } from "@preact/signals";
import { closeDialog } from "./dialogs";
import { dismissPassing } from "./notices";

export type Screen = "" | "play" | "set" | "learn" | "steps" | "puzzle";

function read(): { screen: string; detail: string } {
  const [screen = "", ...rest] = location.hash.replace(/^#\/?/, "").split("/");
  return { screen, detail: rest.join("/") };
}

export const route = signal(read());

addEventListener("hashchange", () => {
  closeDialog();
  dismissPassing();
  route.value = read();
});

export function address(screen: Screen, detail = ""): string {
  return `#/${screen}${detail && `/${detail}`}`;
}

export function go(screen: Screen, detail = "", { replace = false } = {}): void {
  if (replace) location.replace(address(screen, detail));
  else location.assign(address(screen, detail));
}

/** Changes the address, and leaves the screen as it is. */
export function rename(screen: Screen, detail: string): void {
  history.replaceState(null, "", address(screen, detail));
}
