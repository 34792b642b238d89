//! How one pair's two response vectors became its number.

use ndarray::{Array2, ArrayView2};
use serde::{Deserialize, Serialize};

use super::crossnobis::Runs;
use super::matrix::check_item;
use super::measures::{directions, from_squared, standardising};
use super::rows::{column_means, row};
use super::{Measure, RdmOptions, Responses, whitening_for};
use crate::linalg::products::dot;
use crate::{Progress, Result};

/// The steps from two responses to their dissimilarity. Each vector has a value per kept channel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Working {
    pub measure: Measure,
    /// As measured, with repeats averaged.
    pub responses: [Vec<f64>; 2],
    /// As the measure compares them: ranked, centred, scaled to length 1, standardised or whitened.
    pub transformed: [Vec<f64>; 2],
    /// What each channel adds: a product for the measures of direction, and otherwise an absolute, squared or
    /// cross-validated difference.
    pub terms: Vec<f64>,
    /// Their sum: r or cos θ, the squared distance, or crossnobis before it is divided by the channels.
    pub total: f64,
    pub value: f64,
    /// How many runs have both items, for crossnobis; otherwise 0.
    pub runs: usize,
}

pub async fn working(
    responses: &Responses,
    options: &RdmOptions,
    pair: [usize; 2],
    progress: Progress,
) -> Result<Working> {
    pair.iter().try_for_each(|&item| check_item(item, responses.items()))?;
    let measure = options.measure;
    let whitening = whitening_for(responses, options, progress.part(0.0, 0.9)).await?;
    let (means, progress) = (responses.means(), progress.part(0.9, 1.0));
    let both = Array2::from_shape_fn((2, means.ncols()), |(side, k)| means[[pair[side], k]]);
    let centred = || {
        let centre = column_means(means.view());
        Array2::from_shape_fn(both.dim(), |(side, k)| both[[side, k]] - centre[k])
    };
    let transformed = match measure {
        Measure::Euclidean | Measure::SqEuclidean | Measure::Cityblock => both.clone(),
        Measure::SEuclidean => standardising(means.view()).apply(centred(), progress.clone()).await,
        Measure::Mahalanobis | Measure::Crossnobis => whitening.apply(centred(), progress.clone()).await,
        _ => directions(both.clone(), &pair, &responses.labels, measure, progress.clone()).await?,
    };
    let (responses_shown, transformed) = (vectors(both.view()), vectors(transformed.view()));
    let (terms, value, runs) = if measure == Measure::Crossnobis {
        let runs = Runs::new(responses)?.pair(pair[0], pair[1]).whiten(&whitening, progress).await;
        (cross_validated_terms(&runs, means.ncols()), runs.distance(0, 1), runs.both(0, 1).count())
    } else {
        let (terms, value) = terms(measure, &transformed);
        (terms, value, 0)
    };
    Ok(Working {
        measure,
        responses: responses_shown,
        transformed,
        total: terms.iter().sum(),
        terms,
        value,
        runs,
    })
}

fn vectors(both: ArrayView2<f64>) -> [Vec<f64>; 2] {
    [0, 1].map(|side| row(both, side).to_vec())
}

/// Each channel's term, and the measure's value.
fn terms(measure: Measure, [a, b]: &[Vec<f64>; 2]) -> (Vec<f64>, f64) {
    let gaps: Vec<f64> = a.iter().zip(b).map(|(a, b)| (a - b).abs()).collect();
    let value = from_squared(measure, dot(&gaps, &gaps));
    match measure {
        Measure::Cityblock => (gaps.clone(), gaps.iter().sum()),
        _ if measure.is_of_direction() => (a.iter().zip(b).map(|(a, b)| a * b).collect(), value),
        _ => (gaps.iter().map(|gap| gap * gap).collect(), value),
    }
}

/// Each channel's mean product of the difference in one run with the difference in another.
fn cross_validated_terms(runs: &Runs, channels: usize) -> Vec<f64> {
    let count = runs.both(0, 1).count() as f64;
    let term = |k: usize| {
        let gaps = runs.both(0, 1).map(|[a, b]| a[k] - b[k]);
        let (sum, squares) = gaps.fold((0.0, 0.0), |(sum, squares), gap| (sum + gap, squares + gap * gap));
        (sum * sum - squares) / (count * (count - 1.0))
    };
    (0..channels).map(term).collect()
}
