//! The Export menu: whatever is on show, as files.

mod methods;
mod pictures;
mod session;
mod sheets;
pub mod transfer;

use std::any::Any;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use leptos::task::spawn_local;
use likeness_figures::Table;
use likeness_figures::export::csv;
use likeness_protocol::Reply;
use likeness_protocol::export::FileQuery;
pub use pictures::legend;
use session::Session;
use sheets::{Sheet, Sheets};
pub use transfer::{copy, save, save_text};
use web_sys::Blob;

use crate::keep::{Notices, Topic};
use crate::plot::{Content, Exhibit, Exhibits};
use crate::prelude::*;
use crate::rest::from_rest;
use crate::ui::Menu;

const NOT_READY: &str = "There is nothing to export yet. Try again when the work is done.";

#[derive(Clone, Copy)]
pub struct Exporter {
    exhibits: Exhibits,
    notices: Notices,
    sheet: RwSignal<Option<Sheet>>,
    /// The fraction done of the long export in hand. `None` cancels it.
    progress: RwSignal<Option<f64>>,
    ticket: StoredValue<Option<Box<dyn Any>>, LocalStorage>,
}

/// A button, and what it does. That gives `None` where there is nothing to export yet.
type Action = (&'static str, Rc<dyn Fn() -> Option<()>>);

#[component]
pub fn ExportMenu() -> impl IntoView {
    let exporter = Exporter {
        exhibits: expect_context(),
        notices: expect_context(),
        sheet: RwSignal::new(None),
        progress: RwSignal::new(None),
        ticket: StoredValue::new_local(None),
    };
    let is_busy = Memo::new(move |_| exporter.progress.read().is_some());
    // The dialog stays once it is there, so that closing it gives the focus back.
    let has_sheet = Memo::new(move |before| before == Some(&true) || exporter.sheet.read().is_some());
    view! {
        <Show when=move || is_busy.get()>
            <div class="progress">
                <progress aria-label="Export" prop:value=move || exporter.progress.get().unwrap_or(0.0)></progress>
                <button on:click=move |_| exporter.stop()>"Cancel"</button>
            </div>
        </Show>
        <Menu label="Export" sheet=move || from_rest(move |rest| (rest.exports)(exporter)) />
        {move || has_sheet.get().then(|| from_rest(move |rest| (rest.exported)(exporter)))}
    }
}

impl Exporter {
    pub fn menu(self) -> AnyView {
        (move || match self.rows() {
            rows if rows.is_empty() => {
                view! { <p class="muted">"There is no figure here to export."</p> }.into_any()
            }
            rows => rows.into_any(),
        })
        .into_any()
    }

    pub fn sheets(self) -> AnyView {
        view! { <Sheets sheet=self.sheet /> }.into_any()
    }

    fn rows(self) -> Vec<AnyView> {
        let exhibits = self.exhibits.all();
        let mut rows: Vec<AnyView> = exhibits.iter().filter_map(|exhibit| self.row_of(exhibit)).collect();
        if let Some(session) = Session::on_show(&exhibits) {
            rows.push(view! { <hr /> }.into_any());
            rows.extend(self.results(session));
        }
        rows
    }

    fn row(self, name: String, actions: Vec<Action>) -> AnyView {
        let button = |(label, act): Action| {
            let press = move |_| {
                self.notices.dismiss(Topic::Export);
                act().unwrap_or_else(|| self.notices.tell(Topic::Export, NOT_READY));
            };
            view! { <button aria-label=format!("{name}: {label}") on:click=press>{label}</button> }
        };
        let buttons = actions.into_iter().map(button).collect_view();
        view! { <div class="row"><span class="one-line">{name}</span>{buttons}</div> }.into_any()
    }

    fn row_of(self, exhibit: &Exhibit) -> Option<AnyView> {
        let name = exhibit.name.to_string();
        let stem =
            exhibit.within(Session::here).map_or_else(|| name.clone(), |session| session.file_name(&name));
        let (mut actions, table): (_, Rc<dyn Fn() -> Option<Table>>) = match &exhibit.content {
            Content::Picture(picture) => {
                let figure = picture.figure.clone();
                (self.picture_actions(exhibit, picture, &stem), Rc::new(move || Some(figure()?.numbers())))
            }
            Content::Table(table) => (Vec::new(), table.clone()),
            Content::Methods(_) | Content::Comparison(_) => return None,
        };
        actions.extend(self.table_actions(&name, stem, table));
        Some(self.row(name, actions))
    }

    fn table_actions(self, name: &str, stem: String, table: Rc<dyn Fn() -> Option<Table>>) -> Vec<Action> {
        let (name, shown) = (name.to_string(), table.clone());
        vec![
            ("CSV", Rc::new(move || table().map(|table| save_text(&format!("{stem}.csv"), &csv(&table))))),
            (
                "Table",
                Rc::new(move || shown().map(|table| self.sheet.set(Some(Sheet::Table(name.clone(), table))))),
            ),
        ]
    }

    fn results(self, session: Session) -> Vec<AnyView> {
        let rdm = move |label, extension: &'static str, query: fn(_) -> FileQuery| -> Action {
            let name = move || session.file_name(&format!("dissimilarities.{extension}"));
            (label, Rc::new(move || self.fetch(session, name(), &query(session.workspace.recipe.get()?))))
        };
        let mut rows = vec![self.row(
            "Dissimilarities".into(),
            vec![rdm(".npy", "npy", FileQuery::Npy), rdm("CSV", "csv", FileQuery::Csv)],
        )];
        if session.run.is_some() {
            let table = |name: &str, table: fn(Session) -> Option<Table>| {
                self.row(
                    name.into(),
                    self.table_actions(name, session.file_name(name), Rc::new(move || table(session))),
                )
            };
            rows.extend([
                table("Coordinates", Session::coordinates),
                table("Map statistics", Session::statistics),
            ]);
        }
        let methods = move || {
            self.sheet.set(Some(Sheet::Methods(Box::new(session))));
            Some(())
        };
        let script = move || {
            let analysis = session.analysis(&self.exhibits.all())?;
            self.fetch(session, session.file_name("analysis.zip"), &FileQuery::Script(analysis.into()))
        };
        rows.push(self.row("Methods paragraph".into(), vec![("Show", Rc::new(methods))]));
        rows.push(self.row("Python script, with its data".into(), vec![("Zip", Rc::new(script))]));
        rows
    }

    /// Has the worker write a file, and downloads it.
    fn fetch(self, session: Session, name: String, query: &FileQuery) -> Option<()> {
        self.start()?;
        let parts = Array::new();
        let listener = move |reply: Reply<Vec<u8>>| {
            // As Blobs, which a browser may keep on disk.
            let add = |bytes: Vec<u8>| {
                let piece = Uint8Array::from(&bytes[..]);
                parts.push(
                    &Blob::new_with_u8_array_sequence(&Array::of1(&piece)).map_or(piece.into(), Into::into),
                );
            };
            match reply {
                Reply::Progress(done) => return self.progress.set(Some(done)),
                Reply::Partial(bytes) => return add(bytes),
                Reply::Done(bytes) => {
                    add(bytes);
                    save(&name, &parts);
                }
                Reply::Failed(failure) => self.notices.tell(Topic::Export, failure.message),
            }
            self.stop();
        };
        self.ticket.set_value(Some(Box::new(session.worker.ask(query, listener))));
        Some(())
    }

    /// Long exports go one at a time.
    fn start(self) -> Option<()> {
        self.progress.get_untracked().is_none().then(|| self.progress.set(Some(0.0)))
    }

    fn stop(self) {
        self.ticket.set_value(None);
        self.progress.set(None);
    }

    fn spawn(self, export: impl Future<Output = Option<()>> + 'static) {
        spawn_local(async move {
            if export.await.is_none() {
                self.notices.tell(Topic::Export, "The export was cut short, as the figure changed.");
            }
        });
    }
}
