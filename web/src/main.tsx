import { render } from "preact";
import "./styles/index.css";
import { startCore } from "./core/start";
import { App } from "./shell/App";
import { reasonOf } from "./shell/notices";
import { keepOfflineSoon } from "./shell/offline";

const root = document.getElementById("app") as HTMLElement;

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
