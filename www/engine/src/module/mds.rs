//! The module's mds functions.

use likeness::mds::{self as engine, Curve, ElbowOptions, Options, Stop};
use likeness::run;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::{Argument, Object, Result, options};

#[wasm_bindgen]
pub fn mds(rdm: JsValue, options: JsValue) -> Result {
    let options: Options = options::read(options)?;
    let rdm = Argument::new("rdm", rdm).rdm()?;
    let map = run(|progress| engine::fit(&rdm, &options, progress))?;
    let stop = match map.stop {
        Stop::Converged => "converged",
        Stop::Limit => "limit",
        Stop::Diverged => "diverged",
    };
    Ok(Object::default()
        .with("labels", Object::array(rdm.labels()))
        .with("dims", map.points.dims)
        .with("points", map.points.values)
        .with("rawStress", map.stress.raw)
        .with("stress1", map.stress.stress1)
        .with("stress1R", map.stress.stress1_r)
        .with("iterations", map.iterations)
        .with("stop", stop)
        .with_some("eigenvalues", map.eigenvalues)
        .with("notes", Object::array(map.notes.iter().map(ToString::to_string)))
        .into())
}

#[wasm_bindgen]
pub fn elbow(rdm: JsValue, options: JsValue) -> Result {
    let (options, settings) = elbow_options(options)?;
    let rdm = Argument::new("rdm", rdm).rdm()?;
    let elbow = run(|progress| engine::elbow(&rdm, &options, &settings, None, |_| (), progress))?;
    let edge = |side: usize| elbow.shuffled.iter().map(|band| band[side]).collect::<Vec<_>>();
    let band = || Object::default().with("low", edge(0)).with("high", edge(1));
    Ok(Object::default()
        .with("stress1", elbow.stress1.clone())
        .with_some("shuffled", (!elbow.shuffled.is_empty()).then(band))
        .with_some("elbow", elbow.bend())
        .with_some("sample", elbow.sample)
        .into())
}

/// One object holds the options of the fits and those of the curve.
fn elbow_options(given: JsValue) -> Result<(Options, ElbowOptions)> {
    let (mut fits, mut curve) = (Object::default(), Object::default());
    if let Some(given) = Argument::new("options", given).given() {
        for (key, argument) in given.entries()? {
            match key.as_str() {
                "maxDims" | "shuffles" | "maxItems" => curve = curve.with(&key, argument.value),
                _ => fits = fits.with(&key, argument.value),
            }
        }
    }
    Ok((options::read(fits.into())?, options::read(curve.into())?))
}

#[wasm_bindgen]
pub fn generalization(similarity: JsValue, distances: JsValue) -> Result {
    let similarity = Argument::new("similarity", similarity).dataset()?;
    let distances = Argument::new("distances", distances).rdm()?;
    let law = run(|progress| engine::generalization(&similarity, &distances, progress))?;
    let add = |curves: Object, Curve { shape, a, b, r2 }| {
        curves.with(shape.name(), Object::default().with("a", a).with("b", b).with("r2", r2))
    };
    Ok(law.curves.into_iter().fold(Object::default(), add).into())
}
