import { distances, normals, patterns, rdm } from "../inputs.js";

/** @import { Case } from "../case.js" */
/** @import { Method } from "../../www/engine/js/likeness.js" */

/**
 * Noisy views of one geometry, an upper triangle to a row.
 * @type {(count: number, items: number, seed: number) => import("../inputs.js").Matrix}
 */
function views(count, items, seed) {
  const truth = distances(patterns(items, 30, items));
  const values = normals(count * truth.length, seed).map(
    (noise, place) => truth[place % truth.length] + noise,
  );
  return { values, shape: [count, truth.length] };
}

/** @type {(matrix: import("../inputs.js").Matrix) => ReturnType<typeof rdm>[]} */
const rdms = ({ values, shape: [count, pairs] }) =>
  Array.from({ length: count }, (_, row) => rdm(values.subarray(row * pairs, (row + 1) * pairs)));

/** @type {(width: number) => (ours: number, theirs: number) => boolean} */
const within = (width) => (ours, theirs) => Math.abs(ours - theirs) < width;

/** @type {(method: Method, peer: string, target: number) => Case} */
const comparison = (method, peer, target) => ({
  name: `${method} between two RDMs of 1224 items`,
  inputs: () => ({ two: views(2, 1224, 1), method }),
  likeness({ two }, engine) {
    const [a, b] = rdms(two);
    return () => engine.compare(a, b, { method }).value;
  },
  peers: [{ name: peer, target, python: "comparison", agrees: within(1e-9) }],
});

/** @type {Case} */
const bootstrap = {
  name: "100 bootstrap draws of 6 models, 8 subjects and 92 items, by Spearman with ceilings",
  inputs: () => ({ models: views(6, 92, 2), subjects: views(8, 92, 3), draws: 100 }),
  likeness({ models, subjects, draws }, engine) {
    const [candidates, group] = [rdms(models), rdms(subjects)];
    return () => engine.bootstrap(candidates, group, { over: "both", draws }).models[0].high;
  },
  // The two draw different samples, so the top of the first model's interval agrees only roughly.
  peers: [{ name: "rsatoolbox", target: 30, python: "bootstrap", agrees: within(0.04) }],
};

export default [
  comparison("spearman", "SciPy", 2),
  comparison("pearson", "SciPy", 1),
  comparison("kendall-b", "SciPy", 1),
  comparison("whitened-cosine", "rsatoolbox", 2),
  bootstrap,
];
