import { readFileSync } from "node:fs";
import type { Locator } from "@playwright/test";
import {
  button,
  download,
  expect,
  expectAccessible,
  expectSquare,
  give,
  link,
  menu,
  play,
  SMALL,
  test,
  write,
} from "./support";

test("a puzzle goes out in each format, and its links come back in @phone", async ({ page }) => {
  await play(page, `${SMALL}rules.thermo = "r1c1 r1c2"`);
  await write(page, "r1c3", "3");
  await menu(page, "Share or save…");
  await expect(page.getByLabel("A link to SudokuPad")).toHaveValue(/^https:\/\/sudokupad\.app\//);
  await expectAccessible(page);
  expect(String(await download(page, "PDF"))).toMatch(/^%PDF/);
  expect(String((await download(page, "PNG")).subarray(1, 4))).toBe("PNG");
  expect(String(await download(page, "SVG"))).toContain("<svg");
  expect(String(await download(page, "TOML"))).toContain('thermo = ["r1c1 r1c2"]');
  const save = String(await download(page, "Saved game"));
  const links = await Promise.all([/whole puzzle/, /SudokuPad/].map((label) => page.getByLabel(label).inputValue()));
  for (const text of links) {
    await page.goto("#/");
    await give(page, text);
    await expectSquare(page, "r1c3", "empty");
    await expect(page.locator(".rules")).toContainText("thermometer");
  }
  await give(page, save, "mine.anydoku");
  await expectSquare(page, "r1c3", "3");
});

test("a setter's words, and what could not be read, are shown before the game starts @phone", async ({ page }) => {
  await page.goto("./");
  await give(page, `description = "Cats sit on even digits."\n${SMALL}\n# ---\n${SMALL}`);
  await expect(page.getByRole("dialog")).toContainText(/Only the first puzzle.*Cats sit.*What the game checks/);
  await expectAccessible(page);
  await button(page, "Start").click();
  await write(page, "r1c3", "3");
  await expectSquare(page, "r1c3", "3");
});

test("the terminal's saves open", async ({ page }) => {
  for (const name of ["save-1", "save-2", "layers-2", "practice-2"]) {
    const save = readFileSync(`../tests/fixtures/${name}.anydoku`, "utf8");
    await page.goto("#/");
    await give(page, save, `${name}.anydoku`);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(JSON.parse(save.split("\n")[1] ?? "").title);
  }
});

test("bad input gets the core's message, and loses nothing @phone", async ({ page }) => {
  await play(page, SMALL);
  await write(page, "r1c3", "3");
  await give(page, "[rules]\nthremo = true");
  await expect(page.getByRole("alert")).toContainText("there is no rule thremo");
  await expect(page.getByRole("textbox")).toHaveValue("[rules]\nthremo = true");
  await expectAccessible(page);
  await give(page, "123456789");
  await expect(page.getByRole("textbox")).toHaveValue("123456789");
  await give(page, "anydoku save 99\n", "new.anydoku");
  await expect(page.getByRole("alert")).toContainText("saved in format 99");
  await button(page, "Close").click();
  await expectSquare(page, "r1c3", "3");
});

test("a drag that slips neither opens a link as a puzzle nor closes a dialog", async ({ page }) => {
  const slip = async (from: Locator) => {
    await from.hover();
    await page.mouse.down();
    await page.mouse.move(300, 150, { steps: 6 });
    await page.mouse.move(310, 152);
    await page.mouse.up();
  };
  await page.goto("./");
  await slip(page.getByRole("link", { name: "Set" }));
  await button(page, "Open").click();
  await expect(page.getByRole("textbox")).toHaveValue("");
  await page.getByRole("textbox").fill("1234");
  await slip(page.getByRole("textbox"));
  await expect(page.getByRole("textbox")).toHaveValue("1234");
  await page.mouse.click(5, 300);
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("the licences are those of the packages, the crates and the fonts", async ({ request }) => {
  const licences = await (await request.get("licences.md")).text();
  for (const holder of ["preact", "toml_edit", "DejaVu"]) expect(licences).toMatch(new RegExp(`^## .*${holder}`, "m"));
});

test("a link that is cut short, too large or too new says so", async ({ page }) => {
  const links = { "cut short": link(SMALL).slice(0, -9), "2 MB": link("#".repeat(3 << 20)), newer: "#/puzzle/2/AA" };
  for (const [reason, address] of Object.entries(links)) {
    await page.goto(address);
    await expect(page.getByRole("alert")).toContainText(reason);
  }
});

test("a puzzle's text stays text", async ({ page }) => {
  const markup = "</text><a id='x'>&amp;</a>";
  const text = JSON.stringify(markup);
  await play(
    page,
    `name = ${text}\ndescription = ${text}\nextends = "4x4"\nsymbols = "<>&'"\ndrawings = [{ text = ${text}, at = "r2c2" }]`,
  );
  await expect(page.getByRole("dialog")).toContainText(markup);
  await button(page, "Start").click();
  await page.keyboard.press("<");
  await expectSquare(page, "r1c1", "<");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(markup);
  await expect(page.locator(".board svg")).toContainText(markup);
  await expect(page.locator("#x")).toHaveCount(0);
});
