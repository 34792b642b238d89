//! The module's `read`.

use js_sys::{ArrayBuffer, Function, Uint8Array};
use likeness::read::{File, Part, Problem, ReadOptions, read_with};
use wasm_bindgen::prelude::*;

use super::dataset::dataset_to_js;
use super::{Argument, Object, Result, options};

#[wasm_bindgen]
pub fn read(files: JsValue, options: JsValue, decode: &Function) -> Result {
    let files = Argument::new("files", files).list(file)?;
    let options: ReadOptions = options::read(options)?;
    let decoder = |bytes: &[u8]| decode_with(decode, bytes);
    let assembly = likeness::run(|progress| read_with(&files, &options, &decoder, progress))?;
    let datasets = assembly.found.iter().enumerate().map(|(index, found)| {
        let group = assembly.groups.iter().find(|group| group.members.contains(&index));
        dataset_to_js(&found.dataset)
            .with("summary", &found.summary)
            .with_some("group", group.map(|group| &group.name))
    });
    Ok(Object::array(datasets))
}

/// Calls formats.wasm by way of a function that returns its answer, or nothing while it is not loaded.
pub fn decode_with(decode: &Function, bytes: &[u8]) -> std::result::Result<Vec<Part>, Problem> {
    let answer = decode.call1(&JsValue::NULL, &Uint8Array::from(bytes)).map_err(|_| Problem::unreadable())?;
    let answer = answer.dyn_into::<Uint8Array>().map_err(|_| Problem::NoDecoder)?;
    postcard::from_bytes(&answer.to_vec()).map_err(Problem::damaged)?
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
