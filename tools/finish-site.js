// Trunk runs this after each build: it adds the engine and the examples, and gives the build its id.
import { createHash } from "node:crypto";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import "./build-engine.js";
import { assetsOf } from "./site.js";

const site = process.env.TRUNK_STAGING_DIR ?? "dist";

/** @type {(path: string) => boolean} */
const isShipped = (path) => !/(\.py|\.sh|__pycache__|requirements\.txt)$/.test(path);
cpSync("www/examples", join(site, "examples"), { recursive: true, filter: isShipped });

const hash = createHash("sha256");
for (const path of assetsOf(site)) hash.update(readFileSync(join(site, path)));
const page = join(site, "index.html");
const id = hash.digest("hex").slice(0, 16);
writeFileSync(page, readFileSync(page, "utf8").replace('data-build=""', `data-build="${id}"`));
