//! Queries of the lessons.

use likeness::rdm::Measure;
use serde::{Deserialize, Serialize};

use crate::query;

/// Two made-up response patterns, and what is done to them before they are measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct PatternPair {
    pub a: Vec<f64>,
    pub b: Vec<f64>,
    /// Multiplies every response of B.
    pub gain: f64,
    /// Is then added to every response of B.
    pub offset: f64,
    /// How many units that respond to neither are added to both.
    pub silent: usize,
    pub measures: Vec<Measure>,
}
query!(PatternPair => MeasuredPair);

impl PatternPair {
    pub const MOST_SILENT: usize = 12;
}

impl Default for PatternPair {
    fn default() -> Self {
        Self {
            a: vec![2.0, 6.0, 3.0, 7.0, 5.0, 4.0],
            b: vec![3.0, 4.0, 1.5, 3.5, 2.0, 4.5],
            gain: 1.0,
            offset: 0.0,
            silent: 0,
            measures: vec![Measure::Euclidean, Measure::Cosine, Measure::Correlation],
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct MeasuredPair {
    /// With the gain, the offset and the silent units.
    pub patterns: [Vec<f64>; 2],
    pub values: Vec<MeasureValue>,
}

/// `None` where the measure is not defined, as correlation is not for a flat pattern.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct MeasureValue {
    pub measure: Measure,
    /// Without the gain, the offset and the silent units.
    pub before: Option<f64>,
    pub after: Option<f64>,
}
