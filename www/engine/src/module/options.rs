//! Options go by way of JSON values, whose reader refuses an unknown name and says which it was.

use serde::de::DeserializeOwned;
use serde_json::{Map, Number, Value};
use wasm_bindgen::{JsError, JsValue};

use super::{Argument, Result};

/// No option nests deeper, so anything that does is refused before it can be a cycle.
const MAX_DEPTH: usize = 6;

pub fn read<T: DeserializeOwned>(options: JsValue) -> Result<T> {
    let json = match Argument::new("options", options).given() {
        Some(options) if options.is_list() => return Err(options.expected("an object")),
        Some(options) => object(&options, 0)?,
        None => Value::Object(Map::new()),
    };
    serde_path_to_error::deserialize(json).map_err(|error| {
        JsError::new(&format!("The option “{}” is not right: {}.", error.path(), error.inner()))
    })
}

fn object(argument: &Argument, depth: usize) -> Result<Value> {
    let given = argument.entries()?.into_iter().filter_map(|(key, value)| Some((key, value.given()?)));
    given.map(|(key, value)| Ok((key, json(&value, depth + 1)?))).collect::<Result<_>>().map(Value::Object)
}

fn json(argument: &Argument, depth: usize) -> Result<Value> {
    let value = &argument.value;
    if depth > MAX_DEPTH {
        Err(argument.expected("a plain value"))
    } else if let Some(number) = value.as_f64() {
        let whole = (number as i64 as f64 == number).then(|| Number::from(number as i64));
        whole
            .or(Number::from_f64(number))
            .map(Value::Number)
            .ok_or_else(|| argument.expected("a finite number"))
    } else if let Some(plain) = value.as_string().map(Value::String).or(value.as_bool().map(Value::Bool)) {
        Ok(plain)
    } else if argument.is_list() {
        argument.list(|element| json(element, depth + 1)).map(Value::Array)
    } else {
        object(argument, depth)
    }
}
