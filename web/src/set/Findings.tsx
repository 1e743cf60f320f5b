import { useEffect, useState } from "preact/hooks";
import type { Blame } from "../core/types";
import { randomSeed, work } from "../core/work";
import { showSteps } from "../exchange/link";
import { capitalised, reasonOf, sentence, warn } from "../shell/notices";
import { Button } from "../ui/Button";
import { Segments } from "../ui/Choice";
import { Icon, type IconName } from "../ui/Icon";
import { Words } from "../ui/Words";
import type { Showing, Studio } from "./studio";

type Props = { studio: Studio };

/** Any change to the draft takes this button away, and so cancels its work. */
function Finish({ studio }: Props) {
  const [job, setJob] = useState<AbortController>();
  useEffect(() => () => job?.abort(), [job]);
  const start = () => {
    const started = new AbortController();
    setJob(started);
    work("finish", [studio.draft.toml() ?? "", randomSeed()], started.signal)
      .then((givens) => studio.edit({ givens }))
      .catch((error) => warn(reasonOf(error)))
      .finally(() => setJob(undefined));
  };
  return <Button label={job ? "Stop finishing" : "Finish it"} onClick={job ? () => setJob(undefined) : start} />;
}

function headline(studio: Studio): [IconName, string, string] {
  const { fault } = studio.view.value;
  const { verdict, rating, failure } = studio.checker.findings.value;
  if (fault) {
    const help = fault.help ? ` ${sentence(fault.help)}` : "";
    return [
      "warning",
      fault.line ? `A mistake in line ${fault.line}` : "A mistake in the TOML",
      sentence(fault.message) + help,
    ];
  }
  if (!verdict) return failure ? ["warning", "No verdict", failure] : ["wait", "Checking…", ""];
  if (verdict.count === "none") return ["warning", "No solution", "A dashed outline shows what clashes."];
  if (verdict.count === "many") return ["many", "Many solutions", "Add clues or givens."];
  const level = rating && `Level ${rating.level} (${rating.name}). Hardest step: ${rating.hardest}.`;
  return ["check", "One solution", level ?? (failure ? "It was not rated." : "Rating it…")];
}

export function Verdict({ studio }: Props) {
  const [icon, title, more] = headline(studio);
  return (
    <section class={`verdict ${icon}`} aria-label="Verdict">
      <Icon name={icon} />
      <p role="status">
        <strong>{title}</strong>{" "}
        <span>
          <Words text={more} />
        </span>
      </p>
      {icon === "many" && <Finish studio={studio} />}
    </section>
  );
}

function Parts({ studio, blame, isClash }: Props & { blame: Blame; isClash: boolean }) {
  const clash = blame.isCutShort ? "These cannot all hold, though fewer may be enough:" : "These cannot all hold:";
  const spare = "You could remove any one of these, though perhaps not two:";
  const point = (squares: number[]) => {
    studio.take("digit");
    const onBoard = squares.filter((square) => square < studio.view.value.labels.length);
    if (onBoard.length > 0) studio.selection.value = onBoard;
  };
  if (blame.parts.length === 0) return isClash ? null : <p>Every given and clue is needed.</p>;
  if (!isClash && studio.showing.value !== "spare") {
    const count = blame.parts.length;
    return <p>{count === 1 ? "One given or clue is spare." : `${count} givens and clues are spare.`}</p>;
  }
  return (
    <>
      <p>{isClash ? clash : spare}</p>
      <ul class="chips">
        {blame.parts.map(({ title, squares }, place) => (
          <li key={place}>
            <button type="button" onClick={() => point(squares)}>
              {capitalised(title)}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}

export function Findings({ studio }: Props) {
  const { verdict, blame, candidates, failure } = studio.checker.findings.value;
  const isUnique = verdict?.count === "one";
  const isWorking = verdict && !failure && !(verdict.count === "many" ? candidates : blame);
  const options: [Showing, string][] = [
    ["givens", "Puzzle only"],
    ["answers", isUnique ? "Solution" : "True candidates"],
  ];
  if (isUnique) options.push(["spare", "Spare clues"]);
  const showing = studio.showing.value === "spare" && !isUnique ? "answers" : studio.showing.value;
  const show = (wanted: Showing) => {
    studio.showing.value = wanted;
  };
  return (
    <section class="findings" aria-label="Findings">
      <Segments label="Show on the board" options={options} value={showing} onChange={show} />
      {studio.view.value.isUnchecked && <p>A rule that is only in the description is not applied.</p>}
      {verdict && failure && <p class="error">{failure}</p>}
      {isWorking && <p class="muted patient">Looking closer…</p>}
      {candidates && (
        <p class="muted">
          The small digits are those that some solution has there. A square that could hold anything is left blank.
        </p>
      )}
      {blame?.claimFault && <p class="error">The file’s solution is wrong: {blame.claimFault}.</p>}
      {blame && <Parts studio={studio} blame={blame} isClash={!isUnique} />}
      {isUnique && (
        <Button label="Step through its solving path" onClick={() => showSteps(studio.draft.toml() ?? "")} />
      )}
    </section>
  );
}
