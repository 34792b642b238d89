import assert from "node:assert/strict";
import { test } from "node:test";

import { average, init, rdm, simulateNoise } from "../../dist/engine/likeness.js";

await init();

const labels = ["a", "b", "c"];
const patterns = {
  name: "layer",
  kind: "patterns",
  labels,
  channels: 3,
  values: [0, 0, 1, 3, 4, NaN, 6, 8, 2],
};
const ratings = { kind: "similarity", top: 8, labels, values: [8, 4, 2, 4, 8, 1, 2, 1, 8] };

/** @type {(work: () => unknown, message: RegExp) => void} */
const refuses = (work, message) =>
  assert.throws(work, (error) => error.constructor === Error && message.test(error.message));

test("an RDM says which channels it left out", () => {
  const { name, values, notes } = rdm(patterns, { measure: "euclidean" });
  assert.deepEqual([name, values], ["layer", Float64Array.of(5, 10, 5)]);
  assert.match(notes.join(), /1 channel has missing values/);
});

test("similarities take a conversion, and a dataset stands for its RDM in an average", () => {
  assert.deepEqual(rdm(ratings, { conversion: "log" }).values, Float64Array.of(2, 4, 8).map(Math.log));
  const mean = average([ratings, { labels: ["B.png", "A.png"], values: [6] }]);
  assert.deepEqual([mean.labels, mean.values], [labels, Float64Array.of(5, 6, 7)]);
});

test("bad input is a plain Error that names the cause", () => {
  refuses(() => rdm(patterns), /layer: “a” has the same value/);
  refuses(() => rdm(patterns, { measure: "manhattan" }), /manhattan/);
  refuses(() => rdm(patterns, { metric: "cosine" }), /metric/);
  refuses(() => rdm({ ...patterns, channels: 2 }), /3 × 2 numbers/);
  refuses(() => average([]), /nothing to average/);
  refuses(() => simulateNoise([0]), /level/);
});

test("the noise simulation gives a value per measure and level", () => {
  const [{ measure, bias, correlation }] = simulateNoise([0.1, 1], { measures: ["sqeuclidean"], draws: 10 });
  assert.equal(measure, "sqeuclidean");
  assert.ok(Math.abs(bias[0]) < 0.02 && Math.abs(bias[1] - 0.5) < 0.06 && correlation[0] > correlation[1]);
});
