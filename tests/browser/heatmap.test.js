import assert from "node:assert/strict";

import { button, drop, pageTest, panel, press, settled } from "./page.js";
import { csv, rectangle } from "./tables.js";

const heatmap = (page) => page.getByRole("img", { name: "Heatmap" });
const reading = (page) => panel(page, "Dissimilarities").locator(".reading");
const picture = (page) => heatmap(page).evaluate((canvas) => canvas.toDataURL());

pageTest("pointing at a cell gives its value, and lights its pair on the map", async (page) => {
  await drop(page, rectangle);
  assert.match(
    await reading(page).innerText(),
    /Most alike:\s+north – west, tied with 1 other\s+Least alike: north – south/,
  );
  const mapPicture = () =>
    page.getByRole("img", { name: "Map", exact: true }).evaluate((canvas) => canvas.toDataURL());
  const unlit = await mapPicture();
  const { width, height } = await heatmap(page).boundingBox();
  await heatmap(page).hover({ position: { x: 0.85 * width, y: 0.42 * height } });
  await reading(page).getByText("given 5, on the map 5").waitFor();
  assert.match(await reading(page).innerText(), /east – west/);
  assert.notEqual(await mapPicture(), unlit);
});

pageTest("the keyboard reaches every cell", async (page) => {
  await drop(page, rectangle);
  await heatmap(page).press("ArrowRight");
  await reading(page).getByText("given 4").waitFor();
  await heatmap(page).press("ArrowRight");
  await heatmap(page).press("ArrowDown");
  await reading(page).getByText("given 3").waitFor();
});

pageTest("zoom, ranks and percentiles each change the picture, and can be undone", async (page) => {
  const first = await picture(page);
  const changesAndReturns = async (change, undo) => {
    await change();
    await settled(page);
    assert.notEqual(await picture(page), first);
    await undo();
    await settled(page);
    assert.equal(await picture(page), first);
  };
  const clipAt = async (percentile) => {
    await page.getByLabel("Highest percentile").fill(percentile);
    await page.keyboard.press("Enter");
  };
  await changesAndReturns(
    () => press(page, "Ranks"),
    () => press(page, "Ranks"),
  );
  await heatmap(page).press("+");
  await page.getByLabel("More heatmap settings").click();
  await changesAndReturns(
    () => {},
    () => button(page, "Show the whole matrix").click(),
  );
  await changesAndReturns(
    () => clipAt("60"),
    () => clipAt("98"),
  );
});

pageTest("a category gives the means within and between", async (page) => {
  const rows = [
    ["a", "up", 1, 2, 3],
    ["b", "down", 3, 2, 1],
    ["c", "up", 2, 4, 6],
    ["d", "down", 6, 4, 2],
  ];
  await drop(page, csv("slopes.csv", [["item", "category", "u1", "u2", "u3"], ...rows]));
  assert.match(await reading(page).innerText(), /Mean 0 within categories, 2 between/);
});
