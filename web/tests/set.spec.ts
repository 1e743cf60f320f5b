import type { Page } from "@playwright/test";
import {
  button,
  download,
  drag,
  expect,
  expectAccessible,
  expectSquare,
  give,
  pointAt,
  square,
  test,
  write,
} from "./support";

const verdict = (page: Page) => page.getByRole("region", { name: "Verdict" });
const editor = (page: Page) => page.locator(".cm-content");

async function draft(page: Page, toml: string): Promise<void> {
  await page.goto("#/set");
  await give(page, toml);
  await expect(verdict(page)).toBeVisible();
}

async function tool(page: Page, name: string): Promise<void> {
  await button(page, "All clues").click();
  await page.getByRole("searchbox").fill(name);
  await page.getByRole("dialog").getByText(name, { exact: true }).click();
}

async function source(page: Page): Promise<string> {
  await button(page, "Share").click();
  const text = String(await download(page, "TOML"));
  await button(page, "Close").click();
  return text;
}

test("a puzzle is drawn, finished, tried and kept @phone", async ({ page }) => {
  await page.goto("#/set");
  await expectAccessible(page);
  await button(page, "4×4").click();
  await expect(verdict(page)).toContainText("Many solutions");
  await button(page, "Cage").click();
  await drag(page, "r1c1 r1c2");
  await page.getByRole("textbox", { name: "Sum" }).fill("3");
  await button(page, "Thermo").click();
  await drag(page, "r4c1 r3c2 r3c3");
  await expect(verdict(page)).toContainText("Many solutions");
  await expectAccessible(page);
  await button(page, "Finish it").click();
  await expect(verdict(page)).toContainText(/One solution Level \d/);
  await button(page, "Test-play").click();
  await page.getByRole("link", { name: "Back to the draft" }).click();
  await button(page, "Undo").click();
  await page.reload();
  await expect(verdict(page)).toContainText("Many solutions");
  expect(await source(page)).toMatch(/^# Draw.*cells = "r1c1 r1c2", sum = 3.*"r4c1 r3c2 r3c3"/s);
});

test("taps and keys draw each form of clue, a defined one too", async ({ page }) => {
  await draft(page, 'extends = "6x6"\n[define.mine]\nlook = { line = "red" }\ntest = "sum(cells) > 4"\n');
  await button(page, "Mine").click();
  await square(page, "r5c1").click();
  for (const key of ["Shift+ArrowRight", "Shift+PageDown", "Enter"]) await page.keyboard.press(key);
  await button(page, "Black dot").click();
  await page.mouse.click(...(await pointAt(page, "r1c1", 0.45)));
  await button(page, "Sandwich").click();
  await page.mouse.click(...(await pointAt(page, "r3c6", 0.9)));
  await button(page, "Little killer").click();
  await page.mouse.click(...(await pointAt(page, "r1c3", 0.3, -0.9)));
  await tool(page, "Quadruple");
  await page.mouse.click(...(await pointAt(page, "r2c2", 0.4, 0.4)));
  await page.keyboard.type("25");
  await tool(page, "Clone");
  await drag(page, "r1c5 r1c6");
  await drag(page, "r4c1 r4c2");
  const text = await source(page);
  expect(text).toContain('"r5c1 r5c2 r6c3"');
  expect(text).toContain('"r1c1 r1c2"');
  expect(text).toContain('cells = "r3c6 r3c5 r3c4 r3c3 r3c2 r3c1"');
  expect(text).toContain('cells = "r1c4 r2c5 r3c6"');
  expect(text).toContain('values = [2, 5], cells = "r2c2 r2c3 r3c2 r3c3"');
  expect(text).toContain('cells = "r1c5 r1c6", copy = "r4c1 r4c2"');
});

test("what clashes, and what is spare, is named", async ({ page }) => {
  const findings = page.getByRole("region", { name: "Findings" });
  await draft(page, 'extends = "4x4"\ngivens = "1... ...2 ..4. 4..1"\n[rules]\nthermo = ["r1c1 r1c2"]\n');
  await expect(verdict(page)).toContainText("One solution");
  await page.getByRole("radio", { name: "Spare clues" }).check();
  await expect(findings).toContainText(/could remove.*The thermo\w* at r1c1/);
  await write(page, "r1c2", "1");
  await expect(verdict(page)).toContainText("No solution");
  await expect(findings).toContainText(/cannot all hold.*The 1 at r1c2/);
  await button(page, /^Delete the thermo/).click();
  await expect(editor(page)).not.toContainText("thermo");
});

test("the editor completes, underlines and moves the board, and shares its undo @phone", async ({ page, isMobile }) => {
  await draft(page, '# mine\nextends = "4x4"\n');
  await write(page, "r2c2", "3");
  if (isMobile) await page.getByRole("radio", { name: "TOML" }).check();
  await expect(editor(page)).toContainText(/# mine.*\. 3 \. \./);
  await editor(page).click();
  await page.keyboard.press("Control+End");
  await page.keyboard.insertText("[rules]\n");
  await page.keyboard.type("whisp");
  await page.getByRole("option", { name: /^whisper/ }).click();
  await expect(editor(page)).toContainText('whisper = "r1c1');
  await page.keyboard.insertText("\nthremo = true");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("thremo");
  await expect(verdict(page)).toContainText("Did you mean thermo?");
  await expectAccessible(page);
  await expectSquare(page, "r2c2", "3, given");
  while ((await button(page, "Undo").getAttribute("aria-disabled")) !== "true") await page.keyboard.press("Control+z");
  await expect(square(page, "r2c2")).toHaveAttribute("aria-label", /^r2c2, empty/);
});

test("a draft with a mistake keeps its name, and its board takes no changes", async ({ page }) => {
  await draft(page, 'name = "Mine"\nextends = "4x4"\n');
  await editor(page).press("Control+End");
  await page.keyboard.insertText("oops");
  await page.reload();
  await write(page, "r1c1", "1");
  await expect(page.getByRole("alert")).toContainText("Mend it");
  await page.getByRole("link", { name: "All drafts" }).click();
  await expect(page.getByRole("link", { name: /Mine/ })).toContainText("4×4");
});

test("regions, the size and the rules of the whole board can be changed", async ({ page }) => {
  await draft(page, 'extends = "classic"\n');
  await button(page, "Size, rules").click();
  await page.getByRole("spinbutton", { name: "Rows" }).fill("5");
  await button(page, "Resize").click();
  await page.getByRole("checkbox", { name: /^Anti king/ }).check();
  await expectAccessible(page);
  await button(page, "Close").click();
  await expect(page.getByRole("gridcell")).toHaveCount(25);
  await button(page, "Regions").click();
  await drag(page, "r1c1 r1c2 r2c2 r3c2 r3c3");
  expect(await source(page)).toMatch(/size = 5.*anti-king = true.*boxes = false.*A A .*\n. A .*\n. A A /s);
});
