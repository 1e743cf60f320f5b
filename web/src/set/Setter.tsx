import { useMemo } from "preact/hooks";
import { loadTools } from "../core/tools";
import { Slot } from "../storage/slot";
import { DeadEnd, Waiting } from "../ui/DeadEnd";
import { useWork } from "../ui/hooks";

/** Fetches what only a setter needs: the editor, and the second module. */
export function Setter({ id }: { id: string }) {
  const slot = useMemo(() => new Slot("draft", id), [id]);
  const { result, error } = useWork(() => Promise.all([import("./Workbench"), loadTools()]));
  if (slot.isDamaged) return <DeadEnd title="That draft does not open" text="The record of this draft is damaged." />;
  if (!slot.kept)
    return <DeadEnd title="That draft is not here" text="Drafts are kept in the browser that made them." />;
  if (error) return <DeadEnd title="The setter’s tools could not be loaded" text={error} />;
  if (!result) return <Waiting title="Laying out the tools…" />;
  const [{ Workbench }, tools] = result;
  return <Workbench slot={slot} tools={tools} />;
}
