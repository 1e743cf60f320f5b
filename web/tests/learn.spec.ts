import { button, expect, expectAccessible, expectSquare, link, messages, test, write } from "./support";

test("a path goes forwards and back, with a picture of each step @phone", async ({ page }) => {
  const filled = page.locator('[role=gridcell]:not([aria-label*=", empty"])');
  await page.goto(
    link('extends = "4x4"\ngivens = "1... .... ..4. .4.."\nrules.thermo = "r1c1 r1c2 r1c3 r1c4"', "steps"),
  );
  await expect(page.getByRole("banner")).toContainText("Step 1 of");
  await expect(filled).toHaveCount(3);
  await expectAccessible(page);
  const first = await page.locator(".board svg").innerHTML();
  await button(page, "Next").click();
  expect(await page.locator(".board svg").innerHTML()).not.toBe(first);
  await button(page, "Back").click();
  expect(await page.locator(".board svg").innerHTML()).toBe(first);
  await page.keyboard.press("End");
  await expectSquare(page, "r1c4", "4");
});

test("the lesson leads a child through the first moves @phone", async ({ page }) => {
  await page.goto("#/learn");
  await expectAccessible(page);
  await button(page, "Start the lesson").click();
  await expect(messages(page)).toContainText("Row 1");
  await write(page, "r1c4", "4");
  await expect(messages(page)).toContainText("Column 1");
  await expectAccessible(page);
});

test("practice opens where its technique applies", async ({ page }) => {
  await page.goto("#/learn");
  await button(page, /^Naked pair/).click();
  await expect(messages(page)).toContainText("Find it here");
  await button(page, "Hint").click();
  await expect(button(page, "Tell me more")).toBeVisible();
  while (await button(page, "Tell me more").isVisible()) await button(page, "Tell me more").click();
  await button(page, "Do it").click();
  await expect(messages(page)).toContainText("That is the step");
});
