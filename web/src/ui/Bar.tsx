import type { ComponentChildren } from "preact";
import { address, type Screen } from "../shell/route";
import { useTitle } from "./hooks";
import { Icon } from "./Icon";

interface Props {
  back: [Screen, label: string, detail?: string];
  title: string;
  note?: ComponentChildren;
  children?: ComponentChildren;
}

/** The top of a screen that has a board. */
export function Bar({ back: [screen, label, detail], title, note, children }: Props) {
  useTitle(title);
  return (
    <header class="bar">
      <a class="button icon" href={address(screen, detail)} title={label}>
        <Icon name="back" />
        <span>{label}</span>
      </a>
      <div class="bar-title">
        <h1>{title}</h1>
        <p>{note}</p>
      </div>
      {children}
    </header>
  );
}
