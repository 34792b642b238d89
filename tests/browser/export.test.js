import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { drop, pageTest, panel, press, settled } from "./page.js";
import {
  choose,
  exported,
  matrixFile,
  menu,
  numbersOf,
  rowsOf,
  smallFile,
  svgTexts,
  uneven,
  visit,
} from "./saving.js";
import { LABELS } from "./views.js";

const value = (a, b) => (a === 1 && b === 3 ? "" : uneven(a, b) / 3);
const AWKWARD = matrixFile("awkward distances.csv", LABELS, value);
const expected = LABELS.map((_, a) =>
  LABELS.map((_, b) => (a === b ? 0 : value(Math.min(a, b), Math.max(a, b)) || NaN)),
);

/** The pixels of an image file, as the browser shows it on a canvas of one size. */
const rendered = (page, { content }, type) =>
  page.evaluate(
    async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      const context = new OffscreenCanvas(120, 90).getContext("2d");
      const whole = new OffscreenCanvas(image.width, image.height);
      whole.getContext("2d").drawImage(image, 0, 0);
      context.imageSmoothingQuality = "high";
      context.drawImage(whole, 0, 0, 120, 90);
      return { width: image.width, pixels: [...context.getImageData(0, 0, 120, 90).data] };
    },
    `data:${type};base64,${content.toString("base64")}`,
  );

pageTest(
  "a figure's PNG and SVG show the same picture, on white even in the dark",
  async (page) => {
    await drop(page, AWKWARD);
    for (const figure of ["Map", "Heatmap", "Stress trace"]) {
      const png = await rendered(page, await exported(page, `${figure}: PNG`), "image/png");
      const svg = await rendered(page, await exported(page, `${figure}: SVG`), "image/svg+xml");
      assert.equal(png.width, 3 * svg.width);
      assert.deepEqual(png.pixels.slice(0, 4), [255, 255, 255, 255]);
      const ink = png.pixels.reduce((sum, value) => sum + 255 - value, 0);
      const gap = png.pixels.reduce((sum, value, place) => sum + Math.abs(value - svg.pixels[place]), 0);
      assert.ok(ink > 20_000 && gap < ink / 2, `${figure}: they differ by ${gap} of ${ink}`);
    }
    assert.deepEqual(
      (await svgTexts(page, await exported(page, "Map: SVG"))).filter(
        (text) => LABELS.includes(text) || text.includes("<img"),
      ).length,
      LABELS.length,
    );
  },
  { colorScheme: "dark" },
);

pageTest("an RDM's CSV is safe in a spreadsheet, and it and the .npy read back unchanged", async (page) => {
  await drop(page, AWKWARD);
  const [csv, npy] = [
    await exported(page, "Dissimilarities: CSV"),
    await exported(page, "Dissimilarities: .npy"),
  ];
  assert.deepEqual(
    rowsOf(csv)[0].slice(1),
    LABELS.map((label) => (/^[=@]/.test(label) ? `'${label}` : label)),
  );
  assert.deepEqual(numbersOf(csv), expected);
  assert.deepEqual([...new Float64Array(new Uint8Array(npy.content.subarray(128)).buffer)], expected.flat());

  await drop(page, smallFile("other"));
  await drop(page, csv);
  assert.deepEqual((await exported(page, "Dissimilarities: CSV")).content, csv.content);
  assert.ok((await svgTexts(page, await exported(page, "Map: SVG"))).includes("=1+1"));
  await drop(page, npy);
  assert.deepEqual(numbersOf(await exported(page, "Dissimilarities: CSV")), expected);
});

pageTest("the coordinates have the stress that the statistics and the methods give", async (page) => {
  await drop(page, smallFile("item"));
  await choose(page, "Dimensions", "3-D");
  const points = numbersOf(await exported(page, "Coordinates: CSV"));
  let [raw, squares] = [0, 0];
  for (const [b, point] of points.entries()) {
    for (const [a, other] of points.slice(0, b).entries()) {
      const distance = Math.hypot(...point.map((x, axis) => x - other[axis]));
      [raw, squares] = [raw + (uneven(a, b) - distance) ** 2, squares + distance ** 2];
    }
  }
  const statistics = Object.fromEntries(rowsOf(await exported(page, "Map statistics: CSV")));
  assert.ok(Math.abs(statistics["Stress-1"] - Math.sqrt(raw / squares)) < 1e-12);

  await press(page, "Methods paragraph: Show", await menu(page, "Export"));
  const methods = await page.getByRole("dialog", { name: "Methods" }).innerText();
  const stress = Math.sqrt(raw / squares).toFixed(3);
  for (const part of [
    "6 items",
    "3 dimensions",
    " metric",
    "SMACOF",
    "seed 0",
    "1e-6",
    "98th",
    `was ${stress}`,
  ]) {
    assert.ok(methods.includes(part), `${part} is not in: ${methods}`);
  }
});

pageTest("the GIF has a frame for each state of a short run, and they move", async (page) => {
  await visit(page, `${page.url().split("#")[0]}#v=1&map.steps=3`);
  const reading = await panel(page, "Map").locator(".reading").innerText();
  const gif = await exported(page, "Map: GIF");
  const script = `import sys
from PIL import Image, ImageSequence
frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(Image.open(sys.argv[1]))]
print(len({frame.crop((0, 60, *frame.size)).tobytes() for frame in frames}), *frames[-1].getpixel((0, 0)), (59, 91, 219) in {c for _, c in frames[-1].getcolors()})`;
  assert.equal(execFileSync("python", ["-c", script, gif.path]).toString().trim(), "4 255 255 255 True");
  await settled(page);
  assert.equal(await panel(page, "Map").locator(".reading").innerText(), reading);
});
