// The worker's loop. The build puts `bindWorker` and `bindFormats` before this script.
/* global bindWorker, bindFormats */

/** @import { Ask, Help, Part, ToWorker } from "./messages.js" */

/** @type {any} */
let answerer;
/** The queries in hand, next turn first. @type {{ id: number, priority: number }[]} */
let queue = [];
let inbox = Promise.resolve();
/** The queries that wait for the rest of the engine. @type {Set<number>} */
const deferred = new Set();
/** How many helpers the page can start. */
let helpers = 0;

const [SETUP, BACKGROUND] = [0, 2];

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
let isPaused = false;

function askForTurn() {
  if (turnIsDue || isPaused || awaited.has("formats") || queue.length === 0) return;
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
async function admit(query) {
  if (answerer.answers(query.name, query.bytes)) return begin(query);
  deferred.add(query.id);
  const begun = answerer.loadRest().then(() => deferred.delete(query.id) && begin(query));
  // What follows a setup names its datasets, and what follows a call for help is its news. The others need not wait.
  if (query.priority === SETUP || query.type === "help") await begun;
  else begun.catch((/** @type {unknown} */ error) => reportCrash(error, query.id));
}

/** @param {Ask | Help} query */
function begin(query) {
  const { id, name, bytes, priority } = query;
  /** @type {(type: "reply" | "kit" | "news", bytes: Uint8Array<ArrayBuffer>) => void} */
  const post = (type, bytes) => {
    if (type === "kit") {
      // Copied here, so that the page has only to hand them on.
      const kits = Array.from({ length: helpers }, () => bytes.slice().buffer);
      postMessage({ type, id, kits }, { transfer: kits });
    } else if (type === "news" || query.type === "ask") {
      postMessage({ type, id, bytes }, { transfer: [bytes.buffer] });
    }
  };
  // Foreground work goes on from its starts to a run, which helpers would only repeat.
  if (query.type === "ask") answerer.ask(id, name, bytes, post, helpers > 0 && priority === BACKGROUND);
  else answerer.help(id, name, bytes, post, new Uint8Array(query.kit), query.number, helpers);
  queue.unshift({ id, priority });
  askForTurn();
}

/** @param {ToWorker} message */
async function receive(message) {
  if (message.type === "start") {
    ({ helpers } = message);
    answerer = new (await bindWorker(message.module)).Answerer(message.openings);
  } else if (message.type === "file") {
    answerer.addFile(message.id, new Uint8Array(message.bytes));
  } else if (message.type === "forget") {
    answerer.forgetFile(message.id);
  } else if (message.type === "ask" || message.type === "help") {
    await admit(message);
  } else if (message.type === "news") {
    answerer.hear(message.id, message.bytes);
  } else if (message.type === "pause") {
    ({ isPaused } = message);
    askForTurn();
  } else if (message.type === "cancel") {
    deferred.delete(message.id);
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
