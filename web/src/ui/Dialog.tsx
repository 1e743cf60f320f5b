import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { closeDialog } from "../shell/dialogs";
import { Button } from "./Button";

interface Props {
  title: string;
  isWide?: boolean;
  /** What stays in view under a body that scrolls. */
  foot?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog({ title, isWide, foot, children }: Props) {
  const element = useRef<HTMLDialogElement>(null);
  // Selecting text in a field can end on the backdrop, which the browser also calls a click on it.
  const isPressedOutside = useRef(false);
  useLayoutEffect(() => {
    const shown = element.current;
    shown?.showModal();
    // A search field would bring up a screen's keyboard, over the list that it searches.
    const wanted = `[data-first], .primary${matchMedia("(pointer: fine)").matches ? ", [type=search]" : ""}`;
    const first = shown?.querySelector<HTMLElement>(wanted) ?? shown?.querySelector<HTMLElement>(".dialog-body");
    first?.focus({ preventScroll: true });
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
      onPointerDown={({ target }) => {
        isPressedOutside.current = target === element.current;
      }}
      onClick={({ target }) => target === element.current && isPressedOutside.current && closeDialog()}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        <Button icon="close" label="Close" look="icon" onClick={closeDialog} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <div class="dialog-body" tabIndex={0}>
        {children}
      </div>
      {foot && <div class="dialog-foot">{foot}</div>}
    </dialog>
  );
}
