// Small tables whose answers are known.

export const csv = (name, rows) => ({ name, content: rows.map((row) => row.join(",")).join("\n") });

/** A labelled square table of `value(i, j)`. */
export const square = (name, labels, value) =>
  csv(name, [["", ...labels], ...labels.map((label, i) => [label, ...labels.map((_, j) => value(i, j))])]);

export const distances = (name, labels, points) =>
  square(name, labels, (i, j) => Math.hypot(...points[i].map((x, axis) => x - points[j][axis])));

/** A 3-4-5 rectangle, which a plane holds exactly. */
export const rectangle = distances(
  "rectangle.csv",
  ["north", "east", "south", "west"],
  [
    [0, 0],
    [4, 0],
    [4, 3],
    [0, 3],
  ],
);

const BAND_SIMILARITIES = [
  [1, 0.6, 0.7, 0.1],
  [0.6, 1, 0.5, 0.3],
  [0.7, 0.5, 1, 0.4],
  [0.1, 0.3, 0.4, 1],
];
export const bands = square(
  "bands.csv",
  ["Slayer", "Sum 41", "Ghost", "Adele"],
  (i, j) => BAND_SIMILARITIES[i][j],
);

/** Seeded activations: `items` rows of `channels` numbers. */
export function activations(name, items, channels, seed = 1) {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const row = (_, item) => [
    `item ${item + 1}`,
    ...Array.from({ length: channels }, () => random().toFixed(4)),
  ];
  const header = ["label", ...Array.from({ length: channels }, (_, channel) => `unit${channel}`)];
  return csv(name, [header, ...Array.from({ length: items }, row)]);
}
