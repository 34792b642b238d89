import assert from "node:assert/strict";
import { test } from "node:test";

import {
  adjustedRand,
  axioms,
  cluster,
  clusterStability,
  clusterTest,
  cut,
  init,
} from "../../dist/engine/likeness.js";

await init();

/** Items on a line, at these places. */
const line = (...places) => ({
  labels: places.map((place) => `at ${place}`),
  values: Float64Array.from(places.flatMap((a, item) => places.slice(item + 1).map((b) => Math.abs(a - b)))),
});

test("a tree survives JSON, and is cut by count or by height", () => {
  const tree = JSON.parse(JSON.stringify(cluster(line(0, 1, 10, 12, 14.5), { linkage: "single" })));
  assert.deepEqual(tree.merges.at(-1), [5, 7, 9, 5]);
  assert.deepEqual(cut(tree, 2), [2, 2, 1, 1, 1]);
  assert.deepEqual(cut(tree, { height: 2 }), cut(tree, 3));
  assert.equal(adjustedRand(cut(tree, 2), ["low", "low", "high", "high", "high"]), 1);
});

test("what is no tree, no cut or no linkage is named", () => {
  const tree = cluster(line(0, 1, 3));
  assert.throws(() => cut(tree, 4), /1 to 3 clusters/);
  assert.throws(() => cut(tree, 1.5), /whole number/);
  assert.throws(() => cut({ merges: [[0, 7, 1, 2]] }, 1), /Merge 0/);
  assert.throws(() => cluster(line(0, 1, 3), { linkage: "median" }), /linkage/);
  assert.throws(() => adjustedRand([1], [1, 2]), /same items/);
});

test("two far groups are stable, over items and over raters, and are no cloud", () => {
  const groups = line(...Array.from({ length: 30 }, (_, item) => item + (item % 2) * 500));
  assert.deepEqual(clusterStability(groups, { draws: 20 }).jaccard, [1, 1]);
  assert.deepEqual(clusterStability([groups, groups], { draws: 20 }).sizes, [15, 15]);
  assert.equal(clusterTest(groups, { draws: 99 }).p, 0.01);
});

test("a broken triangle comes with its names", () => {
  const { triangle } = axioms({ labels: ["a", "b", "c"], values: Float64Array.of(1, 5, 2) });
  assert.deepEqual(triangle.worst, [
    { items: [0, 1, 2], labels: ["a", "b", "c"], values: [5, 1, 2], excess: 2 },
  ]);
});
