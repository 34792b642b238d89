import type * as bindings from "../js/bindings.js";

export type Ask = { type: "ask"; id: number; name: string; bytes: Uint8Array; priority: number };

export type ToWorker =
  | { type: "start"; engine: WebAssembly.Module }
  | { type: "file"; id: number; blob: Blob }
  | { type: "forget"; id: number }
  /** Without a module where it could not be loaded. */
  | { type: "formats"; formats?: WebAssembly.Module }
  | Ask
  | { type: "cancel"; id: number };

export type FromWorker =
  | { type: "reply"; id: number; bytes: Uint8Array }
  | { type: "ended"; id: number }
  | { type: "wants-formats" }
  | { type: "crashed"; id?: number; cause: string };

declare global {
  const bindEngine: typeof bindings.bindEngine;
  const bindFormats: typeof bindings.bindFormats;
}
