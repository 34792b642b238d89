//! The frame around everything: the title bar, the rail and the current tab.

use leptos::prelude::*;

use crate::collect::Collect;
use crate::compare::Compare;
use crate::explore::Explore;
use crate::lessons::Lessons;
use crate::rail::{Rail, open_first_example};
use crate::state::{Tab, View, provide_session, setting};
use crate::ui::{Tabs, choices, close_popovers_on_leaving};

#[component]
pub fn Shell() -> impl IntoView {
    let workspace = provide_session(View::default());
    close_popovers_on_leaving();
    open_first_example(workspace);
    let tab = setting!(tab);
    view! {
        <header class="masthead">
            <h1>"Likeness"</h1>
            <Tabs label="Tabs" class="tabs" value=tab options=choices([(Tab::Explore, "Explore"), (Tab::Compare, "Compare"), (Tab::Lessons, "Lessons"), (Tab::Collect, "Collect")]) />
        </header>
        <div class="workspace">
            <Show when=move || matches!(tab.get(), Tab::Explore | Tab::Compare)><Rail /></Show>
            {move || match tab.get() {
                Tab::Explore => view! { <main><Explore /></main> }.into_any(),
                Tab::Compare => view! { <main><Compare /></main> }.into_any(),
                Tab::Lessons => view! { <Lessons /> }.into_any(),
                Tab::Collect => view! { <Collect /> }.into_any(),
            }}
        </div>
    }
}
