//! The module's read functions.

use js_sys::Uint8Array;
use likeness::read::{File, ReadOptions};
use wasm_bindgen::prelude::*;

use super::dataset::dataset_to_js;
use super::{Argument, Object, Result, options};

#[wasm_bindgen]
pub fn read(files: JsValue, options: JsValue) -> Result {
    let files = Argument::new("files", files).list(file)?;
    let options: ReadOptions = options::read(options)?;
    let datasets = likeness::run(|progress| likeness::read::read(&files, &options, progress))?;
    Ok(Object::array(datasets.iter().map(dataset_to_js)))
}

fn file(file: &Argument) -> Result<File> {
    let bytes = file.field("bytes")?;
    let array = bytes.value.dyn_ref::<Uint8Array>().ok_or_else(|| bytes.expected("a Uint8Array"))?;
    Ok(File { name: file.field("name")?.text()?, bytes: array.to_vec() })
}
