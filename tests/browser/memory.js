// What the page and its workers hold once the garbage is collected, by Chromium's own count.

/** `send` speaks the DevTools protocol to one thread. */
async function threadUse(send) {
  const objectGroup = "measuring";
  const total = async (type, size) => {
    const { result } = await send("Runtime.evaluate", { expression: `${type}.prototype`, objectGroup });
    const { objects } = await send("Runtime.queryObjects", {
      prototypeObjectId: result.objectId,
      objectGroup,
    });
    const sum = await send("Runtime.callFunctionOn", {
      objectId: objects.objectId,
      functionDeclaration: `function () { return this.reduce((sum, one) => sum + (${size})(one), 0); }`,
      returnByValue: true,
    });
    return sum.result.value;
  };
  const wasm = await total("WebAssembly.Memory", (memory) => memory.buffer.byteLength);
  // The search finds File's prototype too, which has no size.
  const blobs = await total("Blob", (blob) => (blob === File.prototype ? 0 : blob.size));
  await send("Runtime.releaseObjectGroup", { objectGroup });
  await send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await send("Runtime.getHeapUsage");
  return { wasm, blobs, heap: usedSize, buffers: backingStorageSize };
}

/** Playwright opens no DevTools session to a worker, so its messages go by way of the page's. */
function relay(devtools, sessionId) {
  let sent = 0;
  return (method, params) =>
    new Promise((resolve, reject) => {
      const id = ++sent;
      const hear = (event) => {
        const reply = JSON.parse(event.message);
        if (event.sessionId !== sessionId || reply.id !== id) return;
        devtools.off("Target.receivedMessageFromTarget", hear);
        if (reply.error) reject(new Error(reply.error.message));
        else resolve(reply.result);
      };
      devtools.on("Target.receivedMessageFromTarget", hear);
      const message = JSON.stringify({ id, method, params });
      devtools.send("Target.sendMessageToTarget", { sessionId, message }).catch(reject);
    });
}

async function workerUses(devtools) {
  const uses = [];
  devtools.on("Target.attachedToTarget", ({ sessionId }) => {
    // A worker that only helps may end while it is measured.
    const ended = new Promise((resolve) =>
      devtools.on("Target.detachedFromTarget", (event) => event.sessionId === sessionId && resolve([])),
    );
    uses.push(Promise.race([threadUse(relay(devtools, sessionId)), ended]));
  });
  await devtools.send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: false });
  return (await Promise.all(uses)).flat();
}

/** Runs in the page. */
async function storedBytes() {
  const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  let bytes = 0;
  for (const { name } of await indexedDB.databases()) {
    const database = await resultOf(indexedDB.open(name));
    for (const store of database.objectStoreNames) {
      const values = await resultOf(database.transaction(store).objectStore(store).getAll());
      for (const value of values) bytes += value.size ?? value.byteLength ?? JSON.stringify(value).length;
    }
    database.close();
  }
  return bytes;
}

/** Bytes, or counts. Of the workers it gives the largest, as those that help come and go. */
export async function memoryUse(page) {
  const stored = await page.evaluate(storedBytes);
  const devtools = await page.context().newCDPSession(page);
  const own = await threadUse((method, params) => devtools.send(method, params));
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  const workers = await workerUses(devtools);
  await devtools.detach();
  const use = { stored, nodes, listeners: jsEventListeners, workers: workers.length };
  for (const [kind, bytes] of Object.entries(own)) {
    use[`page ${kind}`] = bytes;
    use[`worker ${kind}`] = Math.max(...workers.map((worker) => worker[kind]));
  }
  return use;
}
