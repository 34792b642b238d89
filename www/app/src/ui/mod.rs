//! The page's building blocks. They know nothing of what they show.

mod animation;
mod controls;
mod numbers;
mod panel;
mod popover;

pub use animation::{each_frame, prefers_stillness};
pub use controls::{Check, Choice, NumberField, Select, Slider, Tabs, Toggle, choices};
pub use numbers::NumberTable;
pub use panel::{Panel, Progress};
pub use popover::{Menu, Popover, close_popovers_on_leaving};
