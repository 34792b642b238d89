//! Every pair as a dot, in a size that suits a screen however many pairs there are.

use serde::{Deserialize, Serialize};

use super::{Generalization, Inspection, Pair};
use crate::Progress;
use crate::rsa::{Cloud, DENSITY_SIDE, Dot};
use crate::stats::{Extent, sweep_rows};

/// With more pairs than this, dots would only cover each other.
const MAX_DOTS: usize = 12_000;
/// The line of targets keeps its lowest and highest point in each of this many columns.
const COLUMNS: usize = 1_024;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Diagram {
    pub x: Extent,
    pub y: Extent,
    /// A dot's `gap` is its height above the model's line.
    pub cloud: Cloud,
}

impl Diagram {
    fn new(x: Extent, y: Extent, pairs: usize) -> Self {
        let density = || Cloud::Density(vec![0; DENSITY_SIDE.pow(2)]);
        Self { x, y, cloud: if pairs <= MAX_DOTS { Cloud::Dots(vec![]) } else { density() } }
    }

    /// The pairs in each cell of a density, even where the cloud knows them one by one.
    pub fn counts(&self) -> Vec<u32> {
        match &self.cloud {
            Cloud::Density(counts) => counts.clone(),
            Cloud::Dots(dots) => dots.iter().fold(vec![0; DENSITY_SIDE.pow(2)], |mut counts, dot| {
                counts[self.cell(dot)] += 1;
                counts
            }),
        }
    }

    fn cell(&self, dot: &Dot) -> usize {
        self.y.bin(dot.y, DENSITY_SIDE) * DENSITY_SIDE + self.x.bin(dot.x, DENSITY_SIDE)
    }

    fn add(&mut self, dot: Dot) {
        let cell = self.cell(&dot);
        match &mut self.cloud {
            Cloud::Dots(dots) => dots.push(dot),
            Cloud::Density(counts) => counts[cell] += 1,
        }
    }
}

/// Distance against dissimilarity.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shepard {
    pub pairs: Diagram,
    /// The corners of target against dissimilarity: the diagonal, or the non-metric steps.
    pub targets: Vec<(f64, f64)>,
    /// The share of the distances' variance that is linear in the targets, unless either is constant.
    pub r2: Option<f64>,
}

impl Inspection<'_> {
    pub async fn shepard(&self, progress: &Progress) -> Shepard {
        let survey = self.objective.survey;
        let (x, mut y) = (Extent { low: survey.smallest, high: survey.largest }, Extent::EMPTY);
        let (mut mean_target, mut mean_distance) = (0.0, 0.0);
        let share = 1.0 / survey.known as f64;
        let measure = |pair: Pair| {
            y = y.with(pair.distance);
            mean_target += share * pair.target;
            mean_distance += share * pair.distance;
        };
        self.visit(measure, progress).await;

        let mut pairs = Diagram::new(x, y, survey.known);
        let mut columns = vec![(Extent::EMPTY, Extent::EMPTY); COLUMNS];
        let (mut tt, mut td, mut dd) = (0.0, 0.0, 0.0);
        let add = |pair: Pair| {
            pairs.add(Dot { items: (pair.a, pair.b), x: pair.given, y: pair.distance, gap: pair.error() });
            let (given, target) = &mut columns[x.bin(pair.given, COLUMNS)];
            (*given, *target) = (given.with(pair.given), target.with(pair.target));
            let (t, d) = (pair.target - mean_target, pair.distance - mean_distance);
            (tt, td, dd) = (tt + t * t, td + t * d, dd + d * d);
        };
        self.visit(add, progress).await;

        let varies = |squares: f64, mean: f64| (share * squares).sqrt() > 1e-9 * mean;
        let r2 = (varies(tt, mean_target) && varies(dd, mean_distance)).then_some(td / tt * td / dd);
        let filled = columns.into_iter().filter(|(given, _)| given.low <= given.high);
        let line = filled.flat_map(|(given, target)| [(given.low, target.low), (given.high, target.high)]);
        Shepard { pairs, targets: corners(line), r2 }
    }
}

/// Leaves out repeats, and the middles of level stretches and of the diagonal.
fn corners(line: impl Iterator<Item = (f64, f64)>) -> Vec<(f64, f64)> {
    let mut corners: Vec<(f64, f64)> = vec![];
    for point in line {
        if let [.., before, last] = corners[..]
            && (before.1 == point.1 || [before, last, point].iter().all(|(x, y)| x == y))
        {
            corners.pop();
        }
        if corners.last() != Some(&point) {
            corners.push(point);
        }
    }
    corners
}

impl Generalization {
    /// Similarity against distance. Items are numbered as in the similarities' dataset, and gaps are from the
    /// exponential.
    pub async fn diagram(&self, progress: &Progress) -> Diagram {
        let (x, y) =
            (Extent::of(&self.distances, progress).await, Extent::of(&self.similarities, progress).await);
        let mut diagram = Diagram::new(x, y, self.pairs);
        let is_drawn_singly = matches!(diagram.cloud, Cloud::Dots(_));
        sweep_rows(self.items.len(), progress, |a, pairs| {
            for (b, pair) in (a + 1..).zip(pairs).filter(|&(_, pair)| !self.distances[pair].is_nan()) {
                let (x, y) = (self.distances[pair], self.similarities[pair]);
                let gap = if is_drawn_singly { y - self.curves[1].at(x) } else { 0.0 };
                diagram.add(Dot { items: (self.items[a], self.items[b]), x, y, gap });
            }
        })
        .await;
        diagram
    }
}
