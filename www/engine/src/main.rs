//! The WebAssembly of the page's worker. `worker/main.js` drives it.

mod decoder;
mod worker;

fn main() {}
