use super::{RdmError, triangle};
use crate::{MAX_ITEMS, Result};

/// Labels, and the dissimilarity of each pair of them. NaN is a missing pair, and negative values are legal.
#[derive(Clone, Debug, PartialEq)]
pub struct Rdm {
    pub name: String,
    labels: Vec<String>,
    values: Vec<f64>,
}

impl Rdm {
    /// `values` is the upper triangle, row by row.
    pub fn new(name: impl Into<String>, labels: Vec<String>, values: Vec<f64>) -> Result<Self> {
        let items = labels.len();
        if items < 2 {
            return Err(RdmError::TooFewItems(items).into());
        }
        if items > MAX_ITEMS {
            return Err(RdmError::TooManyItems(items).into());
        }
        let (expected, found) = (triangle::len(items), values.len());
        if found != expected {
            return Err(RdmError::WrongLength { items, expected, found }.into());
        }
        if let Some(index) = values.iter().position(|value| value.is_infinite()) {
            let (i, j) = triangle::pair(items, index);
            return Err(RdmError::Infinite(labels[i].clone(), labels[j].clone()).into());
        }
        Ok(Self { name: name.into(), labels, values })
    }

    pub fn items(&self) -> usize {
        self.labels.len()
    }

    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The upper triangle, row by row.
    pub fn values(&self) -> &[f64] {
        &self.values
    }

    pub fn into_values(self) -> Vec<f64> {
        self.values
    }

    /// The dissimilarities of item `i` with each later item.
    pub fn row(&self, i: usize) -> &[f64] {
        &self.values[triangle::row(self.items(), i)]
    }

    /// Any cell of the square matrix. The diagonal is 0.
    pub fn get(&self, a: usize, b: usize) -> f64 {
        if a == b { 0.0 } else { self.values[triangle::index(self.items(), a, b)] }
    }
}
