//! How responses become dissimilarities.

mod agreement;
mod controls;
mod gallery;
mod neighbours;
mod noise;
mod responses;
mod working;

pub use controls::MeasureControls;
pub use gallery::MeasuresLens;
use likeness::noise::NoiseOptions;
use likeness::rdm::Measure;
pub use noise::NoiseLens;
pub use responses::ResponsesLens;
use serde::{Deserialize, Serialize};

use crate::prelude::*;
use crate::state::Workspace;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MeasuresSettings {
    /// The labels of the pair whose working is shown while none is pointed at. Without one, the closest pair.
    pub pair: Option<(String, String)>,
    /// The measures side by side. Without any, six that suit the data.
    pub compared: Vec<Measure>,
    /// The label of the item whose neighbours are listed. Without one, the first.
    pub item: Option<String>,
    pub noise: NoiseOptions,
    /// The standard deviation of the simulated noise, over that of the true responses.
    pub noise_level: f64,
}

impl Default for MeasuresSettings {
    fn default() -> Self {
        Self {
            pair: None,
            compared: Vec::new(),
            item: None,
            noise: NoiseOptions::default(),
            noise_level: 1.0,
        }
    }
}

fn item_named(workspace: Workspace, label: &str) -> Option<usize> {
    workspace.labels.read().iter().position(|other| other == label)
}

/// A label that loses its middle where room is short: file names often differ only at their ends.
fn squeezable(label: String) -> AnyView {
    const SHORT: usize = 12;
    const TAIL: usize = 7;
    let cut = label.char_indices().rev().nth(TAIL - 1).filter(|_| label.chars().count() > SHORT);
    let (head, tail) = label.split_at(cut.map_or(label.len(), |(place, _)| place));
    let (head, tail) = (head.to_owned(), tail.to_owned());
    view! { <span class="squeezable" title=label><span class="one-line">{head}</span>{tail}</span> }
        .into_any()
}

/// The style of a grid of `count` small figures, in a panel that is about `aspect` times as wide as high.
fn grid_of(count: usize, aspect: f64) -> String {
    format!("--columns: {}", (count as f64 * aspect).sqrt().round().clamp(1.0, count.max(1) as f64))
}
