// The page's end of a worker. It remembers enough to replace a worker that has crashed.
/* global likenessStartWorker, LikenessHelpers */

/** @import { Ask, FromWorker, ToWorker } from "../../engine/worker/messages.js" */

const SETUP = 0;
/** An engine that cannot even start would otherwise be replaced for ever. */
const MOST_BLAMELESS_CRASHES = 5;

class Connection {
  /** @type {Map<number, Blob>} */
  #files = new Map();
  /** The queries that have not ended. @type {Map<number, Ask>} */
  #open = new Map();
  /** The last query that set up the datasets. @type {Ask | undefined} */
  #setup;
  #blamelessCrashes = 0;
  /** Keeps the messages in order while a file is read. */
  #posted = Promise.resolve();
  #helpers = new LikenessHelpers((news) => this.#post(news));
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
    this.#postFile(id, blob);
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
    this.#helpers.leave(id);
  }

  close() {
    this.#helpers.dismiss();
    this.#worker.then(
      (worker) => worker.terminate(),
      () => {},
    );
  }

  #start() {
    return likenessStartWorker((message, worker) => this.#receive(worker, message));
  }

  /** @param {ToWorker} message */
  #post(message) {
    this.#inTurn(async (worker) => worker.postMessage(message));
  }

  /**
   * The page reads the file, since from disk WebKit lets no worker read a Blob.
   * @type {(id: number, blob: Blob) => void}
   */
  #postFile(id, blob) {
    this.#inTurn(async (worker) => {
      // A file that has changed on disk cannot be read. The worker then says that it is gone.
      const bytes = await blob.arrayBuffer().catch(() => undefined);
      if (bytes) worker.postMessage({ type: "file", id, bytes }, [bytes]);
    });
  }

  /** @param {(worker: Worker) => Promise<void>} send */
  #inTurn(send) {
    const worker = this.#worker;
    this.#posted = this.#posted
      .then(async () => send(await worker))
      .catch((error) => this.#lose([...this.#open.keys()], `${error}. Reload the page.`));
  }

  /** @type {(worker: Worker, message: FromWorker) => void} */
  #receive(worker, message) {
    if (message.type === "reply") {
      this.#onReply(message.id, message.bytes);
    } else if (message.type === "kit") {
      const query = this.#open.get(message.id);
      if (query) this.#helpers.join(query, message.kits);
    } else if (message.type === "news") {
      this.#helpers.tell(message);
    } else if (message.type === "ended") {
      const query = this.#open.get(message.id);
      if (query?.priority === SETUP) this.#setup = query;
      this.#open.delete(message.id);
      this.#helpers.leave(message.id);
    } else if (message.type === "crashed") {
      this.#helpers.dismiss();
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
    for (const [id, blob] of this.#files) this.#postFile(id, blob);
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
