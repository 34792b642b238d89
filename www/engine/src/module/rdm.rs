//! The module's rdm functions.

use likeness::noise::{self, Curve, NoiseOptions};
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

#[wasm_bindgen(js_name = simulateNoise)]
pub fn simulate_noise(levels: JsValue, options: JsValue) -> Result {
    let options: NoiseOptions = options::read(options)?;
    let levels = Argument::new("levels", levels).numbers()?;
    let curves = run(|progress| noise::sweep(&options, &levels, progress))?;
    let to_js = |Curve { measure, bias, bias_error, correlation }| {
        let named = Object::default().with("measure", serde_json::json!(measure).as_str());
        named.with("bias", bias).with("biasError", bias_error).with("correlation", correlation)
    };
    Ok(Object::array(curves.into_iter().map(to_js)))
}
