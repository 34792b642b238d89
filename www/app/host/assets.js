// The page's own files: fetched from beside it, or unpacked from inside the single-file page.

const { build } = document.documentElement.dataset;
/** The parts of one program fit only each other. In a folder of their own, a newer one is never found in their place. */
const code = `code-${build}`;

/**
 * @param {string} path
 * @returns {Promise<Blob>}
 */
async function asset(path) {
  const packed = document.querySelector(`script[data-asset="${CSS.escape(path)}"]`);
  if (packed) {
    const gzipped = await (await fetch(`data:;base64,${packed.textContent}`)).blob();
    return new Response(gzipped.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
  }
  // Most names carry no hash, so the build's id keeps a cached old file from meeting a new page.
  const response = await fetch(`${path}?${build}`);
  if (!response.ok) throw new Error(`${path} could not be loaded (${response.status})`);
  return response.blob();
}

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const compiled = new Map();

/**
 * Compiles a WebAssembly file, once. A load that failed is tried again the next time.
 * @param {string} path
 * @returns {Promise<WebAssembly.Module>}
 */
function compile(path) {
  const module =
    compiled.get(path) ?? asset(path).then(async (blob) => WebAssembly.compile(await blob.arrayBuffer()));
  compiled.set(path, module);
  module.catch(() => compiled.delete(path));
  return module;
}

globalThis.likenessAssets = { asset, compile, code };
globalThis.likenessRest = () => compile(`${code}/page-rest.wasm`);
