//! The module's rdm functions.

use likeness::rdm::{self as engine, RdmOptions};
use likeness::{Rdm, run};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::dataset::{rdm_object, rdm_to_js};
use super::{Argument, Object, Result, options};

#[wasm_bindgen]
pub fn rdm(dataset: JsValue, options: JsValue) -> Result {
    let options: RdmOptions = options::read(options)?;
    let dataset = Argument::new("dataset", dataset).dataset()?;
    let (rdm, notes) = run(|progress| engine::with_notes(&dataset, &options, progress))?;
    Ok(rdm_object(rdm).with("notes", Object::array(notes)).into())
}

#[wasm_bindgen]
pub fn average(rdms: JsValue) -> Result {
    let rdms = Argument::new("rdms", rdms).list(Argument::rdm)?;
    let rdms: Vec<&Rdm> = rdms.iter().collect();
    Ok(rdm_to_js(run(|progress| engine::average(&rdms, progress))?))
}
