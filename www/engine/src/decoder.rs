use js_sys::{Function, Uint8Array};
use likeness::read::{Part, Problem};
use wasm_bindgen::prelude::*;

/// Calls formats.wasm by way of a function that returns its answer, or nothing while it is not loaded.
pub fn decode_with(decode: &Function, bytes: &[u8]) -> Result<Vec<Part>, Problem> {
    let answer = decode.call1(&JsValue::NULL, &Uint8Array::from(bytes)).map_err(|_| Problem::unreadable())?;
    let answer = answer.dyn_into::<Uint8Array>().map_err(|_| Problem::NoDecoder)?;
    postcard::from_bytes(&answer.to_vec()).map_err(Problem::damaged)?
}
