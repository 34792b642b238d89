//! The Collect tab: set a task, rate its pairs, and pool the class's files.

mod class;
mod composer;
mod intake;
mod own_map;
mod pictures;
mod rating;
mod results;
mod round;
mod sheet;
mod stimulus;
mod task;

use class::ClassFiles;
use composer::Composer;
use rating::Rating;
use round::Round;
use serde::{Deserialize, Serialize};
use task::Task;

use crate::prelude::*;
use crate::state::setting;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct CollectSettings {
    stage: Stage,
    task: Task,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Stage {
    #[default]
    Task,
    Rate,
    Class,
}

const STAGES: [(Stage, &str, &str); 3] = [
    (Stage::Task, "Set the task", "Choose words, colours or pictures, and send the class a link."),
    (Stage::Rate, "Rate the pairs", "Each student rates, sees their own map and saves a file."),
    (Stage::Class, "Pool the class", "Drop everyone’s files for the class map and its ceiling."),
];

#[component]
pub fn Collect() -> impl IntoView {
    let (stage, round) = (setting!(collect.stage), Round::new());
    let class = ClassFiles::new();
    let link = move |(to, name, summary)| {
        view! {
            <li>
                <button aria-current=move || (stage.get() == to).then_some("step") on:click=move |_| stage.set(to)>{name}</button>
                <p>{summary}</p>
            </li>
        }
    };
    view! {
        <aside class="collect" aria-label="Collect">
            <ol>{STAGES.map(link)}</ol>
            <p>"There is no server. Answers stay on this device until you save the file and send it."</p>
        </aside>
        {move || match stage.get() {
            Stage::Task => view! { <Composer round /> }.into_any(),
            Stage::Rate => view! { <main><Rating round /></main> }.into_any(),
            Stage::Class => class.view(round),
        }}
    }
}
