// Reading a CSV of activations from bytes in memory, beside pandas.
import { labels, patterns } from "../inputs.js";

/** @type {(items: number, channels: number, write: (value: number) => string) => string} */
function csv(items, channels, write) {
  const { values } = patterns(items, channels, 1);
  const header = ["label", ...Array.from({ length: channels }, (_, channel) => `unit${channel}`)];
  /** @type {(label: string, item: number) => string[]} */
  const row = (label, item) => [
    label,
    ...Array.from(values.subarray(item * channels, (item + 1) * channels), write),
  ];
  return [header, ...labels(items).map(row)].map((cells) => `${cells.join(",")}\n`).join("");
}

/** @type {(items: number, channels: number, digits: string, write: (value: number) => string) => import("../case.js").Case<{ text: string }>} */
const reading = (items, channels, digits, write) => ({
  name: `read a CSV of ${items} × ${channels}, ${digits}`,
  inputs: () => ({ text: csv(items, channels, write) }),
  likeness: ({ text }, engine) => {
    const files = [{ name: "activations.csv", bytes: new TextEncoder().encode(text) }];
    return async () => (await engine.read(files))[0].values.slice(-channels);
  },
  peers: [
    {
      name: "pandas",
      target: 1,
      python: "read_csv",
      agrees: (ours, theirs) =>
        theirs.length > 0 &&
        theirs.every(
          (/** @type {number} */ value, /** @type {number} */ index) => Math.abs(value - ours[index]) < 1e-12,
        ),
    },
  ],
});

export default [
  reading(120, 4096, "4 decimals", (value) => value.toFixed(4)),
  reading(120, 4096, "every digit", String),
  reading(5000, 512, "4 decimals", (value) => value.toFixed(4)),
  reading(5000, 512, "every digit", String),
];
