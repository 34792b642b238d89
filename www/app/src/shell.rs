//! The frame around everything: the title bar, the rail and the current tab.

use leptos::ev;
use leptos::prelude::*;

use crate::collect::Collect;
use crate::compare::Compare;
use crate::explore::Explore;
use crate::export::ExportMenu;
use crate::keep::Notices;
use crate::lessons::Lessons;
use crate::plot::Exhibits;
use crate::present::Presenter;
use crate::rail::{Rail, open_first_example};
use crate::state::{Tab, View, provide_session, setting};
use crate::ui::{Tabs, choices, close_popovers_on_leaving};

const TABS: [(Tab, &str); 4] = [
    (Tab::Explore, "Explore"),
    (Tab::Compare, "Compare"),
    (Tab::Lessons, "Lessons"),
    (Tab::Collect, "Collect"),
];

#[component]
pub fn Shell() -> impl IntoView {
    let workspace = provide_session(View::default());
    let notices = Notices::new();
    provide_context(notices);
    provide_context(Exhibits::new());
    let (presenter, tab) = (Presenter::new(), setting!(tab));
    close_popovers_on_leaving();
    open_first_example(workspace);
    let has_rail = move || matches!(tab.get(), Tab::Explore | Tab::Compare);
    // The rail takes dropped files even while it is hidden. They are then brought into view.
    window_event_listener(ev::drop, move |event| {
        let has_files = event.data_transfer().and_then(|transfer| transfer.files()?.get(0)).is_some();
        if has_files && !has_rail() {
            tab.set(Tab::Explore);
        }
    });
    view! {
        <header class="masthead">
            <h1>"Likeness"</h1>
            <Tabs label="Tabs" class="tabs" value=tab options=choices(TABS) />
            <div class="controls">
                <ExportMenu />
                <button title="One figure at a time. Page Down or → goes on, Space plays, Escape ends." on:click=move |_| presenter.start()>"Present"</button>
            </div>
        </header>
        <div class="workspace">
            <div class="rail-slot" hidden=move || !has_rail()><Rail /></div>
            {move || match tab.get() {
                Tab::Explore => view! { <main><Explore /></main> }.into_any(),
                Tab::Compare => view! { <main><Compare /></main> }.into_any(),
                Tab::Lessons => view! { <Lessons /> }.into_any(),
                Tab::Collect => view! { <Collect /> }.into_any(),
            }}
        </div>
        {presenter.footer()}
        <div class="notices" role="status">{notices.view()}</div>
    }
}
