// How much memory a page takes, workers and all. Only Linux tells.
import { readFileSync } from "node:fs";

/** Chromium resets a process's high-water mark now and then, so the mark is read this often. */
const EVERY_MS = 100;

/** @type {(id: number) => number} */
function highWater(id) {
  try {
    return 1024 * Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1] ?? 0);
  } catch {
    return 0;
  }
}

/**
 * @param {import("playwright-core").Browser} browser With its page open.
 * @returns {Promise<{ peak: () => number | undefined }>} The most bytes that a renderer has held.
 */
export async function watchRenderers(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  let most = 0;
  const peak = () => (most = Math.max(most, ...renderers.map(highWater))) || undefined;
  const timer = setInterval(peak, EVERY_MS);
  browser.on("disconnected", () => clearInterval(timer));
  return { peak };
}
