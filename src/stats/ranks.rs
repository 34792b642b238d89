use std::ops::Range;

/// Values closer than this share of the largest are tied, so that `1 - 0.7` and `0.3` are one rating.
const TIE_TOLERANCE: f64 = 1e-12;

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
        let mut sorted: Vec<(f64, u32)> =
            values.iter().copied().zip(0..).filter(|(v, _)| !v.is_nan()).collect();
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let tolerance = TIE_TOLERANCE * sorted.iter().fold(0.0, |largest, (v, _)| v.abs().max(largest));
        let mut run_ends = Vec::new();
        let mut start = 0;
        for end in 1..=sorted.len() {
            if end == sorted.len() || sorted[end].0 - sorted[start].0 > tolerance {
                run_ends.push(end as u32);
                start = end;
            }
        }
        Self { order: sorted.into_iter().map(|(_, index)| index).collect(), run_ends }
    }

    /// Each run of ties, as a range of `order`.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        self.run_ends.iter().scan(0, |start, &end| Some(std::mem::replace(start, end as usize)..end as usize))
    }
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
