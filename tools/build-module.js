// Writes the JavaScript module. It is part of each build of the site; `./run module` runs it alone.
import { copyFileSync, cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { bindWhole, compileEngine, linked, site } from "./wasm.js";

/** @returns {Promise<string>} The source of `bindFormats`, which the page's worker needs too. */
export async function writeModule() {
  const folder = join(site, "engine");
  const [engine, formats] = await Promise.all([
    bindWhole("bindEngine", linked("likeness_engine.wasm"), { name: "engine", folder }),
    bindWhole("bindFormats", linked("likeness_formats.wasm"), { name: "formats", folder }),
  ]);
  writeFileSync(join(folder, "bindings.js"), `export ${engine}export ${formats}`);
  cpSync("www/engine/js", folder, { recursive: true });
  for (const file of ["LICENSE-MIT", "LICENSE-APACHE"]) copyFileSync(file, join(folder, file));
  return formats;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  compileEngine("--lib");
  await writeModule();
}
