use likeness::linalg::decompose::eigen;
use likeness::mds::{self, Spectrum};
use likeness::{Rdm, run};
use ndarray::Array2;

use crate::support::*;

fn spectrum(rdm: &Rdm) -> Spectrum {
    run(|progress| mds::spectrum(rdm, progress)).unwrap()
}

fn negative_share(values: &[f64]) -> f64 {
    -values.iter().map(|value| value.min(0.0)).sum::<f64>()
        / values.iter().map(|value| value.abs()).sum::<f64>()
}

#[test]
fn the_whole_spectrum_agrees_with_numpy() {
    let (found, mut expected) = (spectrum(&rdm(peer("ratings"))), peer("eigenvalues"));
    expected.retain(|value| value.abs() > 1e-9);
    assert_near(&found.values, &expected, 1e-9);
    assert_near(&[found.negative_share], &[negative_share(&expected)], 1e-12);
    assert!(!found.estimated);
}

#[test]
fn true_distances_have_no_negative_eigenvalue() {
    for (items, dims) in [(2, 1), (30, 3), (230, 3), (230, 400)] {
        assert_eq!(spectrum(&rdm(noisy(items, dims, 0.0, 1))).negative_share, 0.0, "{items} {dims}");
    }
}

#[test]
fn the_estimate_for_many_items_is_near_the_dense_answer() {
    let items = 260;
    let squared = noisy(items, 4, 0.0, 2).iter().map(|value| value.powi(4)).collect();
    for rdm in [rdm(noisy(items, 3, 0.3, 1)), rdm(squared)] {
        let squares = Array2::from_shape_fn((items, items), |(a, b)| rdm.get(a, b).powi(2));
        let centring = Array2::<f64>::eye(items) - 1.0 / items as f64;
        let expected = eigen((centring.dot(&squares).dot(&centring) * -0.5).view()).values;
        let found = spectrum(&rdm);
        assert!(found.estimated);
        assert_near(&found.values, &[&expected[..10], &expected[items - 10..]].concat(), 1e-4 * expected[0]);
        assert_near(&[found.negative_share], &[negative_share(&expected)], 0.015);
        let top = run(|progress| mds::top_eigenpairs(&rdm, 5, progress)).unwrap();
        assert_near(&top.values, &expected[..5], 1e-9 * expected[0]);
    }
}
