// Best times, taken in turns so that a busy spell on the machine falls on every side alike.

/** @typedef {{ milliseconds: number, answer: unknown, bytes?: number }} Timing */
/** @typedef {() => Promise<Timing>} Runner Its first run, which also warms it, gives the peak memory. */

const ROUNDS = 4;
/** In each round a runner repeats for this long. */
const TURN_MS = 50;
/** A runner sits out once it has taken this long in all. A run of that length warms itself. */
const ENOUGH_MS = 1000;

/**
 * @param {() => unknown} work
 * @param {() => number} [memory]
 * @returns {Runner}
 */
export function timed(work, memory) {
  return async () => {
    const start = performance.now();
    const answer = await work();
    return { milliseconds: performance.now() - start, answer, bytes: memory?.() };
  };
}

/**
 * @param {Runner[]} runners
 * @returns {Promise<Timing[]>} Each one's best.
 */
export async function race(runners) {
  /** @type {Timing[]} */
  const best = runners.map(() => ({ milliseconds: Infinity, answer: undefined }));
  const spent = runners.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, run] of runners.entries()) {
      if (spent[index] > ENOUGH_MS) continue;
      const start = performance.now();
      do {
        const timing = await run();
        const bytes = best[index].bytes ?? timing.bytes;
        if (timing.milliseconds < best[index].milliseconds) best[index] = { ...timing, bytes };
      } while (performance.now() - start < TURN_MS);
      spent[index] += performance.now() - start;
    }
  }
  return best;
}
