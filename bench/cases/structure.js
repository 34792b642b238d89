import { SIZES, measured, rdm, rdms, triangle, views } from "../inputs.js";
import { peer, within } from "../peers.js";

/** @import { Case } from "../case.js" */
/** @import { Kind } from "../inputs.js" */

const LINKAGES = /** @type {const} */ (["single", "complete", "average", "weighted", "ward"]);

/**
 * Likeness's time holds the cophenetic correlation and the leaf order too.
 * @type {(linkage: (typeof LINKAGES)[number], kind: Kind | "measured", items: number) => Case}
 */
const tree = (linkage, kind, items) => ({
  name: `${linkage} linkage, ${items} ${kind} items`,
  inputs: () => ({ values: triangle(kind, items), method: linkage }),
  likeness({ values }, engine) {
    const given = rdm(values);
    return () => engine.cluster(given, { linkage }).merges.reduce((sum, merge) => sum + merge[2], 0);
  },
  // SciPy takes no missing pairs.
  peers:
    kind === "gappy"
      ? []
      : [
          peer("SciPy, the same work", "whole_tree"),
          peer("SciPy, linkage alone", "heights", within(1e-8), 1),
        ],
});

/** @type {(items: number) => Case} */
const cut = (items) => ({
  name: `a cut and its adjusted Rand index, ${items} items`,
  inputs: () => ({ values: measured(items), clusters: 8 }),
  likeness({ values, clusters }, engine) {
    const tree = engine.cluster(rdm(values));
    const classes = tree.order.map((_, item) => item % clusters);
    return () => engine.adjustedRand(engine.cut(tree, clusters), classes);
  },
  peers: [peer("SciPy and scikit-learn", "cut")],
});

/** @type {(draws: number, raters: number, items: number) => Case} */
const stability = (draws, raters, items) => ({
  name: `cluster stability, ${draws} draws of ${raters > 1 ? `${raters} raters of ` : ""}${items} tied items`,
  inputs: () => ({ raters: views("tied", items, raters), draws, clusters: 8 }),
  likeness({ raters, clusters }, engine) {
    const given = rdms(raters);
    return () => Math.max(...engine.clusterStability(given[1] ? given : given[0], { clusters, draws }).sizes);
  },
  // The two sides draw different samples, so the answer is the size of the largest cluster.
  peers: [peer("SciPy and scikit-learn", "stability")],
});

/** @type {(items: number) => Case} */
const clouds = (items) => ({
  name: `the test against 49 clouds, ${items} tied items`,
  inputs: () => ({ values: triangle("tied", items) }),
  likeness({ values }, engine) {
    const given = rdm(values);
    return () => engine.clusterTest(given, { draws: 49 }).p;
  },
});

/** @type {(kind: Kind | "measured", items: number) => Case} */
const axioms = (kind, items) => ({
  name: `the axioms, ${items} ${kind} items`,
  limit: items < 5000 ? 1000 : 2000,
  inputs: () => ({ values: triangle(kind, items) }),
  likeness({ values }, engine) {
    const given = rdm(values);
    return () => engine.axioms(given).triangle.violated;
  },
});

export default [
  ...LINKAGES.flatMap((linkage) => [14, 120, 1224].map((items) => tree(linkage, "measured", items))),
  ...[tree("single", "measured", 5000), tree("average", "tied", 5000), tree("ward", "measured", 5000)],
  ...[tree("average", "tied", 1224), tree("average", "gappy", 1224)],
  ...SIZES.map(cut),
  ...[stability(199, 1, 14), stability(199, 1, 120), stability(20, 1, 1224), stability(2, 1, 5000)],
  ...[stability(199, 200, 14), stability(49, 200, 120)],
  ...SIZES.map(clouds),
  ...SIZES.map((items) => axioms("measured", items)),
  ...[axioms("tied", 1224), axioms("gappy", 1224)],
];
