import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { closeDialog } from "../shell/dialogs";
import { Button } from "./Button";

export function Dialog({ title, isWide, children }: { title: string; isWide?: boolean; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = element.current;
    shown?.showModal();
    shown?.querySelector<HTMLElement>("[data-first], .primary")?.focus({ preventScroll: true });
    // Closing it gives the focus back to what had it.
    return () => shown?.close();
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape closes it, as a click on the backdrop does.
    <dialog
      ref={element}
      class={isWide ? "wide" : undefined}
      aria-label={title}
      onCancel={closeDialog}
      onClick={(event) => event.target === element.current && closeDialog()}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        <Button icon="close" label="Close" look="icon" onClick={closeDialog} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div class="dialog-body" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}
