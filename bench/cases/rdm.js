import { Matrix, cosine, distance_matrix } from "@saehrimnir/druidjs";

import { labels, patterns } from "../inputs.js";

/** @import { Case, Prepare } from "../case.js" */
/** @import { Dataset, Measure } from "../../www/engine/js/likeness.js" */

/** @type {(ours: Float64Array, theirs: number[]) => boolean} */
const agrees = (ours, theirs) =>
  theirs.every((value, pair) => Math.abs(ours[pair] - value) <= 1e-8 * Math.max(1, Math.abs(value)));

/**
 * The rows are one run after another.
 * @type {Prepare<{ data: import("../inputs.js").Matrix, measure: Measure, runs?: number }>}
 */
function likeness({ data, measure, runs = 1 }, engine) {
  const [length, channels] = data.shape;
  const items = length / runs;
  const rows = Array.from({ length }, (_, row) => ({ item: row % items, run: `${Math.floor(row / items)}` }));
  /** @type {Dataset} */
  const dataset = {
    ...{ name: "", labels: labels(items), groups: {}, notes: [], questions: [] },
    ...{ kind: "patterns", channels, values: data.values, rows: runs > 1 ? rows : undefined },
  };
  return () => engine.rdm(dataset, { measure }).values;
}

/** @type {(measure: Measure, items: number, channels: number, target: number) => Case} */
const plain = (measure, items, channels, target) => ({
  name: `${measure}, ${items} × ${channels}`,
  inputs: () => ({ data: patterns(items, channels, items), measure }),
  likeness,
  peers: [{ name: "SciPy", target, python: "distances", agrees }],
});

/** @type {(items: number, scipy: number, druid: number) => Case} */
function correlation(items, scipy, druid) {
  const test = plain("correlation", items, 4096, scipy);
  test.peers?.push({
    name: "DruidJS (cosine)",
    target: druid,
    prepare({ data }) {
      const matrix = new Matrix(items, 4096, (row, column) => data.values[row * 4096 + column]);
      return () => distance_matrix(matrix, cosine);
    },
  });
  return test;
}

/** @type {Case[]} */
export default [
  correlation(120, 2, 2),
  correlation(1224, 3, 5),
  { ...plain("euclidean", 5000, 512, 2), limit: 2000 },
  plain("cityblock", 1224, 512, 2),
  plain("seuclidean", 1224, 512, 2),
  {
    name: "crossnobis with shrinkage, 92 items × 8 runs × 2000",
    inputs: () => ({ data: patterns(92 * 8, 2000, 1), measure: "crossnobis", runs: 8 }),
    likeness,
    peers: [
      { name: "rsatoolbox", target: 2, python: "crossnobis", agrees },
      { name: "rsatoolbox with scikit-learn", target: 2, python: "crossnobis_with_scikit_learn", agrees },
    ],
  },
];
