// Times the built module beside its peers, on the cases in cases/ whose file or name holds the given word.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";

import { Python } from "./python.js";
import { race, timed } from "./race.js";

/** @import { Case, Engine } from "./case.js" */

const word = (process.argv[2] ?? "").toLowerCase();
const folder = new URL("cases/", import.meta.url);
/** @type {Engine} */
const engine = await import(new URL("../dist/engine/likeness.js", import.meta.url).href);
const python = new Python();

/** @type {(value: number) => string} */
const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** @type {(name: string, milliseconds: number, remark: string) => void} */
const print = (name, milliseconds, remark) =>
  console.log(`  ${name.padEnd(32)}${rounded(milliseconds).padStart(9)} ms  ${remark}`.trimEnd());

/**
 * Runs one case and prints it.
 * @param {Case} test
 * @param {URL} script The sibling .py.
 * @returns {Promise<string[]>} A verdict for each target.
 */
async function measure(test, script) {
  const { peers = [], per = 1, limit } = test;
  const inputs = test.inputs();
  const runners = [timed(await test.likeness(inputs, engine), test.timesItself)];
  for (const peer of peers) {
    if ("python" in peer) runners.push(await python.prepare(script, peer.python, inputs));
    else runners.push(timed(await peer.prepare(inputs, engine)));
  }
  const [ours, ...theirs] = await race(runners);
  await python.forget();

  const own = limit === undefined ? [] : [ours.milliseconds / per <= limit ? "met" : "MISSED"];
  print("Likeness", ours.milliseconds / per, limit === undefined ? "" : `limit ${rounded(limit)} ms  ${own}`);
  const verdicts = peers.map(({ name, target, agrees }, index) => {
    const { milliseconds, answer } = theirs[index];
    const ratio = milliseconds / ours.milliseconds;
    const verdict =
      agrees?.(ours.answer, answer) === false ? "DISAGREES" : ratio >= target ? "met" : "MISSED";
    const remark = `${rounded(ratio).padStart(6)}×  target ${`${target}×`.padEnd(4)}  ${verdict}`;
    print(name, milliseconds / per, remark);
    return verdict;
  });
  return [...own, ...verdicts];
}

await engine.init();
console.log(
  `${cpus()[0]?.model.trim()}, ${cpus().length} cores; Node ${process.versions.node}. Best warm runs.`,
);
const verdicts = [];
let cases = 0;
try {
  for (const file of readdirSync(folder).filter((file) => file.endsWith(".js"))) {
    const area = basename(file, ".js");
    /** @type {Case[]} */
    const tests = (await import(new URL(file, folder).href)).default;
    for (const test of tests.filter(({ name }) => `${area}: ${name}`.toLowerCase().includes(word))) {
      console.log(`\n${area}: ${test.name}`);
      cases += 1;
      verdicts.push(...(await measure(test, new URL(`${area}.py`, folder)).finally(test.finish)));
    }
  }
} finally {
  python.close();
}
const met = verdicts.filter((verdict) => verdict === "met").length;
console.log(cases === 0 ? `No case holds “${word}”.` : `\n${met} of ${verdicts.length} targets met.`);
// A busy machine can miss a target, but it cannot change an answer.
if (cases === 0 || verdicts.includes("DISAGREES")) process.exitCode = 1;
