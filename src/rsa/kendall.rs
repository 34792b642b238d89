//! Kendall's count in n log n time (Knight 1966), with a Fenwick tree so that pairs may have weights.

use super::sample::Sample;
use crate::Progress;
use crate::stats::{Ranking, sweep};

/// Concordant less discordant pairs of pairs, between one RDM's order and the other's centred ranks.
pub async fn concordance(ranking: &Ranking, ranks: &[f64], sample: &Sample, progress: &Progress) -> f64 {
    // The mean ranks of different runs are at least 1 apart, so their whole parts differ.
    let slot = |pair: u32| (ranks[pair as usize] + sample.size as f64 / 2.0) as usize;
    let (mut earlier, mut sum) = (Tally::new(sample.size), 0);
    let mut runs = ranking.runs().peekable();
    sweep(ranking.order.len(), progress, |range| {
        while let Some(run) = runs.next_if(|run| run.end <= range.end) {
            let weighted = ranking.order[run].iter().map(|&pair| (pair, sample.pairs[pair as usize]));
            let drawn = weighted.filter(|&(_, weight)| weight > 0);
            // A run is counted before it is added: pairs that are tied in the first RDM are neither.
            drawn.clone().for_each(|(pair, weight)| sum += i64::from(weight) * earlier.balance(slot(pair)));
            drawn.for_each(|(pair, weight)| earlier.add(slot(pair), weight.into()));
        }
    })
    .await;
    sum as f64
}

/// Weights by slot, with running totals.
struct Tally {
    tree: Vec<u32>,
    at: Vec<u32>,
    total: u32,
}

impl Tally {
    fn new(slots: usize) -> Self {
        Self { tree: vec![0; slots], at: vec![0; slots], total: 0 }
    }

    fn add(&mut self, mut slot: usize, weight: u32) {
        self.total += weight;
        self.at[slot] += weight;
        while let Some(node) = self.tree.get_mut(slot) {
            *node += weight;
            slot |= slot + 1;
        }
    }

    /// The weight below `slot`, less the weight above it.
    fn balance(&self, slot: usize) -> i64 {
        let (mut below, mut end) = (0, slot);
        while end > 0 {
            below += self.tree[end - 1];
            end &= end - 1;
        }
        i64::from(below) - i64::from(self.total - below - self.at[slot])
    }
}
