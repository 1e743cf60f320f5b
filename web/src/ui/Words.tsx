/** A message from the core, which puts the names of keys and rules between backticks. */
export function Words({ text }: { text: string }) {
  return text.split(/`([^`]+)`/).map((part, place) => (place % 2 ? <code key={place}>{part}</code> : part));
}

/** Why something was refused, if it was. */
export function Refusal({ text, isPinned }: { text: string | undefined; isPinned?: boolean }) {
  if (!text) return null;
  return (
    <p class={isPinned ? "error pinned" : "error"} role="alert">
      <Words text={text} />
    </p>
  );
}
