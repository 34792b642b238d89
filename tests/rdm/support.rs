use likeness::dataset::{Data, Measurement, Patterns, numbered_labels};
use likeness::rdm::{self, RdmError, RdmOptions};
use likeness::{Dataset, Error, Rdm, Result, random, run};
use ndarray::Array2;
use rand_distr::{Distribution, StandardNormal};

pub fn texts(words: &str) -> Vec<String> {
    words.split_whitespace().map(String::from).collect()
}

pub fn labelled(labels: &str, values: &[f64]) -> Rdm {
    Rdm::new("", texts(labels), values.to_vec()).unwrap()
}

pub fn normal(rows: usize, columns: usize, seed: u64) -> Array2<f64> {
    let mut generator = random::stream(seed, 0);
    Array2::from_shape_simple_fn((rows, columns), || StandardNormal.sample(&mut generator))
}

/// Activations in which row `i` measured item `cells[i].0` in run `cells[i].1`.
pub fn measured(values: Array2<f64>, cells: &[(usize, usize)]) -> Dataset {
    let items = cells.iter().map(|cell| cell.0 + 1).max().unwrap();
    let rows = cells.iter().map(|&(item, run)| Measurement { item, run: run.to_string() }).collect();
    let patterns = Patterns { values: values.into_shared(), rows: Some(rows) };
    Dataset::new("test.csv", numbered_labels(items), Data::Patterns(patterns))
}

/// Activations with one run after another, each holding every item.
pub fn in_runs(values: Array2<f64>, runs: usize) -> Dataset {
    let items = values.nrows() / runs;
    if runs == 1 {
        let patterns = Patterns { values: values.into_shared(), rows: None };
        return Dataset::new("test.csv", numbered_labels(items), Data::Patterns(patterns));
    }
    measured(values, &Vec::from_iter((0..items * runs).map(|row| (row % items, row / items))))
}

pub fn build(dataset: &Dataset, options: impl Into<RdmOptions>) -> Result<Rdm> {
    let options = options.into();
    run(|progress| rdm::from_dataset(dataset, &options, progress))
}

pub fn values(dataset: &Dataset, options: impl Into<RdmOptions>) -> Vec<f64> {
    build(dataset, options).unwrap().into_values()
}

/// Why a dataset has no RDM. The error must name the dataset.
pub fn refusal(dataset: &Dataset, options: impl Into<RdmOptions>) -> RdmError {
    match build(dataset, options) {
        Err(Error::Rdm(RdmError::InDataset { name, cause })) if name == dataset.name => *cause,
        other => panic!("{other:?}"),
    }
}

/// NaN is close only to NaN. The tolerance is relative for values above 1.
#[track_caller]
pub fn assert_close(found: &[f64], expected: &[f64], tolerance: f64) {
    assert_eq!(found.len(), expected.len());
    for (index, (a, b)) in found.iter().zip(expected).enumerate() {
        let close = (a - b).abs() <= tolerance * b.abs().max(1.0) || a.is_nan() && b.is_nan();
        assert!(close, "value {index} is {a}, not {b}");
    }
}
