import { readFileSync } from "node:fs";
import {
  button,
  drag,
  expect,
  expectAccessible,
  expectSquare,
  link,
  menu,
  messages,
  play,
  pointAt,
  SMALL,
  square,
  test,
  write,
} from "./support";

const EMPTY = 'extends = "4x4"\ngivens = "1... .... .... ...."';

test("the first screen has a picture of each variant, and one starts a game @phone", async ({ page }) => {
  await page.goto("./");
  const variants = readFileSync("../tests/fixtures/screens.toml", "utf8").split("# ---").length - 1;
  await expect(page.locator(".gallery li")).toHaveCount(variants);
  await page.getByRole("searchbox").fill("thermometers");
  await expect(button(page, /^Thermo /).locator("img")).toBeVisible();
  await expectAccessible(page);
  await button(page, /^Thermo /).click();
  await page.getByRole("radio", { name: "1" }).check();
  await expectAccessible(page);
  await button(page, "Play").click();
  await expect(page.getByRole("gridcell")).toHaveCount(81);
  await expectAccessible(page);
  await button(page, "Rules").click();
  await expect(page.getByRole("dialog")).toContainText("thermometer");
});

test("a conflict is explained, and a win is counted @phone", async ({ page }) => {
  await play(page, SMALL);
  await write(page, "r1c3", "1");
  await expectSquare(page, "r1c3", "1, breaks a rule");
  await expect(messages(page)).toContainText("row 1");
  await button(page, "Undo").click();
  await expectSquare(page, "r1c3", "empty");
  for (const [name, symbol] of Object.entries({ r1c3: "3", r2c2: "4", r3c1: "2", r4c4: "1" }))
    await write(page, name, symbol);
  await expect(messages(page)).toContainText("Solved in");
  await expectAccessible(page);
  await button(page, "All puzzles").click();
  await button(page, "Statistics").click();
  await expect(page.getByRole("row", { name: /4×4/ })).toBeVisible();
});

test("a drag selects, and each mode writes in the selection @phone", async ({ page }) => {
  await play(page, EMPTY);
  await drag(page, "r2c2 r3c3 r3c4");
  await expect(page.getByRole("gridcell", { selected: true })).toHaveCount(3);
  for (const [mode, key] of Object.entries({ Corner: "2", Centre: "3", Colour: "Green" })) {
    await button(page, mode).click();
    await page.locator(".key", { hasText: key }).click();
  }
  await square(page, "r3c3").click();
  await expect(messages(page)).toContainText("r3c3: empty; marks 3; corner marks 2; coloured green");
});

test("a double click selects equal digits, and Several adds to the selection", async ({ page }) => {
  const selected = page.getByRole("gridcell", { selected: true });
  await play(page, SMALL);
  await square(page, "r1c1").dblclick();
  await expect(selected).toHaveCount(3);
  await button(page, "Several").click();
  await square(page, "r4c4").click();
  await expect(selected).toHaveCount(4);
  await page.keyboard.press("Control+Shift+a");
  await expect(selected).toHaveCount(1);
});

test("the keys are SudokuPad's", async ({ page }) => {
  await play(page, EMPTY);
  for (const key of "ArrowDown Shift+Digit2 Control+Digit3 Control+Shift+Digit1 c Digit4".split(" "))
    await page.keyboard.press(key);
  await expect(messages(page)).toContainText("r2c2: empty; marks 34; corner marks 2; coloured red");
  for (const key of "z Shift+ArrowRight Digit2 Control+z Control+y".split(" ")) await page.keyboard.press(key);
  await expectSquare(page, "r2c3", "2, breaks a rule");
  await page.keyboard.press("Delete");
  await expectSquare(page, "r2c2", "empty");
  await page.keyboard.press("p");
  await expect(page.getByRole("grid")).toBeHidden();
});

test("the pen draws lines and borders, which are undone and kept as moves are @phone", async ({ page }) => {
  const strokes = async () =>
    (await page.locator('.board path[stroke-width="9"]').getAttribute("d"))?.match(/M/g)?.length;
  await play(page, EMPTY);
  await button(page, "Pen").click();
  await drag(page, "r2c1 r2c2 r3c3");
  await page.mouse.click(...(await pointAt(page, "r4c1", 0.47)));
  await expect.poll(strokes).toBe(3);
  await page.reload();
  await expect.poll(strokes).toBe(3);
  await button(page, "Pen").click();
  await page.mouse.click(...(await pointAt(page, "r4c2", -0.47)));
  await expect.poll(strokes).toBe(2);
  await button(page, "Undo").click();
  await expect.poll(strokes).toBe(3);
});

test("a hint comes in stages, and a check finds a mistake @phone", async ({ page }) => {
  await play(page, 'extends = "4x4"\ngivens = "1... ...2 ..4. 4..1"');
  await write(page, "r1c2", "3");
  await button(page, "Check").click();
  await expectSquare(page, "r1c2", "3, mistake");
  await menu(page, "Rewind to before a mistake");
  await expectSquare(page, "r1c2", "empty");
  await button(page, "Hint").click();
  await expect(button(page, "Tell me more")).toBeVisible();
  await expectAccessible(page);
  while (await button(page, "Tell me more").isVisible()) await button(page, "Tell me more").click();
  await button(page, "Do it").click();
  await expect(page.locator("[data-status]")).toHaveText("10 to go");
});

test("fog hides a given until a right entry lifts it", async ({ page }) => {
  await play(page, `${SMALL}fog = "r2c3-r3c4"`);
  await expectSquare(page, "r2c3", "empty, under fog");
  await write(page, "r1c3", "3");
  await expectSquare(page, "r2c3", "1, given");
  await expectSquare(page, "r3c3", "empty, under fog");
});

test("a layer and the borders of regions have tools of their own @phone", async ({ page }) => {
  await play(page, 'extends = ["4x4", "yin-yang"]');
  await button(page, "Shade").click();
  await square(page, "r1c1").click();
  await expect(messages(page)).toContainText("r1c1: empty; shaded");
  await page.goto(link('extends = "chaos"\nsize = 4'));
  await button(page, "Regions").click();
  await drag(page, "r1c1 r1c2 r1c3 r1c4");
  await square(page, "r1c2").click();
  await expect(messages(page)).toContainText("border below; joined left and right");
});

test("a puzzle is typed in reading order, and then played", async ({ page }) => {
  await page.goto("./");
  await button(page, /^4×4/).click();
  await page.getByText("More choices").click();
  await button(page, "Type in a puzzle").click();
  await expect(button(page, "Play it")).toBeVisible();
  await page.keyboard.type("1000...200404001");
  await button(page, "Play it").click();
  await expectSquare(page, "r3c3", "4, given");
  await expect(messages(page)).toContainText("one solution");
});

test("options take effect, and are kept", async ({ page }) => {
  await play(page, SMALL);
  await menu(page, "Options…");
  await page.getByRole("checkbox", { name: /^Strict mode/ }).check();
  await page.getByRole("radio", { name: "Dark" }).check();
  await expectAccessible(page);
  await page.reload();
  await write(page, "r1c3", "1");
  await expect(messages(page)).toContainText("row 1");
  await expectSquare(page, "r1c3", "empty");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

test("slow work can be cancelled, and the next is done", async ({ page }) => {
  await page.goto("./");
  await button(page, /^25×25/).click();
  await page.getByRole("radio", { name: "7" }).check();
  await button(page, "Play").click();
  await button(page, "Cancel").click();
  await button(page, "Play today’s puzzle").click();
  await expect(page.getByRole("heading", { level: 1 })).toContainText(new Date().toISOString().slice(0, 10));
});
