import { computed, effect, signal } from "@preact/signals";
import { choices } from "../storage/options";

const query = matchMedia("(prefers-color-scheme: dark)");
const systemIsDark = signal(query.matches);
query.addEventListener("change", () => {
  systemIsDark.value = query.matches;
});

export const isDark = computed(() => {
  const theme = choices.value["game.theme"] ?? "auto";
  return theme === "auto" ? systemIsDark.value : theme === "dark";
});

effect(() => {
  const root = document.documentElement;
  root.dataset.theme = isDark.value ? "dark" : "light";
  // The browser's own bar, and the title bar of the installed app.
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", getComputedStyle(root).backgroundColor);
});
