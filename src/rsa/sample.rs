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

    /// Without the pairs that `values` lacks. It is borrowed where that leaves out nothing.
    pub async fn present_in(&self, values: &[f64], progress: &Progress) -> Cow<'_, Self> {
        let mut kept = Cow::Borrowed(self);
        sweep(values.len(), progress, |range| {
            for place in range.filter(|&place| values[place].is_nan() & (self.pairs[place] > 0)) {
                let kept = kept.to_mut();
                kept.size -= usize::from(std::mem::take(&mut kept.pairs[place]));
            }
        })
        .await;
        kept
    }

    /// Σ weight × a × b over the pairs.
    pub async fn dot(&self, a: &[f64], b: &[f64], progress: &Progress) -> f64 {
        let mut sum = 0.0;
        sweep(a.len(), progress, |range| {
            let terms = a[range.clone()].iter().zip(&b[range.clone()]).zip(&self.pairs[range]);
            sum += terms.map(|((a, b), &weight)| a * b * f64::from(weight)).sum::<f64>();
        })
        .await;
        sum
    }
}

fn total(weights: &[u16]) -> usize {
    weights.iter().map(|&weight| usize::from(weight)).sum()
}
