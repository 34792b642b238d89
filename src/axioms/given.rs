//! The axioms that repair would hide, checked on the table as it was given.

use ndarray::{ArcArray2, Array2};

use super::{Check, ROWS_PER_PAUSE, largest};
use crate::dataset::{Data, Proximities};
use crate::{Dataset, Progress};

/// As a share of the largest value. A table saved in single precision is uneven by about a tenth of this.
const TOLERANCE: f64 = 1e-6;

/// A square table with both directions and a diagonal, any of which may be missing.
pub(super) struct Table<'a> {
    values: &'a ArcArray2<f64>,
    /// The top of the scale, for similarities.
    top: Option<f64>,
}

#[derive(Default)]
pub(super) struct Findings {
    pub identity: Check,
    pub minimality: Check,
    pub symmetry: Check,
}

impl<'a> Table<'a> {
    pub fn of(dataset: &'a Dataset) -> Option<Self> {
        match &dataset.data {
            Data::Similarity { values: Proximities::Square(values), top, .. } => {
                Some(Self { values, top: Some(*top) })
            }
            Data::Dissimilarity(Proximities::Square(values)) => Some(Self { values, top: None }),
            _ => None,
        }
    }

    pub fn items(&self) -> usize {
        self.values.nrows()
    }

    pub async fn check(&self, progress: &Progress) -> Findings {
        let values = self.values.as_slice_memory_order().unwrap_or_default();
        let tolerance = TOLERANCE * largest(values, &progress.part(0.0, 0.1)).await;
        // Similarities often come with zeros on the diagonal, which stand for nothing.
        let has_diagonal = self.top.is_none() || self.values.diag().iter().any(|own| own.abs() > 0.0);
        let mut findings = Findings::default();
        for item in 0..self.items() {
            self.check_symmetry(item, tolerance, &mut findings.symmetry);
            if has_diagonal {
                self.check_diagonal(item, tolerance, &mut findings);
            }
            if item % ROWS_PER_PAUSE == 0 {
                progress.part(0.1, 1.0).count(item, self.items()).await;
            }
        }
        findings
    }

    fn check_symmetry(&self, a: usize, tolerance: f64, check: &mut Check) {
        for b in a + 1..self.items() {
            let (there, back) = (self.values[[a, b]], self.values[[b, a]]);
            check.count((there - back).abs(), tolerance, &[a, b], &[there, back]);
        }
    }

    fn check_diagonal(&self, item: usize, tolerance: f64, findings: &mut Findings) {
        let dissimilarity = |value: f64| self.top.map_or(value, |top| top - value);
        let (row, own) = (self.values.row(item), self.values[[item, item]]);
        findings.identity.count(dissimilarity(own).abs(), tolerance, &[item], &[own]);
        let others = row.iter().enumerate().filter(|&(other, value)| other != item && !value.is_nan());
        if let Some((other, &value)) =
            others.min_by(|a, b| dissimilarity(*a.1).total_cmp(&dissimilarity(*b.1)))
        {
            let excess = dissimilarity(own) - dissimilarity(value);
            findings.minimality.count(excess, tolerance, &[item, other], &[own, value]);
        }
    }
}

/// The table as given less its transpose, in the table's own units. With more items than `most_cells`, each cell is the
/// mean of a block. NaN is where no pair has both directions, and `None` is data that is not a square table.
pub async fn asymmetry(dataset: &Dataset, most_cells: usize, progress: Progress) -> Option<Array2<f64>> {
    let table = Table::of(dataset)?;
    let (items, cells) = (table.items(), table.items().min(most_cells.max(1)));
    let mut totals = Array2::from_elem((cells, cells), (0.0, 0.0));
    for a in 0..items {
        for b in 0..items {
            let difference = if a == b { 0.0 } else { table.values[[a, b]] - table.values[[b, a]] };
            if !difference.is_nan() {
                let (sum, count) = &mut totals[[a * cells / items, b * cells / items]];
                *sum += difference;
                *count += 1.0;
            }
        }
        progress.count(a, items).await;
    }
    Some(totals.mapv(|(sum, count)| sum / count))
}
