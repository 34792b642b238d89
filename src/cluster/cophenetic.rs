//! How well a tree reproduces the dissimilarities (Sokal and Rohlf, 1962).

use wide::f64x4;

use super::scan::STEPS_PER_PAUSE;
use super::{Layout, Tree};
use crate::{Progress, Rdm};

/// Pearson's r, over the known pairs, between each pair's dissimilarity and the height at which the tree first joins
/// it. `None` where either is constant, or the tree is of other items.
pub async fn cophenetic(rdm: &Rdm, tree: &Tree, progress: Progress) -> Option<f64> {
    if tree.items() != rdm.items() {
        return None;
    }
    let Layout { order, links } = tree.layout(&[]);
    // The merge that parts each leaf from the one before it. The root stands in for the first leaf's.
    let mut parting = vec![links.len() - 1; order.len()];
    links.iter().enumerate().for_each(|(merge, link)| parting[link.split] = merge);
    let height = |merge: usize| tree.merges()[merge].height;

    // Going from leaf to leaf changes the heights only of the items under the merge between the two.
    let mut heights = vec![0.0; order.len()];
    let (first_value, top) = (rdm.values().iter().find(|value| !value.is_nan())?, height(links.len() - 1));
    let mut sums = Sums { origin: [*first_value, top], ..Sums::default() };
    for (place, &item) in order.iter().enumerate() {
        let leaves = &links[parting[place]].leaves;
        order[leaves.start..place].iter().for_each(|&left| heights[left] = height(parting[place]));
        let mut highest = 0;
        for right in place + 1..leaves.end {
            highest = highest.max(parting[right]);
            heights[order[right]] = height(highest);
        }
        sums.add(rdm.row(item), &heights[item + 1..]);
        if place % STEPS_PER_PAUSE == 0 {
            progress.count(place, order.len()).await;
        }
    }
    sums.correlation()
}

/// Σ1, Σx, Σy, Σx², Σy² and Σxy. They are taken about one of the values, so that an offset costs no precision and a
/// constant has no variance at all.
#[derive(Default)]
struct Sums {
    origin: [f64; 2],
    lanes: [f64x4; 6],
}

impl Sums {
    /// Leaves out each pair whose `x` is missing.
    fn add(&mut self, xs: &[f64], ys: &[f64]) {
        let ((xs, last_xs), (ys, last_ys)) = (xs.as_chunks::<4>(), ys.as_chunks::<4>());
        let pad = |rest: &[f64]| std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(f64::NAN));
        self.add_fours(xs, ys);
        self.add_fours(&[pad(last_xs)], &[pad(last_ys)]);
    }

    fn add_fours(&mut self, xs: &[[f64; 4]], ys: &[[f64; 4]]) {
        let ([x0, y0], mut lanes) = (self.origin.map(f64x4::splat), self.lanes);
        for (&x, &y) in xs.iter().zip(ys) {
            let (x, y) = (f64x4::from_array(x) - x0, f64x4::from_array(y) - y0);
            let known = x.simd_eq(x);
            let (x, y) = (x & known, y & known);
            for (sum, term) in lanes.iter_mut().zip([f64x4::ONE & known, x, y, x * x, y * y, x * y]) {
                *sum += term;
            }
        }
        self.lanes = lanes;
    }

    fn correlation(&self) -> Option<f64> {
        let [count, x, y, xx, yy, xy] = self.lanes.map(|lanes| lanes.to_array().iter().sum::<f64>());
        let spread = (xx - x * (x / count)).sqrt() * (yy - y * (y / count)).sqrt();
        (spread > 0.0).then(|| ((xy - x * (y / count)) / spread).clamp(-1.0, 1.0))
    }
}
