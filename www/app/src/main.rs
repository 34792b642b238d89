//! The Likeness page. It holds settings and draws; every number comes from the worker.

mod collect;
mod compare;
mod explore;
mod export;
mod host;
mod keep;
mod lessons;
mod plot;
mod prelude;
mod present;
mod rail;
mod rest;
mod shell;
mod state;
mod ui;
mod worker;

fn main() {
    std::panic::set_hook(Box::new(|panic| leptos::logging::error!("{panic}")));
    leptos::mount::mount_to_body(shell::Shell);
}
