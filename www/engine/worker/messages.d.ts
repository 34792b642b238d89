import type * as bindings from "../js/bindings.js";

export type Ask = { type: "ask"; id: number; name: string; bytes: Uint8Array; priority: number };

export type ToWorker =
  | { type: "start"; engine: WebAssembly.Module }
  | { type: "file"; id: number; blob: Blob }
  | Ask
  | { type: "cancel"; id: number };

export type FromWorker =
  | { type: "reply"; id: number; bytes: Uint8Array }
  | { type: "ended"; id: number }
  | { type: "crashed"; id?: number; cause: string };

declare global {
  const bindEngine: typeof bindings.bindEngine;
  const bindFormats: typeof bindings.bindFormats;
}
