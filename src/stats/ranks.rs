use std::ops::Range;

use super::{Extent, sweep};
use crate::{Progress, run};

/// More buckets than this no longer fit the cache while values are dealt into them.
const MAX_BUCKETS: usize = 1 << 13;

/// Values in rising order, in runs of ties. Missing values (NaN) are left out.
#[derive(Clone, Debug)]
pub struct Ranking {
    /// The values' indices, smallest value first.
    pub order: Vec<u32>,
    /// Where each run of ties ends in `order`.
    pub run_ends: Vec<u32>,
}

impl Ranking {
    pub fn new(values: &[f64]) -> Self {
        run(|progress| Self::in_steps(values, progress))
    }

    /// Each value is rounded to a 32-bit key, which shares one integer with its index. Those are dealt into
    /// buckets, and each bucket is sorted within the cache. Only values whose keys touch are looked at again.
    pub async fn in_steps(values: &[f64], progress: Progress) -> Self {
        let extent = Extent::of(values, &progress.part(0.0, 0.05)).await;
        let keyed = sorted_by_key(values, extent, &progress.part(0.05, 0.85)).await;
        let mut ranking = Self { order: Vec::with_capacity(keyed.len()), run_ends: Vec::new() };
        let mut groups = keyed.chunk_by(|a, b| (b >> 32) - (a >> 32) <= 1);
        sweep(keyed.len(), &progress.part(0.85, 1.0), |range| {
            while ranking.order.len() < range.end
                && let Some(group) = groups.next()
            {
                ranking.push_close(group, values, extent.tolerance());
            }
        })
        .await;
        ranking
    }

    /// Each run of ties, as a range of `order`.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        self.run_ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end as usize)..end as usize))
    }

    /// Appends values that their keys cannot tell apart.
    fn push_close(&mut self, keyed: &[u64], values: &[f64], tolerance: f64) {
        let mut start = self.order.len();
        self.order.extend(keyed.iter().map(|&entry| entry as u32));
        if keyed.len() > 1 {
            let value = |index: u32| values[index as usize];
            self.order[start..].sort_unstable_by(|&a, &b| value(a).total_cmp(&value(b)));
            for place in start + 1..self.order.len() {
                if value(self.order[place]) - value(self.order[start]) > tolerance {
                    self.run_ends.push(place as u32);
                    start = place;
                }
            }
        }
        self.run_ends.push(self.order.len() as u32);
    }
}

/// `key << 32 | index` for each value, in rising order. Values whose keys are two apart are never tied.
async fn sorted_by_key(values: &[f64], extent: Extent, progress: &Progress) -> Vec<u64> {
    // In halves, so that the distance between two finite values is finite.
    let (low, high) = (extent.low / 2.0, extent.high / 2.0);
    let scale = (f64::from(u32::MAX) / (high - low)).min(1.0 / extent.tolerance()).clamp(1e-300, f64::MAX);
    let key = move |value: f64| u64::from(((value / 2.0 - low) * scale) as u32);
    let buckets = (values.len() / 4).next_power_of_two().min(MAX_BUCKETS);
    let shift = 32 - buckets.ilog2();
    let present = |range: Range<usize>| values[range.clone()].iter().zip(range).filter(|(v, _)| !v.is_nan());

    let mut next = vec![0; buckets];
    sweep(values.len(), &progress.part(0.0, 0.1), |range| {
        present(range).for_each(|(&value, _)| next[(key(value) >> shift) as usize] += 1);
    })
    .await;
    let total = next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));

    let mut keyed = vec![0; total];
    sweep(values.len(), &progress.part(0.1, 0.4), |range| {
        for (&value, index) in present(range) {
            let place = &mut next[(key(value) >> shift) as usize];
            keyed[*place] = key(value) << 32 | index as u64;
            *place += 1;
        }
    })
    .await;

    let (mut sorted, mut ends) = (0, next.into_iter());
    sweep(total, &progress.part(0.4, 1.0), |range| {
        while sorted < range.end
            && let Some(end) = ends.next()
        {
            keyed[sorted..end].sort_unstable();
            sorted = end;
        }
    })
    .await;
    keyed
}

/// Ranks from 1, with ties given their mean rank. NaN stays NaN.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let ranking = Ranking::new(values);
    let mut ranks = vec![f64::NAN; values.len()];
    for run in ranking.runs() {
        let rank = (run.start + run.end + 1) as f64 / 2.0;
        ranking.order[run].iter().for_each(|&index| ranks[index as usize] = rank);
    }
    ranks
}
