// The files of a drop, with those in its folders.

/** @typedef {[path: string, file: File, isFromFolder: boolean]} Dropped */

/** @type {(entry: FileSystemEntry) => Promise<Dropped[]>} */
async function walk(entry) {
  if (entry.isFile) {
    /** @type {File} */
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [[entry.fullPath.slice(1), file, true]];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  // A folder is listed a hundred entries at a time.
  for (let before = -1; before < entries.length;) {
    before = entries.length;
    entries.push(...(await new Promise((resolve, reject) => reader.readEntries(resolve, reject))));
  }
  return (await Promise.all(entries.filter(({ name }) => !name.startsWith(".")).map(walk))).flat();
}

/** @type {(files: Dropped[]) => Dropped[]} */
const inOrder = (files) => files.sort(([a], [b]) => a.localeCompare(b, "en", { numeric: true }));

/**
 * It must be called during the event, after which the transfer is emptied.
 * @type {(transfer: DataTransfer) => Promise<Dropped[]>}
 */
async function ofTransfer(transfer) {
  /** @type {(item: DataTransferItem) => Promise<Dropped[]> | Dropped[]} */
  const open = (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) return walk(entry).then(inOrder);
    return file ? [[file.name, file, false]] : [];
  };
  return (await Promise.all(Array.from(transfer.items, open))).flat();
}

/** @type {(files: FileList) => Promise<Dropped[]>} */
async function ofList(files) {
  return inOrder(
    Array.from(files, (file) => [file.webkitRelativePath || file.name, file, file.webkitRelativePath !== ""]),
  );
}

Object.assign(globalThis, { likenessIntake: { ofTransfer, ofList } });
