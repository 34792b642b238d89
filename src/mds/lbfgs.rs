//! Limited-memory BFGS: the two-loop recursion of Nocedal (1980).

use std::collections::VecDeque;

use super::points::{add_scaled, dot};

const REMEMBERED: usize = 8;

/// The last few moves, which tell how stress curves.
#[derive(Default)]
pub(super) struct Curvature {
    moves: VecDeque<Move>,
}

#[derive(Default)]
struct Move {
    step: Vec<f64>,
    gradient_change: Vec<f64>,
    product: f64,
}

impl Curvature {
    pub fn forget(&mut self) {
        self.moves.clear();
    }

    pub fn is_empty(&self) -> bool {
        self.moves.is_empty()
    }

    /// Takes the points and the gradient, each as (before, after).
    pub fn remember(&mut self, points: (&[f64], &[f64]), gradient: (&[f64], &[f64])) {
        let oldest = if self.moves.len() == REMEMBERED { self.moves.pop_front() } else { None };
        let Move { mut step, mut gradient_change, .. } = oldest.unwrap_or_default();
        for (change, (before, after)) in [(&mut step, points), (&mut gradient_change, gradient)] {
            change.clear();
            change.extend(after.iter().zip(before).map(|(after, before)| after - before));
        }
        let product = dot(&step, &gradient_change);
        // A move across a ridge would turn later ones uphill.
        if product > 0.0 {
            self.moves.push_back(Move { step, gradient_change, product });
        }
    }

    /// Turns a gradient into the step to subtract. With nothing remembered, that is `rate` × the gradient.
    pub fn bend(&self, gradient: &mut [f64], rate: f64) {
        let mut weights = [0.0; REMEMBERED];
        for (past, weight) in self.moves.iter().zip(&mut weights).rev() {
            *weight = dot(&past.step, gradient) / past.product;
            add_scaled(gradient, -*weight, &past.gradient_change);
        }
        let latest = self.moves.back();
        let rate =
            latest.map_or(rate, |past| past.product / dot(&past.gradient_change, &past.gradient_change));
        gradient.iter_mut().for_each(|value| *value *= rate);
        for (past, weight) in self.moves.iter().zip(weights) {
            add_scaled(gradient, weight - dot(&past.gradient_change, gradient) / past.product, &past.step);
        }
    }
}
