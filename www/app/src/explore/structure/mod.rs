//! Trees and axioms.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct StructureSettings {}

#[component]
pub fn TreeLens() -> impl IntoView {}

#[component]
pub fn AxiomsLens() -> impl IntoView {}
