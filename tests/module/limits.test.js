// Each file past a limit is refused for its own reason, in a process whose WebAssembly has little memory.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { oversized } from "./oversized.js";

/** Of 64 KiB each, which makes 134 MB. */
const PAGES = 2048;
const TIMEOUT_MS = 60_000;

const READER = `
  import { readFileSync } from "node:fs";
  import { init, read } from "${new URL("../../dist/engine/likeness.js", import.meta.url)}";
  await init();
  const files = [{ name: process.argv[1], bytes: readFileSync(0) }];
  console.log(await read(files).then(() => "It was read.", (error) => error.message));
`;

function outcome(name, input) {
  const flags = [`--wasm-max-mem-pages=${PAGES}`, "--input-type=module", "--eval", READER, name];
  return execFileSync(process.execPath, flags, { input, timeout: TIMEOUT_MS, encoding: "utf8" });
}

test("the cap holds: a file within the limits that needs more memory is not read", () => {
  const row = `${"1,2,".repeat(2000)}3\n`;
  assert.match(outcome("small.csv", row.repeat(5)), /It was read/);
  assert.match(outcome("large.csv", row.repeat(5000)), /too large for the memory/);
});

for (const [name, [reason, make]] of Object.entries(oversized)) {
  test(`${name} is refused`, () => {
    const message = outcome(name, make());
    assert.ok(message.startsWith(name), message);
    assert.match(message, reason);
  });
}
