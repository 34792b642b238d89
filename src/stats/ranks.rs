use std::ops::Range;

use super::{Extent, sweep};
use crate::{Progress, run};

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

    /// Each value is rounded to a 32-bit key, which shares one integer with its index, and those are radix-sorted.
    /// Only values whose keys touch are looked at again.
    pub async fn in_steps(values: &[f64], progress: Progress) -> Self {
        let extent = Extent::of(values, &progress.part(0.0, 0.05)).await;
        let keyed = sorted_by_key(values, extent, &progress.part(0.05, 0.85)).await;
        let order = keyed.iter().map(|&entry| entry as u32).collect();
        let (mut ranking, mut start) = (Self { order, run_ends: Vec::with_capacity(keyed.len()) }, 0);
        let tolerance = extent.tolerance();
        sweep(keyed.len(), &progress.part(0.85, 1.0), |range| {
            for last in range {
                if keyed.get(last + 1).is_none_or(|next| (next >> 32) - (keyed[last] >> 32) > 1) {
                    if last > start {
                        ranking.resolve(start..last + 1, values, tolerance);
                    }
                    start = last + 1;
                    ranking.run_ends.push(start as u32);
                }
            }
        })
        .await;
        ranking.run_ends.shrink_to_fit();
        ranking
    }

    /// Each run of ties, as a range of `order`.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        self.run_ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end as usize)..end as usize))
    }

    /// Sorts values that their keys cannot tell apart, and ends each run among them but the last.
    fn resolve(&mut self, close: Range<usize>, values: &[f64], tolerance: f64) {
        let value = |index: u32| values[index as usize];
        if self.order[close.clone()]
            .iter()
            .map(|&index| value(index))
            .fold(Extent::EMPTY, Extent::with)
            .is_within(tolerance)
        {
            return;
        }
        self.order[close.clone()].sort_unstable_by(|&a, &b| value(a).total_cmp(&value(b)));
        let mut first = value(self.order[close.start]);
        for place in close {
            if value(self.order[place]) - first > tolerance {
                self.run_ends.push(place as u32);
                first = value(self.order[place]);
            }
        }
    }
}

/// `key << 32 | index` for each value, in rising order. Values whose keys are two apart are never tied.
async fn sorted_by_key(values: &[f64], extent: Extent, progress: &Progress) -> Vec<u64> {
    // In halves, so that the distance between two finite values is finite.
    let (low, high) = (extent.low / 2.0, extent.high / 2.0);
    let scale = (f64::from(u32::MAX) / (high - low)).min(1.0 / extent.tolerance()).clamp(1e-300, f64::MAX);
    let key = move |value: f64| u64::from(((value / 2.0 - low) * scale) as u32);
    let mut keyed = Vec::with_capacity(values.len());
    sweep(values.len(), &progress.part(0.0, 0.1), |range| {
        let present = values[range.clone()].iter().zip(range).filter(|(value, _)| !value.is_nan());
        keyed.extend(present.map(|(&value, index)| key(value) << 32 | index as u64));
    })
    .await;
    let mut spare = vec![0; keyed.len()];
    let digits = if keyed.len() < 1 << 15 { 4 } else { 3 };
    for digit in 0..digits {
        let bits = 32_u32.div_ceil(digits);
        deal(
            &keyed,
            &mut spare,
            32 + digit * bits,
            bits,
            &progress.part(0.1, 1.0).stage(digit as usize, digits as usize),
        )
        .await;
        std::mem::swap(&mut keyed, &mut spare);
    }
    keyed
}

/// One pass of a radix sort: by `bits` bits from `shift` up, and otherwise in the order given.
async fn deal(from: &[u64], to: &mut [u64], shift: u32, bits: u32, progress: &Progress) {
    let digit = move |entry: u64| (entry >> shift) as usize & ((1 << bits) - 1);
    let mut next = vec![0; 1 << bits];
    sweep(from.len(), &progress.part(0.0, 0.2), |range| {
        from[range].iter().for_each(|&entry| next[digit(entry)] += 1)
    })
    .await;
    next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
    sweep(from.len(), &progress.part(0.2, 1.0), |range| {
        for &entry in &from[range] {
            let place = &mut next[digit(entry)];
            to[*place] = entry;
            *place += 1;
        }
    })
    .await;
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
