import type * as bindings from "../js/bindings.js";

type Query = { id: number; name: string; bytes: Uint8Array; priority: number };
export type Ask = Query & { type: "ask" };
/** Joins in another worker's query. Each helper has a number of its own. */
export type Help = Query & { type: "help"; kit: ArrayBuffer; number: number };
/** The pieces of a shared query that one worker has finished. */
export type News = { type: "news"; id: number; bytes: Uint8Array };
export type Part = "formats" | "rest";

export type ToWorker =
  | { type: "start"; module: WebAssembly.Module; openings: Uint8Array; helpers: number }
  | { type: "file"; id: number; bytes: ArrayBuffer }
  | { type: "forget"; id: number }
  /** Without a module where it could not be loaded. */
  | { type: "part"; part: Part; module?: WebAssembly.Module }
  | Ask
  | Help
  | News
  | { type: "pause"; isPaused: boolean }
  | { type: "cancel"; id: number };

export type FromWorker =
  | { type: "reply"; id: number; bytes: Uint8Array }
  /** Calls for helpers, with a kit for each. */
  | { type: "kit"; id: number; kits: ArrayBuffer[] }
  | News
  | { type: "ended"; id: number }
  | { type: "wants"; part: Part }
  | { type: "crashed"; id?: number; cause: string };

declare global {
  const bindWorker: (module: WebAssembly.Module) => Promise<any>;
  const bindFormats: typeof bindings.bindFormats;
}
