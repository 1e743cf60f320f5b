import { useEffect, useMemo, useState } from "preact/hooks";
import { catalogue } from "../core/start";
import type { Command, Option } from "../core/types";
import { capitalised } from "../shell/notices";
import { Button } from "../ui/Button";
import { Segments } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { changeOptions, gameWithOptions, optionsOf } from "./options";
import type { Session } from "./session";

function Row({ option, onChange }: { option: Option; onChange: (choice: string) => void }) {
  const { label, about, choices, choice } = option;
  const words = (
    <span>
      <strong>{label}</strong>
      <small>{about}</small>
    </span>
  );
  if (choices.join() === "off,on") {
    const turn = () => onChange(choice === "on" ? "off" : "on");
    return (
      <label class="option">
        {words}
        <input type="checkbox" checked={choice === "on"} onChange={turn} />
      </label>
    );
  }
  const named = choices.map((name): [string, string] => [name, capitalised(name.replace("-", " "))]);
  return (
    <div class="option">
      {words}
      <Segments label={label} options={named} value={choice} onChange={onChange} />
    </div>
  );
}

export function OptionsDialog({ session }: { session?: Session }) {
  const game = useMemo(() => session?.game ?? gameWithOptions(), [session]);
  useEffect(() => () => session || game.free(), [game]);
  const [options, setOptions] = useState(() => optionsOf(game));
  const [preset, setPreset] = useState<number>();
  const change = (command: Command) => {
    if (session) session.changeOptions(command);
    else changeOptions(game, command);
    setOptions(optionsOf(game));
    setPreset("preset" in command ? command.preset : undefined);
  };
  const { presets } = catalogue();
  return (
    <Dialog title="Options">
      <Segments
        label="Preset"
        options={presets.map(({ name }, place) => [place, capitalised(name)])}
        value={preset}
        onChange={(preset = 0) => change({ preset })}
      />
      <p class="muted" role="status">
        {presets[preset ?? -1]?.about ?? "A preset sets all the helps at once."}
      </p>
      {[...new Set(options.map(({ page }) => page))].map((page, place) => (
        <details key={page} open={place === 0}>
          <summary>{page}</summary>
          {options
            .filter((option) => option.page === page)
            .map((option) => (
              <Row key={option.key} option={option} onChange={(choice) => change({ set: [option.key, choice] })} />
            ))}
        </details>
      ))}
      <div class="row">
        <Button label="Back to the defaults" onClick={() => change({ do: "defaults" })} />
      </div>
    </Dialog>
  );
}
