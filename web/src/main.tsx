import { render } from "preact";
import "./styles/index.css";
import { startCore } from "./core/start";
import { App } from "./shell/App";
import { reasonOf, warn } from "./shell/notices";
import { keepOfflineSoon } from "./shell/offline";

const root = document.getElementById("app") as HTMLElement;

// After a panic the game or the draft refuses every call, and the screen would only seem to freeze.
const reportPanic = (error: unknown) => {
  if (!(error instanceof WebAssembly.RuntimeError)) return;
  warn("anydoku has hit a fault of its own. Reload the page to go on from your last saved change.", {
    isLasting: true,
  });
};
addEventListener("error", ({ error }) => reportPanic(error));
addEventListener("unhandledrejection", ({ reason }) => reportPanic(reason));

startCore().then(
  () => {
    root.replaceChildren();
    render(<App />, root);
    keepOfflineSoon();
  },
  (error) => {
    (root.firstElementChild as HTMLElement).textContent = `anydoku could not start. ${reasonOf(error)}`;
  },
);
