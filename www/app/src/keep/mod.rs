//! Keeping work: in the address, in links, in the browser's store and in project files.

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

pub use keeper::Keeper;
pub use link::link_to;
pub use menu::project_sheet;
pub use notices::{Notices, Topic};
pub use share::share_sheet;
pub use store::{recall, remember};

/// Of links, projects and kept work alike.
const VERSION: u32 = 1;

/// Why a link or a project cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Flaw {
    Foreign,
    Newer,
    Damaged,
    TooLarge,
}

impl Flaw {
    fn check_version(version: &str) -> Result<(), Self> {
        match version.parse() {
            Ok(VERSION) => Ok(()),
            Ok(0) | Err(_) => Err(Self::Damaged),
            Ok(_) => Err(Self::Newer),
        }
    }

    fn explained(self, subject: &str) -> String {
        let reason = match self {
            Self::Foreign => "is not a Likeness project. Choose a file that “Save project” made",
            Self::Newer => {
                "is from a newer version of Likeness. Reload this page, or get the newest copy, to open it"
            }
            Self::Damaged => "is damaged or cut short. Ask for it again",
            Self::TooLarge => "holds more than Likeness ever puts in one, and was not opened",
        };
        format!("{subject} {reason}. Nothing of yours was changed.")
    }
}
