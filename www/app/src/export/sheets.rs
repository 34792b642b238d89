//! The dialogs that show a figure's numbers and the methods paragraph.

use leptos::html::Dialog;
use leptos::task::spawn_local;
use likeness_figures::Table;
use likeness_figures::format::count;
use likeness_protocol::heatmap::SummaryQuery;

use super::session::Session;
use super::{copy, methods, save_text};
use crate::plot::Exhibits;
use crate::prelude::*;
use crate::ui::NumberTable;
use crate::worker::use_query;

/// More cells than this would hold the page up.
const MOST_CELLS: usize = 6_000;
const MOST_COLUMNS: usize = 60;

#[derive(Clone)]
pub enum Sheet {
    Table(String, Table),
    Methods(Box<Session>),
}

#[component]
pub fn Sheets(sheet: RwSignal<Option<Sheet>>) -> impl IntoView {
    let (dialog, exhibits) = (NodeRef::<Dialog>::new(), expect_context::<Exhibits>());
    Effect::new(move |_| {
        let dialog = dialog.get()?;
        if sheet.read().is_some() { dialog.show_modal().ok() } else { Some(()).inspect(|()| dialog.close()) }
    });
    // A sheet does not outlive the session that it describes.
    Effect::new(move || {
        if Session::on_show(&exhibits.all()).is_none() {
            sheet.set(None);
        }
    });
    let content = move || {
        // What is in the dialog is not itself on show.
        provide_context(Exhibits::new());
        let (title, body) = match sheet.get()? {
            Sheet::Table(name, table) => (name, numbers(table)),
            Sheet::Methods(session) => ("Methods".into(), paragraph(*session, exhibits)),
        };
        Some(
            view! { <header><h2 id="exported">{title}</h2><button on:click=move |_| sheet.set(None)>"Close"</button></header> {body} },
        )
    };
    view! { <dialog node_ref=dialog class="exported card" aria-labelledby="exported" on:close=move |_| sheet.set(None)>{content}</dialog> }
}

fn numbers(mut table: Table) -> AnyView {
    let whole = (table.rows.len(), table.header.len());
    table.header.truncate(MOST_COLUMNS);
    table.rows.truncate(MOST_CELLS / table.header.len().max(1));
    table.rows.iter_mut().for_each(|row| row.truncate(MOST_COLUMNS));
    let shown = (table.rows.len(), table.header.len());
    let size = |(rows, columns)| format!("{} × {}", count(rows), count(columns));
    let cut = (shown != whole)
        .then(|| format!("This is the first {} of {}. The CSV has it all.", size(shown), size(whole)));
    view! { <NumberTable name="Numbers" table digits=5 /> <p class="muted">{cut}</p> }.into_any()
}

fn paragraph(session: Session, exhibits: Exhibits) -> AnyView {
    provide_context(session.worker);
    let summary = use_query(move || {
        Some(SummaryQuery { recipe: session.workspace.recipe.try_get()??, category: None })
    });
    let text = move || {
        let (exhibits, notes) = (exhibits.all(), summary.get().map(|summary| summary.notes.clone()));
        Session::on_show(&exhibits)
            .map(|session| methods::paragraph(session, &exhibits, &notes.unwrap_or_default()))
            .unwrap_or_default()
    };
    let outcome = RwSignal::new("");
    let put_on_clipboard = move |_| {
        let text = text();
        spawn_local(async move {
            _ = outcome.try_set(if copy(&text).await { "Copied." } else { "Select the text, and copy it." })
        });
    };
    view! {
        <p class="paragraph" aria-busy=move || (summary.get().is_none()).to_string()>{text}</p>
        <div class="controls">
            <button class="primary" on:click=put_on_clipboard>"Copy"</button>
            <button on:click=move |_| save_text(&session.file_name("methods.txt"), &text())>"Save as text"</button>
            <span role="status">{outcome}</span>
        </div>
    }
    .into_any()
}
