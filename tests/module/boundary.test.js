// Whatever a caller passes, the module answers or throws a plain Error.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import * as likeness from "../../dist/engine/likeness.js";

const rdm = { labels: ["a", "b", "c", "d"], values: Float64Array.of(4, 5, 3, 3, 5, 4) };
const isPlain = (error) => error.constructor === Error && !error.cause;

test("a call before init says what to do", async () => {
  assert.throws(() => likeness.mds(rdm), /await init/);
  await likeness.init();
});

test("the types declare exactly what is exported", () => {
  const declared = readFileSync("dist/engine/likeness.d.ts", "utf8").matchAll(/^export function (\w+)/gm);
  assert.deepEqual([...declared].map((match) => match[1]).sort(), Object.keys(likeness).sort());
});

test("no argument causes a TypeError or a trap", async () => {
  const cycle = {};
  cycle.start = cycle;
  const dataset = {
    kind: "patterns",
    labels: ["a", "b", "c"],
    channels: 2,
    values: Float64Array.of(1, 2, 4, 3, 0, 7),
  };
  const odd = [
    ...[
      undefined,
      null,
      7,
      -1,
      NaN,
      "text",
      1n,
      Symbol(),
      [],
      [null],
      [[1]],
      {},
      cycle,
      () => {},
      new DataView(new ArrayBuffer(8)),
    ],
    ...[
      rdm,
      [rdm],
      [rdm, rdm],
      dataset,
      { ...dataset, channels: 2 ** 40 },
      { ...dataset, rows: [{ item: 9, run: "1" }] },
    ],
    ...[
      { ...rdm, values: [1] },
      { ...rdm, values: new Float64Array(6).fill(NaN) },
      { ...rdm, values: new Float64Array(6) },
    ],
    ...[{ labels: [], values: [] }, { merges: [[0, 0, 1, 2]] }, [{ name: "a.csv", bytes: "1,2" }]],
  ];
  for (const [name, call] of Object.entries(likeness)) {
    for (const [i, first] of odd.entries()) {
      for (const [j, second] of odd.entries()) {
        await Promise.resolve()
          .then(() => call(first, second))
          .catch((error) =>
            assert.ok(isPlain(error), `${name}(odd[${i}], odd[${j}]): ${error.cause ?? error}`),
          );
      }
    }
  }
});

test("an unknown option or value is named", () => {
  assert.throws(() => likeness.mds(rdm, { dimensions: 3 }), /dimensions/);
  assert.throws(() => likeness.compare(rdm, rdm, { method: "spearmen" }), /spearmen.*spearman/);
  assert.throws(() => likeness.mds(rdm, { dims: NaN }), /options\.dims.*finite/);
  assert.equal(likeness.mds(rdm, { dims: undefined }).dims, 2);
});

test("a column named like a property of objects is a key like any other", async () => {
  const bytes = new TextEncoder().encode("item,__proto__,u1,u2\na,p,1,2\nb,q,4,3\nc,p,0,7");
  const [{ groups }] = await likeness.read([{ name: "keys.csv", bytes }]);
  assert.deepEqual(Object.entries(groups), [["__proto__", ["p", "q", "p"]]]);
});
