// Work kept in IndexedDB. Each change is one transaction, so one that fails leaves what was there.

/**
 * @typedef {object} Kept
 * @property {string} key
 * @property {number} revision How many times it has been saved.
 * @property {number} saved When, in milliseconds since 1970.
 * @property {string} title
 * @property {string} manifest
 * @property {string[]} blobs Their keys. Works share the files that they have in common.
 */
/** @typedef {Record<"works" | "blobs" | "notes", IDBObjectStore>} Stores */

const STORES = ["works", "blobs", "notes"];

/** @type {WeakMap<Blob, string>} */
const blobKeys = new WeakMap();

const newKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {<T>(mode: IDBTransactionMode, act: (stores: Stores) => Promise<T>) => Promise<T>} */
const transact = async (mode, act) => {
  const opening = indexedDB.open("likeness", 1);
  opening.onupgradeneeded = () => STORES.forEach((name) => opening.result.createObjectStore(name));
  const database = await resultOf(opening);
  const transaction = database.transaction(STORES, mode);
  // It closes once the transaction ends, and so never holds up another tab.
  database.close();
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [works, blobs, notes] = STORES.map((name) => transaction.objectStore(name));
  return (await Promise.all([act({ works, blobs, notes }), ended]))[0];
};

/** @type {(stores: Stores) => Promise<Kept[]>} */
const newestFirst = async ({ works }) => (await resultOf(works.getAll())).sort((a, b) => b.saved - a.saved);

/** @param {Stores} stores */
async function dropUnusedBlobs(stores) {
  const used = new Set((await newestFirst(stores)).flatMap((work) => work.blobs));
  const keys = await resultOf(stores.blobs.getAllKeys());
  keys.filter((key) => !used.has(String(key))).forEach((key) => stores.blobs.delete(key));
}

/** @type {(blob: Blob) => string} */
function keyOf(blob) {
  const key = blobKeys.get(blob) ?? newKey();
  blobKeys.set(blob, key);
  return key;
}

const list = () =>
  transact("readonly", async (stores) =>
    (await newestFirst(stores)).map((work) => ({
      ...work,
      when: new Date(work.saved).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }),
    })),
  );

/**
 * A work with its files, or nothing where there is no such work.
 * @param {string | undefined} key Without one, the work that was saved last.
 */
const load = (key) =>
  transact("readonly", async (stores) => {
    const work = (await newestFirst(stores)).find((work) => key === undefined || work.key === key);
    if (!work) return undefined;
    /** @type {(Blob | ArrayBuffer)[]} */
    const contents = await Promise.all(work.blobs.map((key) => resultOf(stores.blobs.get(key))));
    const files = contents.map((content) => (content instanceof ArrayBuffer ? new Blob([content]) : content));
    files.forEach((file, place) => blobKeys.set(file, work.blobs[place]));
    return { ...work, files };
  });

/**
 * Saves the revision after `revision`. Gives false, and changes nothing, if another tab has saved one first.
 * @type {(key: string, revision: number, title: string, manifest: string, files: Blob[]) => Promise<boolean>}
 */
async function save(key, revision, title, manifest, files) {
  const blobs = files.map(keyOf);
  /** @param {(Blob | ArrayBuffer)[]} contents */
  const write = (contents) =>
    transact("readwrite", async (stores) => {
      /** @type {Kept | undefined} */
      const before = await resultOf(stores.works.get(key));
      if (before && before.revision !== revision) return false;
      const present = new Set(await resultOf(stores.blobs.getAllKeys()));
      const puts = blobs.flatMap((key, place) =>
        present.has(key) ? [] : stores.blobs.put(contents[place], key),
      );
      await Promise.all(puts.map(resultOf));
      stores.works.put({ key, revision: revision + 1, saved: Date.now(), title, manifest, blobs }, key);
      await dropUnusedBlobs(stores);
      return true;
    });
  return write(files).catch(async (error) => {
    // In a private window WebKit stores no Blob, though it stores the same bytes.
    if (error?.name !== "UnknownError") throw error;
    return write(await Promise.all(files.map((file) => file.arrayBuffer())));
  });
}

/** @param {string} key */
const remove = (key) =>
  transact("readwrite", async (stores) => {
    stores.works.delete(key);
    await dropUnusedBlobs(stores);
  });

const clear = () =>
  transact("readwrite", async (stores) => Object.values(stores).forEach((store) => store.clear()));

/** @param {string} key */
const recall = (key) => transact("readonly", ({ notes }) => resultOf(notes.get(key)));

/** @type {(key: string, text: string) => Promise<unknown>} */
const remember = (key, text) => transact("readwrite", ({ notes }) => resultOf(notes.put(text, key)));

Object.assign(globalThis, { likenessStore: { newKey, list, load, save, remove, clear, recall, remember } });
