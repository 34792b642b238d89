// Seeded inputs that the cases share.
import { Randomizer } from "@saehrimnir/druidjs";

/** @typedef {{ values: Float64Array, shape: number[] }} Matrix */

export const SIZES = [14, 120, 1224, 5000];

/**
 * Standard normal numbers, by the Box–Muller transform.
 * @param {number} length
 * @param {number} seed
 */
export function normals(length, seed) {
  const generator = new Randomizer(seed);
  const normal = () =>
    Math.sqrt(-2 * Math.log(1 - generator.random)) * Math.cos(2 * Math.PI * generator.random);
  return Float64Array.from({ length }, normal);
}

/**
 * Activations as a network's layer has them: items in eight classes, on channels of falling variance.
 * @param {number} items
 * @param {number} channels
 * @param {number} seed
 * @returns {Matrix}
 */
export function patterns(items, channels, seed) {
  const classes = normals(8 * channels, seed + 1_000_000);
  const values = normals(items * channels, seed).map(
    (own, place) => (own + classes[place % classes.length]) / Math.sqrt(1 + (place % channels)),
  );
  return { values, shape: [items, channels] };
}

/**
 * The Euclidean distances between rows, as an upper triangle.
 * @param {Matrix} matrix
 */
export function distances({ values, shape: [items, channels] }) {
  const triangle = new Float64Array((items * (items - 1)) / 2);
  for (let a = 0, pair = 0; a < items; a++) {
    for (let b = a + 1; b < items; b++, pair++) {
      let sum = 0;
      for (let k = 0; k < channels; k++) sum += (values[a * channels + k] - values[b * channels + k]) ** 2;
      triangle[pair] = Math.sqrt(sum);
    }
  }
  return triangle;
}

/** @type {(items: number) => string[]} */
export const labels = (items) => Array.from({ length: items }, (_, item) => `item ${item + 1}`);

/**
 * The RDM that has this upper triangle.
 * @param {Float64Array} values
 */
export const rdm = (values) => ({ labels: labels(Math.ceil(Math.sqrt(2 * values.length))), values });

/** @type {(matrix: Matrix) => ReturnType<typeof rdm>[]} */
export const rdms = ({ values, shape: [count, pairs] }) =>
  Array.from({ length: count }, (_, row) => rdm(values.subarray(row * pairs, (row + 1) * pairs)));

/** @type {(values: Float64Array, items: number) => (a: number, b: number) => number} */
export const cells = (values, items) => (a, b) => {
  const [low, high] = a < b ? [a, b] : [b, a];
  return a === b ? 0 : values[low * items - (low * (low + 3)) / 2 + high - 1];
};

/** @type {Map<number, Float64Array>} */
const geometries = new Map();

/**
 * Distances between items in 30 dimensions.
 * @param {number} items
 */
export function measured(items) {
  const values = geometries.get(items) ?? distances(patterns(items, 30, items));
  geometries.set(items, values);
  return values;
}

/** What an observer makes of a distance with some noise, given a uniform number as well. */
const OBSERVERS = {
  /** @type {(seen: number) => number} */
  noisy: (seen) => Math.abs(seen),
  /** @type {(seen: number) => number} On a scale of about ten steps. */
  tied: (seen) => Math.max(1, Math.round(1.5 * seen)),
  /** @type {(seen: number, chance: number) => number} Such ratings, with a fifth of the pairs missing. */
  gappy: (seen, chance) => (chance < 0.2 ? NaN : OBSERVERS.tied(seen)),
};

/** @typedef {keyof typeof OBSERVERS} Kind */

/**
 * Observers' views of one geometry, an upper triangle to a row.
 * @type {(kind: Kind, items: number, count?: number, seed?: number) => Matrix}
 */
export function views(kind, items, count = 1, seed = 1) {
  const [truth, observe, generator] = [measured(items), OBSERVERS[kind], new Randomizer(seed)];
  const values = new Float64Array(count * truth.length);
  for (let place = 0; place < values.length; place++) {
    const noise = generator.random - generator.random;
    values[place] = observe(truth[place % truth.length] + noise, generator.random);
  }
  return { values, shape: [count, truth.length] };
}

/** @type {(kind: Kind | "measured", items: number) => Float64Array} */
export const triangle = (kind, items) => (kind === "measured" ? measured(items) : views(kind, items).values);
