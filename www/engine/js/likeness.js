// The JavaScript module. likeness.d.ts documents it.
import { call } from "./runtime.js";

export { init } from "./runtime.js";

/** @type {(name: string) => (...values: unknown[]) => any} */
const exported =
  (name) =>
  (...values) =>
    call(name, ...values);

// Reading

// RDMs

// Maps

// Comparing

// Structure
