import type { ComponentChildren } from "preact";
import { OpenDialog } from "../exchange/OpenDialog";
import { OptionsDialog } from "../play/OptionsDialog";
import { Button } from "../ui/Button";
import { useTitle } from "../ui/hooks";
import { showDialog } from "./dialogs";
import { address, type Screen } from "./route";

const SECTIONS: [Screen, string][] = [
  ["", "Play"],
  ["set", "Set"],
  ["learn", "Learn"],
];

/** The frame of the three first screens. */
export function Page({ section, children }: { section: Screen; children: ComponentChildren }) {
  useTitle(section && SECTIONS.find(([screen]) => screen === section)?.[1]);
  return (
    <>
      <header class="masthead">
        <a class="brand" href={address("")} aria-label="anydoku">
          <img src="./icon.svg" alt="" width="30" height="30" />
          <span>anydoku</span>
        </a>
        <nav aria-label="Sections">
          {SECTIONS.map(([screen, name]) => (
            <a key={name} href={address(screen)} aria-current={screen === section ? "page" : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <Button icon="open" label="Open" look="quiet" isCompact onClick={() => showDialog(<OpenDialog />)} />
        <Button icon="options" label="Options" look="icon" onClick={() => showDialog(<OptionsDialog />)} />
      </header>
      <main class="page">{children}</main>
    </>
  );
}
