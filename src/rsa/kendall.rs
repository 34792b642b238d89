//! Kendall's count in n log n time (Knight 1966), with a tree of running totals so that pairs may have weights.

use wide::u32x4;

use super::sample::Sample;
use crate::Progress;
use crate::stats::{Ranking, sweep};

/// Concordant less discordant pairs of pairs, between one RDM's order and the other's centred ranks.
pub async fn concordance(ranking: &Ranking, ranks: &[f64], sample: &Sample, progress: &Progress) -> f64 {
    let (mut earlier, mut sum) = (Tally::new(sample.size), 0);
    let (mut start, mut entries) = (0, Vec::new());
    // The mean ranks of different runs are at least 1 apart, so their whole parts differ.
    let entry = |&pair: &u32| {
        ((ranks[pair as usize] + sample.size as f64 / 2.0) as usize, u32::from(sample.pairs[pair as usize]))
    };
    sweep(ranking.run_ends.len(), progress, |runs| {
        // Gathered first, so that the cache misses overlap.
        let first = start;
        entries.clear();
        entries.extend(ranking.order[first..ranking.run_ends[runs.end - 1] as usize].iter().map(entry));
        for &end in &ranking.run_ends[runs] {
            let run = entries[start - first..end as usize - first].iter().filter(|(_, weight)| *weight > 0);
            // A run is counted before it is added: pairs that are tied in the first RDM are neither.
            run.clone().for_each(|&(slot, weight)| sum += i64::from(weight) * earlier.balance(slot));
            run.for_each(|&(slot, weight)| earlier.add(slot, weight));
            start = end as usize;
        }
    })
    .await;
    sum as f64
}

/// Weights by slot. Each node holds the running totals of its 16 children, so a total takes one look per level,
/// and adding takes no branch.
struct Tally {
    /// The leaves first.
    levels: Vec<Vec<[u32x4; 4]>>,
    total: u32,
}

impl Tally {
    fn new(slots: usize) -> Self {
        let sizes =
            std::iter::successors(Some(slots / 16 + 1), |&nodes| (nodes > 1).then(|| nodes.div_ceil(16)));
        Self { levels: sizes.map(|nodes| vec![[u32x4::ZERO; 4]; nodes]).collect(), total: 0 }
    }

    fn add(&mut self, mut slot: usize, weight: u32) {
        /// From place `15 - child` on, this marks the children after `child`.
        const LATER: [u32; 32] = {
            let mut marks = [0; 32];
            *marks.last_chunk_mut::<16>().unwrap() = [u32::MAX; 16];
            marks
        };
        self.total += weight;
        for level in &mut self.levels {
            let (later, _) = LATER[15 - slot % 16..][..16].as_chunks::<4>();
            slot /= 16;
            level[slot]
                .iter_mut()
                .zip(later)
                .for_each(|(totals, &later)| *totals += u32x4::from_array(later) & u32x4::splat(weight));
        }
    }

    /// The weight below `slot`, less the weight above it.
    fn balance(&self, slot: usize) -> i64 {
        i64::from(self.below(slot)) - i64::from(self.total - self.below(slot + 1))
    }

    fn below(&self, mut slot: usize) -> u32 {
        let mut sum = 0;
        for level in &self.levels {
            sum += level[slot / 16][slot / 4 % 4].as_array()[slot % 4];
            slot /= 16;
        }
        sum
    }
}
