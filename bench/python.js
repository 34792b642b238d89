// The peers that run in Python. One process, peer.py, serves them all and times them from inside.
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

/** @import { Input, Inputs } from "./case.js" */
/** @import { Runner } from "./race.js" */

/** These can hold OpenBLAS to kernels slower than the processor's own. */
const HANDICAPS = { OPENBLAS_CORETYPE: undefined, OPENBLAS_L2_SIZE: undefined };

export class Python {
  #folder = mkdtempSync(join(tmpdir(), "likeness-bench-"));
  #process = spawn("python", ["-B", "-Wignore", fileURLToPath(new URL("peer.py", import.meta.url))], {
    env: { ...process.env, ...HANDICAPS },
    stdio: ["pipe", "pipe", "inherit"],
  });
  #replies = createInterface({ input: this.#process.stdout })[Symbol.asyncIterator]();

  /**
   * @param {URL} script
   * @param {string} name
   * @param {Inputs} inputs
   * @returns {Promise<Runner>}
   */
  async prepare(script, name, inputs) {
    const described = Object.entries(inputs).map(([key, input]) => [key, this.#describe(key, input)]);
    const index = await this.#ask({
      script: fileURLToPath(script),
      name,
      inputs: Object.fromEntries(described),
    });
    let runs = 0;
    return () => this.#ask({ run: index, weigh: runs++ === 0 });
  }

  /** Frees all prepared work. */
  async forget() {
    await this.#ask({});
  }

  close() {
    this.#process.stdin.end();
    rmSync(this.#folder, { recursive: true });
  }

  /** @type {(key: string, input: Input) => unknown} */
  #describe(key, input) {
    if (typeof input !== "object") return input;
    const { values, shape } =
      input instanceof Float64Array ? { values: input, shape: [input.length] } : input;
    const path = join(this.#folder, key);
    writeFileSync(path, values);
    return { path, shape };
  }

  /** @type {(request: object) => Promise<any>} */
  async #ask(request) {
    this.#process.stdin.write(`${JSON.stringify(request)}\n`);
    const { value, done } = await this.#replies.next();
    if (done) throw new Error("The Python peer stopped. Its message is above.");
    return JSON.parse(value);
  }
}
