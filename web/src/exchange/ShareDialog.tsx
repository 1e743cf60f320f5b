import { useState } from "preact/hooks";
import { work } from "../core/work";
import { reasonOf, sentence } from "../shell/notices";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { useWork } from "../ui/hooks";
import { Words } from "../ui/Words";
import { download, downloadPicture } from "./files";
import { linkTo } from "./link";

interface Props {
  title: string;
  toml: string;
  /** The file as its setter wrote it, if that differs. */
  source?: string;
  save?: string;
}

function Link({ label, link = "", isFirst }: { label: string; link: string | undefined; isFirst?: boolean }) {
  const [said, setSaid] = useState("Copy");
  // A page that is not served securely has no clipboard, and the link can still be copied by hand.
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      setSaid("Copied");
    } catch {
      setSaid("Copy it by hand");
    }
  };
  return (
    <div class="row">
      <label class="field grow">
        <span>{label}</span>
        <input readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      <Button label={said} look={isFirst ? "primary" : "plain"} isDisabled={!link} onClick={copy} />
    </div>
  );
}

export function ShareDialog({ title, toml, source = toml, save }: Props) {
  const own = useWork(() => linkTo(toml));
  const pad = useWork<{ text: string; warnings: string[] }>(async (signal) =>
    JSON.parse(await work("sudokuPadLink", [toml], signal)),
  );
  const [news, setNews] = useState("");
  const picture = (format: "svg" | "png" | "pdf") => {
    setNews("Drawing it…");
    downloadPicture(title, toml, format).then(
      (warnings) => setNews(warnings.map(sentence).join(" ")),
      (error) => setNews(reasonOf(error)),
    );
  };
  const padNews = pad.error ?? pad.result?.warnings.map(sentence).join(" ");
  return (
    <Dialog title="Share">
      <Link label="A link that holds the whole puzzle" link={own.result} isFirst />
      <Link label="A link to SudokuPad" link={pad.result?.text} />
      {!pad.result && !pad.error && <p class="muted patient">Making the link to SudokuPad…</p>}
      {padNews && (
        <p class="muted">
          <Words text={padNews} />
        </p>
      )}
      <h3>Download</h3>
      <div class="row">
        <Button label="PDF" onClick={() => picture("pdf")} />
        <Button label="PNG" onClick={() => picture("png")} />
        <Button label="SVG" onClick={() => picture("svg")} />
        <Button label="TOML" onClick={() => download(title, "toml", source)} />
        {save && <Button label="Saved game" onClick={() => download(title, "anydoku", save)} />}
      </div>
      <p class="muted" role="status">
        {news || (save && "A saved game has your moves, and opens here or in the terminal.")}
      </p>
    </Dialog>
  );
}
