//! Models against a target: their bars under the noise ceiling, and the bootstrap's tests.

mod bars;
mod differences;
mod tests_table;

use leptos::prelude::*;
use likeness::rsa::BootstrapOptions;
use likeness_protocol::compare::{BootstrapQuery, ModelsQuery};

use super::{Cast, cautions, words};
use crate::state::setting;
use crate::worker::{Remote, use_query};

#[derive(Clone, Copy)]
struct Contest {
    cast: Cast,
    evaluation: Remote<ModelsQuery>,
    bootstrap: Remote<BootstrapQuery>,
    /// Of the models that could be compared, as the answers list them.
    names: Memo<Vec<String>>,
    pointed: RwSignal<Option<usize>>,
}

impl Contest {
    fn point_at(self, model: Option<usize>) {
        self.pointed.maybe_update(|pointed| std::mem::replace(pointed, model) != model);
    }

    fn cautions(self) -> Option<Vec<String>> {
        let answer = self.evaluation.get()?;
        let left_out = answer.objections.iter().map(|objection| format!("A model is left out. {objection}"));
        let mut sentences: Vec<String> = left_out.chain(answer.found.shared.notes()).collect();
        if self.bootstrap.get().is_some_and(|found| found.inference.least_p >= words::ALPHA) {
            sentences.push(
                "With this many comparisons, no test could pass on so few draws: ask for more under “More”."
                    .into(),
            );
        }
        Some(sentences)
    }
}

pub fn lens(cast: Cast) -> AnyView {
    let (method, settings) = (setting!(compare.method), setting!(compare));
    let query = move || ModelsQuery {
        models: cast.models.sources(),
        subjects: cast.subjects.sources(),
        method: method.get(),
    };
    let evaluation = use_query(move || Some(query()));
    let names = Memo::new(move |_| {
        evaluation.get().map(|answer| cast.models.names_at(&answer.kept)).unwrap_or_default()
    });
    let bootstrap = use_query(move || {
        let super::CompareSettings { bootstrap, method, over, draws, seed, correction, .. } = settings.get();
        let options = BootstrapOptions { method, over, draws, seed, correction };
        (bootstrap && !names.read().is_empty()).then(|| BootstrapQuery(query(), options))
    });
    let contest = Contest { cast, evaluation, bootstrap, names, pointed: RwSignal::new(None) };
    view! {
        {cautions(move || contest.cautions())}
        <div class="panels even">
            {bars::panel(contest)}
            <div class="stack model-tests">{tests_table::panel(contest)} {differences::panel(contest)}</div>
        </div>
    }
    .into_any()
}
