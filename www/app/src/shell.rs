//! The frame around everything: the title bar, the rail and the current tab.

use leptos::prelude::*;

use crate::compare::Compare;
use crate::explore::Explore;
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
            <Tabs label="Tabs" class="tabs" value=tab options=choices([(Tab::Explore, "Explore"), (Tab::Compare, "Compare")]) />
        </header>
        <div class="workspace">
            <Rail />
            <main>
                {move || match tab.get() {
                    Tab::Explore => view! { <Explore /> }.into_any(),
                    Tab::Compare => view! { <Compare /> }.into_any(),
                }}
            </main>
        </div>
    }
}
