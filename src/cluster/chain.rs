//! The nearest-neighbour chain (Müllner, 2011): follow nearest neighbours until two clusters are each other's,
//! and merge those.
//!
//! Ratings are full of ties, and how they are broken shapes the tree. The choices here are SciPy's: a chain starts
//! at the first cluster, the one before in the chain wins a tie and then the first, and a merged cluster takes the
//! later of the two places.
//!
//! The RDM is never copied. A merged cluster holds a whole row of distances, which is quick to search, and there are
//! at most n / 2 such clusters at once: one triangle's worth.

use super::linkage::disconnected;
use super::scan::{Rows, STEPS_PER_PAUSE, least};
use super::tree::Join;
use super::{ClusterError, Linkage};
use crate::{Progress, Rdm};

/// How many single items at the end of the chain keep their rows.
const KEPT_ROWS: usize = 16;

/// The distance to itself, to a cluster that is gone, and to one with no known pair.
const NONE: f64 = f64::INFINITY;

pub async fn joins(
    rdm: &Rdm,
    linkage: Linkage,
    has_missing: bool,
    progress: &Progress,
) -> Result<Vec<Join>, ClusterError> {
    // WebAssembly's memory then grows once for all rows. Each growth can cost its host a garbage collection.
    drop(std::hint::black_box(Vec::<f64>::with_capacity(rdm.values().len())));
    let mut clusters = Clusters::new(rdm, linkage, has_missing);
    let mut chain: Vec<usize> = vec![];
    let mut steps = 0;
    while clusters.joins.len() < rdm.items() - 1 {
        if chain.is_empty() {
            chain.push(clusters.first);
        }
        let (last, before) = (chain[chain.len() - 1], chain.len().checked_sub(2).map(|place| chain[place]));
        let (nearest, distance) = clusters.nearest(last).ok_or_else(|| clusters.stranded(rdm, last))?;
        match before {
            Some(before) if clusters.rows[last].distances[before] <= distance => {
                clusters.merge(last.min(before), last.max(before), distance);
                chain.truncate(chain.len() - 2);
            }
            _ => chain.push(nearest),
        }
        if let Some(deep) = chain.len().checked_sub(KEPT_ROWS) {
            clusters.forget_if_single(chain[deep]);
        }
        steps += 1;
        if steps % STEPS_PER_PAUSE == 0 {
            progress.count(clusters.joins.len(), rdm.items()).await;
        }
    }
    Ok(clusters.joins)
}

/// A cluster's distance from every place. It is empty for a cluster that is gone, or an item not yet visited.
#[derive(Clone, Default)]
struct Row {
    distances: Vec<f64>,
    /// How many known pairs each mean is over. Kept only for average linkage with missing pairs.
    pairs: Vec<u32>,
    /// How many merges the row has heard of.
    heard: usize,
}

struct Clusters<'a> {
    source: Rows<'a>,
    linkage: Linkage,
    counts_pairs: bool,
    rows: Vec<Row>,
    /// 0 for a cluster that is gone.
    sizes: Vec<f64>,
    /// No place before this one holds a cluster.
    first: usize,
    /// The places of unmerged items, rising, and of merged clusters.
    singles: Vec<usize>,
    merged: Vec<usize>,
    gathered: Vec<f64>,
    /// The place given up, then the place kept.
    joins: Vec<Join>,
}

impl<'a> Clusters<'a> {
    fn new(rdm: &'a Rdm, linkage: Linkage, has_missing: bool) -> Self {
        let items = rdm.items();
        Self {
            source: Rows::new(rdm),
            linkage,
            counts_pairs: has_missing && linkage == Linkage::Average,
            rows: vec![Row::default(); items],
            sizes: vec![1.0; items],
            first: 0,
            singles: (0..items).collect(),
            merged: vec![],
            gathered: vec![],
            joins: vec![],
        }
    }

    fn nearest(&mut self, place: usize) -> Option<(usize, f64)> {
        self.rows[place] = self.take_row(place);
        least(&self.rows[place].distances[self.first..]).map(|(at, distance)| (self.first + at, distance))
    }

    fn stranded(&self, rdm: &Rdm, place: usize) -> ClusterError {
        let other = self.singles.iter().chain(&self.merged).find(|&&other| other != place);
        disconnected(rdm, place, other.copied().unwrap_or(place))
    }

    fn forget_if_single(&mut self, place: usize) {
        if self.sizes[place] == 1.0 {
            self.rows[place] = Row::default();
        }
    }

