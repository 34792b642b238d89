// The page as a student meets it: from the drop of a CSV of activations to a map that moves.
import { launch } from "../../tools/browser.js";

/** @import { Case } from "../case.js" */
/** @typedef {{ moving: number, frame: number, task: number }} Timings In milliseconds. */

/**
 * Runs in the page. Drops seeded activations, and watches until the map has played for a while.
 * @param {{ items: number, channels: number, watch: number }} size
 * @returns {Promise<Timings>}
 */
async function dropAndWatch({ items, channels, watch }) {
  let seed = items;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const centres = Array.from({ length: 8 }, () => Array.from({ length: channels }, random));
  const line = (/** @type {number} */ item) => centres[item % 8].map((mean) => (mean + random()).toFixed(6));
  const rows = Array.from({ length: items }, (_, item) => `item ${item},${line(item)}\n`);
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(
    new File([`label,${centres[0].map((_, unit) => `u${unit}`)}\n`, ...rows], "layer.csv"),
  );

  const frame = () => new Promise(requestAnimationFrame);
  const has = (/** @type {string} */ selector) => document.querySelector(selector) !== null;
  const isShown = () => document.querySelector(".rail")?.textContent?.includes("layer.csv");
  const isMoving = () => has('.playback[aria-busy="true"]') && has('[aria-label="Heatmap"]:not(.stale)');
  while (!has(".playback") || has('[aria-busy="true"]') || has(".stale")) await frame();

  let task = 0;
  const tasks = new PerformanceObserver((list) => {
    task = Math.max(task, ...list.getEntries().map(({ duration }) => duration));
  });
  await frame();
  tasks.observe({ type: "longtask" });
  const start = performance.now();
  document.querySelector("main")?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  while (!isShown() || !isMoving()) await frame();
  const moving = performance.now() - start;

  const heatmap = /** @type {Element} */ (document.querySelector('[aria-label="Heatmap"]'));
  const { x, y, width, height } = heatmap.getBoundingClientRect();
  let frames = 0;
  for (; performance.now() - start - moving < watch; frames++) {
    const place = { clientX: x + width * (0.3 + 0.6 * random()), clientY: y + height / 2 };
    if (frames % 10 === 0)
      heatmap.dispatchEvent(new PointerEvent("pointermove", { ...place, bubbles: true }));
    await frame();
  }
  return { moving, frame: (performance.now() - start - moving) / frames, task };
}

/**
 * @param {string} what
 * @param {keyof Timings} timing
 * @param {{ items: number, channels: number, limit: number }} size
 * @returns {Case}
 */
function onPage(what, timing, { items, channels, limit }) {
  /** @type {Awaited<ReturnType<typeof launch>>} */
  let site;
  const run = async () => {
    const page = await site.browser.newPage({ viewport: { width: 1280, height: 720 } });
    await page.goto(site.url);
    const timings = await page.evaluate(dropAndWatch, {
      items,
      channels,
      watch: timing === "moving" ? 0 : 3000,
    });
    await page.close();
    return timings[timing];
  };
  return {
    name: `${what}, ${items.toLocaleString("en")} × ${channels.toLocaleString("en")}`,
    inputs: () => ({}),
    likeness: async () => {
      site = await launch();
      return run;
    },
    timesItself: true,
    limit,
    finish: () => site.close(),
  };
}

export default [
  onPage("from drop to moving map", "moving", { items: 120, channels: 4096, limit: 500 }),
  onPage("from drop to moving map", "moving", { items: 5000, channels: 512, limit: 5000 }),
  // 60 frames a second, with one in twenty allowed to be late.
  onPage("a frame of the animation", "frame", { items: 1224, channels: 512, limit: 17.5 }),
  // Browsers report only tasks of 50 ms or more, so 0 means none.
  onPage("the longest task on the main thread", "task", { items: 1224, channels: 512, limit: 50 }),
];
