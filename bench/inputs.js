// Seeded inputs that the cases share.
import { Randomizer } from "@saehrimnir/druidjs";

/** @typedef {{ values: Float64Array, shape: number[] }} Matrix */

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
