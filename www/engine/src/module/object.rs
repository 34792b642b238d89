use js_sys::Reflect;
use wasm_bindgen::JsValue;

/// A plain JavaScript object under construction. A `Vec<f64>` becomes a `Float64Array`.
#[derive(Default)]
pub struct Object(js_sys::Object);

impl Object {
    pub fn with(self, key: &str, value: impl Into<JsValue>) -> Self {
        // Defined, not assigned, so that a user's column named `__proto__` is a key like any other.
        let property = js_sys::Object::new();
        let (value, yes) = (value.into(), JsValue::TRUE);
        for (name, setting) in
            [("value", &value), ("enumerable", &yes), ("writable", &yes), ("configurable", &yes)]
        {
            let _ = Reflect::set(&property, &name.into(), setting);
        }
        js_sys::Object::define_property(&self.0, &key.into(), &property);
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
        items.into_iter().map(Into::into).collect::<js_sys::Array>().into()
    }
}

impl From<Object> for JsValue {
    fn from(object: Object) -> Self {
        object.0.into()
    }
}
