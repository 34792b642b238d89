// Packs the built site into dist/likeness.html, which works from disk with no network.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { assetsOf } from "./site.js";

const site = "dist";
const page = readFileSync(join(site, "index.html"), "utf8");

/** @type {(path: string) => string} */
const packed = (path) =>
  `<script type="application/gzip" data-asset="${path}">${gzipSync(readFileSync(join(site, path))).toString("base64")}</script>\n`;

const single = page.replace("</body>", () => `${assetsOf(site).map(packed).join("")}</body>`);
writeFileSync(join(site, "likeness.html"), single);
