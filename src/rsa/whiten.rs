//! The whitened cosine (Diedrichsen et al. 2021, "Comparing representational geometries using whitened
//! unbiased-distance-matrix similarity").
//!
//! It is `aᵀV⁻¹b / √(aᵀV⁻¹a · bᵀV⁻¹b)`, where `V = 2I + SSᵀ` is the covariance of the pairs and `S` marks each
//! pair's two items. `V` is never built. By Woodbury's identity `2aᵀV⁻¹b = (a − Su)·(b − Sv) + 2u·v`, where `u`
//! solves `(2I + SᵀS)u = Sᵀa`: one unknown per item. That holds with missing pairs and repeated items too.

use super::sample::Sample;
use crate::Progress;
use crate::stats::sweep_rows;

/// The squared residual, as a share of the first, at which the effects are as exact as rounding allows.
const TOLERANCE: f64 = 1e-26;

/// Turns `a` into `a − Su`, and gives `u` weighted so that a plain dot product finishes the formula.
pub async fn remove_item_effects(values: &mut [f64], sample: &Sample, progress: &Progress) -> Vec<f64> {
    let effects =
        solve(item_sums(sample, progress, |_, _, place| values[place]).await, sample, progress).await;
    sweep_rows(effects.len(), progress, |i, row| {
        values[row].iter_mut().zip(&effects[i + 1..]).for_each(|(value, other)| *value -= effects[i] + other);
    })
    .await;
    effects
        .iter()
        .zip(&sample.items)
        .map(|(effect, &copies)| effect * (2.0 * f64::from(copies)).sqrt())
        .collect()
}

/// For each item, the weighted sum of `value(i, j, place)` over its pairs.
async fn item_sums(
    sample: &Sample,
    progress: &Progress,
    value: impl Fn(usize, usize, usize) -> f64,
) -> Vec<f64> {
    let mut sums = vec![0.0; sample.items.len()];
    sweep_rows(sums.len(), progress, |i, row| {
        let mut own = 0.0;
        for (place, j) in row.zip(i + 1..) {
            let term = f64::from(sample.pairs[place]) * value(i, j, place);
            own += term;
            sums[j] += term;
        }
        sums[i] += own;
    })
    .await;
    sums
}

/// Conjugate gradients, preconditioned by each item's copies. A complete RDM takes two steps.
async fn solve(mut residual: Vec<f64>, sample: &Sample, progress: &Progress) -> Vec<f64> {
    let copies: Vec<f64> = sample.items.iter().map(|&copies| f64::from(copies.max(1))).collect();
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let per_copy =
        |sums: &[f64]| sums.iter().zip(&copies).map(|(sum, copies)| sum / copies).collect::<Vec<_>>();
    let mut solution = vec![0.0; copies.len()];
    let mut direction = per_copy(&residual);
    let mut error = dot(&residual, &direction);
    let enough = error * TOLERANCE;
    for _ in 0..2 * copies.len() + 10 {
        if error <= enough {
            break;
        }
        let mut image = item_sums(sample, progress, |i, j, _| direction[i] + direction[j]).await;
        (0..copies.len()).for_each(|i| image[i] += 2.0 * copies[i] * direction[i]);
        let step = error / dot(&direction, &image);
        for i in 0..copies.len() {
            solution[i] += step * direction[i];
            residual[i] -= step * image[i];
        }
        let downhill = per_copy(&residual);
        let before = std::mem::replace(&mut error, dot(&residual, &downhill));
        direction.iter_mut().zip(downhill).for_each(|(old, new)| *old = new + error / before * *old);
    }
    solution
}
