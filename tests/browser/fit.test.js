// The figures that judge a map: the elbow, the Shepard diagram, the eigenvalues, the starts and Shepard's law.
import assert from "node:assert/strict";

import { drop, pageTest, panel, press, settled } from "./page.js";

/** A square table of `value` of the distance between each two points. */
function table(name, points, value = (distance) => distance) {
  const labels = points.map((_, item) => `p${item}`);
  const distance = (a, b) => Math.hypot(...a.map((coordinate, axis) => coordinate - b[axis]));
  const rows = points.map((a, i) => [labels[i], ...points.map((b, j) => value(distance(a, b), i, j))]);
  return { name, content: [["", ...labels], ...rows].map((row) => row.join(",")).join("\n") };
}

const box = Array.from({ length: 27 }, (_, k) => [
  k % 3,
  1.1 * (Math.floor(k / 3) % 3),
  1.2 * Math.floor(k / 9),
]);
const rectangle = [0, 1, 2, 3].map((k) => [4 * (k % 2), 2 * Math.floor(k / 2)]);

const text = (page, title) => panel(page, title).innerText();
const canvas = (page, title) => panel(page, title).locator("canvas");

async function choose(page, title, label, option) {
  await panel(page, title).getByLabel(label, { exact: true }).selectOption(option);
  await settled(page);
}

async function type(page, title, ...keys) {
  await canvas(page, title).focus();
  for (const key of keys) await page.keyboard.press(key);
  await settled(page);
}

pageTest("the elbow finds a box's three dimensions, and a click or a key maps in them", async (page) => {
  await drop(page, table("distances.csv", box));
  assert.match(await text(page, "Elbow"), /little is gained after 3 dimensions/);
  await type(page, "Elbow", "ArrowRight");
  assert.match(await text(page, "Map"), /Stress-1 0\.000/);
  assert.match(await text(page, "Elbow"), /3-D: 0\.000, shuffled 0\.[12]/);

  const { width, height } = await canvas(page, "Elbow").boundingBox();
  await canvas(page, "Elbow").click({ position: { x: width - 12, y: height / 2 } });
  assert.equal(await panel(page, "Map").getByLabel("Dimensions").inputValue(), "8-D");
});

pageTest("the Shepard diagram follows the model, and lights its worst pair everywhere", async (page) => {
  const spoilt = (distance, i, j) => (i * j === 2 * 13 ? 6 : distance);
  await drop(page, table("distances.csv", box.slice(0, 18), spoilt));
  const before = await canvas(page, "Map").screenshot();
  await type(page, "Shepard diagram", "ArrowRight");
  assert.match(await text(page, "Dissimilarities"), /p2 – p13\s+given 6/);
  assert.notDeepEqual(await canvas(page, "Map").screenshot(), before);

  await drop(
    page,
    table("cubed distances.csv", box.slice(0, 9), (distance) => distance ** 3),
  );
  assert.doesNotMatch(await text(page, "Shepard diagram"), /R² 1\.00/);
  await choose(page, "Map", "Model", "Non-metric");
  assert.match(await text(page, "Shepard diagram"), /R² 1\.00, near the steps/);
});

pageTest("a cell of the heatmap lights its pair in the Shepard diagram", async (page) => {
  await drop(page, table("distances.csv", box));
  const before = await canvas(page, "Shepard diagram").screenshot();
  const { width, height } = await canvas(page, "Dissimilarities").boundingBox();
  await canvas(page, "Dissimilarities").hover({ position: { x: 0.7 * width, y: 0.3 * height } });
  await settled(page);
  assert.notDeepEqual(await canvas(page, "Shepard diagram").screenshot(), before);
});

pageTest("classical MDS shows its eigenvalues, and negative ones", async (page) => {
  await drop(page, table("distances.csv", rectangle));
  await choose(page, "Map", "Model", "Classical");
  assert.match(await text(page, "Eigenvalues"), /100% in the map, none negative/);
  // Four corners, each 2 from the middle along the long side.
  await type(page, "Eigenvalues", "ArrowRight");
  assert.match(await text(page, "Eigenvalues"), /16, or 80% of all/);
  await canvas(page, "Eigenvalues").blur();
  await drop(
    page,
    table("squared distances.csv", box, (distance) => distance ** 2),
  );
  assert.match(await text(page, "Eigenvalues"), /\d\d% negative/);
});

pageTest("starts end in different minima, and the worst can be put on the map", async (page) => {
  await drop(page, table("distances.csv", box));
  await press(page, "Starts");
  const [, best, worst] = (await text(page, "Starts")).match(
    /of 12 ends? at Stress-1 (0\.\d+), the worst at (0\.\d+)/,
  );
  assert.ok(Number(best) < Number(worst));
  await type(page, "Starts", ...Array(13).fill("ArrowRight"), "Enter");
  assert.ok((await text(page, "Map")).includes(`Stress-1 ${worst}`));
});

pageTest("Shepard's law is found on the map, and in another dataset's distances", async (page) => {
  await drop(
    page,
    table("similarity.csv", box, (distance) => Math.exp(-0.8 * distance)),
  );
  await press(page, "Shepard’s law");
  await choose(page, "Shepard’s law", "Dimensions", "3-D");
  assert.match(await text(page, "Shepard’s law"), /The exponential fits best/);

  await drop(page, table("distances.csv", box.slice(0, 20)));
  await panel(page, "Shepard’s law")
    .getByRole("button", { name: /Plot similarity/ })
    .click();
  await settled(page);
  assert.match(await text(page, "Shepard’s law"), /exponential R² 1\.000\s+1 exp\(−0\.8 d\)/);
  assert.match(await text(page, "Shepard’s law"), /190 pairs, from 20 of 27 items, matched by label/);
});
