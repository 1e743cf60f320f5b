import { catalogue } from "../core/start";
import { capitalised } from "../shell/notices";
import { Segments } from "../ui/Choice";

export function LevelChoice({ level, onChange }: { level: number | null; onChange: (level: number | null) => void }) {
  const { levels } = catalogue();
  const numbers = levels.map((_, place): [number, string] => [place + 1, `${place + 1}`]);
  return (
    <div class="field">
      <span>Level: {level ? capitalised(levels[level - 1] ?? "") : "the usual one for this variant"}</span>
      <Segments label="Level" options={[[null, "Usual"], ...numbers]} value={level} onChange={onChange} />
    </div>
  );
}
