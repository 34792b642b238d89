// A reading as a line of the report.

/** @import { Reading } from "./case.js" */

/** @type {(value: number) => string} */
const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

/** @type {(amounts: { milliseconds?: number, bytes?: number }) => string[]} */
const amounts = ({ milliseconds, bytes }) => [
  milliseconds === undefined ? "" : `${rounded(milliseconds)} ms`,
  bytes === undefined ? "" : `${rounded(bytes / 1e6)} MB`,
];

/**
 * Prints a reading.
 * @param {Reading} reading
 * @returns {"met" | "MISSED" | "FAILED" | undefined} Its verdict, if it has a target or a fault.
 */
export function report(reading) {
  const { name, milliseconds = 0, bytes = 0, limits, ratio, fault } = reading;
  const isMet =
    milliseconds <= (limits?.milliseconds ?? Infinity) &&
    bytes <= (limits?.bytes ?? Infinity) &&
    (!ratio || ratio.reached >= ratio.target);
  const verdict = fault ? "FAILED" : !limits && !ratio ? undefined : isMet ? "met" : "MISSED";
  const columns = amounts(reading).map((amount) => amount.padStart(11));
  const remarks = [
    ratio && `${rounded(ratio.reached).padStart(6)}×  target ${`${ratio.target}×`.padEnd(4)}`,
    limits && `limit ${amounts(limits).filter(Boolean).join(" and ")}`,
    verdict,
    fault,
  ];
  console.log(`  ${name.padEnd(36)}${columns.join("")}  ${remarks.filter(Boolean).join("  ")}`.trimEnd());
  return verdict;
}
