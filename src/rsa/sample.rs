use std::borrow::Cow;

use crate::Progress;
use crate::rdm::triangle;
use crate::stats::{sweep, sweep_rows};

/// How many times each item and each pair counts.
///
/// A missing pair counts 0 times, and a bootstrap draw counts some items several times. Neither changes the
/// order of the dissimilarities, so an RDM is sorted once for any number of samples.
#[derive(Clone, Debug)]
pub struct Sample {
    pub items: Vec<u8>,
    pub pairs: Vec<u16>,
    /// The sum of `pairs`.
    pub size: usize,
}

impl Sample {
    /// Every item and pair, once.
    pub fn whole(items: usize) -> Self {
        Self { items: vec![1; items], pairs: vec![1; triangle::len(items)], size: triangle::len(items) }
    }

    /// `copies[i]` copies of item `i`. The pair of an item with its own copy is left out.
    pub async fn drawn(copies: Vec<u8>, progress: &Progress) -> Self {
        let (mut pairs, mut size) = (Vec::with_capacity(triangle::len(copies.len())), 0);
        sweep_rows(copies.len(), progress, |i, row| {
            pairs.extend(copies[i + 1..].iter().map(|&other| u16::from(copies[i]) * u16::from(other)));
            size += total(&pairs[row]);
        })
        .await;
        Self { items: copies, pairs, size }
    }

    pub fn is_whole(&self) -> bool {
        self.size == self.pairs.len() && self.items.iter().all(|&copies| copies == 1)
    }

    /// Without the pairs that `values` lacks. It is borrowed where that leaves out nothing.
    pub async fn present_in(&self, values: &[f64], progress: &Progress) -> Cow<'_, Self> {
        let mut kept = Cow::Borrowed(self);
        sweep(values.len(), progress, |range| {
            let weighted = values[range.clone()].iter().zip(&self.pairs[range.clone()]);
            let lost: u32 =
                weighted.map(|(value, &weight)| u32::from(value.is_nan()) * u32::from(weight)).sum();
            if lost > 0 {
                let kept = kept.to_mut();
                kept.size -= lost as usize;
                range.for_each(|place| kept.pairs[place] *= u16::from(!values[place].is_nan()));
            }
        })
        .await;
        kept
    }

    /// Σ weight × a × b over the pairs.
    pub async fn dot(&self, a: &[f64], b: &[f64], progress: &Progress) -> f64 {
        let mut sum = 0.0;
        sweep(a.len(), progress, |range| {
            sum += weighted_dot(&a[range.clone()], &b[range.clone()], &self.pairs[range])
        })
        .await;
        sum
    }
}

/// In four sums, so that no addition waits for the last.
fn weighted_dot(a: &[f64], b: &[f64], weights: &[u16]) -> f64 {
    let mut sums = [0.0; 4];
    for ((a, b), weights) in
        a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0).zip(weights.as_chunks::<4>().0)
    {
        (0..4).for_each(|lane| sums[lane] += a[lane] * b[lane] * f64::from(weights[lane]));
    }
    let rest = (a.len() / 4 * 4..a.len()).map(|place| a[place] * b[place] * f64::from(weights[place]));
    sums.into_iter().chain(rest).sum()
}

fn total(weights: &[u16]) -> usize {
    weights.iter().map(|&weight| usize::from(weight)).sum()
}
