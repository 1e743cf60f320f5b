import { readFileSync } from "node:fs";
import { button, expect, expectSquare, link, play, SMALL, square, test, write } from "./support";

test("a game survives a reload, and two tabs keep both their games", async ({ page, context }) => {
  await play(page, SMALL);
  await write(page, "r1c3", "3");
  const other = await context.newPage();
  await other.goto(page.url());
  await write(other, "r2c2", "4");
  await write(page, "r3c1", "2");
  await expect(page.getByText("Both are kept")).toBeVisible();
  await Promise.all([page.reload(), other.reload()]);
  for (const [tab, second, third] of [
    [page, "empty", "2"],
    [other, "4", "empty"],
  ] as const) {
    await expectSquare(tab, "r1c3", "3");
    await expectSquare(tab, "r2c2", second);
    await expectSquare(tab, "r3c1", third);
  }
});

test("what version 1 stored still opens", async ({ page }) => {
  const stored: Record<string, string> = JSON.parse(readFileSync("tests/fixtures/storage-1.json", "utf8"));
  await page.addInitScript((stored) => localStorage.length || Object.assign(localStorage, stored), stored);
  await page.goto("./");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await button(page, "Statistics").click();
  await expect(page.getByRole("row", { name: /4×4/ })).toContainText("1:05");
  await button(page, "Close").click();
  await button(page, "Continue").click();
  await expectSquare(page, "r1c3", "3");
  await page.goto("#/set");
  await page.getByRole("link", { name: /Kept draft/ }).click();
  await expect(page.locator(".cm-content")).toContainText("# a comment");
  await page.goto("#/puzzle/1/y0vMTVWwVVAKzk3MyVHiSq0oSc1LKQaJmFSYKHGlZ5al5oG5hkZ6JgrGeoZGCnqGJsYKJsZGekpcAA");
  await expectSquare(page, "r4c3", "2, given");
});

test("a damaged game is reported, and left as it is", async ({ page }) => {
  const record = JSON.stringify({ text: "anydoku save 2\n{" });
  await page.addInitScript((record) => localStorage.setItem("anydoku/1/game/bad", record), record);
  await page.goto("#/play/bad");
  await expect(page.getByRole("alert")).toContainText("damaged");
  expect(await page.evaluate(() => localStorage.getItem("anydoku/1/game/bad"))).toBe(record);
});

test("a damaged draft is reported", async ({ page }) => {
  await page.addInitScript(() => localStorage.setItem("anydoku/1/draft/bad", '{"text": "size'));
  await page.goto("#/set/bad");
  await expect(page.getByRole("alert")).toContainText("damaged");
});

test("a panic is reported, and a reload goes on from the last move", async ({ browser, baseURL }) => {
  // In a context of its own, since the panic is an uncaught error.
  const page = await browser.newPage({ baseURL });
  await play(page, SMALL);
  await write(page, "r1c3", "3");
  await square(page, "r2c2").click();
  // No input is known to cause one, so the next call that returns text is made to end as a panic does.
  await page.evaluate(() => {
    TextDecoder.prototype.decode = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });
  await page.keyboard.press("4");
  await expect(page.getByText("Reload the page")).toBeVisible();
  await page.reload();
  await expectSquare(page, "r1c3", "3");
  await page.close();
});

for (const [state, name] of Object.entries({ full: "QuotaExceededError", blocked: "SecurityError" })) {
  test(`storage that is ${state} is reported once, and play goes on`, async ({ page }) => {
    await page.addInitScript((name) => {
      const refuse = () => {
        throw new DOMException("", name);
      };
      if (name === "SecurityError") Object.defineProperty(window, "localStorage", { get: refuse });
      else Storage.prototype.setItem = refuse;
    }, name);
    await play(page, SMALL);
    await expect(page.getByText(`storage is ${state}`)).toBeVisible();
    await button(page, "Dismiss").click();
    await write(page, "r1c3", "3");
    await page.getByRole("link", { name: "All puzzles" }).click();
    await button(page, "Continue").click();
    await expectSquare(page, "r1c3", "3");
    await expect(page.getByText("storage is")).toBeHidden();
  });
}

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });

  test("it can be installed, and every part works offline", async ({ page, context }) => {
    await play(page, SMALL);
    await write(page, "r1c3", "3");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    const { errors, data } = await (await context.newCDPSession(page)).send("Page.getAppManifest");
    expect([errors, JSON.parse(data ?? "").display]).toEqual([[], "standalone"]);
    await context.setOffline(true);
    await page.reload();
    await expectSquare(page, "r1c3", "3");
    await page.goto(link(SMALL, "steps"));
    await expect(page.getByRole("banner")).toContainText("Step 1 of 4");
    await page.goto("index.html#/set");
    await button(page, "New puzzle").click();
    await expect(page.getByRole("region", { name: "Verdict" })).toContainText("Many solutions");
  });
});

test("the page refuses a script that is not one of its files", async ({ browser, baseURL }) => {
  // In a context of its own, since the refusal is logged as an error.
  const page = await browser.newPage();
  await page.goto(baseURL ?? "");
  const refused = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.head.append(Object.assign(document.createElement("script"), { text: "document.title = 'run'" }));
      }),
  );
  expect(refused).toBe("script-src-elem");
  await page.close();
});
