import { useLayoutEffect, useRef } from "preact/hooks";
import { mountEditor } from "./editing";
import type { Studio } from "./studio";

export function Editor({ studio }: { studio: Studio }) {
  const host = useRef<HTMLElement>(null);
  // In a shadow root the editor's styles are constructed, which the content security policy allows.
  useLayoutEffect(() => mountEditor(studio, (host.current as HTMLElement).attachShadow({ mode: "open" })), [studio]);
  return <section class="editor" aria-label="TOML" ref={host} />;
}
