import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";

interface Props {
  count: number;
  look?: string | undefined;
  onErase: () => void;
  children: ComponentChildren;
}

/** A key for each symbol, and one to erase. */
export function Keypad({ count, look = "", onErase, children }: Props) {
  const columns = count < 6 ? count + 1 : Math.min(Math.ceil((count + 1) / 2), 9);
  return (
    <div class={`keys ${look}`} style={{ "--columns": columns }}>
      {children}
      <button type="button" class="key erase" aria-label="Erase" title="Erase (Delete)" onClick={onErase}>
        <Icon name="erase" />
      </button>
    </div>
  );
}
