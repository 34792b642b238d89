//! Non-metric targets beyond 1,448 items, where the pairs are graded and not sorted.

use likeness::mds::{self, Model, Options, Points, Start, Ties};
use likeness::{Rdm, run};

use crate::support::*;

const ITEMS: usize = 1_450;

fn stress1(rdm: &Rdm, ties: Ties, points: &Points) -> f64 {
    let options = Options { model: Model::Nonmetric, ties, ..Options::default() };
    run(async |progress| mds::inspect(rdm, &options, points, &progress).await.unwrap().stress.stress1)
}

/// Stress-1 with a target for each pair, by pooling adjacent violators.
fn exact(rdm: &Rdm, ties: Ties, points: &Points) -> f64 {
    let known = rdm.values().iter().copied().zip(distances(points)).filter(|(value, _)| !value.is_nan());
    // Rounded, so that 1 − 0.7 and 0.3 are one rating.
    let mut pairs: Vec<(i64, f64)> =
        known.map(|(value, distance)| ((value * 1e11).round() as i64, distance)).collect();
    pairs.sort_unstable_by_key(|&(value, distance)| (value, distance.to_bits()));
    let mut blocks: Vec<(f64, f64)> = vec![];
    for tied in pairs.chunk_by(|a, b| ties == Ties::Keep && a.0 == b.0) {
        let (mut sum, mut count) = (tied.iter().map(|pair| pair.1).sum::<f64>(), tied.len() as f64);
        while let Some(last) = blocks.pop_if(|last| last.0 / last.1 > sum / count) {
            (sum, count) = (sum + last.0, count + last.1);
        }
        blocks.push((sum, count));
    }
    // The targets' squares sum to the number of pairs.
    let (count, fitted) =
        (pairs.len() as f64, blocks.iter().map(|(sum, count)| sum * sum / count).sum::<f64>());
    let squares: f64 = pairs.iter().map(|pair| pair.1 * pair.1).sum();
    ((count - 2.0 * (count * fitted).sqrt() + squares) / squares).sqrt()
}

/// The cloud that `noisy` shakes, as large as non-metric targets are.
fn truth(seed: u64) -> Points {
    let mut points = cloud(ITEMS, 2, seed);
    points.scale(points.size().recip());
    points
}

#[test]
fn skewed_values_with_gaps_have_nearly_their_exact_stress() {
    let skew = |(pair, value): (usize, f64)| if pair % 7 == 6 { f64::NAN } else { (3.0 * value).exp() - 9.0 };
    let rdm = rdm(noisy(ITEMS, 2, 0.3, 1).into_iter().enumerate().map(skew).collect());
    let expected = exact(&rdm, Ties::Keep, &truth(1));
    for ties in [Ties::Keep, Ties::Split] {
        assert_near(&[stress1(&rdm, ties, &truth(1))], &[expected], 5e-5);
    }
}

#[test]
fn ratings_keep_or_split_their_ties() {
    let rate = |(pair, value): (usize, f64)| {
        let step = (3.0 * value).ceil();
        if pair % 2 == 0 { step / 10.0 } else { 1.0 - (10.0 - step) / 10.0 }
    };
    let rdm = rdm(noisy(ITEMS, 2, 0.3, 2).into_iter().enumerate().map(rate).collect());
    for (ties, within) in [(Ties::Keep, 1e-9), (Ties::Split, 1e-5)] {
        assert_near(&[stress1(&rdm, ties, &truth(2))], &[exact(&rdm, ties, &truth(2))], within);
    }
}

#[test]
fn a_fit_ends_with_the_stress_of_its_points() {
    let rdm = rdm(noisy(ITEMS, 2, 0.3, 5).into_iter().map(|value| (3.0 * value).ceil()).collect());
    for (ties, within) in [(Ties::Keep, 1e-9), (Ties::Split, 1e-4)] {
        let start = Some(Start::Random);
        let options =
            Options { model: Model::Nonmetric, ties, start, max_iterations: 8, ..Options::default() };
        let map = fit(&rdm, &options);
        assert_near(&[map.stress.stress1], &[exact(&rdm, ties, &map.points)], within);
    }
}

#[test]
fn an_exact_map_has_next_to_no_stress() {
    let rdm = rdm(distances(&truth(3)).into_iter().map(|distance| 1.0 - (-distance).exp()).collect());
    let found = stress1(&rdm, Ties::Keep, &truth(3));
    assert!(found < 1e-4, "{found}");
}

#[test]
fn equal_values_share_one_target_or_take_any() {
    let rdm = rdm(vec![2.0; distances(&truth(4)).len()]);
    assert_near(&[stress1(&rdm, Ties::Keep, &truth(4))], &[exact(&rdm, Ties::Keep, &truth(4))], 1e-9);
    assert!(stress1(&rdm, Ties::Split, &truth(4)) < 1e-4);
}
