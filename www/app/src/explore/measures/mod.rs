//! How responses become dissimilarities.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct MeasuresSettings {}

#[component]
pub fn ResponsesLens() -> impl IntoView {}

#[component]
pub fn MeasuresLens() -> impl IntoView {}

#[component]
pub fn NoiseLens() -> impl IntoView {}

#[component]
pub fn MeasureControls(options: crate::state::Setting<likeness::rdm::RdmOptions>) -> impl IntoView {
    let _ = options;
}
