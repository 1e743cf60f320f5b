import { useMemo, useState } from "preact/hooks";
import { catalogue } from "../core/start";
import type { Variant } from "../core/types";
import { playNew, playTutorial } from "../play/starting";
import { showDialog } from "../shell/dialogs";
import { Page } from "../shell/Page";
import { go } from "../shell/route";
import { allIn } from "../storage/slot";
import { Button } from "../ui/Button";
import { Picture } from "../ui/Picture";
import { matches, Search } from "../ui/Search";
import { Shelf } from "../ui/Shelf";
import { NewGameDialog } from "./NewGameDialog";
import { StatisticsDialog } from "./StatisticsDialog";
import { pictureOf } from "./samples";

const FAVOURITES = "classic killer thermo arrow jigsaw kropki whisper renban sandwich diagonal".split(" ");

function Gallery({ title, variants }: { title: string; variants: Variant[] }) {
  if (variants.length === 0) return null;
  return (
    <div>
      <h3>{title}</h3>
      <ul class="gallery">
        {variants.map((variant) => (
          <li key={variant.name}>
            <button type="button" class="card" onClick={() => showDialog(<NewGameDialog variant={variant} />)}>
              <Picture draw={pictureOf(variant.name)} />
              <strong>{variant.title}</strong>
              <small>{variant.about}</small>
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Home() {
  const games = useMemo(() => allIn("game").filter(({ isListed }) => isListed), []);
  const [query, setQuery] = useState("");
  const all = catalogue().variants;
  const favourites = FAVOURITES.flatMap((favourite) => all.filter(({ name }) => name === favourite));
  const others = all.filter((variant) => !favourites.includes(variant));
  const isSize = ({ name }: Variant) => /^\d/.test(name);
  const found = (variants: Variant[]) =>
    variants.filter(({ name, title, about }) => matches(query, name, title, about));
  const [latest] = games;
  const playDaily = () => playNew({ variants: [], level: null }, { daily: true });
  return (
    <Page section="">
      <section class="hero">
        <h1>{latest ? "Welcome back" : "Any Sudoku you like"}</h1>
        {!latest && <p>Play {all.length} variants, or drop in a puzzle from anywhere. It all stays on this device.</p>}
        <div class="row">
          {latest && <Button icon="play" label="Continue" look="primary" onClick={() => go("play", latest.name)} />}
          <Button label="Play today’s puzzle" look={latest ? "plain" : "primary"} onClick={playDaily} />
          {!latest && <Button label="New to Sudoku?" look="quiet" onClick={playTutorial} />}
          <Button icon="chart" label="Statistics" look="quiet" onClick={() => showDialog(<StatisticsDialog />)} />
        </div>
      </section>
      {latest && (
        <section>
          <h2>Your games</h2>
          <Shelf folder="game" all={games} />
        </section>
      )}
      <section>
        <div class="heading">
          <h2>Variants</h2>
          <Search label="Find a variant" query={query} onChange={setQuery} />
        </div>
        <Gallery title="Best known" variants={found(favourites)} />
        <Gallery title="Smaller and larger" variants={found(others.filter(isSize))} />
        <Gallery title="More variants, from A to Z" variants={found(others.filter((variant) => !isSize(variant)))} />
        {found(all).length === 0 && <p class="muted">No variant has those words. In Set you can define your own.</p>}
      </section>
      <a class="licences" href="./licences.md" target="_blank" rel="noreferrer">
        Licences
      </a>
    </Page>
  );
}
