use serde::{Deserialize, Serialize};

use super::sweep;
use crate::Progress;

/// Values closer than this share of the largest are tied, so that `1 - 0.7` and `0.3` are one rating.
const TIE_TOLERANCE: f64 = 1e-12;

/// The least and the greatest of some values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Extent {
    pub const EMPTY: Self = Self { low: f64::INFINITY, high: f64::NEG_INFINITY };

    /// The extent of the finite values.
    pub async fn of(values: &[f64], progress: &Progress) -> Self {
        let mut extent = Self::EMPTY;
        sweep(values.len(), progress, |range| {
            extent = values[range].iter().copied().filter(|value| value.is_finite()).fold(extent, Self::with);
        })
        .await;
        extent
    }

    /// Widened to hold `value`. NaN changes nothing.
    pub fn with(self, value: f64) -> Self {
        // WebAssembly has no instruction for `f64::min`, which would be a call.
        Self {
            low: if value < self.low { value } else { self.low },
            high: if value > self.high { value } else { self.high },
        }
    }

    /// The largest absolute value.
    pub fn magnitude(self) -> f64 {
        self.high.max(-self.low).max(0.0)
    }

    /// How far apart two of the values may be and still be tied.
    pub fn tolerance(self) -> f64 {
        TIE_TOLERANCE * self.magnitude()
    }

    /// Which of `bins` equal parts holds `value`.
    pub fn bin(self, value: f64, bins: usize) -> usize {
        (((value - self.low) / (self.high - self.low) * bins as f64) as usize).min(bins - 1)
    }

    pub fn is_constant(self) -> bool {
        self.is_within(self.tolerance())
    }

    pub fn is_within(self, width: f64) -> bool {
        self.high - self.low <= width
    }
}
