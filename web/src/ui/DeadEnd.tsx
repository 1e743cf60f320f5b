import type { ComponentChildren } from "preact";
import { address } from "../shell/route";
import { Button } from "./Button";
import { Icon } from "./Icon";

/** A screen that has nothing to show but why not. */
export function DeadEnd({ title, text, children }: { title: string; text: string; children?: ComponentChildren }) {
  return (
    <main class="interlude">
      <Icon name="warning" />
      <h1>{title}</h1>
      <p role="alert">{text}</p>
      <div class="row">
        <a class="button primary" href={address("")}>
          Choose a puzzle
        </a>
        {children}
      </div>
    </main>
  );
}

/** Leaving it cancels the work. */
export function Waiting({ title }: { title: string }) {
  const leave = () => (history.length > 1 ? history.back() : location.replace(address("")));
  return (
    <main class="interlude patient">
      <Icon name="wait" />
      <h1 aria-live="polite">{title}</h1>
      <Button label="Cancel" onClick={leave} />
    </main>
  );
}
