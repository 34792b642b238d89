import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

test("the packed module installs elsewhere, and runs the README's example", (context) => {
  const cwd = mkdtempSync(join(tmpdir(), "likeness-"));
  context.after(() => rmSync(cwd, { recursive: true }));
  const run = (command, ...words) =>
    execFileSync(command, words, { cwd, encoding: "utf8", stdio: "pipe" }).trim();
  writeFileSync(join(cwd, "package.json"), "{}");
  writeFileSync(join(cwd, "example.mjs"), /```js\n(.*?)```/s.exec(readFileSync("README.md", "utf8"))[1]);
  run(
    "npm",
    "install",
    "--offline",
    "--no-audit",
    `./${run("npm", "pack", "--silent", resolve("dist/engine"))}`,
  );
  assert.match(run("node", "example.mjs"), /'cat', 'dog', 'car', 'bus'.*Float64Array\(8\)/s);
});
