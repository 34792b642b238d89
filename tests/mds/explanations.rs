use likeness::mds::{self, Model, Note, Options, Points, Rule, Start};
use likeness::run;

use crate::support::*;

const GAP: f64 = f64::NAN;

fn refusal(values: Vec<f64>, options: Options) -> String {
    run(async |progress| mds::fit(&rdm(values), &options, progress).await).unwrap_err().to_string()
}

#[test]
fn groups_that_no_pair_connects_are_named() {
    let message = refusal(vec![GAP, 1.0, GAP, GAP, 2.0, GAP], Options::default());
    assert!(message.contains("2 groups that no pair connects: “1” and “3”; “2” and “4”."), "{message}");
}

#[test]
fn unusable_values_and_options_are_refused() {
    let default = Options::default;
    assert!(refusal(vec![0.0, -1.0, 0.0], default()).contains("same spot"));
    assert!(refusal(vec![1e200; 3], default()).contains("units"));
    assert!(refusal(vec![1e-200; 3], default()).contains("units"));
    for (name, options) in [
        ("dims", Options { dims: 0, ..default() }),
        ("dims", Options { dims: 11, ..default() }),
        ("starts", Options { starts: Some(0), ..default() }),
        ("rate", Options { rate: Some(-1.0), ..default() }),
        ("delta", Options { delta: Some(0.0), ..default() }),
        ("tolerance", Options { tolerance: GAP, ..default() }),
        ("start", Options { start: Some(Start::Given(vec![0.0; 5])), ..default() }),
        ("start", Options { start: Some(Start::Given(vec![GAP; 6])), ..default() }),
    ] {
        assert!(refusal(vec![1.0; 3], options).contains(&format!("“{name}”")));
    }
}

#[test]
fn odd_data_gets_a_finite_map_and_a_note() {
    for model in [Model::Metric, Model::Nonmetric, Model::Classical] {
        for (values, dims, note) in [
            (vec![2.0; 45], 2, Note::AllEqual),
            (vec![2.0; 45], 1, Note::AllEqual),
            (vec![3.0], 2, Note::TooManyDims { items: 2 }),
            (vec![1.0, 1.0, 5.0], 10, Note::TooManyDims { items: 3 }),
        ] {
            let map = fit(&rdm(values), &Options { model, dims, ..Options::default() });
            assert!(map.notes.contains(&note), "{model:?} {map:?}");
            assert!(map.points.values.iter().chain([&map.stress.stress1]).all(|value| value.is_finite()));
        }
    }
    let map = fit(
        &rdm(vec![-0.1, 1.0, 1.0, GAP, 1.0, 2.0]),
        &Options { model: Model::Classical, ..by(Rule::Fast) },
    );
    assert_eq!(map.notes, [Note::NegativeAsZero { pairs: 1 }, Note::MissingFilled { pairs: 1 }]);
}

#[test]
fn a_collapsed_fit_says_so_and_a_sound_one_does_not() {
    let options = Options { model: Model::Nonmetric, ..Options::default() };
    let blur = cloud(12, 6, 1);
    let clusters = Points::from_fn(12, 6, |item, axis| {
        blur.point(item)[axis] + if item % 3 == axis { 9.0 } else { 0.0 }
    });
    assert_eq!(fit(&rdm(distances(&clusters)), &options).notes, [Note::Collapsed { clumps: 3 }]);
    assert_eq!(fit(&rdm(peer("ratings")), &options).notes, []);
}

#[test]
fn kruskals_marks_get_his_words() {
    let words = [0.0, 0.025, 0.05, 0.1, 0.2].map(mds::kruskal_word);
    assert_eq!(words, ["perfect", "excellent", "good", "fair", "poor"]);
}
