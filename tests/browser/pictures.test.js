import assert from "node:assert/strict";

import { plain } from "../pictures.js";
import { drop, pageTest, panel } from "./page.js";
import { rectangle } from "./tables.js";

const MAGENTA = [255, 0, 255];
const pictures = [
  plain("North.bmp", MAGENTA),
  plain("east.bmp", [0, 200, 0]),
  plain("south.bmp", [0, 200, 30]),
];

const magentaPixels = (page, name) =>
  page.getByRole("img", { name, exact: true }).evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xffff00ff).length;
  });

pageTest("pictures named after the items become their thumbnails", async (page) => {
  await drop(page, rectangle);
  assert.equal(await magentaPixels(page, "Map"), 0);
  await drop(page, ...pictures);
  await page.getByText("Shown on the items that they are named after").waitFor();
  assert.ok((await magentaPixels(page, "Map")) > 400);
  assert.ok((await magentaPixels(page, "Heatmap")) > 400);
});

pageTest("pictures dropped alone are mapped by their pixels", async (page) => {
  await drop(page, ...pictures);
  assert.match(await page.getByRole("complementary").innerText(), /3 items × 3,072 channels/);
  assert.match(await panel(page, "Dissimilarities").innerText(), /Most alike:\s+east – south/);
  assert.ok((await magentaPixels(page, "Map")) > 400);
});
