//! The bundled examples, and the menu that opens them.

use std::sync::LazyLock;

use likeness_protocol::files::ShelvedFile;
use serde::Deserialize;

use crate::prelude::*;
use crate::state::Workspace;
use crate::ui::Popover;

#[derive(Debug, Deserialize)]
pub struct Example {
    pub id: String,
    pub title: String,
    pub summary: String,
    /// Paths under `examples/`.
    pub files: Vec<String>,
    pub source: String,
    pub credit: String,
    pub licence: String,
    pub simulated: bool,
}

static EXAMPLES: LazyLock<Vec<Example>> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../../examples/examples.json")).unwrap_or_default()
});

impl Example {
    pub fn all() -> &'static [Self] {
        &EXAMPLES
    }

    pub fn named(id: &str) -> Option<&'static Self> {
        Self::all().iter().find(|example| example.id == id)
    }

    /// Whatever is made up says so in its name, and so wherever it appears.
    fn marked(&self, name: &str) -> String {
        if self.simulated { format!("{name} (simulated)") } else { name.into() }
    }

    pub fn shelved_files(&self) -> impl Iterator<Item = ShelvedFile> {
        self.files.iter().enumerate().map(|(place, path)| {
            let name = path.rsplit('/').next().unwrap_or(path);
            let title =
                if self.files.len() == 1 { &self.title } else { name.split('.').next().unwrap_or(name) };
            let example = Some((self.id.clone(), place));
            ShelvedFile {
                name: name.into(),
                example,
                title: Some(self.marked(title)),
                ..ShelvedFile::default()
            }
        })
    }

    /// Where it comes from, and on what terms.
    pub fn provenance(&'static self) -> AnyView {
        view! {
            <p><b>{self.marked(&self.title)}</b>". "{self.summary.as_str()}</p>
            <p>{self.credit.as_str()}</p>
            <p class="muted">{self.source.as_str()}</p>
            <p class="muted">"Licence: "{self.licence.as_str()}</p>
        }
        .into_any()
    }
}

pub fn open_first_example(workspace: Workspace) {
    if let Some(first) = Example::all().first() {
        workspace.stand_in(&first.id);
    }
}

#[component]
pub fn ExampleMenu() -> impl IntoView {
    let workspace = expect_context::<Workspace>();
    let item = move |example: &'static Example| {
        let open = move |event: web_sys::MouseEvent| {
            let menu = event_target::<web_sys::Element>(&event).closest("details").ok().flatten();
            menu.map(|menu| menu.remove_attribute("open"));
            workspace.open_example(&example.id);
        };
        view! {
            <button aria-label=example.title.as_str() title=format!("{} Licence: {}.", example.credit, example.licence) on:click=open>
                <b>{example.marked(&example.title)}</b>
                <span>{example.summary.as_str()}</span>
            </button>
        }
    };
    view! { <Popover label="open an example" class="examples inline">{Example::all().iter().map(item).collect_view()}</Popover> }
}
