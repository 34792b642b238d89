//! The functions behind `likeness.js`. They only convert: plain objects in, plain objects out.

mod argument;
mod dataset;
mod mds;
mod object;
mod options;
mod rdm;
mod read;
mod rsa;
mod structure;

use argument::Argument;
use object::Object;
use wasm_bindgen::{JsError, JsValue};

/// A `JsError` is thrown as a plain `Error`, and `?` makes one from any engine error.
type Result<T = JsValue> = std::result::Result<T, JsError>;
