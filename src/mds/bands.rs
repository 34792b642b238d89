use crate::stats::Pace;

/// The rows of a triangle, in bands of about a [`Pace::SLICE`], each with its number of pairs.
pub(super) fn bands(items: usize) -> impl Iterator<Item = (std::ops::Range<usize>, usize)> {
    let height = (Pace::SLICE / items).max(1);
    (0..items - 1).step_by(height).map(move |top| {
        let rows = top..(top + height).min(items - 1);
        let pairs = rows.len() * (2 * items - 1 - rows.start - rows.end) / 2;
        (rows, pairs)
    })
}
