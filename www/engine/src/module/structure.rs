//! The module's structure functions.

use likeness::axioms::{self, Case, Check};
use likeness::cluster::{self, Merge, Options, Resampling, Separation, TestOptions, Tree};
use likeness::rdm::{self, RdmOptions};
use likeness::{Rdm, run};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use super::{Argument, Object, Result, options};

#[wasm_bindgen]
pub fn cluster(rdm: JsValue, options: JsValue) -> Result {
    let Options { linkage } = options::read(options)?;
    let rdm = Argument::new("rdm", rdm).rdm()?;
    let tree = run(|progress| cluster::link(&rdm, linkage, progress))?;
    let cophenetic = run(|progress| cluster::cophenetic(&rdm, &tree, progress));
    let row = |&Merge { nodes: [a, b], height, size }: &Merge| {
        let [a, b, height, size] = [a as f64, b as f64, height, size as f64].map(JsValue::from);
        js_sys::Array::of4(&a, &b, &height, &size)
    };
    Ok(Object::default()
        .with("merges", Object::array(tree.merges().iter().map(row)))
        .with("order", Object::counts(tree.layout(&[]).order))
        .with("cophenetic", cophenetic.unwrap_or(f64::NAN))
        .into())
}

#[wasm_bindgen]
pub fn cut(tree: JsValue, clusters: JsValue) -> Result {
    let row = |row: &Argument| {
        Ok(([row.field("0")?.count()?, row.field("1")?.count()?], row.field("2")?.number()?))
    };
    let merges = Argument::new("tree", tree).field("merges")?;
    let tree = Tree::new(&match merges.whole::<(usize, usize, f64, usize)>() {
        Some(rows) => rows.into_iter().map(|(a, b, height, _)| ([a, b], height)).collect(),
        None => merges.list(row)?,
    })?;
    let clusters = Argument::new("clusters", clusters);
    let count = match clusters.field("height") {
        Ok(height) => tree.clusters_at(height.number()?),
        Err(_) => clusters.count()?,
    };
    Ok(Object::counts(tree.cut(count)?.into_iter().map(|cluster| cluster + 1)))
}

#[wasm_bindgen(js_name = adjustedRand)]
pub fn adjusted_rand(a: JsValue, b: JsValue) -> Result {
    Ok(cluster::adjusted_rand(&Argument::new("a", a).texts()?, &Argument::new("b", b).texts()?)?.into())
}

#[wasm_bindgen(js_name = clusterStability)]
pub fn cluster_stability(data: JsValue, options: JsValue) -> Result {
    let options: TestOptions = options::read(options)?;
    let data = Argument::new("data", data);
    let found = if data.is_list() {
        let raters = data.list(Argument::rdm)?;
        let raters: Vec<&Rdm> = raters.iter().collect();
        let mean = run(|progress| rdm::average(&raters, progress))?;
        run(|progress| cluster::stability(&mean, Resampling::Raters(&raters), &options, progress))?
    } else {
        let rdm = data.rdm()?;
        run(|progress| cluster::stability(&rdm, Resampling::Items, &options, progress))?
    };
    Ok(Object::default()
        .with("jaccard", Object::array(found.jaccard))
        .with("sizes", Object::array(found.sizes))
        .with("adjustedRand", found.adjusted_rand)
        .with("draws", found.draws)
        .into())
}

#[wasm_bindgen(js_name = clusterTest)]
pub fn cluster_test(rdm: JsValue, options: JsValue) -> Result {
    let options: TestOptions = options::read(options)?;
    let rdm = Argument::new("rdm", rdm).rdm()?;
    let test = run(|progress| cluster::against_clouds(&rdm, &options, progress))?;
    let cut = |Separation { clusters, data, low, median, high, p }| {
        let fields = [("data", data), ("low", low), ("median", median), ("high", high), ("p", p)];
        let object = Object::default().with("clusters", clusters);
        fields.into_iter().fold(object, |object, (key, value)| object.with(key, value))
    };
    Ok(Object::default()
        .with("p", test.p)
        .with("items", test.items)
        .with("cuts", Object::array(test.cuts.into_iter().map(cut)))
        .into())
}

#[wasm_bindgen]
pub fn axioms(data: JsValue) -> Result {
    let data = Argument::new("data", data);
    let dataset = data.is_dataset()?.then(|| data.dataset()).transpose()?;
    let options = RdmOptions::default();
    let rdm = match &dataset {
        Some(dataset) => run(|progress| rdm::from_dataset(dataset, &options, progress))?,
        None => data.rdm()?,
    };
    let found = run(|progress| axioms::check(&rdm, dataset.as_ref(), progress));
    let check = |check: &Check| check_to_js(check, rdm.labels());
    Ok(Object::default()
        .with("identity", check(&found.identity))
        .with("minimality", check(&found.minimality))
        .with("symmetry", check(&found.symmetry))
        .with("nonNegativity", check(&found.non_negativity))
        .with("distinctness", check(&found.distinctness))
        .with("triangle", check(&found.triangle).with("sampled", found.sampled))
        .with("hubs", check(&found.hubs))
        .into())
}

fn check_to_js(check: &Check, labels: &[String]) -> Object {
    let case = |Case { items, values, excess }: &Case| {
        Object::default()
            .with("items", Object::array(items.iter().copied()))
            .with("labels", Object::array(items.iter().map(|&item| &labels[item])))
            .with("values", Object::array(values.iter().copied()))
            .with("excess", *excess)
    };
    Object::default()
        .with("checked", check.checked as f64)
        .with("violated", check.violated as f64)
        .with("worst", Object::array(check.worst.iter().map(case)))
}
