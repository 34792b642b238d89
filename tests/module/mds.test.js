import assert from "node:assert/strict";
import { test } from "node:test";

import { elbow, generalization, init, mds } from "../../dist/engine/likeness.js";

await init();

const bands = { labels: ["a", "b", "c", "d"], values: Float64Array.of(0.4, 0.3, 0.9, 0.5, 0.7, 0.6) };
const start = [0.8, 0.3, 0.2, 0.7, 0.7, 0.8, 0.3, 0.3];

test("a start is a name, an array or a typed array", () => {
  for (const given of [start, Float64Array.from(start)]) {
    const map = mds(bands, { solver: "smacof", start: given, maxIterations: 1 });
    assert.deepEqual([map.rawStress.toFixed(7), map.iterations, map.stop], ["0.2060901", 1, "limit"]);
  }
  assert.equal(mds(bands, { start: "classical" }).rawStress.toFixed(7), "0.0016731");
});

test("a wrong option is named, in a fit and in an elbow", () => {
  for (const call of [mds, elbow]) {
    assert.throws(() => call(bands, { start: "pca" }), /start.*classical.*random/);
    assert.throws(() => call(bands, { start: [1, 2] }), /8 coordinates/);
    assert.throws(() => call(bands, { dimensions: 3 }), /dimensions/);
  }
  assert.throws(() => elbow(bands, { maxDims: 11 }), /maxDims/);
});

test("a map says what its reader should know", () => {
  assert.match(mds(bands, { solver: "gradient", start, rate: 0.5 }).notes[0], /Lower the learning rate/);
  assert.deepEqual(mds(bands).notes, []);
});

test("the elbow ends where the items span no more, and has a band unless told not to", () => {
  const { stress1, shuffled } = elbow(bands);
  assert.deepEqual([stress1.length, shuffled.low.length, shuffled.high.length], [3, 3, 3]);
  assert.equal(elbow(bands, { shuffles: 0 }).shuffled, undefined);
});

test("Shepard's law needs similarities", () => {
  const distances = { kind: "dissimilarity", name: "miles", labels: ["a", "b"], values: [0, 1, 1, 0] };
  assert.throws(() => generalization(distances, bands), /“miles” holds none/);
});
