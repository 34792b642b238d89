// The workers that share a lead's starts and draws. No one waits for them, so when one fails all are dismissed,
// and the lead goes on alone.
/* global likenessStartWorker */

/** @import { Ask, News, ToWorker } from "../../engine/worker/messages.js" */

/** After this long with nothing to do they end, which frees their memory. */
const IDLE_MS = 5000;

export class Helpers {
  /** @type {Promise<Worker>[]} */
  #workers = [];
  /** The queries that are being shared. @type {Set<number>} */
  #shared = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #idle;
  #tellLead;

  /** @param {(news: News) => void} tellLead */
  constructor(tellLead) {
    this.#tellLead = tellLead;
  }

  /** @type {(query: Ask, kits: ArrayBuffer[]) => void} */
  join(query, kits) {
    clearTimeout(this.#idle);
    this.#shared.add(query.id);
    for (const [number, kit] of kits.entries()) {
      this.#workers[number] ??= this.#start();
      void this.#workers[number].then((worker) =>
        worker.postMessage({ ...query, type: "help", kit, number }, [kit]),
      );
    }
  }

  /** @type {(news: News, teller?: Worker) => void} */
  tell(news, teller) {
    if (this.#shared.has(news.id)) this.#post(news, teller);
  }

  /** @param {number} id */
  leave(id) {
    if (!this.#shared.delete(id)) return;
    this.#post({ type: "cancel", id });
    if (this.#shared.size === 0) this.#idle = setTimeout(() => this.dismiss(), IDLE_MS);
  }

  dismiss() {
    clearTimeout(this.#idle);
    this.#shared.clear();
    for (const worker of this.#workers.splice(0)) void worker.then((worker) => worker.terminate());
  }

  #start() {
    return likenessStartWorker((message, worker) => {
      if (message.type === "crashed") this.dismiss();
      if (message.type !== "news") return;
      this.#tellLead(message);
      this.tell(message, worker);
    });
  }

  /** @type {(message: ToWorker, except?: Worker) => void} */
  #post(message, except) {
    for (const worker of this.#workers)
      void worker.then((worker) => worker === except || worker.postMessage(message));
  }
}

globalThis.LikenessHelpers = Helpers;
