//! What each method makes of one RDM before it meets another: ranks, centred values or whitened ones.

use std::borrow::Cow;

use super::sample::Sample;
use super::{Method, whiten};
use crate::Progress;
use crate::stats::{Extent, Ranking, sweep};

/// The dissimilarities of one RDM, sorted if the method will need their order.
pub struct Column<'a> {
    pub method: Method,
    pub values: Cow<'a, [f64]>,
    pub ranking: Option<Ranking>,
}

impl<'a> Column<'a> {
    pub async fn new(values: Cow<'a, [f64]>, method: Method, progress: Progress) -> Self {
        let ranking =
            if method.uses_ranks() { Some(Ranking::in_steps(&values, progress).await) } else { None };
        Self { method, values, ranking }
    }
}

/// A column's transform within one sample, which must give its missing pairs no weight.
#[derive(Clone, Debug, Default)]
pub struct Scores {
    /// One per pair. All are finite, and those of pairs outside the sample mean nothing.
    pub pairs: Vec<f64>,
    /// The whitened cosine has a further score per item.
    pub items: Vec<f64>,
    /// The root of the weighted sum of squares. It is 0 where the method can make nothing of the values.
    pub norm: f64,
    /// For ranks, how many pairs of pairs are not tied.
    pub untied: f64,
}

impl Scores {
    pub async fn new(column: &Column<'_>, sample: &Sample, progress: &Progress) -> Self {
        if let Some(ranking) = &column.ranking {
            return Self::centred_ranks(ranking, sample, progress).await;
        }
        let mut scores = Self::scaled(&column.values, column.method, sample, progress).await;
        if column.method == Method::WhitenedCosine && scores.norm > 0.0 {
            scores.items = whiten::remove_item_effects(&mut scores.pairs, sample, progress).await;
            scores.norm = scores.dot(&scores, sample, progress).await.sqrt();
        }
        scores
    }

    pub async fn dot(&self, other: &Self, sample: &Sample, progress: &Progress) -> f64 {
        let items: f64 = self.items.iter().zip(&other.items).map(|(a, b)| a * b).sum();
        items + sample.dot(&self.pairs, &other.pairs, progress).await
    }

    /// The values over their largest, so that no square overflows, and centred for a correlation.
    pub async fn scaled(values: &[f64], method: Method, sample: &Sample, progress: &Progress) -> Self {
        let (mut pairs, mut extent) = (vec![0.0; values.len()], Extent::EMPTY);
        sweep(values.len(), progress, |range| {
            for place in range.filter(|&place| sample.pairs[place] > 0) {
                pairs[place] = values[place];
                extent = extent.with(values[place]);
            }
        })
        .await;
        let magnitude = extent.magnitude();
        if magnitude == 0.0 || (method.is_correlation() && extent.is_constant()) {
            pairs.fill(0.0);
            return Self { pairs, ..Self::default() };
        }
        let mut sum = 0.0;
        sweep(values.len(), progress, |range| {
            for (score, &weight) in pairs[range.clone()].iter_mut().zip(&sample.pairs[range]) {
                *score /= magnitude;
                sum += *score * f64::from(weight);
            }
        })
        .await;
        if method.is_correlation() {
            let mean = sum / sample.size as f64;
            sweep(values.len(), progress, |range| pairs[range].iter_mut().for_each(|score| *score -= mean))
                .await;
        }
        Self { norm: sample.dot(&pairs, &pairs, progress).await.sqrt(), pairs, ..Self::default() }
    }

    /// Each run of ties gets the mean rank of its weight, less the mean rank of all.
    async fn centred_ranks(ranking: &Ranking, sample: &Sample, progress: &Progress) -> Self {
        let mut pairs = vec![0.0; sample.pairs.len()];
        let (mut below, mut squares, mut untied) = (0.0, 0.0, 0.0);
        let (middle, mut runs) = (sample.size as f64 / 2.0, ranking.runs().peekable());
        sweep(ranking.order.len(), progress, |range| {
            while let Some(run) = runs.next_if(|run| run.end <= range.end) {
                let run = &ranking.order[run];
                let weight: u32 = run.iter().map(|&pair| u32::from(sample.pairs[pair as usize])).sum();
                let weight = f64::from(weight);
                let score = below + weight / 2.0 - middle;
                run.iter().for_each(|&pair| pairs[pair as usize] = score);
                squares += weight * score * score;
                untied += weight * below;
                below += weight;
            }
        })
        .await;
        Self { pairs, items: Vec::new(), norm: f64::sqrt(squares), untied }
    }
}
