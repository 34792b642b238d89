use leptos::prelude::*;
use likeness::rdm::{Measure, Noise, RdmOptions};

use crate::state::Setting;
use crate::ui::{Check, Select, choices};

/// How one dataset's activations become dissimilarities, for its card in the rail.
#[component]
pub fn MeasureControls(options: Setting<RdmOptions>) -> impl IntoView {
    let measure =
        Setting::new(move || options.get().measure, move |new| options.update(|all| all.measure = new));
    let noise = Setting::new(move || options.get().noise, move |new| options.update(|all| all.noise = new));
    let drop_silent = Setting::new(
        move || options.get().drop_silent,
        move |new| options.update(|all| all.drop_silent = new),
    );
    let measures = choices(Measure::ALL.map(|measure| (measure, measure.name())));
    let noises = || choices(Noise::ALL.map(|noise| (noise, format!("{} covariance", noise_name(noise)))));
    let is_biased = move || measure.get() == Measure::Crossnobis && noise.get() != Noise::Identity;
    view! {
        <div class="measure-controls">
            <Select label="Measure" options=measures value=measure />
            <Show when=move || measure.get().uses_noise()>
                <Select label="Noise covariance" options=noises() value=noise />
            </Show>
            <p class="muted" hidden=move || !is_biased()>"Estimated from the same runs, which makes distances run high."</p>
            <Check label="Drop silent units" value=drop_silent />
        </div>
    }
}

pub fn noise_name(noise: Noise) -> &'static str {
    match noise {
        Noise::Identity => "Identity",
        Noise::Diagonal => "Diagonal",
        Noise::Shrinkage => "Shrinkage",
        Noise::Full => "Full",
    }
}

/// A box to tick for each measure. The last tick stays.
#[component]
pub fn MeasureChecks(chosen: Setting<Vec<Measure>>) -> impl IntoView {
    let check = move |measure: Measure| {
        let tick = move |on: bool| {
            let before = chosen.get_untracked();
            let keeps = |other: &Measure| if *other == measure { on } else { before.contains(other) };
            chosen.set(Measure::ALL.into_iter().filter(keeps).collect());
        };
        let value = Setting::new(move || chosen.get().contains(&measure), tick);
        view! { <fieldset disabled=move || chosen.get() == [measure]><Check label=measure.short_name() value /></fieldset> }
    };
    view! { <div class="measure-checks" role="group" aria-label="Measures to show">{Vec::from(Measure::ALL.map(check))}</div> }
}
