import { capitalised } from "../shell/notices";
import { Button } from "../ui/Button";
import { Setting } from "./Setting";
import type { Studio } from "./studio";

/** The settings of the clue at a place among the draft's. */
export function ClueSettings({ studio, place }: { studio: Studio; place: number }) {
  const clue = studio.view.value.clues[place];
  const fields = studio.tools.value.find(({ key }) => key === clue?.key)?.fields ?? [];
  return fields.map((field) => (
    <Setting
      key={field.name}
      field={field}
      value={clue?.settings[field.name] ?? ""}
      onChange={(text) => studio.attempt({ set: [place, field.name, text] }, `${place} ${field.name}`)}
    />
  ));
}

export function ClueCard({ studio, place }: { studio: Studio; place: number }) {
  const title = studio.view.value.clues[place]?.title ?? "";
  return (
    <div class="clue">
      <div class="heading">
        <strong>{capitalised(title)}</strong>
        <Button icon="bin" label={`Delete ${title}`} look="icon" onClick={() => studio.edit({ remove: place })} />
      </div>
      <ClueSettings studio={studio} place={place} />
    </div>
  );
}
