// Builds the engine's WebAssembly, and writes the JavaScript module and the page's worker around it.
// It is part of each build of the site; `./run module` runs it alone.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const profile = process.env.TRUNK_PROFILE ?? "release";
const site = process.env.TRUNK_STAGING_DIR ?? "dist";
const release = profile === "release";
const built = join(process.env.CARGO_TARGET_DIR ?? "target", "wasm32-unknown-unknown", profile);
const sources = "www/engine/js";
const destination = join(site, "engine");

/** @type {(command: string, ...words: string[]) => void} */
const run = (command, ...words) => void execFileSync(command, words, { stdio: "inherit" });

/** @type {(path: string) => number} */
const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * Binds one crate, copies its WebAssembly to the site, and returns a function's source that instantiates it.
 * Glue inside a function can be bound again after a trap, and suits a module and a classic worker alike.
 * @param {string} name
 * @param {string} binder
 * @returns {string}
 */
function bind(name, binder) {
  const raw = join(built, `likeness_${name}.wasm`);
  const folder = join(built, "bound");
  const bound = join(folder, `${name}_bg.wasm`);
  const finished = join(folder, `${name}.wasm`);
  if (modified(finished) < modified(raw)) {
    run(
      "wasm-bindgen",
      raw,
      "--target",
      "no-modules",
      "--no-typescript",
      "--out-dir",
      folder,
      "--out-name",
      name,
    );
    if (release) run("wasm-opt", "-O2", "--strip-debug", bound, "--output", finished);
    else copyFileSync(bound, finished);
  }
  copyFileSync(finished, join(destination, `${name}.wasm`));
  const glue = readFileSync(join(folder, `${name}.js`), "utf8");
  return `function ${binder}(module) {\n${glue}\nwasm_bindgen.initSync({ module });\nreturn wasm_bindgen;\n}\n`;
}

const packages = ["--package", "likeness-engine", "--package", "likeness-formats"];
run(
  "cargo",
  "build",
  ...packages,
  "--target",
  "wasm32-unknown-unknown",
  "--profile",
  release ? "release" : "test",
);
mkdirSync(destination, { recursive: true });
const binders = [bind("engine", "bindEngine"), bind("formats", "bindFormats")];
writeFileSync(join(destination, "bindings.js"), binders.map((binder) => `export ${binder}`).join(""));
for (const file of readdirSync(sources)) copyFileSync(join(sources, file), join(destination, file));
for (const file of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(file, join(destination, file));
writeFileSync(join(site, "worker.js"), binders.join("") + readFileSync("www/engine/worker/main.js", "utf8"));
