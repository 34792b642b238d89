//! A radix sort that pauses as it goes. It begins at the highest digit in which keys differ, so that tied values
//! need one pass, and the later passes stay within the cache.

use std::ops::Range;

use super::Pace;
use crate::Progress;

/// The counts of this many digits, and a line of each one's entries, fit the cache.
const MOST_BITS: u32 = 12;
/// So few entries are sorted by insertion.
const FEW: usize = 24;
const PIECE: usize = Pace::SLICE / 4;

/// Sorts by the upper 32 bits, and otherwise keeps the order given.
pub async fn sort(entries: &mut [u64], progress: &Progress) {
    let (mut spare, mut ends, mut pace) = (vec![0; entries.len()], vec![], Pace::default());
    let (mut pending, total) = (Vec::from_iter(Some(0..entries.len())), entries.len().max(1) as f64);
    while let Some(range) = pending.pop() {
        // The last range is taken first, so all after it is sorted.
        let progress = progress.part(1.0 - range.end as f64 / total, 1.0);
        let (entries, spare) = (&mut entries[range.clone()], &mut spare[..range.len()]);
        let Some(digit) = Digit::of(entries) else { continue };
        ends.clear();
        ends.resize(digit.count, 0);
        for (piece, copy) in entries.chunks(PIECE).zip(spare.chunks_mut(PIECE)) {
            copy.copy_from_slice(piece);
            digit.count(piece, &mut ends);
            pace.spend(piece.len(), &progress).await;
        }
        ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for piece in spare.chunks(PIECE) {
            digit.deal(piece, entries, &mut ends);
            pace.spend(3 * piece.len(), &progress).await;
        }
        if digit.shift > 0 {
            finish(entries, &ends, range.start, &mut pending);
        }
    }
}

/// Sorts each small group, and leaves the others `pending`.
fn finish(entries: &mut [u64], ends: &[usize], offset: usize, pending: &mut Vec<Range<usize>>) {
    // Neighbouring small groups are sorted as one, since no entry has far to go.
    let (mut small, mut start) = (0, 0);
    for &end in ends {
        if end - start > FEW {
            insert(&mut entries[small..start]);
            pending.push(offset + start..offset + end);
            small = end;
        }
        start = end;
    }
    insert(&mut entries[small..]);
}

fn insert(entries: &mut [u64]) {
    for next in 1..entries.len() {
        let (entry, mut place) = (entries[next], next);
        while place > 0 && key(entries[place - 1]) > key(entry) {
            entries[place] = entries[place - 1];
            place -= 1;
        }
        entries[place] = entry;
    }
}

fn key(entry: u64) -> u32 {
    (entry >> 32) as u32
}

/// The highest bits of a key's distance from the least key.
#[derive(Clone, Copy)]
struct Digit {
    least: u32,
    shift: u32,
    count: usize,
}

impl Digit {
    /// With about a digit for each entry. `None` where the keys are all the same.
    #[inline(never)]
    fn of(entries: &[u64]) -> Option<Self> {
        let widen = |(least, most): (u32, u32), &entry| (least.min(key(entry)), most.max(key(entry)));
        let (least, most) = entries.iter().fold((u32::MAX, 0), widen);
        let width = most.checked_sub(least)?;
        let shift = (width.checked_ilog2()? + 1).saturating_sub((entries.len().ilog2() + 2).min(MOST_BITS));
        Some(Self { least, shift, count: (width >> shift) as usize + 1 })
    }

    fn at(self, entry: u64) -> usize {
        ((key(entry) - self.least) >> self.shift) as usize
    }

    #[inline(never)]
    fn count(self, entries: &[u64], counts: &mut [usize]) {
        entries.iter().for_each(|&entry| counts[self.at(entry)] += 1);
    }

    /// Puts each entry at its digit's next place.
    #[inline(never)]
    fn deal(self, from: &[u64], to: &mut [u64], next: &mut [usize]) {
        for &entry in from {
            let place = &mut next[self.at(entry)];
            to[*place] = entry;
            *place += 1;
        }
    }
}
