// `npm run bench`, after a build. CORPUS names a folder of TOML puzzles; without it, the samples of the variants serve.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { button, expect, give, play, test } from "./support";

const SAMPLES = readFileSync("../tests/fixtures/screens.toml", "utf8").split("# ---\n").slice(1);

function row(what: string, figure: string, target: string): void {
  console.log(`| ${what} | ${figure} | ${target} |`);
}

function spread(times: number[]): string {
  const sorted = times.toSorted((one, other) => one - other);
  const at = (share: number) => sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, of ${times.length}`;
}

test("the download before the first move", async ({ page, context, baseURL }) => {
  const files = new Set<string>();
  context.on("request", (request) => files.add(request.url()));
  await page.goto("./");
  await button(page, "Play today’s puzzle").click();
  await expect(page.getByRole("grid")).toBeVisible();
  const names = [...files]
    .filter((url) => url.startsWith(`${baseURL}`))
    .map((url) => url.slice(`${baseURL}`.length) || "index.html");
  const file = (name: string) => readFileSync(join("dist", name));
  const compressed = {
    Brotli: (name: string) => file(name.startsWith("assets/") ? `${name}.br` : name),
    gzip: (name: string) => gzipSync(file(name)),
  };
  for (const [method, read] of Object.entries(compressed)) {
    const bytes = names.reduce((sum, name) => sum + read(name).length, 0);
    row(`the download before the first move, with ${method}`, `${(bytes / 1e6).toFixed(3)} MB`, "1.5 MB");
  }
});

/** The page's own work for each key: from the event, through script, style and layout, to the end of its paint. */
async function timeKeys(page: Page): Promise<string> {
  await expect(page.getByRole("dialog")).toBeHidden();
  // Unlike the time on the clock, the time of the page's thread hardly depends on what else the machine is doing.
  const device = await page.context().newCDPSession(page);
  await device.send("Performance.enable", { timeDomain: "threadTicks" });
  const used = async () => {
    const { metrics } = await device.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN);
  };
  const [times, processorTimes]: [number[], number[]] = [[], []];
  for (let count = 0; count < 60; count++) {
    const key = count % 2 ? "ArrowRight" : `Digit${(count % 9) + 1}`;
    const before = await used();
    const time = page.evaluate(async (code) => {
      // The wait for the screen's next refresh is left out, by pressing the key as a frame begins.
      const start = await new Promise<number>((resolve) =>
        requestAnimationFrame(() => {
          resolve(performance.now());
          document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: code, code, bubbles: true }));
        }),
      );
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    }, key);
    times.push(await time);
    processorTimes.push((await used()) - before);
  }
  return `${spread(times)}; in processor time, ${spread(processorTimes)}`;
}

test("a key's way to its frame", async ({ page, context, baseURL }) => {
  for (const variant of ["killer", "samurai"]) {
    await page.goto("./");
    await play(page, SAMPLES.find((toml) => toml.startsWith(`# ${variant}\n`)) ?? "");
    await page.keyboard.press("Escape");
    await page.keyboard.press("m");
    row(`a key, in a ${variant} full of pencil marks`, await timeKeys(page), "16 ms");
  }
  // The generator keeps a worker busy for as long as the keys take.
  const solver = await context.newPage();
  await solver.goto(baseURL ?? "");
  await button(solver, /^25×25/).click();
  await solver.getByRole("radio", { name: "7" }).check();
  await page.bringToFront();
  await page.goto("./");
  await play(page, SAMPLES.find((toml) => toml.startsWith("# killer\n")) ?? "");
  await page.keyboard.press("Escape");
  await page.keyboard.press("m");
  await button(solver, "Play").click();
  const times = await timeKeys(page);
  await expect(solver.getByText("Making your puzzle")).toBeVisible();
  row("the same killer, while the solver runs", times, "16 ms");
});

test("a setter's verdict", async ({ page }) => {
  const folder = process.env.CORPUS;
  const names = folder ? readdirSync(folder).filter((name) => name.endsWith(".toml")) : [];
  const puzzles = folder ? names.map((name) => readFileSync(join(folder, name), "utf8")) : SAMPLES;
  await page.goto("#/set");
  await give(page, 'extends = "4x4"');
  const times: number[] = [];
  for (const toml of puzzles) {
    // From the paste that replaces the text, to the verdict in the page. One that takes over 10 s counts as 10 s.
    await page.locator(".cm-content").press("Control+a");
    const time = page.locator(".cm-content").evaluate(async (editor, toml) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", toml);
      const start = performance.now();
      editor.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, composed: true }));
      await new Promise((resolve) => setTimeout(resolve));
      // Polling would add to the time, since a browser spaces repeated timers 4 ms apart.
      await new Promise<void>((resolve) => {
        const look = () => {
          if (document.querySelector(".verdict.wait")) return;
          observer.disconnect();
          resolve();
        };
        const observer = new MutationObserver(look);
        observer.observe(document.body, { subtree: true, childList: true, attributeFilter: ["class"] });
        setTimeout(resolve, 10_000);
        look();
      });
      return document.querySelector(".verdict")?.textContent?.includes("mistake")
        ? Number.NaN
        : performance.now() - start;
    }, toml);
    times.push(await time);
  }
  expect(times).not.toContain(Number.NaN);
  row("a setter's verdict", spread(times), "a median of 50 ms");
});
