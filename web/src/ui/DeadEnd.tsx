import { address } from "../shell/route";
import { Button } from "./Button";
import { Icon } from "./Icon";
import { Words } from "./Words";

/** A screen that has nothing to show but why not. */
export function DeadEnd({ title, text }: { title: string; text: string }) {
  return (
    <main class="interlude">
      <Icon name="warning" />
      <h1>{title}</h1>
      <p role="alert">
        <Words text={text} />
      </p>

      <a class="button primary" href={address("")}>
        Choose a puzzle
      </a>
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
