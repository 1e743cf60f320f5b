import { readFileSync } from "node:fs";
import { deflateRawSync } from "node:zlib";
import { test as base, expect, type Locator, type Page } from "@playwright/test";

export { expect };

/** A 4×4 with one solution, 1234 3412 2143 4321, and four empty squares: r1c3, r2c2, r3c1 and r4c4. */
export const SMALL = 'name = "Small"\nextends = "4x4"\ngivens = "12.4 3.12 .143 432."\n';

/** Every test fails on an uncaught error, a breach of the content security policy, or a request to another site. */
export const test = base.extend<{ watch: undefined }>({
  watch: [
    async ({ context, baseURL }, use) => {
      const faults: string[] = [];
      context.on("weberror", (error) => faults.push(String(error.error().stack)));
      context.on("console", (line) => line.type() === "error" && faults.push(line.text()));
      context.on("request", (request) => {
        if (!request.url().startsWith(`${baseURL}`) && /^(http|ws)/.test(request.url())) faults.push(request.url());
      });
      await use(undefined);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

export function link(toml: string, screen = "puzzle"): string {
  return `#/${screen}/1/${deflateRawSync(toml).toString("base64url")}`;
}

export function square(page: Page, name: string): Locator {
  return page.locator(`[role=gridcell][aria-label^="${name},"]`);
}

export async function expectSquare(page: Page, name: string, holds: string): Promise<void> {
  await expect(square(page, name)).toHaveAttribute("aria-label", `${name}, ${holds}`);
}

export function button(page: Page, name: string | RegExp): Locator {
  return page.getByRole("button", { name, exact: true });
}

export function messages(page: Page): Locator {
  return page.getByRole("region", { name: "Messages" });
}

export async function play(page: Page, toml: string): Promise<void> {
  await page.goto(link(toml));
  await expect(page.locator("[role=grid]")).toBeVisible();
}

/** With the pointer, as on a phone. */
export async function write(page: Page, name: string, symbol: string): Promise<void> {
  await square(page, name).click();
  await page.locator(".key", { hasText: symbol }).click();
}

export async function menu(page: Page, item: string): Promise<void> {
  await button(page, "Menu").click();
  await button(page, item).click();
}

/** The middle of a square, or of several, moved by so many squares. */
export async function pointAt(page: Page, name: string, right = 0, down = 0): Promise<[number, number]> {
  const box = await square(page, name).boundingBox();
  if (!box) throw new Error(`${name} is not on the board`);
  return [box.x + box.width * (0.5 + right), box.y + box.height * (0.5 + down)];
}

/** With a finger where the screen takes one, and else with the mouse. */
export async function drag(page: Page, names: string): Promise<void> {
  const points = await Promise.all(names.split(" ").map((name) => pointAt(page, name)));
  if (test.info().project.use.hasTouch) {
    const device = await page.context().newCDPSession(page);
    for (const [place, [x, y]] of points.entries()) {
      await device.send("Input.dispatchTouchEvent", {
        type: place ? "touchMove" : "touchStart",
        touchPoints: [{ x, y }],
      });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return;
  }
  for (const [place, point] of points.entries()) {
    await page.mouse.move(...point);
    if (place === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

export async function download(page: Page, name: string): Promise<Buffer> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await file.path());
}

/** Pastes some text on the page, or drops it there as a file. */
export async function give(page: Page, text: string, file?: string): Promise<void> {
  await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
  await page.evaluate(
    ([text = "", file]) => {
      const data = new DataTransfer();
      if (file) data.items.add(new File([text], file));
      else data.setData("text/plain", text);
      const init = { bubbles: true, clipboardData: data, dataTransfer: data };
      document.body.dispatchEvent(file ? new DragEvent("drop", init) : new ClipboardEvent("paste", init));
    },
    [text, file],
  );
}

interface Finding {
  ruleId: string;
  value: [level: string, outcome: string];
  message: string;
  snippet: string;
}

declare const ace: { Checker: new () => { check(root: Document, rules: string[]): Promise<{ results: Finding[] }> } };

/** IBM's Equal Access checker finds no violation of WCAG 2.2, and the screen is no wider than the window. */
export async function expectAccessible(page: Page): Promise<void> {
  await expect(page.locator("main")).toBeVisible();
  await page.evaluate(
    `${readFileSync("node_modules/accessibility-checker-engine/ace.js", "utf8")}; window.ace = ace; 0`,
  );
  const { checked, violations } = await page.evaluate(async () => {
    const { results } = await new ace.Checker().check(document, ["WCAG_2_2"]);
    const failed = results.filter(({ value }) => value.join() === "VIOLATION,FAIL");
    return { checked: results.length, violations: failed.map((it) => `${it.ruleId}: ${it.message} ${it.snippet}`) };
  });
  expect(checked).toBeGreaterThan(0);
  expect(violations).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
}
