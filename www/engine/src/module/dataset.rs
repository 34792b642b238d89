//! Datasets and RDMs, to and from their JavaScript shapes.

use likeness::dataset::{Category, Data, Measurement, Patterns, Proximities};
use likeness::rdm::{self, Conversion, RdmOptions};
use likeness::{Dataset, Rdm, run};
use ndarray::ArcArray2;
use wasm_bindgen::JsValue;

use super::{Argument, Object, Result};

impl Argument {
    /// An RDM, or a dataset, which stands for its RDM under the default options.
    pub fn rdm(&self) -> Result<Rdm> {
        if self.is_dataset()? {
            let (dataset, options) = (self.dataset()?, RdmOptions::default());
            return Ok(run(|progress| rdm::from_dataset(&dataset, &options, progress))?);
        }
        Ok(Rdm::new(self.title()?, self.field("labels")?.texts()?, self.field("values")?.numbers()?)?)
    }

    pub fn is_dataset(&self) -> Result<bool> {
        Ok(self.field("kind")?.given().is_some())
    }

    pub fn dataset(&self) -> Result<Dataset> {
        let labels = self.field("labels")?.texts()?;
        let (kind, items) = (self.field("kind")?, labels.len());
        let square = || self.field("values")?.matrix(items, items).map(Proximities::Square);
        let data = match kind.value.as_string().as_deref() {
            Some("patterns") => Data::Patterns(self.patterns(items)?),
            Some("dissimilarity") => Data::Dissimilarity(square()?),
            Some("similarity") => {
                let top = self.field("top")?.number()?;
                Data::Similarity { values: square()?, top, conversion: Conversion::default() }
            }
            _ => return Err(kind.expected("“patterns”, “similarity” or “dissimilarity”")),
        };
        Ok(Dataset::new(self.title()?, labels, data))
    }

    fn title(&self) -> Result<String> {
        self.field("name")?.given().map_or(Ok(String::new()), |name| name.text())
    }

    fn patterns(&self, items: usize) -> Result<Patterns> {
        let measurement = |row: &Self| {
            let item = row.field("item")?;
            match item.count()? {
                index if index < items => Ok(Measurement { item: index, run: row.field("run")?.text()? }),
                _ => Err(item.expected(&format!("the index of one of the {items} labels"))),
            }
        };
        let rows = self.field("rows")?.given().map(|rows| rows.list(measurement)).transpose()?;
        let height = rows.as_ref().map_or(items, Vec::len);
        Ok(Patterns { values: self.field("values")?.matrix(height, self.field("channels")?.count()?)?, rows })
    }

    fn matrix(&self, rows: usize, columns: usize) -> Result<ArcArray2<f64>> {
        ArcArray2::from_shape_vec((rows, columns), self.numbers()?)
            .map_err(|_| self.expected(&format!("{rows} × {columns} numbers, row by row")))
    }
}

pub fn rdm_to_js(rdm: Rdm) -> JsValue {
    rdm_object(rdm).into()
}

pub fn rdm_object(rdm: Rdm) -> Object {
    let named = Object::default().with("name", &rdm.name).with("labels", Object::array(rdm.labels()));
    named.with("values", rdm.into_values())
}

pub fn dataset_to_js(dataset: &Dataset) -> Object {
    let add_category =
        |groups: Object, Category { name, values }: &Category| groups.with(name, Object::array(values));
    let common = Object::default()
        .with("name", &dataset.name)
        .with("labels", Object::array(&dataset.labels))
        .with("groups", dataset.categories.iter().fold(Object::default(), add_category))
        .with("notes", Object::array(&dataset.notes))
        .with("questions", Object::array(dataset.questions.iter().map(|question| &question.text)));
    match &dataset.data {
        Data::Patterns(Patterns { values, rows }) => {
            let row = |row: &Measurement| Object::default().with("item", row.item).with("run", &row.run);
            common
                .with("kind", "patterns")
                .with("channels", values.ncols())
                .with("values", row_major(values))
                .with_some("rows", rows.as_ref().map(|rows| Object::array(rows.iter().map(row))))
        }
        Data::Similarity { values, top, .. } => {
            common.with("kind", "similarity").with("top", *top).with("values", square(values))
        }
        Data::Dissimilarity(values) => common.with("kind", "dissimilarity").with("values", square(values)),
    }
}

fn row_major(values: &ArcArray2<f64>) -> JsValue {
    js_sys::Float64Array::from(values.as_standard_layout().as_slice().unwrap_or_default()).into()
}

fn square(values: &Proximities) -> JsValue {
    let n = values.items();
    match values {
        Proximities::Square(values) => row_major(values),
        Proximities::Condensed { .. } => {
            (0..n * n).map(|k| values.get(k / n, k % n)).collect::<Vec<_>>().into()
        }
    }
}
