//! "Are the clusters real?"

use likeness::cluster::{self, CloudTest, Linkage, Resampling, Stability, TestOptions};
use likeness::random::{Generator, stream};
use likeness::{Rdm, Result, run};

use crate::support::*;

fn clouds(rdm: &Rdm, options: &TestOptions) -> Result<CloudTest> {
    run(|progress| cluster::against_clouds(rdm, options, progress))
}

fn stability(rdm: &Rdm, resampling: Resampling, clusters: usize) -> Result<Stability> {
    let options = TestOptions { clusters, draws: 60, ..TestOptions::default() };
    run(|progress| cluster::stability(rdm, resampling, &options, progress))
}

/// With 19 clouds, p = 0.05 means that the data beat them all. Over 400 tries, the 99.9% range of a true 5% is 7 to 36.
#[track_caller]
fn assert_rejects_5_percent(linkage: Linkage, data: impl Fn(&mut Generator) -> Rdm) {
    let test = |seed: usize| {
        let options = TestOptions { linkage, draws: 19, seed: seed as u64, ..TestOptions::default() };
        clouds(&data(&mut stream(1_000_000, seed)), &options).unwrap()
    };
    let tests: Vec<CloudTest> = (0..400).map(test).collect();
    let overall = tests.iter().filter(|test| test.p <= 0.05).count();
    let three_clusters = tests.iter().filter(|test| test.cuts[1].p <= 0.05).count();
    assert!((7..=36).contains(&overall) && (7..=36).contains(&three_clusters), "{overall}, {three_clusters}");
}

#[test]
fn one_round_cloud_is_rejected_5_times_in_100() {
    assert_rejects_5_percent(Linkage::Average, |generator| euclidean(&gaussian(24, &[1.0; 2], generator)));
}

#[test]
fn one_long_cloud_is_rejected_5_times_in_100() {
    let spreads = [8.0, 2.0, 1.0, 1.0, 0.2];
    assert_rejects_5_percent(Linkage::Ward, |generator| euclidean(&gaussian(24, &spreads, generator)));
}

#[test]
fn one_cloud_with_more_channels_than_items_is_rejected_5_times_in_100() {
    assert_rejects_5_percent(Linkage::Complete, |generator| euclidean(&gaussian(16, &[1.0; 100], generator)));
}

#[test]
fn noisy_ratings_of_one_cloud_are_rejected_5_times_in_100() {
    assert_rejects_5_percent(Linkage::Average, |generator| {
        let truth = euclidean(&gaussian(20, &[1.0; 3], generator));
        from_pairs(20, |a, b| truth.get(a, b) + 0.3 * normal(generator))
    });
}

#[test]
fn well_separated_groups_are_found() {
    for (seed, (items, groups, dims)) in
        [(30, 2, 2), (36, 3, 5), (40, 4, 60), (500, 3, 3)].into_iter().enumerate()
    {
        let rdm = grouped(items, groups, dims, 9.0, &mut stream(5, seed));
        let test = clouds(&rdm, &TestOptions { draws: 99, ..TestOptions::default() }).unwrap();
        assert_eq!((test.p, test.items), (0.01, items.min(200)));
        assert!(test.cuts[groups - 2].data > test.cuts[groups - 2].high);
    }
}

#[test]
fn separation_is_the_share_of_the_sum_of_squares_between_clusters() {
    // About a mean of 6, the squares sum to 104, and 4 of that is within the two clusters.
    let rdm = euclidean(&[0.0, 2.0, 10.0, 12.0].map(|x| vec![x]));
    assert_near(clouds(&rdm, &TestOptions::default()).unwrap().cuts[0].data, 100.0 / 104.0);
}

#[test]
fn equidistant_items_have_no_clusters() {
    assert_eq!(clouds(&from_pairs(12, |_, _| 3.0), &TestOptions::default()).unwrap().p, 1.0);
}

#[test]
fn what_cannot_be_tested_is_refused() {
    let message = |rdm: Rdm| clouds(&rdm, &TestOptions::default()).unwrap_err().to_string();
    assert!(message(from_pairs(5, |_, _| 0.0)).contains("nothing to separate"));
    assert!(message(from_pairs(5, |a, b| if a + b == 7 { f64::NAN } else { 1.0 })).contains("“4” with “5”"));
    assert!(message(from_pairs(3, |_, _| 1.0)).contains("at least 4 items"));
    let rdm = from_pairs(5, |a, b| (b - a) as f64);
    assert!(stability(&rdm, Resampling::Items, 5).unwrap_err().to_string().contains("from 2 to 4"));
    assert!(stability(&rdm, Resampling::Raters(&[&rdm]), 2).unwrap_err().to_string().contains("2 raters"));
}

#[test]
fn real_groups_survive_resampled_items_and_slices_of_a_cloud_do_not() {
    let real = stability(&grouped(60, 3, 6, 12.0, &mut stream(6, 0)), Resampling::Items, 3).unwrap();
    assert_eq!(real, Stability { jaccard: vec![1.0; 3], sizes: vec![20; 3], adjusted_rand: 1.0, draws: 60 });
    let sliced = stability(&grouped(60, 3, 6, 0.0, &mut stream(6, 1)), Resampling::Items, 3).unwrap();
    assert!(sliced.adjusted_rand < 0.6, "{sliced:?}");
}

#[test]
fn raters_are_matched_by_label_and_their_disagreement_shows() {
    let sort = |pile: fn(usize) -> usize| from_pairs(8, move |a, b| f64::from(pile(a) != pile(b)));
    let (halves, alternate) = (sort(|item| item / 4), sort(|item| item % 2));
    let shuffled = halves.select(&[7, 0, 5, 2, 3, 4, 1, 6]).unwrap();
    assert_eq!(stability(&halves, Resampling::Raters(&[&shuffled, &halves]), 2).unwrap().jaccard, [1.0; 2]);
    // The odd rater of three outvotes the others in 7 of 27 draws, and then the overlap is a third.
    let divided = stability(&halves, Resampling::Raters(&[&halves, &alternate, &shuffled]), 2).unwrap();
    assert!((divided.jaccard[0] - (20.0 + 7.0 / 3.0) / 27.0).abs() < 0.1, "{divided:?}");
}
