import { Matrix, SMACOF } from "@saehrimnir/druidjs";

import { distances, normals, patterns, rdm } from "../inputs.js";

/** @import { Case } from "../case.js" */

/** @type {(items: number) => Float64Array} */
const measured = (items) => distances(patterns(items, 30, items));

/**
 * Ratings on a scale of about ten steps.
 * @type {(items: number) => Float64Array}
 */
function rated(items) {
  const values = measured(items);
  const noise = normals(values.length, 1);
  return values.map((value, pair) => Math.max(1, Math.round(1.5 * value + 0.5 * noise[pair])));
}

/** @type {(values: Float64Array, items: number) => Matrix} */
function square(values, items) {
  const place = (/** @type {number} */ a, /** @type {number} */ b) => a * items - (a * (a + 3)) / 2 + b - 1;
  return new Matrix(items, items, (a, b) => (a === b ? 0 : values[place(Math.min(a, b), Math.max(a, b))]));
}

/** @type {(items: number, steps: number) => Case} */
const iteration = (items, steps) => ({
  name: `a SMACOF iteration, ${items} items`,
  per: steps,
  inputs: () => ({ values: measured(items), start: normals(2 * items, 2), steps }),
  likeness({ values, start }, engine) {
    const given = rdm(values);
    return () => engine.mds(given, { solver: "smacof", start, maxIterations: steps, tolerance: 0 }).stress1;
  },
  peers: [
    {
      name: "scikit-learn",
      target: 8,
      python: "iterations",
      agrees: (ours, theirs) => Math.abs(ours - theirs) < 1e-8,
    },
    {
      name: "DruidJS",
      target: 5,
      prepare({ values }) {
        const given = square(values, items);
        return () => new SMACOF(given, { metric: "precomputed", iterations: steps, epsilon: 0 }).transform();
      },
    },
  ],
});

/** @type {(ours: number, theirs: number) => boolean} */
const noWorse = (ours, theirs) => ours <= theirs;

/** @type {(model: "metric" | "nonmetric", items: number, make: typeof measured) => Case} */
const wholeFit = (model, items, make) => ({
  name: `a whole ${model} fit, ${items} ${make.name} items`,
  inputs: () => ({ values: make(items), model }),
  likeness({ values }, engine) {
    const given = rdm(values);
    return () => engine.mds(given, { model, start: "classical" }).stress1;
  },
  peers: [
    { name: "scikit-learn", target: model === "metric" ? 30 : 60, python: "default_fit", agrees: noWorse },
    { name: "scikit-learn, classical start", target: 2, python: "classical_start_fit", agrees: noWorse },
  ],
});

/** @type {(items: number) => Case} */
const classical = (items) => ({
  name: `classical scaling, ${items} items`,
  inputs: () => ({ values: rated(items) }),
  likeness({ values }, engine) {
    const given = rdm(values);
    return () => engine.mds(given, { model: "classical" }).eigenvalues?.[1];
  },
  peers: [
    {
      name: "scikit-learn",
      target: 2,
      python: "classical",
      agrees: (ours, theirs) => Math.abs(ours / theirs - 1) < 1e-9,
    },
  ],
});

export default [
  iteration(120, 200),
  iteration(1224, 100),
  classical(120),
  classical(1224),
  wholeFit("metric", 120, measured),
  wholeFit("metric", 120, rated),
  wholeFit("metric", 1224, measured),
  wholeFit("nonmetric", 120, measured),
  wholeFit("nonmetric", 120, rated),
  wholeFit("nonmetric", 1224, measured),
];
