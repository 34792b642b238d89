// The worker's loop. The build puts `bindEngine` and `bindFormats` before this script.
/* global bindEngine, bindFormats */

/** @type {any} */
let answerer;
/** The queries in hand, next turn first. @type {{ id: number, priority: number }[]} */
let queue = [];
let inbox = Promise.resolve();

/** Whether the heavy readers have been asked for and have not come. The turns wait for them. */
let awaitsFormats = false;

/** The engine calls this for the first file that needs formats.wasm. */
function likenessWantsFormats() {
  if (!awaitsFormats) postMessage({ type: "wants-formats" });
  awaitsFormats = true;
}
Object.assign(globalThis, { likenessWantsFormats });

// Unlike a timer, a message to oneself is not delayed, and lets the page's messages in between turns.
const turns = new MessageChannel();
let turnIsDue = false;

function askForTurn() {
  if (turnIsDue || awaitsFormats || queue.length === 0) return;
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

/** @param {import("./messages.js").ToWorker} message */
async function receive(message) {
  if (message.type === "start") {
    answerer = new (bindEngine(message.engine).Answerer)();
  } else if (message.type === "file") {
    answerer.addFile(message.id, new Uint8Array(await message.blob.arrayBuffer()));
  } else if (message.type === "forget") {
    answerer.forgetFile(message.id);
  } else if (message.type === "formats") {
    const { formats } = message;
    // A damaged file may trap, so each file gets an instance of its own.
    answerer.setDecoder((/** @type {Uint8Array} */ bytes) => formats && bindFormats(formats).decode(bytes));
    awaitsFormats = false;
    askForTurn();
  } else if (message.type === "ask") {
    const { id, name, bytes, priority } = message;
    /** @param {Uint8Array<ArrayBuffer>} bytes */
    const post = (bytes) => postMessage({ type: "reply", id, bytes }, { transfer: [bytes.buffer] });
    answerer.ask(id, name, bytes, post);
    queue.unshift({ id, priority });
    askForTurn();
  } else {
    answerer.cancel(message.id);
    queue = queue.filter((query) => query.id !== message.id);
  }
}

// Reading a file waits, and the messages after it must wait too.
onmessage = ({ data }) => {
  inbox = inbox.then(() => receive(data)).catch(reportCrash);
};
