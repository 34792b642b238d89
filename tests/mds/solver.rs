use likeness::mds::{self, Note, Options, Points, Rule, Solver, Start, Stop};
use likeness::{Job, Rdm, Step, run};

use crate::support::*;

fn four_bands() -> (Rdm, Points) {
    (rdm(vec![0.4, 0.3, 0.9, 0.5, 0.7, 0.6]), plane(&[0.8, 0.3, 0.2, 0.7, 0.7, 0.8, 0.3, 0.3]))
}

#[test]
fn smacof_takes_the_steps_of_scikit_learn() {
    let options = Options { max_iterations: 10, tolerance: 0.0, ..by(Rule::Smacof) };
    let end = states(&rdm(peer("ratings")), &options, &plane(&peer("start")), &[]).pop().unwrap();
    assert_eq!((end.iteration, end.stop), (10, Some(Stop::Limit)));
    assert_near(&end.points.values, &peer("smacof-10-points"), 1e-10);
    assert_near(&[end.stress.raw], &peer("smacof-10-raw"), 1e-9);
}

#[test]
fn every_state_has_the_stress_of_its_points_and_no_step_raises_it() {
    for seed in 0..30 {
        let (items, dims) = (4 + seed as usize, 1 + seed as usize % 10);
        let (rdm, start) = (awkward(items, seed), cloud(items, dims, seed + 99));
        let pinned = if seed % 4 == 0 { vec![0, 2] } else { vec![] };
        for (model, ties) in VARIANTS {
            for solver in [Rule::Smacof, Rule::Fast, Rule::Gradient] {
                let options = Options { model, ties, max_iterations: 15, ..by(solver) };
                let mut before = f64::INFINITY;
                for state in states(&rdm, &options, &start, &pinned) {
                    let found = [state.stress.raw, state.stress.stress1, state.stress.stress1_r];
                    assert_near(&found, &slow_stress(&rdm, &options, &state.points), 1e-9);
                    assert!(state.stress.raw <= before + 1e-12, "{seed} {options:?}");
                    assert!(pinned.iter().all(|&item| state.points.point(item) == start.point(item)));
                    before = state.stress.raw;
                }
            }
        }
    }
}

#[test]
fn a_pass_in_several_slices_gives_the_same_stress() {
    for (seed, (model, ties)) in [3, 3, 2].into_iter().zip(VARIANTS) {
        let (rdm, options) =
            (awkward(801, seed), Options { model, ties, max_iterations: 1, ..by(Rule::Smacof) });
        let end = states(&rdm, &options, &cloud(801, 3, seed), &[]).pop().unwrap();
        assert_near(&[end.stress.stress1], &[slow_stress(&rdm, &options, &end.points)[1]], 1e-10);
    }
}

#[test]
fn one_iteration_over_many_items_pauses_inside_itself() {
    let rdm = rdm(noisy(2_000, 2, 0.1, 0));
    let options = by(Rule::Smacof);
    let mut solver = run(async |p| Solver::new(&rdm, &options, cloud(2_000, 2, 1), &[], &p).await).unwrap();
    let mut job = Job::new(async |progress| solver.step(&progress).await.iteration);
    let pauses = std::iter::repeat_with(|| job.step()).take_while(|step| *step != Step::Done(1)).count();
    assert!(pauses >= 6, "{pauses}");
}

#[test]
fn gradient_descent_at_its_default_rate_is_smacof_without_the_centring() {
    let (rdm, start) = four_bands();
    let step = |solver| states(&rdm, &by(solver), &start, &[]).swap_remove(1);
    let (mut descended, transformed) = (step(Rule::Gradient), step(Rule::Smacof));
    descended.points.centre();
    assert_near(&descended.points.values, &transformed.points.values, 1e-14);
    assert_near(&[transformed.stress.raw], &[0.2060901], 1e-7);
}

#[test]
fn too_high_a_rate_diverges_and_says_so() {
    let (rdm, start) = four_bands();
    for (rate, max_iterations) in [(0.5, 1_000), (0.26, 1_000), (2.0, 2), (1e300, 1_000)] {
        let start = Some(Start::Given(start.values.clone()));
        let map = fit(&rdm, &Options { rate: Some(rate), max_iterations, start, ..by(Rule::Gradient) });
        assert_eq!((map.stop, &map.notes[..]), (Stop::Diverged, &[Note::Diverged][..]), "{rate}");
        assert!(map.points.values.iter().chain([&map.stress.stress1]).all(|value| value.is_finite()));
    }
}

#[test]
fn too_low_a_rate_does_not_pass_for_convergence() {
    let (rdm, start) = four_bands();
    let end = states(&rdm, &Options { rate: Some(1e-9), ..by(Rule::Gradient) }, &start, &[]).pop().unwrap();
    assert_eq!(end.stop, Some(Stop::Limit));
}

#[test]
fn the_opening_run_ends_as_well_as_a_fit_and_on_its_axes() {
    for (seed, (model, ties)) in (0..).zip(VARIANTS) {
        for dims in [1, 2] {
            let rdm = rdm(noisy(20, 4, 0.3, seed));
            let options = Options { model, ties, dims, ..by(Rule::Smacof) };
            let start = run(|progress| mds::opening(&rdm, &options, None, progress)).unwrap();
            let end = states(&rdm, &options, &start, &[]).pop().unwrap();
            let best = fit(&rdm, &Options { solver: Rule::Fast, ..options });
            assert!(end.stress.stress1 < best.stress.stress1 + 5e-4, "{model:?} {dims}: {end:?} {best:?}");
            assert_near(&end.points.values, &mds::principal_axes(&end.points).values, 1e-2);
        }
    }
}

#[test]
fn the_opening_run_ends_aligned_to_an_earlier_map() {
    let (rdm, earlier, options) = (rdm(noisy(15, 2, 0.1, 5)), cloud(15, 2, 5), by(Rule::Smacof));
    let start = run(|progress| mds::opening(&rdm, &options, Some(&earlier), progress)).unwrap();
    let end = states(&rdm, &options, &start, &[]).pop().unwrap().points;
    let mut aligned = mds::procrustes(&end, &earlier);
    aligned.centre();
    assert_near(&end.values, &aligned.values, 1e-4);
}
