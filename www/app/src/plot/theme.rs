//! The style sheet's colours and type, for figures.

use leptos::ev;
use likeness_figures::{Rgb, Theme, Type};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::Element;

use crate::prelude::*;

thread_local! {
    static APPEARANCE: ArcTrigger = watch_appearance();
}

/// Fires when light turns to dark, or the pixel ratio may have changed.
pub fn appearance() -> ArcTrigger {
    APPEARANCE.with(Clone::clone)
}

fn watch_appearance() -> ArcTrigger {
    let changed = ArcTrigger::new();
    let (by_scheme, by_ratio) = (changed.clone(), changed.clone());
    if let Ok(Some(dark)) = window().match_media("(prefers-color-scheme: dark)") {
        dark.set_onchange(Some(
            Closure::<dyn Fn()>::new(move || by_scheme.notify()).into_js_value().unchecked_ref(),
        ));
    }
    window_event_listener(ev::resize, move |_| by_ratio.notify());
    changed
}

/// The theme at an element, and how much larger than usual its type is.
pub fn read(element: &Element) -> Option<(Theme, f64)> {
    let style = window().get_computed_style(element).ok()??;
    let property = |name: &str| style.get_property_value(name).unwrap_or_default();
    let colour = |name: &str| rgb(&property(&format!("--{name}")));
    let theme = Theme {
        font: property("font-family"),
        surface: colour("surface"),
        text: colour("text"),
        muted: colour("muted"),
        line: colour("axis"),
        accent: colour("accent"),
        highlight: colour("highlight"),
        categories: std::array::from_fn(|index| colour(&format!("category-{index}"))),
    };
    Some((theme, js_sys::parse_float(&property("font-size")) / Type::LABEL.size))
}

/// The style sheet writes the figures' colours as `#rrggbb`.
fn rgb(hex: &str) -> Rgb {
    let [_, red, green, blue] =
        u32::from_str_radix(hex.trim().trim_start_matches('#'), 16).unwrap_or(0).to_be_bytes();
    (red, green, blue)
}
