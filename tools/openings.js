// Has the newly built worker read the example that the page opens with. See worker/files/opening.rs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";

/**
 * @param {string} binder The source of `bindWorker`.
 * @param {string} folder Holds the worker's two parts.
 * @returns {Promise<Uint8Array>}
 */
export async function readOpenings(binder, folder) {
  const compile = (/** @type {string} */ file) => WebAssembly.compile(readFileSync(join(folder, file)));
  globalThis.likenessRest = () => compile("worker-rest.wasm");
  const { Answerer } = await runInThisContext(`(${binder})`)(await compile("worker.wasm"));
  const answerer = new Answerer(new Uint8Array());
  await answerer.loadRest();
  /** @type {{ files: string[] }[]} */
  const [example] = JSON.parse(readFileSync("www/examples/examples.json", "utf8"));
  example.files.forEach((path, id) => answerer.addFile(id, readFileSync(join("www/examples", path))));
  /** @type {Uint8Array} */
  let reply = new Uint8Array();
  answerer.ask(
    0,
    "openings",
    new Uint8Array(),
    (/** @type {string} */ _, /** @type {Uint8Array} */ bytes) => (reply = bytes),
  );
  while (answerer.work(0));
  return reply;
}
