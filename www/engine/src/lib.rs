//! The JavaScript module's WebAssembly. The page's worker is this package's other target, `main.rs`.

mod decoder;
mod module;
