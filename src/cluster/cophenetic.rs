//! How well a tree reproduces the dissimilarities (Sokal and Rohlf, 1962).

use super::scan::STEPS_PER_PAUSE;
use super::{Layout, Tree};
use crate::stats::Moments;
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
    let mut moments = Moments::default();
    for (place, &item) in order.iter().enumerate() {
        let leaves = &links[parting[place]].leaves;
        order[leaves.start..place].iter().for_each(|&left| heights[left] = height(parting[place]));
        let mut highest = 0;
        for right in place + 1..leaves.end {
            highest = highest.max(parting[right]);
            heights[order[right]] = height(highest);
        }
        moments.add(rdm.row(item), &heights[item + 1..]);
        if place % STEPS_PER_PAUSE == 0 {
            progress.count(place, order.len()).await;
        }
    }
    moments.spread().correlation()
}
