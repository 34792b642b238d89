//! Answers the queries of the Compare tab.

use super::Handler;

pub const HANDLERS: &[Handler] = &[];
