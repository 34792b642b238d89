//! The engine as WebAssembly. One binary serves the JavaScript module and the page's worker.

mod module;
mod worker;
