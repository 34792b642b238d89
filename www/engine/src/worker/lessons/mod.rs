//! Answers the queries of the lessons.

use likeness::dataset::{Data, Patterns};
use likeness::rdm::{Measure, from_dataset};
use likeness::{Dataset, Error, Progress};
use likeness_protocol::lessons::{MeasureValue, MeasuredPair, PatternPair};
use ndarray::ArcArray2;

use super::{Handler, Result, Serve, Task, handler};

pub const HANDLERS: &[Handler] = &[handler::<PatternPair>()];

impl Serve for PatternPair {
    async fn serve(self, _: &Task<Self>, progress: Progress) -> Result<MeasuredPair> {
        Error::require(
            self.a.len() == self.b.len() && self.a.len() >= 2,
            "b",
            "as long as a, and 2 or more",
        )?;
        let scaled = self.b.iter().map(|response| self.gain * response + self.offset).collect();
        let silence = vec![0.0; self.silent.min(Self::MOST_SILENT)];
        let patterns = [&self.a, &scaled].map(|pattern| [&pattern[..], &silence].concat());
        let (plain, mut values) = ([self.a, self.b], Vec::new());
        for measure in self.measures {
            let before = distance(&plain, measure, progress.clone()).await;
            let after = distance(&patterns, measure, progress.clone()).await;
            values.push(MeasureValue { measure, before, after });
        }
        Ok(MeasuredPair { patterns, values })
    }
}

/// By the path that any file of activations takes.
async fn distance(patterns: &[Vec<f64>; 2], measure: Measure, progress: Progress) -> Option<f64> {
    let values = ArcArray2::from_shape_fn((2, patterns[0].len()), |(item, unit)| patterns[item][unit]);
    let dataset =
        Dataset::new("", vec!["A".into(), "B".into()], Data::Patterns(Patterns { values, rows: None }));
    Some(from_dataset(&dataset, &measure.into(), progress).await.ok()?.get(0, 1))
}
