import { useMemo, useState } from "preact/hooks";
import { catalogue, core } from "../core/start";
import type { Variant } from "../core/types";
import { playNew, playSave } from "../play/starting";
import { capitalised, reasonOf } from "../shell/notices";
import { Button } from "../ui/Button";
import { Select } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { Picture } from "../ui/Picture";
import { Refusal } from "../ui/Words";
import { LevelChoice } from "./LevelChoice";
import { emptyBoard, pictureOf } from "./samples";

type Choice = [string | null, string];

export function NewGameDialog({ variant }: { variant: Variant }) {
  const [level, setLevel] = useState<number | null>(null);
  const [symmetry, setSymmetry] = useState<string | null>(null);
  const [other, setOther] = useState<string | null>(null);
  const variants = other ? [variant.name, other] : [variant.name];
  const { fitting = [], error } = useMemo(() => {
    try {
      return { fitting: core.symmetries(variants) };
    } catch (error) {
      return { error: reasonOf(error) };
    }
  }, [other]);
  const order = { variants, level, symmetry: symmetry && fitting.includes(symmetry) ? symmetry : null };
  const others = catalogue().variants.filter(({ name }) => name !== variant.name);
  const typeIn = () => playSave(core.start(emptyBoard(variants)), { isTyped: true });
  const start = (
    <div class="row">
      <Button icon="play" label="Play" look="primary" isDisabled={!!error} onClick={() => playNew(order)} />
      <Button label="Today’s puzzle" isDisabled={!!error} onClick={() => playNew(order, { daily: true })} />
    </div>
  );
  return (
    <Dialog title={variant.title} foot={start}>
      <div class="sample">
        <Picture draw={pictureOf(variant.name)} />
        <p>{variant.about}</p>
      </div>
      <LevelChoice level={level} onChange={setLevel} />
      <details>
        <summary>More choices</summary>
        <div class="choices">
          <Select
            label="Combine it with"
            options={[[null, "Nothing"], ...others.map(({ name, title }): Choice => [name, title])]}
            value={other}
            onChange={setOther}
          />
          <Select
            label="Symmetry"
            options={[[null, "Usual"], ...fitting.map((name): Choice => [name, capitalised(name)])]}
            value={order.symmetry}
            onChange={setSymmetry}
          />
          <Button label="Type in a puzzle" isDisabled={!!error} onClick={typeIn} />
        </div>
      </details>
      <Refusal text={error} />
    </Dialog>
  );
}
