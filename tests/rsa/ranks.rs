use likeness::random::stream;
use likeness::stats::{Ranking, ranks};
use rand::RngExt;

use crate::obvious;

#[test]
fn ranks_agree_with_counting() {
    let shapes: [fn(f64) -> f64; 5] = [
        |x| x - 0.5,
        |x| (x * 7.0).round() / 10.0,
        |x| if x < 0.2 { f64::NAN } else { -x },
        // Too close for their keys to tell apart, but not tied.
        |x| if x < 0.1 { 1.0 } else { (x * 300.0).round() * 3e-11 },
        |_| 0.0,
    ];
    for (index, shape) in shapes.into_iter().enumerate() {
        for len in [0, 1, 2, 9, 700] {
            let values: Vec<f64> = stream(1, index).random_iter().take(len).map(shape).collect();
            assert_eq!(
                format!("{:?}", ranks(&values)),
                format!("{:?}", obvious::ranks(&values)),
                "shape {index}"
            );
        }
    }
}

#[test]
fn rounding_does_not_split_a_rating() {
    assert_eq!(ranks(&[1.0 - 0.7, 0.1, 0.3, 0.1 + 0.2]), [3.0, 1.0, 3.0, 3.0]);
    assert_eq!(ranks(&[1.0 - 0.7, 0.3]), [1.5, 1.5]);
}

#[test]
fn extreme_values_keep_their_order() {
    assert_eq!(
        ranks(&[f64::MAX, -f64::MAX, 0.0, f64::INFINITY, f64::NEG_INFINITY]),
        [4.0, 2.0, 3.0, 5.0, 1.0]
    );
    assert_eq!(ranks(&[3e-310, 1e-310, 2e-310]), [3.0, 1.0, 2.0]);
    assert_eq!(ranks(&[f64::INFINITY, f64::NEG_INFINITY]), [2.0, 1.0]);
}

#[test]
fn many_values_are_sorted_across_slices() {
    let values: Vec<f64> =
        stream(2, 0).random_iter().take(200_000).map(|x: f64| (x * x * 9e4).round()).collect();
    let mut sorted = values.clone();
    sorted.sort_by(f64::total_cmp);
    let ranking = Ranking::new(&values);
    assert!(ranking.order.iter().map(|&index| values[index as usize]).eq(sorted.iter().copied()));
    assert!(ranking.runs().map(|run| run.len()).eq(sorted.chunk_by(|a, b| a == b).map(<[f64]>::len)));
}

#[test]
fn values_that_crowd_at_every_scale_are_sorted_and_ties_keep_their_order() {
    let crowd = |x: f64| if x < 0.3 { 0.5 } else { (-20.0 * x).exp().mul_add(1e10, 0.5).floor() / 1e10 };
    for len in [23, 25, 5_000, 300_000] {
        let values: Vec<f64> = stream(3, len).random_iter().take(len).map(crowd).collect();
        let ranking = Ranking::new(&values);
        let mut sorted = values.clone();
        sorted.sort_by(f64::total_cmp);
        assert!(ranking.order.iter().map(|&index| values[index as usize]).eq(sorted));
        assert!(ranking.order[ranking.runs().last().unwrap()].is_sorted());
    }
}
