import { tallies } from "../storage/wins";
import { Dialog } from "../ui/Dialog";

export function StatisticsDialog() {
  const [all, ...kinds] = tallies();
  return (
    <Dialog title="Statistics">
      <dl class="figures">
        {Object.entries({ Solved: all?.solved, "Days running": all?.streak, "Longest run": all?.longestStreak }).map(
          ([name, figure]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{figure ?? 0}</dd>
            </div>
          ),
        )}
      </dl>
      {all ? (
        <table>
          <thead>
            <tr>
              {["Variant", "Level", "Solved", "Best", "Average"].map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {kinds.map(({ variant, level, solved, best, average }) => (
              <tr key={`${variant} ${level}`}>
                <th scope="row">{variant}</th>
                <td>{level ?? "–"}</td>
                <td>{solved}</td>
                <td>{best}</td>
                <td>{average}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p class="muted">Solve a puzzle, and your times will be here.</p>
      )}
    </Dialog>
  );
}
