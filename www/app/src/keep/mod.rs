//! Keeping work: in the address, in links, in the browser's store and in project files.

mod format;
mod history;
mod keeper;
mod link;
mod menu;
mod notices;
mod opening;
mod project;
mod settings;
mod share;
mod store;
mod work;

use format::{Flaw, VERSION};
pub use keeper::Keeper;
pub use link::link_to;
pub use menu::project_sheet;
pub use notices::{Notices, Topic};
pub use share::share_sheet;
pub use store::{recall, remember};
