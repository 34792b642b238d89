//! The figures that judge a map.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct FitSettings {}

#[component]
pub fn ElbowPanel() -> impl IntoView {}

#[component]
pub fn ShepardPanel() -> impl IntoView {}

#[component]
pub fn StartsLens() -> impl IntoView {}

#[component]
pub fn LawLens() -> impl IntoView {}

#[component]
pub fn EigenvaluesPanel() -> impl IntoView {}
