//! Kendall's count in n log n time (Knight 1966), with a tree of running totals so that pairs may have weights.

use wide::i32x4;

use super::sample::Sample;
use crate::Progress;
use crate::stats::{Ranking, sweep};

/// How many entries are fetched ahead.
const FETCHED: usize = 128;

/// Concordant less discordant pairs of pairs, between one RDM's order and the other's centred ranks.
pub async fn concordance(ranking: &Ranking, ranks: &[f64], sample: &Sample, progress: &Progress) -> f64 {
    let (mut earlier, mut sum, mut entries) = (Tally::new(sample.size), 0, Vec::new());
    sweep(ranking.run_ends.len(), progress, |runs| {
        let first = runs.start.checked_sub(1).map_or(0, |before| ranking.run_ends[before]);
        // Gathered first, so that the cache misses overlap.
        gather(
            &mut entries,
            &ranking.order[first as usize..ranking.run_ends[runs.end - 1] as usize],
            ranks,
            sample,
        );
        sum += earlier.take(&entries, first, &ranking.run_ends[runs]);
    })
    .await;
    sum as f64
}

/// Each pair's slot and weight. The mean ranks of different runs are at least 1 apart, so their whole parts differ.
#[inline(never)]
fn gather(entries: &mut Vec<(usize, i32)>, pairs: &[u32], ranks: &[f64], sample: &Sample) {
    // Looking weights up out of order costs a cache miss each.
    let (whole, middle) = (sample.is_whole(), sample.size as f64 / 2.0);
    let weight = |pair: usize| if whole { 1 } else { sample.pairs[pair].into() };
    entries.clear();
    entries.extend(
        pairs.iter().map(|&pair| ((ranks[pair as usize] + middle) as i32 as usize, weight(pair as usize))),
    );
}

/// Weights by slot. For each of its 16 children, a node holds the weight under the earlier ones less that under the
/// later ones. So a balance takes one look per level, and adding takes no branch.
struct Tally {
    nodes: Vec<[i32x4; 4]>,
    /// Where each level begins, the leaves first.
    levels: Vec<usize>,
}

impl Tally {
    fn new(slots: usize) -> Self {
        let sizes =
            std::iter::successors(Some(slots / 16 + 1), |&nodes| (nodes > 1).then(|| nodes.div_ceil(16)));
        let mut count = 0;
        let start = |size| {
            count += size;
            count - size
        };
        Self { levels: sizes.map(start).collect(), nodes: vec![[i32x4::ZERO; 4]; count] }
    }

    /// Adds runs of entries, which begin at place `first` of their ranking, and returns the sum of their balances.
    #[inline(never)]
    fn take(&mut self, entries: &[(usize, i32)], first: u32, run_ends: &[u32]) -> i64 {
        let (mut sum, mut start, mut fetched) = (0, 0, 0);
        for &end in run_ends {
            if start >= fetched {
                fetched = entries.len().min(start + FETCHED);
                self.fetch(&entries[start..fetched]);
            }
            let run = entries[start..(end - first) as usize].iter().filter(|(_, weight)| *weight > 0);
            // A run is counted before it is added: pairs that are tied in the first RDM are neither.
            run.clone().for_each(|&(slot, weight)| sum += i64::from(weight) * i64::from(self.balance(slot)));
            run.for_each(|&(slot, weight)| self.add(slot, weight));
            start = (end - first) as usize;
        }
        sum
    }

    /// Brings these entries' leaves into the cache. In a loop that does nothing else, their misses overlap.
    fn fetch(&self, entries: &[(usize, i32)]) {
        let ends = |&(slot, _): &(usize, i32)| self.nodes[slot / 16][0] | self.nodes[slot / 16][3];
        std::hint::black_box(entries.iter().map(ends).fold(i32x4::ZERO, |all, ends| all | ends));
    }

    fn add(&mut self, mut slot: usize, weight: i32) {
        /// From place `15 - child` on, this is −1 for the children before `child` and 1 for those after.
        static SIGNS: [i32; 31] = {
            let mut signs = [1; 31];
            *signs.first_chunk_mut::<15>().unwrap() = [-1; 15];
            signs[15] = 0;
            signs
        };
        for level in &self.levels {
            let (signs, _) = SIGNS[15 - slot % 16..][..16].as_chunks::<4>();
            slot /= 16;
            for (balances, &signs) in self.nodes[level + slot].iter_mut().zip(signs) {
                *balances += i32x4::from_array(signs) * i32x4::splat(weight);
            }
        }
    }

    /// The weight below `slot`, less the weight above it.
    fn balance(&self, mut slot: usize) -> i32 {
        let mut sum = 0;
        for level in &self.levels {
            sum += self.nodes[level + slot / 16][slot / 4 % 4].as_array()[slot % 4];
            slot /= 16;
        }
        sum
    }
}
