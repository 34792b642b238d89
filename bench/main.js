// Times the built module and page beside their peers, on the cases in cases/ whose file or name holds a given word.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { basename } from "node:path";

import { watchMemory } from "./memory.js";
import { Python } from "./python.js";
import { race, timed } from "./race.js";
import { report } from "./report.js";

/** @import { Case, Engine, Reading, Tour } from "./case.js" */

const words = process.argv.length > 2 ? process.argv.slice(2).map((word) => word.toLowerCase()) : [""];
const folder = new URL("cases/", import.meta.url);
/** @type {Engine} */
const engine = await import(new URL("../dist/engine/likeness.js", import.meta.url).href);
const python = new Python();

/**
 * Races Likeness against a case's peers.
 * @param {Case} test
 * @param {URL} script The sibling .py.
 * @returns {AsyncIterable<Reading>}
 */
async function* measure(test, script) {
  const { peers = [], per = 1, limit } = test;
  const inputs = test.inputs();
  const runners = [timed(await test.likeness(inputs, engine), await watchMemory(engine))];
  for (const peer of peers) {
    if ("python" in peer) runners.push(await python.prepare(script, peer.python, inputs));
    else runners.push(timed(await peer.prepare(inputs, engine)));
  }
  const [ours, ...theirs] = await race(runners);
  await python.forget();

  const limits = limit === undefined ? undefined : { milliseconds: limit };
  yield { name: "Likeness", milliseconds: ours.milliseconds / per, bytes: ours.bytes, limits };
  for (const [index, { name, target, agrees }] of peers.entries()) {
    const { milliseconds, bytes, answer } = theirs[index];
    const ratio = { reached: milliseconds / ours.milliseconds, target };
    const differs = agrees?.(ours.answer, answer) === false;
    const fault = differs ? `${String(ours.answer).slice(0, 20)} against ${String(answer).slice(0, 20)}` : "";
    yield { name, milliseconds: milliseconds / per, bytes, ratio, fault };
  }
}

await engine.init();
console.log(
  `${cpus()[0]?.model.trim()}, ${cpus().length} cores; Node ${process.versions.node}.`,
  "Best warm times, and peak memory.",
);
const verdicts = [];
try {
  for (const file of readdirSync(folder).filter((file) => file.endsWith(".js"))) {
    const area = basename(file, ".js");
    /** @type {(Case | Tour)[]} */
    const tests = (await import(new URL(file, folder).href)).default;
    for (const test of tests) {
      const title = `${area}: ${test.name}`;
      if (!words.some((word) => title.toLowerCase().includes(word))) continue;
      console.log(`\n${title}`);
      const readings = "readings" in test ? test.readings() : measure(test, new URL(`${area}.py`, folder));
      for await (const reading of readings) verdicts.push(report(reading));
    }
  }
} finally {
  python.close();
}
const [met, all] = [verdicts.filter((verdict) => verdict === "met").length, verdicts.filter(Boolean).length];
console.log(verdicts.length ? `\n${met} of ${all} targets met.` : `No case holds “${words.join("” or “")}”.`);
// A busy machine can miss a target, but it cannot change an answer.
if (verdicts.length === 0 || verdicts.includes("FAILED")) process.exitCode = 1;
