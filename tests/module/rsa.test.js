import assert from "node:assert/strict";
import { test } from "node:test";

import { bootstrap, compare, init, mantel, noiseCeiling } from "../../dist/engine/likeness.js";

await init();

const rdm = (labels, ...values) => ({ labels: [...labels], values: Float64Array.from(values) });
const rising = rdm("abcd", 1, 2, 3, 4, 5, 6);
const swapped = rdm("abcd", 2, 1, 3, 4, 5, 6);
// Spearman's 1 − 6 Σ d² / (m³ − m), with two ranks changing places.
const ONE_SWAP = 1 - 12 / 210;
const near = (found, expected) =>
  assert.ok(Math.abs(found - expected) < 1e-12, `${found} is not ${expected}`);

test("a comparison says what it left out", () => {
  const { value, items, pairs, leftOut, notes } = compare(rising, rdm("cba", 30, 20, 10));
  near(value, 1);
  assert.deepEqual([items, pairs, leftOut, notes.length], [3, 3, ["d"], 1]);
});

test("Mantel gives its null distribution", () => {
  const { value, permutations, histogram } = mantel(rising, swapped, { permutations: 100 });
  near(value, ONE_SWAP);
  assert.deepEqual([permutations, histogram.counts.reduce((sum, count) => sum + count)], [100, 100]);
});

test("two subjects have a ceiling, and one has none", () => {
  const { lower, splitHalf } = noiseCeiling([rising, swapped]);
  near(lower, ONE_SWAP);
  near(splitHalf.value, ONE_SWAP);
  const alone = bootstrap([rising, swapped], [swapped], { draws: 20 });
  near(alone.models[0].value, ONE_SWAP);
  assert.deepEqual([alone.over, "ceiling" in alone, alone.differences.length], ["items", false, 1]);
});

test("an RDM without a name is called by its argument", () => {
  const flat = rdm("abcd", 1, 1, 1, 1, 1, 1);
  assert.throws(() => compare(rising, flat), /“b” is constant/);
  assert.throws(() => bootstrap([rising, flat], [rising]), /“models\[1\]” is constant/);
});
