//! The run that is worth watching.
//!
//! Most random starts end in a poor minimum, and an animation should end in a good one. So several are run unseen,
//! by SMACOF because another rule may end elsewhere, and the best one's start is handed out to be run again.

use super::fit::Fitter;
use super::{Model, Motion, Options, Points, Rule, Solver, Start, starts};
use crate::rdm::triangle;
use crate::{Progress, Rdm, Result};

/// About 200 ms of work, counted in pairs visited by a metric pass in two dimensions.
const BUDGET: usize = 60_000_000;
/// Every start gets this many iterations, and the best eighth go on to their end.
const HEAT: usize = 40;
const MAX_STARTS: usize = 400;
/// How much of a random start is mixed into the classical one, so that there is something to watch.
const SHAKE: f64 = 0.5;

/// The start of the run to animate, for [`Solver::new`].
///
/// It is turned so that its run ends aligned to `earlier`, or else on its principal axes. Where the items are too
/// many to run anything unseen it is the classical map, shaken, and that map stands in for the end.
///
/// `options.start` overrules the choice, and `Random` is then one unchosen start. The classical model has no run:
/// its start is its map.
pub async fn opening(
    rdm: &Rdm,
    options: &Options,
    earlier: Option<&Points>,
    progress: Progress,
) -> Result<Points> {
    earlier.map_or(Ok(()), |earlier| earlier.check(rdm.items()))?;
    let mut fitter = Fitter::new(rdm, options, &progress).await?;
    let Options { dims, seed, .. } = *options;
    let unmoved = |points: Points| (points.clone(), points);
    let (start, end) = match (&options.start, options.model) {
        (_, Model::Classical) => unmoved(fitter.best(&progress).await?.points),
        (Some(Start::Given(values)), _) => {
            let given = Points { dims, values: values.clone() };
            return given.check(rdm.items()).map(|()| given);
        }
        (Some(Start::Random), _) => return Ok(starts::random(&fitter.solver.objective, dims, seed, 0)),
        (Some(Start::Classical), _) => {
            unmoved(starts::classical(&fitter.solver.objective, dims, &progress).await)
        }
        (None, _) if dims == 1 && rdm.items() <= 2_000 => {
            // No run changes the order on a line much, so it has to begin in the order that the search finds.
            fitter.solver.options = Options { model: options.model, dims, seed, ..Options::default() };
            let end = fitter.best(&progress).await?.points;
            let mut start = end.clone();
            start.scale(0.25);
            (start, end)
        }
        (None, _) => audition(&mut fitter.solver, &progress).await,
    };
    let motion =
        earlier.map_or_else(|| Motion::to_principal_axes(&end), |earlier| Motion::onto(&end, earlier));
    let mut start = motion.apply(&start);
    start.centre();
    Ok(start)
}

/// The best start, and where it ends.
async fn audition(solver: &mut Solver<'_>, progress: &Progress) -> (Points, Points) {
    let Options { model, dims, seed, .. } = solver.options;
    let items = solver.objective.rdm.items();
    let cost = (triangle::len(items) + 8 * items) / 4 * (dims + 2);
    let passes = BUDGET / cost / if model == Model::Nonmetric { 4 } else { 1 };
    let count = (passes / (2 * HEAT)).min(MAX_STARTS);

    let classical = starts::classical(&solver.objective, dims, &progress.part(0.0, 0.1)).await;
    let shaken =
        starts::sized(&solver.objective, starts::shaken(&solver.objective, classical.clone(), SHAKE, seed));
    if count < 2 {
        return (shaken, classical);
    }
    let mut field: Vec<Points> =
        (1..count).map(|index| starts::random(&solver.objective, dims, seed, index)).collect();
    field.push(shaken);

    solver.options = Options { solver: Rule::Smacof, max_iterations: HEAT, ..Options::default() };
    let mut heats = vec![];
    for (index, start) in field.iter().enumerate() {
        heats.push(solver.settle(start.clone(), &progress.part(0.1, 0.5).stage(index, count)).await);
    }
    let stresses: Vec<f64> = heats.iter().map(|state| state.stress.raw).collect();
    let finalists = &crate::stats::Ranking::new(&stresses).order[..count.div_ceil(8)];

    solver.options.max_iterations =
        (passes / 2 / finalists.len()).min(Options::default().max_iterations - HEAT);
    let mut best = (f64::INFINITY, 0, classical);
    for (place, index) in finalists.iter().map(|&index| index as usize).enumerate() {
        let progress = progress.part(0.5, 1.0).stage(place, finalists.len());
        let end = solver.settle(heats[index].points.clone(), &progress).await;
        if end.stress.raw < best.0 {
            best = (end.stress.raw, index, end.points);
        }
    }
    (field.swap_remove(best.1), best.2)
}
