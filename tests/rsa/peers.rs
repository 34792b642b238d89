//! The numbers of rsatoolbox and SciPy, from tests/fixtures/rsa/make.py.

use likeness::Rdm;
use likeness::mds::Points;
use likeness::rsa::{AlignedMap, Correction, Method};

use crate::support::{assert_near, compare, evaluate, rdm};

fn row(key: &str) -> Vec<f64> {
    let mut rows = include_str!("../fixtures/rsa/peers.txt").lines().map(|line| line.split(' '));
    let row = rows.find(|words| words.clone().next() == Some(key)).expect(key);
    row.skip(1).map(|word| word.parse().unwrap()).collect()
}

fn rdms(key: &str, kind: &str) -> Vec<Rdm> {
    let missing = row("missing");
    let gapped = |(&value, &gap): (&f64, &f64)| if kind == "gapped" && gap == 1.0 { f64::NAN } else { value };
    row(key)
        .chunks(missing.len())
        .map(|values| rdm(values.iter().zip(&missing).map(gapped).collect()))
        .collect()
}

#[test]
fn every_method_and_ceiling_is_rsatoolboxs() {
    for (method, kind) in
        Method::ALL.into_iter().flat_map(|method| [(method, "complete"), (method, "gapped")])
    {
        let key = format!("{method:?}.{kind}");
        let found = evaluate(&rdms("model", kind), &rdms("subjects", kind), method).unwrap();
        // A gap in one RDM must cost what the same gap in both costs.
        let whole_model = &rdms("model", "complete")[0];
        for (index, (subject, expected)) in rdms("subjects", kind).iter().zip(row(&key)).enumerate() {
            assert_near(found.models[0].subjects[index], expected, &key);
            assert_near(compare(whole_model, subject, method).unwrap().value, expected, &key);
        }
        let (ceiling, expected) = (found.reliability.unwrap().ceiling, row(&format!("{key}.ceiling")));
        assert_near(ceiling.lower, expected[0], &key);
        assert_near(ceiling.upper, expected[1], &key);
        assert_near(found.models[0].share.unwrap(), row(&key).iter().sum::<f64>() / 5.0 / expected[0], &key);
    }
}

#[test]
fn corrections_follow_their_definitions() {
    let expected = [
        (Correction::Fdr, row("fdr")),
        (Correction::Holm, vec![0.16, 0.006, 0.6, 0.06, 0.16, 0.9]),
        (Correction::Bonferroni, vec![0.24, 0.006, 1.0, 0.072, 0.24, 1.0]),
        (Correction::None, row("p")),
    ];
    for (correction, adjusted) in expected {
        let found = correction.apply(row("p"));
        (0..6).for_each(|test| assert_near(found[test], adjusted[test], correction));
    }
}

#[test]
fn aligned_maps_have_scipys_disparity() {
    let first = AlignedMap::new(Points { dims: 2, values: row("map") }, None);
    let second = AlignedMap::new(Points { dims: 2, values: row("other") }, Some(&first));
    assert_near(second.disparity.unwrap(), row("disparity")[0], "disparity");
    assert_near(second.points.size(), 1.0, "size");
    assert_eq!(AlignedMap::new(Points::zeros(11, 2), Some(&first)).disparity, None);
}
