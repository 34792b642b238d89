// The worker's loop. The build puts `bindWorker` and `bindFormats` before this script.
/* global bindWorker, bindFormats */

/** @import { Ask, Help, Part, ToWorker } from "./messages.js" */

/** @type {any} */
let answerer;
/** The queries in hand, next turn first. @type {{ id: number, priority: number }[]} */
let queue = [];
let inbox = Promise.resolve();

/** The parts that the page has been asked for. @type {Map<Part, (module?: WebAssembly.Module) => void>} */
const awaited = new Map();

/**
 * The page loads WebAssembly, as only it can from the single file. Nothing comes if the load fails.
 * @param {Part} part
 * @returns {Promise<WebAssembly.Module | undefined>}
 */
function load(part) {
  postMessage({ type: "wants", part });
  return new Promise((resolve) => awaited.set(part, resolve));
}

/** The engine calls this for the first file that needs formats.wasm. The turns wait for it. */
async function likenessWantsFormats() {
  if (awaited.has("formats")) return;
  const formats = await load("formats");
  // A damaged file may trap, so each file gets an instance of its own.
  answerer.setDecoder((/** @type {Uint8Array} */ bytes) => formats && bindFormats(formats).decode(bytes));
  askForTurn();
}
Object.assign(globalThis, { likenessWantsFormats, likenessRest: () => load("rest") });

// Unlike a timer, a message to oneself is not delayed, and lets the page's messages in between turns.
const turns = new MessageChannel();
let turnIsDue = false;

function askForTurn() {
  if (turnIsDue || awaited.has("formats") || queue.length === 0) return;
  turnIsDue = true;
  turns.port2.postMessage(null);
}

turns.port1.onmessage = () => {
  turnIsDue = false;
  const urgency = Math.min(...queue.map((query) => query.priority));
  const next = queue.find((query) => query.priority === urgency);
  if (!next) return;
  queue = queue.filter((query) => query !== next);
  try {
    if (answerer.work(next.id)) queue.push(next);
    else postMessage({ type: "ended", id: next.id });
    askForTurn();
  } catch (error) {
    reportCrash(error, next.id);
  }
};

/**
 * A trap leaves the instance's memory in an unknown state, so the page replaces this worker.
 * @param {unknown} error
 * @param {number} [id] The query at fault.
 */
function reportCrash(error, id) {
  queue = [];
  postMessage({ type: "crashed", id, cause: String(error) });
}

/** @param {Ask | Help} query */
async function begin(query) {
  const { id, name, bytes, priority } = query;
  if (!answerer.answers(name, bytes)) await answerer.loadRest();
  /** @type {(type: "reply" | "kit" | "news", bytes: Uint8Array<ArrayBuffer>) => void} */
  const post = (type, bytes) => {
    // As a Blob, the page can hand it to every helper without copying it.
    if (type === "kit") postMessage({ type, id, kit: new Blob([bytes]) });
    else if (type === "news" || query.type === "ask")
      postMessage({ type, id, bytes }, { transfer: [bytes.buffer] });
  };
  if (query.type === "ask") answerer.ask(id, name, bytes, post);
  else answerer.help(id, name, bytes, post, new Uint8Array(await query.kit.arrayBuffer()), ...query.seat);
  queue.unshift({ id, priority });
  askForTurn();
}

/** @param {ToWorker} message */
async function receive(message) {
  if (message.type === "start") {
    answerer = new (await bindWorker(message.module)).Answerer(message.openings);
  } else if (message.type === "file") {
    answerer.addFile(message.id, new Uint8Array(message.bytes));
  } else if (message.type === "forget") {
    answerer.forgetFile(message.id);
  } else if (message.type === "ask" || message.type === "help") {
    await begin(message);
  } else if (message.type === "news") {
    answerer.hear(message.id, message.bytes);
  } else if (message.type === "cancel") {
    answerer.cancel(message.id);
    queue = queue.filter((query) => query.id !== message.id);
  }
}

/** @param {MessageEvent<ToWorker>} event */
onmessage = ({ data }) => {
  // Loading a part waits, and the messages after it must wait too.
  if (data.type !== "part") return void (inbox = inbox.then(() => receive(data)).catch(reportCrash));
  awaited.get(data.part)?.(data.module);
  awaited.delete(data.part);
};
