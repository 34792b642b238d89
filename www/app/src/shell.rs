//! The frame around everything: the title bar, the rail and the current tab.

use leptos::ev;

use crate::explore::Explore;
use crate::export::ExportMenu;
use crate::keep::{Keeper, Notices};
use crate::plot::Exhibits;
use crate::prelude::*;
use crate::present::Presenter;
use crate::rail::Rail;
use crate::rest::from_rest;
use crate::state::{Tab, View, provide_session, setting};
use crate::ui::{Menu, Tabs, choices, close_popovers_on_leaving};

const TABS: [(Tab, &str); 4] = [
    (Tab::Explore, "Explore"),
    (Tab::Compare, "Compare"),
    (Tab::Lessons, "Lessons"),
    (Tab::Collect, "Collect"),
];

#[component]
pub fn Shell() -> impl IntoView {
    provide_session(View::default());
    let notices = Notices::new();
    provide_context(notices);
    provide_context(Exhibits::new());
    let (keeper, presenter, tab) = (Keeper::start(), Presenter::new(), setting!(tab));
    close_popovers_on_leaving();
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
                <Menu label="Project" sheet=move || from_rest(move |rest| (rest.project)(keeper)) />
                <Menu label="Share" sheet=move || from_rest(move |rest| (rest.share)(keeper)) />
                <ExportMenu />
                <button title="One figure at a time. Page Down or → goes on, Space plays, Escape ends." on:click=move |_| presenter.start()>"Present"</button>
            </div>
        </header>
        <div class="workspace" aria-busy=move || (keeper.opening.get() != 0).to_string()>
            <div class="rail-slot" hidden=move || !has_rail()><Rail /></div>
            // Each under an owner of its own, so that the contexts of one do not reach the next.
            <Show when=move || tab.get() == Tab::Explore><main><Explore /></main></Show>
            <Show when=move || tab.get() == Tab::Compare><main>{from_rest(|rest| (rest.compare)())}</main></Show>
            <Show when=move || tab.get() == Tab::Lessons>{from_rest(|rest| (rest.lessons)())}</Show>
            <Show when=move || tab.get() == Tab::Collect>{from_rest(|rest| (rest.collect)())}</Show>
        </div>
        {presenter.footer()}
        <div class="notices" role="status">{notices.view()}</div>
    }
}
