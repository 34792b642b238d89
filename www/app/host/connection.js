// The page's end of a worker. It remembers enough to replace a worker that has crashed.
/* global likenessAssets */
const { asset, compile } = likenessAssets;

/** @import { Ask, FromWorker, ToWorker } from "../../engine/worker/messages.js" */

const SETUP = 0;
/** An engine that cannot even start would otherwise be replaced for ever. */
const MOST_BLAMELESS_CRASHES = 5;

// A classic worker made from a Blob is the one kind that starts from disk and under any sub-path.
const script = asset("worker.js").then((blob) =>
  URL.createObjectURL(new Blob([blob], { type: "text/javascript" })),
);
// Asked for now, so that the engine loads while the page does.
void compile("engine/engine.wasm");

class Connection {
  /** @type {Map<number, Blob>} */
  #files = new Map();
  /** The queries that have not ended. @type {Map<number, Ask>} */
  #open = new Map();
  /** The last query that set up the datasets. @type {Ask | undefined} */
  #setup;
  #blamelessCrashes = 0;
  #worker;
  #onReply;
  #onLoss;

  /**
   * @param {(id: number, bytes: Uint8Array) => void} onReply
   * @param {(id: number, cause: string) => void} onLoss Called for a query that will never be answered.
   */
  constructor(onReply, onLoss) {
    this.#onReply = onReply;
    this.#onLoss = onLoss;
    this.#worker = this.#start();
  }

  /** @type {(id: number, blob: Blob) => void} */
  addFile(id, blob) {
    this.#files.set(id, blob);
    this.#post({ type: "file", id, blob });
  }

  /** @type {(id: number) => void} */
  forgetFile(id) {
    this.#files.delete(id);
    this.#post({ type: "forget", id });
  }

  /** @type {(id: number, name: string, bytes: Uint8Array, priority: number) => void} */
  ask(id, name, bytes, priority) {
    /** @type {Ask} */
    const message = { type: "ask", id, name, bytes, priority };
    this.#open.set(id, message);
    this.#post(message);
  }

  /** @type {(id: number) => void} */
  cancel(id) {
    if (this.#open.delete(id)) this.#post({ type: "cancel", id });
  }

  close() {
    this.#worker.then(
      (worker) => worker.terminate(),
      () => {},
    );
  }

  async #start() {
    const worker = new Worker(await script);
    worker.postMessage({ type: "start", engine: await compile("engine/engine.wasm") });
    worker.onmessage = ({ data }) => this.#receive(worker, data);
    return worker;
  }

  /** @param {ToWorker} message */
  #post(message) {
    this.#worker.then(
      (worker) => worker.postMessage(message),
      (error) => this.#lose([...this.#open.keys()], `${error}. Reload the page.`),
    );
  }

  /** @type {(worker: Worker, message: FromWorker) => void} */
  #receive(worker, message) {
    if (message.type === "reply") {
      this.#onReply(message.id, message.bytes);
    } else if (message.type === "wants-formats") {
      /** @type {(formats?: WebAssembly.Module) => void} */
      const send = (formats) => worker.postMessage({ type: "formats", formats });
      compile("engine/formats.wasm").then(send, () => send());
    } else if (message.type === "ended") {
      const query = this.#open.get(message.id);
      if (query?.priority === SETUP) this.#setup = query;
      this.#open.delete(message.id);
    } else {
      worker.onmessage = null;
      worker.terminate();
      this.#recover(message.id, message.cause);
    }
  }

  /** @type {(culprit: number | undefined, cause: string) => void} */
  #recover(culprit, cause) {
    // What crashed is not asked again, so that a crash cannot repeat for ever.
    if (culprit === this.#setup?.id) this.#setup = undefined;
    if (culprit === undefined) this.#files.delete([...this.#files.keys()].at(-1) ?? -1);
    const lost = culprit === undefined ? [...this.#open.keys()] : [culprit];
    const isHopeless = culprit === undefined && ++this.#blamelessCrashes > MOST_BLAMELESS_CRASHES;
    this.#worker = isHopeless ? Promise.reject(cause) : this.#start();
    for (const [id, blob] of this.#files) this.#post({ type: "file", id, blob });
    const again = [...this.#open.values()].filter((query) => !lost.includes(query.id));
    if (this.#setup && !again.some((query) => query.priority === SETUP)) again.unshift(this.#setup);
    for (const query of again.sort((a, b) => a.priority - b.priority)) this.#post(query);
    this.#lose(lost, cause);
  }

  /** @type {(ids: number[], cause: string) => void} */
  #lose(ids, cause) {
    for (const id of ids) if (this.#open.delete(id)) this.#onLoss(id, cause);
  }
}

Object.assign(globalThis, { LikenessConnection: Connection });