    /// A cluster's row, up to date. Of two clusters, the one made later knows their distance.
    fn take_row(&mut self, place: usize) -> Row {
        let mut row = std::mem::take(&mut self.rows[place]);
        if row.distances.is_empty() {
            row = self.row_of_item(place);
        } else {
            for &([gone, kept], _) in &self.joins[row.heard..] {
                row.distances[gone] = NONE;
                row.learn(kept, &self.rows[kept], place);
            }
        }
        row.heard = self.joins.len();
        row
    }

    fn row_of_item(&mut self, item: usize) -> Row {
        let items = self.sizes.len();
        let pairs = if self.counts_pairs { vec![1; items] } else { vec![] };
        let mut row = Row { distances: vec![NONE; items], pairs, heard: 0 };
        let floor = if self.linkage == Linkage::Ward { 0.0 } else { f64::MIN };
        let own = self.singles.partition_point(|&other| other < item);
        for others in [&self.singles[..own], &self.singles[own + 1..]] {
            self.source.gather(item, others, &mut self.gathered);
            for (&other, &value) in others.iter().zip(&self.gathered) {
                let known = if value < floor { floor } else { value };
                row.distances[other] = if known < NONE { known } else { NONE };
            }
        }
        self.merged.iter().for_each(|&other| row.learn(other, &self.rows[other], item));
        row
    }

    fn merge(&mut self, gone: usize, kept: usize, height: f64) {
        let (other, mut row) = (self.take_row(gone), self.take_row(kept));
        if self.counts_pairs {
            row.pool(&other);
        } else {
            self.combine(&other.distances, &mut row.distances, [self.sizes[gone], self.sizes[kept]], height);
        }
        (row.distances[gone], row.distances[kept]) = (NONE, NONE);
        for place in [gone, kept] {
            if let Ok(at) = self.singles.binary_search(&place) {
                self.singles.remove(at);
            } else if let Ok(at) = self.merged.binary_search(&place) {
                self.merged.remove(at);
            }
        }
        self.merged.insert(self.merged.partition_point(|&place| place < kept), kept);
        self.sizes[kept] += std::mem::take(&mut self.sizes[gone]);
        self.first = self.merged[0].min(self.singles.first().copied().unwrap_or(kept));
        self.joins.push(([gone, kept], height));
        self.rows[kept] = Row { heard: self.joins.len(), ..row };
    }

    /// The formulas of Lance and Williams (1967). Their terms are in SciPy's order, so that they round alike and the
    /// same distances tie.
    fn combine(&self, from: &[f64], into: &mut [f64], [a, b]: [f64; 2], height: f64) {
        let cells = into[self.first..].iter_mut().zip(&from[self.first..]);
        match self.linkage {
            Linkage::Single => cells.for_each(|(y, &x)| *y = x.min(*y)),
            Linkage::Complete => cells.for_each(|(y, &x)| *y = farther(x, *y)),
            Linkage::Average => cells.for_each(|(y, &x)| *y = (a * x + b * *y) / (a + b)),
            Linkage::Weighted => cells.for_each(|(y, &x)| *y = 0.5 * (x + *y)),
            Linkage::Ward => cells.zip(&self.sizes[self.first..]).for_each(|((y, &x), &c)| {
                let share = 1.0 / (a + b + c);
                let square =
                    (c + a) * share * x * x + (c + b) * share * *y * *y - c * share * height * height;
                *y = if square < 0.0 { 0.0 } else { square }.sqrt();
            }),
        }
    }
}

/// The larger of the distances that are known.
fn farther(x: f64, y: f64) -> f64 {
    let (low, high) = if x < y { (x, y) } else { (y, x) };
    if high < NONE { high } else { low }
}

impl Row {
    /// Copies what the row of `other` says about this row's own `place`.
    fn learn(&mut self, other: usize, its_row: &Row, place: usize) {
        self.distances[other] = its_row.distances.get(place).copied().unwrap_or(NONE);
        if let Some(&pairs) = its_row.pairs.get(place) {
            self.pairs[other] = pairs;
        }
    }

    /// The mean over the known pairs of both rows.
    fn pool(&mut self, other: &Row) {
        let theirs = other.distances.iter().zip(&other.pairs).map(|(&distance, &pairs)| (distance, pairs));
        for ((y, b), (x, a)) in self.distances.iter_mut().zip(&mut self.pairs).zip(theirs) {
            if *y == NONE {
                (*y, *b) = (x, a);
            } else if x != NONE {
                (*y, *b) = ((f64::from(a) * x + f64::from(*b) * *y) / f64::from(a + *b), a + *b);
            }
        }
    }
}
