//! The module's functions for comparing RDMs.

use likeness::rsa::{
    self as engine, Ceiling, Comparison, Difference, Interval, ModelFit, ModelTest, Shared, SplitHalf,
};
use likeness::{Rdm, run};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::{Argument, Object, Result, options};

#[wasm_bindgen]
pub fn compare(a: JsValue, b: JsValue, options: JsValue) -> Result {
    let options = options::read(options)?;
    let (a, b) = (one("a", a)?, one("b", b)?);
    Ok(comparison(&run(|progress| engine::compare(&a, &b, &options, progress))?).into())
}

#[wasm_bindgen]
pub fn mantel(a: JsValue, b: JsValue, options: JsValue) -> Result {
    let options = options::read(options)?;
    let (a, b) = (one("a", a)?, one("b", b)?);
    let test = run(|progress| engine::mantel(&a, &b, &options, progress))?;
    let null = Object::default().with("low", test.null.extent.low).with("high", test.null.extent.high);
    let result = comparison(&test.comparison).with("p", test.p).with("permutations", test.permutations);
    Ok(result.with("histogram", null.with("counts", Object::array(test.null.counts))).into())
}

#[wasm_bindgen(js_name = noiseCeiling)]
pub fn noise_ceiling(subjects: JsValue, options: JsValue) -> Result {
    let options = options::read(options)?;
    let subjects = several("subjects", subjects)?;
    let subjects: Vec<&Rdm> = subjects.iter().collect();
    let (shared, found) = run(|progress| engine::noise_ceiling(&subjects, &options, progress))?;
    Ok(with_shared(ceiling(found.ceiling), &shared)
        .with_some("splitHalf", found.split_half.map(split_half))
        .into())
}

#[wasm_bindgen]
pub fn bootstrap(models: JsValue, subjects: JsValue, options: JsValue) -> Result {
    let options = options::read(options)?;
    let (models, subjects) = (several("models", models)?, several("subjects", subjects)?);
    let (models, subjects): (Vec<&Rdm>, Vec<&Rdm>) = (models.iter().collect(), subjects.iter().collect());
    let engine::Bootstrap { evaluation, over, inference } =
        run(|progress| engine::bootstrap(&models, &subjects, &options, progress))?;
    let result = Object::default()
        .with("models", Object::array(evaluation.models.into_iter().zip(inference.models).map(model)))
        .with_some("ceiling", evaluation.reliability.map(|found| ceiling(found.ceiling)))
        .with_some("splitHalf", evaluation.reliability.and_then(|found| found.split_half).map(split_half))
        .with("differences", Object::array(inference.differences.into_iter().map(difference)))
        .with("over", serde_json::to_value(over)?.as_str());
    Ok(with_shared(result, &evaluation.shared).into())
}

fn one(name: &str, value: JsValue) -> Result<Rdm> {
    Ok(named(Argument::new(name, value).rdm()?, || name.into()))
}

fn several(name: &str, value: JsValue) -> Result<Vec<Rdm>> {
    let rdms = Argument::new(name, value).list(Argument::rdm)?.into_iter().enumerate();
    Ok(rdms.map(|(index, rdm)| named(rdm, || format!("{name}[{index}]"))).collect())
}

/// Messages call an RDM without a name by its argument.
fn named(mut rdm: Rdm, name: impl FnOnce() -> String) -> Rdm {
    if rdm.name.is_empty() {
        rdm.name = name();
    }
    rdm
}

fn with_shared(object: Object, shared: &Shared) -> Object {
    let counted = object.with("items", shared.items()).with("leftOut", Object::array(&shared.left_out));
    counted.with("notes", Object::array(shared.notes()))
}

fn comparison(Comparison { value, pairs, shared }: &Comparison) -> Object {
    with_shared(Object::default().with("value", *value).with("pairs", *pairs), shared)
}

fn ceiling(Ceiling { lower, upper }: Ceiling) -> Object {
    Object::default().with("lower", lower).with("upper", upper)
}

fn split_half(SplitHalf { value, corrected, splits }: SplitHalf) -> Object {
    Object::default().with("value", value).with_some("corrected", corrected).with("splits", splits)
}

fn interval(Interval { low, high }: Interval) -> Object {
    Object::default().with("low", low).with("high", high)
}

fn model((fit, test): (ModelFit, ModelTest)) -> Object {
    interval(test.interval)
        .with("name", fit.name)
        .with("value", fit.value)
        .with("subjects", fit.subjects)
        .with_some("share", fit.share)
        .with("pZero", test.p_zero)
        .with_some("pCeiling", test.p_ceiling)
}

fn difference(difference: Difference) -> Object {
    interval(difference.interval).with("a", difference.a).with("b", difference.b).with("p", difference.p)
}
