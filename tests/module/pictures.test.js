import assert from "node:assert/strict";
import { before, test } from "node:test";

import { init, rdm, read } from "../../dist/engine/likeness.js";
import { plain } from "../pictures.js";

before(init);
const given = (...files) => read(files.map(({ name, content }) => ({ name, bytes: Buffer.from(content) })));
const [red, orange, blue] = [
  [255, 0, 0],
  [255, 120, 0],
  [0, 0, 255],
];

test("pictures alone are a dataset of pixels, with folders as categories", async () => {
  const [pixels] = await given(
    plain("set/warm/red.bmp", red),
    plain("set/warm/orange.bmp", orange),
    plain("set/cool/blue.bmp", blue),
  );
  assert.deepEqual(
    [pixels.labels, pixels.groups],
    [["red", "orange", "blue"], { category: ["warm", "warm", "cool"] }],
  );
  // Red and orange differ by 120 in the green of each of 32 × 32 pixels.
  assert.ok(Math.abs(rdm(pixels, { measure: "euclidean" }).values[0] - 120 * 32) < 1e-6);
});

test("pictures that macOS named illustrate labels with composed accents", async () => {
  const names = ["émeu", "zèbre", "héron"];
  const pictures = names.map((name) => plain(`${name.normalize("NFD")}.bmp`, red));
  const content = `name,u,v\n${names.map((name, row) => `${name},${row}.5,1`).join("\n")}`;
  const datasets = await given({ name: "units.csv", content }, ...pictures);
  assert.deepEqual(
    datasets.map(({ name }) => name),
    ["units.csv"],
  );
});

test("pictures with the same name are told apart by their folders", async () => {
  const [pixels] = await given(
    plain("warm/1.bmp", red),
    plain("warm/2.bmp", orange),
    plain("cool/1.bmp", blue),
  );
  assert.deepEqual(pixels.labels, ["warm/1", "warm/2", "cool/1"]);
});

test("pictures of a table's items are no dataset themselves", async () => {
  const table = { name: "distances.csv", content: ",Red,Orange,Blue\nRed,0,1,4\nOrange,1,0,4\nBlue,4,4,0" };
  const datasets = await given(
    table,
    plain("red.bmp", red),
    plain("orange.bmp", orange),
    plain("blue.bmp", blue),
  );
  assert.deepEqual(
    datasets.map(({ name }) => name),
    ["distances.csv"],
  );
});

test("a lone, damaged or outsize picture is refused by name", async () => {
  const { content } = plain("", red);
  await assert.rejects(given({ name: "lone.bmp", content }), /lone\.bmp.*three or more/);
  await assert.rejects(given({ name: "cut.bmp", content: content.subarray(0, 80) }), /cut\.bmp/);
  content.writeInt32LE(60_000, 18);
  content.writeInt32LE(60_000, 22);
  await assert.rejects(given({ name: "vast.bmp", content }), /vast\.bmp/);
});
