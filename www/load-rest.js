/* global likenessRest */

/**
 * Joins a split program's second part to its first, and tells the Rust code that asked whether that worked.
 * @param {Promise<any>} first The first part's exports, among them the memory and the table that both share.
 * @param {number} callback
 * @param {number} caller
 */
export async function loadRest(first, callback, caller) {
  const shared = await first;
  const join = async () => {
    const rest = /** @type {WebAssembly.Module} */ (await likenessRest());
    // A debug build also imports a marker, whose value nothing reads.
    const imports = WebAssembly.Module.imports(rest).map(({ name }) => [name, shared[name] ?? 0]);
    await WebAssembly.instantiate(rest, { __wasm_split: Object.fromEntries(imports) });
  };
  const [{ status }] = await Promise.allSettled([join()]);
  shared.__indirect_function_table.get(callback)(caller, status === "fulfilled");
}
