// How much memory the module takes. WebAssembly's never shrinks, so its size is its peak.

/** @import { Engine } from "./case.js" */

/** @type {WebAssembly.Memory[]} */
let memories = [];

WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(Instance, /** @type {[WebAssembly.Module, WebAssembly.Imports]} */ [module, imports]) {
    const instance = new Instance(module, imports);
    memories.push(...Object.values(instance.exports).filter((part) => part instanceof WebAssembly.Memory));
    return instance;
  },
});

/**
 * Starts the module anew.
 * @param {Engine} engine
 * @returns {Promise<() => number>} The bytes that it has taken since.
 */
export async function watchMemory(engine) {
  await engine.init();
  memories = [];
  return () => memories.reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
}
