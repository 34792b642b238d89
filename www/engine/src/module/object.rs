use js_sys::Array;
use wasm_bindgen::JsValue;

/// A plain JavaScript object under construction. A `Vec<f64>` becomes a `Float64Array`.
#[derive(Default)]
pub struct Object {
    /// Made from these, not by assignment, so that a user's column named `__proto__` is a key like any other.
    entries: Array,
}

impl Object {
    pub fn with(self, key: &str, value: impl Into<JsValue>) -> Self {
        self.entries.push(&Array::of2(&key.into(), &value.into()));
        self
    }

    /// Leaves the key out where there is no value.
    pub fn with_some(self, key: &str, value: Option<impl Into<JsValue>>) -> Self {
        match value {
            Some(value) => self.with(key, value),
            None => self,
        }
    }

    /// A plain `Array`, of numbers too.
    pub fn array(items: impl IntoIterator<Item = impl Into<JsValue>>) -> JsValue {
        items.into_iter().map(Into::into).collect::<Array>().into()
    }

    /// As [`Self::array`], in one crossing.
    pub fn counts(counts: impl IntoIterator<Item = usize>) -> JsValue {
        let counts: Vec<u32> = counts.into_iter().map(|count| count as u32).collect();
        Array::from(&counts.into()).into()
    }
}

impl From<Object> for JsValue {
    fn from(object: Object) -> Self {
        js_sys::Object::from_entries(&object.entries).map_or_else(|error| error, Self::from)
    }
}
