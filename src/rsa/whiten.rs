//! The whitened cosine (Diedrichsen et al. 2021, "Comparing representational geometries using whitened
//! unbiased-distance-matrix similarity").
//!
//! It is `aᵀV⁻¹b / √(aᵀV⁻¹a · bᵀV⁻¹b)`, where `V = 2I + SSᵀ` is the covariance of the pairs and `S` marks each
//! pair's two items. `V` is never built. By Woodbury's identity `2aᵀV⁻¹b = (a − Su)·(b − Sv) + 2u·v`, where `u`
//! solves `(2I + SᵀS)u = Sᵀa`: one unknown per item. That holds with missing pairs and repeated items too.

use std::ops::Range;

use super::sample::Sample;
use crate::Progress;
use crate::stats::sweep_rows;

/// The squared residual, as a share of the first, at which the effects are as exact as rounding allows.
const TOLERANCE: f64 = 1e-26;

/// Turns `a` into `a − Su`, and gives `u` weighted so that a plain dot product finishes the formula.
pub async fn remove_item_effects(values: &mut [f64], sample: &Sample, progress: &Progress) -> Vec<f64> {
    let effects =
        solve(item_sums(sample, progress, |_, row| (0.0, &values[row])).await, sample, progress).await;
    sweep_rows(effects.len(), progress, |i, row| {
        let own = effects[i];
        values[row].iter_mut().zip(&effects[i + 1..]).for_each(|(value, other)| *value -= own + other);
    })
    .await;
    effects
        .iter()
        .zip(&sample.items)
        .map(|(effect, &copies)| effect * (2.0 * f64::from(copies)).sqrt())
        .collect()
}

/// For each item, the weighted sum of its pairs' values. `values` gives those of a row, and what to add to each.
async fn item_sums<'a>(
    sample: &Sample,
    progress: &Progress,
    values: impl Fn(usize, Range<usize>) -> (f64, &'a [f64]),
) -> Vec<f64> {
    let mut sums = vec![0.0; sample.items.len()];
    sweep_rows(sums.len(), progress, |i, row| {
        let (offset, values) = values(i, row.clone());
        sums[i] += spread(&mut sums[i + 1..], offset, values, &sample.pairs[row]);
    })
    .await;
    sums
}

/// Adds each weighted value to its sum, and returns their total.
#[inline(never)]
fn spread(sums: &mut [f64], offset: f64, values: &[f64], weights: &[u16]) -> f64 {
    let terms = values.iter().zip(weights).map(|(value, &weight)| f64::from(weight) * (offset + value));
    sums.iter_mut().zip(terms).fold(0.0, |total, (sum, term)| {
        *sum += term;
        total + term
    })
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
        let mut image = item_sums(sample, progress, |i, _| (direction[i], &direction[i + 1..])).await;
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
