//! The module's `read`.

use js_sys::{ArrayBuffer, Function, Uint8Array};
use likeness::read::{File, Problem, ReadOptions, read_with};
use wasm_bindgen::prelude::*;

use super::dataset::dataset_to_js;
use super::{Argument, Object, Result, options};
use crate::decoder::decode_with;

#[wasm_bindgen]
pub fn read(files: JsValue, options: JsValue, decode: &Function) -> Result {
    let files = Argument::new("files", files).list(file)?;
    let options: ReadOptions = options::read(options)?;
    let decoder = |bytes: &[u8]| decode_with(decode, bytes);
    let assembly = likeness::run(|progress| read_with(&files, &options, &decoder, progress))?;
    let datasets = assembly.found.iter().enumerate().map(|(index, found)| {
        let group = assembly.groups.iter().find(|group| group.members.contains(&index));
        dataset_to_js(&found.dataset)
            .with("summary", found.summary())
            .with_some("group", group.map(|group| &group.name))
    });
    Ok(Object::array(datasets))
}

fn file(file: &Argument) -> Result<File> {
    let (name, bytes) = (file.field("name")?.text()?, file.field("bytes")?);
    let array = match bytes.value.dyn_ref::<ArrayBuffer>() {
        Some(buffer) => Uint8Array::new(buffer),
        None => bytes.value.clone().dyn_into().map_err(|_| bytes.expected("a Uint8Array"))?,
    };
    if array.length() as usize > likeness::read::MAX_BYTES {
        return Err(likeness::read::ReadError { file: name, problem: Problem::TooLarge }.into());
    }
    Ok(File { name, bytes: array.to_vec() })
}
