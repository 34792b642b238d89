use crate::Progress;

/// About a millisecond of work, counted in pairs visited.
pub(super) const SLICE: usize = 200_000;

/// Pauses work after every [`SLICE`], however small or large its pieces are.
#[derive(Default)]
pub(super) struct Pace {
    spent: usize,
}

impl Pace {
    pub async fn spend(&mut self, pairs: usize, progress: &Progress) {
        self.spent += pairs;
        if self.spent >= SLICE {
            self.spent = 0;
            progress.reach(0.0).await;
        }
    }
}

/// The rows of a triangle, in bands of about a [`SLICE`], each with its number of pairs.
pub(super) fn bands(items: usize) -> impl Iterator<Item = (std::ops::Range<usize>, usize)> {
    let height = (SLICE / items).max(1);
    (0..items - 1).step_by(height).map(move |top| {
        let rows = top..(top + height).min(items - 1);
        let pairs = rows.len() * (2 * items - 1 - rows.start - rows.end) / 2;
        (rows, pairs)
    })
}
