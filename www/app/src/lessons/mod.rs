//! The Lessons tab.

use leptos::prelude::*;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct LessonSettings {}

#[component]
pub fn Lessons() -> impl IntoView {}
