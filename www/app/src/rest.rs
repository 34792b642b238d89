//! What the first view does not show is in a WebAssembly file of its own, which is loaded on first use.
//! The linker's output is split by what can be reached, so the views here must be named nowhere else.

use std::sync::LazyLock;

use leptos::task::spawn_local;
use likeness_protocol::files::SourceId;
use wasm_split_helpers::{SplitLoaderError, wasm_split};

use crate::collect::Collect;
use crate::compare::Compare;
use crate::explore::Lens;
use crate::export::Exporter;
use crate::keep::{Keeper, project_sheet, share_sheet};
use crate::lessons::Lessons;
use crate::prelude::*;
use crate::rail::change_dialog;

pub struct Rest {
    pub lens: fn(Lens) -> AnyView,
    pub compare: fn() -> AnyView,
    pub lessons: fn() -> AnyView,
    pub collect: fn() -> AnyView,
    pub change: fn(RwSignal<Vec<SourceId>>) -> AnyView,
    pub project: fn(Keeper) -> AnyView,
    pub share: fn(Keeper) -> AnyView,
    pub exports: fn(Exporter) -> AnyView,
    pub exported: fn(Exporter) -> AnyView,
}

#[wasm_split(rest, fallible)]
fn load() -> Result<&'static Rest, SplitLoaderError> {
    Ok(&Rest {
        lens: Lens::all_panels,
        compare: || view! { <Compare /> }.into_any(),
        lessons: || view! { <Lessons /> }.into_any(),
        collect: || view! { <Collect /> }.into_any(),
        change: change_dialog,
        project: project_sheet,
        share: share_sheet,
        exports: Exporter::menu,
        exported: Exporter::sheets,
    })
}

#[derive(Clone, Copy)]
enum State {
    Absent,
    Loading,
    Loaded(&'static Rest),
}

static STATE: LazyLock<ArcRwSignal<State>> = LazyLock::new(|| ArcRwSignal::new(State::Absent));

fn ask() {
    if matches!(STATE.get_untracked(), State::Absent) {
        STATE.set(State::Loading);
        spawn_local(async { STATE.set(load().await.map_or(State::Absent, State::Loaded)) });
    }
}

/// Shows one of the views, as soon as it has been loaded.
pub fn from_rest(show: impl Fn(&Rest) -> AnyView + Send + 'static) -> AnyView {
    boxed(Box::new(show))
}

fn boxed(show: Box<dyn Fn(&Rest) -> AnyView + Send>) -> AnyView {
    ask();
    (move || match STATE.get() {
        State::Loaded(rest) => untrack(|| show(rest)),
        State::Loading => view! { <p class="awaited" aria-busy="true">"Loading…"</p> }.into_any(),
        State::Absent => view! {
            <p class="awaited" role="alert">
                "This part could not be loaded. Check the connection and "
                <button class="link" on:click=|_| ask()>"try again"</button>
                ", or reload the page if Likeness has been updated."
            </p>
        }
        .into_any(),
    })
    .into_any()
}
