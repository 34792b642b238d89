import { distances, patterns, rdm } from "../inputs.js";

/** @import { Case } from "../case.js" */

/** @type {(items: number) => Float64Array} */
const measured = (items) => distances(patterns(items, 30, items));

/** @type {(ours: number, theirs: number) => boolean} */
const agrees = (ours, theirs) => Math.abs(ours / theirs - 1) < 1e-9;

/**
 * Likeness's time holds the cophenetic correlation and the leaf order too.
 * @type {(linkage: "single" | "complete" | "average" | "weighted" | "ward", items: number) => Case}
 */
const tree = (linkage, items) => ({
  name: `${linkage} linkage, ${items} items`,
  inputs: () => ({ values: measured(items), method: linkage }),
  likeness({ values }, engine) {
    const given = rdm(values);
    return () => engine.cluster(given, { linkage }).merges.reduce((sum, merge) => sum + merge[2], 0);
  },
  peers: [
    { name: "SciPy, linkage alone", target: 1, python: "heights", agrees },
    { name: "SciPy, the same work", target: 2, python: "whole_tree", agrees },
  ],
});

/** @type {(kind: string, items: number, power: number, limit: number) => Case} */
const triangles = (kind, items, power, limit) => ({
  name: `the axioms, ${items} items, ${kind}`,
  limit,
  inputs: () => ({ values: measured(items).map((value) => value ** power) }),
  likeness({ values }, engine) {
    const given = rdm(values);
    return () => engine.axioms(given).triangle.violated;
  },
});

export default [
  ...[1224, 5000].flatMap((items) => [tree("single", items), tree("average", items), tree("ward", items)]),
  tree("complete", 5000),
  tree("weighted", 5000),
  triangles("every triple whole", 1224, 1, 1000),
  triangles("many triples broken", 1224, 4, 1000),
  triangles("triples sampled", 5000, 1, 2000),
];
