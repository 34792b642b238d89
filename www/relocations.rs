//! The build script of the page and the worker. Splitting their WebAssembly needs the linker's relocations.

fn main() {
    println!("cargo::rerun-if-changed=../relocations.rs");
    if std::env::var("CARGO_CFG_TARGET_FAMILY").is_ok_and(|family| family == "wasm") {
        println!("cargo::rustc-link-arg-bins=--emit-relocs");
    }
}
