import { useState } from "preact/hooks";
import type { ClueTool, Edit } from "../core/types";
import { capitalised } from "../shell/notices";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Refusal, Words } from "../ui/Words";
import { ClueSettings } from "./ClueCard";
import { type Studio, startingSettings } from "./studio";

/** All of a draft that is not drawn: its words, its size, and the rules of the whole board. */
export function PuzzleDialog({ studio }: { studio: Studio }) {
  const view = studio.view.value;
  const [size, setSize] = useState(view.size);
  const [refusal, setRefusal] = useState<{ text: string | undefined }>();
  const edit = (wanted: Edit, source?: string) => setRefusal({ text: studio.attempt(wanted, source) });
  const text = (key: "name" | "author" | "description") => ({
    defaultValue: view[key] ?? "",
    onInput: (event: Event) => edit({ about: [key, (event.target as HTMLInputElement).value] }, key),
  });
  const side = (label: string, axis: 0 | 1) => (
    <label class="field grow">
      <span>{label}</span>
      <input
        type="number"
        min={1}
        max={100}
        value={size[axis] || ""}
        onInput={({ currentTarget }) => {
          const length = Math.min(Math.max(Math.trunc(currentTarget.valueAsNumber) || 0, 0), 999);
          // A square board stays square until its columns are changed.
          setSize(axis === 0 && size[0] === size[1] ? [length, length] : (size.with(axis, length) as typeof size));
        }}
      />
    </label>
  );
  const rule = (tool: ClueTool) => {
    const place = view.clues.findIndex(({ key }) => key === tool.key);
    const turn = () =>
      edit(place < 0 ? { draw: [tool.key, [], Object.entries(startingSettings(tool))] } : { remove: place });
    return (
      <div key={tool.key}>
        <label class="option">
          <span>
            <strong>{tool.title}</strong>
            <small>
              <Words text={tool.summary} />
            </small>
          </span>
          <input type="checkbox" checked={place >= 0} onChange={turn} />
        </label>
        {place >= 0 && <ClueSettings studio={studio} place={place} />}
      </div>
    );
  };
  return (
    <Dialog title="Name, size and rules">
      <Refusal text={refusal?.text} isPinned />
      <div class="row">
        {(["name", "author"] as const).map((key) => (
          <label key={key} class="field grow">
            <span>{capitalised(key)}</span>
            <input {...text(key)} />
          </label>
        ))}
      </div>
      <label class="field">
        <span>A word to the solver</span>
        <textarea rows={2} {...text("description")} />
      </label>
      <div class="row">
        {side("Rows", 0)}
        {side("Columns", 1)}
        <Button label="Resize" isDisabled={size.join() === view.size.join()} onClick={() => edit({ resize: size })} />
      </div>
      <h3>Rules of the whole board</h3>
      <div>{studio.tools.value.filter(({ gesture }) => gesture === "switch").map(rule)}</div>
    </Dialog>
  );
}
