//! From similarities or dissimilarities as they were given to one value per pair.

use super::{Conversion, RdmError, triangle};
use crate::dataset::Proximities;
use crate::{Progress, Result};

/// The mean of a pair's two directions, or the one that was given.
pub fn both_directions(given: &Proximities, a: usize, b: usize) -> f64 {
    match (given.get(a, b), given.get(b, a)) {
        (only, other) | (other, only) if other.is_nan() => only,
        (there, back) => there.midpoint(back),
    }
}

/// The upper triangle, with both directions averaged. The diagonal plays no part.
pub(super) async fn symmetric(given: &Proximities, progress: Progress) -> Vec<f64> {
    if let Proximities::Condensed { values, .. } = given {
        return values.to_vec();
    }
    let items = given.items();
    let mut values = Vec::with_capacity(triangle::len(items));
    for a in 0..items {
        values.extend((a + 1..items).map(|b| both_directions(given, a, b)));
        progress.count(values.len(), triangle::len(items)).await;
    }
    values
}

/// Turns a triangle of similarities into dissimilarities.
pub(super) async fn convert(
    values: &mut [f64],
    labels: &[String],
    conversion: Conversion,
    top: f64,
    progress: Progress,
) -> Result<()> {
    for (a, label) in labels.iter().enumerate() {
        for (value, other) in values[triangle::row(labels.len(), a)].iter_mut().zip(&labels[a + 1..]) {
            *value = conversion.apply(*value, top).ok_or_else(|| RdmError::Unconvertible {
                pair: [label.clone(), other.clone()],
                similarity: *value,
                formula: conversion.formula(top),
            })?;
        }
        progress.count(a, labels.len()).await;
    }
    Ok(())
}
