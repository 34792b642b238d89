//! The rail: where files come in, and what was read from them.

use leptos::ev;
use leptos::prelude::*;
use leptos::task::spawn_local;
use likeness::read::Kind;
use web_sys::{FileList, HtmlInputElement};

use crate::explore::MeasureControls;
use crate::host;
use crate::state::{Workspace, setting};
use crate::ui::Progress;

pub fn open_first_example(workspace: Workspace) {
    spawn_local(async move {
        if let Ok(blob) = host::asset("examples/cities/road-distances.csv").await {
            workspace.add_files(vec![("European cities".into(), blob)]);
        }
    });
}

#[component]
pub fn Rail() -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let chosen = setting!(entry);
    let take = move |files: Option<FileList>| {
        let files = files.iter().flat_map(|files| (0..files.length()).filter_map(|index| files.get(index)));
        workspace.add_files(files.map(|file| (file.name(), file.into())).collect());
        chosen.set(None);
    };
    window_event_listener(ev::dragover, |event| event.prevent_default());
    window_event_listener(ev::drop, move |event| {
        event.prevent_default();
        take(event.data_transfer().and_then(|transfer| transfer.files()));
    });
    let refusals = move || {
        let refused =
            workspace.catalogue.get().map(|catalogue| catalogue.refused.clone()).unwrap_or_default();
        refused
            .into_iter()
            .map(|(_, reason)| view! { <p class="card problem" role="alert">{reason}</p> })
            .collect_view()
    };
    view! {
        <aside class="rail" aria-label="Files">
            <label class="dropzone">
                "Drop files anywhere"
                <input type="file" multiple on:change=move |event| take(event_target::<HtmlInputElement>(&event).files()) />
            </label>
            <Progress work=workspace.catalogue.work />
            {refusals}
            <For each=move || workspace.entries.get() key=|entry| entry.id.clone() let:entry>
                {
                    let id = entry.id.clone();
                    view! {
                        <div class="card">
                            <button on:click=move |_| chosen.set(Some(id.clone()))>{entry.name.clone()}</button>
                            <p>{entry.sentence.clone()}</p>
                            {(entry.kind == Kind::Patterns).then(|| view! { <MeasureControls options=workspace.rdm_options(entry) /> })}
                        </div>
                    }
                }
            </For>
        </aside>
    }
}

/// Offers to leave out the items that an error names.
#[component]
pub fn Remedy(items: Option<(u64, Vec<usize>)>) -> impl IntoView {
    let _ = items;
}

/// The open questions of these entries' files, to stand beside results that depend on them.
#[component]
pub fn Questions(
    #[prop(into)] entries: Signal<Vec<std::sync::Arc<likeness_protocol::files::Entry>>>,
) -> impl IntoView {
    let first = move || entries.read().iter().find_map(|entry| entry.questions.first().cloned());
    move || first().map(|question| view! { <p class="question">{question}</p> })
}
