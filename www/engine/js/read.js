import { call } from "./runtime.js";

/** @type {(files: unknown, options?: unknown) => Promise<unknown>} */
export const read = async (files, options) => call("read", files, options);
