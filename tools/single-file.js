// Packs the built site into dist/likeness.html, which works from disk with no network.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { assetsOf } from "./site.js";

const site = "dist";
const page = readFileSync(join(site, "index.html"), "utf8");

const loader =
  /<script type="module"[^>]*>\s*import init\b.*?'\.\/(.+?\.js)'.*?'\.\/(.+?\.wasm)'.*?<\/script>/s.exec(
    page,
  );
if (!loader) throw new Error("Trunk's script that starts the page was not found in index.html.");
const [script, glue, app] = loader;

/** @type {(path: string) => string} */
const packed = (path) =>
  `<script type="application/gzip" data-asset="${path}">${gzipSync(readFileSync(join(site, path))).toString("base64")}</script>\n`;

const start = `await __wbg_init({ module_or_path: await likenessAssets.compile("${app}") });`;
const inlined = `<script type="module">\n${readFileSync(join(site, glue), "utf8")}\n${start}\n</script>`;
const single = page
  .replace(/<link rel="(module)?preload"[^>]*>/g, "")
  .replace("</body>", () => `${[app, ...assetsOf(site)].map(packed).join("")}</body>`)
  .replace(script, () => inlined);
writeFileSync(join(site, "likeness.html"), single);
