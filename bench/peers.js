// What the cases say of their peers.

/** @import { Peer } from "./case.js" */

/** @type {(tolerance: number) => (ours: any, theirs: number | number[]) => boolean} */
export const within = (tolerance) => (ours, theirs) =>
  typeof theirs === "number"
    ? Math.abs(ours - theirs) <= tolerance * Math.max(1, Math.abs(theirs))
    : theirs.length > 0 && theirs.every((value, place) => within(tolerance)(ours[place], value));

/**
 * A peer in Python, by default with the same answer and half the speed.
 * @type {(name: string, python: string, agrees?: Peer<any>["agrees"], target?: number) => Peer<any>}
 */
export const peer = (name, python, agrees = within(1e-8), target = 2) => ({ name, python, agrees, target });
