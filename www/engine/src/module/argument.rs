use js_sys::{Array, ArrayBuffer, Float64Array, JSON, Reflect};
use serde::de::DeserializeOwned;
use wasm_bindgen::{JsCast, JsError, JsValue};

use super::Result;

/// A value from the caller, which may be anything, and the name by which to complain about it.
pub struct Argument {
    pub value: JsValue,
    name: String,
}

impl Argument {
    pub fn new(name: &str, value: JsValue) -> Self {
        Self { value, name: name.into() }
    }

    pub fn expected(&self, what: &str) -> JsError {
        JsError::new(&format!("“{}” must be {what}.", self.name))
    }

    /// `None` for `undefined` and `null`.
    pub fn given(self) -> Option<Self> {
        (!self.value.is_undefined() && !self.value.is_null()).then_some(self)
    }

    pub fn field(&self, key: &str) -> Result<Self> {
        let value = Reflect::get(&self.value, &key.into()).map_err(|_| self.expected("an object"))?;
        Ok(Self { value, name: format!("{}.{key}", self.name) })
    }

    pub fn entries(&self) -> Result<Vec<(String, Self)>> {
        let object = js_sys::Object::try_from(&self.value).ok_or_else(|| self.expected("an object"))?;
        let keys = js_sys::Object::keys(object).into_iter().filter_map(|key| key.as_string());
        keys.map(|key| self.field(&key).map(|value| (key, value))).collect()
    }

    pub fn is_list(&self) -> bool {
        Array::is_array(&self.value) || ArrayBuffer::is_view(&self.value)
    }

    /// Reads each element of an array or a typed array.
    pub fn list<T>(&self, mut read: impl FnMut(&Self) -> Result<T>) -> Result<Vec<T>> {
        if !self.is_list() {
            return Err(self.expected("an array"));
        }
        let elements = Array::from(&self.value).into_iter().enumerate();
        elements
            .map(|(index, value)| read(&Self { value, name: format!("{}[{index}]", self.name) }))
            .collect()
    }

    /// A plain array in one crossing, as JSON, which is several times quicker than [`Self::list`]. `None` for anything
    /// unexpected, of which only that can say what is wrong.
    pub fn whole<T: DeserializeOwned>(&self) -> Option<Vec<T>> {
        serde_json::from_str(&JSON::stringify(self.value.dyn_ref::<Array>()?).ok()?.as_string()?).ok()
    }

    pub fn number(&self) -> Result<f64> {
        self.value.as_f64().ok_or_else(|| self.expected("a number"))
    }

    pub fn count(&self) -> Result<usize> {
        let whole = self.value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
        whole.map(|number| number as usize).ok_or_else(|| self.expected("a whole number"))
    }

    /// A string, or a number as its text.
    pub fn text(&self) -> Result<String> {
        let number = || self.value.as_f64().map(|number| number.to_string());
        self.value.as_string().or_else(number).ok_or_else(|| self.expected("text"))
    }

    pub fn texts(&self) -> Result<Vec<String>> {
        let numbers = || Some(self.whole::<i32>()?.iter().map(i32::to_string).collect());
        self.whole().or_else(numbers).map_or_else(|| self.list(Self::text), Ok)
    }

    /// `null` is a missing value, as JSON writes NaN.
    pub fn numbers(&self) -> Result<Vec<f64>> {
        match self.value.dyn_ref::<Float64Array>() {
            Some(array) => Ok(array.to_vec()),
            None => {
                self.list(|element| if element.value.is_null() { Ok(f64::NAN) } else { element.number() })
            }
        }
    }
}
