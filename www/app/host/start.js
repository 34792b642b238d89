// Starts the page. The build puts `bindPage` before this script.
/* global bindPage, likenessAssets */

const starting = /** @type {Element} */ (document.querySelector(".starting"));
try {
  await bindPage(await likenessAssets.compile(`${likenessAssets.code}/page.wasm`));
  starting.remove();
} catch (error) {
  starting.textContent = `Likeness could not start. Check the connection, and reload the page. (${error})`;
}
